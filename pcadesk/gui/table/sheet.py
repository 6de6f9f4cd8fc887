"""A view that looks and moves like a spreadsheet. It knows nothing of the Session."""

import sys
from collections.abc import Callable
from itertools import product

import numpy as np
from PySide6.QtCore import QEvent, QItemSelection, QItemSelectionModel, QModelIndex, Qt
from PySide6.QtGui import QFocusEvent, QInputMethodEvent, QKeyEvent
from PySide6.QtWidgets import QAbstractItemView, QHeaderView, QWidget

from pcadesk.data.categorical import Categorical
from pcadesk.gui.table.cell_editor import CellEditor
from pcadesk.gui.table.delegate import CellDelegate
from pcadesk.gui.table.headers import ColumnHeader, Corner, RowHeader
from pcadesk.gui.table.look import PADDING, Look
from pcadesk.gui.table.model import GridModel
from pcadesk.gui.widgets.colours import Colours
from pcadesk.gui.widgets.fast_view import FastView, Index
from pcadesk.project.changes.editing import Area

_Flag = QItemSelectionModel.SelectionFlag
_Move = QAbstractItemView.CursorAction
_Hint = QAbstractItemView.ScrollHint
_Modifier = Qt.KeyboardModifier
_Key, _Trigger = Qt.Key, QAbstractItemView.EditTrigger
_TABS = (_Key.Key_Tab, _Key.Key_Backtab)
_MEASURED_COLUMNS, _MEASURED_ROWS = 60, 20


class SpreadsheetView(FastView):
    def __init__(self, write: Callable[[Area, str], object]) -> None:
        super().__init__()
        self.cells = GridModel(self)
        self.look = Look(self.cells, Colours(self.palette()))
        self.top, self.side = ColumnHeader(self.look), RowHeader(self.look)
        self._delegate = CellDelegate(self, self.look, write)
        self._chosen_widths: dict[int, int] = {}  # by column id
        self._resized: set[int] = set()  # the columns that may not have the usual width
        self._autosizing = False
        self._tabbed_from: int | None = None  # the column to which Enter returns after a run of Tabs
        self._passing = False  # Tab brought the focus, or Esc was pressed, so the next Tab takes it on
        self.setHorizontalHeader(self.top)
        self.setVerticalHeader(self.side)
        self.tidy_headers()
        self.top.setDefaultSectionSize(self.fontMetrics().horizontalAdvance("-0.0000000") + 2 * PADDING + 2)
        self.setModel(self.cells)
        self.setCornerButtonEnabled(False)
        self._corner = Corner(self, self.top, self.side)
        self.setShowGrid(False)  # its colour is the style's, and is lost in a dark palette
        self.setItemDelegate(self._delegate)
        self.setHorizontalScrollMode(FastView.ScrollMode.ScrollPerItem)
        self.setVerticalScrollMode(FastView.ScrollMode.ScrollPerItem)
        self.setEditTriggers(_Trigger.DoubleClicked | _Trigger.EditKeyPressed | _Trigger.AnyKeyPressed)
        self._delegate.left_by.connect(self.keyPressEvent)
        self.top.sectionResized.connect(self._remember_width)
        self.horizontalScrollBar().valueChanged.connect(self._keep_labels_in_view)
        self.horizontalScrollBar().valueChanged.connect(lambda: self.widen())
        self.pressed.connect(self._end_tab_run)

    def redraw(self) -> None:
        """Of the cells, only those that now look different: painting them all takes longer than a refit."""
        self._keep_labels_in_view()
        for part in (self.top.viewport(), self.side.viewport(), self._corner):
            part.update()
        painted, size = self._delegate.painted, self.viewport().size()
        for place in product(_in_sight(self.side, size.height()), _in_sight(self.top, size.width())):
            if place not in painted or painted[place] != self.look.of_cell(*place):
                self.update(self.cells.index(*place))

    def fit_columns(self, afresh: bool = False) -> None:
        """After columns have moved: each gets the width that the user gave it, or else one that suits it."""
        ids, usual = self.cells.table.column_ids, self.top.defaultSectionSize()
        if afresh:
            self._chosen_widths.clear()
        for column in list(self._resized):
            self._set_width(column, usual)
        self._resized.clear()
        for column in np.flatnonzero(np.isin(ids, list(self._chosen_widths))).tolist():
            self._set_width(column, self._chosen_widths[int(ids[column])])
        self.widen(range(_MEASURED_COLUMNS))

    def widen(self, columns: range | None = None) -> None:
        """To suit their names and texts, unless the user has chosen a width. None means those in sight."""
        table, first = self.cells.table, self.horizontalScrollBar().value()
        for column in columns or range(first, first + self.width() // self.top.defaultSectionSize() + 1):
            if column < table.n_columns and int(table.column_ids[column]) not in self._chosen_widths:
                self._set_width(column, max(self.columnWidth(column), self._wanted_width(column)))

    def go_to(self, line: int, column: int) -> None:
        """Make a cell current and select it."""
        self.selectionModel().setCurrentIndex(self.cells.index(line, column), _Flag.ClearAndSelect)
        self.scrollTo(self.currentIndex())

    def show_cursor(self) -> None:
        """For an edit that was asked for from elsewhere in the window, which must not happen out of sight."""
        self.setFocus()
        if not self.ranges():
            self.scrollTo(self.currentIndex())

    def select_block(self, lines: range, columns: range) -> None:
        last = min(lines[-1], self.cells.rowCount() - 1), min(columns[-1], self.cells.columnCount() - 1)
        block = QItemSelection(self.cells.index(lines[0], columns[0]), self.cells.index(*last))
        self.selectionModel().select(block, _Flag.ClearAndSelect)

    def cursor_place(self) -> tuple[int, int]:
        """The line and column of the current cell."""
        current = self.currentIndex()
        return max(current.row(), 0), max(current.column(), 0)

    def is_typing(self) -> bool:
        return self.state() == QAbstractItemView.State.EditingState

    def finish_typing(self) -> None:
        if self.is_typing() and isinstance(editor := self.indexWidget(self.currentIndex()), CellEditor):
            editor.interrupted.emit(editor)

    def updateGeometries(self) -> None:
        super().updateGeometries()
        if hasattr(self, "_corner"):  # Qt also calls this while the view is being built
            self._corner.fit_between_headers()

    def focusInEvent(self, event: QFocusEvent) -> None:
        self._passing = event.reason() in (Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason)
        super().focusInEvent(event)

    def inputMethodEvent(self, event: QInputMethodEvent) -> None:
        self._delegate.typing = True
        super().inputMethodEvent(event)
        self._delegate.typing = False

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, modifiers = event.key(), event.modifiers() & ~_Modifier.KeypadModifier
        line, column = self.cursor_place()
        self._passing = key == _Key.Key_Escape or (self._passing and key in (*_TABS, _Key.Key_Shift))
        if key in (_Key.Key_Return, _Key.Key_Enter):
            self._enter(line + (-1 if modifiers & _Modifier.ShiftModifier else 1), column)
        elif key == _Key.Key_Space and modifiers == _Modifier.ShiftModifier:
            self.selectRow(line)
        elif key == _Key.Key_Space and modifiers == _Modifier.ControlModifier:
            self.selectColumn(column)
        elif key in _TABS and (
            self._passing or modifiers & (_Modifier.ControlModifier | _Modifier.MetaModifier)
        ):
            QWidget.focusNextPrevChild(self, key == _Key.Key_Tab and not modifiers & _Modifier.ShiftModifier)
        elif key in _TABS:
            self._tab(line, column, key == _Key.Key_Backtab or bool(modifiers & _Modifier.ShiftModifier))
        else:
            self._delegate.typing = bool(event.text().strip())
            if is_altgr_character(event):  # Qt would take it for a shortcut, and drop it
                self.edit(self.currentIndex(), QAbstractItemView.EditTrigger.AnyKeyPressed, event)
            else:
                super().keyPressEvent(event)
            self._delegate.typing = False

    def moveCursor(self, move: _Move, modifiers: _Modifier) -> QModelIndex:
        """Ctrl and an arrow go to the edge of the data, and End stops short of the spare cells."""
        self._end_tab_run()
        (line, column), cells = self.cursor_place(), self.cells
        bottom, right = max(len(cells.rows) - 1, 0), max(cells.table.n_columns - 1, 0)
        edges = {_Move.MoveEnd: (line, right)}
        if modifiers & _Modifier.ControlModifier:
            edges = {
                _Move.MoveUp: (0, column),
                _Move.MoveDown: (bottom, column),
                _Move.MoveLeft: (line, 0),
                _Move.MoveRight: (line, right),
                _Move.MoveHome: (0, 0),
                _Move.MoveEnd: (bottom, right),
            }
        return cells.index(*edges[move]) if move in edges else super().moveCursor(move, modifiers)

    def selectionCommand(self, index: Index, event: QEvent | None = None) -> _Flag:
        """With Ctrl held, Qt would move the cursor and leave the selection behind."""
        if isinstance(event, QKeyEvent) and event.modifiers() & _Modifier.ControlModifier:
            return (
                _Flag.SelectCurrent if event.modifiers() & _Modifier.ShiftModifier else _Flag.ClearAndSelect
            )
        return super().selectionCommand(index, event)

    def scrollTo(self, index: Index, hint: _Hint = _Hint.EnsureVisible) -> None:
        labels = self.side.label_width
        super().scrollTo(index, hint)
        if self.side.label_width != labels:  # they have taken some of the room
            super().scrollTo(index, hint)

    def keyboardSearch(self, search: str) -> None:
        """Qt's own would read every row."""

    def sizeHintForColumn(self, column: int) -> int:
        return self._wanted_width(column, most=80) if column < self.cells.table.n_columns else 0

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.PaletteChange and hasattr(self, "look"):
            self.look.colours = Colours(self.palette())
        super().changeEvent(event)

    def _enter(self, line: int, column: int) -> None:
        column = column if self._tabbed_from is None else self._tabbed_from
        self._end_tab_run()
        self.go_to(int(np.clip(line, 0, self.cells.rowCount() - 1)), column)

    def _tab(self, line: int, column: int, back: bool) -> None:
        if self._tabbed_from is None:
            self._tabbed_from = column
        self.go_to(line, int(np.clip(column + (-1 if back else 1), 0, self.cells.columnCount() - 1)))

    def _end_tab_run(self) -> None:
        self._tabbed_from, self._passing = None, False

    def _wanted_width(self, column: int, most: int = 26) -> int:
        """`most` is in letters."""
        cells, width = self.cells.table.cells(column), self.fontMetrics().horizontalAdvance
        ends = (slice(_MEASURED_ROWS), slice(-1, None)) if isinstance(cells, Categorical) else ()
        texts = [text for end in ends for text in self.cells.table.texts(column).take(end).tolist()]
        widest = max((width(text[:200]) + 2 * PADDING + 4 for text in texts), default=0)
        wanted = max(widest, self.top.wanted_width(column), self.top.defaultSectionSize())
        return min(wanted, most * width("0"))

    def _set_width(self, column: int, width: int) -> None:
        self._autosizing = True
        self.setColumnWidth(column, width)
        self._autosizing = False

    def _remember_width(self, column: int, _: int, width: int) -> None:
        self._resized.add(column)
        if column < self.cells.table.n_columns and not self._autosizing:
            self._chosen_widths[int(self.cells.table.column_ids[column])] = width

    def _keep_labels_in_view(self) -> None:
        label = self.cells.marks.label_column
        gone = label is not None and label < self.horizontalScrollBar().value()
        width = min(self.columnWidth(label), self.width() // 3) if gone and label is not None else 0
        if width != self.side.label_width or self.side.width() != self.side.sizeHint().width():
            self.side.label_width = width
            self.updateGeometries()


def _in_sight(header: QHeaderView, length: int) -> range:
    last = header.logicalIndexAt(length - 1)
    return range(max(header.logicalIndexAt(0), 0), header.count() if last < 0 else last + 1)


def is_altgr_character(event: QKeyEvent) -> bool:
    """A character such as µ or ć, typed with Option on macOS or with AltGr, which is Ctrl+Alt on Windows."""
    modifiers = event.modifiers() & (_Modifier.ControlModifier | _Modifier.AltModifier)
    keys = (
        _Modifier.AltModifier
        if sys.platform == "darwin"
        else _Modifier.ControlModifier | _Modifier.AltModifier
    )
    return modifiers == keys and bool(event.text()) and event.text().isprintable()
