"""At 200% on 1920 × 1080, the screen has 960 × 540 logical pixels."""

from PySide6.QtCore import QSize

from pcadesk.gui.widgets import messages
from pcadesk.gui.window.pages import TABS
from tests.gui.dialogs import each_dialog
from tests.gui.driving import settle

ROOM = QSize(952, 480)  # less a title bar, borders and a small task bar


def test_every_dialog_fits(qtbot, wine, monkeypatch, tmp_path):
    monkeypatch.setattr(messages, "room", lambda _: ROOM)
    sizes = [(dialog.windowTitle(), dialog.size()) for dialog in each_dialog(qtbot, wine, tmp_path)]
    assert [(title, size) for title, size in sizes if size.boundedTo(ROOM) != size] == []


def test_the_window_fits_with_every_tab_and_setting_unfolded(qtbot, wine):
    wine.settings.more.click()
    for tab_id in TABS:
        wine.context.actions[f"tab_{tab_id}"].trigger()
    wine.resize(ROOM)
    settle(qtbot, wine)
    assert wine.size() == ROOM
    sidebar = wine.settings.parentWidget()
    assert sidebar.width() <= sidebar.parentWidget().width()
