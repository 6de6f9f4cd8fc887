"""A read-only table of results that can be sorted, shaded by value and copied."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
from PySide6.QtCore import QAbstractTableModel, QModelIndex, Qt, Signal
from PySide6.QtGui import QColor, QPalette
from PySide6.QtWidgets import QApplication, QFrame

from pcadesk.arrays import Floats, Ints, Mask
from pcadesk.data.edits.shape import copy_block, replace_block, take
from pcadesk.data.table import Table
from pcadesk.data.texts import Texts
from pcadesk.gui.desk import Desk
from pcadesk.gui.table import clipboard
from pcadesk.gui.table.colours import mixed
from pcadesk.gui.table.fast_view import FastView, Index
from pcadesk.gui.table.numerals import decimal_mark, exact, readable
from pcadesk.gui.text import literal
from pcadesk.progress import Progress
from pcadesk.words import shortened

_Role = Qt.ItemDataRole
_TEXT, _TIP, _GROUND, _ALIGN = (
    role.value
    for role in (_Role.DisplayRole, _Role.ToolTipRole, _Role.BackgroundRole, _Role.TextAlignmentRole)
)
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
_HIGH, _LOW = QColor("#2b8fd0"), QColor("#e8742a")  # as positive and negative bars are in the plots


@dataclass(frozen=True, eq=False)
class Sheet:
    """A table with what is needed to show it, which is worked out off the GUI thread."""

    table: Table
    reach: Floats  # for each column, the magnitude that gets the deepest shade; 0 for no shading
    order: Ints  # the table's positions, as shown
    positive: bool  # its numbers are sizes, of which the small ones matter too

    @classmethod
    def of(cls, table: Table, shade: str = "", sort: tuple[int, bool] | None = None) -> "Sheet":
        """`shade` is "" for none, "columns" for a scale in each column, or "table" for one scale."""
        reach, numbers = np.zeros(table.n_columns), np.flatnonzero(table.is_number).tolist()
        for column in numbers if shade and table.n_rows else ():
            cells = table.numbers(column)
            reach[column] = np.nan_to_num(max(np.fmax.reduce(cells), -np.fmin.reduce(cells)))
        if shade == "table":
            reach[numbers] = reach.max(initial=0)
        order = _order(table, *sort) if sort and sort[0] < table.n_columns else np.arange(table.n_rows)
        return cls(table, reach, order, shade == "columns")

    def shown(self, smallest: float, lines: Ints | None = None, columns: Ints | None = None) -> Table:
        """The table, or a part, as it is on the screen: in that order, and blank where values are hidden."""
        columns = np.arange(self.table.n_columns) if columns is None else columns
        table = take(self.table, self.order if lines is None else self.order[lines], columns)
        if not smallest:
            return table
        numbers = np.flatnonzero(table.is_number)
        block = copy_block(table, numbers)
        return replace_block(table, numbers, np.where(np.abs(block) < smallest, np.nan, block))


def _order(table: Table, column: int, descending: bool) -> Ints:
    cells = table.cells(column)
    keys = (
        np.argsort(np.argsort(np.array(cells.levels, np.dtypes.StringDType())))[cells.codes]
        if isinstance(cells, Texts)
        else cells
    )
    return np.argsort(-keys if descending else keys, kind="stable")


class _Model(QAbstractTableModel):
    def __init__(self, grid: FastView) -> None:
        super().__init__(grid)
        self.sheet = Sheet.of(Table.of({}))
        self.marked: Mask | None = None
        self.smallest = 0.0  # shaded numbers nearer to zero are left blank
        self.digits = 4
        self.heads = 0  # rows at the top that stand apart from the rest

    def rowCount(self, parent: Index = QModelIndex()) -> int:  # noqa: B008
        return 0 if parent.isValid() else self.sheet.table.n_rows

    def columnCount(self, parent: Index = QModelIndex()) -> int:  # noqa: B008
        return 0 if parent.isValid() else self.sheet.table.n_columns

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _TEXT) -> Any:
        name = self.sheet.table.names[section] if orientation == Qt.Orientation.Horizontal else ""
        return shortened(name, 28) if role == _TEXT else literal(name) if role == _TIP else None

    def data(self, index: Index, role: int = _TEXT) -> Any:
        if role not in (_TEXT, _TIP, _GROUND, _ALIGN):
            return None
        row, column = self.sheet.order[index.row()], index.column()
        cell, reach = self.sheet.table.cells(column)[row], self.sheet.reach[column]
        if row < self.heads and role == _GROUND:
            return _ground(_HIGH, 0.18)
        marked = self.marked is not None and self.marked[row]
        if isinstance(cell, str):
            ground = (
                _ground(QApplication.palette().highlight().color(), 0.35)
                if marked and role == _GROUND
                else None
            )
            return cell if role == _TEXT else literal(cell) if role == _TIP else ground
        hidden = reach > 0 and abs(cell) < self.smallest
        if role == _GROUND:
            share = 0.6 * min(abs(cell) / reach, 1) if reach and cell == cell and not hidden else 0
            return _ground(_LOW if cell < 0 else _HIGH, share)
        return (
            _RIGHT
            if role == _ALIGN
            else exact(cell)
            if role == _TIP
            else ""
            if hidden
            else self._written(cell, reach)
        )

    def _written(self, value: float, reach: float) -> str:
        """A shaded column has one number of decimals, unless that would hide a small positive value."""
        places = self.digits - 1 - math.floor(math.log10(reach)) if 1e-3 <= reach < 1e4 else None
        if places is None or value != value or (self.sheet.positive and 0 < value < 10 ** (1 - places)):
            return readable(value + 0.0, self.digits)
        return f"{round(value, places) + 0.0:.{places}f}".replace(".", decimal_mark())


def _ground(colour: QColor, share: float) -> QColor:
    return mixed(QApplication.palette().color(QPalette.ColorRole.Base), colour, share)


class NumberGrid(FastView):
    picked = Signal()  # by the user

    def __init__(self, desk: Desk, name: str, digits: int = 4) -> None:
        super().__init__()
        self._desk, self.cells = desk, _Model(self)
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
    def sheet(self) -> Sheet:
        return self.cells.sheet

    def show_sheet(self, sheet: Sheet) -> None:
        same = sheet.table.names == self.sheet.table.names
        self.cells.beginResetModel()
        self.cells.sheet, self.cells.marked = sheet, None
        self.cells.endResetModel()
        for column in range(min(sheet.table.n_columns, 40) * (not same)):
            self.setColumnWidth(column, self._width(column))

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
            return clipboard.as_text(sheet.shown(smallest, rows, columns), header, decimal, progress)

        self._desk.runner.run("copy", "Copying", text, clipboard.put)

    def _announce(self) -> None:
        if self.hasFocus() and self.ranges():
            self.picked.emit()

    def _width(self, column: int) -> int:
        table = self.sheet.table
        texts = [
            shortened(table.names[column], 28),
            "0" * (self.cells.digits + 5) * int(table.is_number[column]),
        ]
        if not table.is_number[column]:
            texts += [shortened(table.text(row, column), 40) for row in range(min(table.n_rows, 50))]
        return max(map(self.fontMetrics().horizontalAdvance, texts)) + 26
