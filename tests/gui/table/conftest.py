import pytest
from PySide6.QtCore import QLocale

from tests.gui.table.hands import Hands


@pytest.fixture
def hands(qtbot, window, tmp_path):
    """On a window with five soil samples open."""
    return Hands(qtbot, window).open(tmp_path / "soils.csv")


@pytest.fixture
def german():
    before = QLocale()
    QLocale.setDefault(QLocale("de_DE"))
    yield
    QLocale.setDefault(before)
