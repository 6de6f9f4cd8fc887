"""A panel that shows any one plot, with its settings."""

from functools import partial
from typing import Any

from numpy.typing import ArrayLike
from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QMenu

from pcadesk.analysis.result import Result
from pcadesk.base.errors import PcadeskError
from pcadesk.base.options import Option
from pcadesk.base.translation import tr
from pcadesk.base.values import replace
from pcadesk.figure.hover import describe
from pcadesk.figure.marks import Figure
from pcadesk.figure.picking import Hit
from pcadesk.figure.rich_text import plain
from pcadesk.figure.style.options import STYLE
from pcadesk.figure.style.styling import STYLING
from pcadesk.gui.app.analysis_commands import fill_analyses
from pcadesk.gui.app.context import AppContext
from pcadesk.gui.app.pictures import thumbnail
from pcadesk.gui.canvas.canvas import Canvas
from pcadesk.gui.canvas.figure_view import BLANK, FigureView
from pcadesk.gui.panels.panel import ResultPanel, Same, Work
from pcadesk.gui.panels.plot_context_menu import open_context_menu
from pcadesk.gui.panels.plot_gestures import PlotGestures
from pcadesk.gui.panels.plot_heading import PlotHeading
from pcadesk.gui.widgets.basic import made, refilled
from pcadesk.gui.widgets.messages import show_failure
from pcadesk.plots import PLOTS
from pcadesk.plots.parts.groups import GROUPS
from pcadesk.plots.parts.plot import ROW_LOOKS, TOUCHES, Plot, Settings, touched
from pcadesk.plots.parts.zoom import zoom_setting, zoomed_ranges
from pcadesk.project.changes.analyses import side_panel_id
from pcadesk.project.changes.new_samples import NEW_SAMPLES
from pcadesk.project.project import Change, Project
from pcadesk.session.selection import Mode
from pcadesk.session.session import scene_of

# A panel starts with the second where the Result can give it.
_PREFERRED = {"influence": "outlier_map", "loadings": "images", "reconstruction": "rebuilt"}
_FOR_MATRIX = {"scores": "circle", "biplot": "correlations", "circle": "loadings_map"}  # which has no scores


class PlotPanel(ResultPanel):
    enlarged = Signal(bool)

    def __init__(self, context: AppContext, panel_id: str, first_plot: str, narrow: bool = False) -> None:
        super().__init__(context, panel_id)
        self.plot = self._first = PLOTS[first_plot]
        self._assigned: int | None = None
        self.untouched = BLANK
        self._touched: object = None
        self._selection: object = None

        self.canvas = Canvas(self._describe, lambda: context.tool, lambda hit: thumbnail(self.result, hit))
        self.view = FigureView(self.canvas, legend_below=narrow)
        self._gestures = PlotGestures(self)
        self.bar = PlotHeading(lambda: self.latest, self.choose, self._set, narrow)
        self.bar.show_plot(self.plot)
        self._connect_heading()
        self.heading.addWidget(self.bar)
        self.body.addWidget(self.view, 1)
        self.canvas.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.canvas.customContextMenuRequested.connect(partial(open_context_menu, self))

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
        return self.context.plot_panel is self

    @property
    def pinned(self) -> int | None:
        """The id of the analysis that it stays with, or None if it follows the current one."""
        if not self.session.is_open:
            return None
        pinned = self._assigned or self.session.project.panel(self.id).analysis
        return pinned if self.session.project.has_analysis(pinned) else None

    @property
    def follows_current(self) -> bool:
        return not (self._assigned or self.pinned)

    @property
    def analysis_id(self) -> int:
        return self.pinned or self.session.project.current

    @property
    def _default(self) -> Plot:
        if self.session.is_open and not self.session.project.analysis_of(self.analysis_id).recipe.has_rows:
            return PLOTS[_FOR_MATRIX.get(self._first.id, self._first.id)]
        preferred, result = PLOTS[_PREFERRED.get(self._first.id, self._first.id)], self.latest
        return preferred if result and preferred.needs.is_met(result) else self._first

    def assign(self, analysis_id: int, first_plot: Plot) -> None:
        """Become the side-by-side panel of this analysis."""
        if (analysis_id, first_plot) != (self._assigned, self._first):
            self.id, self._assigned, self._first = side_panel_id(analysis_id), analysis_id, first_plot
            self.forget()
            self.refresh()

    def start_with(self, plot: Plot, analysis_id: int | None) -> None:
        """Show this plot of that analysis, or of the current one. It is no undo step."""
        self._first = plot
        self.session.adjust_view(lambda project: project.with_panel(self.id, plot=None, analysis=analysis_id))
        self.refresh()

    def make_current(self) -> None:
        self.context.plot_panel = self

    def activate(self) -> None:
        """A click in a side-by-side panel brings its analysis into the sidebar."""
        self.make_current()
        if self._assigned:
            self.session.switch(self._assigned)

    def select(
        self, rows: ArrayLike | None = None, columns: ArrayLike | None = None, mode: Mode = "replace"
    ) -> None:
        self.activate()
        self.session.select(rows, columns, mode, self.pinned)

    def choose(self, plot_id: str) -> None:
        """A plot that is new to this panel starts as the user has styled it elsewhere."""
        self.make_current()

        def change(project: Project) -> Project:
            styled = project.switched(self.analysis_id).styled(plot_id)
            start = {name: styled[name] for name in styled if plot_id != "scores" or name not in ROW_LOOKS}
            settings = {plot_id: start, self.plot.id: {}, **project.panel(self.id).settings}
            plot = None if plot_id == self._default.id else plot_id
            return self._with_pin(project).with_panel(self.id, plot=plot, settings=settings)

        if plot_id != self.plot.id:
            self.context.apply(tr("Show {plot}", plot=PLOTS[plot_id].title), change)

    def pin(self, analysis_id: int | None) -> None:
        label = tr("Unpin a Plot") if analysis_id is None else tr("Pin a Plot")
        self.context.apply(label, lambda project: project.with_panel(self.id, analysis=analysis_id))

    def change(
        self, label: str, gesture: object = None, also: Change = lambda project: project, **changes: Any
    ) -> None:
        self.make_current()
        self.context.apply(label, lambda project: also(self._with_settings(project, **changes)), gesture)

    def set_zoom(self, zoom: Settings | None) -> None:
        """It stays through undo and redo, except in the steps where this plot has other axes."""
        if self.isVisible():  # a zoom is saved after a pause, when another tab may be in front
            self.make_current()
        self._save_zoom(zoom)

    def _save_zoom(self, zoom: Settings | None) -> None:
        axes = self._axes(self.session.project)
        self.session.adjust_view(
            lambda step: self._with_settings(step, zoom=zoom) if self._axes(step) == axes else step
        )

    def reset_view(self) -> None:
        self.set_zoom(None)
        self.change(tr("Reset the Labels"), moved=None)

    def refresh(self) -> None:
        chosen = self.session.project.panel(self.id).plot if self.session.is_open else None
        plot = PLOTS.get(str(chosen), self._default)
        if plot is not self.plot:
            self._switch_plot(plot)
        self.session.watch(self, self.pinned if self.isVisible() else None)
        super().refresh()
        if self.isVisible() and self.session.is_open:
            self._show_analysis()
            self._show_settings()
            self._show()

    def hideEvent(self, event: QHideEvent) -> None:
        if not event.spontaneous():  # as it is when the window is minimised
            self.session.watch(self, None)

    def inputs(self, result: Result) -> object:
        project, selection = self.session.project, self.session.selection
        settings = self.plot.settings_in(project, self.saved)
        selected = None
        if self.plot.follows_selection:
            selected = Same(selection.rows), Same(selection.compared), Same(selection.columns)
        return (
            self.plot.id,
            self.analysis_id,
            settings,
            project.views.get(GROUPS),
            project.views.get(STYLE),
            [self.saved.get(key) for key in STYLING],
            project.views.get(NEW_SAMPLES),
            selected,
        )

    def work(self, result: Result) -> tuple[str, Work]:
        return self.plot.title, self._drawing(self.plot, result)

    def drafts(self, result: Result) -> list[Work]:
        return [self._drawing(replace(self.plot, draw=draw), result) for draw in self.plot.drafts(result)]

    def _drawing(self, plot: Plot, result: Result) -> Work:
        scene, saved = scene_of(self.session, result, self.analysis_id), self.saved
        return lambda progress: plot.figure(replace(scene, progress=progress), saved)

    def present(self, content: Figure | None) -> None:
        self.untouched = content or BLANK
        if content and isinstance(self.saved.get("zoom"), list):
            self._anchor_zoom(content)
        self._show()

    def _anchor_zoom(self, figure: Figure) -> None:
        """A zoom of format 1 is shares alone, which are right only for the project as it was opened."""
        history, ranges = self.session.history, zoomed_ranges(figure, self.saved["zoom"])
        is_as_opened = history and history.undo_label is None
        self._save_zoom(zoom_setting(figure, *ranges) if ranges and is_as_opened else None)

    def dim(self, dimmed: bool) -> None:
        self.canvas.dim(dimmed and not (self.pinned and self.session.problem_of(self.pinned)))

    def _saved_in(self, project: Project) -> Settings:
        return project.panel(self.id).settings.get(self.plot.id, {})

    def _with_settings(self, project: Project, **changes: Any) -> Project:
        after = project.with_settings(self.id, self.plot.id, **changes)
        return project if after is project else self._with_pin(after)

    def _with_pin(self, project: Project) -> Project:
        return project.with_panel(self.id, analysis=self._assigned) if self._assigned else project

    def _moves_axes(self, option: Option) -> bool:
        return option.kind == "component" or option.name in self.plot.moves_axes

    def _axes(self, project: Project) -> list[Any]:
        saved = self._saved_in(project)
        return [saved.get(option.name) for option in self.plot.options if self._moves_axes(option)]

    def _switch_plot(self, plot: Plot) -> None:
        self.plot = plot
        self.forget()
        self.bar.show_plot(plot)

    def _show_settings(self) -> None:
        self.bar.show_settings(self.plot.settings_in(self.session.project, self.saved))

    def _show_analysis(self) -> None:
        project = self.session.project
        self.bar.show_analysis(project, self.pinned)
        self.highlight(self._assigned == project.current)

    def _list_analyses(self, menu: QMenu) -> None:
        if self._assigned:
            self.activate()
            self.context.fill(menu, "duplicate_analysis rename_analysis delete_analysis")  # not shown
            return
        follow = menu.addAction(tr("The Current Analysis"), partial(self.pin, None))
        made(follow, checkable=True, checked=self.pinned is None)
        menu.addSeparator()
        fill_analyses(menu, self.session.project, [self.pinned or 0], self.pin)

    def _describe(self, hit: Hit) -> str:
        return plain(describe(hit, self.canvas.figure, self.result)) if self.result else ""

    def _show(self) -> None:
        touches = {name: self.saved[name] for name in TOUCHES if name in self.saved}
        # The banner above the plots speaks only for the current analysis.
        problem = self.session.problem_of(self.pinned) if self.pinned else None
        if self._touched != (self.untouched, touches, problem):
            self._touched = (self.untouched, touches, problem)
            figure = Figure("", message=str(problem)) if problem else touched(self.untouched, touches)
            self.view.show_figure(figure, self.canvas.dragging)
            self.bar.home.setVisible(
                bool(zoomed_ranges(self.untouched, touches.get("zoom"))) or "moved" in touches
            )
        selection = self.session.selection
        if selection is not self._selection:
            self._selection = selection
            self.bar.keep.setChecked(len(selection.compared) > 0)
            self.bar.keep.setEnabled(len(selection.compared) + len(selection.rows) > 0)
            self.canvas.show_selection({"rows": selection.rows, "columns": selection.columns})

    def _connect_heading(self) -> None:
        bar = self.bar
        refilled(bar.analyses, self._list_analyses)
        bar.home.clicked.connect(self.reset_view)
        bar.save.clicked.connect(lambda: self._run("export_figure"))
        bar.enlarge.toggled.connect(self.enlarged)
        bar.keep.setToolTip(self.context.actions["compare"].toolTip())
        bar.keep.clicked.connect(self._keep_selection)

    def _keep_selection(self, kept: bool) -> None:
        self.session.compare_with(self.session.selection.rows if kept else [])

    def _set(self, option: Option, value: Any) -> None:
        try:
            changes: dict[str, Any] = {option.name: None if value is None else option.parse(value)}
        except PcadeskError as error:
            self.bar.settings.close()
            self._show_settings()
            show_failure(self.context.window, error)
            return
        if self._moves_axes(option):
            changes |= {"zoom": None, "moved": None}
        self.change(tr("Change {setting}", setting=option.label), **changes)

    def _run(self, command: str) -> None:
        self.make_current()
        self.context.actions[command].trigger()
