"""Ranking rows, making scales and matching SPSS, in the window."""

import shutil
from pathlib import Path

import numpy as np
from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QAbstractButton, QDialogButtonBox

import pcadesk
from pcadesk.base.assets import asset
from pcadesk.base.progress import silent
from pcadesk.figure.marks import Bars
from pcadesk.gui.app.naming_dialog import NamingDialog
from pcadesk.gui.app.reversing import ReverseDialog
from pcadesk.gui.app.spss import SpssDialog
from pcadesk.gui.panels.tables import TablesPanel
from pcadesk.report.workbook import sheets
from tests.analysis.cases import close
from tests.gui.driving import LEFT, WINE, answer, choose, dialog_of, go_to, marks, open_file, press, settle

SURVEY = asset("samples", "course_survey.csv")


def push(qtbot, parent, words):
    buttons = parent.findChildren(QAbstractButton)
    (button,) = [each for each in buttons if each.isVisible() and each.text().replace("&", "") == words]
    qtbot.mouseClick(button, LEFT, pos=QPoint(8, button.height() // 2))


def accept(qtbot, window, dialog):
    qtbot.mouseClick(dialog.findChild(QDialogButtonBox).button(QDialogButtonBox.StandardButton.Ok), LEFT)
    settle(qtbot, window)


def show_table(qtbot, window, title):
    panel = go_to(qtbot, window, "Tables").findChild(TablesPanel)
    (item,) = panel.list.findItems(title, Qt.MatchFlag.MatchStartsWith)
    panel.list.scrollToItem(item)
    qtbot.mouseClick(panel.list.viewport(), LEFT, pos=panel.list.visualItemRect(item).center())
    settle(qtbot, window)
    return panel


def test_rows_are_ranked_with_a_version_and_a_reversed_indicator(qtbot, wine):
    session = wine.session
    assert "Composite score and rank" not in sheets(session.project, session.result, silent)
    wine.context.actions["rank"].trigger()
    dialog = dialog_of(qtbot, wine, ReverseDialog)
    push(qtbot, dialog, "Varimax scores")
    dialog.list.setCurrentIndex(dialog.ticks.index(1))
    qtbot.keyClick(dialog.list, Qt.Key.Key_Space)
    accept(qtbot, wine, dialog)
    wanted = pcadesk.fit(session.project.table, reverse=[session.result.variable_names[1]])
    panel = wine.pages.current.findChild(TablesPanel)

    def shown():
        table = panel.grid.sheet.table
        return table.numbers(table.names.index("Composite score"))

    close(shown(), np.sort(wanted.composite("varimax_scores").score)[::-1])
    choose(qtbot, panel.controls[0].widget, "Component scores")
    settle(qtbot, wine)
    close(shown(), np.sort(wanted.composite().score)[::-1])
    assert panel.caption.toPlainText().startswith("F = 0.")
    assert "Composite score and rank" in sheets(session.project, session.result, silent)
    push(qtbot, panel, "Bar Chart")
    settle(qtbot, wine)
    (bars,) = marks(wine.pages.current.current_plot, Bars)
    close(bars.values, np.r_[shown()[:15], shown()[-15:]])
    press(qtbot, wine, Qt.Key.Key_Z)
    press(qtbot, wine, Qt.Key.Key_Z)
    press(qtbot, wine, Qt.Key.Key_Z)
    assert (session.project.recipe.composite, len(session.project.recipe.reverse)) == (None, 0)


def test_a_survey_gets_named_scales_that_outlive_a_refit(qtbot, window):
    open_file(qtbot, window, SURVEY)
    choose(qtbot, window.settings.controls["rotate"].widget, "Oblimin")
    settle(qtbot, window)
    panel = show_table(qtbot, window, "Reliability")
    assert "“Enough free time” loads negatively" in panel.caption.toPlainText()
    push(qtbot, panel, "Name the Scales…")
    dialog, names = (
        dialog_of(qtbot, window, NamingDialog),
        {"Good examples": "Teaching", "Tight deadlines": "Load", "Good equipment": "Rooms"},
    )
    for field in dialog.fields:
        qtbot.keyClicks(field, "Same")
    accept(qtbot, window, dialog)
    assert "cannot both be called" in answer(qtbot, dialog, "OK")
    for field, scale in zip(dialog.fields, window.session.result.reliability(), strict=True):
        field.selectAll()
        qtbot.keyClicks(field, names[scale.items[1]])
    accept(qtbot, window, dialog)
    push(qtbot, panel, "Reverse Items…")
    dialog = dialog_of(qtbot, window, ReverseDialog)
    push(qtbot, dialog, "Tick by loadings")
    accept(qtbot, window, dialog)
    choose(qtbot, window.settings.controls["rotate"].widget, "Varimax")
    settle(qtbot, window)
    table = panel.grid.sheet.table
    items = dict(zip(table.texts(0).tolist(), table.texts(table.n_columns - 1).tolist(), strict=True))
    assert items["Load"] == "Heavy workload, Tight deadlines, Hard exams, Enough free time (R)"
    assert set(items) == set(names.values())
    assert "negatively" not in panel.caption.toPlainText()
    assert window.settings.reversed.text() == "1 variable…"


def test_spss_gets_its_signs_at_once_and_is_remembered_until_another_is_chosen(qtbot, make_window, tmp_path):
    first = make_window()
    open_file(qtbot, first, WINE)
    assert (first.session.result.components.loadings.sum(axis=0) < 0).any()
    first.context.actions["match_spss"].trigger()
    accept(qtbot, first, dialog_of(qtbot, first, SpssDialog))
    assert (first.session.result.components.loadings.sum(axis=0) > 0).all()
    second = make_window()
    open_file(qtbot, second, SURVEY)
    assert second.session.project.recipe.convention == "r"  # a sample opens as the manual shows it
    open_file(qtbot, second, own := Path(shutil.copy(SURVEY, tmp_path)))
    recipe, box = second.session.project.recipe, second.settings.controls["convention"].widget
    assert (recipe.convention, recipe.keep, recipe.missing) == ("spss", "kaiser", "drop")
    assert box.isVisible()
    assert not second.session.modified
    choose(qtbot, box, box.itemText(0))
    third = make_window()
    open_file(qtbot, third, own)
    assert (third.session.project.recipe.convention, third.session.project.recipe.keep) == ("r", "noise")
