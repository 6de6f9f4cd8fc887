"""The commands that act on the selected cells: cut, copy, clear and fill down."""

from collections.abc import Callable
from functools import partial

import numpy as np
from PySide6.QtGui import QKeySequence

from pcadesk.base import phrases
from pcadesk.base.arrays import NO_IDS
from pcadesk.base.progress import Progress
from pcadesk.base.translation import tr
from pcadesk.data.edits.shape import take
from pcadesk.data.table import Table
from pcadesk.gui.app import clipboard, edits
from pcadesk.gui.app.context import EDITS, AppContext, Command, has_selected_rows
from pcadesk.gui.table.grid import OWN_KEYS, DataGrid
from pcadesk.gui.widgets.numerals import decimal_mark
from pcadesk.project.changes import editing
from pcadesk.project.changes.editing import Area
from pcadesk.project.project import Change

_Key = QKeySequence.StandardKey


def copy(grid: DataGrid, context: AppContext, header: bool = False) -> None:
    """The grid's own selection, or else the rows or columns that were selected elsewhere."""
    selection = context.session.selection
    if grid.ranges():
        _copy(context, grid.cells.area(grid.picked_rows(), grid.picked_columns()), header)
    elif len(context.session.target_rows):
        copy_rows(grid, context)
    elif len(selection.columns):
        columns = np.flatnonzero(grid.look.columns)
        _copy(context, grid.cells.area(range(len(grid.cells.rows)), columns), header=True)
    elif areas := grid.areas():
        _copy(context, areas[0], header)


def copy_rows(grid: DataGrid, context: AppContext) -> None:
    table = context.session.project.table
    rows = grid.in_order(context.session.target_rows)
    _copy(context, Area(table.row_ids[rows], table.column_ids), header=True)


def cut(grid: DataGrid, context: AppContext) -> None:
    """The cells are cleared only once they are safely on the clipboard."""
    if areas := grid.areas():
        whole = grid.cells.area(grid.picked_rows(), grid.picked_columns()) if len(areas) > 1 else areas[0]
        _copy(
            context,
            whole,
            header=False,
            then=lambda: _edit(grid, context, tr("Cut"), editing.clear(areas), areas),
        )


def clear(grid: DataGrid, context: AppContext) -> None:
    areas = grid.areas()
    _edit(grid, context, tr("Clear"), editing.clear(areas), areas)


def fill_down(grid: DataGrid, context: AppContext) -> None:
    """A selection one row high is filled from the row above it."""
    blocks = [(range(max(ls.start - 1, 0), ls.stop) if len(ls) == 1 else ls, cs) for ls, cs in grid.blocks()]
    areas = [grid.cells.area(*block) for block in blocks]
    _edit(grid, context, tr("Fill down"), editing.fill_down(areas), areas)


def _copy(context: AppContext, area: Area, header: bool, then: Callable[[], object] = lambda: None) -> None:
    clipboard.check_size(area.size)
    decimal = decimal_mark()

    def done(copied: clipboard.Copied) -> None:
        clipboard.put(copied)
        rows = phrases.rows(len(area.row_ids))
        columns = phrases.columns(len(area.column_ids))
        context.say(tr("Copied {rows} × {columns}.", rows=rows, columns=columns))
        then()

    def work(table: Table, progress: Progress) -> clipboard.Copied:
        return clipboard.as_text(take(table, *area.place(table)), header, decimal, progress)

    edits.read(context, EDITS, tr("Copy"), work, done, texts=area.size // 3)


def _edit(grid: DataGrid, context: AppContext, label: str, change: Change, areas: list[Area]) -> None:
    grid.show_cursor()
    columns = np.concatenate([NO_IDS, *(area.column_ids for area in areas)])
    texts = len(columns) + sum(area.size for area in areas) // 100
    edits.apply_to_columns(context, label, change, columns, texts)


def _key_name(command: str) -> str:
    return "\t" + QKeySequence(OWN_KEYS[command][0]).toString(QKeySequence.SequenceFormat.NativeText)


def commands(grid: DataGrid) -> tuple[Command, ...]:
    return (
        Command("cut", tr("Cu&t"), partial(cut, grid), shortcut=_Key.Cut),
        Command("copy", tr("&Copy"), partial(copy, grid), shortcut=_Key.Copy),
        Command(
            "copy_with_names",
            tr("Copy with Column &Names"),
            partial(copy, grid, header=True),
            shortcut="Ctrl+Shift+C",
        ),
        Command("copy_rows", tr("Copy Selected Ro&ws"), partial(copy_rows, grid), has_selected_rows),
        Command("clear", tr("C&lear") + _key_name("clear"), partial(clear, grid)),
        Command("fill_down", tr("Fill &Down") + _key_name("fill_down"), partial(fill_down, grid)),
        Command("select_all", tr("Select &All"), lambda _: grid.selectAll(), shortcut=_Key.SelectAll),
    )
