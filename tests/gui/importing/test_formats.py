"""Folders, dropped files, hidden cells and pasted text in the window."""

from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent, QGuiApplication
from PySide6.QtWidgets import QDialogButtonBox, QPushButton

from pcadesk.gui.documents.importing.options_dialog import OptionsDialog
from tests.formats.reading import columns
from tests.formats.test_folders import folder_of, spectrum
from tests.formats.test_hidden_cells import xlsx
from tests.gui.driving import LEFT, NO_KEY, choose, dialog_of, name_file, open_file
from tests.gui.table.hands import Hands

SPECTRA = {f"{group}/{group}{n}.txt": spectrum(n + len(group)) for group in ("a", "bb") for n in (1, 2)}


def options_dialog(hands):
    hands.qtbot.mouseClick(hands.panel.read_line.options, LEFT)
    dialog = dialog_of(hands.qtbot, hands.window, OptionsDialog)
    hands.qtbot.waitUntil(lambda: dialog.model.rowCount() > 0)
    return dialog


def accept(hands, dialog):
    hands.qtbot.mouseClick(dialog.buttons.button(QDialogButtonBox.StandardButton.Ok), LEFT)
    hands.settle()


def test_a_folder_opens_from_the_menu_and_reloads_with_a_new_file(qtbot, window, tmp_path):
    hands, folder = Hands(qtbot, window), folder_of(tmp_path / "oils", SPECTRA)
    hands.run("open_folder")
    name_file(qtbot, window, folder)
    hands.settle()
    assert columns(hands.table)["Folder"] == ["a", "a", "bb", "bb"]
    folder_of(folder, {"c/c1.txt": spectrum(9)})
    qtbot.waitUntil((offer := hands.panel.read_line.offer).isVisible)
    qtbot.mouseClick(offer, LEFT)
    hands.settle()
    assert (columns(hands.table)["File"][-1], offer.isVisible()) == ("c1", False)


def test_dropped_files_are_read_without_their_neighbours(qtbot, window, tmp_path):
    hands, folder, data = Hands(qtbot, window), folder_of(tmp_path, SPECTRA), QMimeData()
    data.setUrls([QUrl.fromLocalFile(str(folder / name)) for name in ("a/a2.txt", "bb")])
    window.dropEvent(QDropEvent(QPointF(9, 9), Qt.DropAction.CopyAction, data, LEFT, NO_KEY))
    hands.settle()
    assert columns(hands.table)["File"] == ["a2", "bb1", "bb2"]
    dialog = options_dialog(hands)
    assert (dialog.files.text(), dialog.header_row.isVisible()) == ("a/a2.txt, bb", False)
    qtbot.keyClicks(dialog.files, ", */a1*")
    accept(hands, dialog)
    assert sorted(columns(hands.table)["File"]) == ["a1", "a2", "bb1", "bb2"]


def test_the_notice_leaves_hidden_cells_out_in_one_step(qtbot, window, tmp_path):
    hands = Hands(qtbot, window)
    open_file(qtbot, window, xlsx(tmp_path / "a.xlsx"))
    buttons = window.notices.findChildren(QPushButton)
    qtbot.mouseClick(next(button for button in buttons if button.text() == "Leave them out"), LEFT)
    hands.settle()
    assert columns(hands.table) == {"Site": ["a", "d"], "x": [1.5, 3], "y": [2, 1]}
    assert options_dialog(hands).choosers["skip_hidden"].currentText() == "left out"


def test_import_options_read_pasted_text_again(qtbot, window):
    hands = Hands(qtbot, window)
    QGuiApplication.clipboard().setText("Name\tp\tq\tr\nx\t1.5\t2\t7\ny\t4\t3\t1\nz\t2\t9\t5\n")
    hands.run("paste_table")
    hands.settle()
    QGuiApplication.clipboard().setText("something else")
    dialog = options_dialog(hands)
    assert not dialog.choosers["encoding"].isVisible()
    choose(qtbot, dialog.choosers["transpose"], "columns")
    accept(hands, dialog)
    assert columns(hands.table)["x"] == [1.5, 2, 7]
    assert window.session.modified
