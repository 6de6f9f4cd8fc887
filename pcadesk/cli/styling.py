"""The flags of `pcadesk plot` that set a figure's style, limits and texts."""

from argparse import Namespace
from collections.abc import Callable
from typing import Any

from pcadesk.base.errors import PcadeskError
from pcadesk.base.options import Option
from pcadesk.base.translation import tr
from pcadesk.figure.marks import Figure
from pcadesk.figure.style.limits import LIMITS, limited_ranges, quantity, typed_limits
from pcadesk.figure.style.options import STYLE, STYLE_OPTIONS
from pcadesk.figure.style.texts import other_texts, typed_texts
from pcadesk.plots.parts.plot import Plot, Scene, Settings, touched
from pcadesk.project.panel import changed
from pcadesk.report.saved_styles import saved_style


def add_style_flags(group: Any, add_flag: Callable[[Any, Option, str], None]) -> None:
    group.add_argument("--saved-style", metavar="NAME", help=tr("A style that was saved in the window."))
    for option in (*STYLE_OPTIONS, *LIMITS):
        add_flag(group, option, "")
    words = tr("In place of any other text of the figure; an empty NEW removes it. Repeatable.")
    group.add_argument("--text", nargs=2, action="append", metavar=("OWN", "NEW"), help=words)


def styled_figure(plot: Plot, scene: Scene, changes: Settings, arguments: Namespace) -> Figure:
    """A saved setting that no longer fits is passed over. One that was just typed is refused."""
    view = changed(scene.project.styled(plot.id), changes)
    own = saved_style(arguments.saved_style) if arguments.saved_style else view.get(STYLE)
    view[STYLE] = (own if isinstance(own, dict) else {}) | _given(STYLE_OPTIONS, arguments)
    figure = plot.figure(scene, view)
    if figure.message:
        return figure
    if given := _given(LIMITS, arguments):
        limits = typed_limits(figure, view) | given
        limited_ranges(figure, limits)
        view |= {option.name: limits.get(option.name) for option in LIMITS}
        view |= {"zoom": None, "x_of": quantity(figure.x), "y_of": quantity(figure.y)}
    texts = dict(arguments.text or ())
    if absent := sorted(set(texts) - set(other_texts(figure))):
        raise PcadeskError(tr("The figure has no label, legend entry or caption “{text}”.", text=absent[0]))
    return touched(figure, view | {"texts": typed_texts(view) | texts})


def _given(options: tuple[Option, ...], arguments: Namespace) -> dict[str, Any]:
    return {o.name: o.parse(value) for o in options if (value := getattr(arguments, o.name)) is not None}
