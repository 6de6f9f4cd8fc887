"""The words of the notices that come from fitting."""

from collections.abc import Mapping, Sequence
from typing import Any

from pcadesk.base.words import agreeing, counted, listed, percent, quoted
from pcadesk.notices.wording import Wording

STAND_INS = {"half": "half the detection limit", "limit": "the detection limit", "zero": "zero"}


def _cells(cells: Sequence[Sequence[str]], count: int) -> str:
    return listed([f"“{column}” of “{row}”" for row, column in cells], count, most=3)


def _too_many_components(asked: int, rank: int, rows: int, variables: int, **_: Any) -> str:
    if rank == variables:
        cause = f"only {counted(variables, 'variable')} {agreeing(variables, 'varies', 'vary')}"
    elif rank == rows - 1:
        cause = f"there are only {rows:,} rows"
    else:
        cause = "some variables follow exactly from others"
    return f"{asked:,} components cannot be kept: {cause}, so the most is {rank:,}."


def _impossible(title: str, needs: str, cells: Sequence[Sequence[str]], count: int, **_: Any) -> str:
    return f"{title} {needs}, and cannot take {counted(count, 'cell')}: {_cells(cells, count)}."


def _mendable(step: str, change: Mapping[str, float], **params: Any) -> str:
    settings = ",".join(f"{name}={value:.6g}" for name, value in change.items())
    remedy = "An offset" if "offset" in change else "A small amount under “Zeros become”"
    return f"{_impossible(**params)} {remedy} would allow it ({step}:{settings})."


def _constant_columns(names: Sequence[str], count: int, kept: bool, **_: Any) -> str:
    outcome = (
        f"{agreeing(count, 'adds', 'add')} nothing to the components"
        if kept
        else f"{agreeing(count)} left out"
    )
    return (
        f"{quoted(names, count)} {agreeing(count)} constant, with the same value in every row, and {outcome}."
    )


def _non_detects(
    cells: int, policy: str, blanks: bool, unstated_limit: bool, names: Sequence[str], count: int, **_: Any
) -> str:
    what = f"{counted(cells, 'non-detect')}{', blank cells included,' if blanks else ''}"
    was = agreeing(cells, "was", "were")
    unstated = " Where none is stated, the column's smallest value stands for it." * (
        unstated_limit and policy != "zero"
    )
    return f"{what} in {quoted(names, count, most=3)} {was} replaced by {STAND_INS[policy]}.{unstated}"


def _filled_cells(
    cells: int, rows: int, rank: int, log_ratios: bool, names: Sequence[str], count: int, **_: Any
) -> str:
    mean = "with the column's mean log-ratio" if log_ratios else "with the column's mean"
    method = f"by iterative PCA with {counted(rank, 'component')}" if rank else mean
    where = f"in {counted(rows, 'row')} of {quoted(names, count, most=3)}"
    return f"{counted(cells, 'missing value')} {where} {agreeing(cells, 'was', 'were')} filled in {method}."


def _new_filled(filled: int, non_detects: int, above_limit: int) -> str:
    kinds = {"missing value": filled, "non-detect": non_detects, "over-range value": above_limit}
    what = listed([counted(count, noun) for noun, count in kinds.items() if count])
    return f"In the new rows, {what} {agreeing(sum(kinds.values()), 'was', 'were')} replaced as in the fit."


def _new_units(units: Sequence[Sequence[str]], count: int) -> str:
    which = listed([f"“{name}” is in {new}, not {old}" for name, new, old in units], count)
    return f"The new rows have other units than the model: {which}. Nothing was converted."


WORDINGS: dict[str, Wording] = {
    # Problems that stop a fit.
    "too_many_components": Wording(_too_many_components, "Keep them all", "set_recipe"),
    "too_few_complete": Wording(
        lambda count, **_: (
            f"Dropping the rows with missing values leaves {counted(count, 'row')}, and the "
            "analysis needs at least two. Fill in the missing values instead."
        ),
        "Estimate them",
        "set_recipe",
    ),
    "infinite": Wording(
        lambda cells, count, **_: (
            f"{counted(count, 'cell')} {agreeing(count)} infinite: {_cells(cells, count)}. "
            f"Correct or clear {agreeing(count, 'it', 'them')}."
        ),
        "Go to the cell",
        "go_to_cell",
    ),
    "impossible_cells": Wording(
        lambda **params: (
            f"{_impossible(**params)} Correct them, leave their columns or rows out of the fit, or choose "
            "another pre-treatment."
        ),
        "Go to the cell",
        "go_to_cell",
    ),
    "impossible_mendable": Wording(_mendable, "Allow them", "add_treatment"),
    "impossible_rows": Wording(
        lambda title, needs, names, count, **_: (
            f"{title} {needs}, and cannot take {counted(count, 'row')}: "
            f"{quoted(names, count)}. Correct or exclude {agreeing(count, 'it', 'them')}."
        ),
        "Show the rows",
        "show_rows",
    ),
    # Questions that stop a fit.
    "nd_question": Wording(
        lambda text, cells, names, count, **_: (
            f"What does “{text}” mean? It stands in {counted(cells, 'cell')} of "
            f"{quoted(names, count, most=3)}, and the components depend on it. A value that was not detected "
            "is low; one that was not determined is missing."
        ),
        answers={"Not detected": {"nd": "non_detect"}, "Not determined": {"nd": "missing"}},
    ),
    "blanks_question": Wording(
        lambda grouping, names, count, **_: (
            f"Does a blank mean absent? The blank cells of {quoted(names, count, most=3)} follow the groups "
            f"of “{grouping}”, as they do when a compound is not found. An absent value is low; one that "
            "was not measured is estimated."
        ),
        answers={"Absent": {"blanks": "absent"}, "Not measured": {"blanks": "missing"}},
    ),
    # What a fit left out or filled in.
    "empty_columns": Wording(
        lambda names, count, **_: (
            f"{quoted(names, count)} {agreeing(count)} mostly empty, and {agreeing(count)} left out."
        ),
        "Show",
        "show_columns",
    ),
    "constant_columns": Wording(_constant_columns, "Show", "show_columns"),
    "empty_rows": Wording(
        lambda names, count, **_: (
            f"{counted(count, 'row')} {agreeing(count)} mostly empty, and "
            f"{agreeing(count, 'has', 'have')} no scores: {quoted(names, count)}."
        ),
        "Show",
        "show_rows",
    ),
    "dropped_rows": Wording(
        lambda names, count, of, **_: (
            f"{count:,} of {of:,} rows ({percent(count / of)}) {agreeing(count)} dropped for "
            f"missing values: {quoted(names, count, most=3)}."
        ),
        "Change",
        "missing",
    ),
    "unscored_rows": Wording(
        lambda names, count, **_: (
            f"Outside the fit, {counted(count, 'row')} cannot be scored, for missing or "
            f"impossible values: {quoted(names, count)}."
        ),
        "Show",
        "show_rows",
    ),
    "undetected_columns": Wording(
        lambda names, count, **_: (
            f"{quoted(names, count)} {agreeing(count, 'was', 'were')} never or hardly ever detected, and "
            f"{agreeing(count)} left out: only the detection limits would show."
        ),
        "Change",
        "undetected",
    ),
    "non_detects": Wording(_non_detects, "Change", "non_detects"),
    "above_limit": Wording(
        lambda cells, names, count, **_: (
            f"{counted(cells, 'value')} above the range in {quoted(names, count, most=3)} "
            f"{agreeing(cells, 'was', 'were')} replaced by the limit, or else by the column's maximum."
        ),
        "Change",
        "above_limit",
    ),
    "filled_cells": Wording(_filled_cells, "Change", "missing"),
    "filling_unsettled": Wording(
        lambda: (
            "The estimates of the missing values had not quite settled. Fewer components would steady them."
        ),
        "Change",
        "missing",
    ),
    # New rows.
    "new_filled": Wording(_new_filled),
    "new_units": Wording(_new_units),
    "new_unscored": Wording(
        lambda names, count, **_: (
            f"{counted(count, 'new row')} cannot be scored, for missing or impossible "
            f"values: {quoted(names, count)}."
        )
    ),
    "new_departures": Wording(
        lambda cells, count, **_: (
            f"{counted(count, 'cell')} of the new rows {agreeing(count, 'differs', 'differ')} in a "
            f"column that was constant or never detected in the fit: {_cells(cells, count)}."
        )
    ),
    "new_refused": Wording(
        lambda cells, count, **_: (
            f"The model cannot take {counted(count, 'cell')} of the new rows: {_cells(cells, count)}."
        )
    ),
}
