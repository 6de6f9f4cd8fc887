"""The list of result tables, with a heading above each family of them."""

from collections.abc import Mapping

from PySide6.QtCore import QSignalBlocker, QSize, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QFrame, QListWidget, QStyledItemDelegate, QStyleOptionViewItem

from pcadesk.analysis.result import Result
from pcadesk.base.translation import shown, tr
from pcadesk.gui.widgets.fast_view import Index
from pcadesk.gui.widgets.text import literal, scaled_font
from pcadesk.results.tables import ResultTable

_HEADING = Qt.ItemDataRole.UserRole
_GAP = 8  # pixels above a heading


class TableList(QListWidget):
    def __init__(self, kinds: Mapping[str, ResultTable]) -> None:
        super().__init__()
        self.setAccessibleName(tr("Result tables"))
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setItemDelegate(_Headings(self))
        self.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
        families = list(dict.fromkeys(kind.family for kind in kinds.values()))
        self.ids = sorted(kinds, key=lambda key: families.index(kinds[key].family))
        for row, key in enumerate(self.ids):
            self.addItem(shown(kinds[key].title))
            self.item(row).setToolTip(literal(kinds[key].help))
        self.setCurrentRow(0)
        self._fit()

    def offer(self, kinds: Mapping[str, ResultTable], result: Result, current: str) -> None:
        family = ""
        with QSignalBlocker(self):
            for row, kind in enumerate(kinds[key] for key in self.ids):
                self.setRowHidden(row, not (applies := kind.applies(result)))
                self.item(row).setText(shown(kind.heading(result)) if applies else "")
                self.item(row).setData(_HEADING, kind.family if kind.family != family else "")
                family = kind.family if applies else family
            self.setCurrentRow(self.ids.index(current))
        self._fit()

    def _fit(self) -> None:
        self.setFixedWidth(self.sizeHintForColumn(0) + 28)


class _Headings(QStyledItemDelegate):
    """A heading is part of the item below it, so that the keys pass over it."""

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return super().sizeHint(option, index) + QSize(0, _room(option, index) + 3)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        below, room = QStyleOptionViewItem(option), _room(option, index)
        below.rect = option.rect.adjusted(0, room, 0, 0)
        super().paint(painter, below, index)
        if room:
            font = scaled_font(option.font, 0.92)
            font.setBold(True)
            painter.save()
            painter.setFont(font)
            painter.setPen(option.palette.placeholderText().color())
            painter.drawText(option.rect.adjusted(3, _GAP, 0, 0), index.data(_HEADING))
            painter.restore()


def _room(option: QStyleOptionViewItem, index: Index) -> int:
    heading = index.data(_HEADING)
    return option.fontMetrics.size(0, heading).height() + _GAP if heading else 0
