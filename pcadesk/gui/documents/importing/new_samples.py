"""Adds the rows of a second file as new samples."""

from functools import partial
from pathlib import Path

from pcadesk.analysis.projection import Projection
from pcadesk.analysis.result import Result
from pcadesk.base.errors import PcadeskError
from pcadesk.base.progress import Progress
from pcadesk.base.translation import tr, tr_count
from pcadesk.base.words import quoted, sentences
from pcadesk.data.source import ReadOptions
from pcadesk.data.table import Table
from pcadesk.formats.new_rows import read_new_rows
from pcadesk.formats.read import read_table
from pcadesk.gui.app import edits
from pcadesk.gui.app.conditions import has_scores
from pcadesk.gui.app.context import AppContext, Command, has_project
from pcadesk.gui.documents.choosing import TABLE_FILTERS, choose_existing
from pcadesk.gui.documents.importing.opening import open_table
from pcadesk.gui.widgets import messages
from pcadesk.project.changes.analyses import class_analyses
from pcadesk.project.changes.new_samples import (
    add_new_samples,
    has_new_samples,
    remove_new_samples,
    unable_analyses,
)
from pcadesk.project.project import Project


def add_file(context: AppContext, path: Path) -> None:
    """The rows are tried on the model first, so that a file that lacks a column is refused at once."""

    def read(table: Table) -> None:
        if result := context.session.result:
            work = partial(_tried, context.session.project, result, table)
            context.runner.run("new_samples", tr("Projecting"), work, lambda found: add(table, *found))

    def add(table: Table, tried: Projection, unable: dict[int, list[str]]) -> None:
        revision = context.session.revision
        edits.apply_slowly(context, tr("Add New Samples"), add_new_samples(table, unable))
        context.after_edits(lambda: None if context.session.revision is revision else tell(tried, unable))

    def tell(tried: Projection, unable: dict[int, list[str]]) -> None:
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
        if unable:
            excluded = tr("The new samples are excluded there, and get no verdicts.")
            messages.tell(context.window, sentences(_lacking(context.session.project, unable), excluded))

    def reader(options: ReadOptions, progress: Progress) -> Table:
        return read_new_rows(lambda each: read_table(path, each, progress), options, fitted)

    fitted = context.session.project.table
    open_table(context, path, then=read, reader=reader)


def _tried(
    project: Project, result: Result, rows: Table, progress: Progress
) -> tuple[Projection, dict[int, list[str]]]:
    """A sample is set against all the classes or none, so the model of each must be able to take it."""
    tried = result.project(rows, progress)
    unable = unable_analyses(project, rows, {project.current: result.model})
    if classes := {
        each.id: unable[each.id] for each in class_analyses(project).values() if each.id in unable
    }:
        raise PcadeskError(_lacking(project, classes))
    return tried, unable


def _lacking(project: Project, unable: dict[int, list[str]]) -> str:
    return tr_count(
        "The new samples lack {names}, which {analyses} needs.",
        "The new samples lack {names}, which {analyses} need.",
        len(unable),
        names=quoted(list(dict.fromkeys(name for names in unable.values() for name in names))),
        analyses=quoted([each.name for each in project.analyses if each.id in unable]),
    )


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
