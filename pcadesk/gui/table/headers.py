"""The grid's headers: names, roles and units above; row numbers, marks and labels at the side."""

from PySide6.QtCore import QEvent, QRect, QSize, Qt
from PySide6.QtGui import QFont, QFontMetrics, QHelpEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QHeaderView, QTableView, QToolTip

from pcadesk.base.labels import told_apart_at
from pcadesk.base.translation import tr
from pcadesk.data.role_names import ROLE_NAMES
from pcadesk.gui.table.look import LEFT, PADDING, RIGHT, Look, draw_rules, draw_text
from pcadesk.gui.table.summary import summary_html
from pcadesk.gui.widgets.text import scaled_font


class _Header(QHeaderView):
    def __init__(self, orientation: Qt.Orientation, look: Look) -> None:
        super().__init__(orientation)
        self.look = look
        self.setSectionsClickable(True)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)

    def draw_background(self, painter: QPainter, rect: QRect, selected: bool) -> None:
        colours = self.look.colours
        painter.fillRect(rect, colours.selected(colours.head) if selected else colours.head)
        draw_rules(painter, rect, colours.rule)


class ColumnHeader(_Header):
    def __init__(self, look: Look) -> None:
        super().__init__(Qt.Orientation.Horizontal, look)

    def sizeHint(self) -> QSize:
        return QSize(0, self.fontMetrics().height() + QFontMetrics(self._small()).height() + 4)

    def paintSection(self, painter: QPainter, rect: QRect, column: int) -> None:
        in_table = column < self.look.model.table.n_columns
        self.draw_background(painter, rect, in_table and self.look.columns[column])
        if in_table:
            self.draw_title(painter, rect, column)

    def draw_title(self, painter: QPainter, rect: QRect, column: int) -> None:
        model, colours, middle = self.look.model, self.look.colours, self.fontMetrics().height() + 1
        align = RIGHT if model.table.is_number[column] else LEFT
        upper, lower = rect.adjusted(0, 2, 0, middle - rect.height()), rect.adjusted(0, middle, 0, -2)
        painter.setFont(self._bold())
        draw_text(painter, upper, self._name(column), colours.ink, align)
        painter.setFont(self._small())
        draw_text(painter, lower, self._caption(column), colours.of_role(model.marks.role(column)), align)

    def wanted_width(self, column: int) -> int:
        name = QFontMetrics(self._bold()).horizontalAdvance(self._name(column))
        caption = QFontMetrics(self._small()).horizontalAdvance(self._caption(column))
        return max(name, caption) + 2 * PADDING + 2

    def viewportEvent(self, event: QEvent) -> bool:
        if not isinstance(event, QHelpEvent) or event.type() != QEvent.Type.ToolTip:
            return super().viewportEvent(event)
        column, model = self.logicalIndexAt(event.pos()), self.look.model
        in_table = 0 <= column < model.table.n_columns
        QToolTip.showText(event.globalPos(), summary_html(self.look, column) if in_table else "", self)
        return True

    def _name(self, column: int) -> str:
        table, sorting = self.look.model.table, self.look.model.arrangement.sorting
        name = told_apart_at(table.names, column, 24)
        if sorting and sorting.column_id == table.column_ids[column]:
            return f"{name} {'▼' if sorting.descending else '▲'}"
        return name

    def _caption(self, column: int) -> str:
        model = self.look.model
        formula = tr("formula") * (int(model.table.column_ids[column]) in model.marks.formulas)
        role = ROLE_NAMES[model.marks.role(column)]
        return " · ".join(filter(None, [model.table.units[column], formula, role]))

    def _bold(self) -> QFont:
        font = self.font()
        font.setWeight(QFont.Weight.DemiBold)
        return font

    def _small(self) -> QFont:
        return scaled_font(self.font(), 0.85)


class RowHeader(_Header):
    """It takes over the labels whenever their column is scrolled out of sight, so they are always in view."""

    def __init__(self, look: Look) -> None:
        super().__init__(Qt.Orientation.Vertical, look)
        self.label_width = 0

    def sizeHint(self) -> QSize:
        return QSize(self._number_width() + self.label_width, 0)

    def paintSection(self, painter: QPainter, rect: QRect, line: int) -> None:
        model, colours = self.look.model, self.look.colours
        row = model.row_of(line)
        self.draw_background(painter, rect, row is not None and self.look.rows[row])
        painter.setFont(self.font())
        numbers = rect.adjusted(0, 0, -self.label_width, 0)
        if row is None:
            if line == len(model.rows):
                draw_text(painter, numbers, "+", colours.muted, RIGHT)
            return
        draw_text(painter, numbers, str(row + 1), colours.muted, RIGHT)
        if model.marks.excluded[row]:
            draw_text(painter, numbers, "×", colours.hues["flagged"], LEFT)
        elif model.marks.unscored[row]:
            draw_text(painter, numbers, "–", colours.hues["flagged"], LEFT)
        elif model.marks.supplementary[row]:
            draw_text(painter, numbers, "○", colours.hues["supplementary"], LEFT)
        if self.label_width and (label := model.marks.label_column) is not None:
            ink = colours.muted if model.marks.excluded[row] else colours.ink
            draw_text(
                painter, rect.adjusted(numbers.width(), 0, 0, 0), model.table.text(row, label), ink, LEFT
            )

    def _number_width(self) -> int:
        digits = max(len(str(self.look.model.table.n_rows)), 2)
        return self.fontMetrics().horizontalAdvance("○" + "0" * digits) + 2 * PADDING + 2


class Corner(QAbstractButton):
    """The select-all button, which also names the labels while the row header shows them."""

    def __init__(self, view: QTableView, top: ColumnHeader, side: RowHeader) -> None:
        super().__init__(view)
        self._top, self._side = top, side
        self.setAccessibleName(tr("Select all"))
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.clicked.connect(view.selectAll)

    def fit_between_headers(self) -> None:
        self.setGeometry(self._side.x(), self._top.y(), self._side.width(), self._top.height())

    def paintEvent(self, event: QPaintEvent) -> None:
        rect, width, label = self.rect(), self._side.label_width, self._side.look.model.marks.label_column
        with QPainter(self) as painter:
            self._top.draw_background(painter, rect, selected=False)
            if width and label is not None:
                self._top.draw_title(painter, rect.adjusted(rect.width() - width, 0, 0, 0), label)
