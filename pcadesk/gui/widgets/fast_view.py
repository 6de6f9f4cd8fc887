"""A table view that stays quick with a million rows or 20,000 columns."""

import numpy as np
from PySide6.QtCore import (
    QAbstractItemModel,
    QEvent,
    QItemSelectionModel,
    QModelIndex,
    QPersistentModelIndex,
    Signal,
)
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QHeaderView, QTableView, QWidget

from pcadesk.base.arrays import Ints

Index = QModelIndex | QPersistentModelIndex

ROOT = QModelIndex()  # the parent of every cell
_Flag = QItemSelectionModel.SelectionFlag
_Key = QKeySequence.StandardKey


class FastView(QTableView):
    """Use `ranges` or `picked_rows`, never `selectedIndexes`, which makes an object for every cell."""

    copy_asked = Signal()

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.setWordWrap(False)
        self.tidy_headers()

    def tidy_headers(self) -> None:
        """Rows of one compact height. Call it again after replacing a header."""
        rows = self.verticalHeader()
        rows.setMinimumSectionSize(1)
        rows.setDefaultSectionSize(self.fontMetrics().height() + 4)
        rows.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        for header in (rows, self.horizontalHeader()):
            header.setResizeContentsPrecision(20)

    def setModel(self, model: QAbstractItemModel | None) -> None:
        super().setModel(model)
        # A header that shares the view's selection asks about every cell of a section at each paint.
        for header in (self.horizontalHeader(), self.verticalHeader()):
            header.setSelectionModel(QItemSelectionModel(self.model(), header))

    def ranges(self) -> list[tuple[range, range]]:
        """The rows and columns of each selected rectangle."""
        selection = self.selectionModel().selection()
        parts = map(selection.at, range(selection.count()))
        return [(range(p.top(), p.bottom() + 1), range(p.left(), p.right() + 1)) for p in parts]

    def picked_rows(self) -> Ints:
        """The rows that hold a selected cell, ascending."""
        return _covered([rows for rows, _ in self.ranges()])

    def picked_columns(self) -> Ints:
        return _covered([columns for _, columns in self.ranges()])

    def selectionCommand(self, index: Index, event: QEvent | None = None) -> _Flag:
        command = super().selectionCommand(index, event)
        # For a Ctrl-click on a header, Qt would ask that header's selection, which is always empty.
        if event is None and command & _Flag.Toggle and self.selectionModel().isSelected(index):
            return command & ~_Flag.Toggle | _Flag.Deselect
        return command

    def event(self, event: QEvent) -> bool:
        """Copy and Select All belong to the view that has the focus, and not to the window's menu."""
        offered = event.type() == QEvent.Type.ShortcutOverride
        if offered and isinstance(event, QKeyEvent) and self.claims(event):
            event.accept()
            return True
        return super().event(event)

    def claims(self, event: QKeyEvent) -> bool:
        return event.matches(_Key.Copy) or event.matches(_Key.SelectAll)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(_Key.Copy):
            self.copy_asked.emit()
        else:
            super().keyPressEvent(event)


def _covered(spans: list[range]) -> Ints:
    mask = np.zeros(max((span.stop for span in spans), default=0), bool)
    for span in spans:
        mask[span.start : span.stop] = True
    return np.flatnonzero(mask)
