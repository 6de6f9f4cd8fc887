"""The selection, and the sorting, filtering and finding that must never change what it means."""

from PySide6.QtWidgets import QApplication, QLineEdit

from tests.gui.driving import LEFT, choose, dialog_of
from tests.gui.table.hands import CTRL, SHIFT, Hands, Key


def test_headers_select_rows_and_variables(hands):
    hands.click_row(0)
    hands.click_row(2, SHIFT)
    hands.click_row(1, CTRL)
    assert hands.labels(hands.session.selection.rows) == ["S1", "S10"]
    hands.click_column(3)
    assert (hands.session.selection.rows.tolist(), hands.session.selection.columns.tolist()) == ([], [3])
    hands.press(Key.Key_A, CTRL)
    assert len(hands.session.selection.rows) == 5
    hands.press(Key.Key_Escape)
    assert (len(hands.session.selection.rows), hands.grid.ranges()) == (0, [])


def test_a_selection_from_elsewhere_is_shown_and_not_written_back(qtbot, wine):
    hands = Hands(qtbot, wine)
    hands.click(0, 2)
    hands.session.select([150, 170], [])
    selection, grid = hands.session.selection, hands.grid
    assert (selection.rows.tolist(), grid.look.rows.sum(), grid.ranges()) == ([150, 170], 2, [])
    tinted, plain = (grid.visualRect(grid.model().index(line, 0)) for line in (150, 149))
    assert grid.viewport().rect().contains(tinted)
    image = grid.viewport().grab().toImage()
    assert image.pixel(tinted.right() - 3, tinted.top() + 3) != image.pixel(
        plain.right() - 3, plain.top() + 3
    )
    hands.click_row(149, CTRL)
    assert hands.session.selection.rows.tolist() == [149, 150, 170]


def test_the_menu_of_a_row_selected_elsewhere_acts_on_the_whole_selection(hands):
    hands.session.select([0, 3])
    hands.right_click(hands.grid, hands.point(3, 2))
    hands.pick("Exclude")
    hands.settle()
    assert (hands.labels(hands.session.project.recipe.excluded), hands.session.current.count) == (
        ["S1", "S4"],
        3,
    )
    hands.run("supplementary")
    assert hands.grid.cells.marks.supplementary.tolist() == [True, False, False, True, False]
    hands.run("include_all")
    hands.run("analyse_rows")
    assert hands.labels(hands.session.project.recipe.excluded) == ["S2", "S10", "S5"]
    hands.click_row(1)
    hands.run("include")
    assert hands.labels(hands.session.project.recipe.excluded) == ["S10", "S5"]


def test_a_selection_is_named_as_a_group(qtbot, hands):
    hands.session.select([0, 3])
    hands.press(Key.Key_G, CTRL | SHIFT)
    name = dialog_of(qtbot, hands.window).findChild(QLineEdit)
    qtbot.keyClicks(name, "odd")
    qtbot.keyClick(name, Key.Key_Return)
    assert (hands.table.names[2], hands.column(2)) == ("Selection", ["odd", "", "", "odd", ""])


def test_sorting_changes_neither_the_fit_nor_which_row_is_meant(hands):
    project = hands.session.project
    hands.click(0, 3)
    hands.run("sort_descending")
    assert (hands.shown(), hands.table) == (["S10", "S5", "S1", "S4", "S2"], project.table)
    assert (hands.session.modified, hands.session.history.undo_label) == (False, None)
    hands.click(0, 3)
    assert hands.labels(hands.session.selection.rows) == ["S10"]
    hands.type("1\n")
    hands.run("insert_rows")
    assert (hands.column(3), hands.shown()) == (
        ["30", "10", "1", "20", "", "41"],
        ["S10", "", "S5", "S1", "S4", "S2"],
    )
    hands.run("undo")
    hands.run("unsort")
    assert not hands.window.context.actions["unsort"].isEnabled()
    assert hands.shown() == ["S1", "S2", "S10", "S4", "S5"]


def test_edits_under_a_filter_touch_only_the_rows_shown(hands):
    hands.click_column(3)
    hands.run("filter")
    hands.type(">25\n")
    assert hands.shown() == ["S1", "S10", "S5"]
    hands.click_column(2)
    hands.press(Key.Key_Delete)
    assert hands.column(2) == ["", "7.2", "", "8.4", ""]
    hands.run("filter")
    hands.press(Key.Key_Escape)
    assert (len(hands.shown()), hands.panel.filter_bar.isVisible()) == (5, False)


def test_going_to_a_cell_lifts_the_filter_that_hides_it_and_it_can_be_typed_over(qtbot, hands):
    hands.session.select([0])
    hands.run("filter")
    choose(qtbot, hands.panel.filter_bar.kind, "Selected rows")
    assert hands.shown() == ["S1"]
    hands.back_to_window()
    hands.session.go_to_cell(3, 4)
    assert (QApplication.focusWidget(), hands.panel.filter_bar.isVisible()) == (hands.grid, False)
    hands.type("45\n")
    assert hands.column(4)[3] == "45"


def test_find_steps_through_matches_and_replace_all_is_one_step(qtbot, hands):
    bar, before = hands.panel.find_bar, hands.session.project
    hands.press(Key.Key_F, CTRL)
    hands.type("UP\n\n\n")
    assert (hands.grid.cursor_place(), bar.status.text()) == ((4, 1), "3 of 3")
    qtbot.keyClicks(bar.new, "hill")
    qtbot.mouseClick(bar.replace_one, LEFT)
    assert (hands.column(1), hands.grid.cursor_place()) == (["up", "up", "down", "down", "hill"], (0, 1))
    qtbot.mouseClick(bar.replace_all, LEFT)
    assert (hands.column(1)[:2], bar.status.text()) == (["hill", "hill"], "Replaced in 2 cells")
    hands.session.undo()
    hands.session.undo()
    assert hands.session.project is before


def test_replace_keeps_within_the_selection_that_it_was_opened_on(qtbot, hands):
    hands.block((1, 0), (3, 1))
    hands.press(Key.Key_F, CTRL)
    hands.type("up")
    qtbot.mouseClick(hands.panel.find_bar.replace_all, LEFT)
    assert hands.column(1) == ["up", "", "down", "down", "up"]


def test_labels_stay_in_view_when_their_column_is_scrolled_away(qtbot, wine):
    hands = Hands(qtbot, wine)
    narrow = hands.grid.side.width()
    hands.click(0, 0)
    hands.press(Key.Key_End)
    hands.settle()
    assert hands.grid.side.width() == narrow + hands.grid.columnWidth(0)
    assert hands.grid.viewport().rect().contains(hands.grid.visualRect(hands.grid.currentIndex()))
    hands.press(Key.Key_Home)
    assert hands.grid.side.width() == narrow


def test_a_width_that_the_user_chose_moves_with_its_column(hands):
    usual = hands.grid.columnWidth(2)
    hands.grid.top.resizeSection(2, 3 * usual)
    hands.click_column(2)
    hands.run("insert_columns")
    hands.settle()
    assert [hands.grid.columnWidth(column) for column in (2, 3, 4)] == [usual, 3 * usual, usual]
