"""Saves or copies a plot as the screen shows it, laid out afresh for paper."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtGui import QGuiApplication, QImage

from pcadesk.analysis.result import Result
from pcadesk.base.errors import PcadeskError
from pcadesk.base.progress import Progress
from pcadesk.figure.marks import Figure
from pcadesk.gui.app.context import AppContext
from pcadesk.gui.documents.choosing import FileKind, choose_output, with_first
from pcadesk.gui.documents.export.current import export, with_scene
from pcadesk.gui.documents.export.figure_dialog import FigureDialog, saved_paper
from pcadesk.gui.documents.export.figure_preview import picture_of
from pcadesk.gui.widgets import messages
from pcadesk.plots import PLOTS
from pcadesk.plots.parts.plot import Scene, touched
from pcadesk.report.figure_file import Paper, write_figure

_KINDS = (
    FileKind("pdf", "PDF", ".pdf"),
    FileKind("svg", "SVG", ".svg"),
    FileKind("png", "PNG", ".png"),
    FileKind("tiff", "TIFF", ".tif"),
)


def export_figure(context: AppContext, plot_id: str) -> None:
    def ask(scene: Scene, own: Figure) -> None:
        dialog = FigureDialog(
            context, own, context.session.project.panel(context.panel_id).settings.get(plot_id, {})
        )

        def accepted() -> None:
            if not _still_current(context, scene.result):
                return
            figure, paper, titles = dialog.figure(), dialog.paper(), dialog.titles()
            context.apply(
                "Edit titles", lambda project: project.with_settings(context.panel_id, plot_id, **titles)
            )
            if dialog.copies:
                _copy(context, figure, paper)
            else:
                _save(context, figure, paper, plot_id)

        dialog.accepted.connect(accepted)
        messages.show(dialog)

    _with_figure(context, plot_id, ask)


def copy_figure(context: AppContext, plot_id: str) -> None:
    """At the size last chosen in the dialog."""

    def copy(scene: Scene, own: Figure) -> None:
        _copy(
            context,
            touched(own, context.session.project.panel(context.panel_id).settings.get(plot_id, {})),
            saved_paper(context.settings),
        )

    _with_figure(context, plot_id, copy)


def _with_figure(context: AppContext, plot_id: str, then: Callable[[Scene, Figure], object]) -> None:
    """`then` gets the figure before the user's touches."""

    def work(scene: Scene, progress: Progress) -> Figure:
        figure = PLOTS[plot_id].figure(
            replace(scene, progress=progress), scene.project.panel(context.panel_id).settings.get(plot_id, {})
        )
        if figure.message:
            raise PcadeskError(figure.message)
        return figure

    def start(scene: Scene) -> None:
        def done(figure: Figure) -> None:
            if context.session.current is scene.result:
                then(scene, figure)
            else:
                with_scene(context, start)

        context.runner.run("export figure", "Preparing the figure", partial(work, scene), done)

    with_scene(context, start)


def _save(context: AppContext, figure: Figure, paper: Paper, ending: str) -> None:
    kinds, result = with_first(_KINDS, context.settings.value("export/figure")), context.session.current

    def chosen(path: Path, kind: FileKind) -> None:
        context.settings.setValue("export/figure", kind.id)
        if _still_current(context, result):
            export(context, path, partial(write_figure, figure, path, paper))

    choose_output(context, "Save the figure", ending, kinds, chosen)


def _copy(context: AppContext, figure: Figure, paper: Paper) -> None:
    def copied(image: QImage) -> None:
        QGuiApplication.clipboard().setImage(image)
        context.say(f"Copied the figure, {paper.width:g} × {paper.height:g} mm.")

    context.runner.run("copy figure", "Copying", partial(picture_of, figure, paper), copied)


def _still_current(context: AppContext, result: Result | None) -> bool:
    if context.session.current is not result:
        messages.tell(context.window, "The results have changed meanwhile, so nothing was exported.")
    return context.session.current is result
