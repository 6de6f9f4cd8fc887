"""What folds away, what a new file starts with, and where the focus shows."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QInputMethodEvent
from PySide6.QtWidgets import QApplication, QToolButton

from pcadesk.base.assets import asset
from pcadesk.gui.sidebar.treatments_dialog import TreatmentsDialog
from pcadesk.gui.widgets.focus_ring import FocusRing
from pcadesk.notices import WORDINGS
from pcadesk.notices.importance import RANKS
from pcadesk.prepare.starting import STARTING_RECIPES
from pcadesk.project.changes.assignments import use_starting_recipe
from pcadesk.recipe import Step
from tests.gui.driving import LEFT, choose, dialog_of, go_to, name_file, open_file, settle


def crosses(window):
    return window.notices.cards.widget().findChildren(QToolButton)


def test_notices_are_dismissed_and_folded_and_saved_so(qtbot, window, tmp_path):
    rows = [
        f"s{n},{n * 7 % 11 if n % 9 else ''},{n * 5 % 17 if n != 4 else 'oops'},1,{n % 6}" for n in range(30)
    ]
    (tmp_path / "messy.csv").write_text("\n".join(["Lab export", "", "id,a,b,c,d", *rows]))
    open_file(qtbot, window, tmp_path / "messy.csv")
    count, before = len(crosses(window)), window.columns.view.height()
    assert count >= 4
    kinds = [notice.id for notice in window.notices.notices]
    assert kinds.index("filled_cells") < kinds.index("stray_words") < kinds.index("title_rows")
    assert RANKS.keys() <= WORDINGS.keys()
    assert before >= 9 * window.columns.view.rowHeight(0)
    qtbot.mouseClick(crosses(window)[0], LEFT)
    qtbot.mouseClick(window.notices.fold, LEFT)
    qtbot.waitUntil(lambda: window.columns.view.height() > before + 100)
    assert window.session.history.undo_label is None
    window.context.actions["save"].trigger()
    name_file(qtbot, window, tmp_path / "messy.pcadesk")
    settle(qtbot, window)
    open_file(qtbot, window, tmp_path / "messy.csv")
    assert (len(crosses(window)), window.notices.cards.isVisible()) == (count, True)
    open_file(qtbot, window, tmp_path / "messy.pcadesk")
    assert (len(crosses(window)), window.notices.cards.isVisible()) == (count - 1, False)
    qtbot.mouseClick(window.notices.restore, LEFT)
    assert (len(crosses(window)), window.notices.cards.isVisible()) == (count, True)


def test_notices_stay_in_view_under_more_settings_and_can_all_be_read_at_once(qtbot, window):
    open_file(qtbot, window, asset("samples", "serum_peaks.csv"))
    window.context.apply("Correct", use_starting_recipe(STARTING_RECIPES["controls"]))
    qtbot.mouseClick(window.settings.more, LEFT)
    settle(qtbot, window)
    notices, bar = window.notices, window.notices.cards.verticalScrollBar()
    assert notices.visibleRegion().boundingRect() == notices.rect()
    assert bar.maximum() > 0
    qtbot.mouseClick(notices.enlarge, LEFT)
    qtbot.waitUntil(lambda: bar.maximum() == 0)
    assert not window.settings.isVisible()
    window.session.close()
    open_file(qtbot, window, asset("samples", "wine.xlsx"))
    assert window.settings.isVisible()


def test_rows_that_are_dropped_for_missing_values_are_marked_in_the_table(qtbot, window):
    open_file(qtbot, window, asset("samples", "stream_water.csv"))
    choose(qtbot, window.settings.controls["missing"].widget, "Drop the rows")
    settle(qtbot, window)
    assert [window.table.grid.look.of_cell(line, 0).unscored for line in range(4)] == [
        False,
        True,
        True,
        False,
    ]


def test_pretreatments_are_named_and_those_that_suit_come_first(qtbot, window):
    open_file(qtbot, window, asset("samples", "flour_spectra.csv"))
    window.context.apply("Treat", lambda now: now.with_recipe(treatments=(Step("snv"), Step("savgol"))))
    assert window.settings.treatments.text().splitlines() == ["SNV", "Savitzky-Golay"]
    qtbot.mouseClick(window.settings.treatments, LEFT)
    dialog = dialog_of(qtbot, window, TreatmentsDialog)
    settle(qtbot, window)
    offered = [action.text() for action in dialog.add.menu().actions() if not action.isSeparator()]
    assert offered[:2] == ["SNV", "MSC"]
    assert offered.count("Logarithm") == offered.count("SNV") == 1


def test_the_data_table_folds_where_it_is_not_needed_and_returns_when_it_is(qtbot, wine):
    usual, plots = wine.table.height(), wine.pages.height()
    go_to(qtbot, wine, "Tables")
    qtbot.waitUntil(lambda: wine.pages.height() > plots + 0.7 * usual)
    wine.session.go_to_cell(5, 3)
    qtbot.waitUntil(lambda: wine.table.height() == usual)
    go_to(qtbot, wine, "Overview")
    qtbot.mouseClick(wine.table.fold, LEFT)
    for title, shows in (("Variables", True), ("Overview", False)):
        go_to(qtbot, wine, title)
        assert wine.table.grid.isVisible() == shows
    wine.context.actions["reset_layout"].trigger()
    assert wine.table.grid.isVisible()


def test_sentences_in_a_table_take_its_width_and_wrap(qtbot, wine):
    wine.pages.show_table("components")
    settle(qtbot, wine)
    grid = wine.pages.current.panels[0].grid
    assert 0.95 < grid.horizontalHeader().length() / grid.viewport().width() <= 1
    assert grid.rowHeight(0) >= 2 * grid.fontMetrics().height()
    wine.pages.show_table("scores")
    settle(qtbot, wine)
    assert grid.rowHeight(0) == grid.rowHeight(150)


def test_a_new_file_starts_at_the_top_with_nothing_hidden(qtbot, window):
    def show_loadings(sample):
        open_file(qtbot, window, asset("samples", sample))
        window.pages.show_table("loadings")
        settle(qtbot, window)
        return window.pages.current.panels[0]

    tables = show_loadings("flour_spectra.csv")
    choose(qtbot, tables.smallest, "Hide below 0.3")
    bars = [view.verticalScrollBar() for view in (tables.grid, window.columns.view, window.table.grid)]
    for bar in bars:
        bar.setValue(20)
        assert bar.value()
    window.session.close()
    show_loadings("flour_spectra.csv")
    assert [bar.value() for bar in bars] == [0, 0, 0]
    assert tables.grid.cells.smallest == 0


def test_tab_leaves_the_table_after_escape_and_every_stop_has_a_ring(qtbot, wine):
    grid = wine.table.grid
    grid.setFocus()
    qtbot.keyClick(grid, Qt.Key.Key_Tab)
    assert grid.cursor_place() == (0, 1)
    qtbot.keyClick(grid, Qt.Key.Key_Escape)
    stops = []
    for _ in range(45):
        qtbot.keyClick(QApplication.focusWidget(), Qt.Key.Key_Tab)
        QApplication.processEvents()
        stops.append(QApplication.focusWidget())
        assert [ring.parent() for ring in wine.findChildren(FocusRing) if ring.isVisible()] == stops[-1:]
    assert wine.settings.treatments in stops[:3]


@pytest.mark.parametrize("opening", [None, Qt.Key.Key_F2])
@pytest.mark.parametrize(("ending", "wanted"), [("", "W001"), (None, "W001"), ("样品", "样品")])
def test_a_composition_changes_a_cell_only_when_it_is_committed(qtbot, wine, opening, ending, wanted):
    grid = wine.table.grid
    grid.setFocus()
    assert grid.testAttribute(Qt.WidgetAttribute.WA_InputMethodEnabled)
    if opening:
        qtbot.keyClick(grid, opening)
    for spelled in ("y", "yang"):
        QApplication.sendEvent(QApplication.focusWidget(), QInputMethodEvent(spelled, []))
    if ending is not None:  # else something interrupts it
        event = QInputMethodEvent("", [])
        event.setCommitString(ending)
        QApplication.sendEvent(QApplication.focusWidget(), event)
    grid.finish_typing()
    settle(qtbot, wine)
    assert wine.session.project.table.text(0, 0) == wanted
