"""Lists of check boxes, which stay quick when long and can be seen when unticked."""

import numpy as np
from PySide6.QtCore import QSize, QStringListModel, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem, QWidget

from pcadesk.gui.widgets.colours import mixed
from pcadesk.gui.widgets.fast_view import Index

_CHECK = Qt.ItemDataRole.CheckStateRole


class Ticks(QStringListModel):
    """Names with a tick each, and no object for each of 20,000."""

    def __init__(self, names: list[str], parent: QWidget) -> None:
        super().__init__(names, parent)
        self.ticked = np.zeros(len(names), bool)
        self._names, self.found = names, list(range(len(names)))

    def find(self, text: str) -> None:
        self.found = [row for row, name in enumerate(self._names) if text.casefold() in name.casefold()]
        self.setStringList([self._names[row] for row in self.found])

    def flags(self, index: Index) -> Qt.ItemFlag:
        return Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsUserCheckable | Qt.ItemFlag.ItemIsSelectable

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> object:
        if role == _CHECK:
            return Qt.CheckState.Checked if self.ticked[self.found[index.row()]] else Qt.CheckState.Unchecked
        return super().data(index, role)

    def setData(self, index: Index, value: object, role: int = Qt.ItemDataRole.EditRole) -> bool:
        self.ticked[self.found[index.row()]] = Qt.CheckState(value) == Qt.CheckState.Checked
        self.dataChanged.emit(index, index)
        return True


class OutlinedBoxes(QStyledItemDelegate):
    """Qt outlines a box in a darker shade of the window, which a dark palette hides."""

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        """The boxes of neighbouring lines would touch."""
        return super().sizeHint(option, index) + QSize(0, 4)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        super().paint(painter, option, index)
        if option.palette.base().color().lightness() >= 128:
            return
        item = QStyleOptionViewItem(option)
        self.initStyleOption(item, index)
        if item.features & QStyleOptionViewItem.ViewItemFeature.HasCheckIndicator:
            part, view = QStyle.SubElement.SE_ItemViewItemCheckIndicator, item.widget
            painter.setPen(mixed(item.palette.base().color(), item.palette.text().color(), 0.4))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawRect(view.style().subElementRect(part, item, view).adjusted(0, 0, -1, -1))
