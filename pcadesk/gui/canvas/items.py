"""The pyqtgraph items that draw each kind of mark.

Items are not in data units, which Qt cannot transform when they are as large as 1e15 or as small as 1e-15.
They are in the units of a Frame, `coordinates`, in which the view is about 1,000 across.
"""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPainterPath, QPen
from PySide6.QtWidgets import QGraphicsItem, QGraphicsPathItem

from pcadesk.base.arrays import Floats, Ints
from pcadesk.figure import geometry
from pcadesk.figure.frame import Frame
from pcadesk.figure.marks import Arrows, Bars, Bitmap, Curves, HeatMap, Line, Mark, Points, ReferenceLine
from pcadesk.figure.raster import MOST_SYMBOLS, drawing_order, few_in_view, rasterise
from pcadesk.gui.canvas.styles import POINT, SYMBOL_BOX, Style, symbol_parts

# Beyond these, lines are drawn more cheaply.
_MOST_THICK = 3_000  # vertices
_MOST_ANTIALIASED = 60_000  # vertices
_MOST_THICK_CURVES = 30
_LONGEST_JOINED = 6  # widths of the view; Qt takes very long to join up a thick, jagged line
_CURVE_ITEMS = 24  # an item for each curve is slow, and with one for each colour the last hides the others


class MarkItems:
    """The items of one mark, from back to front."""

    def __init__(self, *items: QGraphicsItem) -> None:
        self.items = items

    def follow(self, view: Frame) -> None:
        """Update whatever depends on the pan and the zoom. `view` is in pixels."""


def items_of(mark: Mark, coordinates: Frame, style: Style) -> MarkItems:
    match mark:
        case Points() if len(mark.x) > MOST_SYMBOLS:
            return _ManyPoints(mark, coordinates, style)
        case Points():
            return MarkItems(_scatter(mark, coordinates, style))
        case Line():
            return MarkItems(_line(mark, coordinates, style))
        case Curves():
            return _Curves(mark, coordinates, style)
        case Bars():
            return MarkItems(*_bars(mark, coordinates, style))
        case Arrows():
            return _Arrows(mark, coordinates, style)
        case HeatMap():
            return MarkItems(_heat_map(mark, coordinates))
        case Bitmap():
            return _Bitmap(mark, coordinates, style)
        case ReferenceLine() if not mark.is_cut:
            return MarkItems(_reference_line(mark, coordinates, style))
    return MarkItems()  # labels and the cut outlive a change of marks, and have modules of their own


class Shape(QGraphicsPathItem):
    """Filled polygons. Hundreds of these, such as hulls, are ten times as fast as PlotCurveItems."""

    def __init__(self) -> None:
        super().__init__()
        self.setPen(QPen(Qt.PenStyle.NoPen))

    def set_vertices(self, x: Floats, y: Floats) -> None:
        """NaN starts another polygon."""
        path = pg.arrayToQPath(x, y, connect="finite") if len(x) else QPainterPath()
        path.setFillRule(Qt.FillRule.WindingFill)
        self.setPath(path)

    def paint(self, painter: QPainter, option: Any, /, widget: Any = None) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        super().paint(painter, option, widget)


def image_item(rgba: np.ndarray | None = None) -> pg.ImageItem:
    return pg.ImageItem(rgba, axisOrder="row-major", autoLevels=False)


def reference_pen(line: ReferenceLine, style: Style) -> QPen:
    """A whole number of pixels wide, since it is not antialiased."""
    return style.pen(line.colour, max(round(line.width / style.hairline), 1) * style.hairline, line.dash)


def _scatter(points: Points, coordinates: Frame, style: Style) -> pg.ScatterPlotItem:
    drawn = drawing_order(np.flatnonzero(np.isfinite(points.x + points.y)))
    return pg.ScatterPlotItem(**_spots(points, drawn, coordinates, style))


def _spots(points: Points, positions: Ints, coordinates: Frame, style: Style) -> dict[str, Any]:
    """A ScatterPlotItem's data for some of the points."""
    numbers, sizes = geometry.symbols_and_sizes(points, positions)
    parts = np.empty((len(points.symbols), 3), object)
    for number in np.unique(numbers):
        parts[number] = symbol_parts(points.symbols[number], points.opacity, style)
    symbol, pen, brush = parts[numbers].T
    x, y = coordinates.place(points.x[positions], points.y[positions])
    size = np.round(sizes * 4) / 4 * POINT * SYMBOL_BOX  # each different size is rendered separately
    return {"x": x, "y": y, "symbol": symbol, "pen": pen, "brush": brush, "size": size}


class _ManyPoints(MarkItems):
    """Symbols while few are in view, and otherwise an image."""

    def __init__(self, points: Points, coordinates: Frame, style: Style) -> None:
        self._points, self._coordinates, self._style = points, coordinates, style
        self._scatter, self._image = pg.ScatterPlotItem(), image_item()
        super().__init__(self._scatter, self._image)

    def follow(self, view: Frame) -> None:
        visible = few_in_view(self._points, view)
        self._image.setVisible(visible is None)
        self._scatter.setVisible(visible is not None)
        if visible is None:
            self._image.setImage(rasterise(self._points, view, self._style.theme), autoLevels=False)
            (left, right), (bottom, top) = self._coordinates.place(np.array(view.x), np.array(view.y))
            self._image.setRect(QRectF(left, top, right - left, bottom - top))
        else:
            self._scatter.setData(**_spots(self._points, visible, self._coordinates, self._style))


def _line(line: Line, coordinates: Frame, style: Style) -> "pg.PlotCurveItem | Shape":
    x, y = geometry.line_vertices(line, coordinates)
    width = line.width if len(x) < _MOST_THICK else min(line.width, style.hairline)
    pen = style.pen(line.outline or line.colour, width, line.dash)
    if not line.fill:
        curve = pg.PlotCurveItem(x, y, pen=pen, connect="finite", antialias=True)
        if np.nansum(np.hypot(np.diff(x), np.diff(y))) > _LONGEST_JOINED * coordinates.width:
            _draw_in_segments(curve, pen)
        return curve
    shape = Shape()
    shape.set_vertices(x, y)
    shape.setPen(pen)
    shape.setBrush(style.colour(line.colour, line.fill))
    return shape


class _Curves(MarkItems):
    """Only the part in view is drawn, with no more vertices than there are pixels for."""

    def __init__(self, curves: Curves, coordinates: Frame, style: Style) -> None:
        self._curves, self._coordinates, self._style = curves, coordinates, style
        self._part: slice | None = None
        rounds = max(_CURVE_ITEMS // max(len(set(curves.colours)), 1), 1)
        self._batches = [
            (pg.PlotCurveItem(), colour, batch[np.array(members)])
            for batch in np.array_split(np.arange(len(curves.y)), rounds)
            for colour, members in _by_colour([curves.colours[curve] for curve in batch]).items()
        ]
        super().__init__(*(item for item, _, _ in self._batches))

    def follow(self, view: Frame) -> None:
        curves, part = self._curves, geometry.curves_in_view(self._curves, view)
        if part == self._part:
            return
        self._part = part
        x, y = self._coordinates.place(*geometry.downsampled(curves, part))
        width, opacity = curves.width, curves.opacity
        if y.size > _MOST_THICK or len(y) > _MOST_THICK_CURVES:  # thinner and darker, for the same ink
            width, opacity = self._style.hairline, 1 - (1 - opacity) ** (width / self._style.hairline)
        for item, colour, members in self._batches:
            pen = self._style.pen(colour, width, opacity=opacity)
            _draw_in_segments(item, pen)
            item.setData(
                *_joined(np.broadcast_to(x, y.shape)[members], y[members]),
                pen=pen,
                connect="finite",
                antialias=y.size < _MOST_ANTIALIASED,
            )


def _bars(bars: Bars, coordinates: Frame, style: Style) -> list[pg.BarGraphItem]:
    """With an outline, so that a bar thinner than a pixel still shows."""
    corners, colours = geometry.bar_corners(bars, coordinates)
    items = []
    for colour, members in _by_colour(colours).items():
        (x0, y0), (x1, y1) = corners[members, 0].T, corners[members, 2].T
        pen, brush = style.pen(colour, style.hairline), style.colour(colour)
        items.append(pg.BarGraphItem(x0=x0, y0=y0, x1=x1, y1=y1, pen=pen, brush=brush))
    return items


class _Arrows(MarkItems):
    """The heads keep their size and shape in pixels."""

    def __init__(self, arrows: Arrows, coordinates: Frame, style: Style) -> None:
        self._arrows, self._coordinates = arrows, coordinates
        self._parts = {colour: (pg.PlotCurveItem(), Shape()) for colour in dict.fromkeys(arrows.colours)}
        for colour, (shafts, heads) in self._parts.items():
            shafts.setData(pen=style.pen(colour, arrows.width), connect="finite", antialias=True)
            heads.setBrush(style.colour(colour))
        super().__init__(*(item for pair in self._parts.values() for item in pair))

    def follow(self, view: Frame) -> None:
        shafts, heads, colours = geometry.arrow_shapes(self._arrows, view)
        for colour, members in _by_colour(colours).items():
            shafts_item, heads_item = self._parts[colour]
            shafts_item.setData(*self._from_pixels(shafts[members], view))
            heads_item.set_vertices(*self._from_pixels(heads[members], view))

    def _from_pixels(self, polygons: Floats, view: Frame) -> tuple[Floats, Floats]:
        return self._coordinates.place(*view.data(*_joined(polygons[..., 0], polygons[..., 1])))


def _heat_map(heat_map: HeatMap, coordinates: Frame) -> pg.ImageItem:
    rgba, box = geometry.heat_map_image(heat_map, coordinates)
    item = image_item(rgba)
    item.setRect(QRectF(box.left, box.top, box.width, box.height))
    return item


class _Bitmap(MarkItems):
    """Only the part in view is drawn, with no more pixels than the screen has for it."""

    def __init__(self, bitmap: Bitmap, coordinates: Frame, style: Style) -> None:
        self._bitmap, self._coordinates, self._style, self._image = bitmap, coordinates, style, image_item()
        super().__init__(self._image)

    def follow(self, view: Frame) -> None:
        shown = geometry.bitmap_in_view(self._bitmap, view, self._style.pixel_ratio)
        self._image.setVisible(shown is not None)
        if shown:
            pixels, box = shown
            corners = (view.data(box.left, box.top), view.data(box.right, box.bottom))
            self._image.setImage(pixels, autoLevels=False)
            self._image.setRect(QRectF(*(QPointF(*self._coordinates.place(*each)) for each in corners)))


def _reference_line(line: ReferenceLine, coordinates: Frame, style: Style) -> pg.InfiniteLine:
    across, down = coordinates.place(line.at, line.at)
    at, angle = (across, 90) if line.vertical else (down, 0)
    return pg.InfiniteLine(float(at), angle, reference_pen(line, style))


def _draw_in_segments(curve: pg.PlotCurveItem, pen: QPen) -> None:
    """Where that is faster than one path, and looks the same."""
    curve.setSegmentedLineMode("on" if pen.widthF() > 1 and pen.style() == Qt.PenStyle.SolidLine else "off")


def _by_colour(colours: Sequence[str]) -> dict[str, list[int]]:
    members = defaultdict(list)
    for position, colour in enumerate(colours):
        members[colour].append(position)
    return members


def _joined(x: Floats, y: Floats) -> tuple[Floats, Floats]:
    """The rows of each, end to end, with NaN between them."""
    breaks = np.full((len(x), 1), np.nan)
    return np.hstack([x, breaks]).ravel(), np.hstack([y, breaks]).ravel()
