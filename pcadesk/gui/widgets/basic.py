"""Makes the plain Qt widgets that several parts of the window use."""

from collections.abc import Callable
from typing import TypeVar

from PySide6.QtCore import QObject, QPoint, Qt
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QLayout,
    QLineEdit,
    QMenu,
    QPushButton,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

_Made = TypeVar("_Made", bound=QObject)
_ARROWS = (Qt.ArrowType.RightArrow, Qt.ArrowType.DownArrow)


def made(widget: _Made, **properties: object) -> _Made:
    """Constructors take the same keywords, but PySide's type stubs leave out every inherited one."""
    for name, value in properties.items():
        getattr(widget, f"set{name[0].upper()}{name[1:]}")(value)
    return widget


def tool_button(text: str, clicked: Callable[[], object], tip: str = "") -> QToolButton:
    """A button of one character, such as ×, is named by its tip."""
    button = made(QToolButton(), text=text, toolTip=tip, accessibleName=tip if len(text) == 1 else text)
    button.clicked.connect(lambda: clicked())
    return button


def push_button(text: str, clicked: Callable[[], object]) -> QPushButton:
    """For a dialog, where it leaves Enter to OK."""
    button = QPushButton(text, autoDefault=False)
    button.clicked.connect(lambda: clicked())
    return button


def menu_button(text: str, name: str, menu: QMenu) -> QToolButton:
    """A click opens the menu. Qt's own arrow would sit on the words."""
    button = made(QToolButton(), text=text, accessibleName=name, menu=menu)
    button.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
    button.setStyleSheet("QToolButton::menu-indicator { width: 0 }")
    return button


def under(widget: QWidget) -> QPoint:
    """Where its menu opens."""
    return widget.mapToGlobal(widget.rect().bottomLeft())


def fold_button(text: str, clicked: Callable[[], object]) -> QToolButton:
    """A heading with an arrow. It is checked while what it heads is unfolded."""
    button = made(tool_button(text, clicked), checkable=True, autoRaise=True, arrowType=_ARROWS[False])
    button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
    button.setStyleSheet("QToolButton { border: none; padding: 2px 0 }")
    button.toggled.connect(lambda unfolded: button.setArrowType(_ARROWS[unfolded]))
    return button


def as_link(button: QPushButton) -> QPushButton:
    """It takes no more room than its words."""
    button.setStyleSheet("QPushButton { border: none; color: palette(link); text-decoration: underline }")
    return made(button, cursor=Qt.CursorShape.PointingHandCursor)


def text_field(name: str, hint: str = "") -> QLineEdit:
    return made(QLineEdit(), placeholderText=hint or name, clearButtonEnabled=True, accessibleName=name)


def ok_and_cancel(dialog: QDialog, ok: str = "") -> QDialogButtonBox:
    """`ok` gives the first button other words."""
    buttons = QDialogButtonBox(
        QDialogButtonBox.StandardButton.Ok | QDialogButtonBox.StandardButton.Cancel, parent=dialog
    )
    if ok:
        buttons.button(QDialogButtonBox.StandardButton.Ok).setText(ok)
    buttons.accepted.connect(dialog.accept)
    buttons.rejected.connect(dialog.reject)
    return buttons


def popup_menu(parent: QWidget) -> QMenu:
    """An empty menu that is freed once it has closed."""
    menu = QMenu(parent, toolTipsVisible=True)
    menu.aboutToHide.connect(menu.deleteLater)
    return menu


def refilled(menu: QMenu, fill: Callable[[QMenu], object]) -> QMenu:
    """Its items are made afresh each time that it opens."""

    def refill() -> None:
        menu.clear()
        fill(menu)

    menu.aboutToShow.connect(refill)
    return menu


def discard(widget: QWidget) -> None:
    """It goes from sight at once, and is freed once the click that it may be handling is over."""
    widget.hide()
    widget.deleteLater()


def empty(layout: QLayout) -> None:
    while item := layout.takeAt(0):
        if widget := item.widget():
            discard(widget)


def stack(widget: QWidget, margins: tuple[int, int, int, int], *parts: QWidget, growing: QWidget) -> QWidget:
    """Lays the parts out in the widget, from top to bottom."""
    layout = made(QVBoxLayout(widget), spacing=6)
    layout.setContentsMargins(*margins)
    for part in parts:
        layout.addWidget(part, int(part is growing))
    return widget
