"""The plot that opens beside the table, for the variable or the alarm that was clicked."""

from PySide6.QtCore import Qt

from pcadesk.base.translation import tr
from pcadesk.gui.app.context import AppContext
from pcadesk.gui.panels.plot_panel import PlotPanel
from pcadesk.gui.table.panel import TablePanel
from pcadesk.gui.widgets.basic import tool_button
from pcadesk.gui.widgets.splitters import Splitter
from pcadesk.gui.window.pages import PANEL_SIZES, WITHOUT_TABLE, Pages
from pcadesk.plots import PLOTS
from pcadesk.plots.variable import OF

_LOW_WINDOW = 560  # pixels; below this the plots need all the height


class TableAndDetail(Splitter):
    """The plot takes no panel's place, so a click moves nothing under the pointer and makes no undo step."""

    def __init__(self, context: AppContext, table: TablePanel, pages: Pages) -> None:
        super().__init__(Qt.Orientation.Horizontal, [(1, table)])
        self._context, self._pages, self._table = context, pages, table
        self.panel: PlotPanel | None = None  # made when it is first needed
        context.show_detail = self.show_detail
        context.session.on_selection.connect(self._follow)
        pages.currentChanged.connect(self.close_detail)
        pages.currentChanged.connect(self.fold_for_tab)
        table.fold.clicked.connect(
            lambda: context.settings.setValue(self._preference, table.fold.isChecked())
        )
        table.fold.toggled.connect(lambda unfolded: None if unfolded else self.close_detail())

    @property
    def _preference(self) -> str:
        return f"{PANEL_SIZES}/{self._pages.current.id}_table"

    def fold_for_tab(self) -> None:
        usual = self._pages.current.id not in WITHOUT_TABLE and self._context.window.height() >= _LOW_WINDOW
        self._table.fold.setChecked(bool(self._context.settings.value(self._preference, usual, bool)))

    def show_detail(self, plot_id: str, analysis_id: int | None) -> None:
        """Unless the page has that plot already. `analysis_id` is that of a pinned panel."""
        on_page = [each for each in self._pages.current.plots if each.plot.id == plot_id and each.isVisible()]
        panel = on_page[0] if on_page else self._opened(plot_id, analysis_id)
        if OF.name in panel.saved:  # it would not follow the click
            self._context.session.adjust_view(
                lambda now: now.with_settings(panel.id, plot_id, **{OF.name: None})
            )

    def close_detail(self) -> None:
        if self.panel:
            self.panel.bar.enlarge.setChecked(False)
            self.panel.hide()

    def _opened(self, plot_id: str, analysis_id: int | None) -> PlotPanel:
        if self.panel is None:
            self.panel = PlotPanel(self._context, "detail", plot_id)
            self.panel.heading.addWidget(tool_button("×", self.close_detail, tr("Close this plot")))
            self.panel.enlarged.connect(self._pages.setHidden)
            self.addWidget(self.panel)
            self.setStretchFactor(1, 1)
            self.setSizes([5800, 4200])
        self.panel.start_with(PLOTS[plot_id], analysis_id)
        self._table.fold.setChecked(True)
        self.panel.show()
        return self.panel

    def _follow(self) -> None:
        selection = self._context.session.selection
        if self.panel and not len(selection.columns if self.panel.plot.id == "variable" else selection.rows):
            self.close_detail()
