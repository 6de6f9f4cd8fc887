"""Draws the axes, with their ticks and titles."""

import numpy as np

from pcadesk.figure.axes import TICK_LENGTH, Axes, AxisLayout, AxisStyle
from pcadesk.figure.marks import ReferenceLine
from pcadesk.figure.text import LEADING
from pcadesk.report.drawing.fonts import SMALLEST_SIZE, font_of
from pcadesk.report.drawing.page import Page


def paper_style(size: float, scale: float) -> AxisStyle:
    return AxisStyle(font_of(size), scale, SMALLEST_SIZE, least_margin=0.45 * size, title_lines=2)


def grid_lines(axes: Axes) -> list[ReferenceLine]:
    sides = [side for side in (axes.sides["left"], axes.sides["bottom"]) if side.axis.grid]
    return [ReferenceLine(at, not side.vertical, "grid", 0.6) for side in sides for at, _ in side.ticks]


def draw_axes(page: Page, axes: Axes) -> None:
    for layout in axes.sides.values():
        axis = _AxisDrawing(page, axes, layout)
        if layout.has_line:
            axis.draw_line()
        axis.write_ticks()
        axis.write_title()


class _AxisDrawing:
    def __init__(self, page: Page, axes: Axes, layout: AxisLayout) -> None:
        self._page, self._layout, self._size, box = page, layout, layout.font.size, axes.box
        self._edge, self._outward = getattr(box, layout.side), -1 if layout.side in ("left", "top") else 1
        self._start, self._stop = (box.top, box.bottom) if layout.vertical else (box.left, box.right)
        place = axes.frame.down if layout.vertical else axes.frame.across
        self._ticks = [(self._start + place(at), text) for at, text in layout.ticks]

    def draw_line(self) -> None:
        width = 0.07 * self._size * self._layout.line_scale
        strokes = [self._at(self._start - width / 2, 0), self._at(self._stop + width / 2, 0)]
        for along, _ in self._ticks:
            strokes += [(np.nan, np.nan), self._at(along, 0), self._at(along, TICK_LENGTH * self._size)]
        x, y = np.transpose(strokes)
        self._page.line(x, y, self._layout.colour, width)

    def write_ticks(self) -> None:
        layout, size = self._layout, self._layout.tick_font.size
        align = "right" if layout.slant else {"left": "right", "right": "left"}.get(layout.side, "center")
        away, angle = 1.7 * TICK_LENGTH * self._size, layout.slant
        if not layout.vertical:
            away += {0: 0.55, 45: 0.3, 90: 0}[layout.slant] * size
        for along, text in self._ticks:
            self._page.text(*self._at(along, away), text, size, layout.colour, align, angle=angle)

    def write_title(self) -> None:
        layout, middle = self._layout, (self._start + self._stop) / 2
        for number, line in enumerate(layout.title[:: self._outward]):
            x, y = self._at(middle, layout.tick_depth + (0.25 + (number + 0.5) * LEADING) * self._size)
            self._page.text(x, y, line, self._size, layout.colour, "center", angle=90 * layout.vertical)

    def _at(self, along: float, away: float) -> tuple[float, float]:
        """The place on the page that is so far along the axis, and so far out from it."""
        out = self._edge + self._outward * away
        return (out, along) if self._layout.vertical else (along, out)
