"""Preparing a table in the window: a peak table from file to corrected scores, formulas, and dates."""

import numpy as np
from PySide6.QtWidgets import QPushButton

import pcadesk
from pcadesk.gui.sidebar.notices import NoticesPanel
from pcadesk.gui.sidebar.treatments_dialog import TreatmentsDialog
from pcadesk.gui.table.commands.formulas import FormulaDialog
from tests.gui.driving import LEFT, choose, dialog_of, name_file, open_file, settle
from tests.gui.table.hands import Hands, Key
from tests.prepare.studies import study


def test_a_peak_table_is_corrected_with_one_click_and_exported(qtbot, window, tmp_path):
    columns, _ = study()
    pcadesk.write_table(pcadesk.Table.of(columns), tmp_path / "peaks.csv")
    open_file(qtbot, window, tmp_path / "peaks.csv")
    buttons = window.findChild(NoticesPanel).cards.widget().findChildren(QPushButton)
    qtbot.mouseClick(next(button for button in buttons if button.text() == "Use them"), LEFT)
    settle(qtbot, window)
    result = window.session.current
    is_case = np.array(columns["Group"])[result.fitted] == "Case"
    assert abs(np.corrcoef(result.scores[result.fitted, 0], is_case)[0, 1]) > 0.95

    qtbot.mouseClick(window.settings.treatments, LEFT)
    dialog = dialog_of(qtbot, window, TreatmentsDialog)
    settle(qtbot, window)
    assert dialog.list.item(0).text().endswith("5 variables removed")
    qtbot.mouseClick(
        dialog.list.viewport(), LEFT, pos=dialog.list.visualItemRect(dialog.list.item(2)).center()
    )
    assert dialog.sheet.controls["batch"].widget.currentText() == "Automatic: Batch"
    assert "within each “Batch”" in dialog.sheet.outcome.text()
    choose(qtbot, dialog.sheet.controls["batch"].widget, "None")
    settle(qtbot, window)
    assert dialog.sheet.outcome.text().startswith("Drift along “Injection order” was corrected, from 20")
    qtbot.keyClick(dialog, Key.Key_Escape)

    window.context.actions["export_treated"].trigger()
    name_file(qtbot, window, tmp_path / "treated.csv")
    settle(qtbot, window)
    written = np.genfromtxt(tmp_path / "treated.csv", delimiter=",", names=True)[result.variable_names[0]]
    np.testing.assert_allclose(written[result.fitted], result.treated()[result.fitted, 0])


def test_a_formula_is_typed_follows_an_edit_and_is_undone(qtbot, window, tmp_path):
    hands = Hands(qtbot, window)
    hands.open(tmp_path / "a.csv", "Rock,La,Yb\na,30,2\nb,12,3\nc,8,0\n")
    hands.run("add_formula")
    dialog = dialog_of(qtbot, window, FormulaDialog)
    qtbot.keyClicks(dialog.formula, "La / ")
    qtbot.keyClick(dialog, Key.Key_Return)
    assert dialog.isVisible()
    assert "too soon" in dialog.outcome.text()
    qtbot.keyClick(dialog.columns, Key.Key_End)
    assert "1 of 3 rows is blank" in dialog.outcome.text()
    qtbot.keyClick(dialog, Key.Key_Return)
    hands.back_to_window()
    hands.click(2, 2)
    hands.type("4\n")
    assert (hands.table.names[3], hands.table.numbers(3).tolist()) == ("La / Yb", [15, 4, 2])

    hands.click_column(3)
    hands.run("edit_formula")
    qtbot.mouseClick(dialog_of(qtbot, window, FormulaDialog).plain, LEFT)
    hands.back_to_window()
    assert (hands.table.formulas, hands.table.numbers(3).tolist()) == ({}, [15, 4, 2])
    for _ in range(3):
        hands.run("undo")
    assert hands.table.n_columns == 3


def test_the_filter_takes_a_date(qtbot, window, tmp_path):
    hands = Hands(qtbot, window)
    hands.open(tmp_path / "a.csv", "Lot,Made,x,y\na,2026-03-01,1,2\nb,2026-03-15,2,1\nc,2026-04-01,4,4\n")
    hands.run("filter")
    qtbot.keyClicks(window.focusWidget(), ">2026-03-15")
    qtbot.keyClick(window.focusWidget(), Key.Key_Return)
    hands.settle()
    assert hands.shown() == ["c"]
