"""What a style can set. A style is plain data: a value for some of these options."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from pcadesk.base.errors import PcadeskError
from pcadesk.base.options import Option
from pcadesk.base.translation import tr, tr_as

Style = Mapping[str, Any]

STYLE = "figure_style"  # the view that holds the project's style, and the setting that holds a plot's own
SHAPE_NAMES = {
    "circle": tr("Circle"),
    "triangle": tr("Triangle"),
    "square": tr_as("a symbol", "Square"),
    "diamond": tr("Diamond"),
    "wedge": tr("Inverted triangle"),
    "star": tr("Star"),
    "cross": tr("Cross"),
}
_FRAMES = {"axes": tr("Axes only"), "box": tr("Box"), "none": tr("No lines")}
_PLACES = {
    "auto": tr("Automatic"),
    "right": tr("At the right"),
    "below": tr("Below"),
    "top-left": tr("Inside, top left"),
    "top-right": tr("Inside, top right"),
    "bottom-left": tr("Inside, bottom left"),
    "bottom-right": tr("Inside, bottom right"),
    "none": tr("No legend"),
}
_ORDERS = {"data": tr("As in the data"), "name": tr("By name"), "reversed": tr("Reversed")}


def _percentage(name: str, label: str) -> Option:
    return Option(name, label, "integer", 100, tr("In percent of the usual."), low=25, high=500)


STYLE_OPTIONS = (
    Option("font", tr("Font"), "text", None, tr("The name of an installed font family.")),
    _percentage("line_width", tr("Line width (%)")),
    _percentage("symbol_size", tr("Symbol size (%)")),
    Option("open_symbols", tr("Open symbols"), "flag", False, tr("Draw the points as outlines.")),
    Option(
        "black_and_white",
        tr("Black and white"),
        "flag",
        False,
        tr("Tell groups apart by shapes, dashes and greys."),
    ),
    Option("frame", tr("Frame"), "choice", "axes", tr("The lines around the plot."), _FRAMES),
    _percentage("axis_width", tr("Axis width (%)")),
    Option("grid", tr("Grid lines"), "flag", True, tr("Faint lines behind the plot.")),
    Option("tick_numbers", tr("Numbers on the axes"), "flag", True, tr("Write a number at each tick.")),
    Option("legend_place", tr("Place"), "choice", "auto", tr("Where the legend goes."), _PLACES),
    Option("legend_order", tr("Order"), "choice", "data", tr("The order of the legend's groups."), _ORDERS),
)


def settled(*layers: object) -> dict[str, Any]:
    """A value for every option, from the last layer that has a sound one. Files can be edited by hand."""
    style = {option.name: option.default for option in STYLE_OPTIONS}
    for layer in layers:
        for option in STYLE_OPTIONS:
            if isinstance(layer, Mapping) and option.name in layer:
                with suppress(PcadeskError):
                    style[option.name] = option.parse(layer[option.name])
    return style


def differences(style: Style, base: Style) -> dict[str, Any]:
    return {name: value for name, value in style.items() if value != base[name]}
