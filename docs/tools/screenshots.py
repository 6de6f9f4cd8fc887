"""Makes the pictures in docs/images from the real window. With no display, run it under xvfb-run."""

import runpy
import tempfile
from functools import partial
from pathlib import Path

from PySide6.QtCore import QSettings
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from pcadesk import Table, write_table
from pcadesk.base.assets import asset
from pcadesk.cli import main
from pcadesk.gui.panels.steps import StepsPanel
from pcadesk.gui.window.main import Window
from pcadesk.prepare.starting import STARTING_RECIPES
from pcadesk.prepare.treatments import parse_step
from pcadesk.project.changes import analyses
from pcadesk.project.changes.assignments import use_starting_recipe
from pcadesk.project.project import Project

IMAGES = Path(__file__).parents[1] / "images"


def settle(window: Window) -> None:
    QTest.qWait(100)
    while window.context.runner.jobs:
        QTest.qWait(100)
    QTest.qWait(300)  # for the layouts


def take(folder: str) -> None:
    settings = QSettings(f"{folder}/settings.ini", QSettings.Format.IniFormat)
    settings.setValue("recovery/folder", folder)
    settings.setValue("theme", "light")
    window = Window(settings)
    window.resize(1366, 768)
    window.show()
    window.documents.open(asset("samples", "wine.xlsx"))
    settle(window)
    window.grab().save(str(IMAGES / "overview.png"))
    window.documents.open(asset("samples", "tablet_batches.csv"))
    settle(window)
    window.pages.show_page("outliers")
    settle(window)
    window.session.go_to_cell(36, 1)
    settle(window)
    window.grab().save(str(IMAGES / "outliers.png"))
    window.documents.open(asset("samples", "wine.xlsx"))
    settle(window)
    window.context.actions["find_clusters"].trigger()
    settle(window)
    window.grab().save(str(IMAGES / "clusters.png"))
    window.session.undo()
    show_an_alarm(window)
    window.grab().save(str(IMAGES / "monitoring.png"))
    show_corrected_peaks(window, folder)
    window.grab().save(str(IMAGES / "preparing.png"))
    window.session.undo()
    take_panels(window)
    show_three_pretreatments(window)
    window.grab().save(str(IMAGES / "analyses.png"))
    window.shut_down()


def show_an_alarm(window: Window) -> None:
    window.documents.open(asset("samples", "reactor_log.csv"))
    settle(window)
    window.session.select(rows=range(150))
    window.context.actions["train_on_rows"].trigger()
    settle(window)


def show_corrected_peaks(window: Window, folder: str) -> None:
    study = runpy.run_path(str(IMAGES.parents[1] / "tests/prepare/studies.py"))["study"]
    write_table(Table.of(study()[0]), f"{folder}/peaks.csv")
    window.documents.open(Path(folder, "peaks.csv"))
    settle(window)
    window.context.apply("Correct", use_starting_recipe(STARTING_RECIPES["controls"]))
    settle(window)


def take_panels(window: Window) -> None:
    for sample, name, settings in (
        ("cat.png", "compress", {"components": 20}),
        ("textbook.csv", "steps", {"scale": "center"}),
    ):
        window.documents.open(asset("samples", sample))
        settle(window)
        window.context.apply("Change", partial(Project.with_recipe, **settings))
        panel = window.pages.current.panels[0]
        if isinstance(panel, StepsPanel):
            panel.stages.button(6).click()
        settle(window)
        panel.grab().save(str(IMAGES / f"{name}.png"))
        window.session.close()


def show_three_pretreatments(window: Window) -> None:
    window.documents.open(asset("samples", "flour_spectra.csv"))
    settle(window)
    window.context.apply("Rename", analyses.rename("Raw"))
    for name, step in (("SNV", "snv"), ("Derivative", "savgol:window=15,derivative=1")):
        window.context.apply("Duplicate", analyses.duplicate(name))
        window.context.apply("Pre-treat", partial(Project.with_recipe, treatments=(parse_step(step),)))
        settle(window)
    window.pages.show_page(analyses.SIDE_BY_SIDE)
    settle(window)


if __name__ == "__main__":
    IMAGES.mkdir(exist_ok=True)
    QApplication([]).setStyle("Fusion")
    with tempfile.TemporaryDirectory() as scratch:
        take(scratch)
    main(
        [
            "plot",
            str(asset("samples", "wine.xlsx")),
            "biplot",
            "--dpi",
            "170",
            "-o",
            str(IMAGES / "biplot.png"),
        ]
    )
    wine, kinds = str(asset("samples", "wine.xlsx")), "scores,circle,scree,loadings"
    main(["plot", wine, kinds, "--dpi", "130", "-o", str(IMAGES / "panels.png")])
