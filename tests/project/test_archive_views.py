"""The window shows a project of format 1 as the window that saved it did."""

import numpy as np
import pytest
from PySide6.QtWidgets import QCheckBox, QComboBox, QDoubleSpinBox, QListWidget, QWidget

from pcadesk.gui.panels.plot_panel import PlotPanel
from pcadesk.project.archive.file import load_project, save_project
from tests.gui.conftest import make_window, window  # noqa: F401
from tests.gui.driving import go_to, open_file, settle
from tests.project.saved.records import path_of, record_of


def panels_on(page):
    """From left to right, and then from top to bottom."""
    return sorted(
        page.findChildren(PlotPanel), key=lambda panel: panel.mapTo(page, panel.rect().topLeft()).toTuple()
    )


def on_show(panel):
    """The id of its plot, and its Figure with the user's touches. Nothing else here looks inside a panel."""
    return panel.plot.id, panel.canvas.figure


def value_of(control):
    if isinstance(control, QComboBox):
        return control.values[control.currentIndex()]
    if isinstance(control, QCheckBox):
        return control.isChecked()
    return control.value() if isinstance(control, QDoubleSpinBox) else float(control.text())


def assert_shows(panel, recorded):
    plot_id, figure = on_show(panel)
    assert plot_id == recorded["plot"]
    settings = recorded.get("settings", {})
    panel.bar.more.click()
    assert {name: value_of(panel.findChild(QWidget, name)) for name in settings} == settings
    panel.bar.settings.close()
    texts = {"title": figure.title, "x_label": figure.x.label, "y_label": figure.y.label}
    assert recorded.get("texts", {}).items() <= texts.items()
    groups = [entry for entry in figure.legend if entry.group]
    assert [entry.group[1] for entry in groups if entry.hidden] == recorded.get("hidden", [])
    assert recorded.get("colours", {}).items() <= {e.group[1]: e.symbol.colour for e in groups}.items()
    # Zoom and moved labels are shares of the plot's own ranges, whose margins a later version may change.
    if "zoom" in recorded:
        ranges = [*figure.x.range, *figure.y.range]
        np.testing.assert_allclose(ranges, recorded["zoom"], atol=0.02 * np.ptp(recorded["zoom"]))
    assert set(figure.moved) == set(recorded.get("moved", {}))
    for label, place in figure.moved.items():
        np.testing.assert_allclose(place, recorded["moved"][label], atol=0.03)


@pytest.mark.parametrize("saved_again", [False, True])
@pytest.mark.parametrize("name", ["window-settings", "window-other-plots"])
def test_each_panel_shows_its_plot_with_its_settings(qtbot, window, tmp_path, name, saved_again):  # noqa: F811
    path = path_of(name)
    if saved_again:
        save_project(path := tmp_path / "again.pcadesk", *load_project(path_of(name)))
    open_file(qtbot, window, path)
    for tab, panels in record_of(name)["tabs"].items():
        for panel, recorded in zip(panels_on(go_to(qtbot, window, tab)), panels, strict=True):
            assert_shows(panel, recorded)


def test_small_loadings_stay_hidden(qtbot, window):  # noqa: F811
    open_file(qtbot, window, path_of("window-settings"))
    page = go_to(qtbot, window, "Tables")
    tables = page.findChild(QListWidget)
    titles = [tables.item(row).text() for row in range(tables.count())]
    tables.setCurrentRow(next(row for row, title in enumerate(titles) if "loadings" in title.lower()))
    settle(qtbot, window)
    shown = [value_of(box) for box in page.findChildren(QComboBox) if box.isVisible()]
    assert record_of("window-settings")["hide_below"] in shown
