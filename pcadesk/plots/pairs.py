"""Every pair of the first components, as a grid of small scores plots."""

import math
from itertools import combinations

import numpy as np

from pcadesk.base.arrays import Floats, Ints
from pcadesk.base.errors import PcadeskError
from pcadesk.base.options import Option
from pcadesk.base.words import sentences
from pcadesk.figure.frame import spanning
from pcadesk.figure.marks import Axis, Figure, Ids, Line, Mark, Points
from pcadesk.plots.parts.axes import component_label
from pcadesk.plots.parts.look_options import GAPS, LOOKS
from pcadesk.plots.parts.looks import Looks, looks_of
from pcadesk.plots.parts.plot import Plot, Scene, Settings

_MOST_POINTS = 1_200_000
_SIDE = 0.95  # of a cell, whose corners are one unit apart


def draw(scene: Scene, settings: Settings) -> Figure:
    result, looks = scene.result, looks_of(scene, settings)
    count = min(settings["count"], len(result.components.names))
    if count < 2:
        raise PcadeskError("These data have only one component, so there is no pair to show.")
    drawn = np.flatnonzero(looks.drawn)
    rows = _thinned(drawn, result.components.scores[:, :count], _MOST_POINTS // math.comb(count, 2))
    caption = "Each component fills its cell; the crosses mark zero."
    if len(rows) < len(drawn):
        caption += f" {len(rows):,} of {len(drawn):,} rows, the outermost among them."
    across = tuple((n + _SIDE / 2, component_label(result, n)) for n in range(count - 1))
    up = tuple((count - 1 - n + _SIDE / 2, component_label(result, n)) for n in range(1, count))
    span = (-0.04, count - 2 + _SIDE + 0.02)
    return Figure(
        "Pairs of components",
        Axis("", span, across, grid=False),
        Axis("", span, up, grid=False),
        _cells(looks, rows, count),
        looks.legend,
        looks.colour_bar,
        caption=sentences(caption, looks.caption),
    )


def _cells(looks: Looks, rows: Ints, count: int) -> tuple[Mark, ...]:
    """The frame of each cell, and then the points of them all as one mark."""
    result = looks.scene.result
    scores = result.components.scores[rows, :count]
    low, high = np.array([spanning(column, 0.0) for column in scores.T]).T
    places, zeros = _SIDE * (scores - low) / (high - low), _SIDE * low / (low - high)
    frames, x, y = [], [], []
    for across, up in combinations(range(count), 2):
        left, bottom = across, count - 1 - up
        frames += _cell(left, bottom, zeros[across], zeros[up])
        x.append(places[:, across] + left)
        y.append(places[:, up] + bottom)
    each = np.tile(rows, len(x))
    size = 0.72 * (looks.size[each] if isinstance(looks.size, np.ndarray) else looks.size)
    ids = Ids("rows", result.table.row_ids[each])
    return *frames, Points(
        np.concatenate(x), np.concatenate(y), looks.symbols, looks.symbol_of[each], size, ids=ids
    )


def _thinned(rows: Ints, scores: Floats, most: int) -> Ints:
    if len(rows) <= most:
        return rows
    variances = np.nanvar(scores[rows[:: len(rows) // most]], axis=0)
    reach = np.nan_to_num((scores[rows] ** 2 / variances).max(axis=1))
    by_reach = rows[np.argpartition(-reach, most // 50)]
    others = np.random.default_rng(0).choice(by_reach[most // 50 :], most - most // 50, replace=False)
    return np.concatenate([by_reach[: most // 50], others])


def _cell(left: float, bottom: float, x_zero: float, y_zero: float) -> list[Mark]:
    cross = np.array([0, _SIDE, np.nan, x_zero, x_zero]), np.array([y_zero, y_zero, np.nan, 0, _SIDE])
    edge = _SIDE * np.array([0, 1, 1, 0, 0]), _SIDE * np.array([0, 0, 1, 1, 0])
    return [Line(left + x, bottom + y, "faint", width) for (x, y), width in ((cross, 0.4), (edge, 0.75))]


COUNT = Option(
    "count", "Components", "integer", 4, "How many components are paired.", low=2, high=8, common=True
)
PLOT = Plot(
    "pairs",
    "Pairs",
    "Every pair of the first components, to see what PC1 and PC2 alone would hide.",
    draw,
    (COUNT, *(option for option in LOOKS if option is not GAPS)),
    moves_axes=("count",),
)
