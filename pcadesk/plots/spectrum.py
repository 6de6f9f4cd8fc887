"""The eigenvalue spectrum, with the cut that chooses how many components are kept."""

import math
from collections.abc import Callable
from dataclasses import replace

import numpy as np

from pcadesk.analysis.result import Result
from pcadesk.arrays import Floats
from pcadesk.options import Option
from pcadesk.plots.figure import Axis, Bars, Figure, Ids, Labels, Line, Mark, Points, Rule, SecondAxis, Symbol
from pcadesk.plots.plot import Plot, Scene, Settings
from pcadesk.plots.ticks import number
from pcadesk.plots.variable_bars import whiskers
from pcadesk.words import percent

INTERVALS = Option(
    "intervals", "Bootstrap intervals", "flag", False, "95% intervals, from resampling the rows."
)
OPTIONS = (
    Option(
        "log",
        "Log scale",
        "flag",
        False,
        "Shows the small eigenvalues, and where they level off.",
        common=True,
    ),
    Option(
        "cumulative",
        "Cumulative curve",
        "flag",
        True,
        "The share of the variance that the first components hold.",
    ),
    Option("bars", "Components shown", "integer", None, "How many bars are drawn.", low=1, high=2000),
    INTERVALS,
)


def heights(settings: Settings) -> Callable[[Floats], Floats]:
    """From eigenvalues to their places on the vertical axis."""
    return (lambda values: np.log10(np.where(values > 0, values, np.nan))) if settings["log"] else np.asarray


def draw(scene: Scene, settings: Settings, least: int = 0) -> Figure:
    result, height = scene.result, heights(settings)
    count = min(
        settings["bars"] or max(15, int(1.25 * max(result.k, least)) + 3), len(result.eigenvalues), 2000
    )
    at, values = np.arange(1.0, count + 1), height(result.eigenvalues[:count])
    bounds = (
        height(result.bootstrap(scene.progress).eigenvalues[:, :count])
        if settings["intervals"]
        else np.empty((2, 0))
    )
    axis = _value_axis(np.concatenate([values, bounds.ravel()]), settings["log"])
    colours = tuple("accent" if component < result.k else "faint" for component in range(count))
    tops = np.concatenate([np.fmax(bounds[1], values[: bounds.shape[1]]), values[bounds.shape[1] :]])
    shares = tuple(percent(share) for share in result.explained_ratio[: min(count, 25)] if share >= 5e-4)
    kept = f"Keep {result.k}: {percent(result.explained_ratio[: result.k].sum())}"
    marks: list[Mark] = [
        Bars(at, values, colours, base=axis.range[0], ids=Ids("components", np.arange(count))),
        Line(*whiskers(at[: bounds.shape[1]], *bounds)),
        Rule(result.k + 0.5, vertical=True, colour="ink", width=1.0, dash="dashed", label=kept, is_cut=True),
        Labels(at[: len(shares)], tops[: len(shares)], shares, ("muted",) * len(shares), "above", scale=0.78),
    ]
    ticks = tuple((float(place), str(place)) for place in range(1, count + 1)) if count <= 25 else None
    figure = Figure(
        "Eigenvalue spectrum", Axis("Component", (0.4, count + 0.75), ticks, grid=False), axis, tuple(marks)
    )
    figure = replace(figure, caption="Whiskers: 95% bootstrap intervals." * settings["intervals"])
    return _with_cumulative(figure, result, at) if settings["cumulative"] else figure


def _value_axis(places: Floats, log: bool) -> Axis:
    top = float(np.nanmax(places))
    if not log:
        return Axis("Eigenvalue", (0.0, 1.16 * top))
    bottom = float(np.nanmin(places))
    bottom, top = bottom - 0.1 * (top - bottom) - 0.1, top + 0.15 * (top - bottom) + 0.05
    steps = (1, 2, 5) if top - bottom < 3 else (1,)
    values = [step * 10.0**power for power in range(math.floor(bottom), math.ceil(top)) for step in steps]
    return Axis(
        "Eigenvalue (log scale)", (bottom, top), tuple((math.log10(value), number(value)) for value in values)
    )


def _with_cumulative(figure: Figure, result: Result, at: Floats) -> Figure:
    bottom, top = figure.y.range
    factor = 109 / (top - bottom)
    y = bottom + 100 * np.cumsum(result.explained_ratio[: len(at)]) / factor
    curve = (
        Line(at, y, "second", 1.1),
        Points(at, y, (Symbol("second"),), size=4.0 if len(at) < 60 else 2.0, opacity=1.0),
    )
    right = SecondAxis("Cumulative (%)", factor, -bottom * factor, "second")
    return replace(figure, marks=(figure.marks[0], *curve, *figure.marks[1:]), right=right)


PLOT = Plot(
    "scree",
    "Eigenvalue spectrum",
    "The variance of each component. Drag the dashed cut, or click a bar, to choose how many are kept.",
    draw,
    OPTIONS,
    moves_axes=("log", "bars"),
)
