"""Exports the whole analysis: as a workbook, a report or a script."""

from pathlib import Path

from PySide6.QtGui import QGuiApplication

from pcadesk.gui.app.context import AppContext
from pcadesk.gui.documents.choosing import Kinds, choose_output, document_name
from pcadesk.gui.documents.export.current import export_scene, with_scene
from pcadesk.plots.parts.plot import Scene


def export_workbook(context: AppContext) -> None:
    _export(context, "Export the workbook", "results", {"Excel workbook": ".xlsx"})


def export_report(context: AppContext) -> None:
    _export(context, "Export the report", "report", {"PDF": ".pdf", "Web page": ".html"})


def copy_python(context: AppContext) -> None:
    from pcadesk.report.script import script

    def copied(text: str) -> None:
        QGuiApplication.clipboard().setText(text)
        context.say("Copied a Python script that gives these scores.")

    def start(scene: Scene) -> None:
        session = context.session
        saved = None if session.modified else session.path
        context.runner.run("script", "Writing the script", lambda p: script(scene.result, saved, p), copied)

    with_scene(context, start)


def _export(context: AppContext, title: str, ending: str, kinds: Kinds) -> None:
    from pcadesk.report.report import write_report

    def chosen(path: Path, kind: str) -> None:
        name = document_name(context)
        export_scene(context, path, lambda scene, progress: write_report(scene, name, path, progress))

    choose_output(context, title, ending, kinds, chosen)
