import shutil

import numpy as np
import openpyxl
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication

from pcadesk.gui.documents.export.figure_dialog import FigureDialog
from pcadesk.gui.documents.export.reduced_dialog import ReducedDialog
from pcadesk.project.changes import assignments
from tests.gui.driving import LEFT, WINE, answer, choose, dialog_of, name_file, open_file, settle
from tests.places import TESTS
from tests.values import rows_of


def export(qtbot, window, command, path, kind=None):
    window.context.actions[command].trigger()
    name_file(qtbot, window, path, kind)
    settle(qtbot, window)


def reduced_dialog(qtbot, window):
    window.context.actions["export_reduced"].trigger()
    return dialog_of(qtbot, window, ReducedDialog)


def test_the_reduced_data_carry_chosen_columns_in_the_user_s_dialect(qtbot, wine, tmp_path):
    dialog = reduced_dialog(qtbot, wine)
    choose(qtbot, dialog.format, "CSV for Excel with decimal commas (.csv)")
    qtbot.keyClicks(dialog.search, "PROL")
    dialog.columns.setCurrentIndex(dialog.columns.model().index(0, 0))
    qtbot.keyClick(dialog.columns, Qt.Key.Key_Space)
    qtbot.keyClick(dialog, Qt.Key.Key_Return)
    name_file(qtbot, wine, tmp_path / "a")
    settle(qtbot, wine)
    header, *rows = rows_of(tmp_path / "a.csv", ";")
    assert header == ["Sample", "Cultivar", "proline", "PC1", "PC2", "PC3", "PC4", "PC5"]
    assert [
        [float(cell.replace(",", ".")) for cell in row[3:]] for row in rows
    ] == wine.session.current.scores.tolist()
    assert "," in rows[0][3]


def test_the_reduced_data_carry_a_derived_column(qtbot, wine, tmp_path):
    dialog = reduced_dialog(qtbot, wine)
    qtbot.keyClicks(dialog.search, "Q (calc")
    dialog.columns.setCurrentIndex(dialog.columns.model().index(0, 0))
    qtbot.keyClick(dialog.columns, Qt.Key.Key_Space)
    qtbot.keyClick(dialog, Qt.Key.Key_Return)
    name_file(qtbot, wine, tmp_path / "a.csv")
    settle(qtbot, wine)
    header, *rows = rows_of(tmp_path / "a.csv")
    assert header[-2:] == ["PC5", "Q"]
    assert [float(row[-1]) for row in rows] == wine.session.current.q.tolist()


def test_components_in_rows(qtbot, wine, tmp_path):
    dialog = reduced_dialog(qtbot, wine)
    qtbot.keyClick(dialog.in_rows, Qt.Key.Key_Space)
    qtbot.keyClick(dialog, Qt.Key.Key_Return)
    name_file(qtbot, wine, tmp_path / "a.npy")
    settle(qtbot, wine)
    np.testing.assert_array_equal(np.load(tmp_path / "a.npy"), wine.session.current.scores.T)


def test_an_export_waits_for_the_refit_and_is_refused_if_that_is_cancelled(qtbot, wine, tmp_path):
    qtbot.keyClick(reduced_dialog(qtbot, wine), Qt.Key.Key_Return)
    dialog_of(qtbot, wine)
    wine.context.apply("Exclude", assignments.exclude_rows([0]))
    name_file(qtbot, wine, tmp_path / "a.csv")
    settle(qtbot, wine)
    assert rows_of(tmp_path / "a.csv")[1][2] == "excluded"

    wine.context.actions["export_workbook"].trigger()
    wine.context.apply("Exclude", assignments.exclude_rows([1]))
    wine.context.runner.cancel("fit")
    name_file(qtbot, wine, tmp_path / "b.xlsx")
    assert "out of date" in answer(qtbot, wine, "OK")
    assert not (tmp_path / "b.xlsx").exists()


def test_exports_at_once_all_arrive(qtbot, wine, tmp_path):
    wine.session.select(rows=[2, 0])
    for command, name in (
        ("export_report", "a.html"),
        ("export_workbook", "b.xlsx"),
        ("export_selection", "c.tsv"),
    ):
        wine.context.actions[command].trigger()
        name_file(qtbot, wine, tmp_path / name)
    settle(qtbot, wine)
    assert "<h1>" in (tmp_path / "a.html").read_text("utf-8")
    assert "Scores" in openpyxl.load_workbook(tmp_path / "b.xlsx").sheetnames
    assert [row[0] for row in rows_of(tmp_path / "c.tsv", "\t")] == ["Sample", "W001", "W003"]


def test_an_export_never_replaces_the_source(qtbot, window, tmp_path):
    source = shutil.copy(WINE, tmp_path / "mine.xlsx")
    open_file(qtbot, window, source)
    window.context.actions["export_data"].trigger()
    dialog = dialog_of(qtbot, window)
    dialog.setOption(dialog.Option.DontConfirmOverwrite)
    name_file(qtbot, window, source)
    assert "is an input" in answer(qtbot, window, "OK")
    assert source.read_bytes() == WINE.read_bytes()


def test_new_samples_and_residuals(qtbot, window, tmp_path):
    open_file(qtbot, window, TESTS / "project" / "saved" / "format-1.pcadesk")
    export(qtbot, window, "export_new_samples", tmp_path / "new.csv")
    header, supplementary, first, *_ = rows_of(tmp_path / "new.csv")
    assert header == ["Sample", "Site", "RC1", "RC2", "RC3", "T2", "Q", "verdict", "reason"]
    assert (supplementary[0], first[:2]) == ("S12", ["N1", "河"])
    tables = []
    for kind in ("Reconstruction", "Residuals"):
        window.context.actions["export_reconstruction"].trigger()
        answer(qtbot, window, kind)
        name_file(qtbot, window, tmp_path / f"{kind}.npy")
        settle(qtbot, window)
        tables.append(np.load(tmp_path / f"{kind}.npy"))
    np.testing.assert_allclose(sum(tables)[0], window.session.current.raw()[0])


def figure_dialog(qtbot, window):
    window.context.actions["export_figure"].trigger()
    dialog = dialog_of(qtbot, window, FigureDialog)
    qtbot.waitUntil(lambda: not dialog.preview.message, timeout=30_000)
    return dialog


def test_the_figure_dialog_previews_and_saves_what_was_set(qtbot, wine, tmp_path):
    dialog = figure_dialog(qtbot, wine)
    choose(qtbot, dialog.preset, "One column, 89 mm")
    dialog.texts["title"].selectAll()
    qtbot.keyClicks(dialog.texts["title"], "$a$ & <b>")
    qtbot.waitUntil(
        lambda: dialog.preview.image.width() / dialog.preview.image.height() < 1.2, timeout=30_000
    )
    qtbot.mouseClick(dialog.save, LEFT)
    name_file(qtbot, wine, tmp_path / "a", "SVG")
    settle(qtbot, wine)
    svg = (tmp_path / "a.svg").read_text("utf-8")
    assert ">$a$ &amp; &lt;b&gt;</text>" in svg
    assert 'width="252.28' in svg
    assert "title" not in wine.session.project.styled("scores")  # it was typed for this export alone

    wine.context.actions["copy_figure"].trigger()
    settle(qtbot, wine)
    assert QGuiApplication.clipboard().image().size().toTuple() == (1051, 944)  # 89 × 80 mm at 300 dpi


def test_a_size_that_cannot_be_drawn_is_explained(qtbot, wine):
    dialog = figure_dialog(qtbot, wine)
    dialog.numbers["font_size"].setValue(48)
    assert "no room" in dialog.preview.message
    assert not dialog.save.isEnabled()


def test_the_copied_script_gives_the_scores(qtbot, wine):
    wine.context.apply("Exclude", assignments.exclude_rows([4]))
    settle(qtbot, wine)
    wine.context.actions["copy_python"].trigger()
    settle(qtbot, wine)
    names = {}
    exec(QGuiApplication.clipboard().text(), names)
    np.testing.assert_allclose(names["scores"], wine.session.current.scores, atol=1e-10)
