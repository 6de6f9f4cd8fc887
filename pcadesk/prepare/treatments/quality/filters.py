"""Filters that remove the variables which are seldom detected, imprecise, or also found in blanks."""

from collections.abc import Callable
from typing import Any

import numpy as np

from pcadesk.base.arrays import Floats, Mask
from pcadesk.base.errors import PcadeskError
from pcadesk.base.options import Option
from pcadesk.base.translation import keyword, tr
from pcadesk.notices import Notice
from pcadesk.prepare.treatments.information import level_codes, levels_among
from pcadesk.prepare.treatments.quality.controls import BLANK, QC, TYPE
from pcadesk.prepare.treatments.treatment import FitInput, State, Treatment

FEWEST_QCS = 3  # for a standard deviation that means something


def _is_detected(values: Floats) -> Mask:
    return np.isfinite(values) & (values != 0)


def _detected(fit_input: FitInput) -> State:
    found, name = _is_detected(fit_input.measured(fit_input.fitted)), fit_input.options["within"]
    groups = [found]
    if name:
        levels = levels_among(fit_input.table, name, fit_input.fitted)
        codes = level_codes(fit_input.table, name, levels)[fit_input.fitted]
        groups = [found[codes == code] for code in range(len(levels))] or groups
    often = [100 * group.sum(axis=0) >= fit_input.options["percent"] * len(group) for group in groups]
    return _keeping(np.any(often, axis=0), tr("No variable was detected often enough. Lower the percentage."))


def _precise(fit_input: FitInput) -> State:
    values = fit_input.measured(QC.to_learn_from(fit_input))
    if len(values) < FEWEST_QCS:
        raise PcadeskError(
            tr(
                "The spread needs at least {least} quality-control samples, and there are {found}.",
                least=FEWEST_QCS,
                found=len(values),
            )
        )
    found = _is_detected(values)
    counts = found.sum(axis=0)
    means = np.sum(values, axis=0, where=found) / counts
    spreads = 100 * np.sqrt(np.sum((values / means - 1) ** 2, axis=0, where=found) / (counts - 1))
    passed = (counts >= FEWEST_QCS) & (spreads <= fit_input.options["percent"])
    kept = _keeping(
        passed, tr("No variable is that precise in the quality-control samples. Raise the limit.")
    )
    return {**kept, "summary": np.array([len(values), np.median(spreads[passed])])}


def _above_blanks(fit_input: FitInput) -> State:
    """An empty cell counts as nothing in a blank, and is passed over in a sample."""
    rows = BLANK.to_learn_from(fit_input)
    blanks = fit_input.measured(rows)
    samples = fit_input.measured(fit_input.fitted & ~BLANK.rows(fit_input.table, fit_input.options))
    background = np.sum(blanks, axis=0, where=np.isfinite(blanks)) / len(blanks)
    signal = np.sum(samples, axis=0, where=np.isfinite(samples)) / np.isfinite(samples).sum(axis=0)
    passed = signal >= fit_input.options["ratio"] * background
    kept = _keeping(passed, tr("No variable stands that far above the blanks. Lower the ratio."))
    return {**kept, "summary": np.array([len(blanks)], float)}


def _keeping(passed: Mask, error: str) -> State:
    if not passed.any():
        raise PcadeskError(error)
    return {"columns": np.flatnonzero(passed)}


def _notice(notice_id: str, *options: str) -> Callable[[State, dict[str, Any]], list[Notice]]:
    def notices(state: State, removed: dict[str, Any]) -> list[Notice]:
        summary = np.asarray(state.get("summary", ())).tolist()
        return [Notice(notice_id, removed | {name: state[name] for name in options} | {"summary": summary})]

    return notices


DETECTED = Treatment(
    "detected",
    keyword("Filter by detection rate"),
    tr(
        "Removes the variables that were seldom detected. Zeros, empty cells and non-detects count against "
        "one."
    ),
    options=(
        Option(
            "percent", tr("Least % detected"), "number", 25.0, tr("Of the rows in the fit."), low=0, high=100
        ),
        Option(
            "within",
            tr("In any group of"),
            "column",
            None,
            tr("Keeps a variable that reaches the percentage in just one group."),
            unset=tr("None"),
        ),
    ),
    learn=_detected,
    cellwise=True,
    on_amounts=True,
    notices=_notice("step_detected", "percent", "within"),
)
QC_RSD = Treatment(
    "qc_rsd",
    keyword("Filter by spread in QCs"),
    tr(
        "Removes the variables that vary too much between injections of the same quality-control (QC) sample."
    ),
    options=(
        Option(
            "percent",
            tr("Most % spread"),
            "number",
            30.0,
            tr("The relative standard deviation, or RSD."),
            low=0,
        ),
        TYPE,
        QC.option,
    ),
    learn=_precise,
    cellwise=True,
    finds={"type": QC.column},
    on_amounts=True,
    notices=_notice("step_qc_rsd", "percent"),
)
BLANK_RATIO = Treatment(
    "blank_ratio",
    keyword("Filter by ratio to blanks"),
    tr("Removes the variables that are hardly higher in the samples than in blanks, as contaminants are."),
    options=(
        Option(
            "ratio", tr("Least ratio"), "number", 3.0, tr("The samples' mean over the blanks' mean."), low=0
        ),
        TYPE,
        BLANK.option,
    ),
    learn=_above_blanks,
    cellwise=True,
    finds={"type": BLANK.column},
    on_amounts=True,
    notices=_notice("step_blank_ratio", "ratio"),
)
