"""The frame of a panel."""

from PySide6.QtGui import QPainter, QPaintEvent, QPalette
from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout, QWidget

from pcadesk.gui.widgets.text import heading_label


class Card(QWidget):
    """A box with a thin border and a row of controls on top."""

    def __init__(self, title: str = "") -> None:
        super().__init__()
        self.highlighted = False
        self.heading = QHBoxLayout()
        self.heading.setContentsMargins(4, 2, 3, 0)
        self.heading.setSpacing(4)
        self.body = QVBoxLayout(self)
        self.body.setContentsMargins(1, 1, 1, 1)
        self.body.setSpacing(0)
        self.body.addLayout(self.heading)
        if title:
            self.heading.addWidget(heading_label(title), 1)

    def highlight(self, highlighted: bool) -> None:
        if highlighted != self.highlighted:
            self.highlighted = highlighted
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setPen(
                self.palette().color(
                    QPalette.ColorRole.Highlight if self.highlighted else QPalette.ColorRole.Mid
                )
            )
            painter.setBrush(self.palette().base())
            painter.drawRect(self.rect().adjusted(0, 0, -1, -1))
