"""Exclude acts on the variable that is pointed at, whichever rows are selected."""

import pytest
from PySide6.QtCore import QPoint, QPointF

from pcadesk.figure.marks import Bars
from tests.gui.driving import LEFT, marks
from tests.gui.table.hands import CTRL, Hands, Key


@pytest.fixture
def hands(qtbot, wine):
    hands = Hands(qtbot, wine)
    hands.click_row(4)
    return hands


def bar_of(panel, column_id):
    """A pixel at which the pointer finds this variable's bar."""
    canvas = panel.canvas
    assert marks(panel, Bars)
    area = canvas.viewport().rect()
    points = (QPoint(x, y) for y in range(0, area.height(), 3) for x in range(0, area.width(), 12))
    hits = ((point, canvas.hit_at(canvas.in_frame(QPointF(point)))) for point in points)
    found = [point for point, hit in hits if hit and (hit.ids.kind, hit.id) == ("columns", column_id)]
    return found[len(found) // 2]


def test_by_the_menu_of_its_bar(wine, hands):
    loadings = wine.pages.tabs["overview"].plots[2]
    hands.right_click(loadings.canvas, bar_of(loadings, 8))
    hands.pick("Exclude")
    hands.settle()
    assert (hands.roles()[8], wine.session.current.count, len(wine.session.current.variable_ids)) == (
        "ignored",
        178,
        12,
    )


def test_by_a_click_and_the_keys(qtbot, wine, hands):
    loadings = wine.pages.tabs["overview"].plots[2]
    qtbot.mouseClick(loadings.canvas.viewport(), LEFT, pos=bar_of(loadings, 8))
    hands.press(Key.Key_E, CTRL)
    assert (hands.roles()[8], wine.session.project.recipe.excluded.tolist()) == ("ignored", [])
    hands.press(Key.Key_B, CTRL)
    assert hands.roles()[8] == "variable"
    hands.click_row(5)
    hands.press(Key.Key_E, CTRL)
    assert (hands.roles()[8], wine.session.project.recipe.excluded.tolist()) == ("variable", [5])


def test_the_menu_of_a_row_still_acts_on_rows(qtbot, wine, hands):
    loadings = wine.pages.tabs["overview"].plots[2]
    qtbot.mouseClick(loadings.canvas.viewport(), LEFT, pos=bar_of(loadings, 8))
    hands.right_click(hands.grid.side, QPoint(5, hands.point(4, 0).y()))
    hands.pick("Exclude")
    assert (hands.roles()[8], wine.session.project.recipe.excluded.tolist()) == ("variable", [4])
