import gc
import threading

import pytest
from PySide6.QtCore import QEvent, QSettings
from PySide6.QtWidgets import QApplication

from pcadesk.gui.window.main import Window
from tests.gui.driving import WINE, open_file


@pytest.fixture
def make_window(qtbot, tmp_path):
    """Makes real main windows, which keep their settings and recovery files in the test's own folder."""
    windows = []

    def make():
        settings = QSettings(str(tmp_path / "settings.ini"), QSettings.Format.IniFormat)
        settings.setValue("recovery/folder", str(tmp_path / "recovery"))
        window = Window(settings)
        window.resize(1366, 768)
        window.show()
        window.activateWindow()
        qtbot.waitUntil(window.isActiveWindow)
        windows.append(window)
        return window

    QApplication.setStyle("Fusion")
    yield make
    QApplication.clipboard().clear()  # offscreen, what it holds would outlive the interpreter and crash it
    for window in windows:
        window.shut_down()
        window.deleteLater()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    windows.clear()
    gc.collect(0)
    assert not [thread.name for thread in threading.enumerate() if thread.name.startswith("pcadesk-")]


@pytest.fixture
def window(make_window):
    return make_window()


@pytest.fixture
def context(window):
    return window.context


@pytest.fixture
def wine(qtbot, window):
    """The window, with the wine workbook open and drawn."""
    open_file(qtbot, window, WINE)
    return window


@pytest.fixture
def scores(wine):
    return wine.pages.tabs["overview"].plots[0]
