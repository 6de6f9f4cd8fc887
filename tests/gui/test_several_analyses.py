"""Journeys with several analyses, and with panels that have settings of their own."""

import threading

import numpy as np
import pytest
from PySide6.QtWidgets import QApplication, QLineEdit, QMenu, QWidget

from pcadesk.gui.app import fitting
from pcadesk.project.archive.file import load_project
from pcadesk.project.changes.analyses import analyse_rows
from tests.gui.driving import (
    LEFT,
    answer,
    choose,
    click,
    click_legend,
    dialog_of,
    drag,
    go_to,
    name_file,
    open_file,
    settle,
)
from tests.gui.table.hands import CTRL, SHIFT, Hands, Key
from tests.gui.test_export import figure_dialog
from tests.values import rows_of, texts_of

STANDARDISED, CENTRED = "PC1 (36.2%)", "PC1 (99.8%)"  # of the wine data, as R has them


class User(Hands):
    def duplicate(self, name):
        self.press(Key.Key_D, CTRL | SHIFT)
        field = dialog_of(self.qtbot, self.window).findChild(QLineEdit)
        self.qtbot.keyClicks(field, name)
        self.qtbot.keyClick(field, Key.Key_Return)
        self.back_to_window()
        self.settle()

    def scale(self, words):
        choose(self.qtbot, self.window.settings.controls["scale"].widget, words)
        self.settle()

    def switch(self, name):
        choose(self.qtbot, self.window.analyses.chooser, name)
        self.settle()

    def from_menu(self, menu, words):
        menu.popup(self.window.geometry().center())
        self.pick(words)
        self.back_to_window()
        self.settle()

    def pin(self, panel, name):
        self.qtbot.mouseClick(panel.bar.pin, LEFT)
        self.pick(name)
        self.back_to_window()
        self.settle()

    def each_cultivar(self):
        (groups,) = (a.menu() for a in self.analysis_menu().actions() if a.text() == "One for Each &Group")
        self.from_menu(groups, "Cultivar")

    def analysis_menu(self):
        return next(menu for menu in self.window.findChildren(QMenu) if menu.title() == "&Several Analyses")

    def click_point(self, panel, row):
        click(self.qtbot, panel.canvas, *panel.result.scores[row, :2])

    def excluded(self):
        return [analysis.recipe.excluded.tolist() for analysis in self.session.project.analyses]

    def compared(self, heading):
        table = self.window.pages.current.panels[0].comparison.grid.sheet.table
        return table.texts(table.names.index(heading)).tolist()


@pytest.fixture
def user(qtbot, wine):
    return User(qtbot, wine)


@pytest.fixture
def two(user):
    """“Analysis 1” is standardised, and “Centred” is the current one."""
    user.duplicate("Centred")
    user.scale("Centre only")
    return user


@pytest.fixture
def fits(monkeypatch):
    """The recipes that are fitted from now on."""
    seen, analyse = [], fitting.analyse
    monkeypatch.setattr(fitting, "analyse", lambda *given: (seen.append(given[1]), analyse(*given))[1])
    return seen


def test_the_controls_come_with_the_second_analysis_and_go_with_it(wine, user, scores):
    def in_view():
        tab = wine.pages.indexOf(wine.pages.tabs["side_by_side"])
        return [wine.analyses.isVisible(), scores.bar.pin.isVisible(), wine.pages.isTabVisible(tab)]

    assert in_view() == [False] * 3
    user.duplicate("Second")
    assert in_view() == [True] * 3
    go_to(user.qtbot, wine, "Side by side")
    user.from_menu(wine.analyses.more.menu(), "Delete")
    assert (in_view(), wine.pages.current.id) == ([False] * 3, "overview")
    user.run("undo")
    assert wine.analyses.chooser.currentText() == "Second"


def test_switching_shows_each_analysis_with_its_own_settings_and_fits_nothing(wine, two, scores, fits):
    for name, scaling, label in (
        ("Analysis 1", "Standardise", STANDARDISED),
        ("Centred", "Centre only", CENTRED),
    ):
        two.switch(name)
        assert (wine.settings.controls["scale"].widget.currentText(), scores.canvas.figure.x.label) == (
            scaling,
            label,
        )
    assert (fits, wine.session.history.undo_label) == ([], "Change Scaling")


def test_a_name_that_is_taken_is_refused(qtbot, wine, two):
    two.run("rename_analysis")
    field = dialog_of(qtbot, wine).findChild(QLineEdit)
    qtbot.keyClicks(field, "Analysis 1")
    qtbot.keyClick(field, Key.Key_Return)
    assert "already" in answer(qtbot, wine, "OK")


def test_going_back_to_the_whole_does_not_bring_back_its_outlier(qtbot, wine, user, scores):
    user.click_row(121)
    user.press(Key.Key_E, CTRL)
    user.settle()
    click_legend(qtbot, scores, "Grignolino", 50)
    user.press(Key.Key_K, CTRL | SHIFT)
    user.settle()
    assert (wine.analyses.chooser.currentText(), wine.session.current.count) == ("Grignolino", 70)
    user.run("include_all")
    user.settle()
    assert wine.session.current.count == 71
    user.switch("Analysis 1")
    assert wine.session.current.count == 177


def test_the_loadings_of_two_components_stand_side_by_side(qtbot, wine, user):
    left, right = go_to(qtbot, wine, "Variables").plots
    for panel in (left, right):
        user.from_menu(panel.bar.title.menu(), "Loadings")
    choose(qtbot, right.findChild(QWidget, "component"), "PC2")
    for title in ("Biplot", "Loadings"):
        user.from_menu(right.bar.title.menu(), title)
    assert ["PC2" in panel.canvas.figure.x.label for panel in (left, right)] == [False, True]


def test_rows_look_as_in_the_main_scores_plot_and_its_axes_are_its_own(qtbot, wine, scores):
    choose(qtbot, scores.findChild(QWidget, "colour"), "proline")
    choose(qtbot, scores.findChild(QWidget, "y"), "PC3")
    figure = go_to(qtbot, wine, "Compare").plots[0].canvas.figure
    assert (figure.y.label[:3], figure.colour_bar is not None) == ("PC2", True)


def test_gestures_in_a_pinned_panel_act_on_its_analysis(qtbot, wine, two, scores):
    spectrum = wine.pages.current.plots[1]
    for panel in (scores, spectrum):
        two.pin(panel, "Analysis 1")
    centred, before = wine.session.current, scores.result.scores[:, 1]
    drag(qtbot, spectrum.canvas, (5.5, 1), (4.4, 1), (3.4, 1))
    two.settle()
    two.right_click(scores.canvas, scores.canvas.position_of(0, 3.5).toPoint())
    menu = QApplication.activePopupWidget()
    two.pick("Flip a Component")
    qtbot.waitUntil(lambda: QApplication.activePopupWidget() is not menu)
    two.pick("PC2")
    two.back_to_window()
    two.settle()
    np.testing.assert_allclose(scores.result.scores[:, 1], -before)
    two.click_point(scores, 115)
    assert "in “Analysis 1”" in wine.status.selected.text()
    two.press(Key.Key_E, CTRL)
    two.settle()
    assert (scores.result.k, two.excluded(), wine.session.current) == (3, [[115], []], centred)
    two.click_row(3)
    two.press(Key.Key_E, CTRL)
    assert two.excluded() == [[115], [3]]


def test_a_pinned_panel_exports_its_own_figure(qtbot, wine, two, scores, tmp_path):
    two.pin(scores, "Analysis 1")
    qtbot.mouseClick(figure_dialog(qtbot, wine).save, LEFT)
    name_file(qtbot, wine, tmp_path / "a", "SVG")
    two.settle()
    assert STANDARDISED in texts_of((tmp_path / "a.svg").read_bytes())


def test_side_by_side_under_one_selection(qtbot, wine, two):
    first, second = go_to(qtbot, wine, "Side by side").plots
    assert [panel.canvas.figure.x.label for panel in (first, second)] == [STANDARDISED, CENTRED]
    two.click_point(first, 115)
    two.settle()
    assert (wine.analyses.chooser.currentText(), wine.session.selection.rows.tolist()) == (
        "Analysis 1",
        [115],
    )
    two.from_menu(wine.pages.current.panels[0].which_plot.menu(), "Influence")
    assert [panel.canvas.figure.title for panel in (first, second)] == ["Influence"] * 2


def test_a_group_is_hidden_by_its_symbol_in_a_legend_below_the_plot(qtbot, wine, two):
    first, second = go_to(qtbot, wine, "Side by side").plots
    legend = first.view.legend
    click_legend(qtbot, first, "Grignolino", legend.visualItemRect(legend.item(2)).left() + 8)
    two.settle()
    assert [panel.view.legend.entries[2].hidden for panel in (first, second)] == [True, False]


def test_one_for_each_cultivar_is_compared_copied_and_exported(qtbot, wine, user, tmp_path):
    user.each_cultivar()
    page = wine.pages.current
    assert [panel.result.count for panel in page.plots] == [59, 71, 48]
    comparison = page.panels[0].comparison
    qtbot.mouseClick(comparison.copy, LEFT)
    user.settle()
    assert QApplication.clipboard().text().splitlines()[3].startswith("Grignolino\t71\t13\t")
    qtbot.mouseClick(comparison.export, LEFT)
    name_file(qtbot, wine, tmp_path / "a.csv")
    user.settle()
    assert [float(row[1]) for row in rows_of(tmp_path / "a.csv")[1:]] == [178, 59, 71, 48]
    grid = comparison.grid
    user.back_to_window()
    qtbot.mouseClick(grid.viewport(), LEFT, pos=grid.visualRect(grid.model().index(0, 0)).center())
    assert wine.analyses.chooser.currentText() == "Analysis 1"
    user.run("undo")
    assert len(wine.session.project.analyses) == 1


def test_an_analysis_that_cannot_be_fitted_says_why_beside_those_that_can(qtbot, wine, two):
    wine.context.apply_in(1, "Keep", lambda project: project.with_recipe(components=20))
    first, second = go_to(qtbot, wine, "Side by side").plots
    assert "the most is 13" in first.canvas.figure.message
    assert (two.compared("Note"), two.compared("Rows")) == ([first.canvas.figure.message, ""], ["", "178"])
    assert (second.canvas.figure.x.label, wine.banner.isVisible()) == (CENTRED, False)


def test_the_comparison_shows_what_is_ready_and_cannot_be_copied_until_all_is(qtbot, wine, two, monkeypatch):
    go_to(qtbot, wine, "Side by side")
    gate, analyse = threading.Event(), fitting.analyse
    monkeypatch.setattr(fitting, "analyse", lambda *given: gate.wait(20) and analyse(*given))
    choose(qtbot, wine.settings.controls["scale"].widget, "Range")
    copy = wine.pages.current.panels[0].comparison.copy
    seen = two.compared("Rows"), copy.isEnabled()
    gate.set()
    two.settle()
    assert [seen, (two.compared("Rows"), copy.isEnabled())] == [(["178", ""], False), (["178", "178"], True)]


def test_only_analyses_in_view_are_fitted_after_an_edit_or_for_saving(qtbot, wine, user, fits, tmp_path):
    user.each_cultivar()
    user.pin(go_to(qtbot, wine, "Overview").plots[2], "Barbera")
    fits.clear()
    user.click(0, 2)
    user.type("11\n")
    user.settle()
    user.run("save")
    name_file(qtbot, wine, tmp_path / "a.pcadesk")
    user.settle()
    assert (len(fits), set(load_project(tmp_path / "a.pcadesk")[1])) == (2, {2, 4})


def test_a_project_reopens_side_by_side_from_its_saved_models(qtbot, wine, two, make_window, tmp_path, fits):
    go_to(qtbot, wine, "Side by side")
    two.run("save")
    name_file(qtbot, wine, tmp_path / "a.pcadesk")
    two.settle()
    fits.clear()
    open_file(qtbot, again := make_window(), tmp_path / "a.pcadesk")
    settle(qtbot, again)
    assert [panel.canvas.figure.x.label for panel in again.pages.current.plots] == [STANDARDISED, CENTRED]
    assert (again.analyses.chooser.currentText(), again.session.modified, fits) == ("Centred", False, [])
    again.context.actions["copy_python"].trigger()
    settle(qtbot, again)
    assert QApplication.clipboard().text().startswith("# The analysis 'Centred'\n")


def test_transposing_back_asks_before_it_unties_a_subset(qtbot, wine):
    user = User(qtbot, wine)
    user.run("transpose")
    user.settle()
    wine.context.apply("Analyse", analyse_rows(wine.session.project.table.row_ids[:5]))
    for button, rows in (("Cancel", 13), ("Transpose", 178)):
        wine.context.actions["transpose"].trigger()
        assert "“5 rows”" in answer(qtbot, wine, button)
        settle(qtbot, wine)
        assert wine.session.project.table.n_rows == rows
