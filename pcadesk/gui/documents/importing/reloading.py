"""Reads the source file again, as one undo step, and never drops the user's edits unasked."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from pcadesk.base.errors import PcadeskError
from pcadesk.base.words import counted
from pcadesk.data.source import ReadOptions, Source
from pcadesk.data.table import Table
from pcadesk.gui.app.context import AppContext
from pcadesk.gui.documents.importing.opening import choose_options, open_table
from pcadesk.gui.widgets import messages
from pcadesk.project.changes.editing import is_edited
from pcadesk.project.changes.reload import Reloaded, reloaded


def source_of(context: AppContext) -> Source | None:
    return context.session.project.table.source if context.session.is_open else None


def has_source(context: AppContext) -> bool:
    source = source_of(context)
    return bool(source and source.path)


def reload(context: AppContext, options: ReadOptions | None = None) -> None:
    """With other options, or else those that were used before."""
    path, source = _file(context)
    read = partial(_offer, context, "Reload" if options is None else "Import options")
    # The sheet is held, since one that was added since could win the automatic choice.
    open_table(context, path, options or replace(source.asked, sheet=source.used.sheet), read)


def show_options(context: AppContext) -> None:
    path, source = _file(context)
    choose_options(context, path, source.asked, partial(reload, context))


def _file(context: AppContext) -> tuple[Path, Source]:
    source = source_of(context)
    if source is None or source.path is None:
        raise PcadeskError("This table did not come from a file.")
    return Path(source.path), source


def _offer(context: AppContext, label: str, fresh: Table, agreed: Table | None = None) -> None:
    """`agreed` is the table whose edits the user has agreed to drop."""
    before = context.session.project
    if is_edited(before) and before.table is not agreed:
        question = (
            "You have edited this table. Reading the file again replaces your edits with what it holds. "
            "Roles, exclusions, plots and the columns that you added are kept, and Undo brings edits back."
        )
        messages.ask(
            context.window,
            question,
            {"Replace My Edits": lambda: _offer(context, label, fresh, before.table)},
        )
        return

    def done(outcome: Reloaded) -> None:
        if context.session.project is before:
            _apply(context, label, outcome)
        else:
            _offer(context, label, fresh, agreed)

    context.runner.run("reload", label, lambda _: reloaded(before, fresh), done)


def _apply(context: AppContext, label: str, outcome: Reloaded) -> None:
    context.apply(label, lambda _: outcome.project)
    context.say(f"Read again: {counted(outcome.project.table.n_rows, 'row')}.")
    if outcome.unmatched:
        messages.tell(context.window, outcome.unmatched)
