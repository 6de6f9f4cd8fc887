"""Hands an export the Result of the project as it is now, and never an older one."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from pcadesk.base.progress import Progress
from pcadesk.base.translation import tr
from pcadesk.base.words import sentences
from pcadesk.gui.app import fitting
from pcadesk.gui.app.context import CHANGES, AppContext
from pcadesk.gui.documents.writing import write
from pcadesk.gui.widgets import messages
from pcadesk.plots.parts.plot import Scene
from pcadesk.report.font_notices import watching_fonts
from pcadesk.session.session import scene_of


def with_scene(context: AppContext, then: Callable[[Scene], object], analysis_id: int | None = None) -> None:
    """Of the current analysis, unless another is given. Waits for a refit that is under way."""
    session = context.session
    analysis_id = analysis_id or session.project.current

    def go() -> None:
        if result := session.fresh(analysis_id):
            then(scene_of(session, result, analysis_id))
        else:
            why = session.problem_of(analysis_id) or tr("The results are out of date.")
            messages.tell(context.window, sentences(tr("Nothing was exported."), str(why)))

    context.finish_typing()
    context.runner.after((fitting.LANE, CHANGES), go)


def export(context: AppContext, path: Path, work: Callable[[Progress], object]) -> None:
    def watched(progress: Progress) -> list[str]:
        with watching_fonts() as lacking:
            work(progress)
        return lacking.sentences

    write(
        context,
        tr("Exporting"),
        path,
        watched,
        partial(announce, context, tr("Exported “{name}”.", name=path.name)),
    )


def announce(context: AppContext, done: str, notes: list[str]) -> None:
    context.say(done)
    if notes:
        messages.tell(context.window, "\n\n".join([done, *notes]))


def export_scene(context: AppContext, path: Path, work: Callable[[Scene, Progress], object]) -> None:
    with_scene(context, lambda scene: export(context, path, lambda progress: work(scene, progress)))
