import pytest
from PySide6.QtCore import QLocale
from PySide6.QtWidgets import QApplication

from tests.gui.table.hands import Hands


@pytest.fixture
def hands(qtbot, window, tmp_path):
    """On a window with five soil samples open."""
    yield Hands(qtbot, window).open(tmp_path / "soils.csv")
    QApplication.clipboard().clear()


@pytest.fixture
def german():
    before = QLocale()
    QLocale.setDefault(QLocale("de_DE"))
    yield
    QLocale.setDefault(before)
