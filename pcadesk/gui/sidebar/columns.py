"""The sidebar's list of columns: search them, and change the roles of many at once."""

from typing import Any

import numpy as np
from PySide6.QtCore import QAbstractTableModel, QItemSelection, QPoint, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QHBoxLayout, QHeaderView, QStyle, QVBoxLayout, QWidget

from pcadesk.base.arrays import NO_IDS, Ints
from pcadesk.base.labels import told_apart_at
from pcadesk.base.translation import tr, tr_count
from pcadesk.base.words import sentences
from pcadesk.data.role_names import ROLE_NAMES
from pcadesk.data.roles import IN_FIT, Role
from pcadesk.data.search import named
from pcadesk.gui.app.context import AppContext
from pcadesk.gui.app.role_commands import MEANINGS, give_role, offer_roles
from pcadesk.gui.widgets.basic import text_field, tool_button, under
from pcadesk.gui.widgets.boxes import OutlinedBoxes
from pcadesk.gui.widgets.colours import Colours
from pcadesk.gui.widgets.fast_view import ROOT, FastView, Index
from pcadesk.gui.widgets.numerals import decimal_mark
from pcadesk.gui.widgets.text import literal
from pcadesk.project.changes.assignments import blank_project

_Data = Qt.ItemDataRole
_TEXT, _CHECK, _TIP = int(_Data.DisplayRole), int(_Data.CheckStateRole), int(_Data.ToolTipRole)
_INK, _GROUND, _ALIGN = int(_Data.ForegroundRole), int(_Data.BackgroundRole), int(_Data.TextAlignmentRole)
_ANSWERED = {_TEXT, _CHECK, _TIP, _INK, _GROUND, _ALIGN}


class ColumnsModel(QAbstractTableModel):
    """A line for each column that the search finds: its name, ticked if it is a variable, and its role."""

    def __init__(self, view: QWidget) -> None:
        super().__init__(view)
        self._view = view
        self.project = blank_project()
        self.found: Ints = NO_IDS  # positions
        self.selected: set[int] = set()  # the ids that were selected in another view

    def rowCount(self, parent: Index = ROOT) -> int:
        return len(self.found)

    def columnCount(self, parent: Index = ROOT) -> int:
        return 2

    def role(self, line: int) -> Role:
        return self.project.recipe.roles.of(self.project.table, int(self.found[line]))

    def ids(self, lines: Ints | slice) -> Ints:
        return self.project.table.column_ids[self.found[lines]]

    def data(self, index: Index, role: int = _Data.DisplayRole) -> Any:
        if role not in _ANSWERED:
            return None
        table, column, used_as = self.project.table, int(self.found[index.row()]), self.role(index.row())
        if role == _GROUND and int(table.column_ids[column]) in self.selected:
            colours = Colours(self._view.palette())
            return colours.selected(colours.paper)
        if index.column() == 0:
            ticked = Qt.CheckState.Checked if used_as in IN_FIT else Qt.CheckState.Unchecked
            name = told_apart_at(table.names, column, 20)
            return literal(table.names[column]) if role == _TIP else {_TEXT: name, _CHECK: ticked}.get(role)
        if role == _INK:
            return Colours(self._view.palette()).of_role(used_as)
        right = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
        tip = sentences(MEANINGS[used_as], tr("Click to change."))
        return {_TEXT: ROLE_NAMES[used_as], _TIP: tip, _ALIGN: right}.get(role)


class ColumnsView(FastView):
    ticked = Signal(int)  # the line whose box was clicked
    role_clicked = Signal(int, QPoint)
    picked = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName(tr("Columns and their roles"))
        self.setSelectionBehavior(FastView.SelectionBehavior.SelectRows)
        self.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setShowGrid(False)
        self.setItemDelegateForColumn(0, OutlinedBoxes(self))
        self.setTabKeyNavigation(False)
        self.verticalHeader().hide()
        self.horizontalHeader().hide()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        """A click on a box or on a role keeps the selection, so that it can change many columns."""
        point = event.position().toPoint()
        index, box = self.indexAt(point), self.style().pixelMetric(QStyle.PixelMetric.PM_IndicatorWidth) + 6
        plain = event.button() == Qt.MouseButton.LeftButton and not event.modifiers()
        if index.isValid() and plain and point.x() <= box:
            self.ticked.emit(index.row())
        elif index.isValid() and (event.button() == Qt.MouseButton.RightButton or (plain and index.column())):
            self.role_clicked.emit(index.row(), event.globalPosition().toPoint())
        else:
            super().mousePressEvent(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        current = self.currentIndex()
        if current.isValid() and event.key() == Qt.Key.Key_Space:
            self.ticked.emit(current.row())
        elif current.isValid() and event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Menu):
            self.role_clicked.emit(current.row(), self.mapToGlobal(self.visualRect(current).bottomRight()))
        else:
            super().keyPressEvent(event)

    def selectionChanged(self, selected: QItemSelection, deselected: QItemSelection) -> None:
        super().selectionChanged(selected, deselected)
        self.picked.emit()


class ColumnsPanel(QWidget):
    def __init__(self, context: AppContext) -> None:
        super().__init__()
        self._context, self._publishing = context, False
        self.search = text_field(tr("Search columns"))
        self.search.setToolTip(tr("Part of a name, or a range of wavelengths such as 1100..1300"))
        self.role_button = tool_button(tr("Role…"), self._offer_roles)
        self.view = ColumnsView()
        self.model = ColumnsModel(self.view)
        self._lay_out()
        self.search.textChanged.connect(self._find)
        self.view.ticked.connect(self._tick)
        self.view.role_clicked.connect(lambda line, point: offer_roles(context, self._targets(line), point))
        self.view.picked.connect(self._publish)
        context.session.on_start.connect(self.search.clear)
        context.session.on_project.connect(self._follow_project)
        context.session.on_selection.connect(self._follow_selection)
        self._follow_project()

    def _lay_out(self) -> None:
        self.view.setModel(self.model)
        header = self.view.horizontalHeader()
        header.setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        top, column = QHBoxLayout(), QVBoxLayout(self)
        column.setSpacing(4)
        top.addWidget(self.search)
        top.addWidget(self.role_button)
        column.setContentsMargins(0, 0, 0, 0)
        column.addLayout(top)
        column.addWidget(self.view)

    def _follow_project(self) -> None:
        session, before, roles = (
            self._context.session,
            self.model.project.table,
            self.model.project.recipe.roles,
        )
        project = session.project if session.is_open else blank_project()
        self.setEnabled(session.is_open)
        self.model.project = project
        if project.table.names is not before.names or project.table.column_ids is not before.column_ids:
            self._find()
        elif project.recipe.roles is roles and np.array_equal(project.table.is_number, before.is_number):
            return
        shown = [ROLE_NAMES[role] for role in {Role.VARIABLE, *project.recipe.roles.assigned.values()}]
        self.view.setColumnWidth(1, max(map(self.fontMetrics().horizontalAdvance, shown)) + 12)
        self.view.viewport().update()

    def _find(self) -> None:
        self.model.beginResetModel()
        self.model.found = named(self.model.project.table.names, self.search.text(), decimal_mark())
        self.model.endResetModel()
        self._tint()

    def _publish(self) -> None:
        lines = self.view.picked_rows()
        self._publishing = True
        try:
            self._context.session.select(columns=self.model.ids(lines))
        finally:
            self._publishing = False

    def _follow_selection(self) -> None:
        selected = self._context.session.selection.columns
        if not self._publishing and set(selected.tolist()) != self.model.selected:
            self.view.selectionModel().reset()  # which tells nobody
            lines = np.flatnonzero(np.isin(self.model.ids(slice(None)), selected))
            if len(lines):
                self.view.scrollTo(self.model.index(int(lines[0]), 0))
        self._tint()

    def _tint(self) -> None:
        self.model.selected = set(self._context.session.selection.columns.tolist())
        self.role_button.setEnabled(len(self.model.found) > 0)
        self.role_button.setToolTip(
            tr_count(
                "Give a role to {count:,} column: those selected, or else all.",
                "Give a role to {count:,} columns: those selected, or else all.",
                len(self._chosen()),
            )
        )
        self.view.viewport().update()

    def _chosen(self) -> Ints:
        listed = self.model.ids(slice(None))
        selected = listed[np.isin(listed, self._context.session.selection.columns)]
        return selected if len(selected) else listed

    def _targets(self, line: int) -> Ints:
        """All the selected columns if this line's is among them, and else that one alone."""
        own = self.model.ids(slice(line, line + 1))
        return self._chosen() if int(own[0]) in self.model.selected else own

    def _tick(self, line: int) -> None:
        role = Role.IGNORED if self.model.role(line) in IN_FIT else Role.VARIABLE
        give_role(self._context, self._targets(line), role)

    def _offer_roles(self) -> None:
        offer_roles(self._context, self._chosen(), under(self.role_button))
