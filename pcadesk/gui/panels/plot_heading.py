"""The row on top of a plot: its title, which is a menu of plots, its settings and its buttons."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtWidgets import QFormLayout, QHBoxLayout, QMenu, QToolButton, QWidget, QWidgetAction

from pcadesk.analysis.result import Result
from pcadesk.base.options import Option
from pcadesk.gui.widgets.basic import empty, made
from pcadesk.gui.widgets.controls import Control
from pcadesk.gui.widgets.icons import icon_button
from pcadesk.gui.widgets.text import literal, muted_label
from pcadesk.plots import FAMILIES
from pcadesk.plots.parts.plot import Plot, Settings
from pcadesk.session.session import Session


class PlotHeading(QWidget):
    def __init__(
        self, session: Session, choose: Callable[[str], object], changed: Callable[[Option, Any], object]
    ) -> None:
        super().__init__()
        self._changed = changed
        self._controls: list[Control] = []
        self.title = QToolButton(autoRaise=True, popupMode=QToolButton.ToolButtonPopupMode.InstantPopup)
        self.title.setStyleSheet("QToolButton { font-weight: 600 } QToolButton::menu-indicator { width: 0 }")
        self.title.setAccessibleName("Choose the plot")
        self.title.setMenu(plot_menu(QMenu(self), session, choose))
        self.keep = made(QToolButton(), checkable=True, text="Keep as first set")
        self.home = icon_button("home", "Reset the zoom and the labels")
        self.more = icon_button("settings", "Plot settings")
        self.save = icon_button("export", "Save this figure")
        self.enlarge = made(icon_button("enlarge", "Enlarge this plot"), checkable=True)
        self.settings = QMenu(self)
        self.more.clicked.connect(self._unfold)
        self._common = QHBoxLayout()
        self._lay_out()

    def show_plot(self, plot: Plot) -> None:
        self.title.setText(f"{plot.title} ▾")
        self.title.setToolTip(literal(f"{plot.help}\nClick to show another plot here."))
        self.keep.setVisible(plot.id == "separation")
        self._controls = [Control(option, partial(self._changed, option)) for option in plot.options]
        self._place_common([control for control in self._controls if control.option.common])
        self._place_folded([control for control in self._controls if not control.option.common])

    def show_settings(self, settings: Settings, result: Result | None) -> None:
        for control in self._controls:
            control.show_value(settings[control.option.name], result)

    def _lay_out(self) -> None:
        row = made(QHBoxLayout(self), spacing=4)
        row.setContentsMargins(0, 0, 0, 0)
        row.addWidget(self.title)
        row.addLayout(self._common)
        row.addWidget(self.keep)
        row.addStretch()
        for button in (self.home, self.more, self.save, self.enlarge):
            row.addWidget(button)

    def _place_common(self, controls: list[Control]) -> None:
        empty(self._common)
        for control in controls:
            option = control.option
            speaks_for_itself = option.kind in ("component", "flag") or option.columns == "variables"
            if not speaks_for_itself:
                self._common.addWidget(made(muted_label(option.label), indent=4, minimumWidth=1))
            self._common.addWidget(control.widget)

    def _place_folded(self, controls: list[Control]) -> None:
        sheet = QWidget()
        form = QFormLayout(sheet)
        for control in controls:
            control.add_to(form)
        action = QWidgetAction(self.settings)
        action.setDefaultWidget(sheet)
        self.settings.clear()
        self.settings.addAction(action)
        self.more.setVisible(bool(controls))

    def _unfold(self) -> None:
        self.settings.popup(self.more.mapToGlobal(self.more.rect().bottomLeft()))


def plot_menu(menu: QMenu, session: Session, choose: Callable[[str], object]) -> QMenu:
    """Each time that it opens, it lists the plots that the Result can give."""
    actions = []
    for family in FAMILIES:
        menu.addSeparator()
        for plot in family:
            actions.append((plot, action := menu.addAction(plot.title, partial(choose, plot.id))))
            action.setToolTip(literal(plot.help))

    def offer() -> None:
        for plot, action in actions:
            action.setVisible(session.result is None or plot.needs.is_met(session.result))

    menu.setToolTipsVisible(True)
    menu.aboutToShow.connect(offer)
    return menu
