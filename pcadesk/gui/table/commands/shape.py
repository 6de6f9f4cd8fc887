"""The commands for whole rows and columns: insert, delete, rename and transpose."""

from functools import partial

from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QLabel, QLineEdit, QWidgetAction

from pcadesk.base.translation import tr, tr_count
from pcadesk.gui.app import edits
from pcadesk.gui.app.context import AppContext, Command, has_selected_columns, has_selected_rows
from pcadesk.gui.table.grid import DataGrid
from pcadesk.gui.table.summary import summary_html
from pcadesk.gui.widgets.basic import popup_menu
from pcadesk.gui.widgets.prompt import prompt
from pcadesk.project.changes import assignments, editing


def insert_rows(grid: DataGrid, context: AppContext) -> None:
    """As many as are selected, above them."""
    lines = grid.blocks()[-1][0]
    number = 1 if len(lines) == grid.cells.rowCount() else len(lines)
    before = int(grid.cells.area([lines.start], [], growing=True).row_ids[0])
    edits.apply_to_all(
        context,
        tr_count("Insert {count:,} row", "Insert {count:,} rows", number),
        editing.insert_rows(before, number),
    )


def insert_columns(grid: DataGrid, context: AppContext) -> None:
    columns = grid.blocks()[-1][1]
    number = 1 if len(columns) == grid.cells.columnCount() else len(columns)
    before = int(grid.cells.area([], [columns.start], growing=True).column_ids[0])
    change = editing.insert_columns(before, number)
    edits.apply(
        context,
        tr_count("Insert {count:,} column", "Insert {count:,} columns", number),
        change,
        grid.cells.table.n_rows * number,
    )


def delete_rows(context: AppContext) -> None:
    rows = context.session.target_rows
    edits.apply_to_all(
        context,
        tr_count("Delete {count:,} row", "Delete {count:,} rows", len(rows)),
        editing.delete_rows(rows),
    )


def delete_columns(context: AppContext) -> None:
    columns = context.session.selection.columns
    edits.apply(
        context,
        tr_count("Delete {count:,} column", "Delete {count:,} columns", len(columns)),
        editing.delete_columns(columns),
    )


def rename_column(grid: DataGrid, context: AppContext, column: int | None = None) -> None:
    table, column = grid.cells.table, grid.cursor_place()[1] if column is None else column
    column_id = int(grid.cells.area([], [column], growing=True).column_ids[0])
    name, unit = (
        QLineEdit(texts[column] if column < table.n_columns else "") for texts in (table.names, table.units)
    )

    def accepted() -> None:
        edits.apply(context, tr("Rename column"), editing.rename_column(column_id, name.text(), unit.text()))

    prompt(
        context.window, tr("Rename column"), {tr("&Name"): name, tr("&Unit"): unit}, accepted, required=name
    )


def rename_row(grid: DataGrid, context: AppContext, line: int | None = None) -> None:
    table, row = grid.cells.table, grid.cells.row_of(grid.cursor_place()[0] if line is None else line)
    if row is None:
        return
    name = QLineEdit(context.session.project.recipe.roles.row_label(table, row))

    def accepted() -> None:
        change = assignments.rename_row(int(table.row_ids[row]), name.text())
        edits.apply(context, tr("Rename row"), change, texts=table.n_rows // 20)

    prompt(context.window, tr("Rename row"), {tr("&Label"): name}, accepted, required=name)


def show_summary(grid: DataGrid, context: AppContext) -> None:
    column = grid.cursor_place()[1]
    if column < grid.cells.table.n_columns:
        menu = popup_menu(grid)
        card = QWidgetAction(menu)
        card.setDefaultWidget(QLabel(summary_html(grid.look, column), margin=8))
        menu.addAction(card)
        corner = QPoint(grid.columnViewportPosition(column), -menu.sizeHint().height())
        menu.popup(grid.top.mapToGlobal(corner))


def commands(grid: DataGrid) -> tuple[Command, ...]:
    return (
        Command("insert_rows", tr("&Insert Rows"), partial(insert_rows, grid)),
        Command("insert_columns", tr("Insert C&olumns"), partial(insert_columns, grid)),
        Command("delete_rows", tr("D&elete Rows"), delete_rows, has_selected_rows),
        Command("delete_columns", tr("Delete Col&umns"), delete_columns, has_selected_columns),
        Command("rename_row", tr("Rename Ro&w…"), partial(rename_row, grid)),
        Command("rename_column", tr("&Rename Column…"), partial(rename_column, grid)),
        Command(
            "transpose",
            tr("&Transpose"),
            edits.transpose,
            tip=tr("Make the rows columns, and the columns rows."),
        ),
        Command("column_summary", tr("Column Summar&y"), partial(show_summary, grid), shortcut="Ctrl+I"),
    )
