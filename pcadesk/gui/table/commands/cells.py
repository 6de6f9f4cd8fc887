"""The commands that act on the selected cells: cut, copy, clear and fill down."""

from collections.abc import Callable

import numpy as np
from PySide6.QtGui import QKeySequence

from pcadesk.base.arrays import NO_IDS
from pcadesk.base.progress import Progress
from pcadesk.base.words import counted
from pcadesk.data.edits.shape import take
from pcadesk.gui.app import clipboard, edits
from pcadesk.gui.app.context import AppContext, Command, always, has_selected_rows
from pcadesk.gui.table.commands.pasting import paste
from pcadesk.gui.table.grid import OWN_KEYS, grid_of
from pcadesk.gui.widgets.numerals import decimal_mark
from pcadesk.project.changes import editing
from pcadesk.project.changes.editing import Area
from pcadesk.project.project import Change

_Key = QKeySequence.StandardKey


def copy(context: AppContext, header: bool = False) -> None:
    """The grid's own selection, or else the rows or columns that were selected elsewhere."""
    grid, selection = grid_of(context), context.session.selection
    if grid.ranges():
        _copy(context, grid.cells.area(grid.picked_rows(), grid.picked_columns()), header)
    elif len(selection.rows):
        copy_rows(context)
    elif len(selection.columns):
        columns = np.flatnonzero(grid.look.columns)
        _copy(context, grid.cells.area(range(len(grid.cells.rows)), columns), header=True)
    elif areas := grid.areas():
        _copy(context, areas[0], header)


def copy_rows(context: AppContext) -> None:
    table = context.session.project.table
    rows = grid_of(context).in_order(context.session.selection.rows)
    _copy(context, Area(table.row_ids[rows], table.column_ids), header=True)


def cut(context: AppContext) -> None:
    """The cells are cleared only once they are safely on the clipboard."""
    grid = grid_of(context)
    if areas := grid.areas():
        whole = grid.cells.area(grid.picked_rows(), grid.picked_columns()) if len(areas) > 1 else areas[0]
        _copy(context, whole, header=False, then=lambda: _edit(context, "Cut", editing.clear(areas), areas))


def clear(context: AppContext) -> None:
    areas = grid_of(context).areas()
    _edit(context, "Clear", editing.clear(areas), areas)


def fill_down(context: AppContext) -> None:
    """A selection one row high is filled from the row above it."""
    grid = grid_of(context)
    blocks = [(range(max(ls.start - 1, 0), ls.stop) if len(ls) == 1 else ls, cs) for ls, cs in grid.blocks()]
    areas = [grid.cells.area(*block) for block in blocks]
    _edit(context, "Fill down", editing.fill_down(areas), areas)


def _copy(context: AppContext, area: Area, header: bool, then: Callable[[], object] = lambda: None) -> None:
    clipboard.check_size(area.size)
    table, decimal = context.session.project.table, decimal_mark()

    def done(copied: clipboard.Copied) -> None:
        clipboard.put(copied)
        context.say(
            f"Copied {counted(len(area.row_ids), 'row')} × {counted(len(area.column_ids), 'column')}."
        )
        then()

    def work(progress: Progress) -> clipboard.Copied:
        return clipboard.as_text(take(table, *area.place(table)), header, decimal, progress)

    edits.work_out(context, "Copy", work, done, texts=area.size // 3)


def _edit(context: AppContext, label: str, change: Change, areas: list[Area]) -> None:
    grid_of(context).show_cursor()
    columns = np.concatenate([NO_IDS, *(area.column_ids for area in areas)])
    texts = len(columns) + sum(area.size for area in areas) // 100
    edits.apply_to_columns(context, label, change, columns, texts)


def _key_name(command: str) -> str:
    return QKeySequence(OWN_KEYS[command][0]).toString(QKeySequence.SequenceFormat.NativeText)


COMMANDS = (
    Command("cut", "Cu&t", cut, shortcut=_Key.Cut),
    Command("copy", "&Copy", copy, shortcut=_Key.Copy),
    Command(
        "copy_with_names",
        "Copy with Column &Names",
        lambda context: copy(context, True),
        shortcut="Ctrl+Shift+C",
    ),
    Command("copy_rows", "Copy Selected Ro&ws", copy_rows, has_selected_rows),
    Command("paste", "&Paste", paste, always, _Key.Paste),
    Command("clear", f"C&lear\t{_key_name('clear')}", clear),
    Command("fill_down", f"Fill &Down\t{_key_name('fill_down')}", fill_down),
    Command(
        "select_all", "Select &All", lambda context: grid_of(context).selectAll(), shortcut=_Key.SelectAll
    ),
)
