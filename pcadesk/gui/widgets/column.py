"""A column of widgets that scrolls where the window is too low for it."""

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtWidgets import QApplication, QFrame, QScrollArea, QWidget


class Column(QScrollArea):
    def __init__(self, name: str, inside: QWidget) -> None:
        super().__init__(widgetResizable=True)
        self.setWidget(inside)
        self.setAccessibleName(name)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)

    def minimumSizeHint(self) -> QSize:
        """Nothing scrolls sideways, so it is never narrower than what it holds."""
        inside, bar = self.widget(), self.verticalScrollBar().sizeHint()
        return QSize((inside.minimumSizeHint().width() if inside else 0) + bar.width(), bar.height())

    def reveal_focus(self) -> None:
        """Not on a click, since what is being clicked must not move."""
        focus = QApplication.focusWidget()
        if focus and self.isAncestorOf(focus) and QApplication.mouseButtons() == Qt.MouseButton.NoButton:
            self.ensureWidgetVisible(focus, 0, 8)

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.LayoutRequest:
            self.updateGeometry()
        return super().event(event)
