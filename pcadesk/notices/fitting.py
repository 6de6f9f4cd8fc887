"""The words of the notices that come from fitting."""

from collections.abc import Mapping, Sequence
from typing import Any

from pcadesk.base import phrases
from pcadesk.base.translation import shown, tr, tr_count
from pcadesk.base.words import listed, percent, quoted, sentences
from pcadesk.notices.wording import Wording

STAND_INS = {"half": tr("half the detection limit"), "limit": tr("the detection limit"), "zero": tr("zero")}


def _cells(cells: Sequence[Sequence[str]], count: int) -> str:
    return listed(
        [tr("“{column}” of “{row}”", column=column, row=row) for row, column in cells], count, most=3
    )


def _too_many_components(asked: int, rank: int, rows: int, variables: int, **_: Any) -> str:
    if rank == variables:
        return tr_count(
            "{asked:,} components cannot be kept: only {count:,} variable varies, so the most is {most:,}.",
            "{asked:,} components cannot be kept: only {count:,} variables vary, so the most is {most:,}.",
            variables,
            asked=asked,
            most=rank,
        )
    if rank == rows - 1:
        return tr(
            "{asked:,} components cannot be kept: there are only {rows:,} rows, so the most is {most:,}.",
            asked=asked,
            rows=rows,
            most=rank,
        )
    return tr(
        "{asked:,} components cannot be kept: some variables follow exactly from others, so the most is "
        "{most:,}.",
        asked=asked,
        most=rank,
    )


def _impossible(title: str, needs: str, cells: Sequence[Sequence[str]], count: int, **_: Any) -> str:
    return sentences(
        tr_count(
            "{step} cannot take {count:,} cell: {cells}.",
            "{step} cannot take {count:,} cells: {cells}.",
            count,
            step=shown(title),
            cells=_cells(cells, count),
        ),
        shown(needs),
    )


def _mendable(change: Mapping[str, float], **params: Any) -> str:
    if "offset" in change:
        remedy = tr("An offset of {offset:.6g} would allow it.", offset=change["offset"])
    else:
        remedy = tr(
            "A small amount under “Zeros become”, such as {amount:.6g}, would allow it.",
            amount=change["zero"],
        )
    return sentences(_impossible(**params), remedy)


def _impossible_rows(title: str, needs: str, names: Sequence[str], count: int, **_: Any) -> str:
    return sentences(
        tr_count(
            "{step} cannot take {count:,} row: {names}.",
            "{step} cannot take {count:,} rows: {names}.",
            count,
            step=shown(title),
            names=quoted(names, count),
        ),
        shown(needs),
        tr_count("Correct or exclude that row.", "Correct or exclude those rows.", count),
    )


def _constant_columns(names: Sequence[str], count: int, kept: bool, **_: Any) -> str:
    if kept:
        return tr_count(
            "{names} is constant, with the same value in every row, and adds nothing to the components.",
            "{names} are constant, with the same value in every row, and add nothing to the components.",
            count,
            names=quoted(names, count),
        )
    return tr_count(
        "{names} is constant, with the same value in every row, and is left out.",
        "{names} are constant, with the same value in every row, and are left out.",
        count,
        names=quoted(names, count),
    )


def _non_detects(
    cells: int, policy: str, blanks: bool, unstated_limit: bool, names: Sequence[str], count: int, **_: Any
) -> str:
    if blanks:
        replaced = tr_count(
            "{count:,} non-detect, blank cells included, in {names} was replaced by {value}.",
            "{count:,} non-detects, blank cells included, in {names} were replaced by {value}.",
            cells,
            names=quoted(names, count, most=3),
            value=STAND_INS[policy],
        )
    else:
        replaced = tr_count(
            "{count:,} non-detect in {names} was replaced by {value}.",
            "{count:,} non-detects in {names} were replaced by {value}.",
            cells,
            names=quoted(names, count, most=3),
            value=STAND_INS[policy],
        )
    unstated = tr("Where none is stated, the column's smallest value stands for it.")
    return sentences(replaced, unstated * (unstated_limit and policy != "zero"))


def _filled_cells(
    cells: int, rows: int, rank: int, log_ratios: bool, names: Sequence[str], count: int, **_: Any
) -> str:
    where = {"rows": phrases.rows(rows), "names": quoted(names, count, most=3)}
    if rank:
        return tr_count(
            "{count:,} missing value in {rows} of {names} was filled in by iterative PCA with {components}.",
            "{count:,} missing values in {rows} of {names} were filled in by iterative PCA with "
            "{components}.",
            cells,
            components=phrases.components(rank),
            **where,
        )
    if log_ratios:
        return tr_count(
            "{count:,} missing value in {rows} of {names} was filled in with the column's mean log-ratio.",
            "{count:,} missing values in {rows} of {names} were filled in with the column's mean log-ratio.",
            cells,
            **where,
        )
    return tr_count(
        "{count:,} missing value in {rows} of {names} was filled in with the column's mean.",
        "{count:,} missing values in {rows} of {names} were filled in with the column's mean.",
        cells,
        **where,
    )


def _new_filled(filled: int, non_detects: int, above_limit: int) -> str:
    kinds = [
        (filled, tr_count("{count:,} missing value", "{count:,} missing values", filled)),
        (non_detects, tr_count("{count:,} non-detect", "{count:,} non-detects", non_detects)),
        (above_limit, tr_count("{count:,} over-range value", "{count:,} over-range values", above_limit)),
    ]
    values = listed([words for count, words in kinds if count])
    return tr_count(
        "In the new rows, {values} was replaced as in the fit.",
        "In the new rows, {values} were replaced as in the fit.",
        filled + non_detects + above_limit,
        values=values,
    )


def _new_units(units: Sequence[Sequence[str]], count: int) -> str:
    which = listed(
        [tr("“{name}” is in {new}, not {old}", name=name, new=new, old=old) for name, new, old in units],
        count,
    )
    return tr("The new rows have other units than the model: {units}. Nothing was converted.", units=which)


WORDINGS: dict[str, Wording] = {
    # Problems that stop a fit.
    "too_many_components": Wording(_too_many_components, tr("Keep them all"), "set_recipe"),
    "too_few_complete": Wording(
        lambda count, **_: tr_count(
            "Dropping the rows with missing values leaves {count:,} row, and the analysis needs at least "
            "two. Fill in the missing values instead.",
            "Dropping the rows with missing values leaves {count:,} rows, and the analysis needs at least "
            "two. Fill in the missing values instead.",
            count,
        ),
        tr("Estimate them"),
        "set_recipe",
    ),
    "infinite": Wording(
        lambda cells, count, **_: tr_count(
            "{count:,} cell is infinite: {cells}. Correct or clear it.",
            "{count:,} cells are infinite: {cells}. Correct or clear them.",
            count,
            cells=_cells(cells, count),
        ),
        tr("Go to the cell"),
        "go_to_cell",
    ),
    "impossible_cells": Wording(
        lambda **params: sentences(
            _impossible(**params),
            tr(
                "Correct the cells, leave their columns or rows out of the fit, or choose another "
                "pre-treatment."
            ),
        ),
        tr("Go to the cell"),
        "go_to_cell",
    ),
    "impossible_mendable": Wording(_mendable, tr("Allow them"), "add_treatment"),
    "impossible_rows": Wording(_impossible_rows, tr("Show the rows"), "show_rows"),
    # Questions that stop a fit.
    "nd_question": Wording(
        lambda text, cells, names, count, **_: tr_count(
            "What does “{text}” mean? It stands in {count:,} cell of {names}, and the components depend on "
            "it. A value that was not detected is low; one that was not determined is missing.",
            "What does “{text}” mean? It stands in {count:,} cells of {names}, and the components depend on "
            "it. A value that was not detected is low; one that was not determined is missing.",
            cells,
            text=text,
            names=quoted(names, count, most=3),
        ),
        answers={tr("Not detected"): {"nd": "non_detect"}, tr("Not determined"): {"nd": "missing"}},
    ),
    "blanks_question": Wording(
        lambda grouping, names, count, **_: tr(
            "Does a blank mean absent? The blank cells of {names} follow the groups of “{grouping}”, as they "
            "do when a compound is not found. An absent value is low; one that was not measured is "
            "estimated.",
            names=quoted(names, count, most=3),
            grouping=grouping,
        ),
        answers={tr("Absent"): {"blanks": "absent"}, tr("Not measured"): {"blanks": "missing"}},
    ),
    # What a fit left out or filled in.
    "empty_columns": Wording(
        lambda names, count, **_: tr_count(
            "{names} is mostly empty, and is left out.",
            "{names} are mostly empty, and are left out.",
            count,
            names=quoted(names, count),
        ),
        tr("Show"),
        "show_columns",
    ),
    "constant_columns": Wording(_constant_columns, tr("Show"), "show_columns"),
    "empty_rows": Wording(
        lambda names, count, **_: tr_count(
            "{count:,} row is mostly empty, and has no scores: {names}.",
            "{count:,} rows are mostly empty, and have no scores: {names}.",
            count,
            names=quoted(names, count),
        ),
        tr("Show"),
        "show_rows",
    ),
    "dropped_rows": Wording(
        lambda names, count, of, **_: tr_count(
            "{count:,} of {total:,} rows ({share}) is dropped for missing values: {names}.",
            "{count:,} of {total:,} rows ({share}) are dropped for missing values: {names}.",
            count,
            total=of,
            share=percent(count / of),
            names=quoted(names, count, most=3),
        ),
        tr("Change"),
        "missing",
    ),
    "unscored_rows": Wording(
        lambda names, count, **_: tr_count(
            "Outside the fit, {count:,} row cannot be scored, for missing or impossible values: {names}.",
            "Outside the fit, {count:,} rows cannot be scored, for missing or impossible values: {names}.",
            count,
            names=quoted(names, count),
        ),
        tr("Show"),
        "show_rows",
    ),
    "undetected_columns": Wording(
        lambda names, count, **_: tr_count(
            "{names} was never or hardly ever detected, and is left out: only the detection limits would "
            "show.",
            "{names} were never or hardly ever detected, and are left out: only the detection limits would "
            "show.",
            count,
            names=quoted(names, count),
        ),
        tr("Change"),
        "undetected",
    ),
    "non_detects": Wording(_non_detects, tr("Change"), "non_detects"),
    "above_limit": Wording(
        lambda cells, names, count, **_: tr_count(
            "{count:,} value above the range in {names} was replaced by the limit, or else by the column's "
            "maximum.",
            "{count:,} values above the range in {names} were replaced by the limit, or else by the column's "
            "maximum.",
            cells,
            names=quoted(names, count, most=3),
        ),
        tr("Change"),
        "above_limit",
    ),
    "filled_cells": Wording(_filled_cells, tr("Change"), "missing"),
    "filling_unsettled": Wording(
        lambda: tr(
            "The estimates of the missing values had not quite settled. Fewer components would steady them."
        ),
        tr("Change"),
        "missing",
    ),
    # New rows.
    "new_filled": Wording(_new_filled),
    "new_units": Wording(_new_units),
    "new_unscored": Wording(
        lambda names, count, **_: tr_count(
            "{count:,} new row cannot be scored, for missing or impossible values: {names}.",
            "{count:,} new rows cannot be scored, for missing or impossible values: {names}.",
            count,
            names=quoted(names, count),
        )
    ),
    "new_departures": Wording(
        lambda cells, count, **_: tr_count(
            "{count:,} cell of the new rows differs in a column that was constant or never detected in the "
            "fit: {cells}.",
            "{count:,} cells of the new rows differ in a column that was constant or never detected in the "
            "fit: {cells}.",
            count,
            cells=_cells(cells, count),
        )
    ),
    "new_refused": Wording(
        lambda cells, count, **_: tr_count(
            "The model cannot take {count:,} cell of the new rows: {cells}.",
            "The model cannot take {count:,} cells of the new rows: {cells}.",
            count,
            cells=_cells(cells, count),
        )
    ),
}
