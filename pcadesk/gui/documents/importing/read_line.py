"""The line that says how the file was read, and offers a reload when the file changes."""

from pathlib import Path, PureWindowsPath

from PySide6.QtCore import QEvent, QFileSystemWatcher, Qt
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QHBoxLayout, QWidget

from pcadesk.base.errors import PcadeskError
from pcadesk.base.translation import tr
from pcadesk.data.source import Source
from pcadesk.formats.read import stamp_of
from pcadesk.gui.app.context import AppContext
from pcadesk.gui.documents.importing.reloading import can_read_again, source_of
from pcadesk.gui.widgets.basic import tool_button
from pcadesk.gui.widgets.text import ElidedLabel, literal

_MOST_WATCHED = 1000  # files in a folder; listing more would hold up the window
_NO_FILE = tr("Type or paste into the cells. Double-click a column's header to name it.")


class ReadLine(QWidget):
    def __init__(self, context: AppContext) -> None:
        super().__init__()
        self._context = context
        self._source: Source | None = None
        self._watched: Source | None = None
        self.summary = ElidedLabel()
        self.offer = tool_button(
            tr("The file has changed. Reload"), lambda: context.actions["reload"].trigger()
        )
        self.offer.setToolTip(tr("Your edits, roles, plots and exclusions are kept."))
        self.offer.setStyleSheet("color: palette(link); font-weight: 600")
        self.options = tool_button(tr("Import options…"), lambda: context.actions["import_options"].trigger())
        self.options.setAutoRaise(True)
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        row.addWidget(self.summary, 1)
        row.addWidget(self.offer)
        row.addWidget(self.options)
        self._watcher = QFileSystemWatcher(self)
        self._watcher.fileChanged.connect(self._check)
        self._watcher.directoryChanged.connect(self._check)
        context.session.on_project.connect(self._follow)
        self._show(source_of(context))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and can_read_again(self._context):
            self.options.click()

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.WindowActivate:  # a network drive may never tell of a change
            self._check()
        return super().event(event)

    def _follow(self) -> None:
        if (source := source_of(self._context)) is not self._source:
            self._show(source)

    def _show(self, source: Source | None) -> None:
        self._source, path = source, source.path if source else None
        self._watched = source if path and not _is_elsewhere(path, self._context.session.path) else None
        self.summary.setText(source.summary if source else _NO_FILE)
        self.summary.setToolTip(literal("\n".join(filter(None, [path, self.summary.text()]))))
        has_options = can_read_again(self._context)
        self.summary.setCursor(
            Qt.CursorShape.PointingHandCursor if has_options else Qt.CursorShape.ArrowCursor
        )
        self.options.setVisible(has_options)
        if watched := self._watcher.files() + self._watcher.directories():
            self._watcher.removePaths(watched)
        self._check()

    def _check(self) -> None:
        source = self._watched
        stamp = _stamp(Path(source.path), source) if source and source.path else None
        self.offer.setVisible(bool(source and stamp and stamp != tuple(source.stamp)))
        if source and source.path and stamp:
            # The folder too, since spreadsheets save by putting a new file in the old one's place.
            paths = {source.path, str(Path(source.path).parent)}
            for path in paths.difference(self._watcher.files(), self._watcher.directories()):
                self._watcher.addPath(path)


def _is_elsewhere(path: str, project: Path | None) -> bool:
    """Whether a project names a file on another computer. Windows would log in there, or hang in trying."""
    share, own = (PureWindowsPath(str(each)).drive.lower() for each in (path, project))
    return project is not None and share.startswith("\\") and share != own


def _stamp(path: Path, source: Source) -> tuple[int, int] | None:
    try:
        return stamp_of(path, source.asked.files, _MOST_WATCHED)
    except (OSError, ValueError, PcadeskError):
        return None
