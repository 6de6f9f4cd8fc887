"""Times the data table's gestures, painting included: `python tests/benchmarks/editor.py`.

The table and the columns list are shown without plots, so that the figures are their own.
"""

import os
import sys
import time
from statistics import median

import numpy as np
from PySide6.QtCore import QPoint, QSettings, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMainWindow, QSplitter

from pcadesk.analysis.recipe import Recipe
from pcadesk.data.roles import Role, Roles
from pcadesk.data.table import Table
from pcadesk.data.texts import Texts
from pcadesk.gui.columns import ColumnsPanel
from pcadesk.gui.desk import Desk
from pcadesk.gui.runner import Runner
from pcadesk.gui.table.commands import COMMANDS
from pcadesk.gui.table.panel import TablePanel
from pcadesk.project.project import Project
from pcadesk.session.session import Session

SHAPES = ((1_000_000, 50), (200, 20_000))
TARGETS_MS = {"scroll down": 50, "scroll across": 50, "select all": 50, "select a column": 50}
REPEATS = 5
CTRL = Qt.KeyboardModifier.ControlModifier


def project_of(rows, columns):
    labels = Texts(np.arange(rows, dtype=np.int32), tuple(f"S{row}" for row in range(rows)))
    block = np.random.default_rng(0).random((columns, rows)).T
    table = Table.of_stores([labels, block], ["Sample", *(f"v{column}" for column in range(columns))])
    return Project(table, Recipe(Roles({0: Role.LABEL})))


def gestures(desk, panel, columns, project):
    grid, rng = panel.grid, np.random.default_rng(1)
    scattered = np.flatnonzero(rng.random(project.table.n_rows) < 0.5)

    def scroll(bar):
        bar.setValue(int(rng.integers(bar.maximum())))

    def type_over():
        QTest.keyClick(grid, str(rng.integers(10)))
        QTest.keyClick(grid.focusWidget(), Qt.Key.Key_Return)

    def click(view, x, y):
        QTest.mouseClick(view.viewport(), Qt.MouseButton.LeftButton, pos=QPoint(x, y))

    def run(command, select=lambda: None):
        return lambda: (select(), desk.actions[command].trigger())

    return {
        "show the table": lambda: (desk.session.close(), desk.session.open(project)),
        "scroll down": lambda: scroll(grid.verticalScrollBar()),
        "scroll across": lambda: scroll(grid.horizontalScrollBar()),
        "select all": lambda: QTest.keyClick(grid, Qt.Key.Key_A, CTRL),
        "select a column": lambda: click(grid.top, 120, 10),
        "select a row": lambda: click(grid.side, 5, 30),
        "show scattered rows": lambda: desk.session.select(scattered),
        "exclude them": lambda: (
            desk.session.undo(),
            run("exclude", lambda: desk.session.select(scattered))(),
        ),
        "select a cell": lambda: click(grid, 120, 30),
        "type over a cell": type_over,
        "search the columns": lambda: columns.search.setText(str(rng.integers(50))),
        "sort": run("sort_ascending"),
        "insert a row": run("insert_rows"),
        "delete a row": run("delete_rows", lambda: click(grid.side, 5, 30)),
        "find": lambda: (panel.find_bar.field.setText("S77"), panel.find_bar.find_next()),
    }


def timed(desk, gesture):
    """The milliseconds until it is done and painted, and the longest wait of the GUI thread in that time."""
    desk.session.select([], [])
    QApplication.processEvents()
    marks = [time.perf_counter()]
    gesture()
    while True:
        QApplication.processEvents()
        marks.append(time.perf_counter())
        if not desk.runner.jobs:
            return 1000 * (marks[-1] - marks[0]), 1000 * float(max(np.diff(marks)))
        time.sleep(0.002)


def main():
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    application, window = QApplication([]), QMainWindow()
    desk = Desk(window, Session(), Runner(print), QSettings())
    desk.add(*COMMANDS)
    panel, columns, splitter = TablePanel(desk), ColumnsPanel(desk), QSplitter()
    for part in (columns, panel):
        splitter.addWidget(part)
    window.setCentralWidget(splitter)
    window.resize(1366, 768)
    splitter.setSizes([240, 1126])
    window.show()
    missed = False
    for shape in SHAPES:
        print("\n{:,} × {:,}".format(*shape), f"\n{'':22}{'done, ms':>10}{'stall, ms':>11}")
        for name, gesture in gestures(desk, panel, columns, project_of(*shape)).items():
            done, stall = map(median, zip(*(timed(desk, gesture) for _ in range(REPEATS)), strict=True))
            over = stall > TARGETS_MS.get(name, 100)
            missed |= over
            print(f"{name:22}{done:10.0f}{stall:11.0f}{'  over the target' * over}")
    desk.runner.close()
    application.quit()
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
