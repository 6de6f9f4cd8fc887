"""The search box, with the list of what it finds."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QPalette
from PySide6.QtWidgets import QDialog, QHeaderView, QTreeWidget, QTreeWidgetItem, QVBoxLayout

from pcadesk.base.translation import tr
from pcadesk.gui.app.context import AppContext, Command, always
from pcadesk.gui.sidebar.settings import SettingsPanel
from pcadesk.gui.widgets import messages
from pcadesk.gui.widgets.basic import made, text_field
from pcadesk.gui.widgets.text import muted_label
from pcadesk.gui.window.pages import Pages
from pcadesk.gui.window.search.entries import Entry, entries, matches

_MOVES = (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_PageUp, Qt.Key.Key_PageDown)


def search_command(pages: Pages, sidebar: SettingsPanel) -> Command:
    def search(context: AppContext) -> None:
        messages.show(SearchDialog(context, list(entries(context, pages, sidebar))))

    return Command("search", tr("&Search Commands, Plots and Tables…"), search, always, "Ctrl+K")


class SearchDialog(QDialog):
    def __init__(self, context: AppContext, known: list[Entry]) -> None:
        super().__init__(context.window)
        self.setWindowTitle(tr("Search"))
        self._context, self._known = context, known
        self.found: list[Entry] = []
        self.field = text_field(tr("Search"), tr("Type a name, such as scree plot, DModX or autoscaling"))
        self.list = made(QTreeWidget(), columnCount=2, headerHidden=True, rootIsDecorated=False)
        self.list.setAccessibleName(tr("Matches"))
        self.list.setStyleSheet("QTreeView::item { padding: 3px }")
        self.list.header().setStretchLastSection(False)
        self.list.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self.list.header().setSectionResizeMode(1, QHeaderView.ResizeMode.ResizeToContents)
        self.about = made(muted_label(wrap=True), alignment=Qt.AlignmentFlag.AlignTop)
        self.about.setFixedHeight(4 * self.fontMetrics().lineSpacing())
        layout = QVBoxLayout(self)
        for part in (self.field, self.list, self.about):
            layout.addWidget(part)
        self.resize(640, 420)
        self.field.textChanged.connect(self._find)
        self.field.returnPressed.connect(self._choose)
        self.list.currentItemChanged.connect(self._describe)
        self.list.itemClicked.connect(self._choose)
        self.list.itemActivated.connect(self._choose)
        self._find("")

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in _MOVES and not self.list.hasFocus():
            self.list.keyPressEvent(event)
        else:
            super().keyPressEvent(event)

    @property
    def _current(self) -> Entry | None:
        row = self.list.currentIndex().row()
        return self.found[row] if row >= 0 else None

    def _find(self, query: str) -> None:
        self.list.clear()
        found = matches(self._known, query)
        self.found = [entry for entry, _ in found]
        for entry, name in found:
            title = tr("{title}  ({other_name})", title=entry.title, other_name=name) if name else entry.title
            item = QTreeWidgetItem(self.list, [title, entry.place])
            for column in () if entry.applies else (0, 1):
                item.setForeground(
                    column, self.palette().brush(QPalette.ColorGroup.Disabled, QPalette.ColorRole.Text)
                )
        self.list.setCurrentIndex(self.list.model().index(0, 0))
        self._describe()

    def _describe(self) -> None:
        entry = self._current
        lines = [entry.help if entry else tr("Nothing has that name. Try fewer words, or search the manual.")]
        if entry and not entry.applies:
            is_open = self._context.session.is_open
            unusable = tr("This does not apply to the present data, settings or selection.")
            lines.insert(0, unusable if is_open else tr("Open a table first."))
        self.about.setText("\n".join(lines))

    def _choose(self) -> None:
        if (entry := self._current) and entry.applies and self.isVisible():
            self.accept()
            entry.run()
