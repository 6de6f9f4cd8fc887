"""The sidebar: the settings and the columns, which scroll together, above the notices, which stay in view."""

from PySide6.QtCore import QEvent, QObject
from PySide6.QtWidgets import QSizePolicy, QWidget

from pcadesk.base.translation import tr
from pcadesk.gui.app.context import AppContext
from pcadesk.gui.sidebar.analyses import AnalysesBar
from pcadesk.gui.sidebar.columns import ColumnsPanel
from pcadesk.gui.sidebar.notices import NoticesPanel
from pcadesk.gui.sidebar.settings import SettingsPanel
from pcadesk.gui.widgets.basic import stack
from pcadesk.gui.widgets.column import Column

_LEAST_COLUMN_LINES = 13  # of text, which is the search box and eight columns
_LEAST_NOTICE_LINES = 8


class Sidebar(QWidget):
    def __init__(self, context: AppContext) -> None:
        super().__init__()
        self.analyses, self.settings = AnalysesBar(context), SettingsPanel(context)
        self.columns, self.notices = ColumnsPanel(context), NoticesPanel(context)
        self.columns.setMinimumHeight(_LEAST_COLUMN_LINES * self.fontMetrics().height())
        self.columns.view.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Ignored)
        upper = stack(
            QWidget(), (0, 0, 0, 0), self.analyses, self.settings, self.columns, growing=self.columns
        )
        self._upper = Column(tr("Sidebar"), upper)
        stack(self, (8, 6, 1, 0), self._upper, self.notices, growing=self._upper)
        self.notices.enlarge.toggled.connect(self._upper.setHidden)
        self.notices.changed.connect(self._share_height)
        for watched in (self, self.columns):  # the columns move when the settings grow
            watched.installEventFilter(self)

    def reveal_focus(self) -> None:
        for column in (self.notices.cards, self._upper):
            column.reveal_focus()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Resize, QEvent.Type.Move):
            self._share_height()
        return False

    def _share_height(self) -> None:
        """The notices get up to half of what the settings leave, and the columns the rest."""
        whole = self.height() - 12
        left = whole - self.columns.y()
        share = min(left // 2, left - self.columns.minimumHeight())
        least = _LEAST_NOTICE_LINES * self.fontMetrics().height()
        self.notices.fit_into(max(share, min(least, whole // 4)), whole)
