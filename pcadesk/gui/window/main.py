"""The main window: the layout of its parts, and what happens when it closes or is handed a file."""

from pathlib import Path

from PySide6.QtCore import QByteArray, QSettings, QSize, Qt, Signal, Slot
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import (
    QAbstractItemView,
    QAbstractScrollArea,
    QApplication,
    QMainWindow,
    QStackedWidget,
    QWidget,
)

from pcadesk.base.translation import tr
from pcadesk.gui.app.context import AppContext
from pcadesk.gui.app.fitting import Fitting
from pcadesk.gui.app.monitoring_commands import is_locked
from pcadesk.gui.app.runner import Runner
from pcadesk.gui.documents.files.documents import Documents
from pcadesk.gui.documents.importing.read_line import ReadLine
from pcadesk.gui.sidebar.notices import ProblemBanner
from pcadesk.gui.sidebar.sidebar import Sidebar
from pcadesk.gui.table.panel import TablePanel
from pcadesk.gui.widgets.basic import stack
from pcadesk.gui.widgets.column import Column
from pcadesk.gui.widgets.focus_ring import ring_the_focus
from pcadesk.gui.widgets.messages import cancel_dialogs, room, show_failure
from pcadesk.gui.widgets.splitters import Splitter, remember_sizes
from pcadesk.gui.widgets.tab_order import pass_focus
from pcadesk.gui.widgets.theme import use_theme
from pcadesk.gui.window.detail import TableAndDetail
from pcadesk.gui.window.menus import build_menus
from pcadesk.gui.window.pages import PANEL_SIZES, Pages
from pcadesk.gui.window.search.dialog import search_command
from pcadesk.gui.window.start import StartPage
from pcadesk.gui.window.status import StatusBar
from pcadesk.session.session import Session

_SIZE = QSize(1440, 900)
_HEIGHTS = [730, 270]  # of the plots and of the table, in proportion
_SIDEBAR = 262


class Window(QMainWindow):
    closed = Signal()

    def __init__(self, settings: QSettings) -> None:
        super().__init__()
        self.setAcceptDrops(True)
        self.session = Session()
        runner = Runner(self.session, lambda error: show_failure(self, error), self)
        self.context = context = AppContext(self, self.session, runner, settings)
        self.follow_theme()
        self._fitting = Fitting(context)
        self._closing = False
        self.documents, self.pages = Documents(context), Pages(context)
        self.table = TablePanel(context, ReadLine(context))
        self.bottom = TableAndDetail(context, self.table, self.pages)
        self._was_open = False
        self._table_enlarged = False  # a blank table is given more room, to be typed into
        self._sidebar = sidebar = Sidebar(context)
        self.analyses, self.settings = sidebar.analyses, sidebar.settings
        self.columns, self.notices = sidebar.columns, sidebar.notices
        context.add(search_command(self.pages, self.settings))
        build_menus(context, self.documents, self.pages, self.table, self.reset_layout)
        self.banner = ProblemBanner(context)
        self.status = StatusBar(context)
        self.start = StartPage(context, self.documents)
        self.setStatusBar(self.status)
        self._lay_out()
        self.pages.enlarged.connect(self.bottom.setHidden)
        self.table.grid.room_needed.connect(self.pages.restore)
        self.session.on_start.connect(self._start)
        self.session.on_project.connect(self._show_title)
        self.session.on_project.connect(lambda: self.settings.setDisabled(is_locked(context)))
        self._show_title()
        if isinstance(application := QApplication.instance(), QApplication):
            application.focusChanged.connect(self._show_focus, Qt.ConnectionType.QueuedConnection)

    def follow_theme(self) -> None:
        use_theme(str(self.context.settings.value("theme", "system")))

    def reset_layout(self) -> None:
        self.context.settings.remove(PANEL_SIZES)
        self._use_usual_sizes()
        self.pages.reset_layout()
        self.bottom.fold_for_tab()

    def focusNextPrevChild(self, forward: bool) -> bool:
        plots = [self.banner, self.pages.tabBar(), *self.pages.current.panels]
        bottom = [self.table, *filter(None, [self.bottom.panel])]
        sidebar = [self.analyses, self.settings, self.columns, self.notices]
        return pass_focus([*sidebar, *plots, *bottom], forward) or super().focusNextPrevChild(forward)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(any(url.isLocalFile() for url in event.mimeData().urls()))

    def dropEvent(self, event: QDropEvent) -> None:
        files = [url.toLocalFile() for url in event.mimeData().urls() if url.isLocalFile()]
        event.setDropAction(Qt.DropAction.CopyAction)  # a move would have the file manager delete the file
        event.accept()
        if files:
            self.documents.open_together([*map(Path, files)])

    def closeEvent(self, event: QCloseEvent) -> None:
        if not self._closing:
            self.documents.when_saved(self.shut_down)
        event.setAccepted(self._closing)

    def shut_down(self) -> None:
        self._closing = True
        self.context.settings.setValue("window/geometry", self.saveGeometry())
        for name, split in self._splits.items():
            self.context.settings.setValue(f"window/{name}", split.saveState())
        self.hide()
        self.documents.close()
        self.context.runner.close()
        self.closed.emit()

    @Slot()
    def _show_focus(self) -> None:
        ring_the_focus()
        self._sidebar.reveal_focus()

    def _lay_out(self) -> None:
        plots = stack(QWidget(), (0, 2, 0, 0), self.banner, self.pages, growing=self.pages)
        main = Splitter(Qt.Orientation.Vertical, [(3, plots), (1, self.bottom)])
        main.setContentsMargins(0, 0, 5, 0)
        self.table.fold.toggled.connect(main.handle(1).setEnabled)
        self._splits = {
            "table": main,
            "sidebar": Splitter(Qt.Orientation.Horizontal, [(0, self._sidebar), (1, main)]),
        }
        self._stack = QStackedWidget()
        self._stack.addWidget(Column(tr("Start"), self.start))
        self._stack.addWidget(self._splits["sidebar"])
        self.setCentralWidget(self._stack)
        self._use_usual_sizes()
        for name, split in self._splits.items():
            remember_sizes(split, self.context.settings, f"window/{name}")
        if isinstance(geometry := self.context.settings.value("window/geometry"), QByteArray):
            self.restoreGeometry(geometry)

    def _use_usual_sizes(self) -> None:
        self.resize(room(self).boundedTo(_SIZE))
        self._splits["sidebar"].setSizes([_SIDEBAR, self.width() - _SIDEBAR])
        self._splits["table"].setSizes(_HEIGHTS)

    def _start(self) -> None:
        if self._was_open:  # a file can arrive while a dialog is open, whose answer is for the table before
            cancel_dialogs(self)
        self._was_open = self.session.is_open
        self._stack.setCurrentIndex(self.session.is_open)
        if self.session.is_open:
            self._arrange_for(blank=self.session.project.table.n_rows == 0)

    def _arrange_for(self, blank: bool) -> None:
        """The focus must not rest on a setting, which typing would change."""
        self.pages.restore()
        self.bottom.fold_for_tab()
        if blank:
            self.table.fold.setChecked(True)
        for area in self.findChildren(QAbstractScrollArea):
            if isinstance(area, QAbstractItemView | Column):
                area.horizontalScrollBar().setValue(0)
                area.verticalScrollBar().setValue(0)
        if blank or self._table_enlarged:
            self._splits["table"].setSizes([640, 360] if blank else _HEIGHTS)
        self._table_enlarged = blank
        (self.table if blank else self.pages).setFocus()

    def _show_title(self) -> None:
        session = self.session
        if not session.is_open:
            self.setWindowTitle("pcadesk[*]")
        else:
            source = session.project.table.source
            name = Path(session.path or (source and source.path) or tr("Untitled")).name
            self.setWindowTitle(f"{name.replace('[*]', '[*][*]')}[*] – pcadesk")
        self.setWindowModified(session.modified)
