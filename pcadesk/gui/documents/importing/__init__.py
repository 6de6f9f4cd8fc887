"""Bringing data in: opening, import options, reloading and joining."""

from pcadesk.base.translation import tr
from pcadesk.gui.app.context import Command
from pcadesk.gui.documents.importing.join_dialog import start_join
from pcadesk.gui.documents.importing.reloading import (
    can_read_again,
    has_hidden_cells,
    has_source,
    reload,
    show_options,
    skip_hidden,
)

COMMANDS = (
    Command(
        "import_options",
        tr("Import O&ptions…"),
        show_options,
        can_read_again,
        tip=tr("Choose the sheet, header row, range, delimiter, decimal mark, encoding or orientation."),
    ),
    Command(
        "reload",
        tr("Reload &from File"),
        reload,
        has_source,
        "F5",
        tr("Your edits, roles, plots and exclusions are kept."),
    ),
    Command("skip_hidden", tr("Leave Out the Sheet's &Hidden Cells"), skip_hidden, has_hidden_cells),
    Command("join", tr("&Join by Label…"), start_join, tip=tr("Add groups from another sheet or file.")),
)
