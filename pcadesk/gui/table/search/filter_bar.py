"""Shows only some rows in the grid. The fit does not change."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np
from PySide6.QtCore import QTimer

from pcadesk.base.arrays import NO_IDS, Ints, Mask
from pcadesk.data import search
from pcadesk.data.edits.kinds import is_stray
from pcadesk.data.roles import Role
from pcadesk.gui.app import edits
from pcadesk.gui.app.context import AppContext
from pcadesk.gui.table.grid import DataGrid
from pcadesk.gui.table.search.bar import Bar
from pcadesk.gui.widgets.controls import Chooser
from pcadesk.gui.widgets.numerals import decimal_mark
from pcadesk.project.project import Project
from pcadesk.session.selection import Selection


def _in_variables(criterion: search.Criterion) -> Callable[[Project, Selection], Mask]:
    return lambda p, _: search.passing_rows(
        p.table, criterion, p.recipe.roles.columns(p.table, Role.VARIABLE)
    )


_KINDS: dict[str, Callable[[Project, Selection], Mask]] = {
    "All rows": lambda project, _: np.ones(project.table.n_rows, bool),
    "Selected rows": lambda project, selection: project.table.row_mask(selection.rows),
    "Excluded rows": lambda project, _: project.table.row_mask(project.recipe.excluded),
    "Supplementary rows": lambda project, _: project.table.row_mask(project.recipe.supplementary),
    "Rows with flagged cells": _in_variables(search.Criterion(is_stray, np.isinf)),
    "Rows with gaps": _in_variables(search.Criterion(lambda _: True, np.isnan)),
}
_ANY = -1
_LABEL = "Filter"


class FilterBar(Bar):
    def __init__(self, context: AppContext, grid: DataGrid) -> None:
        super().__init__(context, grid, "Condition", "text,  =text,  <>text,  >5,  2..8,  or = for blanks")
        self.kind = Chooser(lambda _: self.refilter(), 18)
        self.column = Chooser(lambda _: self.refilter(), 14)
        self.kind.offer(list(_KINDS), list(_KINDS))
        self.kind.setAccessibleName("Rows to show")
        self.column.setAccessibleName("Column to filter by")
        self.lay_out(self.kind, self.column, self.field)
        self._pause = QTimer(self, singleShot=True, interval=250)
        self._pause.timeout.connect(self.refilter)
        self._names: tuple[str, ...] | None = None
        self._hidden: Ints = NO_IDS
        self.field.textEdited.connect(lambda: self._pause.start())
        self.field.returnPressed.connect(self.refilter)
        grid.rearranged.connect(self._follow)
        context.session.on_start.connect(self._forget)
        context.session.on_project.connect(self._offer_columns)

    def open(self) -> None:
        """On the selected column, if just one is selected."""
        was_hidden, columns = self.isHidden(), self.context.session.selection.columns
        super().open()
        self._offer_columns()
        if was_hidden:
            self.column.show_value(int(columns[0]) if len(columns) == 1 else _ANY)
        self._follow()

    def dismiss(self) -> None:
        """A filter never stays in force unseen."""
        self._forget()
        if len(self.grid.cells.arrangement.hidden):
            self._hide_rows(NO_IDS)
        super().dismiss()

    def refilter(self) -> None:
        self._pause.stop()
        project, selection = self.context.session.project, self.context.session.selection
        table, kind, text = project.table, _KINDS[self.kind.currentText()], self.field.text().strip()
        column = int(table.columns_of(self._column_id()))
        columns = np.arange(table.n_columns) if column < 0 else np.array([column])
        criterion = search.condition(text, decimal_mark())

        def hidden(_: object) -> Ints:
            shown = kind(project, selection)
            if text:
                shown = shown & search.passing_rows(table, criterion, columns)
            return table.row_ids[~shown]

        cost = table.n_rows * table.n_columns, table.n_rows + 5 * table.n_columns
        edits.work_out(self.context, _LABEL, hidden, self._hide_rows, *cost)

    def _hide_rows(self, ids: Ints) -> None:
        self._hidden = ids
        self.grid.arrange(replace(self.grid.cells.arrangement, hidden=ids))

    def _follow(self) -> None:
        cells = self.grid.cells
        if cells.arrangement.hidden is not self._hidden:  # lifted, to reach a cell or to show another table
            self._forget()
            self.hide()
        self.status.setText(
            f"{len(cells.rows):,} of {cells.table.n_rows:,} rows shown. The fit does not change."
        )

    def _forget(self) -> None:
        self._pause.stop()
        self.context.runner.cancel(_LABEL)
        self._hidden = NO_IDS
        self.field.clear()
        self.kind.setCurrentIndex(0)

    def _column_id(self) -> int:
        return self.column.values[self.column.currentIndex()] if self.column.values else _ANY

    def _offer_columns(self) -> None:
        table, chosen = self.grid.cells.table, self._column_id()
        if not self.isHidden() and table.names is not self._names:
            self._names = table.names
            self.column.offer([_ANY, *table.column_ids.tolist()], ["Any column", *table.names])
            self.column.show_value(chosen)
