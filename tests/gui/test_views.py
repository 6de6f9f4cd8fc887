"""Zoom, tab and sort order are saved, but are no undo step and no unsaved change."""

import numpy as np
import pytest
from PySide6.QtCore import QPoint

from pcadesk import read_table
from pcadesk.data.table import Table
from pcadesk.gui.sidebar.notices import NoticesPanel
from pcadesk.project.changes.analyses import duplicate
from pcadesk.project.changes.assignments import exclude_rows, new_project
from pcadesk.session.event import Event
from tests.gui.driving import LEFT, WINE, choose, go_to, name_file, open_file, settle, wheel
from tests.gui.table.hands import Hands


@pytest.fixture(params=["in order", "reversed"])
def window(request, make_window, monkeypatch):
    """Nothing may depend on the order in which the listeners of an event are called."""
    if request.param == "reversed":
        monkeypatch.setattr(Event, "connect", lambda event, listener: event._listeners.insert(0, listener))
    return make_window()


def zoom(qtbot, panel):
    wheel(panel.canvas, panel.canvas.position_of(2, 1), 480)
    qtbot.waitUntil(lambda: "zoom" in panel.saved)
    return panel.saved["zoom"]


def test_a_zoom_leaves_redo_and_outlasts_it(qtbot, wine, scores):
    hands = Hands(qtbot, wine)
    hands.click_row(3)
    hands.run("exclude")
    hands.run("undo")
    hands.settle()
    zoomed = zoom(qtbot, scores)
    assert (wine.isWindowModified(), wine.context.actions["undo"].isEnabled()) == (False, False)
    hands.run("redo")
    assert (wine.session.project.recipe.excluded.tolist(), scores.saved["zoom"]) == ([3], zoomed)


def test_a_zoom_does_not_fall_on_other_axes(qtbot, wine, scores):
    choose(qtbot, scores.findChild(object, "y"), "PC3")
    settle(qtbot, wine)
    zoom(qtbot, scores)
    Hands(qtbot, wine).run("undo")
    assert "zoom" not in scores.saved


def test_a_project_reopens_as_it_looked(qtbot, wine, scores, tmp_path):
    hands, zoomed = Hands(qtbot, wine), zoom(qtbot, scores)
    hands.click(0, 2)
    hands.run("sort_descending")
    tables = go_to(qtbot, wine, "Tables").panels[0]
    loadings = next(item for item in map(tables.list.item, range(9)) if item.text() == "Correlations")
    qtbot.mouseClick(tables.list.viewport(), LEFT, pos=tables.list.visualItemRect(loadings).center())
    hands.settle()
    header = tables.grid.horizontalHeader()
    qtbot.mouseClick(header.viewport(), LEFT, pos=QPoint(header.sectionPosition(1) + 20, 5))
    assert not wine.isWindowModified()
    hands.run("save")
    name_file(qtbot, wine, tmp_path / "a.pcadesk")
    hands.settle()

    open_file(qtbot, wine, WINE)
    assert (wine.pages.current.id, hands.shown(2)[0]) == ("overview", "14.23")
    open_file(qtbot, wine, tmp_path / "a.pcadesk")
    assert (wine.pages.current.id, hands.shown(2)[0], scores.saved["zoom"]) == ("tables", "14.83", zoomed)
    sheet = tables.grid.sheet
    assert tables.list.currentItem().text() == "Correlations"
    assert (np.diff(sheet.table.numbers(1)[sheet.order]) < 0).all()
    assert (wine.isWindowModified(), wine.context.actions["unsort"].isEnabled()) == (False, True)


def test_going_to_a_cell_brings_the_table_back_from_behind_an_enlarged_plot(qtbot, wine, scores):
    qtbot.mouseClick(scores.bar.enlarge, LEFT)
    assert not wine.table.isVisible()
    wine.session.go_to_cell(3, 4)
    assert wine.table.grid.hasFocus()


def test_a_zoom_stays_with_its_analysis(qtbot, wine, scores):
    whole = scores.canvas.figure.x.range
    zoom(qtbot, scores)
    zoomed = scores.canvas.figure.x.range
    wine.context.apply("Duplicate", duplicate("Copy"))
    settle(qtbot, wine)
    assert scores.canvas.figure.x.range == whole != zoomed
    choose(qtbot, wine.analyses.chooser, "Analysis 1")
    settle(qtbot, wine)
    assert scores.canvas.figure.x.range == pytest.approx(zoomed)


def test_a_zoom_of_format_1_does_not_fall_on_a_refit(qtbot, window):
    project = new_project(read_table(WINE)).with_settings("overview_1", "scores", zoom=[0.5, 0.9, 0.5, 0.9])
    window.session.open(project)
    settle(qtbot, window)
    scores = window.pages.tabs["overview"].plots[0]
    assert scores.canvas.figure.x.range != scores.untouched.x.range
    assert not window.session.modified
    choose(qtbot, window.settings.controls["scale"].widget, "Centre only")
    settle(qtbot, window)
    assert scores.canvas.figure.x.range == scores.untouched.x.range


def test_notices_go_while_a_problem_stops_the_fit(qtbot, window):
    table = Table.of({"x": [1.5, 2.5, np.nan, 4.5, 7.5], "y": [2.5, 1.5, 3.5, 6.5, 5.5]})
    window.session.open(new_project(table))
    settle(qtbot, window)
    notices = window.findChild(NoticesPanel)
    shown = [notices.isVisible()]
    for act in (
        lambda: window.context.apply("Exclude", exclude_rows([0, 1, 2, 3])),
        window.session.undo,
        window.session.redo,
    ):
        act()
        settle(qtbot, window)
        shown.append(notices.isVisible())
    assert shown == [True, False, True, False]
