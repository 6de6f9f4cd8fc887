"""Check boxes in lists that can be seen when they are unticked."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem

from pcadesk.gui.widgets.colours import mixed
from pcadesk.gui.widgets.fast_view import Index


class OutlinedBoxes(QStyledItemDelegate):
    """Qt outlines a box in a darker shade of the window, which a dark palette hides."""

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
