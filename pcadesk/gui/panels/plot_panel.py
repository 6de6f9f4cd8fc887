"""A panel that shows any one plot, with its settings."""

from dataclasses import replace
from typing import Any

import numpy as np
from PySide6.QtCore import QPoint, QPointF, Qt, Signal

from pcadesk.analysis.result import Result
from pcadesk.base.arrays import NO_IDS
from pcadesk.base.errors import PcadeskError
from pcadesk.base.options import Option
from pcadesk.figure.hover import describe
from pcadesk.figure.marks import Figure
from pcadesk.figure.picking import Hit
from pcadesk.gui.app.context import AppContext
from pcadesk.gui.app.row_commands import ROW_MENU, VARIABLE_MENU
from pcadesk.gui.canvas.canvas import Canvas
from pcadesk.gui.canvas.figure_view import BLANK, FigureView
from pcadesk.gui.panels.panel import ResultPanel, Same, Work
from pcadesk.gui.panels.plot_gestures import PlotGestures
from pcadesk.gui.panels.plot_heading import PlotHeading
from pcadesk.gui.widgets.basic import popup_menu
from pcadesk.gui.widgets.messages import show_failure
from pcadesk.plots import PLOTS
from pcadesk.plots.parts.groups import GROUPS
from pcadesk.plots.parts.plot import TOUCHES, Plot, Settings, touched
from pcadesk.project.project import Project
from pcadesk.session.session import scene_of

_PREFERRED = {"influence": "outlier_map"}  # a panel starts with the second where the Result can give it
_FIGURE_MENU = "flip - copy_figure export_figure"
_ROW_MENU = f"{ROW_MENU} compare - copy_rows export_selection - {_FIGURE_MENU}"
_VARIABLE_MENU = f"{VARIABLE_MENU} - {_FIGURE_MENU}"


class PlotPanel(ResultPanel):
    enlarged = Signal(bool)

    def __init__(self, context: AppContext, panel_id: str, first_plot: str) -> None:
        super().__init__(context, panel_id)
        self.plot = self._first = PLOTS[first_plot]
        self.untouched = BLANK
        self._touched: object = None
        self._selection: object = None

        self.canvas = Canvas(self._describe, lambda: context.tool)
        self.view = FigureView(self.canvas)
        self._gestures = PlotGestures(self)
        self.bar = PlotHeading(self.session, self.choose, self._set)
        self.bar.show_plot(self.plot)
        self._connect_heading()
        self.heading.addWidget(self.bar)
        self.body.addWidget(self.view, 1)
        self.canvas.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.canvas.customContextMenuRequested.connect(self._open_menu)

    @property
    def saved(self) -> Settings:
        return self._saved_in(self.session.project) if self.session.is_open else {}

    @property
    def id_kinds(self) -> set[str]:
        """What its marks stand for: "rows", "columns" and so on."""
        return {ids.kind for mark in self.untouched.marks if (ids := getattr(mark, "ids", None))}

    @property
    def is_current(self) -> bool:
        """Whether the commands for “this plot” mean the one that it shows."""
        return self.context.panel_id == self.id

    @property
    def _default(self) -> Plot:
        preferred, result = PLOTS[_PREFERRED.get(self._first.id, self._first.id)], self.session.result
        return preferred if result and preferred.needs.is_met(result) else self._first

    def make_current(self) -> None:
        self.context.panel_id, self.context.plot_id = self.id, self.plot.id

    def choose(self, plot_id: str) -> None:
        self.make_current()
        plot = None if plot_id == self._default.id else plot_id
        self.context.apply(f"Show {PLOTS[plot_id].title}", lambda p: p.with_panel(self.id, plot=plot))

    def change(self, label: str, gesture: object = None, **changes: Any) -> None:
        self.make_current()
        self.context.apply(
            label, lambda project: project.with_settings(self.id, self.plot.id, **changes), gesture
        )

    def set_zoom(self, zoom: list[float] | None) -> None:
        """It stays through undo and redo, except in the steps where this plot has other axes."""
        if self.isVisible():  # a zoom is saved after a pause, when another tab may be in front
            self.make_current()
        axes = self._axes(self.session.project)
        self.session.adjust_view(
            lambda step: (
                step.with_settings(self.id, self.plot.id, zoom=zoom) if self._axes(step) == axes else step
            )
        )

    def reset_view(self) -> None:
        self.set_zoom(None)
        self.change("Reset the Labels", moved=None)

    def refresh(self) -> None:
        chosen = self.session.project.panel(self.id).plot if self.session.is_open else None
        plot = PLOTS.get(str(chosen), self._default)
        if plot is not self.plot:
            self._switch_plot(plot)
        super().refresh()
        if self.isVisible() and self.session.is_open:
            self._show_settings()
            self._show()

    def inputs(self, result: Result) -> object:
        project, selection = self.session.project, self.session.selection
        settings = self.plot.settings_in(project, self.saved)
        selected = None
        if self.plot.follows_selection:
            selected = Same(selection.rows), Same(selection.compared), selection.new_sample
        return self.plot.id, settings, project.views.get(GROUPS), project.new_samples, selected

    def work(self, result: Result) -> tuple[str, Work]:
        plot, scene, saved = self.plot, scene_of(self.session, result), self.saved
        return plot.title, lambda progress: plot.figure(replace(scene, progress=progress), saved)

    def present(self, content: Figure | None) -> None:
        self.untouched = content or BLANK
        self._show()

    def dim(self, dimmed: bool) -> None:
        self.canvas.dim(dimmed)

    def _saved_in(self, project: Project) -> Settings:
        return project.panel(self.id).settings.get(self.plot.id, {})

    def _moves_axes(self, option: Option) -> bool:
        return option.kind == "component" or option.name in self.plot.moves_axes

    def _axes(self, project: Project) -> list[Any]:
        saved = self._saved_in(project)
        return [saved.get(option.name) for option in self.plot.options if self._moves_axes(option)]

    def _switch_plot(self, plot: Plot) -> None:
        was_current = self.isVisible() and self.is_current
        self.plot = plot
        self.forget()
        self.bar.show_plot(plot)
        if was_current:
            self.make_current()

    def _show_settings(self) -> None:
        self.bar.show_settings(self.plot.settings_in(self.session.project, self.saved), self.session.result)

    def _describe(self, hit: Hit) -> str:
        return describe(hit, self.canvas.figure, self.result) if self.result else ""

    def _show(self) -> None:
        touches = {name: self.saved[name] for name in TOUCHES if name in self.saved}
        if self._touched != (self.untouched, touches):
            self._touched = (self.untouched, touches)
            self.view.show_figure(touched(self.untouched, touches), self.canvas.dragging)
            self.bar.home.setVisible("zoom" in touches or "moved" in touches)
        selection = self.session.selection
        if selection is not self._selection:
            self._selection = selection
            self.bar.keep.setChecked(len(selection.compared) > 0)
            self.bar.keep.setEnabled(len(selection.compared) + len(selection.rows) > 0)
            new = NO_IDS if selection.new_sample is None else np.array([selection.new_sample])
            self.canvas.show_selection({"rows": selection.rows, "columns": selection.columns, "new": new})

    def _connect_heading(self) -> None:
        bar = self.bar
        bar.home.clicked.connect(self.reset_view)
        bar.save.clicked.connect(lambda: self._run("export_figure"))
        bar.enlarge.toggled.connect(self.enlarged)
        bar.keep.setToolTip(self.context.actions["compare"].toolTip())
        bar.keep.clicked.connect(self._keep_selection)

    def _keep_selection(self, kept: bool) -> None:
        self.session.compare_with(self.session.selection.rows if kept else [])

    def _set(self, option: Option, value: Any) -> None:
        try:
            changes = {option.name: None if value is None else option.parse(value)}
        except PcadeskError as error:
            self.bar.settings.close()
            self._show_settings()
            show_failure(self.context.window, error)
            return
        if self._moves_axes(option):
            changes |= {"zoom": None, "moved": None}
        self.change(f"Change {option.label}", **changes)

    def _run(self, command: str) -> None:
        self.make_current()
        self.context.actions[command].trigger()

    def _open_menu(self, position: QPoint) -> None:
        self.make_current()
        hit = self.canvas.hit_at(self.canvas.in_frame(QPointF(position)))
        if hit:
            self._select_for_menu(hit)
        kinds = {hit.ids.kind} if hit else self.id_kinds
        if "rows" in kinds:
            self.session.aim_at_rows()
        if self.session.selection.columns_last:
            commands = _VARIABLE_MENU if "columns" in kinds else _FIGURE_MENU
        else:  # a click that just misses a variable's bar must not offer to exclude rows
            commands = _FIGURE_MENU if kinds == {"columns"} else _ROW_MENU
        self.context.fill(popup_menu(self), commands).popup(self.canvas.mapToGlobal(position))

    def _select_for_menu(self, hit: Hit) -> None:
        """The menu acts on what is pointed at, with the rest of the selection if that is part of it."""
        selection = self.session.selection
        if hit.ids.kind == "rows" and hit.id not in selection.rows:
            self.session.select(rows=[hit.id])
        elif hit.ids.kind == "columns":
            is_part = selection.columns_last and hit.id in selection.columns
            self.session.select(columns=selection.columns if is_part else [hit.id])
        elif hit.ids.kind == "new":
            self.session.select_new_sample(hit.id)
