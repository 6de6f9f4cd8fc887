"""Every command of the data table."""

from PySide6.QtGui import QKeySequence

from pcadesk.gui.app import role_commands, row_commands
from pcadesk.gui.app.context import AppContext, Command
from pcadesk.gui.table.commands import cells, shape
from pcadesk.gui.table.panel import TablePanel

_Key = QKeySequence.StandardKey


def _panel(context: AppContext) -> TablePanel:
    panel = context.window.findChild(TablePanel)
    assert panel is not None
    panel.show()  # an enlarged plot may have taken its place
    return panel


COMMANDS: tuple[Command, ...] = (
    *cells.COMMANDS,
    *row_commands.COMMANDS,
    *shape.COMMANDS,
    *role_commands.COMMANDS,
    Command("find", "&Find…", lambda context: _panel(context).find_bar.open(), shortcut=_Key.Find),
    Command("replace", "&Replace…", lambda context: _panel(context).find_bar.open(), shortcut=_Key.Replace),
    Command(
        "find_next",
        "Find Ne&xt",
        lambda context: _panel(context).find_bar.find_next(),
        shortcut=_Key.FindNext,
    ),
    Command(
        "filter",
        "&Filter Rows…",
        lambda context: _panel(context).filter_bar.open(),
        shortcut="Ctrl+Shift+L",
        tip="Show only some rows. The fit does not change.",
    ),
)

EDIT_MENU = "cut copy copy_with_names copy_rows paste clear fill_down - find find_next replace - select_all"
DATA_MENU = (
    "exclude include include_all keep_only supplementary name_group - "
    "insert_rows insert_columns delete_rows delete_columns rename_row rename_column transpose - "
    "set_role column_summary - sort_ascending sort_descending unsort filter"
)
