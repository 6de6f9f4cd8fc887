"""The variables behind the selected rows' T² and Q, and those that separate two sets of rows."""

from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from pcadesk.analysis.contributions import drivers, separation
from pcadesk.analysis.projection import Projection
from pcadesk.analysis.result import Result
from pcadesk.arrays import Ints
from pcadesk.data.guess import guess_roles
from pcadesk.errors import PcadeskError
from pcadesk.plots.figure import Figure
from pcadesk.plots.influence import unusualness
from pcadesk.plots.new_samples import selected_sample
from pcadesk.plots.plot import Draw, Plot, Scene, Settings
from pcadesk.plots.ticks import number
from pcadesk.plots.variable_bars import STYLE, captioned, most, per_variable, strongest
from pcadesk.words import counted, shortened

_OPTIONS = (STYLE, most(15))
_NAMES = {"t2": "T²", "q": "Q"}
_MOST_ROWS = 200


def scored_rows(scene: Scene, ids: Ints) -> Ints:
    """The positions of those of the rows that have scores."""
    return np.flatnonzero(scene.result.table.row_mask(ids) & ~np.isnan(scene.result.plain[:, 0]))


@dataclass(frozen=True, eq=False)
class Subject:
    """The rows that a plot is about."""

    source: Result | Projection
    rows: Ints  # positions in the source's table
    name: str
    note: str = ""


def subject_of(scene: Scene) -> Subject:
    """The selected rows, or else the most unusual one."""
    result, rows, note = scene.result, scored_rows(scene, scene.rows), ""
    if not len(rows):
        if len(scene.rows):
            raise PcadeskError("The selected rows have no scores.")
        rows = np.argmax(np.where(result.fitted, unusualness(result), -1), keepdims=True)
        note = "The most unusual row."
    name = shortened(result.recipe.roles.row_label(result.table, int(rows[0])), 24)
    return Subject(result, rows, name if len(rows) == 1 else counted(len(rows), "row"), note)


def _new_subject(scene: Scene) -> Subject | None:
    if found := selected_sample(scene):
        projection, row = found
        name = guess_roles(projection.table).row_label(projection.table, row)
        return Subject(projection, np.array([row]), shortened(name, 24), "A new sample.")
    return None


def _drivers(key: str, scene: Scene, settings: Settings) -> Figure:
    result, subject, statistic = scene.result, _new_subject(scene) or subject_of(scene), _NAMES[key]
    rows, own = subject.rows, subject.source is result
    if key == "q" and own and result.k >= result.rank and result.fitted[rows].all():
        raise PcadeskError("Q is zero: the kept components describe the data exactly. Keep fewer to see it.")
    worst = rows[strongest(getattr(subject.source, key)[rows], _MOST_ROWS)]
    parts = [drivers(subject.source, row) for row in worst.tolist()]
    if key == "t2":
        values, sign = np.mean([part.t2_signed for part in parts], axis=0), "The parts add up to T²."
    else:
        squares, residuals = np.mean([(part.q, part.residual) for part in parts], axis=0)
        values, sign = np.copysign(squares, residuals), "Positive: higher than the model expects."
    label = f"{'Part' if len(rows) == 1 else 'Mean part'} in the {statistic} of {subject.name}"
    figure = per_variable(
        result, settings, f"Behind {statistic}: {subject.name}", label, values, by_size=True
    )
    some = f"Of the {len(worst)} with the highest {statistic}." * (len(worst) < len(rows))
    figure = captioned(figure, subject.note, _standing(subject, key) if len(rows) == 1 else some, sign)
    return replace(figure, row_id=int(result.table.row_ids[rows[0]]) if own and len(rows) == 1 else None)


def _standing(subject: Subject, key: str) -> str:
    """The bars fill their plot however small they are, so this says whether they matter."""
    source = subject.source
    value = float(getattr(source, key)[subject.rows[0]])
    grades = {"marks an outlier": source.outlier_limits(), "is high": source.limits(0.95)}
    beyond = [words for words, limits in grades.items() if value > (getattr(limits, key) or np.inf)]
    return f"{_NAMES[key]} = {number(value, 3)} {beyond[0] if beyond else 'is ordinary'}."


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
    partial(_drivers, "t2"),
)
Q = _plot(
    "q_drivers",
    "Behind Q",
    f"The variables in which the selected row breaks the pattern. {_CLICK}",
    partial(_drivers, "q"),
)
SEPARATION = _plot(
    "separation", "Differences", "The variables that set the selected rows apart.", _separation
)
