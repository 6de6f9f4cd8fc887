"""Annotations of the variables, and a correlation matrix, in the window."""

import openpyxl
import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QPushButton, QWidget

from pcadesk.figure.hover import describe
from pcadesk.figure.marks import Bars, Points
from pcadesk.figure.picking import Hit
from pcadesk.gui.table.headers import ColumnHeader
from pcadesk.gui.table.summary import summary_html
from pcadesk.project.archive.file import save_project
from pcadesk.project.changes.assignments import new_project
from tests.analysis.test_matrix import HARMAN
from tests.gui.driving import LEFT, choose, go_to, marks, name_file, open_file, settle
from tests.plots.test_annotations import peaks
from tests.values import rows_of


@pytest.fixture
def annotated(qtbot, window, tmp_path):
    save_project(tmp_path / "peaks.pcadesk", new_project(peaks()), {})
    open_file(qtbot, window, tmp_path / "peaks.pcadesk")
    return window


def settings_of(qtbot, window):
    panel = window.pages.tabs["overview"].plots[2]
    qtbot.mouseClick(panel.bar.more, LEFT)
    return panel, lambda name: panel.bar.settings.findChild(QWidget, name)


def export(qtbot, window, command, path, kind=None):
    window.context.actions[command].trigger()
    name_file(qtbot, window, path, kind)
    settle(qtbot, window)


def test_a_table_without_annotations_shows_no_control_for_them(qtbot, wine):
    _, control = settings_of(qtbot, wine)
    assert [name for name in ("most", "name_by", "filter", "against") if control(name).isVisible()] == [
        "most"
    ]


def test_loadings_are_filtered_and_plotted_against_an_annotation(qtbot, annotated):
    panel, control = settings_of(qtbot, annotated)
    choose(qtbot, control("filter_by"), "m/z")
    qtbot.keyClicks(control("filter"), ">300")
    qtbot.keyClick(control("filter"), Qt.Key.Key_Return)
    settle(qtbot, annotated)
    assert sorted(marks(panel, Bars)[0].ids.values) == [4, 5]
    choose(qtbot, control("against"), "m/z")
    settle(qtbot, annotated)
    (points,) = marks(panel, Points)
    assert points.x.tolist() == [399.5, 650]
    hit = Hit(points.ids, 1, points.x[1], points.y[1])
    assert describe(hit, panel.canvas.figure, panel.result).startswith(
        "FT005\nm/z: 650\nMetabolite name: PC 34:1"
    )


def test_a_columns_header_shows_its_annotations(annotated):
    tip = summary_html(annotated.findChild(ColumnHeader).look, 1)
    assert ">m/z: 101.5<" in tip
    assert ">Metabolite name: Alanine<" in tip


def test_hiding_small_loadings_goes_by_the_loadings_alone(qtbot, annotated):
    (panel,) = go_to(qtbot, annotated, "Tables").panels
    panel.list.setCurrentItem(panel.list.findItems("Loadings", Qt.MatchFlag.MatchExactly)[0])
    settle(qtbot, annotated)
    assert 0 < panel.grid.sheet.shade_limits.max() <= 1


def test_the_exported_data_keep_their_annotations_and_replace_no_other_file(qtbot, annotated, tmp_path):
    (tmp_path / "a annotations.csv").write_text("mine")
    export(qtbot, annotated, "export_data", tmp_path / "a.csv")
    assert (tmp_path / "a annotations.csv").read_text() == "mine"
    assert rows_of(tmp_path / "a annotations (2).csv")[2] == ["FT001", "101.5", "Alanine", "acid"]
    export(qtbot, annotated, "export_data", tmp_path / "a.xlsx", "Excel")
    assert list(openpyxl.load_workbook(tmp_path / "a.xlsx")["Annotations"].values)[2][:2] == ("FT001", 101.5)


def test_a_matrix_opens_on_plots_that_exist_and_can_be_turned_back(qtbot, window, tmp_path):
    (tmp_path / "r.csv").write_text("\n".join(",".join(map(str, row)) for row in HARMAN))
    open_file(qtbot, window, tmp_path / "r.csv")
    bar = window.pages.tabBar()
    titles = [bar.tabText(index) for index in range(bar.count()) if bar.isTabVisible(index)]
    assert titles == ["Overview", "Variables", "Components", "Tables"]
    for title in reversed(titles):
        assert all(plot.canvas.figure.marks for plot in go_to(qtbot, window, title).plots)
    assert not window.context.actions["export_reduced"].isEnabled()
    export(qtbot, window, "save", tmp_path / "r.pcadesk")
    open_file(qtbot, window, tmp_path / "r.pcadesk")
    assert window.session.current.eigenvalues[0] == pytest.approx(4.6728796)
    for words, plot in (("Treat rows as samples", "scores"), ("Decompose the matrix", "circle")):
        buttons = window.findChildren(QPushButton)
        qtbot.mouseClick(next(each for each in buttons if each.text() == words and each.isVisible()), LEFT)
        settle(qtbot, window)
        panel = window.pages.current.plots[0]
        assert (panel.plot.id, panel.canvas.figure.message) == (plot, "")
