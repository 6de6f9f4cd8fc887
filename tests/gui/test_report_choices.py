from html.parser import HTMLParser

import docx
import numpy as np
import pptx
import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QDialogButtonBox, QFileDialog, QLineEdit

from pcadesk.gui.documents.export.report_dialog import ReportDialog
from pcadesk.gui.panels.tables import TablesPanel
from pcadesk.project.changes import assignments
from pcadesk.project.changes.editing import set_cells
from pcadesk.project.report import reasons, saved_parts
from tests.gui.driving import LEFT, choose, dialog_of, go_to, name_file, open_file, settle


def loadings(qtbot, window):
    window.pages.show_table("loadings")
    go_to(qtbot, window, "Tables")
    return window.findChild(TablesPanel)


def contents_dialog(qtbot, window):
    settle(qtbot, window)
    window.context.actions["report_contents"].trigger()
    settle(qtbot, window)
    return dialog_of(qtbot, window, ReportDialog)


def go_to_part(dialog, words):
    (item,) = dialog.list.findItems(words, Qt.MatchFlag.MatchEndsWith | Qt.MatchFlag.MatchCaseSensitive)
    dialog.list.setCurrentItem(item)


class Cells(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.styles, self.bold = [], []
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        if tag == "td":
            self.styles.append(dict(attributes)["style"])

    def handle_data(self, data):
        if self.lasttag == "b":
            self.bold.append(data)


def test_a_table_is_copied_as_it_is_shown_and_exactly_on_request(qtbot, wine):
    panel, clipboard = loadings(qtbot, wine), QGuiApplication.clipboard()
    choose(qtbot, panel.decimals, "2 decimals")
    settle(qtbot, wine)
    alcohol = [panel.grid.cells.index(0, column) for column in (1, 2)]
    assert [cell.data() for cell in alcohol] == ["0.31", "0.76"]
    assert [cell.data(Qt.ItemDataRole.FontRole) is not None for cell in alcohol] == [False, True]
    qtbot.mouseClick(panel.copy, LEFT)
    settle(qtbot, wine)
    assert clipboard.text().splitlines()[1] == "alcohol\t0.31\t0.76\t-0.25\t-0.02\t-0.25"
    cells = Cells(clipboard.mimeData().html())
    assert ("0.76" in cells.bold, "0.31" in cells.bold) == (True, False)
    assert (
        np.reshape([style.count("solid") for style in cells.styles], (14, 6)).T.tolist()
        == [[2, *[0] * 12, 1]] * 6
    )
    panel.copy.actions()[0].trigger()
    settle(qtbot, wine)
    assert float(clipboard.text().splitlines()[1].split("\t")[1]) == wine.session.current.loadings[0, 0]


def test_the_chosen_contents_are_saved_undone_and_exported(qtbot, wine, make_window, tmp_path):
    wine.context.apply("Exclude", assignments.exclude_rows(np.array([69])))
    dialog = contents_dialog(qtbot, wine)
    for section in ("Components", "Samples", "Variables", "Outliers"):
        go_to_part(dialog, section)
        qtbot.keyClick(dialog.list, Qt.Key.Key_Space)
    go_to_part(dialog, "Exclusions")
    for _ in range(7):
        qtbot.mouseClick(dialog.up, LEFT)
    go_to_part(dialog, "The methods paragraph")
    dialog.add.menu().actions()[0].trigger()
    qtbot.keyClicks(dialog.text, "<b>Ours</b>")
    qtbot.keyClicks(dialog.title, "Piedmont")
    dialog.reasons.setCurrentCell(0, 1)
    dialog.reasons.item(0, 1).setText("Corked")
    qtbot.mouseClick(dialog.export, LEFT)
    name_file(qtbot, wine, tmp_path / "a")
    settle(qtbot, wine)
    file = docx.Document(tmp_path / "a.docx")
    headings = [each.text for each in file.paragraphs if each.style.name in ("Title", "Heading 1")]
    assert headings == ["Piedmont", "Exclusions", "Data and settings", "Methods"]
    assert file.paragraphs[-1].text == "<b>Ours</b>"
    assert [cell.text for cell in file.tables[0].rows[1].cells] == [
        "W070",
        "Grignolino",
        "excluded",
        "Corked",
    ]
    wine.context.actions["save_as"].trigger()
    name_file(qtbot, wine, tmp_path / "a.pcadesk")
    settle(qtbot, wine)
    open_file(qtbot, again := make_window(), tmp_path / "a.pcadesk")
    assert saved_parts(again.session.project) == saved_parts(wine.session.project) != []
    wine.context.actions["undo"].trigger()
    assert (saved_parts(wine.session.project), reasons(wine.session.project, "rows")) == ([], {})


def test_an_untouched_dialog_changes_nothing(qtbot, wine):
    before = wine.session.project
    dialog = contents_dialog(qtbot, wine)
    qtbot.mouseClick(dialog.findChild(QDialogButtonBox).button(QDialogButtonBox.StandardButton.Ok), LEFT)
    assert wine.session.project is before


def test_a_panel_and_a_table_are_added_as_they_are_arranged(qtbot, wine, scores, tmp_path):
    scores.change("Change", y=3, title="Mine")
    scores.activate()
    wine.context.actions["report_figure"].trigger()
    scores.change("Change", y=4, title="Later")
    panel = loadings(qtbot, wine)
    panel.grid.horizontalHeader().sectionClicked.emit(1)
    panel.grid.actions()[-1].trigger()
    wine.context.actions["export_report"].trigger()
    name_file(qtbot, wine, tmp_path / "a.pptx")  # while the dialog's own type is Word's
    settle(qtbot, wine)
    slides = pptx.Presentation(tmp_path / "a.pptx").slides
    assert {"Mine", "Later"} <= {slide.shapes.title.text for slide in slides}
    tables = [shape.table for slide in slides for shape in slide.shapes if shape.has_table]
    assert [table.cell(1, 0).text for table in tables if table.cell(0, 1).text == "PC1"] == ["flavanoids"]


def test_an_added_plot_is_listed_once_and_the_default_one_returns_when_it_is_removed(qtbot, wine, scores):
    def listed(dialog):
        return [dialog.list.item(row).text().strip() for row in range(dialog.list.count())]

    default = listed(dialog := contents_dialog(qtbot, wine))
    qtbot.keyClick(dialog, Qt.Key.Key_Escape)
    scores.activate()
    for _ in range(2):
        wine.context.actions["report_figure"].trigger()
    dialog = contents_dialog(qtbot, wine)
    assert listed(dialog) == [each.replace("Figure: Scores", "Figure: Scores (added)") for each in default]
    go_to_part(dialog, "Figure: Scores (added)")
    assert dialog.remove.isEnabled()
    qtbot.mouseClick(dialog.remove, LEFT)
    assert (listed(dialog), dialog.remove.isEnabled()) == (default, False)


def test_the_reason_is_asked_only_of_what_is_left_out(qtbot, wine):
    wine.session.select(rows=[3, 4])
    command = wine.context.actions["give_reason"]
    assert not command.isEnabled()
    wine.context.apply("Exclude", assignments.exclude_rows(np.array([3])))
    command.trigger()
    dialog = dialog_of(qtbot, wine)
    qtbot.keyClicks(dialog.findChild(QLineEdit), "Spilt")
    qtbot.keyClick(dialog, Qt.Key.Key_Return)
    assert reasons(wine.session.project, "rows") == {3: "Spilt"}


@pytest.mark.parametrize(("label", "first"), [("W1", "CSV"), ("007", "Excel workbook, which keeps “007”")])
def test_a_workbook_is_offered_first_where_excel_would_change_a_label(qtbot, wine, label, first):
    wine.context.apply("Type", set_cells([0], [0], label))
    wine.context.actions["export_data"].trigger()
    dialog = dialog_of(qtbot, wine, QFileDialog)
    assert dialog.selectedNameFilter().startswith(first)
    dialog.reject()
