"""No command reaches a row that the filter hides."""

import numpy as np
import pytest
from PySide6.QtWidgets import QApplication, QLineEdit

from tests.gui.driving import LEFT, dialog_of, name_file
from tests.gui.table.hands import CTRL, Hands, Key
from tests.values import rows_of

SHOWN, HIDDEN = [0, 2, 4], [1, 3]


@pytest.fixture
def filtered(hands):
    """Everything was selected, and then S2 and S4 were hidden."""
    hands.click_column(3)
    hands.run("filter")
    hands.click(0, 0)
    hands.press(Key.Key_A, CTRL)
    hands.panel.filter_bar.field.setFocus()
    hands.type(">25\n")
    assert (hands.shown(), len(hands.session.selection.rows)) == (["S1", "S10", "S5"], 5)
    hands.grid.setFocus()
    return hands


def cells_of(table, ids):
    return [[table.text(row, column) for column in range(table.n_columns)] for row in table.rows_of(ids)]


def test_delete_rows_leaves_the_other_cultivars(qtbot, wine):
    hands = Hands(qtbot, wine)
    hands.click(0, 0)
    hands.press(Key.Key_A, CTRL)
    hands.run("filter")
    hands.type("Barbera\n")
    assert "178 rows (130 hidden by the filter)" in wine.status.selected.text()
    hands.run("delete_rows")
    assert (hands.table.n_rows, set(hands.column(1))) == (130, {"Barolo", "Grignolino"})
    assert not wine.context.actions["delete_rows"].isEnabled()


@pytest.mark.parametrize(
    ("command", "setting"), [("exclude", "excluded"), ("supplementary", "supplementary")]
)
def test_only_rows_in_view_leave_the_fit(filtered, command, setting):
    filtered.run(command)
    assert getattr(filtered.session.project.recipe, setting).tolist() == SHOWN


def test_only_rows_in_view_come_back(filtered):
    filtered.session.apply("Exclude", lambda project: project.with_recipe(excluded=np.array([0, 1])))
    filtered.run("include")
    assert filtered.session.project.recipe.excluded.tolist() == [1]


def test_only_rows_in_view_join_a_group(qtbot, filtered):
    filtered.run("name_group")
    name = dialog_of(qtbot, filtered.window).findChild(QLineEdit)
    qtbot.keyClicks(name, "odd")
    qtbot.keyClick(name, Key.Key_Return)
    assert filtered.column(2) == ["odd", "", "odd", "", "odd"]


@pytest.mark.parametrize("command", ["copy", "copy_with_names", "copy_rows"])
def test_only_rows_in_view_are_copied(filtered, command):
    filtered.run(command)
    assert [line.split("\t")[0] for line in QApplication.clipboard().text().splitlines()[1:]] == [
        "S1",
        "S10",
        "S5",
    ]


def test_only_rows_in_view_are_exported(qtbot, filtered, tmp_path):
    filtered.run("export_selection")
    name_file(qtbot, filtered.window, tmp_path / "some.csv")
    filtered.settle()
    assert [row[0] for row in rows_of(tmp_path / "some.csv")[1:]] == ["S1", "S10", "S5"]


@pytest.mark.parametrize("command", ["clear", "cut", "fill_down", "paste", "replace"])
def test_only_cells_in_view_are_edited(qtbot, filtered, command):
    before = filtered.table
    QApplication.clipboard().setText("7")
    filtered.click_column(1)
    filtered.run(command)
    if command == "replace":
        filtered.type("o")
        qtbot.mouseClick(filtered.panel.find_bar.replace_all, LEFT)
    filtered.settle()
    assert cells_of(filtered.table, HIDDEN) == cells_of(before, HIDDEN)
    assert cells_of(filtered.table, SHOWN) != cells_of(before, SHOWN)
