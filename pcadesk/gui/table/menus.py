"""The context menus of the grid's cells and headers."""

from functools import partial

from PySide6.QtCore import QPoint, Qt

from pcadesk.gui.desk import Desk
from pcadesk.gui.table.grid import Grid
from pcadesk.gui.table.role_commands import fill_roles
from pcadesk.gui.table.row_commands import ROW_MENU
from pcadesk.gui.widgets import popup_menu

_CELL_MENU = f"cut copy copy_with_names paste clear fill_down - {ROW_MENU} - insert_rows delete_rows"
_ROW_MENU = f"{ROW_MENU} - copy_rows paste clear - insert_rows delete_rows rename_row"
_COLUMN_MENU = (
    "- column_summary sort_ascending sort_descending unsort filter - copy_with_names paste clear "
    "- insert_columns delete_columns rename_column"
)


def add_menus(desk: Desk, grid: Grid) -> None:
    """A click within the selection keeps it, wherever it was made. A click outside selects what it hit."""
    grid.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
    grid.customContextMenuRequested.connect(partial(_cell_menu, desk, grid))
    grid.side.customContextMenuRequested.connect(partial(_row_menu, desk, grid))
    grid.top.customContextMenuRequested.connect(partial(_column_menu, desk, grid))


def _cell_menu(desk: Desk, grid: Grid, point: QPoint) -> None:
    desk.fill(popup_menu(grid), _CELL_MENU).popup(grid.viewport().mapToGlobal(point))


def _row_menu(desk: Desk, grid: Grid, point: QPoint) -> None:
    line = grid.side.logicalIndexAt(point)
    row = grid.cells.row_of(line)
    if row is None or not grid.look.rows[row]:
        grid.selectRow(line)
    grid.move_cursor(max(line, 0), max(grid.columnAt(0), 0))
    desk.fill(popup_menu(grid), _ROW_MENU).popup(grid.side.viewport().mapToGlobal(point))


def _column_menu(desk: Desk, grid: Grid, point: QPoint) -> None:
    column, selection = grid.top.logicalIndexAt(point), desk.session.selection
    if not 0 <= column < grid.cells.table.n_columns or not grid.look.columns[column] or len(selection.rows):
        grid.selectColumn(column)
    grid.move_cursor(max(grid.rowAt(0), 0), max(column, 0))
    menu, columns = popup_menu(grid), desk.session.selection.columns
    if len(columns):
        fill_roles(menu, desk, columns)
    desk.fill(menu, _COLUMN_MENU).popup(grid.top.viewport().mapToGlobal(point))
