"""Adds the rows of a second file as new samples."""

from functools import partial
from pathlib import Path

from pcadesk.analysis.projection import Projection
from pcadesk.base.words import counted
from pcadesk.data.table import Table
from pcadesk.gui.app import edits
from pcadesk.gui.app.context import AppContext, Command, has_project
from pcadesk.gui.app.samples import has_scores
from pcadesk.gui.documents.choosing import TABLE_FILTERS, choose_existing
from pcadesk.gui.documents.importing.opening import open_table
from pcadesk.gui.widgets import messages
from pcadesk.project.changes.new_samples import add_new_samples, has_new_samples, remove_new_samples


def add_file(context: AppContext, path: Path) -> None:
    """The rows are tried on the model first, so that a file that lacks a column is refused at once."""

    def read(table: Table) -> None:
        if result := context.session.result:
            context.runner.run(
                "new samples", "Projecting", partial(result.project, table), partial(add, table)
            )

    def add(table: Table, tried: Projection) -> None:
        revision = context.session.revision
        edits.apply_slowly(context, "Add New Samples", add_new_samples(table))
        context.after_edits(lambda: None if context.session.revision is revision else tell(tried))

    def tell(tried: Projection) -> None:
        context.say(f"Added {counted(tried.table.n_rows, 'new sample')}. The Verdicts tab says which pass.")
        for notice in tried.notices:
            if notice.id == "new_units":  # the table has one unit for a column, so this is said only now
                messages.tell(context.window, str(notice))

    open_table(context, path, then=read)


COMMANDS = (
    Command(
        "new_samples",
        "Project &New Samples…",
        lambda context: choose_existing(context, "New samples", TABLE_FILTERS, partial(add_file, context)),
        has_scores,
        tip="Add the rows of a second file, to be judged by this model without changing it",
    ),
    Command(
        "remove_new_samples",
        "&Remove New Samples",
        lambda context: edits.apply_to_all(context, "Remove New Samples", remove_new_samples),
        lambda context: has_project(context) and has_new_samples(context.session.project),
    ),
)
