"""The context menus of the grid's cells and headers."""

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QMenu

from pcadesk.gui.desk import Desk
from pcadesk.gui.table.grid import Grid
from pcadesk.gui.table.prompt import popup_menu
from pcadesk.gui.table.role_commands import fill_roles

_ROWS = "exclude include keep_only supplementary name_group"
_CELL_MENU = f"cut copy copy_with_names paste clear fill_down - {_ROWS} - insert_rows delete_rows"
_ROW_MENU = f"{_ROWS} - copy_rows paste clear - insert_rows delete_rows rename_row"
_COLUMN_MENU = (
    "- column_summary sort_ascending sort_descending unsort filter - copy_with_names paste clear "
    "- insert_columns delete_columns rename_column"
)


def add_menus(desk: Desk, grid: Grid) -> None:
    """A click within the selection keeps it, wherever it was made. A click outside selects what it hit."""
    grid.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
    for part, menu in ((grid, _cell_menu), (grid.side, _row_menu), (grid.top, _column_menu)):
        part.customContextMenuRequested.connect(
            lambda point, part=part, menu=menu: menu(desk, grid, point).popup(
                part.viewport().mapToGlobal(point)
            )
        )


def _cell_menu(desk: Desk, grid: Grid, point: QPoint) -> QMenu:
    return desk.fill(popup_menu(grid), _CELL_MENU)


def _row_menu(desk: Desk, grid: Grid, point: QPoint) -> QMenu:
    line = grid.side.logicalIndexAt(point)
    row = grid.cells.row_of(line)
    if row is None or not grid.look.rows[row]:
        grid.selectRow(line)
    grid.move_cursor(max(line, 0), max(grid.columnAt(0), 0))
    return desk.fill(popup_menu(grid), _ROW_MENU)


def _column_menu(desk: Desk, grid: Grid, point: QPoint) -> QMenu:
    column, selection = grid.top.logicalIndexAt(point), desk.session.selection
    if not 0 <= column < grid.cells.table.n_columns or not grid.look.columns[column] or len(selection.rows):
        grid.selectColumn(column)
    grid.move_cursor(max(grid.rowAt(0), 0), max(column, 0))
    menu, columns = popup_menu(grid), desk.session.selection.columns
    return desk.fill(fill_roles(menu, desk, columns) if len(columns) else menu, _COLUMN_MENU)
