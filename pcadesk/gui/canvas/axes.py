"""pyqtgraph's axis, showing the ticks and the title that `figure.axes` laid out."""

from typing import Any

import pyqtgraph as pg
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter

from pcadesk.figure.axes import TICK_LENGTH, AxisLayout
from pcadesk.figure.frame import Frame
from pcadesk.figure.rich_text import as_html, plain
from pcadesk.figure.ticks import Ticks
from pcadesk.gui.canvas.styles import POINT, Style

_OVERHANG = 400  # pixels
_SLANTED_TEXT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextDontClip


class PlotAxis(pg.AxisItem):
    def __init__(self, side: str, view_box: pg.ViewBox) -> None:
        super().__init__(side)
        self._slant, self._has_line = 0, False
        self._ticks: Ticks | None = None
        self._appearance: object = None
        self.enableAutoSIPrefix(False)  # it would show 0.0003 as 300
        self.linkToView(view_box)
        self.setZValue(view_box.zValue() - 1)  # the grid lies behind the marks

    def show_layout(self, layout: AxisLayout, coordinates: Frame, style: Style) -> None:
        axis = layout.axis
        appearance = (
            style,
            layout.slant,
            layout.title,
            layout.colour,
            layout.tick_font.size,
            layout.has_line,
            layout.line_scale,
            axis.grid,
            axis.ticks is None,
        )
        if appearance != self._appearance:  # each of these setters parses the title again
            self._appearance = appearance
            self._set_lines(layout, style)
            self._set_texts(layout, style)
        self._slant, self._has_line = layout.slant, layout.has_line
        place = coordinates.down if layout.vertical else coordinates.across
        low, high = sorted(self.range)
        inset = 1e-6 * (high - low)  # pyqtgraph drops a tick that rounding has put outside the axis
        ticks = [(min(max(place(at), low + inset), high - inset), plain(text)) for at, text in layout.ticks]
        if ticks != self._ticks:
            self._ticks = ticks
            self.setTicks([ticks])

    def boundingRect(self) -> QRectF:
        """pyqtgraph leaves out any text that is not wholly inside this, such as the last tick's."""
        rect: QRectF = super().boundingRect()
        return rect.adjusted(-_OVERHANG, -_OVERHANG, _OVERHANG, _OVERHANG)

    def paint(self, p: QPainter, opt: Any, widget: Any) -> None:
        if self._ticks or self._has_line:  # most plots have two empty sides
            super().paint(p, opt, widget)

    def drawPicture(self, p: QPainter, axisSpec: Any, tickSpecs: Any, textSpecs: Any) -> None:
        """An AxisItem cannot slant its texts."""
        super().drawPicture(p, axisSpec, tickSpecs, [] if self._slant else textSpecs)
        p.setClipping(False)
        for rect, _, text in textSpecs if self._slant else []:
            p.save()
            p.translate(rect.center().x(), rect.top() + 3)
            p.rotate(-self._slant)
            p.drawText(QRectF(), _SLANTED_TEXT, text)
            p.restore()

    def _set_lines(self, layout: AxisLayout, style: Style) -> None:
        """Where there is a grid, its lines are the tick marks."""
        grid = layout.axis.grid and layout.side in ("left", "bottom")
        length = round(TICK_LENGTH * style.font_size)
        self.setPen(style.pen("faint", layout.has_line * layout.line_scale / POINT))
        self.setTickPen(
            style.pen("grid" if grid else "faint", (grid or layout.has_line * layout.line_scale) / POINT)
        )
        self.setGrid(grid and 255)
        self.setStyle(
            tickAlpha=255, tickLength=0 if grid else length, tickTextOffset=3 if not grid else length + 2
        )

    def _set_texts(self, layout: AxisLayout, style: Style) -> None:
        is_numeric = layout.colour == "ink" and layout.axis.ticks is None
        self.setTextPen(style.colour("muted" if is_numeric else layout.colour))
        self.setTickFont(style.qt_font(layout.tick_font.size))
        self.label.setFont(style.qt_font(layout.font.size))
        self.setLabel(as_html(" ".join(layout.title)), color=style.theme.colour(layout.colour))
        self.resizeEvent()  # centres the title
