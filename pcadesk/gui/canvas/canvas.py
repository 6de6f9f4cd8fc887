"""Turns what the pointer and the keys do on a plot into signals."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np
from PySide6.QtCore import QEvent, QPointF, Qt, Signal
from PySide6.QtGui import QFocusEvent, QImage, QKeyEvent, QMouseEvent, QPainter, QPolygonF, QWheelEvent
from PySide6.QtWidgets import QApplication, QToolTip

from pcadesk.figure.frame import can_be_drawn, zoomed
from pcadesk.figure.labels import Placed
from pcadesk.figure.marks import ReferenceLine
from pcadesk.figure.picking import Hit, hit_at, ids_inside
from pcadesk.gui.canvas.surface import Surface
from pcadesk.gui.widgets.text import literal
from pcadesk.session.selection import Mode

_Drag = Callable[[QPointF, bool], None]  # takes the pointer's place in the frame, and whether it was let go
_Key, _Cursor, _Held = Qt.Key, Qt.CursorShape, Qt.KeyboardModifier
_ARROWS = {_Key.Key_Left: (1, 0), _Key.Key_Right: (-1, 0), _Key.Key_Up: (0, 1), _Key.Key_Down: (0, -1)}
_ZOOMS = {_Key.Key_Plus: 0.8, _Key.Key_Equal: 0.8, _Key.Key_Minus: 1.25}


class Canvas(Surface):
    clicked = Signal(object, str)  # a Hit or None, and the selection mode
    enclosed = Signal(object, str)  # (ids by kind,), and the mode
    view_moved = Signal()
    view_reset = Signal()
    label_moved = Signal(str, float, float)
    cut_moved = Signal(float)
    turned = Signal(QPointF, object)  # by so many pixels; and the pointer's data position, or None for a key
    drag_began = Signal()
    focused = Signal()

    def __init__(
        self, describe: Callable[[Hit], str] = lambda _: "", tool: Callable[[], str] = lambda: "pan"
    ) -> None:
        super().__init__()
        self._describe, self._tool = describe, tool
        self._pressed: QPointF | None = None
        self._drag: _Drag | None = None
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAcceptDrops(False)  # so that a dropped file reaches the window
        self.viewport().setAcceptDrops(False)

    @property
    def dragging(self) -> bool:
        return self._drag is not None

    def focusInEvent(self, event: QFocusEvent) -> None:
        self.focused.emit()

    def mousePressEvent(self, ev: QMouseEvent) -> None:
        if ev.button() != Qt.MouseButton.RightButton and not self.figure.message:
            self._pressed, self._drag = self.in_frame(ev.position()), None

    def mouseMoveEvent(self, ev: QMouseEvent) -> None:
        at = self.in_frame(ev.position())
        if self._pressed is None:
            self._hover(at, ev)
            return
        if not self._drag and (at - self._pressed).manhattanLength() >= QApplication.startDragDistance() / 2:
            self.drag_began.emit()
            self._drag = self._drag_from(self._pressed, ev)
            QToolTip.hideText()
        if self._drag:
            self._drag(at, False)

    def mouseReleaseEvent(self, ev: QMouseEvent) -> None:
        at, pressed, drag = self.in_frame(ev.position()), self._pressed, self._drag
        self._pressed = self._drag = None
        if drag:
            drag(at, True)
        elif pressed is not None and ev.button() == Qt.MouseButton.LeftButton:
            self.clicked.emit(self.hit_at(at), selection_mode(ev.modifiers()))

    def mouseDoubleClickEvent(self, ev: QMouseEvent) -> None:
        self.view_reset.emit()

    def wheelEvent(self, ev: QWheelEvent) -> None:
        at = self.in_frame(ev.position())
        self._zoom(0.9985 ** ev.angleDelta().y(), at)

    def keyPressEvent(self, ev: QKeyEvent) -> None:
        key = _Key(ev.key())
        if key in _ARROWS:
            step = QPointF(*_ARROWS[key]) * 30
            if self.figure.turns:
                self.turned.emit(step / 3, None)
            else:
                self._pan(QPointF())(step, True)
        elif key in _ZOOMS:
            self._zoom(_ZOOMS[key], QPointF(self.frame.width / 2, self.frame.height / 2))
        elif key in (_Key.Key_Home, _Key.Key_0):
            self.view_reset.emit()
        else:
            ev.ignore()

    def viewportEvent(self, event: QEvent) -> bool:
        """The scene has no tooltip of its own, and when asked for one would take down the hover's."""
        return event.type() == QEvent.Type.ToolTip or super().viewportEvent(event)

    def leaveEvent(self, ev: QEvent) -> None:
        self.hovered = None
        self.viewport().update()

    def hit_at(self, at: QPointF) -> Hit | None:
        inside = self.frame.holds(at.x(), at.y()) and not self.figure.message
        return hit_at(self.figure, self.frame, at.x(), at.y()) if inside else None

    def _label_at(self, at: QPointF) -> Placed | None:
        for label in self.labels:
            left, top, right, bottom = label.box
            if label.key and left <= at.x() <= right and top <= at.y() <= bottom:
                return label
        return None

    def _on_cut(self, at: QPointF) -> bool:
        cuts = [mark.at for mark in self.figure.marks if isinstance(mark, ReferenceLine) and mark.is_cut]
        return any(abs(self.frame.across(cut) - at.x()) <= 7 for cut in cuts)

    def _hover(self, at: QPointF, ev: QMouseEvent) -> None:
        on_cut = self._on_cut(at)
        self.hovered = None if on_cut else self.hit_at(at)
        if on_cut:
            cursor = _Cursor.SplitHCursor
        elif self.hovered:
            cursor = _Cursor.PointingHandCursor
        elif self._label_at(at):
            cursor = _Cursor.SizeAllCursor
        else:
            cursor = _Cursor.ArrowCursor if self._tool() == "pan" else _Cursor.CrossCursor
        self.viewport().setCursor(cursor)
        QToolTip.showText(
            ev.globalPosition().toPoint(), literal(self._describe(self.hovered)) if self.hovered else "", self
        )
        self.viewport().update()

    def _drag_from(self, start: QPointF, ev: QMouseEvent) -> _Drag:
        mode, tool = selection_mode(ev.modifiers()), self._tool()
        if ev.buttons() & Qt.MouseButton.MiddleButton:
            return self._pan(start)
        if self._on_cut(start):
            return lambda at, _: self.cut_moved.emit(self.frame.data(at.x(), 0)[0])
        if label := self._label_at(start):
            return self._carry(label, start)
        if tool != "pan" or mode != "replace":
            return self._enclose(start, tool == "lasso", mode)
        return self._turn(start) if self.figure.turns else self._pan(start)

    def _pan(self, start: QPointF) -> _Drag:
        frame = self.frame

        def drag(at: QPointF, done: bool) -> None:
            shift = start - at
            left, top = frame.data(shift.x(), shift.y())
            right, bottom = frame.data(shift.x() + frame.width, shift.y() + frame.height)
            self.show_ranges((left, right), (bottom, top))
            self.view_moved.emit()

        return drag

    def _turn(self, start: QPointF) -> _Drag:
        last = QPointF(start)

        def drag(at: QPointF, done: bool) -> None:
            nonlocal last
            shift, last = at - last, at
            self.turned.emit(shift, self.frame.data(at.x(), at.y()))

        return drag

    def _carry(self, label: Placed, start: QPointF) -> _Drag:
        def drag(at: QPointF, done: bool) -> None:
            centre = QPointF(*label.centre) + at - start
            x, y = self.frame.data(centre.x(), centre.y())
            self.show_figure(replace(self.figure, moved={**self.figure.moved, label.key: (x, y)}))
            if done:
                self.label_moved.emit(label.key, x, y)

        return drag

    def _enclose(self, start: QPointF, lasso: bool, mode: Mode) -> _Drag:
        self.outline, self.hovered = [start], None

        def drag(at: QPointF, done: bool) -> None:
            box = [start, QPointF(at.x(), start.y()), at, QPointF(start.x(), at.y())]
            self.outline = [*self.outline, at] if lasso else box
            if done:
                found, self.outline = ids_inside(self.figure, self.frame, self._region()), []
                self.enclosed.emit((found,), mode)  # in a tuple, which Qt passes on unconverted
            self.viewport().update()

        return drag

    def _region(self) -> np.ndarray:
        image = QImage(round(self.frame.width), round(self.frame.height), QImage.Format.Format_Alpha8)
        image.fill(0)
        with QPainter(image) as painter:
            painter.setBrush(Qt.GlobalColor.black)
            painter.drawPolygon(QPolygonF(self.outline), Qt.FillRule.WindingFill)
        return np.frombuffer(image.constBits(), np.uint8).reshape(image.height(), -1)[:, : image.width()] > 0

    def _zoom(self, factor: float, at: QPointF) -> None:
        """Over an axis, only that axis zooms, unless the scales must stay equal."""
        frame, free = self.frame, not self.figure.equal
        x, y = frame.data(at.x(), at.y())
        x_range = frame.x if free and at.x() < 0 else zoomed(frame.x, factor, x)
        y_range = frame.y if free and at.y() > frame.height else zoomed(frame.y, factor, y)
        if not self.figure.message and can_be_drawn(x_range) and can_be_drawn(y_range):
            self.show_ranges(x_range, y_range)
            self.view_moved.emit()


def selection_mode(held: Qt.KeyboardModifier) -> Mode:
    if held & _Held.ControlModifier:
        return "toggle"
    return "add" if held & _Held.ShiftModifier else "replace"
