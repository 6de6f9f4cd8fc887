"""Each value's rank in its column."""

from itertools import pairwise

import numpy as np

from pcadesk.base.arrays import Floats
from pcadesk.base.translation import keyword, tr
from pcadesk.prepare.treatments.treatment import FitInput, State, Treatment


def _learn(fit_input: FitInput) -> State:
    """Every column's distinct values and their mean ranks, end to end."""
    found = [_ranked(column) for column in _columns(fit_input.rows())]
    values, ranks = zip(*found, strict=True)
    edges = np.cumsum([0, *map(len, values)])
    return {"values": np.concatenate(values), "ranks": np.concatenate(ranks), "edges": edges}


def _ranked(column: Floats) -> tuple[Floats, Floats]:
    ordered = np.sort(column[~np.isnan(column)])
    bounds = np.flatnonzero(np.concatenate([[True], ordered[1:] != ordered[:-1], [len(ordered) > 0]]))
    return ordered[bounds[:-1]], (bounds[:-1] + bounds[1:] + 1) / 2


def _columns(block: Floats) -> Floats:
    """A copy with each column contiguous. In strips, since one transposition would miss the cache."""
    transposed = np.empty(block.shape[::-1])
    for start in range(0, len(block), 512):
        transposed[:, start : start + 512] = block[start : start + 512].T
    return transposed


def _look_up(block: Floats, known: Floats, answers: Floats, state: State) -> Floats:
    """A value between two that were learned gets a rank between theirs; one beyond them, the last rank."""
    columns = _columns(block)
    for column, (low, high) in zip(columns, pairwise(state["edges"].tolist()), strict=True):
        places = np.flatnonzero(~np.isnan(column))
        order = places[np.argsort(column[places])]  # so that each search starts where the last one ended
        column[order] = np.interp(column[order], known[low:high], answers[low:high])
    return columns.T


TREATMENT = Treatment(
    "ranks",
    keyword("Ranks"),
    tr(
        "Replaces each value by its rank in its column, which tames outliers and gives Spearman's "
        "correlations."
    ),
    lambda values, state: _look_up(values, state["values"], state["ranks"], state),
    lambda treated, before, state: _look_up(treated, state["ranks"], state["values"], state),
    learn=_learn,
    cellwise=True,
    least_rows=1 << 18,
    reshapes=True,
)
