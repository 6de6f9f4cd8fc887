"""Every command of the data table."""

from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QKeySequence

from pcadesk.base.translation import tr
from pcadesk.gui.app import answers_dialog, role_commands, row_commands
from pcadesk.gui.app.context import AppContext, Command
from pcadesk.gui.table.commands import cells, formulas, shape, sorting
from pcadesk.gui.table.panel import TablePanel

_Key = QKeySequence.StandardKey


def commands(panel: TablePanel) -> tuple[Command, ...]:
    def use_bar(action: Callable[[], object], _: AppContext) -> None:
        panel.grid.room_needed.emit()  # an enlarged plot may have taken its place
        action()

    find, find_next = partial(use_bar, panel.find_bar.open), partial(use_bar, panel.find_bar.find_next)
    return (
        *cells.commands(panel.grid),
        *shape.commands(panel.grid),
        *formulas.COMMANDS,
        *sorting.commands(panel.grid),
        *row_commands.COMMANDS,
        *role_commands.COMMANDS,
        *answers_dialog.COMMANDS,
        Command("find", tr("&Find…"), find, shortcut=_Key.Find),
        Command("replace", tr("&Replace…"), find, shortcut=_Key.Replace),
        Command("find_next", tr("Find Ne&xt"), find_next, shortcut=_Key.FindNext),
        Command(
            "filter",
            tr("&Filter Rows…"),
            partial(use_bar, panel.filter_bar.open),
            shortcut="Ctrl+Shift+L",
            tip=tr("Show only some rows. The fit does not change."),
        ),
    )


EDIT_MENU = "cut copy copy_with_names copy_rows paste clear fill_down - find find_next replace - select_all"
ROWS_MENU = "exclude give_reason include include_all supplementary name_group"
SHAPE_MENU = "insert_rows insert_columns - delete_rows delete_columns - rename_row rename_column"
COLUMNS_MENU = "transpose add_formula edit_formula - set_role score_answers column_summary"
SORT_MENU = "sort_ascending sort_descending unsort"
