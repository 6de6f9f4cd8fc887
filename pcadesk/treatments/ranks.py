"""Each value's rank in its column."""

import numpy as np

from pcadesk.arrays import Floats
from pcadesk.treatments.treatment import Lesson, State, Treatment


def _learn(lesson: Lesson) -> State:
    """Every column's distinct values and their mean ranks, end to end."""
    found = [np.unique(column[~np.isnan(column)], return_counts=True) for column in lesson.rows().T]
    return {
        "values": np.concatenate([values for values, _ in found]),
        "ranks": np.concatenate([counts.cumsum() - (counts - 1) / 2 for _, counts in found]),
        "edges": np.cumsum([0, *(len(values) for values, _ in found)]),
    }


def _look_up(block: Floats, known: Floats, answers: Floats, state: State) -> Floats:
    """A value between two that were learned gets a rank between theirs; one beyond them, the last rank."""
    found, edges = np.empty(block.shape), state["edges"]
    for column in range(block.shape[1]):
        own, order = slice(edges[column], edges[column + 1]), np.argsort(block[:, column])
        # In order, each search starts where the last one ended.
        found[order, column] = np.interp(block[order, column], known[own], answers[own])
    return np.where(np.isnan(block), np.nan, found)


TREATMENT = Treatment(
    "ranks",
    "Ranks",
    "Replaces each value by its rank in its column, which tames outliers and gives Spearman's correlations.",
    lambda values, state: _look_up(values, state["values"], state["ranks"], state),
    lambda treated, before, state: _look_up(treated, state["ranks"], state["values"], state),
    learn=_learn,
    cellwise=True,
)
