"""The text field in which a cell is typed."""

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLineEdit, QMenu, QToolButton, QWidget

from pcadesk.project.changes.editing import Area

_Key = Qt.Key
_LEAVING = (_Key.Key_Return, _Key.Key_Enter, _Key.Key_Up, _Key.Key_Down, _Key.Key_Tab, _Key.Key_Backtab)
_SIDEWAYS = (_Key.Key_Left, _Key.Key_Right)
_INTERRUPTIONS = (QEvent.Type.Close, QEvent.Type.Shortcut, QEvent.Type.MouseButtonPress)


class CellEditor(QLineEdit):
    """It knows its cell by id, so a sort that lands while it is open cannot send the text astray."""

    interrupted = Signal(QWidget)  # a command is about to run, or the window to close

    def __init__(self, parent: QWidget, cell: Area, text: str, typed_over: bool) -> None:
        super().__init__(parent, maxLength=max(32767, len(text)))
        self.setText(text)
        self.cell, self.before, self._typed_over = cell, self.text(), typed_over
        # None of these takes the focus, so Save would otherwise miss what is being typed.
        window = parent.window()
        for source in (window, *window.actions(), *window.findChildren(QToolButton)):
            source.installEventFilter(self)
        for menu in window.findChildren(QMenu):
            menu.aboutToShow.connect(self._interrupt)

    def is_left_by(self, event: QKeyEvent) -> bool:
        """Left and right leave a cell that was typed over, and move within one opened by F2."""
        keys = _LEAVING + _SIDEWAYS if self._typed_over else _LEAVING
        return event.type() == QEvent.Type.KeyPress and event.key() in keys

    def eventFilter(self, source: QObject, event: QEvent) -> bool:
        if event.type() in _INTERRUPTIONS:
            self._interrupt()
        return False

    def _interrupt(self) -> None:
        self.interrupted.emit(self)
