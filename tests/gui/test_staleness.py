"""Nothing of an earlier plot, edit or project shows through, or acts on the one that follows it."""

import gc
import threading
import weakref

import numpy as np
import pytest
from PySide6.QtWidgets import QDialog, QLineEdit, QSplitter

from pcadesk.analysis.analyse import analyse
from pcadesk.base.cache import Cache
from pcadesk.data.table import Table
from pcadesk.figure.marks import Points
from pcadesk.gui.app import edits
from pcadesk.project.archive.file import save_project
from pcadesk.project.changes.assignments import new_project
from pcadesk.project.changes.editing import set_cells
from tests.gui.driving import (
    LEFT,
    answer,
    choose,
    click_legend,
    dialog_of,
    go_to,
    marks,
    open_file,
    settle,
    wheel,
)
from tests.gui.table.hands import Hands, Key


def open_another(window):
    """As a saved project arrives: with its Result."""
    project = new_project(Table.of({"Site": list("pqrs"), "a": [1.5, 2, 4, 9], "b": [2.5, 7, 1, 3]}))
    window.session.open(project, analyse(project.table, project.recipe))


def test_undoing_a_change_of_plot_before_it_is_drawn_brings_the_first_back(qtbot, wine, scores):
    scores.choose("pie")
    wine.session.undo()
    settle(qtbot, wine)
    assert scores.canvas.figure.title == "Scores"


def test_no_panel_shows_the_project_before(qtbot, wine, scores):
    biplot = go_to(qtbot, wine, "Variables").plots[0]
    go_to(qtbot, wine, "Overview")
    open_another(wine)
    assert (marks(scores, Points), marks(biplot, Points)) == ([], [])
    settle(qtbot, wine)
    assert len(marks(scores, Points)[0].x) == 4


@pytest.mark.parametrize("leave", [open_another, lambda window: window.session.close()])
def test_the_table_before_is_freed(qtbot, wine, leave):
    wine.session.select([3], [4])
    for title in map(wine.pages.tabText, range(wine.pages.count())):
        go_to(qtbot, wine, title)
    table, result = weakref.ref(wine.session.project.table), weakref.ref(wine.session.result)
    leave(wine)
    settle(qtbot, wine)
    gc.collect()
    assert (table(), result()) == (None, None)


@pytest.mark.parametrize("command", ["rename_column", "name_group", "treatments", "export_reduced"])
def test_a_dialog_closes_when_another_project_arrives(qtbot, wine, command):
    wine.session.select([1])
    Hands(qtbot, wine).run(command)
    dialog = dialog_of(qtbot, wine, QDialog)
    open_another(wine)
    assert not dialog.isVisible()
    assert not wine.session.modified


def test_a_search_within_a_selection_ends_with_its_project(qtbot, wine):
    hands = Hands(qtbot, wine)
    hands.block((0, 0), (1, 1))
    hands.run("find")
    open_another(wine)
    assert not wine.table.find_bar.isVisible()


def test_edits_and_undo_wait_for_a_slow_edit_that_was_made_before_them(qtbot, wine):
    gate = threading.Event()

    def slow(project):
        gate.wait(10)
        return set_cells([0], [2], "1")(project)

    edits.apply(wine.context, "Paste", slow, texts=10**6)
    hands = Hands(qtbot, wine)
    hands.click(0, 2)
    hands.type("2\n")
    gate.set()
    hands.settle()
    assert hands.table.text(0, 2) == "2"
    gate.clear()
    edits.apply(wine.context, "Paste", slow, texts=10**6)
    hands.run("undo")
    gate.set()
    hands.settle()
    assert (hands.table.text(0, 2), wine.session.history.redo_label) == ("2", "Paste")


def test_opening_a_project_works_out_nothing_on_the_window_s_thread(qtbot, wine, tmp_path, monkeypatch):
    save_project(tmp_path / "a.pcadesk", wine.session.project, {1: wine.session.result.model})
    get, computed = Cache.get, []

    def watched(cache, key, compute):
        def noted():
            if threading.current_thread() is threading.main_thread():
                computed.append(key)
            return compute()

        return get(cache, key, noted)

    monkeypatch.setattr(Cache, "get", watched)
    open_file(qtbot, wine, tmp_path / "a.pcadesk")
    assert (wine.session.path.name, computed) == ("a.pcadesk", [])


def test_two_groups_hidden_in_quick_succession_are_both_hidden(qtbot, wine, scores):
    barolo, barbera = (e for e in scores.view.legend.entries if e.text in ("Barolo", "Barbera"))
    scores.view.legend.toggled.emit(barolo)
    scores.view.legend.toggled.emit(barbera)
    settle(qtbot, wine)
    assert np.isfinite(marks(scores, Points)[0].x).sum() == 71
    click_legend(qtbot, scores, "Barolo", 8)
    settle(qtbot, wine)
    assert np.isfinite(marks(scores, Points)[0].x).sum() == 130


def test_the_figure_commands_act_on_a_plot_that_is_in_view(qtbot, wine, scores):
    scores.choose("pie")
    wine.session.undo()
    assert wine.pages.figure_panel.plot.id == "scores"
    qtbot.mouseClick(wine.pages.tabs["overview"].plots[2].bar.enlarge, LEFT)
    assert wine.pages.figure_panel.plot.id == "loadings"
    go_to(qtbot, wine, "Steps")
    assert wine.pages.figure_panel.plot.id == "directions"


def test_a_chooser_names_the_component_that_is_drawn(qtbot, wine, scores):
    wine.settings.kept.count.setValue(13)
    settle(qtbot, wine)
    choose(qtbot, scores.findChild(object, "y"), "PC12")
    wine.settings.kept.count.setValue(2)
    settle(qtbot, wine)
    assert scores.canvas.figure.y.label.split()[0] == scores.findChild(object, "y").currentText() == "PC10"


def test_a_chooser_names_the_column_that_gives_the_colours(qtbot, wine, scores):
    choose(qtbot, scores.findChild(object, "colour"), "Cultivar")
    hands = Hands(qtbot, wine)
    hands.click_column(1)
    hands.run("set_role")
    hands.pick("Ignored")
    hands.settle()
    assert scores.canvas.figure.legend[0].text == scores.findChild(object, "colour").currentText()


def test_a_setting_out_of_range_is_refused_and_the_old_one_stays(qtbot, wine, scores):
    scores.change("Level", level=80)
    qtbot.mouseClick(scores.bar.more, LEFT)
    level = scores.findChild(QLineEdit, "level")
    level.selectAll()
    qtbot.keyClicks(level, "150")
    qtbot.keyClick(level, Key.Key_Return)
    assert "at most 99.99" in answer(qtbot, wine, "OK")
    settle(qtbot, wine)
    qtbot.mouseClick(scores.bar.more, LEFT)
    assert (level.text(), scores.view.caption.text()[:13]) == ("80", "Ellipses: 80%")


def test_the_wheel_stops_before_the_range_has_no_width(wine, scores):
    at = scores.canvas.position_of(2, 1)
    for _ in range(60):
        wheel(scores.canvas, at, 600)
    assert 0 < np.ptp(scores.canvas.frame.x) < 1e-6


def test_the_panels_keep_their_sizes_until_the_layout_is_reset(qtbot, wine, scores, make_window):
    usual = scores.width()
    wine.pages.tabs["overview"].findChild(QSplitter).moveSplitter(usual - 120, 1)
    second = make_window()
    open_another(second)
    settle(qtbot, second)
    panel = second.pages.tabs["overview"].plots[0]
    assert panel.width() == pytest.approx(usual - 120, abs=10)
    second.context.actions["reset_layout"].trigger()
    second.resize(1366, 768)
    settle(qtbot, second)
    assert panel.width() == pytest.approx(usual, abs=10)
