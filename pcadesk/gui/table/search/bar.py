"""A strip of controls above the grid, which opens on demand and closes with Escape."""

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QHBoxLayout, QLineEdit, QSizePolicy, QWidget

from pcadesk.base.translation import tr
from pcadesk.gui.app.context import AppContext
from pcadesk.gui.table.grid import DataGrid
from pcadesk.gui.widgets.basic import text_field, tool_button
from pcadesk.gui.widgets.text import plain_label


class Bar(QWidget):
    def __init__(self, context: AppContext, grid: DataGrid, name: str, hint: str = "") -> None:
        super().__init__()
        self.context, self.grid, self.status = context, grid, plain_label()
        self.field = text_field(name, hint)
        self.status.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.hide()
        context.session.on_start.connect(self.hide)

    def lay_out(self, *controls: QWidget) -> None:
        row = QHBoxLayout(self)
        row.setContentsMargins(6, 0, 2, 2)
        for control in controls:
            row.addWidget(control, 2 if isinstance(control, QLineEdit) else 0)
        row.addWidget(self.status, 3)
        closer = tool_button("×", self.dismiss, tr("Close"))
        closer.setAutoRaise(True)
        row.addWidget(closer)

    def open(self) -> None:
        self.show()
        self.field.setFocus()
        self.field.selectAll()

    def toggle(self) -> None:
        if self.isHidden():
            self.open()
        else:
            self.dismiss()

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
