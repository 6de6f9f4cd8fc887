"""Log counts per million, as edgeR's `cpm(log = TRUE)` gives them."""

import numpy as np

from pcadesk.base.arrays import Floats
from pcadesk.base.options import Option
from pcadesk.base.translation import keyword, tr
from pcadesk.prepare.treatments.treatment import FitInput, State, Treatment

_PRIOR = Option(
    "prior",
    tr("Prior count"),
    "number",
    2.0,
    tr("Added to each count in a library of the mean size."),
    low=0.001,
)


def _learn(fit_input: FitInput) -> State:
    return {"mean_library": np.array([fit_input.rows().sum(axis=1).mean()])}


def _prior_and_millions(counts: Floats, state: State) -> tuple[Floats, Floats]:
    """The prior grows with the library, so that a zero gives the same value in every row."""
    library = counts.sum(axis=1, keepdims=True)
    prior = state["prior"] * library / state["mean_library"]
    return prior, (library + 2 * prior) / 1e6


def _apply(counts: Floats, state: State) -> Floats:
    prior, millions = _prior_and_millions(counts, state)
    return np.log2(np.where(counts < 0, np.nan, counts + prior) / millions)


def _invert(treated: Floats, before: Floats, state: State) -> Floats:
    prior, millions = _prior_and_millions(before, state)
    return 2**treated * millions - prior


TREATMENT = Treatment(
    "log_cpm",
    keyword("Log counts per million"),
    tr("For sequencing counts: removes the size of each library, and takes logarithms, as edgeR does."),
    _apply,
    _invert,
    options=(_PRIOR,),
    learn=_learn,
    needs=keyword("It needs rows that have counts, none of them negative."),
    reshapes=True,
)
