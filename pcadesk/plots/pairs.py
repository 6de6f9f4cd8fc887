"""Every pair of the first components, as a grid of small scores plots."""

import math
from itertools import combinations

import numpy as np

from pcadesk.analysis.result import Result
from pcadesk.base.arrays import Floats, Ints
from pcadesk.base.errors import PcadeskError
from pcadesk.base.labels import shortened_apart
from pcadesk.base.options import Option
from pcadesk.base.translation import keyword, shown, tr
from pcadesk.base.words import sentences
from pcadesk.figure.frame import spanning, zoomed
from pcadesk.figure.marks import Axis, Figure, Ids, Labels, Line, Mark, Points, Range
from pcadesk.figure.ticks import Ticks, number, round_ticks
from pcadesk.plots.parts.axes import component_label
from pcadesk.plots.parts.look_options import GAPS, LOOKS
from pcadesk.plots.parts.looks import Looks, looks_of
from pcadesk.plots.parts.plot import Plot, Scene, Settings

_MOST_POINTS = 1_200_000
_MOST_WITH_SHARES = 5  # components; smaller cells have room for a name alone
_LAST_NAME = 0.3  # the room to the right of the grid, as a share of its width
_SIDE = 0.95  # of a cell, whose corners are one unit apart


def draw(scene: Scene, settings: Settings) -> Figure:
    result, looks = scene.result, looks_of(scene, settings)
    count = min(settings["count"], len(result.components.names))
    if count < 2:
        raise PcadeskError(tr("These data have only one component, so there is no pair to show."))
    drawn = np.flatnonzero(looks.drawn)
    rows = _thinned(drawn, result.components.scores[:, :count], _MOST_POINTS // math.comb(count, 2))
    caption = tr("Each component fills its cell; the crosses mark zero.")
    if len(rows) < len(drawn):
        caption = sentences(
            caption,
            tr("{count:,} of {total:,} rows, the outermost among them.", count=len(rows), total=len(drawn)),
        )
    spans = [spanning(column, 0.0) for column in result.components.scores[rows, :count].T]
    across = tuple(tick for n in range(count - 1) for tick in _ticks(spans[n], n))
    up = tuple(tick for n in range(1, count) for tick in _ticks(spans[n], count - 1 - n))
    return Figure(
        keyword("Pairs of components"),
        Axis("", (-0.04, (count - 1) * (1 + _LAST_NAME)), across, grid=False),
        Axis("", (-0.04, 1.08 * (count - 1)), up, grid=False),
        (*_cells(looks, rows, spans), _names(result, count)),
        looks.legend,
        looks.colour_bar,
        caption=sentences(caption, looks.caption),
    )


def _ticks(span: Range, start: int) -> Ticks:
    """Zero, and a round number on either side that is not at the very edge of the cell."""
    low, high = span
    values = [at for at, _ in round_ticks(zoomed(span, 0.85), 8)]
    step = min(max(-values[0], 0) or math.inf, max(values[-1], 0) or math.inf)
    if step < (high - low) / 4:
        step = max(-values[0], values[-1])
    inside = [at for at in (-step, 0.0, step) if low < at < high]
    return [(start + _SIDE * (at - low) / (high - low), number(at)) for at in inside]


def _names(result: Result, count: int) -> Labels:
    """On the diagonal: each is above its column and at the end of its row."""
    at = np.arange(count)
    names = [
        component_label(result, n) if count <= _MOST_WITH_SHARES else result.components.names[n]
        for n in range(count)
    ]
    x = np.append(at[:-1] + _SIDE / 2, (count - 1) * (1 + _LAST_NAME / 2))
    y = np.append(count - 1.0, count - 1 - at[1:] + 0.3)
    return Labels(x, y, tuple(shortened_apart(map(shown, names), 24)), ("ink",) * count, "above")


def _cells(looks: Looks, rows: Ints, spans: list[Range]) -> tuple[Mark, ...]:
    """The frame of each cell, and then the points of them all as one mark."""
    result, count = looks.scene.result, len(spans)
    scores = result.components.scores[rows, :count]
    low, high = np.array(spans).T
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
    "count", tr("Components"), "integer", 4, tr("How many components are paired."), low=2, high=8, common=True
)
PLOT = Plot(
    "pairs",
    tr("Pairs"),
    tr("Every pair of the first components, to see what PC1 and PC2 alone would hide."),
    draw,
    (COUNT, *(option for option in LOOKS if option is not GAPS)),
    moves_axes=("count",),
)
