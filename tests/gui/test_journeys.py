"""Whole jobs, done with the mouse and the keyboard."""

import json
import math
import shutil

import numpy as np
import openpyxl
import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QAction, QDropEvent
from PySide6.QtWidgets import QApplication, QCommandLinkButton

from pcadesk.base.assets import asset
from pcadesk.figure.marks import Bars, Labels, Points
from pcadesk.gui.documents.export.reduced_dialog import ReducedDialog
from pcadesk.gui.window.samples import SAMPLES
from tests.gui.driving import (
    LEFT,
    NO_KEY,
    WINE,
    choose,
    click,
    dialog_of,
    go_to,
    marks,
    name_file,
    open_file,
    press,
    settle,
)
from tests.gui.table.hands import CTRL, Hands, Key
from tests.places import case
from tests.values import plain, rows_of


def expected(name, model):
    return json.loads((case(name) / "expected.json").read_text("utf-8"))["pca"][model]


def test_open_edit_undo_export_save_and_reopen(qtbot, make_window, tmp_path):
    window, source, reference = make_window(), tmp_path / "wine.xlsx", expected("wine", "standardize")
    shutil.copy(WINE, source)
    press(qtbot, window, Key.Key_O)
    name_file(qtbot, window, source)
    settle(qtbot, window)
    scores, hands = window.pages.tabs["overview"].plots[0], Hands(qtbot, window)
    figure = scores.canvas.figure
    assert (figure.x.label, figure.y.label) == ("PC1 (36.2%)", "PC2 (19.2%)")
    assert [entry.text for entry in figure.legend] == ["Cultivar", "Barolo", "Grignolino", "Barbera"]
    assert len({entry.symbol.colour for entry in figure.legend[1:]}) == 3

    hands.back_to_window()
    hands.click(0, 2)
    hands.type("99\n")
    hands.settle()
    assert scores.canvas.figure.x.label != "PC1 (36.2%)"
    assert window.isWindowModified()
    hands.press(Key.Key_Z, CTRL)
    hands.settle()
    assert scores.canvas.figure.x.label == "PC1 (36.2%)"
    assert not window.isWindowModified()

    hands.run("export_reduced")
    qtbot.keyClick(dialog_of(qtbot, window, ReducedDialog), Key.Key_Return)
    name_file(qtbot, window, tmp_path / "reduced.csv")
    hands.settle()
    header, *rows = rows_of(tmp_path / "reduced.csv")
    assert header == ["Sample", "Cultivar", "PC1", "PC2", "PC3", "PC4", "PC5"]
    np.testing.assert_allclose(np.array(rows)[:50, 2:].astype(float), reference["scores"], atol=1e-9)

    choose(qtbot, scores.findChild(object, "y"), "PC3")
    press(qtbot, window, Key.Key_S)
    name_file(qtbot, window, tmp_path / "wine.pcadesk")
    hands.settle()
    source.unlink()
    again = make_window()
    open_file(qtbot, again, tmp_path / "wine.pcadesk")
    assert plain(again.session.project) == plain(window.session.project)
    assert plain(again.session.current.model) == plain(window.session.current.model)
    assert plain(again.pages.tabs["overview"].plots[0].canvas.figure.x) == plain(scores.canvas.figure.x)
    assert again.pages.tabs["overview"].plots[0].canvas.figure.y.label == "PC3 (11.1%)"
    assert not again.isWindowModified()


@pytest.mark.parametrize(
    ("row", "column", "typo"), [(40, "hue", 9.2), (120, "proline", 6250), (7, "ash", 0.261)]
)
def test_a_planted_typo_is_found_by_the_outlier_path_alone(qtbot, window, tmp_path, row, column, typo):
    book = openpyxl.load_workbook(WINE)
    place = [cell.value for cell in book.active[1]].index(column)
    cell = book.active.cell(row + 2, place + 1)
    right, cell.value = cell.value, typo
    book.save(tmp_path / "typo.xlsx")
    open_file(qtbot, window, tmp_path / "typo.xlsx")
    influence, behind_t2, behind_q = go_to(qtbot, window, "Outliers").plots

    named = marks(influence, Labels)[0]  # the worst comes first
    click(qtbot, influence.canvas, named.x[0], named.y[0])
    settle(qtbot, window)
    limits = window.session.current.outlier_limits()
    drivers = behind_t2 if named.x[0] / limits.t2 > named.y[0] / limits.q else behind_q
    bars = marks(drivers, Bars)[0]
    click(qtbot, drivers.canvas, bars.values[0] / 2, bars.at[0])
    hands = Hands(qtbot, window)
    assert (hands.grid.currentIndex().row(), hands.grid.currentIndex().column()) == (row, place)

    hands.type(f"{right}\n")
    hands.settle()
    wanted = expected("wine", "standardize")["eigenvalues"]
    np.testing.assert_allclose(window.session.current.eigenvalues, wanted, rtol=1e-9)
    hands.press(Key.Key_Z, CTRL)
    hands.settle()
    assert window.session.current.outliers[row]


def test_the_textbook_file_with_variables_in_rows(qtbot, window, tmp_path):
    hands = Hands(qtbot, window).open(tmp_path / "book.txt", "1 1 2 4 2\n1 3 3 4 4\n")
    hands.run("transpose")
    hands.settle()
    qtbot.mouseClick(window.settings.more, LEFT)
    choose(qtbot, window.settings.controls["scale"].widget, "Centre only")
    choose(qtbot, window.settings.controls["convention"].widget, "n")
    hands.settle()
    scores, spectrum, _ = window.pages.tabs["overview"].plots
    np.testing.assert_allclose(marks(spectrum, Bars)[0].values, [2, 0.4])
    assert window.settings.kept.count.value() == 1
    np.testing.assert_allclose(
        marks(scores, Points)[0].x, np.array([-3, -1, 0, 3, 1]) / math.sqrt(2), atol=1e-12
    )

    steps = go_to(qtbot, window, "Steps").panels[0]
    by_hand = {
        1: [[2, 3], [-1, -2], [-1, 0], [0, 0], [2, 1], [0, 1]],
        2: [[1.2, 0.8], [0.8, 1.2]],
        3: [[2, 0.4], [0.5**0.5, 0.5**0.5], [0.5**0.5, -(0.5**0.5)]],
        5: [[0.5**0.5], [0.5**0.5]],
        8: [[2]],
    }
    for stage, numbers in by_hand.items():
        qtbot.mouseClick(steps.stages.button(stage), LEFT)
        hands.settle()
        qtbot.mouseClick(steps.numbers.copy, LEFT)
        hands.settle()
        copied = [line.split("\t")[1:] for line in QApplication.clipboard().text().splitlines()[1:]]
        np.testing.assert_allclose(np.array(copied, float), numbers, atol=1e-12)


@pytest.mark.parametrize(
    ("name", "scale", "convention", "model"),
    [
        ("textbook-6x2", "Centre only", "n − 1", "center"),
        ("textbook-5x2", "Standardise", "n − 1", "standardize"),
        ("textbook-5x2", "Standardise", "n", "standardize_n"),
        ("textbook-5x2", "Standardise", "n in s, n − 1 in C (scikit-learn)", "standardize_sklearn"),
    ],
)
def test_the_classroom_examples(qtbot, window, name, scale, convention, model):
    open_file(qtbot, window, case(name) / "data.csv")
    qtbot.mouseClick(window.settings.more, LEFT)
    choose(qtbot, window.settings.controls["scale"].widget, scale)
    choose(qtbot, window.settings.controls["convention"].widget, convention)
    settle(qtbot, window)
    scores, spectrum, _ = window.pages.tabs["overview"].plots
    wanted, points = expected(name, model), marks(scores, Points)[0]
    np.testing.assert_allclose(marks(spectrum, Bars)[0].values, wanted["eigenvalues"])
    kept = np.s_[:, : wanted["retention"]["cumulative_80"]]
    assert window.settings.kept.count.value() == kept[1].stop
    np.testing.assert_allclose(np.c_[points.x, points.y][kept], np.array(wanted["scores"])[kept], atol=1e-9)


def test_a_dropped_file_opens(qtbot, window):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(str(WINE))])
    window.dropEvent(
        drop := QDropEvent(
            QPointF(9, 9), Qt.DropAction.MoveAction | Qt.DropAction.CopyAction, data, LEFT, NO_KEY
        )
    )
    settle(qtbot, window)
    assert window.session.current.count == 178
    assert drop.dropAction() == Qt.DropAction.CopyAction


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda sample: sample.file)
def test_each_sample_is_one_click_from_a_plot(qtbot, window, sample):
    links = {link.text(): link for link in window.start.findChildren(QCommandLinkButton)}
    if sample.is_on_start_page:
        qtbot.mouseClick(links[sample.title], LEFT)
    else:
        next(action for action in window.findChildren(QAction) if action.text() == sample.title).trigger()
    settle(qtbot, window)
    assert window.pages.figure_panel.isVisible()
    assert window.pages.figure_panel.canvas.figure.marks
    points = marks(go_to(qtbot, window, "Overview").plots[0], Points)[0]
    assert len(points.x) == window.session.project.table.n_rows > 5


def test_the_tablet_sample_teaches_what_it_promises(qtbot, window):
    open_file(qtbot, window, asset("samples", "tablet_batches.csv"))
    influence, _, behind_q = go_to(qtbot, window, "Outliers").plots
    assert marks(influence, Labels)[0].texts[0] == "B037"
    assert "1 outlier among the 80 fitted rows" in influence.view.caption.text()
    assert behind_q.canvas.figure.y.ticks[0][1] == "Weight"


def test_a_new_table_is_ready_to_be_typed_into(qtbot, wine):
    hands = Hands(qtbot, wine)
    hands.press(Key.Key_N, CTRL)
    hands.type("1\t1\n1\t3\n2\t3\n4\t4\n2\t4\n")
    hands.settle()
    np.testing.assert_allclose(wine.session.current.eigenvalues, [5 / 3, 1 / 3])
