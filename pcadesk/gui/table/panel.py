"""The Data panel: how the file was read, the find and filter bars, and the grid."""

from PySide6.QtWidgets import QHBoxLayout, QSizePolicy, QVBoxLayout, QWidget

from pcadesk.base.translation import tr
from pcadesk.gui.app.context import AppContext
from pcadesk.gui.table.commands import shape, sorting
from pcadesk.gui.table.commands.menus import add_menus
from pcadesk.gui.table.grid import DataGrid
from pcadesk.gui.table.search.filter_bar import FilterBar
from pcadesk.gui.table.search.find_bar import FindBar
from pcadesk.gui.widgets.basic import fold_button, tool_button


class TablePanel(QWidget):
    def __init__(self, context: AppContext, read_line: QWidget) -> None:
        """`read_line` says how the file was read, and stands above the grid."""
        super().__init__()
        self.grid, self.read_line = DataGrid(context), read_line
        self.find_bar, self.filter_bar = FindBar(context, self.grid), FilterBar(context, self.grid)
        self.setFocusProxy(self.grid)
        self.fold = fold_button(tr("Data"), lambda: None)
        self.fold.setToolTip(tr("Show or hide the data table on this tab"))
        self.fold.setChecked(True)
        self.fold.toggled.connect(self._unfold)
        self.grid.room_needed.connect(lambda: self.fold.setChecked(True))
        self._lay_out()
        add_menus(context, self.grid)
        self.grid.started.connect(lambda: sorting.restore_order(self.grid, context))
        self.grid.copy_asked.connect(lambda: context.actions["copy"].trigger())
        self.grid.command_asked.connect(lambda command: context.actions[command].trigger())
        self.grid.top.sectionDoubleClicked.connect(
            lambda column: shape.rename_column(self.grid, context, column)
        )
        self.grid.side.sectionDoubleClicked.connect(lambda line: shape.rename_row(self.grid, context, line))

    def _unfold(self, unfolded: bool) -> None:
        if self.grid.hasFocus():
            self.fold.setFocus()
        self.grid.setVisible(unfolded)
        height = QSizePolicy.Policy.Preferred if unfolded else QSizePolicy.Policy.Fixed
        self.setSizePolicy(QSizePolicy.Policy.Preferred, height)

    def _lay_out(self) -> None:
        top = QHBoxLayout()
        top.setContentsMargins(0, 0, 2, 0)
        top.addWidget(self.fold)
        top.addSpacing(12)
        top.addWidget(self.read_line, 1)
        for text, bar in ((tr("Find"), self.find_bar), (tr("Filter"), self.filter_bar)):
            opener = tool_button(text, bar.toggle)
            opener.clicked.connect(self.grid.room_needed)
            opener.setAutoRaise(True)
            top.addWidget(opener)
        column = QVBoxLayout(self)
        column.setSpacing(0)
        column.setContentsMargins(0, 0, 0, 0)
        column.addLayout(top)
        for part in (self.find_bar, self.filter_bar, self.grid):
            column.addWidget(part)
