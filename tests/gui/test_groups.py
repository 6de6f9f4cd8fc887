"""Group tests, two sets and clusters in the window, and the automatic colour that stays."""

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox

from pcadesk.data.roles import Role
from pcadesk.figure.marks import ReferenceLine
from pcadesk.project.changes import assignments
from tests.gui.driving import choose, click_legend, drag, go_to, marks, open_file, press, settle


def run(qtbot, window, command):
    window.context.actions[command].trigger()
    settle(qtbot, window)


def control(panel, name):
    return next(each.widget for each in panel.controls if each.option.name == name)


def test_the_test_stands_on_the_scores_and_two_sets_follow_the_selection(qtbot, wine, scores):
    run(qtbot, wine, "test_groups")
    assert "“Cultivar” differ" in scores.view.caption.text()
    assert "R² = 0.44" in [entry.text for entry in scores.view.legend.entries]
    run(qtbot, wine, "compare_sets")
    tables = wine.pages.current.panels[0]
    choose(qtbot, control(tables, "against"), "Barbera")
    settle(qtbot, wine)
    assert tables.caption.toPlainText().startswith("Compared: Barolo (59 rows) with Barbera (48 rows).")
    cells = tables.grid.model()
    assert tables.grid.sheet.headings[5:7] == ("Mean (Barolo)", "Mean (Barbera)")
    by_name = {cells.index(row, 0).data(): cells.index(row, 3).data() for row in range(13)}
    assert (by_name["flavanoids"], by_name["ash"]) == ("<0.001", "0.643")  # R's t.test
    press(qtbot, wine, Qt.Key.Key_Z)
    go_to(qtbot, wine, "Overview")
    click_legend(qtbot, scores, "Grignolino", 60)
    go_to(qtbot, wine, "Tables")
    assert tables.caption.toPlainText().startswith(
        "Compared: selection (71 rows) with other rows (107 rows)."
    )


def test_clusters_are_cut_by_dragging_and_become_a_group_that_is_not_tested(qtbot, wine, scores):
    run(qtbot, wine, "find_clusters")
    beside, tree = wine.pages.current.plots
    assert wine.session.project.recipe.clusters == 3
    fit, top = wine.session.result.fit, tree.canvas.figure.x.range[1] / 1.04
    at = marks(tree, ReferenceLine)[0].at
    drag(qtbot, tree.canvas, (at, 30), (at + 2, 30), (0.97 * top, 30))
    settle(qtbot, wine)
    assert [entry.text for entry in beside.view.legend.entries] == ["Cluster", "Cluster 1", "Cluster 2"]
    assert wine.session.result.fit is fit
    press(qtbot, wine, Qt.Key.Key_Z)
    settle(qtbot, wine)
    run(qtbot, wine, "keep_clusters")
    run(qtbot, wine, "no_clusters")
    run(qtbot, wine, "test_groups")
    assert scores.view.legend.entries[0].text == "Cultivar"
    choose(qtbot, scores.bar.findChild(QComboBox, "colour"), "3 clusters")
    settle(qtbot, wine)
    assert scores.view.caption.text().startswith("Clusters are not tested")


def test_automatic_colour_keeps_its_column_when_another_comes_to_explain_more(qtbot, window, tmp_path):
    rows = np.arange(40)
    noise = np.random.default_rng(0).standard_normal((40, 4))
    values = noise + np.outer(rows < 4, [40, 40, 40, 40]) + np.outer(rows % 2, [3, 3, 3, 3])
    lines = [
        f"{'early' if row < 4 else 'late'},{'ab'[row % 2]},{','.join(map(str, values[row]))}" for row in rows
    ]
    (tmp_path / "runs.csv").write_text("\n".join(["Batch,Diet,Iron,Zinc,Lead,Tin", *lines]))
    open_file(qtbot, window, tmp_path / "runs.csv")
    legend = window.pages.current.plots[0].view.legend
    assert (legend.entries[0].text, window.session.modified) == ("Batch", False)
    window.context.apply("Exclude", assignments.exclude_rows(rows[:4]))
    settle(qtbot, window)
    assert legend.entries[0].text == "Batch"
    window.context.apply("Ignore", assignments.set_role([0], Role.IGNORED))
    settle(qtbot, window)
    assert legend.entries[0].text == "Diet"
