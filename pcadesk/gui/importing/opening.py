"""Reads a file or the clipboard off the GUI thread, and asks if it can be read in two ways."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from pcadesk.analysis.recipe import Recipe
from pcadesk.data.source import ReadOptions
from pcadesk.data.table import Table
from pcadesk.errors import Question
from pcadesk.formats import read
from pcadesk.gui.desk import Desk
from pcadesk.gui.dialogs import messages
from pcadesk.gui.table.clipboard import Pasted
from pcadesk.progress import Progress
from pcadesk.project.changes import new_project
from pcadesk.project.project import Project

_AUTOMATIC = ReadOptions()
_Then = Callable[[Table], object]


def open_table(
    desk: Desk, path: Path | str, options: ReadOptions = _AUTOMATIC, then: _Then | None = None
) -> None:
    """Starts a new Project with the table, unless `then` takes it. A failure leaves the open one alone."""
    _read(desk, f"Reading {Path(path).name}", partial(read.read_table, Path(path)), options, then, saved=True)


def open_clipboard(desk: Desk, then: _Then | None = None) -> None:
    pasted = Pasted.take()

    def reader(options: ReadOptions, _: Progress) -> Table:
        return read.read_pasted(pasted.text, options)

    _read(desk, "Reading the clipboard", reader, pasted.options(), then, saved=False)


def _read(
    desk: Desk,
    label: str,
    reader: Callable[[ReadOptions, Progress], Table],
    options: ReadOptions,
    then: _Then | None,
    saved: bool,
) -> None:
    def work(progress: Progress) -> Project:
        table = reader(options, progress)
        return Project(table, Recipe()) if then else new_project(table)

    def done(project: Project) -> None:
        if then:
            then(project.table)
        else:
            desk.session.open(project, saved=saved)

    def failed(error: Exception) -> None:
        if not isinstance(error, Question):
            messages.show_failure(desk.window, error)
            return
        again = partial(_read, desk, label, reader, then=then, saved=saved)
        answers = {
            answer.label: partial(again, replace(options, **answer.options)) for answer in error.answers
        }
        messages.ask(desk.window, str(error), answers)

    desk.runner.run("open", label, work, done, failed)
