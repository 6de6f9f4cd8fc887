"""Paints the grid's cells with their marks, and writes what is typed into them."""

from collections.abc import Callable

from PySide6.QtCore import QAbstractItemModel, QEvent, QObject, QPoint, QRect, Qt, Signal
from PySide6.QtGui import QColor, QFont, QKeyEvent, QPainter, QPen
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem, QWidget

from pcadesk.gui.table.cell_editor import CellEditor
from pcadesk.gui.table.look import LEFT, PADDING, RIGHT, CellLook, Look, draw_rules, draw_text
from pcadesk.gui.table.marks import Cell
from pcadesk.gui.widgets.colours import mixed
from pcadesk.gui.widgets.fast_view import Index
from pcadesk.gui.widgets.numerals import readable
from pcadesk.project.changes.editing import Area

_SELECTED, _FOCUSED = QStyle.StateFlag.State_Selected.value, QStyle.StateFlag.State_HasFocus.value
_MOST_REMEMBERED = 20_000  # cells


class CellDelegate(QStyledItemDelegate):
    left_by = Signal(QKeyEvent)  # the key that ended an edit, and should now move the cursor

    def __init__(self, parent: QObject, look: Look, write: Callable[[Area, str], object]) -> None:
        super().__init__(parent)
        self._look, self._write = look, write
        self.painted: dict[tuple[int, int], CellLook | None] = {}  # by line and column
        self.typing = False  # whether a typed letter is opening the editor, and not F2 or a double click

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        colours, rect, state = self._look.colours, option.rect, option.state.value
        if len(self.painted) > _MOST_REMEMBERED:
            self.painted.clear()
        place = index.row(), index.column()
        look = self.painted[place] = self._look.of_cell(*place)
        ground, selected = self._ground(look), bool(state & _SELECTED)
        painter.fillRect(
            rect, colours.selected(ground, selected) if selected or (look and look.linked) else ground
        )
        draw_rules(painter, rect, colours.rule)
        if look and look.cell.text:
            self._draw_cell(painter, rect, option.font, look)
        if state & _FOCUSED:
            painter.setPen(QPen(colours.highlight, 2, j=Qt.PenJoinStyle.MiterJoin))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawRect(rect.adjusted(1, 1, -1, -1))

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        cell = self._look.model.area([index.row()], [index.column()], growing=True)
        editor = CellEditor(parent, cell, index.data(Qt.ItemDataRole.EditRole), self.typing)
        editor.interrupted.connect(self._finish)
        return editor

    def setEditorData(self, editor: QWidget, index: Index) -> None:
        """The editor was filled when it was made, and nothing may wipe what is being typed."""

    def setModelData(self, editor: QWidget, model: QAbstractItemModel, index: Index) -> None:
        if isinstance(editor, CellEditor) and editor.entered != editor.before:
            editor.before = editor.entered
            self._write(editor.cell, editor.entered.strip())

    def _finish(self, editor: QWidget) -> None:
        if editor.isVisible():
            self.commitData.emit(editor)
            self.closeEditor.emit(editor)

    def eventFilter(self, editor: QObject, event: QEvent) -> bool:
        if isinstance(editor, CellEditor) and isinstance(event, QKeyEvent) and editor.is_left_by(event):
            self._finish(editor)
            self.left_by.emit(event)
            return True
        return super().eventFilter(editor, event)

    def _ground(self, look: CellLook | None) -> QColor:
        colours = self._look.colours
        if look is None:
            return mixed(colours.paper, colours.head, 0.5)
        cell, ground = look.cell, colours.head if look.excluded or look.unscored else colours.paper
        return mixed(ground, colours.hues[cell.mark], 0.14) if cell.mark and not cell.is_measured else ground

    def _draw_cell(self, painter: QPainter, rect: QRect, font: QFont, look: CellLook) -> None:
        colours, cell, excluded, supplementary = (
            self._look.colours,
            look.cell,
            look.excluded,
            look.supplementary,
        )
        if excluded or supplementary or cell.mark:
            font = QFont(font)
            font.setStrikeOut(excluded)
            font.setItalic(supplementary or cell.mark == "filled")
        painter.setFont(font)
        plain = colours.hues["supplementary"] if supplementary else colours.ink
        ink = colours.hues[cell.mark] if cell.mark else plain
        faint = excluded or look.ignored or look.unscored
        text = _fitting(painter, rect, cell)
        draw_text(painter, rect, text, colours.muted if faint else ink, RIGHT if cell.is_number else LEFT)
        if cell.mark == "flagged":
            corner = rect.topLeft()
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(colours.hues["flagged"])
            painter.drawPolygon([corner, corner + QPoint(8, 0), corner + QPoint(0, 8)])


def _fitting(painter: QPainter, rect: QRect, cell: Cell) -> str:
    """A number that is too wide loses its last digits, and never those in its middle."""
    room, width = rect.width() - 2 * PADDING, painter.fontMetrics().horizontalAdvance
    if cell.value is None or width(cell.text) <= room:
        return cell.text
    shorter = (readable(cell.value, digits) for digits in (5, 4, 3, 2))
    return next((text for text in shorter if width(text) <= room), cell.text)
