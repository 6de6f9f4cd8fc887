"""From a file to an alarm, its variable and a verdict, with the pointer."""

import numpy as np
import pytest
from PySide6.QtWidgets import QDialog, QMessageBox

import pcadesk
from pcadesk.analysis.analyse import analyse
from pcadesk.base.assets import asset
from pcadesk.base.errors import Question
from pcadesk.data.edits.shape import delete_columns, take
from pcadesk.data.roles import Role
from pcadesk.figure.marks import Bars, Points
from pcadesk.gui.app.analysis_commands import fill_groups
from pcadesk.gui.app.edits import apply_slowly
from pcadesk.gui.widgets.basic import popup_menu
from pcadesk.plots import PLOTS
from pcadesk.project.changes.analyses import duplicate, one_for_each_group
from pcadesk.project.changes.assignments import set_role
from pcadesk.project.changes.editing import set_cells
from pcadesk.recipe import Recipe
from pcadesk.session.session import scene_of
from tests.analysis.test_monitoring import classes_and_samples
from tests.gui.driving import (
    LEFT,
    answer,
    click,
    click_legend,
    dialog_of,
    go_to,
    marks,
    name_file,
    open_file,
    settle,
)


def run(qtbot, window, command):
    window.context.actions[command].trigger()
    settle(qtbot, window)


def test_an_alarm_leads_to_its_variable_and_a_lock_holds(qtbot, window):
    open_file(qtbot, window, asset("samples", "reactor_log.csv"))
    assert not window.context.actions["tab_monitor"].isEnabled()
    click_legend(qtbot, window.pages.current.plots[0], "Training", 60)
    run(qtbot, window, "train_on_rows")
    chart, blamed, variable = window.pages.current.plots
    q = marks(chart, Points)[0]
    alarm = 180 + int(q.y[180:210].argmax())
    click(qtbot, chart.canvas, q.x[alarm], q.y[alarm])
    settle(qtbot, window)
    assert blamed.canvas.figure.y.ticks[0][1] == variable.canvas.figure.title == "Pressure (bar)"
    click(qtbot, blamed.canvas, 0, 1)
    settle(qtbot, window)
    assert variable.canvas.figure.title == blamed.canvas.figure.y.ticks[1][1]
    assert window.bottom.panel is None

    run(qtbot, window, "lock_analysis")
    assert not window.settings.isEnabled()
    window.context.apply("Edit", set_cells([0], [2], "1"))
    box = dialog_of(qtbot, window, QMessageBox)
    assert "is locked" in box.text()
    box.close()
    run(qtbot, window, "undo")
    assert window.settings.isEnabled()


def test_one_click_on_a_bar_plots_its_variable_and_makes_no_undo_step(qtbot, wine):
    loadings = wine.pages.current.plots[2]
    click(qtbot, loadings.canvas, marks(loadings, Bars)[0].values[0] / 2, 0)
    settle(qtbot, wine)
    table, detail = wine.session.project.table, wine.bottom.panel
    np.testing.assert_array_equal(marks(detail, Points)[0].y, table.numbers(table.names.index("flavanoids")))
    assert [text for _, text in detail.canvas.figure.x.ticks] == ["Barolo", "Grignolino", "Barbera"]
    assert not wine.session.modified
    run(qtbot, wine, "select_none")
    assert not detail.isVisible()


def test_the_verdict_sheet_judges_each_sample_by_its_class(qtbot, window, tmp_path):
    for name, table in zip(("known.csv", "new.csv"), classes_and_samples(), strict=True):
        pcadesk.write_table(table, tmp_path / name)
    open_file(qtbot, window, tmp_path / "known.csv")
    window.settings.kept.count.setValue(1)
    settle(qtbot, window)
    window.context.actions["new_samples"].trigger()
    name_file(qtbot, window, tmp_path / "new.csv")
    qtbot.waitUntil(lambda: window.session.project.table.n_rows == 125)
    fill_groups(menu := popup_menu(window), window.context)
    menu.actions()[0].trigger()
    settle(qtbot, window)
    sheet = go_to(qtbot, window, "Verdicts").panels[0]
    table = sheet.grid.sheet.table
    assert table.texts(table.names.index("Accepted by")).tolist() == ["A and B", "C", "C", "C", "none"]
    assert sheet.headline.text() == "2 of 5 samples fail."
    window.activateWindow()
    qtbot.waitUntil(window.isActiveWindow)
    qtbot.mouseClick(
        sheet.grid.viewport(), LEFT, pos=sheet.grid.visualRect(sheet.grid.cells.index(1, 0)).center()
    )
    settle(qtbot, window)
    assert "PASS" in sheet.headline.text()
    assert window.session.project.analysis.name == "C"


def test_the_plot_beside_the_verdicts_has_the_numbers_of_the_class_that_judges(qtbot, wine, tmp_path):
    table = wine.session.project.table
    pcadesk.write_table(take(table, np.array([0, 150]), np.arange(table.n_columns)), tmp_path / "new.csv")
    wine.context.apply("Classes", one_for_each_group(int(table.column_ids[1])))
    settle(qtbot, wine)
    wine.context.actions["new_samples"].trigger()
    name_file(qtbot, wine, tmp_path / "new.csv")
    qtbot.waitUntil(lambda: wine.session.project.table.n_rows == 180)
    sheet, plot = go_to(qtbot, wine, "Verdicts").panels
    plot.choose("q_drivers")
    settle(qtbot, wine)
    assert plot.untouched.message.startswith("Click a sample")
    wine.session.select(rows=[179])  # a Barbera, as a click on another tab selects it
    settle(qtbot, wine)
    assert wine.session.project.analysis.name == "Barolo"
    verdicts = sheet.grid.sheet.table
    q = verdicts.numbers(verdicts.names.index("Q"))[1]
    np.testing.assert_allclose(sum(np.abs(bars.values).sum() for bars in marks(plot, Bars)), q)


def test_a_locked_project_reopens_locked_and_judges_the_rows_that_its_log_gains(qtbot, window, tmp_path):
    lines, log = asset("samples", "reactor_log.csv").read_text("utf-8").splitlines(), tmp_path / "log.csv"
    log.write_text("\n".join(lines[:151]), "utf-8")
    open_file(qtbot, window, log)
    run(qtbot, window, "lock_analysis")
    loadings = window.session.current.loadings
    window.context.actions["save"].trigger()
    name_file(qtbot, window, tmp_path / "log.pcadesk")
    settle(qtbot, window)
    open_file(qtbot, window, tmp_path / "log.pcadesk")
    log.write_text("\n".join(lines[:186]), "utf-8")
    run(qtbot, window, "reload")
    np.testing.assert_array_equal(window.session.current.loadings, loadings)
    table = go_to(qtbot, window, "Verdicts").panels[0].grid.sheet.table
    assert table.texts(1).tolist() == ["pass"] * 30 + ["fail"] * 5


def test_a_slow_edit_of_a_locked_table_is_checked_too(qtbot, wine):
    run(qtbot, wine, "lock_analysis")
    before = wine.session.project
    apply_slowly(wine.context, "Edit", set_cells([0], [2], "1"))
    assert "is locked" in answer(qtbot, wine, "OK")
    assert wine.session.project.table is before.table
    apply_slowly(wine.context, "Add", set_cells([178], [2], "1"))
    settle(qtbot, wine)
    assert wine.session.project.recipe.supplementary.tolist() == [178]


def test_new_samples_that_lack_a_variable_of_another_analysis_get_no_verdict_there(qtbot, wine, tmp_path):
    table = wine.session.project.table
    hue = table.names.index("hue")
    pcadesk.write_table(delete_columns(table, np.array([hue])), tmp_path / "new.csv")
    for change in (duplicate("No hue"), set_role([table.column_ids[hue]], Role.IGNORED)):
        wine.context.apply("Change", change)
    settle(qtbot, wine)
    wine.context.actions["new_samples"].trigger()
    name_file(qtbot, wine, tmp_path / "new.csv")
    assert "lack “hue”, which “Analysis 1” needs" in answer(qtbot, wine, "OK")
    whole, without = (each.recipe for each in wine.session.project.analyses)
    assert without.supplementary.tolist() == whole.excluded.tolist() == list(range(178, 356))
    assert not len(whole.supplementary)
    wine.session.switch(1)
    assert not wine.context.actions["tab_verdicts"].isEnabled()


def test_new_samples_are_added_while_the_classes_stand_side_by_side(qtbot, wine, tmp_path):
    table = wine.session.project.table
    pcadesk.write_table(take(table, np.array([0, 70, 150]), np.arange(table.n_columns)), tmp_path / "new.csv")
    wine.context.apply("Classes", one_for_each_group(int(table.column_ids[1])))
    go_to(qtbot, wine, "Side by side")
    wine.context.actions["new_samples"].trigger()
    name_file(qtbot, wine, tmp_path / "new.csv")
    settle(qtbot, wine)
    stale = scene_of(wine.session, analyse(table, Recipe(wine.session.project.recipe.roles)))
    assert not PLOTS["scores"].figure(stale, {}).message
    assert not wine.findChildren(QMessageBox)
    assert {panel.result.table.n_rows for panel in wine.pages.current.plots} == {181}


def test_new_samples_are_refused_if_the_model_of_a_class_lacks_a_variable(qtbot, wine, tmp_path):
    table = wine.session.project.table
    hue = table.names.index("hue")
    pcadesk.write_table(delete_columns(table, np.array([hue])), tmp_path / "new.csv")
    wine.context.apply("Classes", one_for_each_group(int(table.column_ids[1])))
    wine.session.switch(1)
    wine.context.apply("Ignore", set_role([table.column_ids[hue]], Role.IGNORED))
    settle(qtbot, wine)
    wine.context.actions["new_samples"].trigger()
    name_file(qtbot, wine, tmp_path / "new.csv")
    assert "lack “hue”, which “Barolo”" in answer(qtbot, wine, "OK")
    assert wine.session.project.table is table


@pytest.mark.parametrize(
    "new",
    [
        "Sample\tAla\tGly\tSer\nleaf\t1,250\t2,500\t4,228\n",
        "Metabolite,leaf,root\nAla,1250,2000\nGly,2500,1000\nSer,4228,3000\n",
    ],
    ids=["decimal mark", "orientation"],
)
def test_the_open_table_answers_what_a_few_new_rows_leave_in_doubt(qtbot, window, tmp_path, new):
    rows = [f"S{n},{1000 + n % 3 * 310},{2000 + n * n % 7 * 120},{3000 + n % 5 * 450}" for n in range(12)]
    (tmp_path / "fit.csv").write_text("\n".join(["Sample,Ala,Gly,Ser", *rows]))
    (tmp_path / "new.csv").write_text(new)
    with pytest.raises(Question):
        pcadesk.read_table(tmp_path / "new.csv")
    open_file(qtbot, window, tmp_path / "fit.csv")
    window.context.actions["new_samples"].trigger()
    name_file(qtbot, window, tmp_path / "new.csv")
    settle(qtbot, window)
    assert not any(dialog.isVisible() for dialog in window.findChildren(QDialog))
    table = window.session.project.table
    assert [table.text(12, column) for column in range(4)] == ["leaf", "1250", "2500", "4228"]
