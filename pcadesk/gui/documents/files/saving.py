"""Saves the open project, and asks first if someone else has changed its file."""

import logging
from collections.abc import Callable
from functools import partial
from pathlib import Path

from pcadesk.analysis.model import Model
from pcadesk.analysis.result import Result
from pcadesk.base.atomic import ChangedOnDisk, replacing, spare_inputs, stamp_of
from pcadesk.base.progress import Progress
from pcadesk.base.translation import tr
from pcadesk.gui.app.context import CHANGES, AppContext
from pcadesk.gui.documents.choosing import FileKind, choose_output
from pcadesk.gui.documents.files import recent
from pcadesk.gui.documents.writing import lane_of, write
from pcadesk.gui.widgets import messages
from pcadesk.project.archive.file import save_project
from pcadesk.project.archive.paths import SUFFIX, source_paths

Then = Callable[[], object]


def save(context: AppContext, then: Then = lambda: None) -> None:
    if path := context.session.path:
        _save_to(context, path, None, then)
    else:
        save_as(context, then)


def save_as(context: AppContext, then: Then = lambda: None) -> None:
    def chosen(path: Path, _: FileKind) -> None:
        # The dialog has asked about replacing the file, but not about a change to the project's own.
        _save_to(context, path, None if path == context.session.path else stamp_of(path), then)

    choose_output(
        context, tr("Save the project"), "", [FileKind("project", tr("pcadesk project"), SUFFIX)], chosen
    )


def _save_to(context: AppContext, path: Path, agreed: str | None, then: Then) -> None:
    """`agreed` is the stamp of the file that the user has agreed to replace. None means the Document's."""
    context.runner.after((lane_of(path), CHANGES), partial(_write, context, path, agreed, then))


def _write(context: AppContext, path: Path, agreed: str | None, then: Then) -> None:
    session = context.session
    document, project, revision = session.document, session.project, session.revision
    # An analysis that has not been fitted is saved without a model, and is not fitted for this.
    fitted = {
        each.id: session.fits.known(project, each.id).model or session.fresh(each.id)
        for each in project.analyses
    }
    is_own_file = path == document.path
    expected = document.stamp if agreed is None else agreed

    def work(progress: Progress) -> str:
        spare_inputs(path, *source_paths(project))
        with replacing(path, expected) as temporary:
            models = {key: model for key, each in fitted.items() if (model := _model_of(each))}
            save_project(temporary, project, models, progress)
            stamp = stamp_of(temporary)  # a rename keeps it; afterwards the file could be someone else's
        if is_own_file:
            document.stamp = stamp  # here, since a Cancel that comes too late drops `done`
        return stamp

    def done(stamp: str) -> None:
        recent.remember(context.settings, path)
        context.say(tr("Saved “{name}”.", name=path.name))
        session.mark_saved(revision, path, stamp)
        then()

    def failed(error: BaseException) -> None:
        if isinstance(error, ChangedOnDisk) and session.document is document:
            _ask_to_replace(context, path, then)
        else:
            messages.show_failure(context.window, error)

    write(context, tr("Saving"), path, work, done, failed)


def _ask_to_replace(context: AppContext, path: Path, then: Then) -> None:
    question = tr(
        "“{name}” has changed on disk since you opened it. Saving would lose those changes.", name=path.name
    )
    answers = {
        tr("Save As…"): partial(save_as, context, then),
        tr("Replace"): partial(_save_to, context, path, stamp_of(path), then),
    }
    messages.ask(context.window, question, answers)


def _model_of(fitted: Result | Model | None) -> Model | None:
    """A model can be made again, and must never stand in the way of saving the work."""
    if isinstance(fitted, Result) and not fitted.has_scores:
        return None
    try:
        return fitted.quick_model if isinstance(fitted, Result) else fitted
    except Exception:
        logging.getLogger("pcadesk").exception("The project is saved without its model")  # not shown
        return None
