"""The real window: frame times, an edit's way to the plots, and the longest stall of the GUI thread."""

import os
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path
from statistics import median

import numpy as np
from PySide6.QtCore import QEventLoop, QPoint, QPointF, QSettings, Qt, QTimer
from PySide6.QtGui import QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from pcadesk.data.table import Table
from pcadesk.data.texts import Texts
from pcadesk.gui.launch import SWITCH_INTERVAL
from pcadesk.gui.pages import PAGES
from pcadesk.gui.window import Window
from pcadesk.plots import PLOTS
from pcadesk.project.changes import exclude_rows, new_project
from pcadesk.project.editing import set_cells
from tests.benchmarks import data
from tests.gui.driving import LEFT, NO_KEY, move

CTRL = Qt.KeyboardModifier.ControlModifier


@contextmanager
def opened(rows=0, columns=0):
    """A window of 1366×768 on a generated table with labels and groups, and a folder for its files."""
    if not os.environ.get("DISPLAY") and sys.platform == "linux":
        os.environ["QT_QPA_PLATFORM"] = "offscreen"
    sys.setswitchinterval(SWITCH_INTERVAL)
    (QApplication.instance() or QApplication([])).setStyle("Fusion")
    with tempfile.TemporaryDirectory() as folder:
        settings = QSettings(f"{folder}/settings.ini", QSettings.Format.IniFormat)
        settings.setValue("recovery/folder", folder)
        window = Window(settings)
        window.resize(1366, 768)
        window.show()
        if rows:
            window.session.open(new_project(table_of(rows, columns)))
        waited(window, lambda: None)
        yield window, Path(folder)
        window.shut_down()
        window.session.close()


def table_of(rows, columns):
    labels = Texts(np.arange(rows, dtype=np.int32), tuple(f"S{row}" for row in range(rows)))
    groups = Texts(np.arange(rows, dtype=np.int32) % 3, ("first", "second", "third"))
    names = ["Sample", "Group", *(f"v{column}_x" for column in range(columns))]
    return Table.of_stores([labels, groups, data.generated(rows, columns)], names)


def waited(window, act):
    """Seconds from the act until all that follows from it is painted, and the longest stall meanwhile."""
    loop, beat, beats = QEventLoop(), QTimer(interval=2), [time.perf_counter()]

    def check():
        beats.append(time.perf_counter())
        if not window.desk.runner.jobs:
            loop.quit()

    beat.timeout.connect(check)
    beat.start()
    act()
    loop.exec()
    beat.stop()
    QApplication.processEvents()
    beats.append(time.perf_counter())
    return beats[-1] - beats[0], max(np.diff(beats))


def show(name, *seconds):
    print(f"{name:46}" + "".join(f"{1000 * value:10,.0f}" for value in seconds), flush=True)


def heading(title, *columns):
    print(f"\n{title:46}" + "".join(f"{column:>10}" for column in columns))


def frames():
    heading("One frame of the scores plot, ms", "pan", "zoom", "hover", "lasso", "select")
    for rows in (3_000, 100_000, 1_000_000):
        with opened(rows, 10) as (window, _):
            show(f"{rows:,} points", *_gestures(window, window.pages.pages["Overview"].plots[0].canvas))


def _gestures(window, canvas):
    ring = [
        QPoint(int(300 + 90 * np.cos(turn)), int(200 + 90 * np.sin(turn))) for turn in np.linspace(0, 6, 40)
    ]

    def each(act, places=ring):
        times = []
        for place in places:
            start = time.perf_counter()
            act(place)
            QApplication.processEvents()
            times.append(time.perf_counter() - start)
        return median(times)

    def dragged(tool):
        window.desk.tool = tool
        QTest.mousePress(canvas.viewport(), LEFT, NO_KEY, ring[0])
        moving = each(lambda place: move(canvas, place, LEFT))
        return moving, each(
            lambda place: QTest.mouseRelease(canvas.viewport(), LEFT, NO_KEY, place), ring[-1:]
        )

    def scroll(place):
        turn, phase = QPoint(0, 30 if place.x() % 2 else -30), Qt.ScrollPhase.NoScrollPhase
        event = QWheelEvent(
            QPointF(place), QPointF(place), QPoint(), turn, Qt.MouseButton.NoButton, NO_KEY, phase, False
        )
        QApplication.sendEvent(canvas.viewport(), event)

    return dragged("pan")[0], each(scroll), each(lambda place: move(canvas, place)), *dragged("lasso")


def edits():
    heading("In the window, to painted plots, ms", "time", "stall")
    for rows, columns in ((10_000, 50), (1_000_000, 50), (200, 20_000)):
        with opened(rows, columns) as (window, _):
            for name, act in _edits(window).items():
                runs = [waited(window, lambda act=act, run=run: act(run)) for run in range(1, 6)]
                show(f"{rows:,}×{columns:,}: {name}", *map(median, zip(*runs, strict=True)))


def _edits(window):
    desk, grid = window.desk, window.table.grid

    def select_column(run):
        QTest.mouseClick(grid.top.viewport(), LEFT, NO_KEY, QPoint(200 + 80 * run, 5))

    return {
        "edit a cell": lambda run: desk.apply("Edit", set_cells([run], [7], "1.5")),
        "exclude a row": lambda run: desk.apply("Exclude", exclude_rows([run])),
        "move the cut": lambda run: desk.apply("Keep", lambda now: now.with_recipe(components=run)),
        "select a column": select_column,
        "select all": lambda run: (desk.session.select([], []), QTest.keyClick(grid, Qt.Key.Key_A, CTRL)),
    }


def plots():
    sizes = ((178, 13), (100_000, 50), (1_000_000, 50), (200, 20_000))
    times = {name: [] for name in (*PLOTS, *list(PAGES)[-2:], "Components")}
    for size in sizes:
        with opened(*size) as (window, _):
            window.session.select(range(20))
            panel = window.pages.show_page("Compare").plots[1]
            for name, found in times.items():
                act = panel.choose if name in PLOTS else window.pages.show_page
                found.append(waited(window, lambda act=act, name=name: act(name)))
    for place, title in enumerate(("Time to show, ms", "Longest stall, ms")):
        heading(
            title,
            *(f"{rows}×{columns}".replace("000000", "M").replace("000", "k") for rows, columns in sizes),
        )
        for name, found in times.items():
            show(name, *(run[place] for run in found))
