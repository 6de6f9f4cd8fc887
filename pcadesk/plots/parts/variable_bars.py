"""One number for each variable: sorted bars, or a curve where the variables form a spectrum."""

from dataclasses import replace

import numpy as np

from pcadesk.analysis.result import Result
from pcadesk.base.arrays import Floats, Ints
from pcadesk.base.options import Option
from pcadesk.base.words import sentences
from pcadesk.figure.frame import spanning
from pcadesk.figure.marks import Axis, Bars, Figure, Ids, Line, Mark, ReferenceLine
from pcadesk.plots.parts.axes import is_spectral, named_axis, variable_axis
from pcadesk.plots.parts.plot import Settings

STYLE = Option(
    "style",
    "Show as",
    "choice",
    "auto",
    "Spectra are drawn as a curve unless you choose otherwise.",
    {"auto": "Automatic", "bars": "Sorted bars", "curve": "A curve"},
)


def most(default: int | None, label: str = "Most bars") -> Option:
    return Option(
        "most", label, "integer", default, "Only the strongest variables are drawn.", low=1, high=500
    )


def strongest(strengths: Floats, count: int) -> Ints:
    """Positions, from the strongest down."""
    return np.argsort(-np.nan_to_num(strengths), kind="stable")[:count]


def per_variable(
    result: Result,
    settings: Settings,
    title: str,
    label: str,
    values: Floats,
    interval: tuple[Floats, Floats] | None = None,
    by_size: bool = False,
) -> Figure:
    """`by_size` sorts the bars by their length, whatever their sign."""
    if settings["style"] == "curve" or (settings["style"] == "auto" and is_spectral(result)):
        return _curve(result, title, label, values, interval)
    order = strongest(np.abs(values), settings["most"])
    order = order if by_size else order[np.argsort(-values[order], kind="stable")]
    at, lengths = np.arange(float(len(order))), values[order]
    colours = tuple("second" if length < 0 else "accent" for length in lengths)
    ids = Ids("columns", result.variable_ids[order])
    marks: list[Mark] = [
        Bars(at, lengths, colours, horizontal=True, ids=ids),
        ReferenceLine(0, vertical=True),
    ]
    ends = [end[order] for end in interval or ()]
    if ends:
        marks.append(Line(*whiskers(at, *ends)[::-1]))
    low, high = spanning(0.0, lengths, *ends, margin=0.04)
    across = Axis(label, (low if np.nanmin([0, *lengths, *np.ravel(ends)]) < 0 else 0.0, high))
    names = named_axis([result.variable_names[variable] for variable in order], downward=True)
    caption = f"The strongest {len(order)} of {len(values):,} variables." if len(order) < len(values) else ""
    return Figure(title, across, names, tuple(marks), caption=caption)


def whiskers(at: Floats, low: Floats, high: Floats) -> tuple[Floats, Floats]:
    """One broken line that draws every interval with its end caps: its positions, and its values."""
    places = at[:, None] + np.array([-0.15, 0.15, 0, 0, -0.15, 0.15, np.nan])
    return places.ravel(), np.column_stack([low, low, low, high, high, high, high]).ravel()


def captioned(figure: Figure, *parts: str) -> Figure:
    return replace(figure, caption=sentences(*parts, figure.caption))


def _curve(
    result: Result, title: str, label: str, values: Floats, interval: tuple[Floats, Floats] | None
) -> Figure:
    x, axis = variable_axis(result)
    marks: list[Mark] = [
        ReferenceLine(0),
        Line(x, values, "accent", 1.2, ids=Ids("columns", result.variable_ids)),
    ]
    if interval:
        band = np.concatenate([interval[0], interval[1][::-1]])
        marks.insert(0, Line(np.concatenate([x, x[::-1]]), band, "accent", 0, fill=0.2))
    return Figure(title, axis, Axis(label, spanning(0.0, values, *interval or ())), tuple(marks))
