"""Gaps, pre-treatments, rotation, the bootstrap and new samples, through the window."""

import json

import numpy as np
import pytest
from PySide6.QtWidgets import QFrame, QMessageBox, QPushButton

from pcadesk.base.assets import asset
from pcadesk.figure.marks import Bars, Curves, Line, Points
from pcadesk.gui.sidebar.treatments_dialog import TreatmentsDialog
from pcadesk.notices import WORDINGS, Notice
from pcadesk.notices.wording import Wording
from pcadesk.prepare.problems import Remediable
from pcadesk.results.tables import TABLES
from tests.gui.driving import LEFT, choose, click, dialog_of, go_to, marks, name_file, open_file, settle
from tests.gui.table.hands import Hands, Key
from tests.places import case

WINE = json.loads((case("wine") / "expected.json").read_text("utf-8"))


def add_step(qtbot, window, title):
    qtbot.mouseClick(window.settings.treatments, LEFT)
    dialog = dialog_of(qtbot, window, TreatmentsDialog)
    dialog.add.menu().popup(dialog.pos())
    Hands(qtbot, window).pick(
        next(a.text() for a in dialog.add.menu().actions() if a.text().startswith(title))
    )
    settle(qtbot, window)
    return dialog


def test_a_pre_treatment_is_previewed_and_then_applied(qtbot, window):
    open_file(qtbot, window, asset("samples", "flour_spectra.csv"))
    dialog = add_step(qtbot, window, "SNV")
    before, after = (marks(view, Curves)[0].y for view in (dialog.before, dialog.after))
    np.testing.assert_allclose(after, (before - before.mean(1)[:, None]) / before.std(1, ddof=1)[:, None])
    assert window.session.project.recipe.treatments == ()
    qtbot.keyClick(dialog, Key.Key_Return)
    settle(qtbot, window)
    assert [step.id for step in window.session.current.recipe.treatments] == ["snv"]


def test_pre_treatments_are_moved_and_removed(qtbot, wine):
    dialog = add_step(qtbot, wine, "SNV")
    next(action for action in dialog.add.menu().actions() if action.text().startswith("Logarithm")).trigger()
    buttons = {button.text(): button for button in dialog.findChildren(QPushButton)}
    for words, left in (("&Up", ["log", "snv"]), ("&Down", ["snv", "log"]), ("&Remove", ["snv"])):
        qtbot.mouseClick(buttons[words], LEFT)
        assert [step.id for step in dialog.steps] == left
    assert not buttons["&Up"].isEnabled()


def test_the_log_of_zero_names_its_cell_and_offers_an_offset(qtbot, window, tmp_path):
    Hands(qtbot, window).open(tmp_path / "a.csv", "Site,a,b\nup,0,5\nmid,3,2\nlow,1,9\nsea,7,4\n")
    dialog = add_step(qtbot, window, "Logarithm")
    assert "up" in dialog.after.canvas.figure.message
    qtbot.mouseClick(dialog.remedy, LEFT)
    settle(qtbot, window)
    assert dialog.steps[0].options == {"offset": 1}
    assert marks(dialog.after, Curves)


def test_the_starting_recipe_is_in_view_and_is_changed_with_one_click(qtbot, window):
    open_file(qtbot, window, asset("samples", "flour_spectra.csv"))
    start = window.settings.start
    assert start.isVisible()
    assert (start.currentText(), window.session.current.recipe.scale) == ("Spectra or pixels", "center")
    choose(qtbot, start, "Measurements")
    settle(qtbot, window)
    assert window.session.current.recipe.scale == "standardize"
    choose(qtbot, window.settings.controls["scale"].widget, "Pareto")
    assert start.currentText() == "Your own settings"
    window.session.undo()
    assert (start.currentText(), start.count()) == ("Measurements", 8)


def test_a_narrow_table_keeps_the_starting_recipes_folded_away(qtbot, wine):
    assert not wine.settings.start.isVisible()
    qtbot.mouseClick(wine.settings.more, LEFT)
    assert wine.settings.start.isVisible()


def test_rotated_components_are_named_so_in_the_plots(qtbot, wine):
    wanted = WINE["rotation"]
    wine.settings.kept.count.setValue(wanted["k"])
    qtbot.mouseClick(wine.settings.more, LEFT)
    choose(qtbot, wine.settings.controls["rotate"].widget, "Varimax")
    settle(qtbot, wine)
    scores, _, loadings = wine.pages.tabs["overview"].plots
    assert scores.canvas.figure.x.label == f"RC1 ({100 * wanted['varimax']['ss_loadings'][0] / 13:.1f}%)"
    first = np.array(wanted["varimax"]["loadings"])[:, 0]
    np.testing.assert_allclose(marks(loadings, Bars)[0].values, np.sort(first)[::-1], atol=1e-5)


def test_the_bootstrap_draws_intervals_and_says_what_it_found(qtbot, wine):
    page = go_to(qtbot, wine, "Components")
    summary = page.panels[1]
    assert f"{WINE['adequacy']['kmo']:.2f}" in summary.words.toPlainText()
    qtbot.keyClick(summary.bootstrap, Key.Key_Space)
    settle(qtbot, wine)
    low, high = marks(page.plots[0], Line)[0].y[[0, 3]]
    assert 3.8 < low < 4.70585 < high < 5.6
    assert "PC4" in summary.words.toPlainText().split("Can I trust it?")[1]


def test_dropping_rows_says_what_it_costs(qtbot, window):
    open_file(qtbot, window, asset("samples", "stream_water.csv"))
    lines = asset("samples", "stream_water.csv").read_text("utf-8").splitlines()[1:]
    gappy = sum("" in line.split(",") for line in lines)
    assert window.status.summary.text().startswith("72 rows")
    choose(qtbot, window.settings.controls["missing"].widget, "Drop the rows")
    settle(qtbot, window)
    assert window.status.summary.text().startswith(f"{72 - gappy} of 72 rows")
    assert any(f"{gappy} " in str(notice) for notice in window.notices.notices)


def test_new_samples_appear_in_the_scores_and_influence_plots(qtbot, window, tmp_path):
    header, *lines = (case("wine") / "data.csv").read_text("utf-8").splitlines()
    wanted = WINE["projection"]
    new = [lines[row] for row in wanted["new_rows"]]
    hands = Hands(qtbot, window).open(
        tmp_path / "old.csv", "\n".join([header, *(n for n in lines if n not in new)])
    )
    window.settings.kept.count.setValue(wanted["k"])
    hands.settle()
    for name, kept in (("short.csv", slice(None, 0, -1)), ("new.csv", slice(None, None, -1))):
        (tmp_path / name).write_text("\n".join(",".join(line.split(",")[kept]) for line in [header, *new]))
    hands.run("new_samples")
    name_file(qtbot, window, tmp_path / "short.csv")
    box = dialog_of(qtbot, window, QMessageBox)
    assert "alcohol" in box.text()
    box.close()
    hands.run("new_samples")
    name_file(qtbot, window, tmp_path / "new.csv")
    hands.settle()
    drawn = marks(window.pages.tabs["overview"].plots[0], Points)[0]
    np.testing.assert_allclose(drawn.x[-35:], np.array(wanted["scores"])[:, 0], atol=1e-8)
    influence, _, behind_q = go_to(qtbot, window, "Outliers").plots
    np.testing.assert_allclose(marks(influence, Points)[0].y[-35:], wanted["q"], atol=1e-8)
    assert "of 35 new samples fail" in influence.view.caption.text()
    worst = int(np.argmax(wanted["q"]))
    click(qtbot, influence.canvas, wanted["t2"][worst], wanted["q"][worst])
    hands.settle()
    assert np.abs(marks(behind_q, Bars)[0].values).sum() == pytest.approx(wanted["q"][worst])
    tables = go_to(qtbot, window, "Tables").panels[0]
    tables.list.setCurrentRow(list(TABLES).index("new_samples"))
    hands.settle()
    table = tables.grid.sheet.table
    np.testing.assert_allclose(table.numbers(table.names.index("T²")), wanted["t2"])
    assert table.text(worst, table.names.index("Verdict")) == "fail"


def test_the_sidebar_says_which_rule_kept_the_components_and_returns_to_automatic(qtbot, wine):
    kept = wine.settings.kept
    assert (kept.automatic.isChecked(), kept.count.value()) == (True, 5)
    assert "80%" in kept.reason.text()
    qtbot.keyClick(kept.count, Key.Key_Down)
    settle(qtbot, wine)
    assert (kept.automatic.isChecked(), kept.reason.text()) == (False, "4 components are kept, as chosen.")
    assert kept.share.text() == "73.6%"
    qtbot.keyClick(kept.share, Key.Key_Down)
    settle(qtbot, wine)
    assert "72.6%" in kept.reason.text()
    assert kept.share.text() == "≥72.6%"
    qtbot.mouseClick(kept.automatic, LEFT)
    settle(qtbot, wine)
    recipe = wine.session.current.recipe
    assert (recipe.components, recipe.variance, kept.count.value()) == (None, None, 5)


def test_a_question_has_a_button_for_each_answer(qtbot, wine, monkeypatch):
    answers = {"Pareto": {"scale": "pareto"}, "Centre": {"scale": "center", "components": 2}}
    monkeypatch.setitem(WORDINGS, "which", Wording(lambda: "Which?", answers=answers))
    wine.session.finish(Remediable(Notice("which")))
    assert (wine.banner.words.text(), len(wine.banner.buttons)) == ("Which?", 2)
    qtbot.mouseClick(wine.banner.buttons[1], LEFT)
    settle(qtbot, wine)
    assert (wine.session.current.recipe.scale, wine.session.current.k) == ("center", 2)
    assert not wine.banner.isVisible()


def test_a_notice_offers_the_choices_of_its_setting(qtbot, window):
    open_file(qtbot, window, asset("samples", "stream_water.csv"))
    place = [notice.id for notice in window.notices.notices].index("filled_cells")
    card = window.notices.findChildren(QFrame, "Note")[place]
    qtbot.mouseClick(card.findChild(QPushButton), LEFT)
    Hands(qtbot, window).pick("Column mean")
    settle(qtbot, window)
    assert window.session.current.recipe.missing == "mean"
