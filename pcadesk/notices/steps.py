"""The words for what a pre-treatment did. The methods paragraph uses them too."""

from collections.abc import Sequence
from typing import Any

from pcadesk.base.words import agreeing, counted, listed, quoted, sentences
from pcadesk.notices.wording import Wording


def _zeros(cells: int, share: float, count: int, of: int, **_: Any) -> str:
    replaced = (
        f"Zeros ({cells:,}) were taken as not detected, and replaced by {100 * share:g}% of the variable’s "
        "smallest detected value."
    )
    removed = f"This removed {count:,} of {of:,} variables, which were never detected."
    return sentences(replaced * bool(cells), removed * bool(count))


def _detected(percent: float, within: str | None, count: int, of: int, **_: Any) -> str:
    if within:
        return (
            f"Requiring detection in {percent:g}% of the samples of some group of “{within}” removed "
            f"{count:,} of {of:,} variables."
        )
    return f"Requiring detection in {percent:g}% of the samples removed {count:,} of {of:,} variables."


def _qc_rsd(percent: float, summary: Sequence[float], count: int, of: int, **_: Any) -> str:
    return (
        f"Requiring a relative standard deviation (RSD) of at most {percent:g}% in {summary[0]:,.0f} QC "
        f"samples removed {count:,} of {of:,} variables. The median of the rest is {summary[1]:.1f}%."
    )


def _blank_ratio(ratio: float, summary: Sequence[float], count: int, of: int, **_: Any) -> str:
    return (
        f"Requiring {ratio:g} times the mean of {counted(int(summary[0]), 'blank')} removed {count:,} of "
        f"{of:,} variables."
    )


def _drift(
    order: str | None, batch: str | None, qcs: int, before: float, after: float, count: int, of: int, **_: Any
) -> str:
    if not order:
        what = f"With no injection order, each “{batch}” was only levelled, from {qcs:,} QC samples."
    elif batch:
        what = f"Drift along “{order}” was corrected within each “{batch}”, from {qcs:,} QC samples."
    else:
        what = f"Drift along “{order}” was corrected, from {qcs:,} QC samples."
    gain = f"With each QC corrected by the others, their median RSD went from {before:.1f}% to {after:.1f}%."
    removed = f"This removed {count:,} of {of:,} variables, which too few QCs had."
    return sentences(what, gain, removed * bool(count))


def _reference(column: str, count: int, **_: Any) -> str:
    if count:
        return f"Each sample was divided by its “{column}”, which was removed from the variables."
    return f"Each sample was divided by its “{column}”."


def _adjust(
    terms: Sequence[tuple[str, int]], keep: str | None, count: int, names: Sequence[str], **_: Any
) -> str:
    what = listed([f"“{name}” ({counted(n, 'level') if n else 'as a straight line'})" for name, n in terms])
    if keep:
        effect = (
            f"The effect of {what} was removed by least squares, keeping that of “{keep}”. This favours "
            f"“{keep}” in the plots, and makes a test of it too optimistic."
        )
    else:
        effect = (
            f"The effect of {what} was removed by least squares. Any real difference that coincides with it "
            "was removed too."
        )
    return sentences(effect, f"{quoted(names)} left the variables." * bool(count))


def _confounded(group: str, terms: Sequence[str], share: float, is_kept: bool) -> str:
    if is_kept:
        return (
            f"“{group}” is unevenly spread over {quoted(terms)}. Keeping it can make its groups look apart "
            "even if they do not differ."
        )
    if share > 0.995:
        return (
            f"“{group}” is confounded with {quoted(terms)}, so a real difference between its groups is wiped "
            "out. These data cannot tell the two apart."
        )
    return (
        f"“{group}” is unevenly spread over {quoted(terms)}, so up to {share:.0%} of a real difference "
        "between its groups is removed too."
    )


def _controls(qcs: int, blanks: int, **_: Any) -> str:
    return sentences(
        f"{counted(qcs, 'QC sample')} {agreeing(qcs, 'was', 'were')} projected, and not fitted." * bool(qcs),
        f"{counted(blanks, 'blank')} {agreeing(blanks, 'was', 'were')} left out." * bool(blanks),
    )


def _cannot_place(title: str, batches: Sequence[str], names: Sequence[str], count: int, **_: Any) -> str:
    which = quoted(names, count, most=3)
    rows = f"The step “{title}” cannot treat {counted(count, 'row')} outside the fit: {which}."
    if not batches:
        return f"{rows} The column that it reads has no usable value there."
    return (
        f"{rows} Either {quoted(batches)} has a level that the fit lacks, or a column that the step reads is "
        "empty there. A new batch must join the fit."
    )


_CHANGE = ("Change", "treatments")
WORDINGS: dict[str, Wording] = {
    "step_zeros": Wording(_zeros, *_CHANGE),
    "step_detected": Wording(_detected, "Show", "show_columns"),
    "step_qc_rsd": Wording(_qc_rsd, "Show", "show_columns"),
    "step_blank_ratio": Wording(_blank_ratio, "Show", "show_columns"),
    "step_drift": Wording(_drift, *_CHANGE),
    "step_reference": Wording(_reference, *_CHANGE),
    "step_adjust": Wording(_adjust, *_CHANGE, leads=True),
    "step_confounded": Wording(_confounded, *_CHANGE, leads=True),
    "step_cannot_place": Wording(_cannot_place, "Show", "show_rows", leads=True),
    "control_rows": Wording(_controls, "Change", "controls"),
    # Problems that stop a fit.
    "step_lacks_cells": Wording(
        lambda column, names, count, **_: (
            f"The pre-treatments need “{column}”, which is empty in {counted(count, 'row')}: "
            f"{quoted(names, count)}. Fill it in, or exclude {agreeing(count, 'that row', 'those rows')}."
        ),
        "Show the rows",
        "show_rows",
    ),
    "step_lacks_reference": Wording(
        lambda column, names, count, **_: (
            f"The reference “{column}” is not above zero in {counted(count, 'row')}: {quoted(names, count)}. "
            f"Correct or exclude {agreeing(count, 'it', 'them')}."
        ),
        "Show the rows",
        "show_rows",
    ),
}
