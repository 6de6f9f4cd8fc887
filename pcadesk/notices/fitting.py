"""The words of the notices that come from fitting."""

from collections.abc import Mapping, Sequence
from typing import Any

from pcadesk.base.words import counted, listed, percent, quoted
from pcadesk.notices.wording import Wording

STAND_INS = {"half": "half the detection limit", "limit": "the detection limit", "zero": "zero"}


def _is(count: int, one: str = "is", many: str = "are") -> str:
    return one if count == 1 else many


def _cells(cells: Sequence[Sequence[str]], count: int) -> str:
    return listed([f"“{column}” of “{row}”" for row, column in cells], count, most=3)


def _too_many_components(asked: int, rank: int, rows: int, variables: int, **_: Any) -> str:
    if rank == variables:
        cause = f"only {counted(variables, 'variable')} {_is(variables, 'varies', 'vary')}"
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
    outcome = f"{_is(count, 'adds', 'add')} nothing to the components" if kept else f"{_is(count)} left out"
    return f"{quoted(names, count)} {_is(count)} constant, with the same value in every row, and {outcome}."


def _filled_cells(cells: int, rows: int, rank: int, names: Sequence[str], count: int, **_: Any) -> str:
    method = f"by iterative PCA with {counted(rank, 'component')}" if rank else "with the column's mean"
    where = f"in {counted(rows, 'row')} of {quoted(names, count, most=3)}"
    return f"{counted(cells, 'missing value')} {where} {_is(cells, 'was', 'were')} filled in {method}."


def _tied_components(first: Sequence[int], k: int) -> str:
    pairs = listed([f"PC{number} from PC{number + 1}" for number in first])
    cut = " The cut between kept and dropped components falls within such a pair." if k in first else ""
    return f"The bootstrap cannot tell {pairs}: other samples would mix them, so read them together.{cut}"


def _skewed(names: Sequence[str], count: int, sampled: bool, **_: Any) -> str:
    which = f"Many variables, such as {quoted(names[:3])}," if sampled else quoted(names, count, most=3)
    return (
        f"{which} {_is(count)} strongly skewed, so a few rows may set the components. A logarithm would help."
    )


def _new_filled(filled: int, non_detects: int) -> str:
    kinds = {"missing value": filled, "non-detect": non_detects}
    what = listed([counted(count, noun) for noun, count in kinds.items() if count])
    return f"In the new rows, {what} {_is(filled + non_detects, 'was', 'were')} filled in by the model."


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
            f"{counted(count, 'cell')} {_is(count)} infinite: {_cells(cells, count)}. "
            f"Correct or clear {_is(count, 'it', 'them')}."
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
            f"{quoted(names, count)}. Correct or exclude {_is(count, 'it', 'them')}."
        ),
        "Show the rows",
        "show_rows",
    ),
    # What a fit left out or filled in.
    "empty_columns": Wording(
        lambda names, count, **_: (
            f"{quoted(names, count)} {_is(count)} mostly empty, and {_is(count)} left out."
        ),
        "Show",
        "show_columns",
    ),
    "constant_columns": Wording(_constant_columns, "Show", "show_columns"),
    "empty_rows": Wording(
        lambda names, count, **_: (
            f"{counted(count, 'row')} {_is(count)} mostly empty, and "
            f"{_is(count, 'has', 'have')} no scores: {quoted(names, count)}."
        ),
        "Show",
        "show_rows",
    ),
    "dropped_rows": Wording(
        lambda names, count, of, **_: (
            f"{count:,} of {of:,} rows ({percent(count / of)}) {_is(count)} dropped for "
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
    "non_detects": Wording(
        lambda cells, policy, names, count, **_: (
            f"{counted(cells, 'non-detect')} in {quoted(names, count, most=3)} "
            f"{_is(cells, 'was', 'were')} replaced by {STAND_INS[policy]}."
        ),
        "Change",
        "missing",
    ),
    "filled_cells": Wording(_filled_cells, "Change", "missing"),
    "filling_unsettled": Wording(
        lambda: (
            "The estimates of the missing values had not quite settled. Fewer components would steady them."
        ),
        "Change",
        "missing",
    ),
    "tied_components": Wording(_tied_components),
    # New rows.
    "new_filled": Wording(_new_filled),
    "new_units": Wording(_new_units),
    "new_unscored": Wording(
        lambda names, count, **_: (
            f"{counted(count, 'new row')} cannot be scored, for missing or impossible "
            f"values: {quoted(names, count)}."
        )
    ),
    "new_refused": Wording(
        lambda cells, count, **_: (
            f"The model cannot take {counted(count, 'cell')} of the new rows: {_cells(cells, count)}."
        )
    ),
    # Advice.
    "spectra_scaled": Wording(
        lambda **_: (
            "The variables look like spectra. Standardising gives a noisy wavelength as much weight as a "
            "peak, so spectra are usually only centred."
        ),
        "Centre only",
        "set_recipe",
    ),
    "spectra_untreated": Wording(
        lambda: "Scatter and baseline often dominate raw spectra. SNV or a derivative removes them.",
        "Pre-treatments…",
        "treatments",
    ),
    "constant_sum": Wording(
        lambda total, **_: (
            f"Every row sums to about {float(f'{total:.3g}'):,g}, which forces the variables to correlate. "
            "The centred log-ratio suits parts of a whole."
        ),
        "Use it",
        "add_treatment",
    ),
    "skewed": Wording(_skewed, "Take logarithms", "add_treatment"),
    "dominant_variable": Wording(
        lambda name, share, **_: (
            f"“{name}” holds {percent(share)} of the variance, so the first component is "
            "little else. Standardising gives every variable the same weight."
        ),
        "Standardise",
        "set_recipe",
    ),
}
