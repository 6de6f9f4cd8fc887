"""The page that shows one plot for each analysis, above the table that compares them."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QHBoxLayout, QMenu, QSizePolicy, QToolButton, QVBoxLayout, QWidget

from pcadesk.base.translation import tr
from pcadesk.gui.app.analysis_commands import fill_analyses
from pcadesk.gui.app.context import AppContext
from pcadesk.gui.panels.comparison import ComparisonPanel
from pcadesk.gui.panels.panel import Export
from pcadesk.gui.panels.plot_heading import plot_menu
from pcadesk.gui.panels.plot_panel import PlotPanel
from pcadesk.gui.widgets.basic import made, menu_button, refilled
from pcadesk.gui.widgets.splitters import Splitter
from pcadesk.plots import PLOTS
from pcadesk.project.changes.analyses import SIDE_BY_SIDE, show_side_by_side, side_by_side, side_panel_id
from pcadesk.project.project import Project


class SideBySidePanel(QWidget):
    enlarged = Signal(bool)

    def __init__(self, context: AppContext, export: Export) -> None:
        super().__init__()
        self._context, self._session = context, context.session
        self._panels: list[PlotPanel] = []  # made as they are needed, and used again for other analyses
        self._count = 0
        self.comparison = ComparisonPanel(context, export)
        self.which_plot = self._menu_button(tr("Plot in all"), tr("Show one plot in all the panels above"))
        self.which_analyses = self._menu_button(tr("Show"), tr("Choose the analyses that stand side by side"))
        plot_menu(self.which_plot.menu(), lambda: None, self.show_in_all)
        refilled(self.which_analyses.menu(), self._list_analyses)
        plots = QWidget()
        self._row = made(QHBoxLayout(plots), spacing=5)
        self._row.setContentsMargins(0, 0, 0, 0)
        self.splitter = Splitter(Qt.Orientation.Vertical, [(70, plots), (30, self.comparison)])
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(self.splitter)
        self._session.on_project.connect(self._follow)

    @property
    def plots(self) -> list[PlotPanel]:
        return self._panels[: self._count]

    def showEvent(self, event: QShowEvent) -> None:
        self._follow()

    def show_in_all(self, plot_id: str) -> None:
        def change(project: Project) -> Project:
            for analysis in project.analyses:
                project = project.with_panel(side_panel_id(analysis.id), plot=None)
            return project.with_view(SIDE_BY_SIDE, plot=plot_id)

        self._context.apply(tr("Show {plot}", plot=PLOTS[plot_id].title), change)

    def _menu_button(self, text: str, tip: str) -> QToolButton:
        button = made(menu_button(f"{text} ▾", tip, QMenu(self)), toolTip=tip)
        self.comparison.heading.insertWidget(self.comparison.heading.count() - 2, button)
        return button

    def _list_analyses(self, menu: QMenu) -> None:
        shown = [analysis.id for analysis in side_by_side(self._session.project)]

        def toggle(chosen: int) -> None:
            ids = [each for each in shown if each != chosen] if chosen in shown else [*shown, chosen]
            self._context.apply(tr("Choose the Analyses Shown"), show_side_by_side(ids or shown))

        fill_analyses(menu, self._session.project, shown, toggle)

    def _follow(self) -> None:
        if not (self.isVisible() and self._session.is_open):
            return
        project = self._session.project
        analyses, saved = side_by_side(project), project.views.get(SIDE_BY_SIDE, {})
        while len(self._panels) < len(analyses):
            self._panels.append(self._new_panel())
        self._count = len(analyses)
        for panel, analysis in zip(self.plots, analyses, strict=True):
            panel.assign(analysis.id, PLOTS.get(str(saved.get("plot")), PLOTS["scores"]))
        for spare in self._panels[self._count :]:
            spare.bar.enlarge.setChecked(False)
            spare.forget()
        self._arrange()

    def _new_panel(self) -> PlotPanel:
        panel_id = f"{SIDE_BY_SIDE} place {len(self._panels)}"  # not shown
        panel = PlotPanel(self._context, panel_id, "scores", narrow=True)
        panel.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)  # so all have one size
        self._row.addWidget(panel, 1)
        panel.enlarged.connect(self._enlarge)
        return panel

    def _enlarge(self, enlarged: bool) -> None:
        self.comparison.setHidden(enlarged)
        self.enlarged.emit(enlarged)
        self._arrange()

    def _arrange(self) -> None:
        shown = [panel for panel in self.plots if panel.bar.enlarge.isChecked()] or self.plots
        for panel in self._panels:
            panel.setVisible(panel in shown)
        if not any(panel.is_current for panel in shown):
            shown[0].make_current()
