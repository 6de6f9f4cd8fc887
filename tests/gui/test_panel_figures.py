"""A figure of panels in the window: adding, arranging, exporting and undoing."""

from PIL import Image
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication

from pcadesk.gui.documents.export.panels_dialog import PanelsDialog
from pcadesk.project.figures import PANELS, saved_figures
from pcadesk.project.report import saved_parts
from tests.gui.driving import LEFT, dialog_of, name_file, settle


def opened(qtbot, window, *plots):
    window.context.actions["export_panels"].trigger()
    settle(qtbot, window)
    dialog = dialog_of(qtbot, window, PanelsDialog)
    for title in plots:
        next(each for each in dialog.panels.add.menu().actions() if each.text() == title).trigger()
    settle(qtbot, window)
    return dialog


def click(qtbot, window, button):
    qtbot.mouseClick(button, LEFT)
    settle(qtbot, window)


def test_panels_are_added_ordered_saved_as_a_file_and_undone(qtbot, wine, tmp_path):
    session = wine.context.session
    wine.context.actions["panel_figure"].trigger()
    settle(qtbot, wine)
    (first,) = saved_figures(session.project)[0].panels
    dialog = opened(qtbot, wine, "Biplot", "Influence")
    click(qtbot, wine, dialog.panels.up)
    dialog.panels.title.selectAll()
    qtbot.keyClicks(dialog.panels.title, "Distances")
    settle(qtbot, wine)
    assert [(each.letter, each.title) for each in dialog.figure.panels[1:]] == [
        ("B", "Distances"),
        ("C", "Biplot"),
    ]
    two_rows = dialog.paper().height
    dialog.panels.columns.setValue(3)
    settle(qtbot, wine)
    assert dialog.paper().height < 0.6 * two_rows
    qtbot.waitUntil(lambda: not dialog.preview.image.isNull())
    click(qtbot, wine, dialog.save)
    name_file(qtbot, wine, tmp_path / "figure.png")
    settle(qtbot, wine)
    with Image.open(tmp_path / "figure.png") as image:
        assert image.width == int(183 / 25.4 * 300)
    (saved,) = saved_figures(session.project)
    assert ([each.id for each in saved.panels], saved.columns, saved.height) == (
        [first.id, "influence", "biplot"],
        3,
        None,
    )
    session.undo()
    assert saved_figures(session.project)[0].panels == [first]


def test_an_empty_figure_is_not_exported_and_a_second_is_copied_and_reported(qtbot, wine):
    session, dialog = wine.context.session, opened(qtbot, wine)
    assert "no panels" in dialog.preview.message
    assert not any(button.isEnabled() for button in (dialog.save, dialog.copy, dialog.report))
    dialog.reject()
    dialog = opened(qtbot, wine, "Scores", "Biplot")
    dialog.numbers["height"].setValue(70)
    click(qtbot, wine, dialog.copy)
    assert b"Barolo" in QGuiApplication.clipboard().mimeData().data("image/svg+xml").data()
    dialog = opened(qtbot, wine)
    assert (dialog.paper().height, dialog.fits.isChecked()) == (70, False)
    qtbot.keyClick(dialog.panels.choice, Qt.Key.Key_End)
    assert dialog.panels.choice.currentText() == "Figure 2"
    next(each for each in dialog.panels.add.menu().actions() if each.text() == "Influence").trigger()
    settle(qtbot, wine)
    click(qtbot, wine, dialog.report)
    assert [(len(each.panels), each.height) for each in saved_figures(session.project)] == [
        (2, 70),
        (1, None),
    ]
    assert [each.id for each in saved_parts(session.project) if each.added and each.kind == "plot"] == [
        PANELS
    ]
