"""A strip of controls above the grid, which opens on demand and closes with Escape."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QHBoxLayout, QLineEdit, QSizePolicy, QToolButton, QWidget

from pcadesk.gui.desk import Desk
from pcadesk.gui.table.grid import Grid
from pcadesk.gui.text import plain_label


def button(text: str, clicked: Callable[[], object], tip: str = "") -> QToolButton:
    made = QToolButton()
    made.setText(text)
    made.setToolTip(tip)
    made.setAccessibleName(tip if len(text) == 1 else text)
    made.clicked.connect(lambda: clicked())
    return made


def text_field(name: str, hint: str = "") -> QLineEdit:
    field = QLineEdit(placeholderText=hint or name, clearButtonEnabled=True)
    field.setAccessibleName(name)
    return field


class Bar(QWidget):
    def __init__(self, desk: Desk, grid: Grid, name: str, hint: str = "") -> None:
        super().__init__()
        self.desk, self.grid, self.status = desk, grid, plain_label()
        self.field = text_field(name, hint)
        self.status.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.hide()
        desk.session.on_start.connect(self.hide)

    def lay_out(self, *controls: QWidget) -> None:
        row = QHBoxLayout(self)
        row.setContentsMargins(6, 0, 2, 2)
        for control in controls:
            row.addWidget(control, 2 * isinstance(control, QLineEdit))
        row.addWidget(self.status, 3)
        closer = button("×", self.dismiss, "Close")
        closer.setAutoRaise(True)
        row.addWidget(closer)

    def open(self) -> None:
        self.show()
        self.field.setFocus()
        self.field.selectAll()

    def toggle(self) -> None:
        (self.open if self.isHidden() else self.dismiss)()

    def dismiss(self) -> None:
        self.hide()
        self.grid.setFocus()

    def event(self, event: QEvent) -> bool:
        if not isinstance(event, QKeyEvent) or event.key() != Qt.Key.Key_Escape:
            return super().event(event)
        event.accept()  # or else a shortcut of the window could take it
        if event.type() == QEvent.Type.KeyPress:
            self.dismiss()
        return True
