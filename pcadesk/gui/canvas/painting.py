"""Paints each kind of mark, in the pixels of a Frame."""

from collections.abc import Iterable
from functools import lru_cache

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QImage, QPainter, QPainterPath, QPen, QPixmap, QPolygonF

from pcadesk.base.arrays import Floats
from pcadesk.figure.frame import Frame, arrow_shapes
from pcadesk.figure.labels import Placed
from pcadesk.figure.marks import (
    Arrows,
    Bars,
    Curves,
    Dash,
    HeatMap,
    Line,
    Mark,
    Points,
    ReferenceLine,
    Symbol,
)
from pcadesk.figure.palette import SHAPES, Theme, shade
from pcadesk.figure.raster import few_in_view, rasterise
from pcadesk.gui.widgets.text import scaled_font

POINT = 4 / 3  # pixels
_DASHES = {"solid": Qt.PenStyle.SolidLine, "dashed": Qt.PenStyle.DashLine, "dotted": Qt.PenStyle.DotLine}
_FAR = 1e6  # pixels; Qt's rasteriser overflows beyond a few million


def colour_of(theme: Theme, name: str, opacity: float = 1.0) -> QColor:
    colour = QColor(theme.colour(name))
    colour.setAlphaF(opacity)
    return colour


def pen_of(colour: QColor, width: float, dash: Dash = "solid") -> QPen:
    return QPen(colour, width * POINT, _DASHES[dash], Qt.PenCapStyle.FlatCap, Qt.PenJoinStyle.RoundJoin)


def image_of(rgba: np.ndarray) -> QImage:
    height, width = rgba.shape[:2]
    image = QImage(np.ascontiguousarray(rgba).data, width, height, 4 * width, QImage.Format.Format_RGBA8888)
    return image.convertToFormat(QImage.Format.Format_ARGB32_Premultiplied)  # a copy, which owns its pixels


def paint_symbol(painter: QPainter, symbol: Symbol, size: float, opacity: float, theme: Theme) -> None:
    """About the painter's origin."""
    colour = colour_of(theme, symbol.colour, 1.0 if symbol.hollow else opacity)
    painter.setPen(pen_of(colour, 1.0) if symbol.hollow else pen_of(colour_of(theme, "paper", 0.7), 0.4))
    painter.setBrush(Qt.BrushStyle.NoBrush if symbol.hollow else colour)
    painter.drawPolygon(QPolygonF([QPointF(x, -y) for x, y in SHAPES[symbol.shape] * (size * POINT)]))


@lru_cache(maxsize=4096)
def _sprite(symbol: Symbol, size: float, opacity: float, theme: Theme, ratio: float) -> tuple[QImage, float]:
    """A symbol's picture, and the distance from its edge to its middle."""
    side = int((size * 1.5 + 2) * POINT * ratio) + 1
    image = QImage(side, side, QImage.Format.Format_ARGB32_Premultiplied)
    image.setDevicePixelRatio(ratio)
    image.fill(0)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.translate(side / ratio / 2, side / ratio / 2)
        paint_symbol(painter, symbol, size, opacity, theme)
    return image, side / ratio / 2


class Layer:
    """A picture as large as the frame, kept so that hovering and lassoing repaint nothing."""

    def __init__(self, frame: Frame, theme: Theme, ratio: float) -> None:
        self.pixmap = QPixmap(round(frame.width * ratio), round(frame.height * ratio))
        self.pixmap.setDevicePixelRatio(ratio)
        self.pixmap.fill(colour_of(theme, "paper"))
        self._frame, self._theme, self._ratio = frame, theme, ratio

    def veil(self) -> None:
        with QPainter(self.pixmap) as painter:
            painter.fillRect(self.pixmap.rect(), colour_of(self._theme, "paper", 0.62))

    def paint(self, marks: Iterable[Mark]) -> None:
        with QPainter(self.pixmap) as painter:
            for mark in marks:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                painter.setBrush(Qt.BrushStyle.NoBrush)
                self._paint(painter, mark)

    def write(self, labels: Iterable[Placed], font: QFont) -> None:
        with QPainter(self.pixmap) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for label in labels:
                left, top, right, bottom = label.box
                box, colour = QRectF(left, top, right - left, bottom - top), self._colour(label.colour)
                if label.leader:
                    painter.setPen(pen_of(self._colour("muted"), 0.65))
                    painter.drawLine(QLineF(*label.leader))
                if label.backed:
                    painter.fillRect(box.adjusted(1, 2, -1, -1), self._colour("paper", 0.7))
                painter.setFont(scaled_font(font, label.scale))
                painter.setPen(colour)
                painter.drawText(box, Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextDontClip, label.text)

    def _paint(self, painter: QPainter, mark: Mark) -> None:
        match mark:
            case Points():
                self._points(painter, mark)
            case Line():
                self._line(painter, mark)
            case Curves():
                self._curves(painter, mark)
            case Bars():
                self._bars(painter, mark)
            case Arrows():
                self._arrows(painter, mark)
            case HeatMap():
                self._heat_map(painter, mark)
            case ReferenceLine():
                self._rule(painter, mark)

    def _colour(self, name: str, opacity: float = 1.0) -> QColor:
        return colour_of(self._theme, name, opacity)

    def _pixels(self, x: Floats, y: Floats) -> tuple[Floats, Floats]:
        return np.clip(self._frame.across(x), -_FAR, _FAR), np.clip(self._frame.down(y), -_FAR, _FAR)

    def _path(self, x: Floats, y: Floats) -> QPainterPath:
        return pg.arrayToQPath(*self._pixels(x, y), connect="finite")

    def _points(self, painter: QPainter, points: Points) -> None:
        shown = few_in_view(points, self._frame)
        if shown is None:
            painter.drawImage(0, 0, image_of(rasterise(points, self._frame, self._theme)))
            return
        across, down = self._pixels(points.x[shown], points.y[shown])
        symbols = np.zeros(len(shown), int) if points.symbol_of is None else points.symbol_of[shown]
        sizes = np.round(np.broadcast_to(points.size, points.x.shape)[shown] * 4) / 4
        looks = list(zip(symbols.tolist(), sizes.tolist(), strict=True))
        sprites = {
            look: _sprite(points.symbols[look[0]], look[1], points.opacity, self._theme, self._ratio)
            for look in set(looks)
        }
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)  # which makes each a plain copy
        for x, y, look in zip(across.tolist(), down.tolist(), looks, strict=True):
            image, half = sprites[look]
            painter.drawImage(QPointF(x - half, y - half), image)

    def _line(self, painter: QPainter, line: Line) -> None:
        path = self._path(line.x, line.y)
        if line.fill:
            path.closeSubpath()
            painter.fillPath(path, self._colour(line.colour, line.fill))
        # Qt strokes long paths a hundred times faster with a pen of one pixel.
        width = line.width if len(line.x) < 1500 else min(line.width, 1 / POINT / self._ratio)
        if width:
            painter.strokePath(path, pen_of(self._colour(line.outline or line.colour), width, line.dash))

    def _curves(self, painter: QPainter, curves: Curves) -> None:
        x, y = _reduced(curves, self._frame)
        width = curves.width if y.size < 3000 else 1 / POINT / self._ratio
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, y.size < 60_000)
        for values, colour in zip(y, curves.colours, strict=True):
            painter.setPen(pen_of(self._colour(colour, curves.opacity), width))
            painter.drawPath(self._path(x, values))

    def _bars(self, painter: QPainter, bars: Bars) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        sides = bars.at + np.array([[-0.5], [0.5]]) * bars.width
        ends = np.array([np.full(len(bars.at), bars.base), bars.values])
        x, y = (ends, sides) if bars.horizontal else (sides, ends)
        across, down = np.sort(self._pixels(x, y), axis=1)
        boxes = np.column_stack([across[0], down[0], across[1] - across[0], down[1] - down[0]])
        for (left, top, width, height), colour in zip(boxes.tolist(), bars.colours, strict=True):
            if width + height >= 0:  # false for NaN
                painter.fillRect(QRectF(left, top, max(width, 1), max(height, 1)), self._colour(colour))

    def _arrows(self, painter: QPainter, arrows: Arrows) -> None:
        for shaft, head, name in arrow_shapes(arrows, self._frame):
            painter.setPen(pen_of(self._colour(name), arrows.width))
            painter.drawLine(QLineF(*shaft.ravel()))
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(self._colour(name))
            painter.drawPolygon(QPolygonF([QPointF(*corner) for corner in head]))

    def _heat_map(self, painter: QPainter, heat_map: HeatMap) -> None:
        """Looks up the cell under each pixel, so that the cost does not grow with the map."""
        frame, (rows, columns) = self._frame, heat_map.values.shape
        x, y = frame.data(np.arange(round(frame.width)) + 0.5, np.arange(round(frame.height)) + 0.5)
        (across, at_across), (down, at_down) = (np.unique(np.round(v), return_inverse=True) for v in (x, y))
        values = heat_map.values[
            np.ix_(down.clip(0, rows - 1).astype(int), across.clip(0, columns - 1).astype(int))
        ]
        outside = ((down < 0) | (down >= rows))[:, None] | (across < 0) | (across >= columns)
        colours = shade(np.where(outside, np.nan, values), heat_map.ramp, *heat_map.range)
        pixels = colours.view(np.uint32)[..., 0].take(at_down, axis=0).take(at_across, axis=1)
        painter.drawImage(0, 0, image_of(pixels[..., None].view(np.uint8)))

    def _rule(self, painter: QPainter, rule: ReferenceLine) -> None:
        frame = self._frame
        pixel = frame.across(rule.at) if rule.vertical else frame.down(rule.at)
        at = float(np.floor(np.clip(pixel, -9, _FAR))) + 0.5
        painter.setPen(pen_of(self._colour(rule.colour), max(rule.width, 1 / POINT), rule.dash))
        painter.drawLine(QLineF(at, 0, at, frame.height) if rule.vertical else QLineF(0, at, frame.width, at))
        if rule.is_cut:  # a grip, to show that it can be dragged
            middle = frame.height / 2
            painter.setPen(pen_of(self._colour(rule.colour), 1.0))
            painter.setBrush(self._colour("paper"))
            painter.drawRoundedRect(QRectF(at - 5, middle - 10, 10, 20), 3, 3)
            painter.drawLines([QLineF(at + side, middle - 5, at + side, middle + 5) for side in (-1.5, 1.5)])


def _reduced(curves: Curves, frame: Frame) -> tuple[Floats, Floats]:
    """The part in view, and of that only each pixel's lowest and highest value where there are many."""
    across = frame.across(curves.x)
    inside = np.flatnonzero((across >= 0) & (across <= frame.width))
    view = slice(max(inside[0] - 1, 0), inside[-1] + 2) if len(inside) else slice(None)
    x, y = curves.x[view], curves.y[:, view]
    if (each := int(len(x) / frame.width)) < 3:
        return x, y
    starts = np.arange(0, len(x), each)
    extremes = [np.fmin.reduceat(y, starts, axis=1), np.fmax.reduceat(y, starts, axis=1)]
    return np.repeat(x[starts], 2), np.stack(extremes, axis=2).reshape(len(y), -1)
