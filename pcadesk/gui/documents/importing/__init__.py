"""Bringing data in: opening, import options, reloading and joining."""

from pcadesk.gui.app.context import Command
from pcadesk.gui.documents.importing.join_dialog import start_join
from pcadesk.gui.documents.importing.reloading import has_source, reload, show_options

COMMANDS = (
    Command(
        "import_options",
        "Import O&ptions…",
        show_options,
        has_source,
        tip="Choose the sheet, header row, range, delimiter, decimal mark, encoding or orientation.",
    ),
    Command(
        "reload",
        "Reload &from File",
        reload,
        has_source,
        "F5",
        "Your edits, roles, plots and exclusions are kept.",
    ),
    Command("join", "&Join by Label…", start_join, tip="Add groups from another sheet or file."),
)
