"""A grid shows and copies our words translated, and exports them in English."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from pcadesk.base.translation import keyword
from pcadesk.data.table import Table
from pcadesk.gui.panels.number_grid import NumberGrid
from pcadesk.gui.panels.result_sheet import ResultSheet
from tests.gui.driving import settle


def translated(english, chinese):
    word = keyword(english)
    word.translated = chinese
    return word


def test_keywords_survive_sorting_and_the_users_own_words_stay(qtbot, wine):
    verdicts = [translated("pass", "合格"), translated("fail", "不合格")]
    table = Table.of({"Rank": ["pass", "fail"], translated("Verdict", "判定"): verdicts})
    qtbot.addWidget(grid := NumberGrid(wine.context, "Verdicts"))
    grid.show_sheet(ResultSheet.of(table, sort=(1, False)))
    assert [grid.cells.headerData(at, Qt.Orientation.Horizontal) for at in (0, 1)] == ["Rank", "判定"]
    assert [grid.cells.index(0, at).data() for at in (0, 1)] == ["fail", "不合格"]
    for exact, words in (
        (False, "Rank 判定 fail 不合格 pass 合格"),
        (True, "Rank Verdict fail fail pass pass"),
    ):
        grid.copy(whole=True, exact=exact)
        settle(qtbot, wine)
        assert QApplication.clipboard().text().split() == words.split()
