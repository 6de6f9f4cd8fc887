"""A ring around the widget that has the focus, once the Tab key has been used in its window."""

from PySide6.QtCore import QEvent, QMargins, QObject, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QRegion
from PySide6.QtWidgets import QApplication, QWidget

_WIDTH = 2


class FocusRing(QWidget):
    """Fusion's own mark is faint on buttons, and absent from plots, lists and tables."""

    def __init__(self, around: QWidget) -> None:
        super().__init__(around)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        around.installEventFilter(self)
        self._fit(around)
        self.show()

    def eventFilter(self, around: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.FocusOut:
            self.hide()
            self.deleteLater()
        elif event.type() == QEvent.Type.Resize and isinstance(around, QWidget):
            self._fit(around)
        return False

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QApplication.palette().accent())

    def _fit(self, around: QWidget) -> None:
        self.setGeometry(around.rect())
        inside = self.rect().marginsRemoved(QMargins(_WIDTH, _WIDTH, _WIDTH, _WIDTH))
        self.setMask(QRegion(self.rect()).subtracted(QRegion(inside)))


def ring_the_focus() -> None:
    """For each change of the focus. A click needs no ring."""
    widget = QApplication.focusWidget()
    if widget and QApplication.mouseButtons() == Qt.MouseButton.NoButton:
        by_keys = widget.window().testAttribute(Qt.WidgetAttribute.WA_KeyboardFocusChange)
        if by_keys and not any(ring.isVisible() for ring in widget.findChildren(FocusRing)):
            FocusRing(widget)
