"""The tabs of the window, and the panels on each."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QTabWidget, QVBoxLayout, QWidget

from pcadesk.gui.app.context import AppContext
from pcadesk.gui.documents.importing.opening import OPENING
from pcadesk.gui.panels.plot_panel import PlotPanel
from pcadesk.gui.panels.steps import StepsPanel
from pcadesk.gui.panels.summary import SummaryPanel
from pcadesk.gui.panels.tables import TablesPanel
from pcadesk.gui.widgets.splitters import Splitter, remember_sizes

PANEL_SIZES = "panels"  # the group of preferences that holds them
_Part = str | Callable[[AppContext], QWidget]  # a plot's id, or a panel
# Each page is columns from left to right: a share of the width, and the parts from top to bottom.
PAGES: dict[str, list[tuple[int, list[_Part]]]] = {
    "Overview": [(58, ["scores"]), (42, ["scree", "loadings"])],
    "Variables": [(57, ["biplot"]), (43, ["circle"])],
    "Outliers": [(46, ["influence"]), (27, ["t2_drivers"]), (27, ["q_drivers"])],
    "Compare": [(58, ["scores"]), (42, ["separation"])],
    "Components": [(58, ["retention"]), (42, [SummaryPanel])],
    "Pairs and 3D": [(50, ["pairs"]), (50, ["scores3d"])],
    "Curves": [(50, ["curves"]), (50, ["reconstruction"])],
    "Tables": [(1, [TablesPanel])],
    "Steps": [(1, [StepsPanel])],
}


class TabPage(QWidget):
    """Its panels are made when it is first needed, which keeps the start quick."""

    enlarged = Signal(bool)

    def __init__(self, context: AppContext, title: str) -> None:
        super().__init__()
        self.panels: list[QWidget] = []
        self._context, self._title = context, title
        self._layout = QVBoxLayout(self)
        self._layout.setContentsMargins(0, 3, 0, 0)

    @property
    def plots(self) -> list[PlotPanel]:
        return [panel for panel in self.panels if isinstance(panel, PlotPanel)]

    def showEvent(self, event: QShowEvent) -> None:
        self.fill()
        if self.plots:
            self.plots[0].make_current()

    def fill(self) -> None:
        if self.panels:
            return
        columns = [(share, self._column(parts)) for share, parts in PAGES[self._title]]
        split = Splitter(Qt.Orientation.Horizontal, columns)
        self._layout.addWidget(split)
        for number, each in enumerate(self.findChildren(Splitter)):
            remember_sizes(each, self._context.settings, f"{PANEL_SIZES}/{self._title} {number}")
        split.show()

    def _column(self, parts: list[_Part]) -> QWidget:
        return Splitter(Qt.Orientation.Vertical, [(8 + n, self._panel(part)) for n, part in enumerate(parts)])

    def _panel(self, part: _Part) -> QWidget:
        panel = self._plot_panel(part) if isinstance(part, str) else part(self._context)
        self.panels.append(panel)
        return panel

    def _plot_panel(self, plot_id: str) -> PlotPanel:
        panel = PlotPanel(self._context, f"{self._title} {len(self.panels) + 1}", plot_id)
        panel.enlarged.connect(partial(self._enlarge, panel))
        return panel

    def restore(self) -> None:
        for plot in self.plots:
            plot.bar.enlarge.setChecked(False)

    def _enlarge(self, chosen: PlotPanel, enlarged: bool) -> None:
        if enlarged:
            chosen.make_current()
        self.enlarged.emit(enlarged)
        for panel in self.panels:
            panel.setVisible(panel is chosen or not enlarged)
            if column := panel.parentWidget():
                column.setVisible(column is chosen.parentWidget() or not enlarged)


class Pages(QTabWidget):
    enlarged = Signal(bool)  # a plot asks for the data table's room too

    def __init__(self, context: AppContext) -> None:
        super().__init__(documentMode=True)
        self.tabBar().setDrawBase(False)
        self.tabBar().setAccessibleName("Views")
        self.pages = {title: TabPage(context, title) for title in PAGES}
        for title, page in self.pages.items():
            self.addTab(page, title)
            page.enlarged.connect(self.enlarged)
        self.currentChanged.connect(self.restore)
        self._runner = context.runner
        context.runner.changed.connect(self._prepare, Qt.ConnectionType.QueuedConnection)

    def restore(self) -> None:
        for page in self.pages.values():
            page.restore()

    def reset_layout(self) -> None:
        self.restore()
        for split in self.findChildren(Splitter):
            split.reset()

    @property
    def current(self) -> TabPage:
        return self.pages[self.tabText(self.currentIndex())]

    def current_plot(self) -> PlotPanel | None:
        """The one that was last shown or touched, if it is on this page."""
        panels = self.current.findChildren(PlotPanel)
        return next((panel for panel in panels if panel.isVisible() and panel.is_current), None)

    def show_page(self, title: str) -> TabPage:
        self.setCurrentWidget(self.pages[title])
        return self.pages[title]

    def show_plot(self, plot_id: str) -> PlotPanel:
        """Go to the plot's own page. One that has none takes the place of the last plot on this page."""
        homes = [title for title, columns in PAGES.items() if any(plot_id in parts for _, parts in columns)]
        if homes:
            self.show_page(homes[0])
        elif not self.current.plots:
            self.show_page("Variables")
        page = self.current
        panel = next((panel for panel in page.plots if panel.plot.id == plot_id), page.plots[-1])
        page.restore()
        panel.choose(plot_id)
        return panel

    def _prepare(self) -> None:
        """While the first file is read, so that showing it is not one long stall."""
        if self._runner.busy(OPENING):
            self.current.fill()
