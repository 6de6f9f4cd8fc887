"""Starting up, and the parts of the window that are there from the start."""

import os
import subprocess
import sys
from collections import Counter
from contextlib import suppress

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QAbstractButton, QAbstractSpinBox, QApplication, QComboBox, QLineEdit, QMenu

from pcadesk.base.errors import Question
from pcadesk.base.progress import silent
from pcadesk.data.source import ReadOptions
from pcadesk.figure.palette import DARK, LIGHT
from pcadesk.gui import system
from pcadesk.gui.application import _MacFileOpener
from pcadesk.gui.head_start import head_start
from pcadesk.gui.sidebar.remedies import REMEDIES
from pcadesk.gui.widgets.theme import theme_of
from pcadesk.gui.window.pages import TABS
from pcadesk.notices import WORDINGS
from tests.gui.driving import WINE, go_to, open_file, settle

_SCREENS = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
@pytest.mark.parametrize(
    ("given", "words"), [({}, "xvfb-run"), ({"QT_QPA_PLATFORM": "none-such"}, "The window")]
)
def test_a_window_that_cannot_open_says_why(given, words):
    env = {name: value for name, value in os.environ.items() if name not in _SCREENS} | given
    done = subprocess.run(
        [sys.executable, "-m", "pcadesk"], env=env, capture_output=True, text=True, timeout=60
    )
    assert done.returncode == 2
    assert words in done.stderr
    assert "Traceback" not in done.stderr


def test_a_file_whose_reading_had_a_head_start_opens_and_can_be_read_again(qtbot, window, tmp_path):
    (path := tmp_path / "marks.csv").write_text("a;b\n1,234;2,345\n3,456;1,567\n5,678;9,789\n")
    window.documents.open(WINE, head_start(WINE))
    settle(qtbot, window)
    assert window.session.result.count == 178
    read = head_start(path)
    with suppress(Question):
        read(ReadOptions(), silent)
    assert read(ReadOptions(decimal="."), silent).numbers(0).tolist() == [1234, 3456, 5678]


def test_missing_libraries_are_named_with_their_packages():
    message = system.libraries_message(
        ["libEGL.so.1", "libdbus-1.so.3", "libglib-2.0.so.0", "libxcb-cursor.so.0", "libxkbcommon-x11.so.0"]
    )
    assert "apt install libdbus-1-3 libegl1 libglib2.0-0 libxcb-cursor0 libxkbcommon-x11-0" in message


def test_every_command_is_in_a_menu_and_no_shortcut_is_used_twice(window):
    menus = window.menuBar().findChildren(QMenu)
    listed = {action for menu in menus for action in menu.actions()}
    assert [name for name, action in window.context.actions.items() if action not in listed] == []
    keys = Counter(
        key.toString() for action in window.context.actions.values() for key in set(action.shortcuts())
    )
    assert [key for key, count in keys.items() if count > 1] == []


def test_with_nothing_open_only_what_applies_is_enabled(window):
    enabled = {name for name, action in window.context.actions.items() if action.isEnabled()}
    assert enabled == {
        "new",
        "paste",
        "paste_table",
        "open",
        "open_folder",
        "recover",
        "quit",
        "reset_layout",
        "search",
        "help",
        "about",
    }


def test_every_control_has_a_name(qtbot, wine):
    for title in (tab.title for tab in TABS.values()):
        go_to(qtbot, wine, title)
        controls = [
            c
            for kind in (QAbstractButton, QComboBox, QAbstractSpinBox, QLineEdit)
            for c in wine.findChildren(kind)
        ]
        ours = [
            c
            for c in controls
            if c.isVisible() and not c.objectName().startswith("qt_") and c.focusPolicy().value
        ]
        assert [
            c for c in ours if not (c.accessibleName() or (isinstance(c, QAbstractButton) and c.text()))
        ] == []


def test_every_notice_s_button_has_a_remedy():
    assert {wording.remedy for wording in WORDINGS.values() if wording.button} <= set(REMEDIES)


def test_the_layout_and_the_theme_are_remembered(qtbot, make_window):
    first = make_window()
    open_file(qtbot, first, WINE)
    usual = first.table.height()
    first.bottom.parent().setSizes([300, 400])
    next(a for menu in first.findChildren(QMenu) for a in menu.actions() if a.text() == "&Dark").trigger()
    qtbot.waitUntil(lambda: theme_of(first) is DARK)
    assert first.settings.controls["scale"].widget.palette().button().color().lightness() < 100
    first.close()
    second = make_window()
    open_file(qtbot, second, WINE)
    assert second.table.height() > 1.5 * usual
    assert theme_of(second) is DARK
    second.context.actions["reset_layout"].trigger()
    qtbot.waitUntil(lambda: second.table.height() < 1.2 * usual)
    second.context.settings.remove("theme")
    second.follow_theme()
    qtbot.waitUntil(lambda: theme_of(second) is LIGHT)


def test_the_keyboard_alone_reaches_a_sample_and_then_every_part_in_reading_order(qtbot, window):
    def tab():
        qtbot.keyClick(QApplication.focusWidget() or window, Qt.Key.Key_Tab)
        return QApplication.focusWidget()

    assert any("wines" in tab().text() for _ in range(12))
    qtbot.keyClick(QApplication.focusWidget(), Qt.Key.Key_Return)
    settle(qtbot, window)
    window.settings.treatments.setFocus()
    parts = [window.settings, window.columns, *window.pages.current.panels, window.table]
    stops = [tab() for _ in range(60)]
    one_round = stops[: stops.index(window.settings.treatments)]
    visited = [n for stop in one_round for n, part in enumerate(parts) if part.isAncestorOf(stop)]
    assert visited == sorted(visited)
    assert set(visited) == set(range(len(parts)))


def test_the_finder_s_repeat_of_the_command_line_s_file_is_not_opened(window, monkeypatch, tmp_path):
    opened, path = [], tmp_path / "a.csv"
    monkeypatch.setattr(window.documents, "open", opened.append)
    finder = _MacFileOpener(window, str(path))
    for wanted in ([], [path]):
        finder.eventFilter(window, QFileOpenEvent(str(path)))
        assert opened == wanted
