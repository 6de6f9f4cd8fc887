"""What tests/translation/test_pseudo_language.py runs, in a process that has the made-up language."""

import re
from pathlib import Path

import numpy as np
import pytest
from PySide6.QtCore import QSize
from PySide6.QtWidgets import QApplication, QFileDialog

from pcadesk.data.formulas.arithmetic import FUNCTIONS
from pcadesk.gui.widgets import messages
from pcadesk.gui.window.manual import Manual
from pcadesk.gui.window.pages import SIDE_BY_SIDE, TABS
from pcadesk.gui.window.samples import SAMPLES
from pcadesk.plots import PLOTS
from pcadesk.results.tables import TABLES
from tests.gui.dialogs import each_dialog
from tests.gui.driving import WINE, open_file, settle
from tests.gui.window.shown_text import clipped, texts, visible
from tests.pictures.made import blobs

SCREEN = QSize(1366, 768)
# Proper names, what is typed in formulas, and names that become the user's data.
NAMES = {"pcadesk", "English", "Holm", "Parquet", "dpi", *FUNCTIONS, "Cluster", "Row", "Selection"}


class Inspector:
    def __init__(self, window):
        self.window, self.faults, self.seen = window, {}, set()

    def look(self, top, where, own=""):
        """`own` holds further words that are the user's."""
        if top.size().boundedTo(SCREEN) != top.size():
            self.faults.setdefault(f"too large: {top.size()}", where)
        allowed = NAMES | _words(own) | _words(self._data())
        for widget in visible(top):
            for text in texts(widget):
                if english := _words(re.sub(r"\S*[/\\]\S*|\S*\.[a-z0-9]+\b", "", text)) - allowed:
                    self.faults.setdefault(f"unmarked {sorted(english)} in {text[:80]!r}", where)
            if "«" in (text := clipped(widget)):
                self.faults.setdefault(f"clipped {type(widget).__name__} {text[:80]!r}", where)

    def _data(self):
        if not self.window.session.is_open:
            return ""
        table = self.window.session.project.table
        levels = [table.texts(at).levels for at in range(table.n_columns) if not table.is_number[at]]
        return " ".join(
            [
                Path(table.source.path).stem,
                *table.names,
                *table.units,
                *table.source.sheets,
                *map(" ".join, levels),
            ]
        )

    def after(self, qtbot, *commands):
        for command in commands:
            self.window.context.actions[command].trigger()
            self.now(qtbot, command)

    def now(self, qtbot, where):
        settle(qtbot, self.window)
        QApplication.processEvents()  # for the layouts that the last texts have changed
        self.seen.add(self.window.pages.current.id)
        self.look(self.window, f"{self.window.windowTitle()}, {where}")


def _words(text):
    """Those that have a plain small vowel, as no translated word has."""
    words = re.findall(r"[^\W\d_]{3,}", text.replace("&", ""))
    return {word for word in words if word.isascii() and re.search("[aeiouy]", word)}


@pytest.fixture
def inspector(window, monkeypatch):
    monkeypatch.setattr(messages, "room", lambda _: SCREEN)
    yield (inspector := Inspector(window))
    if inspector.faults:
        pytest.fail("\n".join(f"{where}: {fault}" for fault, where in inspector.faults.items()), False)


def test_every_sample_tab_and_menu(qtbot, window, inspector, tmp_path):
    inspector.look(window, "start")
    np.save(pictures := tmp_path / "pictures.npy", blobs())
    for path in (*(sample.path for sample in SAMPLES), pictures):
        open_file(qtbot, window, path)
        inspector.now(qtbot, "as it opens")
        inspector.after(qtbot, *(f"tab_{each}" for each in TABS if each not in inspector.seen))
    open_file(qtbot, window, WINE)
    window.settings.more.click()
    window.context.apply("", lambda project: project.with_recipe(composite="raw_scores"))
    inspector.after(qtbot, "tab_ranking")
    window.session.select(rows=range(100))
    inspector.after(qtbot, "train_on_rows", "tab_verdicts", "find_clusters", "find", "filter")
    window.session.select(rows=range(50))
    inspector.after(qtbot, "analyse_rows", f"tab_{SIDE_BY_SIDE}")
    assert inspector.seen == set(TABS)


def test_every_plot_and_table(qtbot, wine, inspector):
    result = wine.session.result
    for plot in (plot for plot in PLOTS.values() if plot.needs.is_met(result)):
        wine.pages.show_plot(plot.id)
        inspector.now(qtbot, plot.id)
    for key in (key for key, table in TABLES.items() if table.applies(result)):
        wine.pages.show_table(key)
        inspector.now(qtbot, key)


def test_every_dialog(qtbot, wine, inspector, tmp_path):
    for dialog in each_dialog(qtbot, wine, tmp_path):
        if not isinstance(dialog, QFileDialog | Manual):  # Qt's words, and pages that are translated whole
            inspector.look(dialog, dialog.windowTitle(), " ".join(map(_read, tmp_path.glob("*.csv"))))


def _read(path):
    return path.read_text()
