"""The text field in which a cell is typed."""

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QInputMethodEvent, QKeyEvent
from PySide6.QtWidgets import QLineEdit, QWidget

from pcadesk.project.changes.editing import Area

_Key = Qt.Key
_LEAVING = (_Key.Key_Return, _Key.Key_Enter, _Key.Key_Up, _Key.Key_Down, _Key.Key_Tab, _Key.Key_Backtab)
_SIDEWAYS = (_Key.Key_Left, _Key.Key_Right)


class CellEditor(QLineEdit):
    """It knows its cell by id, so a sort that lands while it is open cannot send the text astray."""

    interrupted = Signal(QWidget)  # something is about to read the table, and must see this text

    def __init__(self, parent: QWidget, cell: Area, text: str, typed_over: bool) -> None:
        super().__init__(parent, maxLength=max(32767, len(text)))
        self.setText(text)
        self.cell, self.before, self._typed_over = cell, self.text(), typed_over
        self._displaced: str | None = None  # the text as it was, while an input method is composing

    @property
    def entered(self) -> str:
        """A composition removes the selected text at once, but counts only when it is committed."""
        return self.text() if self._displaced is None else self._displaced

    def inputMethodEvent(self, event: QInputMethodEvent) -> None:
        before = self.entered
        super().inputMethodEvent(event)
        if event.commitString() or event.replacementLength():
            self._displaced = None
        elif event.preeditString():
            self._displaced = before
        else:
            self._displaced = None
            if self.text() != before:  # cancelled
                self.setText(before)
                self.selectAll()

    def is_left_by(self, event: QKeyEvent) -> bool:
        """Left and right leave a cell that was typed over, and move within one opened by F2."""
        keys = _LEAVING + _SIDEWAYS if self._typed_over else _LEAVING
        return event.type() == QEvent.Type.KeyPress and event.key() in keys
