"""Six hundred actions at random, most of them while a fit is running."""

import random

import numpy as np
from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QApplication, QCheckBox, QComboBox, QDialog, QFileDialog, QMenu, QMessageBox

from pcadesk.analysis.analyse import analyse
from pcadesk.base.assets import asset
from pcadesk.base.errors import PcadeskError
from pcadesk.data.roles import Role
from pcadesk.formats.read import read_table
from pcadesk.gui.application import shielded
from pcadesk.gui.canvas.canvas import Canvas
from pcadesk.gui.panels.plot_panel import PlotPanel
from pcadesk.gui.panels.side_by_side import SideBySidePanel
from pcadesk.gui.sidebar.treatments_dialog import TreatmentsDialog
from pcadesk.plots import PLOTS
from pcadesk.project.changes.assignments import new_project
from pcadesk.session.session import scene_of
from tests.gui.driving import LEFT, NO_KEY, WINE, move, name_file, open_file
from tests.gui.table.hands import CTRL, SHIFT, Hands, Key
from tests.values import plain

COMMANDS = (
    "undo undo undo redo redo exclude include include_all supplementary compare select_none refit "
    "analyse_rows duplicate_analysis rename_analysis delete_analysis next_analysis next_analysis "
    "insert_rows insert_columns delete_rows delete_columns clear fill_down copy paste cut transpose "
    "sort_ascending unsort pan box lasso save save treatments"
)
TYPED = ("1.5", "-40", "0", "1e6", "n.d.", "<0.05", "oops", "<b>", "3,25", "inf")


class Walker:
    def __init__(self, qtbot, window, folder, seed):
        self.qtbot, self.window, self.folder = qtbot, window, folder
        self.random, self.hands, self.session = random.Random(seed), Hands(qtbot, window), window.session
        self.compared = self.pinned = 0  # checks of the comparison, and of panels on another analysis
        self.files = [WINE, asset("samples", "stream_water.csv"), asset("samples", "flour_spectra.csv")]

    def step(self):
        if dialog := next((d for d in reversed(self.window.findChildren(QDialog)) if d.isVisible()), None):
            self.answer(dialog)
        else:
            acts = {
                self.edit: 6,
                self.command: 9,
                self.gesture: 6,
                self.setting: 5,
                self.look: 3,
                self.analyses: 5,
                self.open: 0.5,
                self.cancel: 1,
            }
            self.random.choices(list(acts), acts.values())[0]()
        QApplication.processEvents()

    def visible(self, kind):
        return [
            widget for widget in self.window.findChildren(kind) if widget.isVisible() and widget.isEnabled()
        ]

    def answer(self, dialog):
        if isinstance(dialog, QFileDialog):
            self.files.append(self.folder / f"{len(self.files)}.pcadesk")
            name_file(self.qtbot, self.window, self.files[-1])
        elif isinstance(dialog, QMessageBox):
            assert not dialog.detailedText(), dialog.detailedText()
            self.qtbot.mouseClick(self.random.choice(dialog.buttons()), LEFT)
        elif isinstance(dialog, TreatmentsDialog) and self.random.random() < 0.4:
            self.random.choice(dialog.add.menu().actions()).trigger()
        else:
            dialog.done(self.random.randrange(2))

    def edit(self):
        grid = self.hands.grid
        grid.setFocus()
        self.hands.click(
            self.random.randrange(grid.model().rowCount()), self.random.randrange(grid.model().columnCount())
        )
        for letter in self.random.choice(TYPED):
            self.qtbot.keyClick(grid.focusWidget() or grid, letter)
        self.qtbot.keyClick(grid.focusWidget() or grid, Key.Key_Return)

    def command(self):
        self.window.context.actions[self.random.choice(COMMANDS.split())].trigger()

    def gesture(self):
        for canvas in self.random.sample(found := self.visible(Canvas), min(len(found), 1)):
            keys = self.random.choice([NO_KEY, NO_KEY, SHIFT, CTRL])
            path = [
                QPoint(self.random.randrange(canvas.width()), self.random.randrange(canvas.height()))
                for _ in range(4)
            ]
            path = path[: self.random.choice([1, 4])]
            self.qtbot.mousePress(canvas.viewport(), LEFT, keys, path[0])
            for point in path[1:]:
                move(canvas, point, LEFT, keys)
            self.qtbot.mouseRelease(canvas.viewport(), LEFT, keys, path[-1])
            move(canvas, path[0])

    def setting(self):
        owner = self.random.choice([self.window.settings, *self.visible(PlotPanel)])
        controls = [*owner.findChildren(QComboBox), *owner.findChildren(QCheckBox)]
        for control in self.random.sample(controls, min(len(controls), 1)):
            self.qtbot.keyClick(
                control,
                Key.Key_Space
                if isinstance(control, QCheckBox)
                else self.random.choice([Key.Key_Up, Key.Key_Down]),
            )

    def look(self):
        if self.random.random() < 0.5:
            self.window.pages.show_plot(self.random.choice(list(PLOTS)))
        else:
            self.window.context.actions[f"tab_{self.random.choice(list(self.window.pages.tabs))}"].trigger()

    def analyses(self):
        """Chooses from one of the menus that list analyses or groups, or clicks a row of the comparison."""
        page = self.window.pages.current
        if self.random.random() < 0.25:
            self.window.context.actions["tab_side_by_side"].trigger()
            return
        titled = {menu.title(): menu for menu in self.window.menuBar().findChildren(QMenu)}
        menus = [titled["&Switch To"], titled["&Flip a Component"], *(p.bar.analyses for p in page.plots)]
        if len(self.session.project.analyses) < 6:
            menus.append(titled["One for Each &Group"])
        for panel in self.visible(SideBySidePanel):
            menus += [panel.which_analyses.menu(), panel.which_plot.menu()]
            self.qtbot.mouseClick(
                panel.comparison.grid.viewport(), LEFT, pos=QPoint(20, self.random.randrange(24))
            )
        if (menu := self.random.choice(menus)).isEnabled():
            menu.aboutToShow.emit()
            for action in self.random.sample(menu.actions(), min(len(menu.actions()), 1)):
                action.trigger()

    def open(self):
        self.window.documents.open(self.random.choice(self.files))

    def cancel(self):
        self.window.status.cancel.click()

    def check(self):
        """Once everything has come to rest, what is shown is what a fresh fit gives."""
        self.hands.settle()
        self.window.context.actions["refit"].trigger()
        self.hands.settle()
        project = self.session.project
        self.check_in_step(project)
        self.check_comparison(project)
        for panel in self.visible(PlotPanel):
            self.check_panel(panel)
        fresh = fresh_fit(project, project.current)
        if isinstance(fresh, str):
            assert self.window.banner.words.text() == fresh
            self.window.context.actions["undo"].trigger()
            self.hands.settle()
            if self.session.problem:  # so that the walk does not spend itself on a table with no fit
                self.session.open(new_project(read_table(self.random.choice(self.files[:3]))))
            return False
        assert_same_fit(self.session.current, fresh)
        return True

    def check_in_step(self, project):
        table = project.table
        for analysis in project.analyses:
            assert (table.rows_of(analysis.recipe.excluded) >= 0).all()
            for role in (Role.LABEL, Role.GROUP):
                own, current = (each.roles.columns(table, role) for each in (analysis.recipe, project.recipe))
                assert own.tolist() == current.tolist()

    def check_comparison(self, project):
        for page in self.visible(SideBySidePanel):
            self.compared += 1
            fits = [fresh_fit(project, analysis.id) for analysis in project.analyses]
            shown = page.comparison.grid.sheet.table
            assert shown.texts(0).tolist() == [analysis.name for analysis in project.analyses]
            counts = [np.nan if isinstance(fit, str) else fit.count for fit in fits]
            np.testing.assert_array_equal(shown.numbers(1), counts)

    def check_panel(self, panel):
        fresh, result = (
            fresh_fit(self.session.project, panel.analysis_id),
            self.session.fresh(panel.analysis_id),
        )
        self.pinned += panel.analysis_id != self.session.project.current
        if isinstance(fresh, str):
            assert not panel.pinned or panel.canvas.figure.message == fresh
            return
        assert_same_fit(result, fresh)
        wanted = panel.plot.figure(scene_of(self.session, result, panel.analysis_id), panel.saved)
        assert plain(panel.untouched) == plain(wanted)
        assert panel.canvas.figure.marks is panel.untouched.marks
        assert not panel.canvas.dimmed


def fresh_fit(project, analysis_id):
    """Or the words that say why there is none."""
    try:
        return analyse(project.table, project.analysis_of(analysis_id).recipe)
    except PcadeskError as problem:
        return str(problem)


def assert_same_fit(result, fresh):
    scores = fresh.components.scores
    np.testing.assert_allclose(
        result.eigenvalues, fresh.eigenvalues, rtol=1e-9, atol=1e-12 * fresh.eigenvalues[0]
    )
    np.testing.assert_allclose(result.components.scores, scores, atol=1e-8 * np.nanmax(np.abs(scores)))


def test_a_random_walk_ends_with_no_exception_and_nothing_stale(qtbot, window, tmp_path):
    open_file(qtbot, window, WINE)
    walker, fitted = Walker(qtbot, window, tmp_path, seed=1), 0
    for _ in range(24):
        for _ in range(25):
            shielded(walker.step)
        fitted += walker.check()
    assert fitted >= 8
    assert min(walker.compared, walker.pinned) >= 3
