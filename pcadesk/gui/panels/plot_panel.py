"""A panel that shows any one plot, with its settings."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
from PySide6.QtCore import QPoint, QPointF, Qt, Signal
from PySide6.QtGui import QPalette
from PySide6.QtWidgets import QFormLayout, QHBoxLayout, QLabel, QMenu, QToolButton, QWidget, QWidgetAction

from pcadesk.analysis.result import Result
from pcadesk.arrays import NO_IDS
from pcadesk.errors import PcadeskError
from pcadesk.gui.canvas.canvas import Canvas
from pcadesk.gui.canvas.figure_view import FigureView
from pcadesk.gui.controls import Control
from pcadesk.gui.desk import Desk
from pcadesk.gui.dialogs.messages import show_failure
from pcadesk.gui.icons import icon_button
from pcadesk.gui.panels.panel import ResultPanel, Same, Work
from pcadesk.gui.panels.plot_gestures import PlotGestures
from pcadesk.gui.text import literal, plain_label
from pcadesk.gui.widgets import made
from pcadesk.options import Option
from pcadesk.plots import FAMILIES, PLOTS
from pcadesk.plots.figure import Figure
from pcadesk.plots.groups import GROUPS
from pcadesk.plots.hover import describe
from pcadesk.plots.picking import Hit
from pcadesk.plots.plot import TOUCHES, Plot, Settings, touched
from pcadesk.session.session import scene_of

LAYOUT = "layout"  # the view that says which plot each panel shows
_BLANK = Figure("", message=" ")


class PlotPanel(ResultPanel):
    enlarged = Signal(bool)

    def __init__(self, desk: Desk, name: str, first_plot: str) -> None:
        super().__init__(desk, name)
        self.plot = self._first = PLOTS[first_plot]
        self.untouched = _BLANK
        self._touched: object = None
        self._selection: object = None
        self._controls: list[Control] = []
        self.canvas = Canvas(self._describe, lambda: desk.tool)
        self.view = FigureView(self.canvas)
        self._gestures = PlotGestures(self)
        self._make_heading()
        self._make_controls()
        self.body.addWidget(self.view, 1)
        self.canvas.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.canvas.customContextMenuRequested.connect(self._open_menu)

    @property
    def saved(self) -> Settings:
        return self.session.project.views.get(self.plot.id, {}) if self.session.is_open else {}

    def make_current(self) -> None:
        self.desk.plot_id = self.plot.id

    def choose(self, plot_id: str) -> None:
        self.desk.plot_id = plot_id
        changes = {self.objectName(): None if plot_id == self._first.id else plot_id}
        self.desk.apply(f"Show {PLOTS[plot_id].title}", lambda p: p.with_view(LAYOUT, **changes))

    def change(self, label: str, gesture: object = None, **changes: Any) -> None:
        self.make_current()
        self.desk.apply(label, lambda project: project.with_view(self.plot.id, **changes), gesture)

    def refresh(self) -> None:
        layout = self.session.project.views.get(LAYOUT, {}) if self.session.is_open else {}
        plot = PLOTS.get(str(layout.get(self.objectName())), self._first)
        if plot is not self.plot:
            self._turn_to(plot)
        super().refresh()
        if self.isVisible() and self.session.is_open:
            self._show_settings()
            self._show()

    def inputs(self, result: Result) -> object:
        project, selection = self.session.project, self.session.selection
        settings = self.plot.settings_in(project)
        selected = (
            (Same(selection.rows), Same(selection.compared), selection.new_sample)
            if self.plot.follows_selection
            else None
        )
        return self.plot.id, settings, project.views.get(GROUPS), project.new_samples, selected

    def work(self, result: Result) -> tuple[str, Work]:
        plot, scene = self.plot, scene_of(self.session, result)
        return plot.title, lambda progress: plot.figure(replace(scene, progress=progress))

    def present(self, content: Figure | None) -> None:
        self.untouched = content or _BLANK
        self._show()

    def dim(self, dimmed: bool) -> None:
        self.canvas.dim(dimmed)

    def _turn_to(self, plot: Plot) -> None:
        was_current = self.isVisible() and self.desk.plot_id == self.plot.id
        self.plot = plot
        self.forget()
        self._make_controls()
        if was_current:
            self.make_current()

    def _show_settings(self) -> None:
        settings = self.plot.settings_in(self.session.project)
        for control in self._controls:
            control.show_value(settings[control.option.name], self.session.result)

    def _describe(self, hit: Hit) -> str:
        return describe(hit, self.canvas.figure, self.result) if self.result else ""

    def _show(self) -> None:
        touches = {name: self.saved[name] for name in TOUCHES if name in self.saved}
        if self._touched != (self.untouched, touches):
            self._touched = (self.untouched, touches)
            self.view.show_figure(touched(self.untouched, touches), self.canvas.dragging)
            self._home.setVisible("zoom" in touches or "moved" in touches)
        selection = self.session.selection
        if selection is not self._selection:
            self._selection = selection
            self.keep.setChecked(len(selection.compared) > 0)
            self.keep.setEnabled(len(selection.compared) + len(selection.rows) > 0)
            new = NO_IDS if selection.new_sample is None else np.array([selection.new_sample])
            self.canvas.show_selection({"rows": selection.rows, "columns": selection.columns, "new": new})

    def _make_heading(self) -> None:
        self.title = QToolButton(autoRaise=True, popupMode=QToolButton.ToolButtonPopupMode.InstantPopup)
        self.title.setStyleSheet("QToolButton { font-weight: 600 } QToolButton::menu-indicator { width: 0 }")
        self.title.setAccessibleName("Choose the plot")
        self.title.setMenu(plot_menu(QMenu(self), self.choose))
        self._common, self._settings = QHBoxLayout(), QMenu(self)
        self._home = icon_button("home", "Reset the zoom and the labels")
        self._home.clicked.connect(lambda: self.change("Reset the view", zoom=None, moved=None))
        self.more = icon_button("settings", "Plot settings")
        self.more.clicked.connect(
            lambda: self._settings.popup(self.more.mapToGlobal(self.more.rect().bottomLeft()))
        )
        save = icon_button("export", "Save this figure")
        save.clicked.connect(lambda: self._run("export_figure"))
        self.enlarge = icon_button("enlarge", "Enlarge this plot")
        self.enlarge.setCheckable(True)
        self.enlarge.toggled.connect(self.enlarged)
        self.heading.addWidget(self.title)
        self.heading.addLayout(self._common)
        self.keep = made(
            QToolButton(),
            checkable=True,
            text="Keep as first set",
            toolTip=self.desk.actions["compare"].toolTip(),
        )
        self.keep.clicked.connect(
            lambda on: self.session.compare_with(self.session.selection.rows if on else [])
        )
        self.heading.addWidget(self.keep)
        self.heading.addStretch()
        for button in (self._home, self.more, save, self.enlarge):
            self.heading.addWidget(button)

    def _make_controls(self) -> None:
        self.title.setText(f"{self.plot.title} ▾")
        self.title.setToolTip(literal(f"{self.plot.help}\nClick to show another plot here."))
        while item := self._common.takeAt(0):
            if widget := item.widget():
                widget.hide()
                widget.deleteLater()
        self._controls = [Control(option, partial(self._set, option)) for option in self.plot.options]
        sheet = QWidget()
        form = QFormLayout(sheet)
        for control in self._controls:
            if control.option.common:
                if control.option.kind not in ("component", "flag") and control.option.columns != "variables":
                    self._common.addWidget(_hint(control.option.label))
                self._common.addWidget(control.widget)
            else:
                control.add_to(form)
        action = QWidgetAction(self._settings)
        action.setDefaultWidget(sheet)
        self._settings.clear()
        self._settings.addAction(action)
        self.keep.setVisible(self.plot.id == "separation")
        self.more.setVisible(form.rowCount() > 0)

    def _set(self, option: Option, value: Any) -> None:
        try:
            changes = {option.name: None if value is None else option.parse(value)}
        except PcadeskError as error:
            self._settings.close()
            self._show_settings()
            show_failure(self.desk.window, error)
            return
        if option.kind == "component" or option.name in self.plot.moves_axes:
            changes |= {"zoom": None, "moved": None}
        self.change(f"Change {option.label}", **changes)

    def _run(self, command: str) -> None:
        self.make_current()
        self.desk.actions[command].trigger()

    def _open_menu(self, position: QPoint) -> None:
        self.make_current()
        hit = self.canvas.hit_at(self.canvas.in_frame(QPointF(position)))
        if hit and hit.ids.kind == "rows" and hit.id not in self.session.selection.rows:
            self.session.select([hit.id])  # or the menu would act on other rows than the one pointed at
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.desk.fill(
            menu, "exclude include keep_only supplementary name_group compare - copy_rows export_selection -"
        )
        self.desk.fill(menu, "flip - copy_figure export_figure")
        menu.popup(self.canvas.mapToGlobal(position))


def _hint(text: str) -> QLabel:
    return made(
        plain_label(text), foregroundRole=QPalette.ColorRole.PlaceholderText, indent=4, minimumWidth=1
    )


def plot_menu(menu: QMenu, choose: Callable[[str], object]) -> QMenu:
    menu.setToolTipsVisible(True)
    for family in FAMILIES:
        menu.addSeparator()
        for plot in family:
            menu.addAction(plot.title, partial(choose, plot.id)).setToolTip(literal(plot.help))
    return menu
