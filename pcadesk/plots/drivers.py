"""The variables behind the selected rows' T² and Q, and those that separate two sets of rows."""

from dataclasses import replace
from functools import partial

import numpy as np

from pcadesk.analysis.contributions import drivers, separation
from pcadesk.analysis.result import Result
from pcadesk.arrays import Ints
from pcadesk.errors import PcadeskError
from pcadesk.plots.figure import Figure
from pcadesk.plots.influence import unusualness
from pcadesk.plots.plot import Draw, Plot, Scene, Settings
from pcadesk.plots.ticks import number
from pcadesk.plots.variable_bars import STYLE, captioned, most, per_variable, strongest
from pcadesk.words import counted, shortened

_OPTIONS = (STYLE, most(15))
_MOST_ROWS = 200


def scored_rows(scene: Scene, ids: Ints) -> Ints:
    """The positions of those of the rows that have scores."""
    return np.flatnonzero(scene.result.table.row_mask(ids) & ~np.isnan(scene.result.plain[:, 0]))


def rows_in_question(scene: Scene) -> tuple[Ints, str, str]:
    """The selected rows, or else the most unusual one: their positions, their name, and a note."""
    result, rows, note = scene.result, scored_rows(scene, scene.rows), ""
    if not len(rows):
        if len(scene.rows):
            raise PcadeskError("The selected rows have no scores.")
        rows, note = (
            np.argmax(np.where(result.fitted, unusualness(result), -1), keepdims=True),
            "The most unusual row.",
        )
    name = shortened(result.recipe.roles.row_label(result.table, int(rows[0])), 24)
    return rows, name if len(rows) == 1 else counted(len(rows), "row"), note


def _drivers(statistic: str, scene: Scene, settings: Settings) -> Figure:
    result, (rows, name, note) = scene.result, rows_in_question(scene)
    if statistic == "Q" and result.k >= result.rank and result.fitted[rows].all():
        raise PcadeskError("Q is zero: the kept components describe the data exactly. Keep fewer to see it.")
    worst = rows[strongest((result.t2 if statistic == "T²" else result.q)[rows], _MOST_ROWS)]
    parts = [drivers(result, row) for row in worst.tolist()]
    if statistic == "T²":
        values, sign = np.mean([part.t2_signed for part in parts], axis=0), "The bars add up to it."
    else:
        values = np.copysign(
            np.mean([part.q for part in parts], axis=0), sum(part.residual for part in parts)
        )
        sign = "Positive: higher than the model expects."
    label = f"{'Part' if len(rows) == 1 else 'Mean part'} in the {statistic} of {name}"
    figure = per_variable(result, settings, f"What drives {statistic}: {name}", label, values, by_size=True)
    figure = captioned(
        figure,
        note,
        _standing(result, statistic, rows),
        f"Of the {len(worst)} with the highest {statistic}." * (len(worst) < len(rows)),
        sign,
    )
    return replace(figure, row_id=int(result.table.row_ids[rows[0]]) if len(rows) == 1 else None)


def _standing(result: Result, statistic: str, rows: Ints) -> str:
    """The bars fill their plot however small they are, so this says whether they matter."""
    name = "t2" if statistic == "T²" else "q"
    value = float(getattr(result, name)[rows[0]])
    grades = {"marks an outlier": result.outlier_limits(), "is high": result.limits(0.95)}
    grade = next(
        (words for words, limits in grades.items() if value > (getattr(limits, name) or np.inf)),
        "is ordinary",
    )
    return f"{statistic} = {number(value, 3)} {grade}." * (len(rows) == 1)


def _separation(scene: Scene, settings: Settings) -> Figure:
    result, second, first = scene.result, scored_rows(scene, scene.rows), scored_rows(scene, scene.compared)
    against = f"the first set of {len(first):,}"
    if not len(first) or np.array_equal(first, second):
        first = np.flatnonzero(result.fitted & ~result.table.row_mask(scene.rows))
        against = f"the other {len(first):,}"
    if not (len(first) and len(second)):
        raise PcadeskError(
            "Select some rows, with a box, a lasso or the legend, to see how they differ from the rest.\n\n"
            "To compare two sets, select the first, press “Keep as first set”, then select the second."
        )
    values = separation(result, second, first).effect
    label = "Difference of means (standard deviations)"
    figure = per_variable(result, settings, "What separates them", label, values, by_size=True)
    return captioned(
        figure, f"Positive: higher in the {counted(len(second), 'selected row')} than in {against}."
    )


def _plot(plot_id: str, title: str, help: str, draw: Draw) -> Plot:
    return Plot(plot_id, title, help, draw, _OPTIONS, follows_selection=True, moves_axes=("style", "most"))


_CLICK = "Click a bar to go to its cell."
T2 = _plot(
    "t2_drivers",
    "Behind T²",
    f"The variables that make the selected row extreme. {_CLICK}",
    partial(_drivers, "T²"),
)
Q = _plot(
    "q_drivers",
    "Behind Q",
    f"The variables in which the selected row breaks the pattern. {_CLICK}",
    partial(_drivers, "Q"),
)
SEPARATION = _plot(
    "separation", "Differences", "The variables that set the selected rows apart.", _separation
)
