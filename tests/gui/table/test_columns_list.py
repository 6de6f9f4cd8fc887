import numpy as np
from PySide6.QtCore import QPoint

from pcadesk.data.roles import Role
from pcadesk.data.table import Table
from pcadesk.project.project import Project
from pcadesk.recipe import Recipe
from tests.gui.driving import LEFT, NO_KEY
from tests.gui.table.hands import SHIFT


def click(hands, line, x, keys=NO_KEY):
    view = hands.window.columns.view
    point = QPoint(x % view.viewport().width(), view.visualRect(view.model().index(line, 0)).center().y())
    hands.qtbot.mouseClick(view.viewport(), LEFT, keys, point)


def test_a_box_takes_all_the_selected_columns_out_of_the_fit_in_one_step(hands):
    click(hands, 2, 60)
    click(hands, 3, 60, SHIFT)
    assert hands.grid.look.columns.tolist() == [False, False, True, True, False]
    click(hands, 3, 8)
    assert hands.roles()[2:] == ["ignored", "ignored", "variable"]
    hands.session.undo()
    assert hands.roles()[2:] == ["variable"] * 3


def test_a_click_on_a_role_changes_that_column_alone(hands):
    hands.click_column(2)
    click(hands, 4, -10)
    hands.pick("Supplementary")
    assert hands.roles()[2:] == ["variable", "variable", "supplementary"]


def test_a_range_of_wavelengths_among_20000_is_found_and_given_a_role(qtbot, hands):
    table = Table.of_stores(
        [np.random.default_rng(0).random((4, 20_000))], [str(n) for n in range(400, 20_400)]
    )
    hands.session.open(Project.of(table, Recipe()))
    qtbot.keyClicks(hands.window.columns.search, "1100..1299")
    qtbot.mouseClick(hands.window.columns.role_button, LEFT)
    hands.pick("Ignored")
    assert hands.session.project.recipe.roles.columns(table, Role.IGNORED).tolist() == list(range(700, 900))
