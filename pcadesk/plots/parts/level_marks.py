"""The levels of the categories in the fit, as named points."""

import numpy as np

from pcadesk.analysis.result import Result
from pcadesk.base.arrays import Floats, Ints
from pcadesk.base.translation import tr
from pcadesk.base.words import percent
from pcadesk.figure.marks import Ids, Mark, Points, Symbol
from pcadesk.plots.parts.looks import name_labels
from pcadesk.plots.parts.variable_bars import usual_count
from pcadesk.results.levels import Levels, levels


def strongest_levels(result: Result, found: Levels, pair: list[int]) -> Ints:
    """Places among the levels, by how much each makes of this plane."""
    return np.argsort(-np.dot(found.contributions[:, pair], result.components.variances[pair]), kind="stable")


def level_ids(result: Result, found: Levels, chosen: Ints) -> Ids:
    """A click selects a level's column, and the tooltip names the level and its share of the rows."""
    names = result.variable_names
    tips = tuple(f"{names[found.places[at]]} ({percent(found.shares[at])})" for at in chosen)
    return Ids("columns", result.variable_ids[found.places[chosen]], tips)


def named_levels(result: Result, found: Levels, chosen: Ints, places: Floats, colour: str) -> Mark:
    labels, ids = found.labels, result.variable_ids[found.places]
    keys = tuple(f"category {ids[at]} {found.names[at]}" for at in chosen)
    return name_labels(
        places[chosen, 0], places[chosen, 1], [labels[at] for at in chosen], keys, colour, 0.82
    )


def levels_among_rows(result: Result, first: int, second: int) -> tuple[list[Mark], str]:
    """Each at the mean score of its rows, and the caption that says so."""
    if not result.leading.categories:
        return [], ""
    found, pair = levels(result), [first, second]
    drawn, places = strongest_levels(result, found, pair), found.scores[:, pair]
    drawn = drawn[: usual_count(len(drawn))]
    ids = level_ids(result, found, drawn)
    points = Points(
        places[drawn, 0], places[drawn, 1], (Symbol("ink", "triangle"),), size=8.5, opacity=1.0, ids=ids
    )
    caption = tr("Triangles: each level, at the mean of its rows.")
    if len(drawn) < len(places):
        caption = tr(
            "Triangles: the strongest {count} of {total:,} levels, each at the mean of its rows.",
            count=len(drawn),
            total=len(places),
        )
    return [points, named_levels(result, found, drawn, places, "ink")], caption
