"""A student's way through the Steps."""

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QComboBox, QPushButton

from pcadesk.base.assets import asset
from tests.gui.driving import LEFT, choose, click, go_to, open_file, settle

BOOK = asset("samples", "textbook.csv")


def test_a_student_matches_the_book_by_its_eigenvalue_and_follows_a_row(qtbot, window):
    open_file(qtbot, window, BOOK)
    steps = window.pages.current.panels[0]
    numbers, cloud = steps.numbers, steps.cloud
    assert [cloud.bar.findChild(QComboBox, name).currentText() for name in ("first", "second")] == [
        "x1",
        "x2",
    ]
    assert cloud.canvas.figure.title == "The data"

    qtbot.mouseClick(numbers.divisors.match, LEFT)
    settle(qtbot, window)
    menu = QApplication.activePopupWidget()
    line = next(action for action in menu.actions() if "λ₁ = 6.284" in action.text())
    qtbot.mouseClick(menu, LEFT, pos=menu.actionGeometry(line).center())
    settle(qtbot, window)
    assert (numbers.divisors.divisor.currentText(), cloud.canvas.figure.title) == ("n", "The eigenvectors")
    assert round(numbers.grid.sheet.table.numbers(1)[0], 3) == 6.284
    choose(qtbot, numbers.divisors.divisor, "n − 1")
    settle(qtbot, window)
    assert numbers.aside.sheet.table.numbers(1).round(2).tolist() == [7.54, 6.28, 37.71]

    qtbot.mouseClick(steps.stages.button(6), LEFT)
    settle(qtbot, window)
    click(qtbot, cloud.canvas, -3, -7 / 3)
    settle(qtbot, window)
    assert (numbers.row.currentText(), round(numbers.grid.sheet.table.numbers(3)[0], 3)) == ("C", -3.775)
    choose(qtbot, numbers.row, "F")
    settle(qtbot, window)
    assert cloud.canvas.figure.title == "F in the new basis"


def test_a_step_is_no_change_to_the_project(qtbot, wine):
    steps = go_to(qtbot, wine, "Steps").panels[0]
    qtbot.keyClick(steps.stages.button(7), Qt.Key.Key_Space)
    settle(qtbot, wine)
    assert (steps.cloud.canvas.figure.title, wine.session.modified) == ("The scores", False)


def test_bare_numbers_offer_their_variables_in_rows_and_stay_so_through_a_reload(qtbot, window, tmp_path):
    (path := tmp_path / "book.txt").write_text("1 1 2 4 2\n1 3 3 4 4\n")
    open_file(qtbot, window, path)
    buttons = window.notices.cards.widget().findChildren(QPushButton)
    qtbot.mouseClick(next(each for each in buttons if each.text() == "Variables are in rows"), LEFT)
    settle(qtbot, window)
    path.write_text("1 1 2 4 2\n1 3 3 4 9\n")
    window.context.actions["reload"].trigger()
    settle(qtbot, window)
    result = window.session.current
    assert result.recipe.roles.row_labels(result.table, [0, 4]) == ["Sample 1", "Sample 5"]
    assert (result.variable_names, window.notices.notices) == (["Variable 1", "Variable 2"], [])
    np.testing.assert_array_equal(result.raw().T, [[1, 1, 2, 4, 2], [1, 3, 3, 4, 9]])
