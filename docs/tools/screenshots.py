"""Makes the manual's pictures from the real window, by following the steps of each guide.

Name some pictures to make only those, and set PCADESK_LANGUAGE for those of a translation. With no display,
run it under xvfb-run.
"""

import sys
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

from PIL import Image
from PySide6.QtCore import QEventLoop, QSettings, QTimer
from PySide6.QtWidgets import QApplication, QDialog, QWidget

import pcadesk
from pcadesk.base.assets import asset
from pcadesk.base.translation import language, translated_file
from pcadesk.gui.app.language import translate_qt
from pcadesk.gui.window.main import Window
from pcadesk.prepare.starting import STARTING_RECIPES
from pcadesk.prepare.treatments import parse_step
from pcadesk.project.changes import analyses
from pcadesk.project.changes.assignments import use_starting_recipe
from pcadesk.project.project import Project

IMAGES = Path(__file__).parents[1] / ("" if language() == "en" else language()) / "images"
Scene = Callable[[Window], QWidget | None]  # it may return the part of the window to show
SCENES: dict[str, tuple[str, Scene]] = {}


def scene(sample: str) -> Callable[[Scene], None]:
    return lambda steps: SCENES.update({steps.__name__: (sample, steps)})


def wait(milliseconds: int) -> None:
    """QTest.qWait would starve the worker threads, since it holds the interpreter's lock."""
    loop = QEventLoop()
    QTimer.singleShot(milliseconds, loop.quit)
    loop.exec()


def settle(window: Window) -> None:
    wait(200)
    while window.context.runner.jobs:
        wait(100)
    wait(300)  # for the layouts


def run(window: Window, command: str) -> None:
    window.context.actions[command].trigger()
    settle(window)


def change(window: Window, **settings: object) -> None:
    window.context.apply("Change", partial(Project.with_recipe, **settings))
    settle(window)


def dialog(window: Window, command: str) -> QDialog:
    run(window, command)
    return next(each for each in window.findChildren(QDialog) if each.isVisible())


@scene("wine.xlsx")
def overview(window: Window) -> None:
    pass


@scene("tablet_batches.csv")
def outliers(window: Window) -> None:
    run(window, "tab_outliers")
    window.session.go_to_cell(36, 1)


@scene("stream_water.csv")
def missing(window: Window) -> None:
    pass


@scene("wine.xlsx")
def groups(window: Window) -> None:
    run(window, "test_groups")


@scene("wine.xlsx")
def clusters(window: Window) -> None:
    run(window, "find_clusters")


@scene("regions.csv")
def ranking(window: Window) -> None:
    asked = dialog(window, "rank")
    asked.tick(window.session.project.table.column_ids[[5]])
    asked.accept()


@scene("course_survey.csv")
def questionnaire(window: Window) -> None:
    change(window, rotate="varimax")
    window.pages.show_table("rotated")


@scene("coffee_habits.csv")
def categories(window: Window) -> None:
    run(window, "tab_levels")


@scene("reactor_log.csv")
def monitoring(window: Window) -> None:
    window.session.select(rows=range(150))
    run(window, "train_on_rows")
    window.session.select(rows=[195])


@scene("serum_peaks.csv")
def peaks(window: Window) -> None:
    window.context.apply("Correct", use_starting_recipe(STARTING_RECIPES["controls"]))


@scene("flour_spectra.csv")
def spectra(window: Window) -> None:
    window.context.apply("Duplicate", analyses.duplicate("SNV"))
    change(window, treatments=(parse_step("snv"),))
    window.pages.show_page(analyses.SIDE_BY_SIDE)


@scene("cat.png")
def compress(window: Window) -> QWidget:
    change(window, components=20)
    return window.pages.current.panels[0]


@scene("textbook.csv")
def steps(window: Window) -> QWidget:
    change(window, scale="center")
    window.pages.current.panels[0].stages.button(6).click()
    return window.pages.current.panels[0]


@scene("wine.xlsx")
def figure(window: Window) -> QWidget:
    window.pages.show_plot("biplot")
    settle(window)
    return dialog(window, "export_figure")


@scene("wine.xlsx")
def report(window: Window) -> QWidget:
    return dialog(window, "report_contents")


def take(name: str, folder: str) -> None:
    settings = QSettings(f"{folder}/{name}.ini", QSettings.Format.IniFormat)
    settings.setValue("recovery/folder", f"{folder}/{name}")
    settings.setValue("theme", "light")
    window = Window(settings)
    window.resize(1366, 768)
    window.show()
    sample, follow = SCENES[name]
    window.documents.open(translated_file(asset("samples"), sample))
    settle(window)
    shown = follow(window) or window
    settle(window)
    shown.grab().save(str(IMAGES / f"{name}.png"))
    window.shut_down()
    window.hide()


def export(name: str) -> None:
    result = pcadesk.fit(pcadesk.read_table(asset("samples", "wine.xlsx")))
    pcadesk.write_figure(result, IMAGES / f"{name}.png", FIGURES[name], dpi=170)


def shrink(path: Path) -> None:
    """A palette of 256 colours takes a third of the bytes."""
    Image.open(path).convert("RGB").quantize(method=Image.Quantize.MAXCOVERAGE, kmeans=3).save(
        path, optimize=True
    )


FIGURES = {"biplot": ["biplot"], "panels": ["scores", "circle", "scree", "loadings"]}

if __name__ == "__main__":
    IMAGES.mkdir(parents=True, exist_ok=True)
    application = QApplication([])
    application.setStyle("Fusion")
    translate_qt(application)
    with tempfile.TemporaryDirectory() as scratch:
        for picture in sys.argv[1:] or [*SCENES, *FIGURES]:
            export(picture) if picture in FIGURES else take(picture, scratch)
            shrink(IMAGES / f"{picture}.png")
