"""What follows a slow edit sees its cells, and nothing typed meanwhile is lost."""

import threading

import pytest
from PySide6.QtWidgets import QApplication, QLineEdit

from pcadesk.gui.app import edits
from pcadesk.gui.app.runner import Runner
from pcadesk.project.archive.file import load_project
from tests.gui.driving import LEFT, dialog_of, name_file
from tests.gui.table.hands import CTRL, Key
from tests.values import rows_of

SITES = ["hill", "hill", "down", "down", "hill"]


@pytest.fixture
def gate(hands, monkeypatch):
    """Sends every edit off the GUI thread, and holds every job there until it is set."""
    event, work = threading.Event(), Runner._work
    monkeypatch.setattr(edits, "_is_quick", lambda *_: False)
    monkeypatch.setattr(Runner, "_work", lambda *arguments: event.wait(10) and work(*arguments))
    yield event
    event.set()


@pytest.fixture
def replacing(qtbot, hands, gate):
    """A Replace All is under way, and the whole table is selected."""
    hands.press(Key.Key_F, CTRL)
    hands.type("up")
    qtbot.keyClicks(hands.panel.find_bar.new, "hill")
    qtbot.mouseClick(hands.panel.find_bar.replace_all, LEFT)
    hands.click(0, 0)
    hands.press(Key.Key_A, CTRL)
    assert hands.column(1)[0] == "up"
    return hands


@pytest.mark.parametrize("command", ["export_data", "export_selection"])
def test_an_export_has_the_new_cells(qtbot, replacing, gate, tmp_path, command):
    replacing.run(command)
    gate.set()
    name_file(qtbot, replacing.window, tmp_path / "out.csv")
    replacing.settle()
    assert [row[1] for row in rows_of(tmp_path / "out.csv")[1:]] == SITES


def test_a_save_has_the_new_cells(qtbot, replacing, gate, tmp_path):
    replacing.run("save")
    name_file(qtbot, replacing.window, tmp_path / "a.pcadesk")
    gate.set()
    replacing.settle()
    assert load_project(tmp_path / "a.pcadesk")[0].table.texts(1).tolist() == SITES


@pytest.mark.parametrize("key", [Key.Key_C, Key.Key_X])
def test_the_clipboard_gets_the_new_cells(replacing, gate, key):
    replacing.press(key, CTRL)
    gate.set()
    replacing.settle()
    assert [line.split("\t")[1] for line in QApplication.clipboard().text().splitlines()] == SITES


def test_the_filter_and_the_sort_see_the_new_cells(replacing, gate):
    replacing.run("filter")
    replacing.type("hill\n")
    replacing.click(0, 3)
    replacing.run("sort_ascending")
    gate.set()
    replacing.settle()
    assert replacing.shown() == ["S2", "S1", "S5"]


def test_a_paste_gets_what_a_slow_copy_before_it_took(hands, gate):
    QApplication.clipboard().setText("old")
    hands.click(0, 3)
    hands.press(Key.Key_C, CTRL)
    hands.click(1, 3)
    hands.press(Key.Key_V, CTRL)
    gate.set()
    hands.settle()
    assert hands.column(3)[:2] == ["30", "30"]


def test_a_value_typed_during_a_transpose_is_transposed_too(hands, gate):
    hands.run("transpose")
    hands.click(1, 2)
    hands.type("99\n")
    gate.set()
    hands.settle()
    assert (hands.table.names[2], hands.column(0)[0], hands.column(2)[0]) == ("S2", "pH", "99")


def test_a_transpose_waits_for_a_value_that_is_half_typed(qtbot, hands, gate):
    hands.run("transpose")
    hands.click(1, 2)
    hands.type("9")
    gate.set()
    qtbot.wait(150)
    hands.type("8\n")
    hands.settle()
    assert (hands.table.names[2], hands.column(2)[0]) == ("S2", "98")


def test_a_transpose_waits_for_a_name_that_is_being_given(qtbot, hands, gate):
    hands.run("transpose")
    hands.click(0, 3)
    hands.run("rename_column")
    name = dialog_of(qtbot, hands.window).findChild(QLineEdit)
    gate.set()
    qtbot.wait(150)
    qtbot.keyClicks(name, "Zinc")
    qtbot.keyClick(name, Key.Key_Return)
    hands.settle()
    assert hands.column(0) == ["pH", "Zinc", "Cu"]


def test_a_slow_edit_and_those_behind_it_end_with_their_document(replacing, gate):
    replacing.click(0, 2)
    replacing.type("99\n")
    project = replacing.session.project
    replacing.session.open(project)
    gate.set()
    replacing.settle()
    assert replacing.session.project is project


def test_a_value_that_is_still_being_typed_is_saved(qtbot, hands, tmp_path):
    hands.click(0, 2)
    hands.type("99")
    hands.press(Key.Key_S, CTRL)
    name_file(qtbot, hands.window, tmp_path / "a.pcadesk")
    hands.settle()
    assert load_project(tmp_path / "a.pcadesk")[0].table.text(0, 2) == "99"
