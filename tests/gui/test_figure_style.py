from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QCheckBox, QComboBox, QDialog, QLineEdit, QMessageBox

from pcadesk.figure import rich_text
from pcadesk.figure.marks import Look
from pcadesk.gui.documents.export.figure_dialog import FigureDialog
from pcadesk.report import saved_styles
from tests.gui.driving import LEFT, choose, dialog_of, name_file, open_file, settle
from tests.values import texts_of


def style_dialog(qtbot, window):
    window.context.actions["style_figure"].trigger()
    return dialog_of(qtbot, window, FigureDialog)


def turn_to(qtbot, dialog, page):
    bar = dialog.tabs.tabBar()
    qtbot.mouseClick(bar, LEFT, pos=bar.tabRect(dialog.tabs.indexOf(page)).center())
    return page


def tick(qtbot, box):
    qtbot.keyClick(box, Qt.Key.Key_Space)


def test_a_style_shows_on_the_screen_is_saved_and_is_undone_in_one_step(qtbot, wine, scores, tmp_path):
    before, dialog = wine.session.project, style_dialog(qtbot, wine)
    tick(qtbot, dialog.findChild(QCheckBox, "black_and_white"))
    tick(qtbot, dialog.style_page.for_all)
    qtbot.keyClicks(turn_to(qtbot, dialog, dialog.axes_page).limits["x_min"], "9")
    assert "must be above" in dialog.preview.message
    assert not dialog.apply.isEnabled()
    qtbot.keyClicks(dialog.axes_page.limits["x_max"], "29")
    legend = turn_to(qtbot, dialog, dialog.legend_page)
    choose(qtbot, legend.findChild(QComboBox, "legend_place"), "Below")
    qtbot.mouseClick(legend.down, LEFT)
    choose(qtbot, legend.symbol, "Star")
    texts = turn_to(qtbot, dialog, dialog.texts_page)
    texts.titles["y_label"].setFocus()
    texts.titles["y_label"].setSelection(2, 1)
    qtbot.mouseClick(texts.tags["sub"], LEFT)
    qtbot.keyClicks(texts.others, "Cult")
    texts.wording.selectAll()
    qtbot.keyClick(texts.wording, Qt.Key.Key_Delete)
    qtbot.mouseClick(dialog.apply, LEFT)
    settle(qtbot, wine)

    def check():
        figure = scores.canvas.figure
        assert [entry.text for entry in figure.legend] == ["Grignolino", "Barolo", "Barbera"]
        assert figure.legend[1].symbol.shape == "star"
        assert rich_text.plain(figure.y.label) == "PC₂ (19.2%)"
        assert [round(end, 6) for end in scores.canvas.frame.x] == [9, 29]
        assert scores.view.legend.y() >= scores.canvas.geometry().bottom()
        assert all(panel.canvas.figure.look.is_grey for panel in wine.pages.tabs["overview"].plots)

    check()
    wine.context.actions["undo"].trigger()
    settle(qtbot, wine)
    assert (wine.session.project.views, scores.canvas.figure.look) == (before.views, Look())
    assert scores.view.legend.mapTo(scores.view, scores.view.legend.pos()).y() < 100
    wine.context.actions["redo"].trigger()
    wine.context.actions["save"].trigger()
    name_file(qtbot, wine, tmp_path / "a.pcadesk")
    settle(qtbot, wine)
    open_file(qtbot, wine, tmp_path / "a.pcadesk")
    check()


def test_a_named_style_is_kept_and_cancel_changes_nothing(qtbot, wine, tmp_path, monkeypatch):
    monkeypatch.setattr(saved_styles, "styles_file", lambda: tmp_path / "styles.json")
    before, dialog = wine.session.project, style_dialog(qtbot, wine)
    box, menu = dialog.findChild(QCheckBox, "open_symbols"), dialog.style_page.saved.menu()

    def pick(words):
        menu.aboutToShow.emit()
        next(action for action in menu.actions() if action.text() == words).trigger()

    tick(qtbot, box)
    pick("Save This Style…")
    name = dialog_of(qtbot, dialog, QDialog).findChild(QLineEdit)
    qtbot.keyClicks(name, "Thesis")
    qtbot.keyClick(name, Qt.Key.Key_Return)
    pick("Default Style")
    assert not box.isChecked()
    pick("Thesis")
    assert box.isChecked()
    qtbot.keyClick(dialog, Qt.Key.Key_Escape)
    assert wine.session.project is before


def test_the_dialog_fits_a_small_screen(qtbot, wine):
    dialog = style_dialog(qtbot, wine)
    assert dialog.screen().availableSize().width() >= dialog.width()
    assert dialog.minimumSizeHint().width() < 900
    assert dialog.minimumSizeHint().height() < 440


def test_copy_gives_vectors_and_pixels_at_1200_dpi_and_names_a_missing_character(qtbot, wine):
    dialog = style_dialog(qtbot, wine)
    dialog.numbers["dpi"].setValue(1200)
    dialog.texts["title"].insert("\U0010fffb")
    qtbot.waitUntil(lambda: "U+10FFFB" in dialog.notes.text(), timeout=30_000)
    qtbot.mouseClick(dialog.copy, LEFT)
    settle(qtbot, wine)
    copied = QGuiApplication.clipboard().mimeData()
    assert copied.imageData().size().toTuple() == (8645, 5669)
    assert "Barolo" in texts_of(copied.data("image/svg+xml").data())
    assert copied.data("image/png").data().startswith(b"\x89PNG")
    assert "U+10FFFB" in dialog_of(qtbot, wine, QMessageBox).text()


def test_a_style_for_an_export_stays_out_of_the_window_and_is_offered_again(qtbot, wine, scores):
    def export_dialog():
        wine.context.actions["export_figure"].trigger()
        return dialog_of(qtbot, wine, FigureDialog)

    scores.activate()
    before, dialog = wine.session.project, export_dialog()
    tick(qtbot, dialog.findChild(QCheckBox, "black_and_white"))
    qtbot.mouseClick(dialog.copy, LEFT)
    settle(qtbot, wine)
    assert QGuiApplication.clipboard().image().allGray()
    assert (scores.canvas.figure.look, wine.session.project.panels) == (Look(), before.panels)
    dialog = export_dialog()
    assert dialog.findChild(QCheckBox, "black_and_white").isChecked()
    qtbot.mouseClick(dialog.apply, LEFT)
    settle(qtbot, wine)
    assert scores.canvas.figure.look.is_grey
