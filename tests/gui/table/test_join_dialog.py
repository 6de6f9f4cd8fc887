from pcadesk.gui.documents.importing.join_dialog import JoinDialog, join_from
from tests.gui.driving import dialog_of
from tests.gui.table.hands import Key


def test_enter_joins_labels_that_differ_by_what_one_side_shares(qtbot, hands, tmp_path):
    rows = [f"{n}.5,{label}.mzML Peak area" for n, label in enumerate(["S5", "S4", "S10", "S2", "S1"])]
    (path := tmp_path / "runs.csv").write_text("\n".join(["Mass,File", *rows]))
    join_from(hands.window.context, path)
    dialog = dialog_of(qtbot, hands.window, JoinDialog)
    hands.settle()
    assert (
        dialog.message.text()
        == "All 5 rows are matched. For example, “S1” is matched to “S1.mzML Peak area”."
    )
    qtbot.keyClick(dialog.focusWidget() or dialog, Key.Key_Return)
    hands.settle()
    assert hands.column(hands.table.names.index("Mass")) == ["4.5", "3.5", "2.5", "1.5", "0.5"]
