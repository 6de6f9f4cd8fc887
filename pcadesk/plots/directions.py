"""Two variables as a cloud, with its principal directions and the points projected on a line."""

import math

import numpy as np

from pcadesk.analysis.result import Result
from pcadesk.base.arrays import Floats
from pcadesk.base.errors import PcadeskError
from pcadesk.base.options import Option
from pcadesk.base.words import percent
from pcadesk.figure.marks import Arrows, Axis, Figure, Ids, Labels, Line, Mark, Points, Symbol
from pcadesk.figure.ticks import number
from pcadesk.fitting.signs import by_rule
from pcadesk.linalg.matrix import drawn
from pcadesk.plots.parts.axes import ZERO_LINES
from pcadesk.plots.parts.plot import Plot, Scene, Settings
from pcadesk.results.covariance import covariance

_MOST_POINTS = 2000
_MOST_DROPS = 250


def draw(scene: Scene, settings: Settings) -> Figure:
    result = scene.result
    pair = _pair(result, settings)
    most = min(_MOST_POINTS, 5_000_000 // len(result.variable_ids) + 50)
    rows = drawn(np.flatnonzero(result.fitted), most)
    cloud, matrix = result.scaled(rows)[:, list(pair)], covariance(result, pair, scene.progress)
    variances, directions = (part[..., ::-1] for part in np.linalg.eigh(matrix))
    tips = 2 * directions * _signs(result, pair, directions) * np.sqrt(np.maximum(variances, 0))
    reach = 1.08 * max(float(np.abs(cloud).max()), float(np.abs(tips).max())) or 1.0
    best = math.degrees(math.atan2(directions[1, 0], directions[0, 0])) % 180
    angle = best if settings["angle"] is None else settings["angle"]
    marks = (
        *ZERO_LINES,
        *_projected(cloud, Ids("rows", result.table.row_ids[rows]), _way(angle), reach),
        Arrows(tips[0], tips[1], ("ink", "ink"), 1.3),
        Labels(
            tips[0], tips[1], ("1st direction", "2nd direction"), ("ink", "ink"), "outward", ("1st", "2nd")
        ),
    )
    caption = (
        f"Variance along the line at {_variance(matrix, angle)}. It is greatest at {_variance(matrix, best)}."
    )
    if len(rows) < result.count:
        caption += f" A random {len(rows):,} of {result.count:,} rows are drawn."
    hint = "Drag to turn the line." if settings["angle"] is None else ""
    x, y = (Axis(f"Z: {result.variable_names[variable]}", (-reach, reach)) for variable in pair)
    return Figure("Principal directions", x, y, marks, equal=True, caption=caption, hint=hint, turns=True)


def _way(angle: float) -> Floats:
    return np.array([math.cos(math.radians(angle)), math.sin(math.radians(angle))])


def _variance(matrix: Floats, angle: float) -> str:
    along = float(_way(angle) @ matrix @ _way(angle))
    return f"{angle:.0f}°: {number(along)} ({percent(along / (float(matrix.trace()) or 1.0))})"


def _projected(cloud: Floats, ids: Ids, way: Floats, reach: float) -> list[Mark]:
    """The line, the points, and their feet on it."""
    feet, ends = np.outer(cloud @ way, way), np.outer([-3 * reach, 3 * reach], way)
    size = 7.0 if len(cloud) <= 40 else 4.5
    marks: list[Mark] = [
        Line(ends[:, 0], ends[:, 1], "second", 1.4),
        Points(cloud[:, 0], cloud[:, 1], (Symbol("accent"),), size=size, ids=ids),
        Points(feet[:, 0], feet[:, 1], (Symbol("second"),), size=0.8 * size),
    ]
    if len(cloud) <= _MOST_DROPS:
        drops = np.stack([cloud, feet, np.full_like(cloud, np.nan)], axis=1).reshape(-1, 2)
        marks.insert(0, Line(drops[:, 0], drops[:, 1], "faint", 0.6))
    return marks


def _signs(result: Result, pair: tuple[int, int], directions: Floats) -> Floats:
    """Where the two variables are all that there is, the arrows are the model's own eigenvectors."""
    if result.basis.eigenvectors.shape != (2, 2):
        return by_rule(directions)
    return np.sign(np.einsum("ja,ja->a", directions, result.basis.eigenvectors[list(pair)]))


def _pair(result: Result, settings: Settings) -> tuple[int, int]:
    """Where a variable is not chosen, the first that the other axis does not have."""
    places = {column_id: place for place, column_id in enumerate(result.variable_ids.tolist())}
    if len(places) < 2:
        raise PcadeskError("The cloud needs two variables.")
    first = places.get(settings["first"], 1 if places.get(settings["second"]) == 0 else 0)
    return first, places.get(settings["second"], 1 if first == 0 else 0)


def _variable(name: str, label: str, usual: str) -> Option:
    return Option(
        name, label, "column", "auto", f"{label}.", {"auto": usual}, columns="variables", common=True
    )


PLOT = Plot(
    "directions",
    "Principal directions",
    "Drag to turn the line. The projected points spread the most along the first principal direction.",
    draw,
    (
        _variable("first", "The variable across", "Variable 1"),
        _variable("second", "The variable up", "Variable 2"),
        Option(
            "angle", "Angle (degrees)", "number", None, "Of the line. You can also drag it.", low=0, high=180
        ),
    ),
    moves_axes=("first", "second"),
)
