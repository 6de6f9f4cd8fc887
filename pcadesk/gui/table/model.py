"""The open table as a Qt model. Spare rows and columns follow it, and typing in them makes it grow."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from PySide6.QtCore import QAbstractTableModel, QObject, Qt

from pcadesk.analysis.result import Result
from pcadesk.base.arrays import NO_IDS, Ints
from pcadesk.gui.table.arrangement import Arrangement
from pcadesk.gui.table.marks import Marks
from pcadesk.gui.widgets.fast_view import ROOT, Index
from pcadesk.gui.widgets.text import literal
from pcadesk.project.changes.assignments import blank_project
from pcadesk.project.changes.editing import Area
from pcadesk.project.project import Project

_Role = Qt.ItemDataRole
_SHOWN = {int(_Role.DisplayRole), int(_Role.AccessibleTextRole)}
_EDIT, _TIP = int(_Role.EditRole), int(_Role.ToolTipRole)
_FLAGS = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable | Qt.ItemFlag.ItemIsEditable
_LEAST_ROWS, _LEAST_COLUMNS = 30, 14


class GridModel(QAbstractTableModel):
    """A "line" is a row of the grid, which sorting and filtering set apart from the table's own row."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        project = blank_project()
        self.table, self.marks = project.table, Marks(project, None)
        self.arrangement = Arrangement()
        self.rows: Ints = NO_IDS  # for each line but the spare ones, its row in the table
        self._height, self._width = _LEAST_ROWS, _LEAST_COLUMNS

    def show(self, project: Project, result: Result | None, arrangement: Arrangement) -> bool:
        """Whether rows or columns have moved. The model is never reset, which would close an open editor."""
        before, table = self.table, project.table
        moved = table.row_ids is not before.row_ids or arrangement is not self.arrangement
        self.table, self.marks, self.arrangement = table, Marks(project, result), arrangement
        if moved:
            self.rows = arrangement.rows(table)
        self._resize(max(len(self.rows) + 1, _LEAST_ROWS), max(table.n_columns + 1, _LEAST_COLUMNS))
        return moved or table.column_ids is not before.column_ids

    def row_of(self, line: int) -> int | None:
        return int(self.rows[line]) if 0 <= line < len(self.rows) else None

    def place(self, index: Index) -> tuple[int, int] | None:
        """The table's row and column, or None for a spare cell."""
        row, column = self.row_of(index.row()), index.column()
        return None if row is None or column >= self.table.n_columns else (row, column)

    def line_of(self, row_id: int) -> int | None:
        return next(iter(np.flatnonzero(self.rows == self.table.rows_of(row_id)).tolist()), None)

    def area(self, lines: ArrayLike, columns: ArrayLike, growing: bool = False) -> Area:
        """The ids of these cells. With `growing`, spare cells get the ids that they would be issued."""
        table, lines, columns = self.table, _array(lines), _array(columns)
        row_ids = table.row_ids[self.rows[lines[lines < len(self.rows)]]]
        column_ids = table.column_ids[columns[columns < table.n_columns]]
        if not growing:
            return Area(row_ids, column_ids)
        return Area(
            np.append(row_ids, lines[len(row_ids) :] - len(self.rows) + table.next_row_id),
            np.append(column_ids, columns[len(column_ids) :] - table.n_columns + table.next_column_id),
        )

    def rowCount(self, parent: Index = ROOT) -> int:
        return self._height

    def columnCount(self, parent: Index = ROOT) -> int:
        return self._width

    def flags(self, index: Index) -> Qt.ItemFlag:
        return _FLAGS

    def data(self, index: Index, role: int = _Role.DisplayRole) -> Any:
        if role in _SHOWN or role in (_EDIT, _TIP):
            if not (place := self.place(index)):
                return ""
            if role == _TIP:
                return literal(self.marks.cell_note(*place))
            return self.marks.editable_text(*place) if role == _EDIT else self.marks.cell(*place).text
        return None

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _Role.DisplayRole) -> Any:
        if orientation == Qt.Orientation.Horizontal:
            return self.table.names[section] if role in _SHOWN and section < self.table.n_columns else None
        if (row := self.row_of(section)) is None:
            return None
        if role == _TIP:
            return self.marks.row_note(row)
        return str(row + 1) if role in _SHOWN else None

    def _resize(self, height: int, width: int) -> None:
        if height > self._height:
            self.beginInsertRows(ROOT, self._height, height - 1)
            self._height = height
            self.endInsertRows()
        elif height < self._height:
            self.beginRemoveRows(ROOT, height, self._height - 1)
            self._height = height
            self.endRemoveRows()
        if width > self._width:
            self.beginInsertColumns(ROOT, self._width, width - 1)
            self._width = width
            self.endInsertColumns()
        elif width < self._width:
            self.beginRemoveColumns(ROOT, width, self._width - 1)
            self._width = width
            self.endRemoveColumns()


def _array(some: ArrayLike) -> Ints:
    return np.arange(some.start, some.stop) if isinstance(some, range) else np.asarray(some, np.int64)
