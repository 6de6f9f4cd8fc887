"""The logarithm, with an offset."""

import numpy as np

from pcadesk.base.arrays import Floats
from pcadesk.base.options import Option
from pcadesk.base.translation import keyword, tr
from pcadesk.prepare.treatments.treatment import State, Treatment
from pcadesk.recipe import Step

_LOGS = {"10": np.log10, "e": np.log, "2": np.log2}
BASES = {"10": 10.0, "e": np.e, "2": 2.0}


def _apply(values: Floats, state: State) -> Floats:
    return _LOGS[state["base"]](values + state["offset"])


def _invert(treated: Floats, before: Floats, state: State) -> Floats:
    return BASES[state["base"]] ** treated - state["offset"]


def _with_offset(rows: Floats) -> Step:
    """Lifts the least value to the smallest step above it, which for counts gives log(x + 1)."""
    least = min(float(np.nanmin(rows)), 0.0)
    step = float(np.min(rows, where=rows > least, initial=np.inf)) - least
    return Step("log", {"offset": (float(f"{step:.2g}") if np.isfinite(step) else 1.0) - least})


TREATMENT = Treatment(
    "log",
    keyword("Logarithm"),
    tr(
        "Evens out amounts that span orders of magnitude, so that a few large values do not set the "
        "components."
    ),
    _apply,
    _invert,
    options=(
        Option(
            "offset",
            tr("Offset"),
            "number",
            0.0,
            tr("Added to every value first, so that zeros can be taken."),
        ),
        Option(
            "base",
            tr("Base"),
            "choice",
            "10",
            tr("Matters only to an unscaled fit."),
            {base: base for base in _LOGS},
        ),
    ),
    cellwise=True,
    needs=keyword("It needs values above zero."),
    remedy=_with_offset,
    reshapes=True,
)
