"""The page that the window shows while nothing is open."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QIcon, QKeyEvent, QPainter, QPaintEvent, QPalette, QShowEvent
from PySide6.QtWidgets import QCommandLinkButton, QGridLayout, QHBoxLayout, QLabel, QVBoxLayout, QWidget

from pcadesk.base.assets import asset
from pcadesk.base.translation import tr
from pcadesk.base.words import shortened
from pcadesk.gui.app.context import AppContext
from pcadesk.gui.documents.files.documents import Documents
from pcadesk.gui.widgets.basic import empty, made
from pcadesk.gui.widgets.text import literal, muted_label, plain_label, scaled_font, unmnemonic
from pcadesk.gui.window.samples import SAMPLES


def sample_tab(context: AppContext) -> str:
    """The tab that the open table asks for, if it is a sample."""
    source = context.session.project.table.source if context.session.is_open else None
    return next((each.tab for each in SAMPLES if source and source.path == str(each.path)), "")


class StartPage(QWidget):
    def __init__(self, context: AppContext, documents: Documents) -> None:
        super().__init__()
        self._documents = documents
        self.setBackgroundRole(QPalette.ColorRole.Base)
        self.setAutoFillBackground(True)
        start_column, sample_column = self._column(tr("Start")), self._column(tr("Try a sample"))
        for command, title, hint in (
            (
                "open",
                tr("Open a spreadsheet or project…"),
                tr("Excel, CSV, SPSS and more. Or drop a file or folder here."),
            ),
            ("paste_table", tr("Paste a table"), tr("Copy cells in your spreadsheet first.")),
            ("new", tr("Type a new table"), tr("Start from empty cells.")),
            ("help", tr("Read the manual"), tr("It begins with a tutorial of five minutes.")),
        ):
            start_column.addWidget(_Link(title, hint, context.actions[command].trigger))
        self._recent = made(QVBoxLayout(), spacing=0)
        start_column.addLayout(self._recent)
        for sample in (each for each in SAMPLES if each.is_on_start_page):
            sample_column.addWidget(
                _Link(sample.title, sample.lesson, partial(documents.open, sample.path), sample.credit)
            )
        layout = QGridLayout(self)
        layout.setHorizontalSpacing(40)
        layout.setVerticalSpacing(22)
        layout.addLayout(self._title_row(), 1, 1, 1, 2)
        for place, column in enumerate((start_column, sample_column), 1):
            column.addStretch()
            layout.addLayout(column, 2, place)
            layout.setColumnMinimumWidth(place, 450 if column is sample_column else 380)
        layout.setColumnStretch(0, 1)
        layout.setColumnStretch(3, 1)
        layout.setRowStretch(0, 2)
        layout.setRowStretch(3, 3)

    def showEvent(self, event: QShowEvent) -> None:
        empty(self._recent)
        paths = self._documents.recent()[:4]
        if paths:
            self._recent.addSpacing(14)
            self._recent.addWidget(self._heading(tr("Recent")))
        for path in paths:
            self._recent.addWidget(
                _Link(shortened(path.name, 44), "", partial(self._documents.open, path), str(path))
            )

    def _title_row(self) -> QHBoxLayout:
        logo, name = QLabel(), plain_label("pcadesk")
        logo.setPixmap(QIcon(str(asset("icons", "pcadesk.svg"))).pixmap(64))
        name.setFont(scaled_font(self.font(), 2.3))
        words = made(QVBoxLayout(), spacing=0)
        words.addWidget(name)
        words.addWidget(plain_label(tr("Open your table, and see its principal components.")))
        row = made(QHBoxLayout(), spacing=14)
        row.addWidget(logo)
        row.addLayout(words, 1)
        return row

    def _heading(self, title: str) -> QLabel:
        heading = muted_label(title)
        heading.setFont(scaled_font(self.font(), 1.1))
        heading.setContentsMargins(10, 0, 0, 4)
        return heading

    def _column(self, title: str) -> QVBoxLayout:
        column = made(QVBoxLayout(), spacing=0)
        column.addWidget(self._heading(title))
        return column


class _Link(QCommandLinkButton):
    """Flat until it has the focus, and pressed by Enter too."""

    def __init__(self, title: str, hint: str, run: Callable[[], object], tip: str = "") -> None:
        super().__init__(unmnemonic(title), hint)
        made(self, flat=True, toolTip=literal(tip), cursor=Qt.CursorShape.PointingHandCursor)
        self.setIcon(QIcon(str(asset("icons", "go.svg"))))
        self.clicked.connect(lambda: run())

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self.hasFocus():
            with QPainter(self) as painter:
                painter.setPen(self.palette().highlight().color())
                painter.drawRoundedRect(self.rect().adjusted(0, 0, -1, -1), 4, 4)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.click()
        else:
            super().keyPressEvent(event)
