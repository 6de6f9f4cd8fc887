"""pyqtgraph's ViewBox, which pans and zooms, with its range read and set in data units."""

from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF

from pcadesk.figure.frame import Frame, can_be_drawn, zoomed
from pcadesk.figure.marks import Range

_SIDE = 1000  # of the view, in the items' units
# The items get new coordinates after a zoom by this factor, or a pan by this many sides. Otherwise their
# positions in pixels would grow until Qt overflows.
_MOST_DRIFT = 8


class DataViewBox(pg.ViewBox):
    """`coordinates` turns data positions into those of the items. See `items` for why they differ."""

    def __init__(self) -> None:
        super().__init__(enableMenu=False, invertY=True, defaultPadding=0)
        self.coordinates = Frame((0, 1), (0, 1), _SIDE, _SIDE)
        self.disableAutoRange()

    def data_ranges(self) -> tuple[Range, Range]:
        across, down = self.viewRange()
        (left, right), (top, bottom) = self.coordinates.data(np.array(across), np.array(down))
        return (float(left), float(right)), (float(bottom), float(top))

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
        factors = zip(self.data_ranges(), (x, y) if s is None else s, strict=True)
        if all(can_be_drawn(zoomed(span, factor or 1)) for span, factor in factors):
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
