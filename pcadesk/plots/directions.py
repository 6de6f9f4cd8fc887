"""Two variables as a cloud, with its principal directions and the points projected on a line."""

import math

import numpy as np

from pcadesk.analysis.covariance import covariance
from pcadesk.analysis.result import Result
from pcadesk.analysis.signs import by_rule
from pcadesk.arrays import Floats
from pcadesk.errors import PcadeskError
from pcadesk.options import Option
from pcadesk.plots.axes import ZERO_LINES
from pcadesk.plots.figure import Arrows, Axis, Figure, Ids, Labels, Line, Mark, Points, Symbol
from pcadesk.plots.plot import Plot, Scene, Settings
from pcadesk.plots.ticks import number
from pcadesk.words import percent

_MOST_POINTS = 2000
_MOST_DROPS = 250


def draw(scene: Scene, settings: Settings) -> Figure:
    result = scene.result
    pair = _pair(result, settings)
    fitted = np.flatnonzero(result.fitted)
    rows = fitted[:: len(fitted) // min(_MOST_POINTS, 2_000_000 // len(result.variable_ids) + 50) + 1]
    cloud, matrix = result.scaled(rows)[:, list(pair)], covariance(result, pair, scene.progress)
    variances, directions = (part[..., ::-1] for part in np.linalg.eigh(matrix))
    best = math.degrees(math.atan2(directions[1, 0], directions[0, 0])) % 180
    angle = best if settings["angle"] is None else settings["angle"]
    way = np.array([math.cos(math.radians(angle)), math.sin(math.radians(angle))])
    feet, along = np.outer(cloud @ way, way), float(way @ matrix @ way)
    tips = 2 * directions * _signs(result, pair, directions) * np.sqrt(np.maximum(variances, 0))
    reach = 1.08 * max(float(np.abs(cloud).max()), float(np.abs(tips).max())) or 1.0
    drops = np.stack([cloud, feet, np.full_like(cloud, np.nan)], axis=1).reshape(-1, 2)
    size = 7.0 if len(rows) <= 40 else 4.5
    marks: list[Mark] = [
        *ZERO_LINES,
        *[Line(drops[:, 0], drops[:, 1], "faint", 0.6)] * (len(rows) <= _MOST_DROPS),
        Line(3 * reach * way[0] * np.array([-1, 1]), 3 * reach * way[1] * np.array([-1, 1]), "second", 1.4),
        Points(
            cloud[:, 0],
            cloud[:, 1],
            (Symbol("accent"),),
            size=size,
            ids=Ids("rows", result.table.row_ids[rows]),
        ),
        Points(feet[:, 0], feet[:, 1], (Symbol("second"),), size=0.8 * size),
        Arrows(tips[0], tips[1], ("ink", "ink"), 1.3),
        Labels(
            tips[0], tips[1], ("1st direction", "2nd direction"), ("ink", "ink"), "outward", ("1st", "2nd")
        ),
    ]
    total = float(variances.sum()) or 1.0
    caption = (
        f"Variance along the line at {angle:.0f}°: {number(along)} ({percent(along / total)}). "
        f"It is greatest at {best:.0f}°: {number(variances[0])} ({percent(variances[0] / total)})."
        + " Drag to turn the line."
        * (settings["angle"] is None)
    )
    x, y = (Axis(f"Z: {result.variable_names[variable]}", (-reach, reach)) for variable in pair)
    return Figure("Principal directions", x, y, tuple(marks), equal=True, caption=caption, turns=True)


def _signs(result: Result, pair: tuple[int, int], directions: Floats) -> Floats:
    """Where the two variables are all that there is, the arrows are the model's own eigenvectors."""
    if result.basis.eigenvectors.shape != (2, 2):
        return by_rule(directions)
    return np.sign(np.einsum("ja,ja->a", directions, result.basis.eigenvectors[list(pair)]))


def _pair(result: Result, settings: Settings) -> tuple[int, int]:
    ids = result.variable_ids.tolist()
    if len(ids) < 2:
        raise PcadeskError("The cloud needs two variables.")
    first, second = (
        ids.index(settings[name]) if settings[name] in ids else None for name in ("first", "second")
    )
    if first is None:
        first = int(second == 0)
    return first, int(first == 0) if second is None else second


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
