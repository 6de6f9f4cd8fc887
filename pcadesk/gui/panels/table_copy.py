"""Copies a table of results: as it is shown, for a word processor, or with its exact numbers."""

from typing import TYPE_CHECKING

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QAction

from pcadesk.base.arrays import Ints
from pcadesk.base.progress import Progress
from pcadesk.base.translation import shown, tr
from pcadesk.gui.app import clipboard
from pcadesk.gui.app.context import AppContext
from pcadesk.gui.panels.result_sheet import ResultSheet
from pcadesk.gui.widgets.numerals import decimal_mark
from pcadesk.report.document.blocks import PrintedTable

if TYPE_CHECKING:
    from pcadesk.gui.panels.number_grid import NumberGrid


def add_copy_actions(grid: "NumberGrid") -> None:
    """They are the grid's context menu."""
    grid.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
    for words, exact in ((tr("&Copy as Shown"), False), (tr("Copy &Exact Numbers"), True)):
        action = QAction(words, grid)
        action.triggered.connect(lambda _=False, exact=exact: grid.copy(exact=exact))
        grid.addAction(action)


def copy_cells(context: AppContext, grid: "NumberGrid", whole: bool, exact: bool) -> None:
    """The selected cells, or with none selected the whole table under its names."""
    sheet, whole, decimal = grid.sheet, whole or not grid.ranges(), decimal_mark()
    rows, smallest = np.arange(sheet.table.n_rows) if whole else grid.picked_rows(), grid.cells.smallest
    columns = np.arange(sheet.table.n_columns) if whole else grid.picked_columns()
    header = len(rows) == sheet.table.n_rows and len(columns) == sheet.table.n_columns

    def text(progress: Progress) -> clipboard.Copied:
        clipboard.check_size(len(rows) * len(columns))
        if exact:
            return clipboard.as_text(sheet.as_displayed(smallest, rows, columns), header, decimal, progress)
        return clipboard.as_shown(_printed(sheet, smallest, rows, columns, decimal, progress), header)

    def copied(content: clipboard.Copied) -> None:
        clipboard.put(content)
        context.say(
            tr("Copied the exact numbers.")
            if exact
            else tr("Copied as shown. Right-click for the exact numbers.")
        )

    context.runner.run("copy", tr("Copying"), text, copied)


def _printed(
    sheet: ResultSheet, smallest: float, rows: Ints, columns: Ints, decimal: str, progress: Progress
) -> PrintedTable:
    table, written, bold = sheet.as_displayed(smallest, rows, columns), [], set[tuple[int, int]]()
    for at, column in enumerate(columns.tolist()):
        progress(at / len(columns))
        if not table.is_number[at]:
            written.append(list(map(shown, table.texts(at).tolist())))
            continue
        form, values = sheet.form(column), table.numbers(at)
        written.append([form.text(value).replace(".", decimal) for value in values.tolist()])
        if column in sheet.strong:
            bold |= {(row, at) for row in np.flatnonzero(np.abs(values) >= sheet.strong[column]).tolist()}
    cells = [list(row) for row in zip(*written, strict=True)]
    return PrintedTable(
        "", list(map(shown, table.names)), cells, table.is_number.tolist(), bold=frozenset(bold)
    )
