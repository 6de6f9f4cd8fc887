"""The commands for whole rows and columns: insert, delete, rename, sort and transpose."""

from dataclasses import replace

import numpy as np
from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QLabel, QLineEdit, QWidgetAction

from pcadesk.base.words import counted
from pcadesk.data.search import sorted_rows
from pcadesk.gui.app import edits
from pcadesk.gui.app.context import AppContext, Command, has_selected_rows
from pcadesk.gui.app.role_commands import has_selected_columns
from pcadesk.gui.table.arrangement import Sorting
from pcadesk.gui.table.grid import grid_of
from pcadesk.gui.table.summary import summary_html
from pcadesk.gui.widgets.basic import popup_menu
from pcadesk.gui.widgets.prompt import prompt
from pcadesk.project.changes import assignments, editing
from pcadesk.project.changes.transpose import transposed


def insert_rows(context: AppContext) -> None:
    """As many as are selected, above them."""
    grid = grid_of(context)
    lines = grid.blocks()[-1][0]
    number = 1 if len(lines) == grid.cells.rowCount() else len(lines)
    before = int(grid.cells.area([lines.start], [], growing=True).row_ids[0])
    edits.apply_to_all(context, f"Insert {counted(number, 'row')}", editing.insert_rows(before, number))


def insert_columns(context: AppContext) -> None:
    grid = grid_of(context)
    columns = grid.blocks()[-1][1]
    number = 1 if len(columns) == grid.cells.columnCount() else len(columns)
    before = int(grid.cells.area([], [columns.start], growing=True).column_ids[0])
    change = editing.insert_columns(before, number)
    edits.apply(context, f"Insert {counted(number, 'column')}", change, grid.cells.table.n_rows * number)


def delete_rows(context: AppContext) -> None:
    rows = context.session.selection.rows
    edits.apply_to_all(context, f"Delete {counted(len(rows), 'row')}", editing.delete_rows(rows))


def delete_columns(context: AppContext) -> None:
    columns = context.session.selection.columns
    context.apply(f"Delete {counted(len(columns), 'column')}", editing.delete_columns(columns))


def rename_column(context: AppContext, column: int | None = None) -> None:
    grid = grid_of(context)
    table, column = grid.cells.table, grid.cursor_place()[1] if column is None else column
    column_id = int(grid.cells.area([], [column], growing=True).column_ids[0])
    name, unit = (
        QLineEdit(texts[column] if column < table.n_columns else "") for texts in (table.names, table.units)
    )

    def accepted() -> None:
        context.apply("Rename column", editing.rename_column(column_id, name.text(), unit.text()))

    prompt(context.window, "Rename column", {"&Name": name, "&Unit": unit}, accepted, required=name)


def rename_row(context: AppContext, line: int | None = None) -> None:
    grid = grid_of(context)
    table, row = grid.cells.table, grid.cells.row_of(grid.cursor_place()[0] if line is None else line)
    if row is None:
        return
    name = QLineEdit(context.session.project.recipe.roles.row_label(table, row))

    def accepted() -> None:
        change = assignments.rename_row(int(table.row_ids[row]), name.text())
        edits.apply(context, "Rename row", change, texts=table.n_rows // 20)

    prompt(context.window, "Rename row", {"&Label": name}, accepted, required=name)


def sort(context: AppContext, descending: bool) -> None:
    grid = grid_of(context)
    table, column = grid.cells.table, grid.cursor_place()[1]
    if column >= table.n_columns:
        return

    def done(rows: np.ndarray) -> None:
        sorting = Sorting(int(table.column_ids[column]), descending, table.row_ids[rows])
        grid.arrange(replace(grid.cells.arrangement, sorting=sorting))

    edits.work_out(
        context, "Sort", lambda _: sorted_rows(table, column, descending), done, texts=table.n_rows
    )


def is_sorted(context: AppContext) -> bool:
    return context.session.is_open and grid_of(context).cells.arrangement.sorting is not None


def unsort(context: AppContext) -> None:
    grid = grid_of(context)
    context.runner.cancel("Sort")
    grid.arrange(replace(grid.cells.arrangement, sorting=None))


def transpose(context: AppContext) -> None:
    table = context.session.project.table
    edits.apply(
        context, "Transpose", transposed, table.n_rows * table.n_columns, table.n_rows * 5 + table.n_columns
    )


def show_summary(context: AppContext) -> None:
    grid = grid_of(context)
    column = grid.cursor_place()[1]
    if column < grid.cells.table.n_columns:
        menu = popup_menu(grid)
        card = QWidgetAction(menu)
        card.setDefaultWidget(QLabel(summary_html(grid.look, column), margin=8))
        menu.addAction(card)
        corner = QPoint(grid.columnViewportPosition(column), -menu.sizeHint().height())
        menu.popup(grid.top.mapToGlobal(corner))


COMMANDS = (
    Command("insert_rows", "&Insert Rows", insert_rows),
    Command("insert_columns", "Insert C&olumns", insert_columns),
    Command("delete_rows", "D&elete Rows", delete_rows, has_selected_rows),
    Command("delete_columns", "Delete Col&umns", delete_columns, has_selected_columns),
    Command("rename_row", "Rename Ro&w…", rename_row),
    Command("rename_column", "&Rename Column…", rename_column),
    Command(
        "sort_ascending",
        "&Sort Ascending",
        lambda context: sort(context, False),
        tip="The fit does not change.",
    ),
    Command(
        "sort_descending",
        "Sort &Descending",
        lambda context: sort(context, True),
        tip="The fit does not change.",
    ),
    Command("unsort", "Origi&nal Order", unsort, is_sorted),
    Command("transpose", "&Transpose", transpose, tip="Make the rows columns, and the columns rows."),
    Command("column_summary", "Column Summar&y", show_summary, shortcut="Ctrl+I"),
)
