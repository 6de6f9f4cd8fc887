"""pyqtgraph's axes, with pcadesk's ticks and literal labels."""

import re
from html import escape
from typing import Any

import pyqtgraph as pg
from PySide6.QtCore import QLineF, QRectF, Qt
from PySide6.QtGui import QFont, QFontMetricsF, QPainter

from pcadesk.figure.marks import Axis, Range, SecondAxis
from pcadesk.figure.palette import Theme
from pcadesk.figure.ticks import Ticks, ticks_of
from pcadesk.gui.canvas.painting import colour_of, pen_of
from pcadesk.gui.widgets.text import scaled_font

_TICK = 3  # pixels
_SLANT = 0.72  # the sine and cosine of 45°, rounded up
_INWARD = {"left": (7, 0), "right": (-7, 0), "top": (0, 6), "bottom": (0, -7)}


class PlotAxis(pg.AxisItem):
    """Its thickness is set before painting, so the frame is known at once and the layout never jumps."""

    def __init__(self, side: str) -> None:
        super().__init__(side)
        self.enableAutoSIPrefix(False)
        self.shown_ticks: Ticks = []
        self.upright = side in ("left", "right")
        self._axis = Axis(hidden=True)
        self._factor, self._offset = 1.0, 0.0
        self._font, self._usual_font, self._ink = QFont(), QFont(), ""

    def show_axis(self, axis: Axis | SecondAxis | None, theme: Theme, font: QFont) -> None:
        ink, self._factor, self._offset = "ink", 1.0, 0.0
        if isinstance(axis, SecondAxis):
            ink, self._factor, self._offset = axis.colour, axis.factor, axis.offset
            axis = Axis(axis.label)
        self._axis, self._usual_font = axis or Axis(hidden=True), scaled_font(font, 0.9)
        self.setPen(pen_of(colour_of(theme, "faint", float(not self._axis.hidden)), 0.75))
        self.setTextPen(colour_of(theme, "muted" if ink == "ink" and self._axis.ticks is None else ink))
        self.label.setFont(font)
        self.label.document().setDocumentMargin(1)
        self._ink = theme.colour(ink)

    def lay_out(self, span: Range, length: float, most: float) -> float:
        """Choose the ticks for this span and length, and return the thickness, at most about `most`."""
        axis, line = self._axis, QFontMetricsF(self._usual_font).height()
        self._font = scaled_font(self._usual_font, self._shrinking(span, length, line))
        metrics = QFontMetricsF(self._font)
        shown = (self._offset + self._factor * span[0], self._offset + self._factor * span[1])
        ticks = ticks_of(axis, shown, length, self._room(metrics))
        if axis.ticks is None and not self.upright and ticks:  # long numbers need more room
            widest = max(metrics.horizontalAdvance(text) for _, text in ticks)
            ticks = ticks_of(axis, shown, length, max(self._room(metrics), widest + line))
        if self.upright or axis.slanted:
            ticks = [(at, metrics.elidedText(text, Qt.TextElideMode.ElideMiddle, most)) for at, text in ticks]
        self.shown_ticks = [((at - self._offset) / self._factor, text) for at, text in ticks]
        return self._thickness(metrics, line)

    def settle(self, thickness: float, length: float) -> None:
        (self.setWidth if self.upright else self.setHeight)(thickness)
        label = "" if self._axis.hidden else self._axis.label
        metrics = QFontMetricsF(self.label.font())
        if metrics.horizontalAdvance(label) > length + 30:
            label = re.sub(r" \([^\d%]*\)$", "", label)  # an aside in brackets goes first, but never a share
        label = metrics.elidedText(label, Qt.TextElideMode.ElideMiddle, length + 30)
        if (escape(label), {"color": self._ink}) != (self.labelText, self.labelStyle):
            self.setLabel(escape(label), color=self._ink)
        self.picture = None
        self.update()

    def resizeEvent(self, ev: Any = None) -> None:
        """Keep the label inside the axis: pyqtgraph nudges it outward, off the widget."""
        super().resizeEvent(ev)
        if self.label is not None:
            self.label.moveBy(*_INWARD[self.orientation])

    def generateDrawSpecs(self, p: QPainter) -> tuple[None, None, None]:
        return None, None, None

    def drawPicture(self, p: QPainter, *_: None) -> None:
        """pyqtgraph's own drawing can neither slant names nor keep the first and last tick's text."""
        (low, high), size = self.range, self.size()
        view = self.linkedView()
        near = self.orientation in ("left", "top")
        thickness = size.width() if self.upright else size.height()
        edge = thickness - 0.5 if near else 0.5
        out = -1 if near else 1
        length = size.height() if self.upright else size.width()
        backwards = not view.yInverted() if self.upright else view.xInverted()
        p.setFont(self._font)
        p.setPen(self.pen())
        self._stroke(p, 0, edge, length, edge)
        for at, text in self.shown_ticks:
            share = abs((at - min(low, high)) / (high - low))
            along = int(length * (1 - share if backwards else share)) + 0.5
            p.setPen(self.pen())
            self._stroke(p, along, edge, along, edge + out * _TICK)
            p.setPen(self.textPen())
            self._write(p, text, along, edge + out * (_TICK + 2))

    def boundingRect(self) -> QRectF:
        return self.mapRectFromParent(self.geometry()).adjusted(-200, -12, 30, 12)

    def _thickness(self, metrics: QFontMetricsF, line: float) -> float:
        axis = self._axis
        if axis.hidden:
            return 14.0 if self.orientation == "right" else 8.0  # room for the last tick's text
        widest = max([1.3 * line, *(metrics.horizontalAdvance(text) for _, text in self.shown_ticks)])
        if self.upright:
            texts = widest + 4
        elif axis.slanted:
            texts = line + widest * _SLANT
        else:
            texts = line
        label = 1.2 * line + 4 if axis.label else 0
        return round(_TICK + 4 + texts + label)

    def _shrinking(self, span: Range, length: float, line: float) -> float:
        """Names on bars are set smaller if they then all fit: one that is left out cannot be guessed."""
        if not (self.upright and self._axis.ticks):
            return 1.0
        fits = length / abs(span[1] - span[0]) / (0.8 * line)
        return min(fits, 1.0) if fits >= 0.6 and self._axis.ticks[0][0] == 0 else 1.0

    def _room(self, metrics: QFontMetricsF) -> float:
        axis, line = self._axis, metrics.height()
        if axis.ticks is None:
            return line * (2.5 if self.upright else 2.7)
        if self.upright or axis.slanted:
            return line * (0.72 if self.upright else 1.05)
        return max([0.0, *(metrics.horizontalAdvance(text) for _, text in axis.ticks[-200:])]) + line / 2

    def _stroke(self, p: QPainter, along: float, out: float, along_end: float, out_end: float) -> None:
        ends = (out, along, out_end, along_end) if self.upright else (along, out, along_end, out_end)
        p.drawLine(QLineF(*ends))

    def _write(self, p: QPainter, text: str, along: float, out: float) -> None:
        align = Qt.AlignmentFlag
        flags = {
            "left": align.AlignRight | align.AlignVCenter,
            "right": align.AlignLeft | align.AlignVCenter,
            "top": align.AlignHCenter | align.AlignBottom,
            "bottom": align.AlignHCenter | align.AlignTop,
        }
        p.save()
        p.translate(*((out, along) if self.upright else (along, out)))
        slanted = self._axis.slanted and not self.upright
        if slanted:
            p.translate(0, 4)
            p.rotate(-45)
            to_edge = (self.x() + along) / _SLANT  # a long name would leave the widget on the left
            text = QFontMetricsF(self._font).elidedText(text, Qt.TextElideMode.ElideMiddle, to_edge - 6)
        p.drawText(QRectF(), flags["left" if slanted else self.orientation] | Qt.TextFlag.TextDontClip, text)
        p.restore()
