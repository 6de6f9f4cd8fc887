import sys

import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLineEdit, QMessageBox

from pcadesk.gui.documents.importing.options_dialog import OptionsDialog
from pcadesk.project.changes.assignments import blank_project
from tests.gui.driving import LEFT, dialog_of
from tests.gui.table.hands import CTRL, SHIFT, Key
from tests.places import FILES


def test_typing_over_a_cell_refits_moves_down_and_is_one_undo_step(hands):
    before = hands.session.project
    hands.click(1, 2)
    hands.type("9.75\n")
    hands.settle()
    assert hands.column(2) == ["6.1", "9.75", "5.3", "8.4", "6.6"]
    assert hands.session.current.centre[0] == pytest.approx(7.23)
    assert hands.grid.cursor_place() == (2, 2)
    hands.press(Key.Key_Z, CTRL)
    assert hands.session.project is before


def test_a_cell_shows_a_short_number_and_edits_the_full_one_and_leaving_it_changes_nothing(hands):
    before = hands.session.project
    hands.click(0, 4)
    hands.press(Key.Key_F2)
    assert (hands.shown(4)[0], QApplication.focusWidget().text()) == ("0.3", "0.30000000000000004")
    hands.type("\n77")
    hands.press(Key.Key_Escape)
    assert hands.session.project is before


def test_a_refit_that_lands_while_typing_leaves_the_editor_alone(hands):
    hands.click(0, 2)
    hands.type("1\n2")
    hands.settle()
    hands.type("3\n")
    assert hands.column(2)[:2] == ["1", "23"]


def test_arrows_leave_a_cell_that_was_typed_over_but_not_one_opened_with_f2(hands):
    hands.click(0, 2)
    hands.type("5")
    hands.press(Key.Key_Right)
    hands.press(Key.Key_F2)
    hands.press(Key.Key_End)
    hands.press(Key.Key_Left)
    hands.type("7\n")
    assert (hands.column(2)[0], hands.column(3)[0]) == ("5", "370")


def test_an_exercise_can_be_typed_into_an_empty_table(hands):
    hands.session.open(blank_project())
    hands.grid.setFocus()
    hands.type("a\t1\t1\nb\t1\t3\nc\t2\t3\nd\t4\t4\ne\t2\t4\n")
    hands.settle()
    assert hands.roles() == ["label", "variable", "variable"]
    correlation = np.corrcoef([1, 1, 2, 4, 2], [1, 3, 3, 4, 4])[0, 1]
    assert hands.session.current.eigenvalues == pytest.approx([1 + correlation, 1 - correlation])


def test_the_users_decimal_comma_is_typed_and_shown(german, hands):
    hands.click(0, 2)
    hands.type("1,234\n2.5\n")
    assert (hands.column(2)[:2], hands.shown(2)[:2]) == (["1.234", "2.5"], ["1,234", "2,500"])


def test_ctrl_and_arrows_stop_at_the_edge_of_the_data(hands):
    hands.click(1, 1)
    hands.press(Key.Key_End, CTRL)
    assert hands.grid.cursor_place() == (4, 4)
    hands.press(Key.Key_Up, CTRL | SHIFT)
    assert hands.grid.ranges() == [(range(5), range(4, 5))]


def test_a_cell_still_being_typed_is_taken_before_a_command_runs(hands):
    hands.click(0, 2)
    hands.type("42")
    hands.press(Key.Key_I, CTRL)
    QApplication.activePopupWidget().close()
    assert hands.column(2)[0] == "42"


def test_closing_the_window_asks_about_a_cell_still_being_typed(qtbot, hands):
    hands.click(0, 2)
    hands.type("42")
    hands.window.close()
    assert "save" in dialog_of(qtbot, hands.window, QMessageBox).text().lower()
    assert (hands.window.isVisible(), hands.column(2)[0]) == (True, "42")


def test_ctrl_tab_leaves_the_grid(hands):
    hands.press(Key.Key_Tab, CTRL)
    assert QApplication.focusWidget() not in (hands.grid, None)


def test_fill_down_and_clear(hands):
    hands.block((0, 1), (3, 2))
    hands.press(Key.Key_D, CTRL)
    assert (hands.column(1), hands.column(2)) == (["up"] * 5, ["6.1"] * 4 + ["6.6"])
    hands.click(0, 3)
    hands.click(4, 4, CTRL)
    hands.press(Key.Key_Delete)
    assert (hands.column(3)[0], hands.column(4)[4], hands.column(4)[0] != "") == ("", "", True)
    hands.press(Key.Key_Z, CTRL)
    assert (hands.column(3)[0], hands.column(4)[4]) == ("30", "3.25")


def test_flagged_and_filled_cells_are_marked_with_the_value_used(hands):
    hands.window.context.apply("Mean", lambda project: project.with_recipe(missing="mean"))
    hands.click(0, 3)
    hands.type("a<b>\n")
    hands.press(Key.Key_Delete)
    hands.settle()
    marks = hands.grid.cells.marks
    assert [(cell.mark, cell.text) for cell in (marks.cell(0, 3), marks.cell(1, 3))] == [
        ("flagged", "a<b>"),
        ("filled", "37"),
    ]
    tip = hands.grid.cells.index(0, 3).data(Qt.ItemDataRole.ToolTipRole)
    assert "“a&lt;b&gt;” is not a number" in tip
    assert "The fit used 37" in tip


def test_rows_and_columns_are_inserted_and_deleted_from_the_headers(hands):
    hands.click_row(1)
    hands.click_row(2, SHIFT)
    hands.right_click(hands.grid.side, QPoint(5, hands.point(2, 0).y()))
    hands.pick("Insert Rows")
    assert hands.column(0) == ["S1", "", "", "S2", "S10", "S4", "S5"]
    hands.right_click(hands.grid.side, QPoint(5, hands.point(0, 0).y()))
    hands.pick("Delete Rows")
    hands.right_click(hands.grid.top, QPoint(hands.point(0, 3).x(), 5))
    hands.pick("Delete Columns")
    hands.right_click(hands.grid.top, QPoint(hands.point(0, 2).x(), 5))
    hands.pick("Insert Columns")
    assert (hands.table.names, hands.column(0)[:3]) == (
        ("Sample", "Site", "Column 3", "pH", "Cu"),
        ["", "", "S2"],
    )


def test_a_double_click_on_a_header_renames_the_column(qtbot, hands):
    hands.click_column(3)
    qtbot.mouseDClick(hands.grid.top.viewport(), LEFT, pos=QPoint(hands.point(0, 3).x(), 5))
    name, unit = dialog_of(qtbot, hands.window).findChildren(QLineEdit)
    qtbot.keyClicks(name, "Zinc")
    qtbot.keyClicks(unit, "ppm")
    qtbot.keyClick(unit, Key.Key_Return)
    assert (hands.table.names[3], hands.table.units[3]) == ("Zinc", "ppm")


def test_a_column_of_words_that_is_made_a_variable_enters_as_categories(hands):
    hands.right_click(hands.grid.top, QPoint(hands.point(0, 1).x(), 5))
    hands.pick("Variable")
    hands.settle()
    assert "Site: up" in hands.session.current.variable_names


def test_transposing_is_one_undo_step(hands):
    hands.run("transpose")
    hands.settle()
    assert (hands.shown(), hands.session.current.count) == (["pH", "Zn", "Cu"], 3)
    hands.run("undo")
    assert hands.shown() == ["S1", "S2", "S10", "S4", "S5"]


def test_a_columns_summary_has_its_figures_and_a_histogram(hands):
    hands.click(0, 3)
    hands.press(Key.Key_I, CTRL)
    menu = QApplication.activePopupWidget()
    text = menu.actions()[0].defaultWidget().text()
    menu.close()
    assert "Mean</span></td><td align=right>30.2<" in text
    assert "<img" in text


def test_a_character_typed_with_altgr_or_option_starts_an_edit(hands):
    held = Qt.KeyboardModifier
    keys = held.AltModifier if sys.platform == "darwin" else held.ControlModifier | held.AltModifier
    hands.click(0, 0)
    QTest.sendKeyEvent(QTest.KeyAction.Click, hands.grid, Qt.Key.Key_C, "ć", keys)
    hands.type("ma\n")
    assert hands.column(0)[0] == "ćma"


def test_a_typed_mark_stays_in_the_cell_and_the_fit_uses_its_number(hands):
    hands.click(1, 2)
    hands.type("9.75*\n")
    hands.settle()
    assert (hands.shown(2)[1], hands.session.current.centre[0]) == ("9.75*", pytest.approx(7.23))
    assert hands.grid.cells.marks.cell_note(1, 2) == "“9.75*” is read as 9.75."
    hands.click(1, 2)
    hands.press(Key.Key_C, CTRL)
    hands.click(0, 2)
    hands.press(Key.Key_V, CTRL)
    hands.settle()
    assert (hands.shown(2)[0], hands.table.numbers(2)[0]) == ("9.75*", 9.75)
    hands.press(Key.Key_F2)
    assert QApplication.focusWidget().text() == "9.75*"
    hands.press(Key.Key_Escape)


def test_the_import_options_turn_the_guess_of_missing_codes_off(qtbot, hands, tmp_path):
    hands.open(tmp_path / "survey.csv", (FILES / "missing_code.csv").read_text())
    assert hands.grid.cells.marks.cell_note(2, 3).startswith("99 is a code for a missing value.")
    qtbot.mouseClick(hands.panel.read_line.summary, LEFT)
    dialog = dialog_of(qtbot, hands.window, OptionsDialog)
    qtbot.waitUntil(lambda: "99 read as missing" in dialog.message.text())
    qtbot.keyClicks(dialog.missing_codes, "none")
    qtbot.waitUntil(lambda: dialog.message.text().endswith("header in row 1"))
    qtbot.keyClick(dialog, Key.Key_Return)
    qtbot.waitUntil(lambda: hands.table.numbers(3)[2] == 99)
