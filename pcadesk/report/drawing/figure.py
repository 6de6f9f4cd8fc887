"""Draws a whole Figure in a box: title, axes, marks, legend, colour bar and caption."""

import math

from pcadesk.base.progress import Progress, silent
from pcadesk.figure.axes import Axes
from pcadesk.figure.frame import Box
from pcadesk.figure.marks import Figure
from pcadesk.figure.text import LEADING
from pcadesk.report.drawing.axes import draw_axes, grid_lines, paper_style
from pcadesk.report.drawing.fonts import wrapped
from pcadesk.report.drawing.legend import CORNERS, Legend, colour_bar_width, draw_colour_bar, lay_out_legend
from pcadesk.report.drawing.look import using
from pcadesk.report.drawing.marks import PlotArea
from pcadesk.report.drawing.page import Page


def draw_figure(page: Page, figure: Figure, box: Box, size: float, progress: Progress = silent) -> None:
    """`size` is that of the font, in points."""
    with using(figure.look):
        _draw_whole(page, figure, box, size, progress)


def _draw_whole(page: Page, figure: Figure, box: Box, size: float, progress: Progress) -> None:
    title = wrapped(figure.title, 1.1 * size, box.width, bold=True, most=2)
    if title:
        box = box.inset(top=write_lines(page, title, box, 1.1 * size, bold=True) + 0.45 * size)
    if figure.message:
        lines = wrapped(figure.message, size, box.width)
        write_lines(page, lines, box.inset(top=(box.height - len(lines) * LEADING * size) / 2), size, "muted")
        return
    small = 0.8 * size
    most = max(int(0.3 * box.height / LEADING / small), 1)
    if caption := wrapped(figure.caption, small, box.width, most=most):
        height = len(caption) * LEADING * small
        write_lines(page, caption, box.inset(top=box.height - height), small, "muted")
        box = box.inset(bottom=height + 0.5 * size)
    if figure.panels:
        from pcadesk.report.drawing.panels import draw_panels  # which draws each with this module

        draw_panels(page, figure, box, size, progress)
    else:
        _draw_plot(page, figure, box, size, progress)


def write_lines(
    page: Page, lines: list[str], box: Box, size: float, colour: str = "ink", bold: bool = False
) -> float:
    """From the top of the box. Returns their height."""
    for number, line in enumerate(lines):
        page.text(box.left, box.top + (number + 0.5) * LEADING * size, line, size, colour, bold=bold)
    return len(lines) * LEADING * size


def _draw_plot(page: Page, figure: Figure, box: Box, size: float, progress: Progress) -> None:
    place = figure.look.legend_place
    legend = lay_out_legend(figure.legend, box, size, place)
    outer = _beside_keys(figure, None if place in CORNERS else legend, box, size)
    style = paper_style(size, mark_scale(outer, size))
    axes = Axes.fitted(figure, outer, style)
    if spare := axes.spare_width:
        outer = outer.inset(spare / 2, 0, spare / 2, 0)
        box = box if legend and legend.below else box.inset(right=spare / 2)
        axes = Axes.fitted(figure, outer, style)
    draw_in_axes(page, figure, axes, size, progress)
    if figure.colour_bar:
        draw_colour_bar(page, figure.colour_bar, axes.outer.right + 0.6 * size, axes.box, size)
    box = box.inset(0, 0, 0 if legend and legend.below else outer.right - axes.outer.right)
    if legend and place in CORNERS:
        legend.draw_inside(page, axes.box, place)
    elif legend and legend.below:
        centred = (axes.box.left + axes.box.right - legend.width) / 2
        legend.draw(page, max(min(centred, box.right - legend.width), box.left), box.bottom - legend.height)
    elif legend:
        legend.draw(page, box.right - legend.width, min(axes.box.top, box.bottom - legend.height))


def draw_in_axes(page: Page, figure: Figure, axes: Axes, size: float, progress: Progress) -> None:
    """The axes and all that is inside them."""
    area, marks = PlotArea(page, axes.box, axes.frame), [*grid_lines(axes), *figure.marks]
    for number, mark in enumerate(marks):
        progress(number / len(marks))
        area.draw(mark)
    draw_axes(page, axes)
    area.write_labels(figure, size)


def _beside_keys(figure: Figure, legend: Legend | None, box: Box, size: float) -> Box:
    """What the legend and the colour bar leave for the axes."""
    if legend and legend.below:
        box = box.inset(bottom=legend.height + 0.4 * size)
    elif legend:
        box = box.inset(right=legend.width + size)
    if figure.colour_bar:
        box = box.inset(right=colour_bar_width(figure.colour_bar, size) + 0.6 * size)
    return box


def mark_scale(box: Box, size: float) -> float:
    """A Figure's sizes suit a screen: text of 10 points, on a plot about 40 lines across."""
    lines = math.sqrt(max(box.width * box.height, 1)) / size
    return size / 10 * min(max(math.sqrt(lines / 40), 0.75), 1.1)
