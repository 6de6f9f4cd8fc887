"""Exports the whole analysis: as a workbook, a report or a script."""

from pathlib import Path

from PySide6.QtGui import QGuiApplication

from pcadesk.gui.desk import Desk
from pcadesk.gui.export.current import export_scene, with_scene
from pcadesk.gui.files.choosing import Kinds, choose_output, document_name
from pcadesk.plots.parts.plot import Scene


def export_workbook(desk: Desk) -> None:
    _export(desk, "Export the workbook", "results", {"Excel workbook": ".xlsx"})


def export_report(desk: Desk) -> None:
    _export(desk, "Export the report", "report", {"PDF": ".pdf", "Web page": ".html"})


def copy_python(desk: Desk) -> None:
    from pcadesk.report.script import script

    def copied(text: str) -> None:
        QGuiApplication.clipboard().setText(text)
        desk.say("Copied a Python script that gives these scores.")

    def start(scene: Scene) -> None:
        session = desk.session
        saved = None if session.modified else session.path
        desk.runner.run("script", "Writing the script", lambda p: script(scene.result, saved, p), copied)

    with_scene(desk, start)


def _export(desk: Desk, title: str, ending: str, kinds: Kinds) -> None:
    from pcadesk.report.report import write_report

    def chosen(path: Path, kind: str) -> None:
        name = document_name(desk)
        export_scene(desk, path, lambda scene, progress: write_report(scene, name, path, progress))

    choose_output(desk, title, ending, kinds, chosen)
