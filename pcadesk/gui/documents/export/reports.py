"""Exports the whole analysis: as a workbook, a report or a script."""

from pathlib import Path

from PySide6.QtGui import QGuiApplication

from pcadesk.base.atomic import stamp_of
from pcadesk.base.progress import Progress
from pcadesk.base.translation import tr, tr_as
from pcadesk.gui.app.context import AppContext
from pcadesk.gui.documents.choosing import FileKind, choose_output, document_name, with_first
from pcadesk.gui.documents.export.current import export_scene, with_scene
from pcadesk.gui.widgets import messages
from pcadesk.plots.parts.plot import Scene
from pcadesk.project.report import saved_title

_REPORTS = (
    FileKind("docx", tr("Word document"), ".docx"),
    FileKind("pptx", tr("PowerPoint presentation"), ".pptx"),
    FileKind("pdf", "PDF", ".pdf"),
    FileKind("html", tr("Web page"), ".html"),
)


def export_workbook(context: AppContext) -> None:
    _export(
        context,
        tr("Export the workbook"),
        tr_as("in the name of a file", "results"),
        [FileKind("xlsx", tr("Excel workbook"), ".xlsx")],
    )


def export_report(context: AppContext) -> None:
    _export(
        context,
        tr("Export the report"),
        tr_as("in the name of a file", "report"),
        with_first(_REPORTS, context.settings.value("export/report")),
    )


def choose_contents(context: AppContext) -> None:
    from pcadesk.gui.documents.export.report_dialog import ReportDialog

    def ask(scene: Scene) -> None:
        dialog = ReportDialog(context.window, scene, document_name(context))

        def accepted() -> None:
            context.apply(tr("Change the Report"), dialog.applied_to)
            if dialog.exports:
                export_report(context)

        dialog.accepted.connect(accepted)
        messages.show(dialog)

    with_scene(context, ask)


def copy_python(context: AppContext) -> None:
    from pcadesk.report.groups import script_lines
    from pcadesk.report.script import script

    def copied(text: str) -> None:
        QGuiApplication.clipboard().setText(text)
        context.say(tr("Copied a Python script that gives these scores."))

    def start(scene: Scene) -> None:
        session = context.session
        path, stamp = None if session.modified else session.path, session.document.stamp
        name = scene.project.analysis.name if len(scene.project.analyses) > 1 else None

        def work(progress: Progress) -> str:
            # The script may load the project's file only if that still holds what the window shows.
            return script(
                scene.result,
                path if path and stamp_of(path) == stamp else None,
                progress,
                name,
                script_lines(scene),
            )

        context.runner.run("script", tr("Writing the script"), work, copied)

    with_scene(context, start)


def _export(context: AppContext, title: str, ending: str, kinds: list[FileKind]) -> None:
    from pcadesk.report.report import write_report

    def chosen(path: Path, kind: FileKind) -> None:
        if kind in _REPORTS:
            context.settings.setValue("export/report", kind.id)
        name = saved_title(context.session.project) or document_name(context)
        export_scene(
            context, path, lambda scene, progress: write_report(scene, name, path, progress, as_shown=True)
        )

    choose_output(context, title, ending, kinds, chosen)
