"""The file's raw grid as a Qt model, shaded to show which cells are names, data or skipped."""

from typing import Any

from PySide6.QtCore import QAbstractTableModel, Qt
from PySide6.QtGui import QFont
from PySide6.QtWidgets import QWidget

from pcadesk.base.translation import tr_as
from pcadesk.formats.read import Preview
from pcadesk.gui.widgets.colours import Colours
from pcadesk.gui.widgets.fast_view import ROOT, Index
from pcadesk.gui.widgets.text import literal

_Data = Qt.ItemDataRole
_ROW_WORDS = {
    "header": tr_as("a row of a file", "names"),
    "units": tr_as("a row of a file", "units"),
    "skipped": tr_as("a row of a file", "skipped"),
}


class PreviewModel(QAbstractTableModel):
    def __init__(self, view: QWidget) -> None:
        super().__init__(view)
        self._colours, self._font = Colours(view.palette()), view.font()
        self._preview: Preview | None = None

    def show(self, preview: Preview | None) -> None:
        self.beginResetModel()
        self._preview = preview
        self.endResetModel()

    def rowCount(self, parent: Index = ROOT) -> int:
        return len(self._preview.cells) if self._preview else 0

    def columnCount(self, parent: Index = ROOT) -> int:
        return len(self._preview.column_kinds) if self._preview else 0

    def kind(self, row: int, column: int) -> str:
        """One of "skipped", "header", "units" and "data"."""
        assert self._preview
        kinds = self._preview.row_kinds[row], self._preview.column_kinds[column]
        return next(kind for kind in ("skipped", "header", "units", "data") if kind in kinds)

    def data(self, index: Index, role: int = _Data.DisplayRole) -> Any:
        assert self._preview
        colours, kind = self._colours, self.kind(index.row(), index.column())
        if role in (_Data.DisplayRole, _Data.ToolTipRole):
            text = "".join(self._preview.cells[index.row()][index.column() : index.column() + 1])[:300]
            return text if role == _Data.DisplayRole else literal(text)
        if role == _Data.BackgroundRole and kind != "data":
            return colours.head if kind == "skipped" else colours.selected(colours.paper, kind == "header")
        if role == _Data.FontRole:
            font = QFont(self._font)
            font.setBold(kind == "header")
            font.setItalic(kind == "skipped")
            return font
        return colours.muted if role == _Data.ForegroundRole and kind == "skipped" else None

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _Data.DisplayRole) -> Any:
        if role != _Data.DisplayRole or not self._preview:
            return None
        if orientation == Qt.Orientation.Horizontal:
            return _letters(section)
        return f"{section + 1}  {_ROW_WORDS.get(self._preview.row_kinds[section], '')}"


def _letters(column: int) -> str:
    return (_letters(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)
