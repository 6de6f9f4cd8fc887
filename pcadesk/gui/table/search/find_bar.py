"""Find and replace, in the rows that the grid shows."""

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QCheckBox

from pcadesk.base.arrays import Ints, Mask
from pcadesk.base.translation import tr, tr_as, tr_count
from pcadesk.data import search
from pcadesk.data.table import Table
from pcadesk.gui.app import edits
from pcadesk.gui.app.context import EDITS, AppContext
from pcadesk.gui.table.grid import DataGrid
from pcadesk.gui.table.search.bar import Bar
from pcadesk.gui.widgets.basic import text_field, tool_button
from pcadesk.gui.widgets.numerals import decimal_mark
from pcadesk.project.changes import editing
from pcadesk.project.changes.editing import Area


class FindBar(Bar):
    """It looks in the whole grid, or in the selection if that was more than one cell when it opened."""

    def __init__(self, context: AppContext, grid: DataGrid) -> None:
        super().__init__(context, grid, tr("Find"))
        self.new = text_field(tr("Replace with"))
        self.match_case, self.whole_cell = QCheckBox(tr("Match case")), QCheckBox(tr("Whole cell"))
        self.within = QCheckBox(tr("In selection"))
        self.replace_one = tool_button(tr("Replace"), self._replace)
        self.replace_all = tool_button(tr("Replace all"), self._replace_all)
        self._scope: Area | None = None
        steps = (
            tool_button("↑", lambda: self.find_next(-1), tr_as("match", "Previous")),
            tool_button("↓", self.find_next, tr_as("match", "Next")),
        )
        options = self.match_case, self.whole_cell, self.within
        self.lay_out(self.field, *steps, self.new, self.replace_one, self.replace_all, *options)
        self.field.returnPressed.connect(self._entered)
        self.field.textChanged.connect(self.status.clear)
        self.new.returnPressed.connect(self._replace)
        self.within.clicked.connect(self._take_scope)

    def open(self) -> None:
        self.within.setChecked(sum(area.size for area in self.grid.areas()) > 1)
        self._take_scope()
        super().open()

    def find_next(self, step: int = 1) -> None:
        if self.isHidden():
            self.within.setChecked(False)
            self._take_scope()
            super().open()
            if not self.field.text():
                return
        self.context.after_edits(lambda: self._find(step))

    def _find(self, step: int) -> None:
        cells, query, (lines, columns) = self.grid.cells, self._query(), self._places()
        table, visible_rows = cells.table, cells.rows

        def done(found: Ints) -> None:
            if cells.rows is visible_rows and cells.table.column_ids is table.column_ids:
                self._go_to_match(found, step)

        def work(*_: object) -> Ints:
            return _cell_numbers(
                search.matches(table, query, visible_rows[lines], columns), lines, columns, table.n_columns
            )

        edits.read(self.context, "find", tr("Find"), work, done, *self._cost(columns))

    def _entered(self) -> None:
        self.find_next(-1 if QApplication.keyboardModifiers() & Qt.KeyboardModifier.ShiftModifier else 1)

    def _go_to_match(self, found: Ints, step: int) -> None:
        if not len(found):
            self.status.setText(tr("Not found"))
            return
        width, (line, column) = self.grid.cells.table.n_columns, self.grid.cursor_place()
        # Until a cell has been chosen, the cursor's own cell is a candidate too.
        here = line * width + min(column, width - 1) - (step > 0 and not self.grid.ranges())
        place = int(np.searchsorted(found, here, "right" if step > 0 else "left") - (step < 0)) % len(found)
        self.grid.go_to(*divmod(int(found[place]), width))
        self.status.setText(tr_as("matches", "{place:,} of {count:,}", place=place + 1, count=len(found)))

    def _replace(self) -> None:
        """The current cell if it matches, and then on to the next match."""
        self.grid.finish_typing()
        line, column = self.grid.cursor_place()
        lines, columns = self._places()
        if line in lines and column in columns:
            cell = self.grid.cells.area([line], [column])
            change = editing.replace_text(cell, self._query(), self.new.text())
            edits.apply_to_columns(self.context, tr("Replace"), change, cell.column_ids)
        self.find_next()

    def _replace_all(self) -> None:
        cells, query, new, (lines, columns) = self.grid.cells, self._query(), self.new.text(), self._places()
        area, cost = cells.area(lines, columns), self._cost(columns)

        def done(count: int) -> None:
            edits.apply(self.context, tr("Replace all"), editing.replace_text(area, query, new), *cost)
            replaced = tr_count("Replaced in {count:,} cell", "Replaced in {count:,} cells", count)
            self.status.setText(replaced if count else tr("Not found"))

        def work(table: Table, _: object) -> int:
            return int(np.count_nonzero(search.matches(table, query, *area.place(table))))

        edits.read(self.context, EDITS, tr("Replace all"), work, done, *cost)

    def _query(self) -> search.Query:
        options = self.match_case.isChecked(), self.whole_cell.isChecked()
        return search.Query(self.field.text(), decimal_mark(), *options)

    def _take_scope(self) -> None:
        grid = self.grid
        self._scope = (
            grid.cells.area(grid.picked_rows(), grid.picked_columns()) if self.within.isChecked() else None
        )

    def _places(self) -> tuple[Ints, Ints]:
        """The lines and columns to look in."""
        cells, scope = self.grid.cells, self._scope
        if scope is None:
            return np.arange(len(cells.rows)), np.arange(cells.table.n_columns)
        lines = np.flatnonzero(cells.table.row_mask(scope.row_ids)[cells.rows])
        return lines, np.sort(scope.place(cells.table)[1])

    def _cost(self, columns: Ints) -> tuple[int, int]:
        return self.grid.cells.table.n_rows * len(columns), self.grid.cells.table.n_rows + 5 * len(columns)


def _cell_numbers(found: Mask, lines: Ints, columns: Ints, width: int) -> Ints:
    """Each match as line × width + column, ascending."""
    hit = np.flatnonzero(found.any(axis=1))
    down, across = np.nonzero(found[hit])
    return lines[hit[down]] * width + columns[across]
