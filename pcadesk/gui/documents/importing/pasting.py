"""The Paste command: it opens the clipboard as a table, or hands it to the grid as cells."""

from functools import partial

from PySide6.QtGui import QKeySequence

from pcadesk.base.translation import tr
from pcadesk.gui.app.clipboard import Pasted
from pcadesk.gui.app.context import AppContext, Command, always
from pcadesk.gui.documents.importing.opening import open_clipboard
from pcadesk.gui.table.commands.pasting import paste_cells
from pcadesk.gui.table.grid import DataGrid
from pcadesk.project.changes.assignments import start_with


def paste_command(grid: DataGrid) -> Command:
    return Command("paste", tr("&Paste"), partial(_paste, grid), always, QKeySequence.StandardKey.Paste)


def _paste(grid: DataGrid, context: AppContext) -> None:
    """Into an empty table, cells with a header come as they would from a file."""
    if not context.session.is_open:
        open_clipboard(context)
    elif not grid.cells.table.n_rows and grid.cursor_place() == (0, 0) and Pasted.take().is_table:
        open_clipboard(context, lambda table: context.apply(tr("Paste"), start_with(table)))
    else:
        paste_cells(grid, context)
