"""The row on top of a plot: its title, which is a menu of plots, its settings and its buttons."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtWidgets import (
    QFormLayout,
    QHBoxLayout,
    QMenu,
    QToolButton,
    QVBoxLayout,
    QWidget,
    QWidgetAction,
)

from pcadesk.analysis.result import Result
from pcadesk.base.options import Option
from pcadesk.base.translation import tr
from pcadesk.base.words import shortened
from pcadesk.gui.widgets.basic import empty, made, menu_button, under
from pcadesk.gui.widgets.controls import Control
from pcadesk.gui.widgets.icons import icon_button
from pcadesk.gui.widgets.text import ElidedLabel, literal, muted_label, unmnemonic
from pcadesk.plots import FAMILIES
from pcadesk.plots.parts.plot import Plot, Settings
from pcadesk.project.project import Project
from pcadesk.results.comparison import steps_in_words

# The ids of the plots that are listed under More Plots.
_OCCASIONAL = {
    "sequence",
    "pie",
    "ranking",
    "indicator_weights",
    "associations",
    "dendrogram",
    "control",
    "drivers",
    "variable",
    "directions",
}

_BOLD = "QToolButton { font-weight: 600 }"  # not shown


class PlotHeading(QWidget):
    """A pinned panel has a second row above it, which names its analysis."""

    def __init__(
        self,
        result: Callable[[], Result | None],
        choose: Callable[[str], object],
        changed: Callable[[Option, Any], object],
        narrow: bool,
    ) -> None:
        """If `narrow`, only the choice of components stands beside the title."""
        super().__init__()
        self._result, self._changed, self._narrow = result, changed, narrow
        self._settings: Settings = {}
        self._controls: list[Control] = []
        self.title = _title_button(tr("Choose the plot"), plot_menu(QMenu(self), result, choose))
        self.analyses = QMenu(self)
        self.analysis = _title_button(tr("Choose the analysis"), self.analyses)
        self.steps = ElidedLabel()
        self.pin = icon_button("pin", tr("Pin this plot to one analysis"))
        self.pin.clicked.connect(lambda: self.analyses.popup(under(self.pin)))
        self.keep = made(QToolButton(), checkable=True, text=tr("Keep as first set"))
        self.home = icon_button("home", tr("Reset the zoom and the labels"))
        self.more = icon_button("settings", tr("Plot settings"))
        self.save = icon_button("export", tr("Save this figure"))
        self.enlarge = made(icon_button("enlarge", tr("Enlarge this plot")), checkable=True)
        self.settings = QMenu(self)
        self.settings.aboutToShow.connect(lambda: self._show_controls(folded=True))
        self.more.clicked.connect(lambda: self.settings.popup(under(self.more)))
        self._common, self._pinned_row = QHBoxLayout(), QWidget()
        self._lay_out()

    def show_plot(self, plot: Plot) -> None:
        self.title.setText(f"{plot.title} ▾")
        self.title.setToolTip(literal("\n".join([plot.help, tr("Click to show another plot here.")])))
        self.keep.setVisible(plot.id == "separation")
        self._controls = [Control(option, partial(self._changed, option)) for option in plot.options]
        common = [control for control in self._controls if self._is_common(control.option)]
        self._place_common(common)
        self._place_folded([control for control in self._controls if control not in common])

    def show_analysis(self, project: Project, pinned: int | None) -> None:
        several = len(project.analyses) > 1
        self.pin.setVisible(several and pinned is None)
        self._pinned_row.setVisible(several and pinned is not None)
        if several and pinned is not None:
            analysis = project.analysis_of(pinned)
            self.analysis.setText(f"{unmnemonic(shortened(analysis.name, 28))} ▾")
            steps = steps_in_words([each.recipe for each in project.analyses])
            self.steps.setText(steps[project.analyses.index(analysis)])
            self._pinned_row.setToolTip(literal(f"{analysis.name}\n{self.steps.text()}"))

    def show_settings(self, settings: Settings) -> None:
        self._settings = settings
        self._show_controls(folded=False)
        if self.settings.isVisible():
            self._show_controls(folded=True)

    def _show_controls(self, folded: bool) -> None:
        """Those in the menu wait until it opens, since a list of columns can be long."""
        settings, result = self._settings, self._result()
        for control in (each for each in self._controls if self._is_common(each.option) != folded):
            in_use = control.option.in_use
            value = in_use(result, settings) if result and in_use else settings[control.option.name]
            control.show_value(value, result)
            if result and folded:
                self._form.setRowVisible(control.widget, control.option.applies(result.table, result.recipe))

    def _is_common(self, option: Option) -> bool:
        return option.common and (option.kind == "component" or not self._narrow)

    def _lay_out(self) -> None:
        pinned, row = made(QHBoxLayout(self._pinned_row), spacing=4), made(QHBoxLayout(), spacing=4)
        pinned.addWidget(self.analysis)
        pinned.addWidget(self.steps, 1)
        row.addWidget(self.title)
        row.addLayout(self._common)
        row.addWidget(self.keep)
        row.addStretch()
        for button in (self.home, self.pin, self.more, self.save, self.enlarge):
            row.addWidget(button)
        column = made(QVBoxLayout(self), spacing=0)
        column.addWidget(self._pinned_row)
        column.addLayout(row)
        for layout in (pinned, column):
            layout.setContentsMargins(0, 0, 0, 0)
        self._pinned_row.hide()
        self.pin.hide()

    def _place_common(self, controls: list[Control]) -> None:
        empty(self._common)
        for control in controls:
            option = control.option
            speaks_for_itself = option.kind in ("component", "flag") or option.columns == "variables"
            if not speaks_for_itself:
                self._common.addWidget(made(muted_label(option.label), indent=4))
            self._common.addWidget(control.widget)

    def _place_folded(self, controls: list[Control]) -> None:
        sheet = QWidget()
        self._form = QFormLayout(sheet)
        for control in controls:
            control.add_to(self._form)
        action = QWidgetAction(self.settings)
        action.setDefaultWidget(sheet)
        self.settings.clear()
        self.settings.addAction(action)
        self.more.setVisible(bool(controls))


def _title_button(name: str, menu: QMenu) -> QToolButton:
    button = made(menu_button("", name, menu), autoRaise=True, minimumWidth=70)
    button.setStyleSheet(button.styleSheet() + _BOLD)
    return button


def plot_menu(menu: QMenu, latest: Callable[[], Result | None], choose: Callable[[str], object]) -> QMenu:
    """Each time that it opens, it lists the plots that the Result can give."""
    actions, more = [], QMenu(tr("More Plots"), menu, toolTipsVisible=True)
    for family in FAMILIES:
        menu.addSeparator()
        more.addSeparator()
        for plot in family:
            action = (more if plot.id in _OCCASIONAL else menu).addAction(
                plot.title, partial(choose, plot.id)
            )
            action.setToolTip(literal(plot.help))
            actions.append((plot, action))
    menu.addSeparator()
    menu.addMenu(more)

    def offer() -> None:
        result = latest()
        for plot, action in actions:
            action.setVisible(result is None or plot.needs.is_met(result))

    menu.setToolTipsVisible(True)
    menu.aboutToShow.connect(offer)
    return menu
