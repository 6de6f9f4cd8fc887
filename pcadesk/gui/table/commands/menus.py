"""The context menus of the grid's cells and headers."""

from functools import partial

from PySide6.QtCore import QPoint, Qt

from pcadesk.gui.app.context import AppContext
from pcadesk.gui.app.role_commands import fill_roles
from pcadesk.gui.app.row_commands import ROW_MENU
from pcadesk.gui.table.grid import DataGrid
from pcadesk.gui.widgets.basic import popup_menu

_CELL_MENU = f"cut copy copy_with_names paste clear fill_down - {ROW_MENU} - insert_rows delete_rows"
_ROW_MENU = f"{ROW_MENU} - copy_rows paste clear - insert_rows delete_rows rename_row"
_COLUMN_MENU = (
    "- score_answers column_summary sort_ascending sort_descending unsort filter - copy_with_names "
    "paste clear - insert_columns delete_columns rename_column - add_formula edit_formula"
)


def add_menus(context: AppContext, grid: DataGrid) -> None:
    """A click within the selection keeps it, wherever it was made. A click outside selects what it hit."""
    grid.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
    grid.customContextMenuRequested.connect(partial(_cell_menu, context, grid))
    grid.side.customContextMenuRequested.connect(partial(_row_menu, context, grid))
    grid.top.customContextMenuRequested.connect(partial(_column_menu, context, grid))


def _cell_menu(context: AppContext, grid: DataGrid, point: QPoint) -> None:
    context.session.aim_at(None)
    context.session.aim_at_rows()
    context.fill(popup_menu(grid), _CELL_MENU).popup(grid.viewport().mapToGlobal(point))


def _row_menu(context: AppContext, grid: DataGrid, point: QPoint) -> None:
    line = grid.side.logicalIndexAt(point)
    row = grid.cells.row_of(line)
    if row is None or not grid.look.rows[row]:
        grid.selectRow(line)
    grid.move_cursor(max(line, 0), max(grid.columnAt(0), 0))
    context.session.aim_at(None)
    context.session.aim_at_rows()
    context.fill(popup_menu(grid), _ROW_MENU).popup(grid.side.viewport().mapToGlobal(point))


def _column_menu(context: AppContext, grid: DataGrid, point: QPoint) -> None:
    column, selection = grid.top.logicalIndexAt(point), context.session.selection
    if not 0 <= column < grid.cells.table.n_columns or not grid.look.columns[column] or len(selection.rows):
        grid.selectColumn(column)
    grid.move_cursor(max(grid.rowAt(0), 0), max(column, 0))
    menu, columns = popup_menu(grid), context.session.selection.columns
    if len(columns):
        fill_roles(menu, context, columns)
    context.fill(menu, _COLUMN_MENU).popup(grid.top.viewport().mapToGlobal(point))
