import pytest
from PySide6.QtCore import QMimeData
from PySide6.QtGui import QTextDocument
from PySide6.QtWidgets import QApplication

from pcadesk.base.errors import PcadeskError
from pcadesk.data.table import Table
from pcadesk.gui.app import clipboard
from pcadesk.project.changes import editing
from pcadesk.project.changes.assignments import blank_project
from tests.gui.table.hands import CTRL, Key


def copied():
    return QApplication.clipboard().text()


def paste(hands, text):
    QApplication.clipboard().setText(text)
    hands.press(Key.Key_V, CTRL)
    hands.settle()


def test_a_range_is_copied_at_full_precision_with_the_users_mark(german, hands):
    hands.block((0, 3), (2, 4))
    hands.press(Key.Key_C, CTRL)
    assert copied() == "30\t0,30000000000000004\n10\t2,5\n50\t-1,5\n"


def test_no_label_becomes_a_formula_or_markup(qapp):
    clipboard.put(clipboard.as_text(Table.of({"<b>": ["=1+1", "@x"], "x": [-1.5, 2]}), True, "."))
    assert copied() == "\"<b>\"\tx\n'=1+1\t-1.5\n'@x\t2\n"
    page = QTextDocument()
    page.setHtml(QApplication.clipboard().mimeData().html())
    assert page.toPlainText().split() == ["<b>", "x", "'=1+1", "-1.5", "'@x", "2"]
    QApplication.clipboard().clear()


def test_a_copy_pasted_back_is_unchanged(german, hands):
    labels = ["<b>", "=1+1", "'=x", 'a "b"\tc\nd', "1.5"]
    hands.window.context.apply(
        "Label", editing.set_cells(range(5), [0], editing.Entries.of([[t] for t in labels]))
    )
    hands.window.context.apply("Edit", editing.set_cells(range(5), [2], "1.234"))
    before = [hands.column(column) for column in range(5)]
    hands.block((0, 0), (4, 4))
    hands.press(Key.Key_X, CTRL)
    assert hands.column(0) == hands.column(4) == [""] * 5
    hands.click(0, 0)
    hands.press(Key.Key_V, CTRL)
    assert [hands.column(column) for column in range(5)] == before
    assert hands.roles() == ["label", "group", "variable", "variable", "variable"]


def test_a_paste_grows_the_table_in_one_undo_step(hands):
    before = hands.session.project
    hands.click(4, 4)
    paste(hands, "1\toak\r\n2\t\r\n")
    assert (hands.column(4)[3:], hands.column(5)[3:]) == (["4.5", "1", "2"], ["", "oak", ""])
    hands.press(Key.Key_Z, CTRL)
    assert hands.session.project is before


def test_cells_with_the_other_decimal_mark_are_all_read_by_it(german, hands):
    hands.click(0, 2)
    paste(hands, "1.234\n12.5\n")
    assert hands.column(2)[:2] == ["1.234", "12.5"]


def test_one_cell_fills_a_selected_column_and_adds_no_rows(hands):
    hands.click_column(3)
    paste(hands, "7\n")
    assert hands.column(3) == ["7"] * 5


def test_a_large_paste_goes_through_the_worker(hands):
    hands.click(5, 2)
    paste(hands, "".join(f"{row}.5\t{row}.25\n" for row in range(12_000)))
    assert (hands.table.n_rows, hands.table.text(12_004, 3)) == (12_005, "11999.25")


def test_a_table_pasted_into_an_empty_one_brings_its_header(hands):
    hands.session.open(blank_project())
    hands.grid.setFocus()
    paste(hands, "Tree\tx\ty\noak\t1.5\t2\nash\t3.5\t1\nelm\t2.5\t7\n")
    assert (hands.table.names, hands.roles()[0]) == (("Tree", "x", "y"), "label")


def test_rows_selected_elsewhere_are_copied_with_their_names(hands):
    hands.session.select([1, 3])
    hands.press(Key.Key_C, CTRL)
    assert copied() == "Sample\tSite\tpH\tZn\tCu\nS2\tup\t7.2\t10\t2.5\nS4\tdown\t8.4\t20\t4.5\n"


def test_rows_copied_with_their_names_are_pasted_back_without_them(hands):
    hands.click_row(1)
    hands.run("copy_rows")
    hands.click(5, 0)
    hands.press(Key.Key_V, CTRL)
    assert hands.column(0)[4:] == ["S5", "S2"]


def test_a_new_column_pasted_with_its_name_lines_up_with_the_rows(hands):
    hands.click(0, 5)
    paste(hands, "Fe\n1\n2\n3\n4\n5\n")
    assert (hands.table.names[5], hands.column(5)) == ("Fe", list("12345"))


def test_a_paste_from_elsewhere_in_the_window_shows_where_it_went(hands):
    hands.click(2, 3)
    hands.window.columns.view.setFocus()
    paste(hands, "7")
    assert (hands.column(3)[2], QApplication.focusWidget()) == ("7", hands.grid)


def test_a_text_field_keeps_its_own_keys(hands):
    hands.click(1, 2)
    before = hands.session.project
    hands.press(Key.Key_F, CTRL)
    paste(hands, "oak")
    hands.press(Key.Key_A, CTRL)
    hands.press(Key.Key_X, CTRL)
    hands.press(Key.Key_Delete)
    hands.press(Key.Key_D, CTRL)
    assert (copied(), hands.panel.find_bar.field.text(), hands.session.project) == ("oak", "", before)


def test_a_copy_that_is_too_large_is_refused():
    with pytest.raises(PcadeskError, match="Export"):
        clipboard.check_size(50_000_000)


def test_a_matrix_from_code_fills_its_cells(german, hands):
    hands.click(0, 2)
    paste(hands, "np.array([[1.125, 2], [3, 4]])")
    assert [hands.column(column)[:2] for column in (2, 3)] == [["1.125", "3"], ["2", "4"]]


def test_a_number_that_a_spreadsheet_showed_as_zero_is_pasted_in_full(hands):
    data = QMimeData()
    data.setText("0.00\n")
    data.setHtml('<table><tr><td sdval="0.0012">0.00</td></tr></table>')
    hands.click(0, 2)
    QApplication.clipboard().setMimeData(data)
    hands.press(Key.Key_V, CTRL)
    hands.settle()
    QApplication.clipboard().clear()
    assert hands.column(2)[0] == "0.0012"
