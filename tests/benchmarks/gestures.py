"""Gestures in the window: frames of a plot, edits on their way to the plots, every plot, and the editor."""

import time
from functools import partial
from statistics import median

import numpy as np
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from pcadesk.gui.window.pages import TABS
from pcadesk.plots import PLOTS
from pcadesk.project.changes.assignments import exclude_rows
from pcadesk.project.changes.editing import set_cells
from tests.benchmarks import data
from tests.benchmarks.timing import heading, milliseconds, size
from tests.benchmarks.window import STALL_MS, opened, typical, waited
from tests.gui.driving import LEFT, NO_KEY, move, wheel

AT_ONCE = ("scroll down", "scroll across", "select all", "select a column")  # within 50 ms


def frames():
    heading("One frame of the scores plot, ms", "pan", "zoom", "hover", "lasso", "select")
    for rows, rate in ((3_000, 60), (100_000, 60), (1_000_000, 30)):
        with opened(rows, 10) as (window, _):
            times = _gestures(window, window.pages.tabs["overview"].plots[0].canvas)
            milliseconds(f"{rows:,} points", *times, most=[1000 / rate] * 4)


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
        window.context.tool = tool
        QTest.mousePress(canvas.viewport(), LEFT, NO_KEY, ring[0])
        moving = each(lambda place: move(canvas, place, LEFT))
        return moving, each(
            lambda place: QTest.mouseRelease(canvas.viewport(), LEFT, NO_KEY, place), ring[-1:]
        )

    def scroll(place):
        wheel(canvas, QPointF(place), 30 if place.x() % 2 else -30)

    return dragged("pan")[0], each(scroll), each(lambda place: move(canvas, place)), *dragged("lasso")


def edits():
    heading("An edit, to painted plots, ms", "time", "stall")
    for rows, most in ((10_000, 50), (1_000_000, 300)):
        with opened(rows, 50) as (window, _):
            for name, act in refits(window).items():
                milliseconds(f"{size(rows, 50)}: {name}", *typical(window, act, 9), most=[most, STALL_MS])


def refits(window):
    apply = window.context.apply
    return {
        "edit a cell": lambda run: apply("Edit", set_cells([run], [7], "1.5")),
        "exclude a row": lambda run: apply("Exclude", exclude_rows([run])),
        "move the cut": lambda run: apply("Keep", lambda now: now.with_recipe(components=run)),
    }


def plots():
    for shape in ((178, 13), (100_000, 50), (1_000_000, 50), (200, 20_000)):
        heading(f"Showing, at {size(*shape)}, ms", "time", "stall")
        with opened(*shape) as (window, _):
            window.session.select(range(20))
            panel = window.pages.show_page("compare").plots[1]
            for name in (*PLOTS, *list(TABS)[-2:], "components"):
                act = panel.choose if name in PLOTS else window.pages.show_page
                milliseconds(name, *waited(window, partial(act, name)), most=[np.inf, STALL_MS])


def editor():
    for shape in ((10_000, 50), (1_000_000, 50), (200, 20_000)):
        heading(f"The editor at {size(*shape)}, ms", "time", "stall")
        with opened(*shape) as (window, _):
            for name, act in (browsing(window) | _editing(window)).items():
                waited(window, partial(window.session.select, [], []))
                most = [np.inf, 50 if name in AT_ONCE else STALL_MS]
                milliseconds(name, *typical(window, act, 3), most=most)


def _click(view, x, y):
    QTest.mouseClick(view.viewport(), LEFT, NO_KEY, QPoint(x, y))


def browsing(window):
    grid, session, random = window.table.grid, window.session, np.random.default_rng(1)
    scattered = np.flatnonzero(random.random(session.project.table.n_rows) < 0.5)

    def scroll(bar, run):
        bar.setValue(bar.maximum() // run if run % 3 else 0)

    return {
        "scroll down": partial(scroll, grid.verticalScrollBar()),
        "scroll across": partial(scroll, grid.horizontalScrollBar()),
        "select all": lambda _: (session.select([], []), window.context.actions["select_all"].trigger()),
        "select a column": lambda run: _click(grid.top, 200 + 80 * run, 5),
        "select a row": lambda run: _click(grid.side, 5, 20 * run),
        "select scattered rows": lambda run: session.select(scattered[run:]),
        "search the columns": lambda run: window.columns.search.setText(str(run) * (run % 3)),
    }


def _editing(window):
    grid, find, table = window.table.grid, window.table.find_bar, window.session.project.table
    shape = min(table.n_rows, 20_000), min(table.n_columns - 2, 1_000_000 // min(table.n_rows, 20_000))
    copied = "\n".join("\t".join(map(str, row)) for row in data.generated(*shape).round(3).tolist())

    def command(name, rows, columns):
        def act(run):
            grid.select_block(rows or range(run, run + 1), columns or range(2 + run, 3 + run))
            window.context.actions[name].trigger()

        return act

    def type_over(run):
        _click(grid, 300, 30)
        QTest.keyClick(grid, str(run))
        QTest.keyClick(grid.focusWidget(), Qt.Key.Key_Return)

    def paste(run):
        QApplication.clipboard().setText(copied.replace("1", str(run)))
        command("paste", range(1), range(2, 3))(run)

    block, every = (range(shape[0]), range(2, 2 + shape[1])), range(table.n_columns)
    return {
        "type over a cell": type_over,
        "find": lambda run: (find.field.setText(f"S{run}7"), find.find_next()),
        f"copy {size(*shape)}": command("copy", *block),
        f"paste {size(*shape)}": paste,
        "undo": command("undo", None, None),
        "sort": command("sort_ascending", None, None),
        "unsort": command("unsort", None, None),
        "insert a row": command("insert_rows", None, None),
        "delete a row": command("delete_rows", None, every),
        "insert a column": command("insert_columns", None, None),
        "delete a column": command("delete_columns", None, None),
    }
