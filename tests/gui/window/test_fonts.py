import pytest
from PySide6.QtGui import QFont, QFontDatabase, QFontInfo, QTextLayout

from pcadesk.gui.app import language
from pcadesk.gui.application import use_script_fonts


def families_of(text):
    layout = QTextLayout(text, QFont(QFont().family(), 37))  # a size for which Qt has cached nothing
    layout.beginLayout()
    layout.createLine()
    layout.endLayout()
    return {run.rawFont().familyName().lower() for run in layout.glyphRuns()}


def test_chinese_has_its_own_forms_on_an_english_system_and_latin_keeps_its_font(qapp, monkeypatch, request):
    if not QFontDatabase.hasFamily("Noto Sans CJK JP"):
        pytest.skip("Noto's fonts for Chinese and Japanese are not installed.")
    latin = QFontInfo(QFont()).family().lower()
    monkeypatch.setattr(language, "language", lambda: "zh_CN")
    request.addfinalizer(lambda: QFont.removeSubstitutions(QFont().family()))
    use_script_fonts()
    assert families_of("直骨") == {"noto sans cjk sc"}
    assert families_of("PCA") == {latin}
