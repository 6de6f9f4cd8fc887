"""Reads the source file again, as one undo step, and never drops the user's edits unasked."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from pcadesk.base.errors import PcadeskError
from pcadesk.base.words import counted
from pcadesk.data.source import ReadOptions, Source
from pcadesk.data.table import Table
from pcadesk.gui.desk import Desk
from pcadesk.gui.dialogs import messages
from pcadesk.gui.importing.opening import choose_options, open_table
from pcadesk.project.changes.editing import is_edited
from pcadesk.project.changes.reload import Reloaded, reloaded


def source_of(desk: Desk) -> Source | None:
    return desk.session.project.table.source if desk.session.is_open else None


def has_source(desk: Desk) -> bool:
    source = source_of(desk)
    return bool(source and source.path)


def reload(desk: Desk, options: ReadOptions | None = None) -> None:
    """With other options, or else those that were used before."""
    path, source = _file(desk)
    read = desk.while_open(partial(_offer, desk, "Reload" if options is None else "Import options"))
    # The sheet is held, since one that was added since could win the automatic choice.
    open_table(desk, path, options or replace(source.asked, sheet=source.used.sheet), read)


def show_options(desk: Desk) -> None:
    path, source = _file(desk)
    choose_options(desk, path, source.asked, partial(reload, desk))


def _file(desk: Desk) -> tuple[Path, Source]:
    source = source_of(desk)
    if source is None or source.path is None:
        raise PcadeskError("This table did not come from a file.")
    return Path(source.path), source


def _offer(desk: Desk, label: str, fresh: Table, agreed: Table | None = None) -> None:
    """`agreed` is the table whose edits the user has agreed to drop."""
    before = desk.session.project
    if is_edited(before) and before.table is not agreed:
        question = (
            "You have edited this table. Reading the file again replaces your edits with what it holds. "
            "Roles, exclusions, plots and the columns that you added are kept, and Undo brings edits back."
        )
        messages.ask(
            desk.window, question, {"Replace My Edits": lambda: _offer(desk, label, fresh, before.table)}
        )
        return

    def done(outcome: Reloaded) -> None:
        if desk.session.project is before:
            _apply(desk, label, outcome)
        else:
            _offer(desk, label, fresh, agreed)

    desk.runner.run("reload", label, lambda _: reloaded(before, fresh), desk.while_open(done))


def _apply(desk: Desk, label: str, outcome: Reloaded) -> None:
    desk.apply(label, lambda _: outcome.project)
    desk.say(f"Read again: {counted(outcome.project.table.n_rows, 'row')}.")
    if outcome.unmatched:
        messages.tell(desk.window, outcome.unmatched)
