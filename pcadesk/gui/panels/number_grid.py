"""A read-only table of results that can be sorted, shaded by value and copied."""

import math
from typing import Any

import numpy as np
from PySide6.QtCore import QAbstractTableModel, Qt, Signal
from PySide6.QtGui import QColor, QPalette
from PySide6.QtWidgets import QApplication, QFrame

from pcadesk.base.arrays import Mask
from pcadesk.base.labels import told_apart_at
from pcadesk.base.progress import Progress
from pcadesk.base.words import shortened
from pcadesk.data.table import Table
from pcadesk.gui.app import clipboard
from pcadesk.gui.app.context import AppContext
from pcadesk.gui.panels.result_sheet import ResultSheet
from pcadesk.gui.widgets.colours import mixed
from pcadesk.gui.widgets.fast_view import ROOT, FastView, Index
from pcadesk.gui.widgets.numerals import decimal_mark, exact, readable
from pcadesk.gui.widgets.text import literal

_Role = Qt.ItemDataRole
_TEXT, _TIP = _Role.DisplayRole.value, _Role.ToolTipRole.value
_BACKGROUND, _ALIGN = _Role.BackgroundRole.value, _Role.TextAlignmentRole.value

_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
_ONE_LINE = 12  # characters
_HIGH, _LOW = QColor("#2b8fd0"), QColor("#e8742a")  # as positive and negative bars are in the plots


class _Model(QAbstractTableModel):
    def __init__(self, grid: FastView) -> None:
        super().__init__(grid)
        self.sheet = ResultSheet.of(Table.of({}))
        self.marked: Mask | None = None
        self.smallest = 0.0  # shaded numbers nearer to zero are left blank
        self.digits = 4
        self.heads = 0  # rows at the top that stand apart from the rest

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else self.sheet.table.n_rows

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else self.sheet.table.n_columns

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _TEXT) -> Any:
        name = self.sheet.table.names[section] if orientation == Qt.Orientation.Horizontal else ""
        if role == _TIP:
            return literal(name)
        return self.heading(section) if name and role == _TEXT else None

    def heading(self, column: int) -> str:
        """Over short numbers, a long name takes two lines."""
        name = shortened(told_apart_at(self.sheet.table.names, column, 28), 28)
        spaces = [at for at, letter in enumerate(name) if letter == " "]
        if not (self.sheet.decimals and spaces and len(name) > _ONE_LINE):
            return name
        middle = min(spaces, key=lambda at: abs(2 * at - len(name)))
        return f"{name[:middle]}\n{name[middle + 1 :]}"

    def data(self, index: Index, role: int = _TEXT) -> Any:
        if role not in (_TEXT, _TIP, _BACKGROUND, _ALIGN):
            return None
        row, column = self.sheet.order[index.row()], index.column()
        if row < self.heads and role == _BACKGROUND:
            return _background(_HIGH, 0.18)
        cell = self.sheet.table.cells(column)[row]
        if isinstance(cell, str):
            return self._of_text(cell, row, role)
        return self._of_number(cell, column, role)

    def _of_text(self, text: str, row: int, role: int) -> Any:
        if role == _TEXT:
            return text
        if role == _TIP:
            return literal(text)
        if role == _BACKGROUND and self.marked is not None and self.marked[row]:
            return _background(QApplication.palette().highlight().color(), 0.35)
        return None

    def _of_number(self, value: float, column: int, role: int) -> Any:
        limit = self.sheet.shade_limits[column]
        if role == _ALIGN:
            return _RIGHT
        if role == _TIP:
            return exact(value)
        blank = math.isnan(value) or (limit > 0 and abs(value) < self.smallest)
        if role == _TEXT:
            return "" if blank else self._formatted(value, column)
        share = 0.6 * min(abs(value) / limit, 1) if limit and not blank else 0
        return _background(_LOW if value < 0 else _HIGH, share)

    def _formatted(self, value: float, column: int) -> str:
        """A shaded column has one number of decimals, unless that would hide a small positive value."""
        limit = self.sheet.shade_limits[column]
        places = self.digits - 1 - math.floor(math.log10(limit)) if 1e-3 <= limit < 1e4 else None
        if self.sheet.decimals:
            places = self.sheet.decimals[column] if value == 0 or 1e-4 <= abs(value) < 1e7 else places
        if places is None or (self.sheet.positive and 0 < value < 10 ** (1 - places)):
            return readable(value + 0.0, self.digits)
        return f"{round(value, places) + 0.0:.{places}f}".replace(".", decimal_mark())


def _background(colour: QColor, share: float) -> QColor:
    return mixed(QApplication.palette().color(QPalette.ColorRole.Base), colour, share)


class NumberGrid(FastView):
    picked = Signal()  # by the user

    def __init__(self, context: AppContext, name: str, digits: int = 4) -> None:
        super().__init__()
        self._context, self.cells = context, _Model(self)
        self.cells.digits = digits
        self.setModel(self.cells)
        self.setAccessibleName(name)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setTabKeyNavigation(False)
        self.verticalHeader().hide()
        self.horizontalHeader().setDefaultSectionSize(
            self.fontMetrics().horizontalAdvance("0" * (digits + 8))
        )
        self.copy_asked.connect(self.copy)
        self.selectionModel().selectionChanged.connect(self._announce)

    @property
    def sheet(self) -> ResultSheet:
        return self.cells.sheet

    def show_sheet(self, sheet: ResultSheet) -> None:
        same = sheet.table.names == self.sheet.table.names
        self.cells.beginResetModel()
        self.cells.sheet, self.cells.marked = sheet, None
        self.cells.endResetModel()
        if not same:
            self.fit_columns()

    def fit_columns(self, spare: int = 5) -> None:
        """`spare` is the room for a sign and an exponent, in digits."""
        for column in range(min(self.sheet.table.n_columns, 40)):
            self.setColumnWidth(column, self._width(column, spare))

    def mark(self, rows: Mask | None) -> None:
        self.cells.marked = rows
        if not self.hasFocus() and rows is not None and rows.any():
            self.clearSelection()
            self.scrollTo(self.cells.index(int(rows[self.sheet.order].argmax()), max(self.columnAt(0), 0)))
        self.viewport().update()

    def copy(self, whole: bool = False) -> None:
        """The selected cells, or with none selected the whole table under its names."""
        sheet, whole, decimal = self.sheet, whole or not self.ranges(), decimal_mark()
        rows, smallest = np.arange(sheet.table.n_rows) if whole else self.picked_rows(), self.cells.smallest
        columns = np.arange(sheet.table.n_columns) if whole else self.picked_columns()
        header = len(rows) == sheet.table.n_rows and len(columns) == sheet.table.n_columns

        def text(progress: Progress) -> clipboard.Copied:
            clipboard.check_size(len(rows) * len(columns))
            return clipboard.as_text(sheet.as_displayed(smallest, rows, columns), header, decimal, progress)

        self._context.runner.run("copy", "Copying", text, clipboard.put)

    def _announce(self) -> None:
        if self.hasFocus() and self.ranges():
            self.picked.emit()

    def _width(self, column: int, spare: int) -> int:
        table = self.sheet.table
        texts = self.cells.heading(column).split("\n")
        if table.is_number[column]:
            texts.append("0" * (self.cells.digits + (2 if self.sheet.decimals else spare)))
        else:
            texts += [shortened(table.text(row, column), 40) for row in range(min(table.n_rows, 50))]
        return max(map(self.fontMetrics().horizontalAdvance, texts)) + 26
