import errno
import os
import shutil
import subprocess
import sys
import threading

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMenu

from pcadesk.gui.documents.files import saving
from pcadesk.project.archive.file import load_project, save_project
from pcadesk.project.changes import assignments
from tests.gui.driving import LEFT, WINE, answer, name_file, open_file, press, settle
from tests.places import TESTS
from tests.values import plain


def exclude(qtbot, window, row):
    window.context.apply("Exclude", assignments.exclude_rows([row]))
    settle(qtbot, window)


def excluded(path):
    return load_project(path)[0].recipe.excluded.tolist()


@pytest.fixture
def saved(qtbot, wine, tmp_path):
    """The path of the wine project, saved and then changed again."""
    exclude(qtbot, wine, 1)
    press(qtbot, wine, Qt.Key.Key_S)
    name_file(qtbot, wine, tmp_path / "run 1.5")
    settle(qtbot, wine)
    assert not wine.isWindowModified()
    exclude(qtbot, wine, 2)
    assert wine.isWindowModified()
    return tmp_path / "run 1.5.pcadesk"


@pytest.fixture
def gate(monkeypatch):
    """Holds every save until it is set."""
    event = threading.Event()

    def held(*args):
        event.wait(10)
        save_project(*args)

    monkeypatch.setattr(saving, "save_project", held)
    yield event
    event.set()


def test_a_project_reopens_the_same_after_its_source_is_gone(qtbot, window, tmp_path):
    open_file(qtbot, window, shutil.copy(WINE, tmp_path / "mine.xlsx"))
    window.context.apply("Flip", lambda p: p.with_recipe(orientation=window.session.current.flipped(1)))
    exclude(qtbot, window, 3)
    before = window.session.current
    window.context.actions["save_as"].trigger()
    name_file(qtbot, window, tmp_path / "a")
    settle(qtbot, window)
    window.context.actions["close"].trigger()
    (tmp_path / "mine.xlsx").unlink()
    press(qtbot, window, Qt.Key.Key_O)
    name_file(qtbot, window, tmp_path / "a.pcadesk")
    settle(qtbot, window)
    after = window.session.current
    assert (plain(after.table), plain(after.recipe)) == (plain(before.table), plain(before.recipe))
    np.testing.assert_allclose(after.scores, before.scores, atol=1e-12)
    assert window.windowTitle().startswith("a.pcadesk")
    assert [path.name for path in window.documents.recent()] == ["a.pcadesk", "mine.xlsx"]


@pytest.mark.parametrize(
    ("button", "on_disk", "still_open"),
    [("Save", [1, 2], False), ("Discard", [1], False), ("Cancel", [1], True)],
)
def test_closing_asks_about_unsaved_changes(qtbot, wine, saved, button, on_disk, still_open):
    wine.context.actions["close"].trigger()
    assert "“run 1.5” has changes that are not saved" in answer(qtbot, wine, button)
    settle(qtbot, wine)
    assert (excluded(saved), wine.session.is_open) == (on_disk, still_open)


def test_a_recent_file_opens_from_its_menu(qtbot, wine, saved):
    menu = next(menu for menu in wine.findChildren(QMenu) if "Recent" in menu.title())
    menu.popup(wine.pos())
    qtbot.mouseClick(menu, LEFT, pos=menu.actionGeometry(menu.actions()[0]).center())
    answer(qtbot, wine, "Discard")
    settle(qtbot, wine)
    assert wine.session.project.recipe.excluded.tolist() == [1]


def test_a_failed_save_keeps_the_work_open_and_unsaved(qtbot, wine, saved, monkeypatch):
    def full(handle):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    wine.context.actions["close"].trigger()
    answer(qtbot, wine, "Save")
    assert "The disk is full" in answer(qtbot, wine, "OK")
    assert wine.session.modified
    assert excluded(saved) == [1]


def test_a_damaged_project_leaves_the_open_one_alone(qtbot, wine, saved):
    saved.write_bytes(saved.read_bytes()[:5000])
    wine.documents.open(saved)
    answer(qtbot, wine, "Discard")
    assert "damaged or cut off" in answer(qtbot, wine, "OK")
    assert wine.session.project.recipe.excluded.tolist() == [1, 2]


def test_a_project_whose_model_does_not_fit_is_opened_and_fitted_again(qtbot, wine, tmp_path):
    other = wine.session.project.with_recipe(excluded=np.array([1, 2]))
    save_project(tmp_path / "a.pcadesk", other, {1: wine.session.current.model})
    open_file(qtbot, wine, tmp_path / "a.pcadesk")
    assert "its model does not fit" in answer(qtbot, wine, "OK")
    assert wine.session.current.count == 176


@pytest.mark.parametrize(("button", "on_disk"), [("Cancel", [9]), ("Replace", [1, 2])])
def test_saving_over_a_project_that_changed_on_disk_asks(qtbot, wine, saved, button, on_disk):
    save_project(saved, wine.session.project.with_recipe(excluded=np.array([9])), {})
    press(qtbot, wine, Qt.Key.Key_S)
    assert "has changed on disk" in answer(qtbot, wine, button)
    settle(qtbot, wine)
    assert excluded(saved) == on_disk


def test_of_two_windows_that_save_at_once_the_second_asks(qtbot, wine, saved, gate, make_window):
    other = make_window()
    open_file(qtbot, other, saved)
    exclude(qtbot, other, 9)
    for window in (wine, other):
        press(qtbot, window, Qt.Key.Key_S)
    gate.set()
    for window in (wine, other):
        settle(qtbot, window)
    winner, loser = sorted((wine, other), key=lambda window: window.session.modified)
    assert "has changed on disk" in answer(qtbot, loser, "Cancel")
    assert (excluded(saved), loser.session.modified) == (
        winner.session.project.recipe.excluded.tolist(),
        True,
    )


def test_a_script_does_not_load_a_project_file_that_has_changed(qtbot, wine, tmp_path, monkeypatch):
    offered, path = [], tmp_path / "a.pcadesk"
    monkeypatch.setattr("pcadesk.report.script.script", lambda result, saved, *_: offered.append(saved) or "")
    save_project(path, wine.session.project, {})
    open_file(qtbot, wine, path)
    for _ in range(2):
        wine.context.actions["copy_python"].trigger()
        settle(qtbot, wine)
        save_project(path, wine.session.project.with_recipe(excluded=np.array([9])), {})
    assert offered == [path, None]


def test_an_edit_during_a_save_stays_unsaved_and_a_second_save_follows(qtbot, wine, saved, gate):
    wine.context.actions["save"].trigger()
    wine.context.apply("Exclude", assignments.exclude_rows([3]))
    gate.set()
    settle(qtbot, wine)
    assert (excluded(saved), wine.session.modified) == ([1, 2], True)
    gate.clear()
    wine.context.actions["save"].trigger()
    wine.context.apply("Exclude", assignments.exclude_rows([4]))
    wine.context.actions["save"].trigger()
    gate.set()
    settle(qtbot, wine)
    assert (excluded(saved), wine.session.modified) == ([1, 2, 3, 4], False)


def test_closing_waits_for_a_save_under_way(qtbot, wine, saved, gate):
    wine.context.actions["save"].trigger()
    wine.context.actions["close"].trigger()
    assert wine.session.is_open
    gate.set()
    settle(qtbot, wine)
    assert (excluded(saved), wine.session.is_open) == ([1, 2], False)


def test_work_done_while_a_file_is_read_is_asked_about(qtbot, wine):
    wine.documents.open(TESTS / "project" / "saved" / "format-1.pcadesk")
    wine.context.apply("Exclude", assignments.exclude_rows([3]))
    answer(qtbot, wine, "Cancel")
    assert wine.session.project.recipe.excluded.tolist() == [3]


CRASH = """
import sys, psutil
from PySide6.QtCore import QSettings
from PySide6.QtWidgets import QApplication, QMainWindow
from pcadesk.gui.app.context import AppContext
from pcadesk.gui.documents.files.recovery import LANE, Recovery
from pcadesk.gui.app.runner import Runner
from pcadesk.project.archive.file import load_project
from pcadesk.session.session import Session

application = QApplication([])
settings = QSettings(sys.argv[1], QSettings.Format.IniFormat)
session = Session()
context = AppContext(QMainWindow(), session, Runner(session, print), settings)
recovery = Recovery(context)
recovery.timer.setInterval(1)
context.session.open(load_project(sys.argv[2])[0])
context.apply("Keep two", lambda project: project.with_recipe(components=2))
context.runner.changed.connect(lambda: LANE in context.runner.jobs or psutil.Process().kill())
application.exec()
"""


def copies(folder):
    return list(folder.glob("recovery/*.pcadesk"))


def test_work_from_a_killed_window_is_offered_and_an_open_window_s_is_not(qtbot, wine, make_window, tmp_path):
    assert wine.documents.recovery.timer.interval() <= 20_000
    wine.documents.recovery.timer.setInterval(1)
    exclude(qtbot, wine, 5)
    qtbot.waitUntil(lambda: len(copies(tmp_path)) == 1)
    second = make_window()
    assert not second.documents.offer_recovery()

    second.context.settings.sync()
    project = TESTS / "project" / "saved" / "format-1.pcadesk"
    subprocess.run([sys.executable, "-c", CRASH, tmp_path / "settings.ini", project], timeout=60, check=False)
    assert second.documents.offer_recovery()
    assert "had unsaved changes" in answer(qtbot, second, "Recover")
    settle(qtbot, second)
    assert (second.session.current.k, second.session.modified) == (2, True)
    assert len(copies(tmp_path)) == 2
    assert not wine.documents.offer_recovery()

    second.context.actions["save"].trigger()
    name_file(qtbot, second, tmp_path / "rescued")
    settle(qtbot, second)
    assert [excluded(path) for path in copies(tmp_path)] == [[5]]
    wine.session.undo()
    settle(qtbot, wine)
    assert not copies(tmp_path)


@pytest.mark.parametrize(("button", "left"), [("Cancel", 1), ("Discard", 0)])
def test_a_copy_goes_only_when_it_is_discarded(qtbot, window, tmp_path, button, left):
    (tmp_path / "recovery").mkdir()
    shutil.copy(TESTS / "project" / "saved" / "format-1.pcadesk", tmp_path / "recovery" / "left.pcadesk")
    window.context.actions["recover"].trigger()
    answer(qtbot, window, button)
    window.documents.close()
    assert len(copies(tmp_path)) == left


@pytest.mark.parametrize("lock", ["", "4242\npython\nanother-host\nits-machine-id\nits-boot-id\n"])
def test_a_copy_is_offered_whatever_its_dead_lock_holds(qtbot, window, tmp_path, lock):
    (tmp_path / "recovery").mkdir()
    shutil.copy(TESTS / "project" / "saved" / "format-1.pcadesk", tmp_path / "recovery" / "left.pcadesk")
    (tmp_path / "recovery" / "left.lock").write_text(lock)
    window.context.actions["recover"].trigger()
    answer(qtbot, window, "Recover")
    settle(qtbot, window)
    assert window.session.modified
