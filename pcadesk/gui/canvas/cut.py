"""The line between the kept components and the rest, which can be dragged."""

from collections.abc import Sequence

import pyqtgraph as pg
from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainterPath

from pcadesk.figure.frame import Frame
from pcadesk.figure.labels.placing import PlacedLabel
from pcadesk.figure.marks import ReferenceLine
from pcadesk.gui.canvas.items import reference_pen
from pcadesk.gui.canvas.layers import CUT_Z
from pcadesk.gui.canvas.styles import Style

_GRAB_DISTANCE = 7  # pixels
_GRIP_HEIGHT = 20
_GRIP_LEVELS = (0.5, 0.6, 0.4, 0.7, 0.3, 0.8, 0.2, 0.9, 0.1)  # of the way down


class CutLine(pg.InfiniteLine):
    """One item for all figures: each step of a drag brings a new figure, and the drag must go on."""

    def __init__(self, view_box: pg.ViewBox) -> None:
        super().__init__(angle=90, movable=True)
        self._grip = pg.ScatterPlotItem(symbol=_grip_path(), size=_GRIP_HEIGHT + 2)
        self._grip.setParentItem(self)
        self.setZValue(CUT_Z)
        self.hide()
        view_box.addItem(self, ignoreBounds=True)

    def show_line(
        self,
        line: ReferenceLine | None,
        coordinates: Frame,
        style: Style,
        view: Frame,
        labels: Sequence[PlacedLabel],
    ) -> None:
        self.setVisible(line is not None)
        if line:
            self.setPen(reference_pen(line, style))
            self.setHoverPen(self.pen)
            across, middle = coordinates.place(
                line.at, view.data(0, _grip_level(view.across(line.at), view, labels))[1]
            )
            self.setValue(float(across))
            # The line is rotated, so its own x runs down the plot.
            self._grip.setData([middle], [0], pen=style.pen(line.colour, 1.0), brush=style.colour("paper"))

    def boundingRect(self) -> QRectF:
        """Wider than the line, so that it is easy to grab."""
        rect: QRectF = super().boundingRect()
        half = _GRAB_DISTANCE * (self.pixelLength(pg.Point(1, 0), ortho=True) or 0)
        return QRectF(rect.left(), -half, rect.width(), 2 * half)


def _grip_level(across: float, view: Frame, labels: Sequence[PlacedLabel]) -> float:
    """As near the middle as it can be without hiding a label."""
    near = [
        label.box
        for label in labels
        if label.box.inset(left=-_GRAB_DISTANCE, right=-_GRAB_DISTANCE).holds(across, label.centre[1])
    ]

    def hidden(level: float) -> float:
        top, bottom = level - _GRIP_HEIGHT / 2 - 1, level + _GRIP_HEIGHT / 2 + 1
        return sum(max(min(bottom, box.bottom) - max(top, box.top), 0) for box in near)

    return min((share * view.height for share in _GRIP_LEVELS), key=hidden)


def _grip_path() -> QPainterPath:
    path = QPainterPath()
    path.addRoundedRect(QRectF(-0.22, -0.45, 0.44, 0.9), 0.14, 0.14)
    for side in (-0.07, 0.07):
        path.moveTo(side, -0.22)
        path.lineTo(side, 0.22)
    return path
