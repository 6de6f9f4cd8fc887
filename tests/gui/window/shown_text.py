"""The texts that a window or a dialog shows, and those of them that do not fit."""

import re
from html import unescape

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QComboBox,
    QDialogButtonBox,
    QGraphicsSimpleTextItem,
    QGraphicsTextItem,
    QGraphicsView,
    QHeaderView,
    QLabel,
    QMenu,
    QMenuBar,
    QTabBar,
    QTableView,
    QTextEdit,
    QToolButton,
    QWidget,
)

from pcadesk.gui.widgets.text import ElidedLabel

_PROPERTIES = ("text", "toolTip", "accessibleName", "placeholderText", "specialValueText", "windowTitle")
_MOST = 40  # lines and columns that are read of a list or a table


def visible(top):
    return [each for each in (top, *top.findChildren(QWidget)) if each.isVisible() and each.window() is top]


def texts(widget):
    """Without markup, and without the words that Qt translates itself."""
    around = widget.parent()
    is_standard = isinstance(around, QDialogButtonBox) and around.standardButton(widget).value
    if not (is_standard or isinstance(around, QTabBar)):
        yield from (unescape(re.sub("<[a-z/][^>]*>", " ", text)) for text in _texts(widget) if text)


def _texts(widget):
    yield from map(widget.property, _PROPERTIES)
    if isinstance(widget, QComboBox):
        yield from map(widget.itemText, range(min(widget.count(), _MOST)))
    elif isinstance(widget, QTabBar):
        yield from map(widget.tabText, range(widget.count()))
    elif isinstance(widget, QTextEdit):
        yield from widget.toPlainText().splitlines()
    elif isinstance(widget, QGraphicsView):
        items = [item for item in widget.items() if item.isVisible()]
        yield from (item.toPlainText() for item in items if isinstance(item, QGraphicsTextItem))
        yield from (item.text() for item in items if isinstance(item, QGraphicsSimpleTextItem))
        figure = widget.figure if hasattr(widget, "figure") else None
        yield figure and figure.message
    elif isinstance(widget, QMenu | QMenuBar):
        yield from _items(widget)
    elif isinstance(widget, QAbstractItemView) and not isinstance(widget, QHeaderView):
        yield from _cells(widget)
    if isinstance(widget, QAbstractButton) and hasattr(widget, "menu") and widget.menu():
        yield from _items(widget.menu())


def _items(menu):
    if isinstance(menu, QMenu):
        menu.aboutToShow.emit()
    for action in menu.actions():
        yield from (text.partition("\t")[0] for text in (action.text(), action.toolTip()))
    for below in menu.findChildren(QMenu, options=Qt.FindChildOption.FindDirectChildrenOnly):
        if below.isEnabled():
            yield from _items(below)


def _cells(view):
    model, is_table = view.model(), isinstance(view, QTableView)
    rows = range(min(model.rowCount(), 8 if is_table else _MOST))
    columns = range(min(model.columnCount(), _MOST) if is_table else 1)
    for role in (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.ToolTipRole):
        yield from (model.index(row, column).data(role) for row in rows for column in columns)
        for way, places in ((Qt.Orientation.Horizontal, columns), (Qt.Orientation.Vertical, rows)):
            yield from (str(model.headerData(place, way, role) or "") for place in places if is_table)


def clipped(widget):
    """Its text, if a part of that is cut off with no … to show for it."""
    if isinstance(widget, QLabel) and widget.wordWrap():
        text, lacking = widget.text(), widget.heightForWidth(widget.width()) - widget.height()
    elif isinstance(widget, QAbstractButton) and not _shortens(widget):
        text = widget.text()
        words = widget.fontMetrics().size(Qt.TextFlag.TextShowMnemonic, text).width()
        lacking = (widget.sizeHint().width() if widget.isCheckable() else words) - widget.width()
    elif isinstance(widget, QLabel) and not isinstance(widget, ElidedLabel):
        text, lacking = widget.text(), widget.sizeHint().width() - widget.width()
    else:
        return ""
    return text if lacking > 2 or _sticks_out(widget) else ""


def _shortens(button):
    """Whether it is a plot's title, which gives way to the buttons beside it and then shows a …."""
    return isinstance(button, QToolButton) and button.text().endswith("▾")


def _sticks_out(widget):
    around = widget
    while not around.isWindow():
        around = around.parentWidget()
        if widget.mapTo(around, QPoint(widget.width(), 0)).x() > around.width():
            return True
    return False
