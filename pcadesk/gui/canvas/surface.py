"""The axes and the picture inside them."""

from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache
from typing import Any

import pyqtgraph as pg
from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, QTimer
from PySide6.QtGui import QFont, QFontMetricsF, QPainter, QPixmap, QPolygonF, QResizeEvent
from PySide6.QtWidgets import QFrame

from pcadesk.base.arrays import Ints
from pcadesk.figure.frame import Frame
from pcadesk.figure.labels import Placed, place_labels
from pcadesk.figure.marks import Figure, Labels, Mark, Points, Range, ReferenceLine
from pcadesk.figure.picking import Hit, highlights
from pcadesk.gui.canvas.axes import PlotAxis
from pcadesk.gui.canvas.painting import POINT, Layer, colour_of, pen_of
from pcadesk.gui.widgets.text import scaled_font
from pcadesk.gui.widgets.theme import theme_of

_LIVE_LABELS = 30  # more than this are placed only once the view has come to rest
_LIVE_POINTS = 20_000


class Surface(pg.GraphicsView):
    """Shows a Figure. What is drawn is kept in layers, each made again only when it is out of date."""

    def __init__(self) -> None:
        self._ready = False  # pyqtgraph sends events while it sets itself up
        super().__init__()
        self.figure = Figure("")
        self.frame = Frame.of(self.figure, 1, 1)
        self.hovered: Hit | None = None
        self.outline: list[QPointF] = []  # of a box or a lasso being drawn, in the frame
        self.dimmed = False
        self._selection: Mapping[str, Ints] = {}
        self._highlights: tuple[list[Mark], int] | None = None
        self._marks: QPixmap | None = None
        self._picture: QPixmap | None = None
        self._labels: list[Placed] | None = None
        self._axes = {side: PlotAxis(side) for side in ("left", "bottom", "right", "top")}
        self._box = pg.ViewBox(enableMouse=False, enableMenu=False, defaultPadding=0)
        self._moving = QTimer(self, singleShot=True, interval=150)
        self._moving.timeout.connect(self._rest)
        self._assemble()
        self._ready = True

    def show_figure(self, figure: Figure, moving: bool = False) -> None:
        """`moving` says that another will follow at once, as in a drag."""
        if figure.marks is not self.figure.marks:
            self._highlights = None
        self.figure, self.hovered = figure, None
        if moving:
            self._moving.start()
        self._lay_out()

    def show_ranges(self, x: Range, y: Range) -> None:
        figure = self.figure
        self.show_figure(replace(figure, x=replace(figure.x, range=x), y=replace(figure.y, range=y)), True)

    def show_selection(self, ids: Mapping[str, Ints]) -> None:
        self._selection, self._highlights, self._picture = ids, None, None
        self.viewport().update()

    def dim(self, dimmed: bool) -> None:
        self.dimmed = dimmed
        self.viewport().update()

    @property
    def labels(self) -> list[Placed]:
        if self._labels is None:
            self._labels = place_labels(self.figure, self.frame, self._measure)
        return self._labels

    def in_frame(self, position: QPointF) -> QPointF:
        return position - self._box.scenePos()

    def position_of(self, x: float, y: float) -> QPointF:
        """Where a data position is in the widget."""
        return self._box.scenePos() + QPointF(self.frame.across(x), self.frame.down(y))

    def resizeEvent(self, ev: QResizeEvent | None) -> None:
        super().resizeEvent(ev)
        if self._ready:
            self._lay_out()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if self._ready and event.type() in (QEvent.Type.PaletteChange, QEvent.Type.FontChange):
            self._lay_out()

    def drawForeground(self, painter: QPainter, rect: Any) -> None:
        theme, whole = theme_of(self), QRectF(self.viewport().rect())
        if self.figure.message:
            painter.fillRect(whole, colour_of(theme, "paper"))
            painter.setPen(colour_of(theme, "muted"))
            painter.setFont(self.font())
            flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
            painter.drawText(whole.adjusted(24, 8, -24, -8), flags, self.figure.message)
            return
        painter.save()
        painter.translate(self._box.scenePos())
        painter.drawPixmap(0, 0, self._drawn())
        self._paint_gesture(painter)
        painter.restore()
        if self.dimmed:
            painter.fillRect(whole, colour_of(theme, "paper", 0.6))

    def _assemble(self) -> None:
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setMinimumSize(120, 70)
        layout = pg.GraphicsLayout()
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(0)
        layout.addItem(self._box, 1, 1)
        for side, cell in {"left": (1, 0), "bottom": (2, 1), "right": (1, 2), "top": (0, 1)}.items():
            layout.addItem(self._axes[side], *cell)
            self._axes[side].linkToView(self._box)
        self.setCentralItem(layout)

    def _lay_out(self) -> None:
        figure, theme, size = self.figure, theme_of(self), self.size()
        self.setBackground(colour_of(theme, "paper"))
        sides = {"left": figure.y, "bottom": figure.x, "right": figure.right, "top": figure.top}
        for side, axis in sides.items():
            self._axes[side].show_axis(axis, theme, self.font())
        thick = {"left": 50.0, "bottom": 40.0, "right": 8.0, "top": 8.0}
        for _ in range(2):  # the ticks depend on the frame, and the frame on the ticks
            thick = self._ticked(self._framed(thick))
        self.frame = frame = self._framed(thick)
        self._ticked(frame)
        for side, axis_item in self._axes.items():
            axis_item.settle(thick[side], frame.height if axis_item.upright else frame.width)
        self.centralWidget.setGeometry(QRectF(0, 0, size.width(), size.height()))
        self.centralWidget.layout.activate()
        self._box.invertX(frame.x[0] > frame.x[1])
        self._box.invertY(frame.y[0] > frame.y[1])
        self._box.setRange(xRange=sorted(frame.x), yRange=sorted(frame.y), padding=0)
        self._marks = self._picture = self._labels = None
        self.viewport().update()

    def _framed(self, thick: dict[str, float]) -> Frame:
        width = self.width() - thick["left"] - thick["right"]
        return Frame.of(self.figure, width, self.height() - thick["top"] - thick["bottom"], POINT)

    def _ticked(self, frame: Frame) -> dict[str, float]:
        upright = (frame.y, frame.height, self.width() * 0.42)
        level = (frame.x, frame.width, self.height() * 0.3)
        return {
            side: axis.lay_out(*(upright if axis.upright else level)) for side, axis in self._axes.items()
        }

    def _rest(self) -> None:
        self._picture = None
        self.viewport().update()

    def _drawn(self) -> QPixmap:
        if self._picture is None:
            layer = Layer(self.frame, theme_of(self), self.devicePixelRatioF())
            if self._marks is None:
                layer.paint([*self._grid(), *self.figure.marks])
                self._marks = layer.pixmap
            layer.pixmap = self._marks.copy()
            self._highlights = self._highlights or highlights(self.figure, self._selection)
            marks, count = self._highlights
            if count > 1:
                layer.veil()
            layer.paint(marks)
            if not (self._moving.isActive() and _slow_to_label(self.figure)):
                layer.write(self.labels, self.font())
            self._picture = layer.pixmap
        return self._picture

    def _grid(self) -> list[ReferenceLine]:
        sides = ((self.figure.x, "bottom"), (self.figure.y, "left"))
        ticks = [(at, side) for axis, side in sides if axis.grid for at, _ in self._axes[side].shown_ticks]
        return [ReferenceLine(at, side == "bottom", "grid") for at, side in ticks]

    def _paint_gesture(self, painter: QPainter) -> None:
        theme = theme_of(self)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setClipRect(QRectF(0, 0, self.frame.width, self.frame.height))
        painter.setPen(pen_of(colour_of(theme, "accent"), 1.0))
        painter.setBrush(colour_of(theme, "accent", 0.12))
        if self.outline:
            painter.drawPolygon(QPolygonF(self.outline))
        if self.hovered:
            painter.drawEllipse(
                QPointF(self.frame.across(self.hovered.x), self.frame.down(self.hovered.y)), 7, 7
            )

    def _measure(self, text: str, scale: float) -> tuple[float, float]:
        return _text_size(text, scaled_font(self.font(), scale).toString())


@lru_cache(maxsize=8192)
def _text_size(text: str, font_key: str) -> tuple[float, float]:
    font = QFont()
    font.fromString(font_key)
    metrics = QFontMetricsF(font)
    return metrics.horizontalAdvance(text), metrics.height() * 0.9


def _slow_to_label(figure: Figure) -> bool:
    labels = sum(len(mark.x) for mark in figure.marks if isinstance(mark, Labels))
    points = sum(len(mark.x) for mark in figure.marks if isinstance(mark, Points))
    return labels > _LIVE_LABELS or points > _LIVE_POINTS
