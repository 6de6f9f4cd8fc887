"""pyqtgraph's ViewBox, which pans and zooms, with its range read and set in data units."""

from typing import Any

import pyqtgraph as pg
from PySide6.QtCore import QPointF

from pcadesk.figure.frame import Frame, can_be_drawn, zoomed
from pcadesk.figure.marks import Range

_SIDE = 1000  # of the view, in the items' units, when their coordinates are chosen
_MOST_DRIFT = 8  # the view may grow or shrink so many times, or move so many sides, before they are again


class DataViewBox(pg.ViewBox):
    """`coordinates` turns data positions into those of the items. See `items` for why they differ."""

    def __init__(self) -> None:
        super().__init__(enableMenu=False, invertY=True, defaultPadding=0)
        self.coordinates = Frame((0, 1), (0, 1), _SIDE, _SIDE)
        self.disableAutoRange()

    def data_ranges(self) -> tuple[Range, Range]:
        (left, right), (top, bottom) = self.viewRange()
        (x_start, y_start), (x_stop, y_stop) = (
            self.coordinates.data(left, bottom),
            self.coordinates.data(right, top),
        )
        return (x_start, x_stop), (y_start, y_stop)

    def show_frame(self, frame: Frame, equal: bool) -> None:
        """The frame must be as large as this box. With `equal`, gestures keep the ratio of its scales."""
        if not self._is_near(frame):
            self.coordinates = Frame(frame.x, frame.y, _SIDE, _SIDE)
        across, down = self._item_ranges(frame)
        ratio = frame.width / (across[1] - across[0]) / (frame.height / (down[1] - down[0]))
        self.setAspectLocked(equal, ratio)
        self.setRange(xRange=across, yRange=down, padding=0)

    def scene_position(self, x: float, y: float) -> QPointF:
        return QPointF(self.mapViewToScene(QPointF(self.coordinates.across(x), self.coordinates.down(y))))

    def pan_by(self, pixels: QPointF) -> None:
        """As a drag of so many pixels does."""
        self.translateBy(self.mapToView(QPointF()) - self.mapToView(pixels))
        self.sigRangeChangedManually.emit([True, True])

    def zoom_by(self, factor: float) -> None:
        self.scaleBy((factor, factor))
        self.sigRangeChangedManually.emit([True, True])

    def scaleBy(self, s: Any = None, center: Any = None, x: Any = None, y: Any = None) -> None:
        """Stops before floating point would run out of digits."""
        factors = (x, y) if s is None else s
        if all(
            can_be_drawn(zoomed(span, factor or 1))
            for span, factor in zip(self.data_ranges(), factors, strict=True)
        ):
            super().scaleBy(s, center, x, y)

    def _item_ranges(self, frame: Frame) -> tuple[Range, Range]:
        across, down = self.coordinates.across, self.coordinates.down
        return (across(frame.x[0]), across(frame.x[1])), (down(frame.y[1]), down(frame.y[0]))

    def _is_near(self, frame: Frame) -> bool:
        most = _SIDE * _MOST_DRIFT
        return all(
            _SIDE / _MOST_DRIFT < stop - start < most and abs(start) < most
            for start, stop in self._item_ranges(frame)
        )
