"""Adds the rows of a second file as new samples."""

from functools import partial
from pathlib import Path

from pcadesk.analysis.projection import Projection
from pcadesk.base.translation import tr, tr_count
from pcadesk.base.words import quoted
from pcadesk.data.table import Table
from pcadesk.gui.app import edits
from pcadesk.gui.app.context import AppContext, Command, has_project
from pcadesk.gui.app.samples import has_scores
from pcadesk.gui.documents.choosing import TABLE_FILTERS, choose_existing
from pcadesk.gui.documents.importing.opening import open_table
from pcadesk.gui.widgets import messages
from pcadesk.project.changes.new_samples import (
    add_new_samples,
    has_new_samples,
    lacking_variables,
    remove_new_samples,
)
from pcadesk.project.project import Project


def add_file(context: AppContext, path: Path) -> None:
    """The rows are tried on the model first, so that a file that lacks a column is refused at once."""

    def read(table: Table) -> None:
        if result := context.session.result:
            context.runner.run(
                "new_samples", tr("Projecting"), partial(result.project, table), partial(add, table)
            )

    def add(table: Table, tried: Projection) -> None:
        revision = context.session.revision
        edits.apply_slowly(context, tr("Add New Samples"), add_new_samples(table))
        context.after_edits(lambda: None if context.session.revision is revision else tell(tried))

    def tell(tried: Projection) -> None:
        context.say(
            tr_count(
                "Added {count:,} new sample. The Verdicts tab says which pass.",
                "Added {count:,} new samples. The Verdicts tab says which pass.",
                tried.table.n_rows,
            )
        )
        for notice in tried.notices:
            if notice.id == "new_units":  # the table has one unit for a column, so this is said only now
                messages.tell(context.window, str(notice))
        if lacking := _lacking_elsewhere(context.session.project, tried.table):
            messages.tell(context.window, lacking)

    open_table(context, path, then=read)


def _lacking_elsewhere(project: Project, rows: Table) -> str:
    """The current analysis has accepted the rows, so whatever it lacks too is of no use to a fit."""
    unused = set(lacking_variables(project.table, project.analysis, rows))
    for analysis in project.analyses:
        if names := [name for name in lacking_variables(project.table, analysis, rows) if name not in unused]:
            return tr(
                "The new samples lack {names}, which “{analysis}” uses. "
                "Its verdicts rest on the other variables alone.",
                names=quoted(names),
                analysis=analysis.name,
            )
    return ""


COMMANDS = (
    Command(
        "new_samples",
        tr("Project &New Samples…"),
        lambda context: choose_existing(
            context, tr("New samples"), TABLE_FILTERS, partial(add_file, context)
        ),
        has_scores,
        tip=tr("Add the rows of a second file, to be judged by this model without changing it"),
    ),
    Command(
        "remove_new_samples",
        tr("&Remove New Samples"),
        lambda context: edits.apply_to_all(context, tr("Remove New Samples"), remove_new_samples),
        lambda context: has_project(context) and has_new_samples(context.session.project),
    ),
)
