"""The legend: a list beside the axes, since pyqtgraph's own covers the data, and has no scrolling or keys."""

from PySide6.QtCore import QEvent, QLineF, QPoint, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPixmap
from PySide6.QtWidgets import QFrame, QListWidget, QListWidgetItem

from pcadesk.base.translation import tr
from pcadesk.figure import keys
from pcadesk.figure.marks import LegendEntry
from pcadesk.figure.rich_text import plain, runs
from pcadesk.gui.canvas.canvas import selection_mode
from pcadesk.gui.canvas.styles import POINT, SYMBOL_BOX, Style, symbol_parts
from pcadesk.gui.widgets.text import literal

_ICON = 18  # pixels
_MOST_LINES = 3  # below the axes
_ANY_HEIGHT = 2**24 - 1  # Qt's own limit


class Legend(QListWidget):
    chosen = Signal(object, str)  # a LegendEntry, and the selection mode
    toggled = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.entries: tuple[LegendEntry, ...] = ()
        self.setAccessibleName(tr("Legend"))
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setSelectionMode(QListWidget.SelectionMode.NoSelection)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self.setIconSize(QSize(_ICON, _ICON))
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.viewport().setCursor(Qt.CursorShape.PointingHandCursor)
        self.setResizeMode(QListWidget.ResizeMode.Adjust)

    def arrange(self, in_lines: bool) -> None:
        """With `in_lines` the entries run across, for a place below the axes."""
        self.setViewportMargins(*((6, 0, 0, 0) if in_lines else (0, 6, 0, 0)))
        self.setFlow(QListWidget.Flow.LeftToRight if in_lines else QListWidget.Flow.TopToBottom)
        self.setWrapping(in_lines)
        self.setMinimumHeight(0)
        self.setMaximumHeight(_ANY_HEIGHT)
        self._fill()

    def show_entries(self, entries: tuple[LegendEntry, ...]) -> None:
        if entries != self.entries:
            self.entries = entries
            self._fill()
        self.setVisible(bool(entries))

    def wanted_width(self) -> int:
        widest = max(
            (self.fontMetrics().horizontalAdvance(plain(entry.text)) for entry in self.entries), default=0
        )
        scroll_bar = 16 if len(self.entries) > 15 else 0
        return widest + _ICON + 18 + scroll_bar

    def fit_height(self, width: int) -> None:
        """Room for a few lines of entries. Any further ones scroll."""
        sizes = [self.sizeHintForIndex(self.model().index(row, 0)) for row in range(self.count())]
        lines, used = 1, 0
        for size in sizes:
            wraps = used and used + size.width() >= width - 8
            lines, used = (lines + 1, size.width()) if wraps else (lines, used + size.width())
        self.setFixedHeight(min(lines, _MOST_LINES) * max((size.height() for size in sizes), default=0) + 2)

    def entry_at(self, position: QPoint) -> LegendEntry | None:
        index = self.indexAt(position)
        return self.entries[index.row()] if index.isValid() else None

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        entry = self.entry_at(event.position().toPoint())
        if entry and event.button() == Qt.MouseButton.LeftButton:
            left = self.visualRect(self.indexAt(event.position().toPoint())).left()
            if entry.group and (entry.hidden or event.position().x() - left <= _ICON + 4):
                self.toggled.emit(entry)
            else:
                self.chosen.emit(entry, selection_mode(event.modifiers()))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.currentRow() >= 0 and event.key() == Qt.Key.Key_Space:
            self.toggled.emit(self.entries[self.currentRow()])
        elif self.currentRow() >= 0 and event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.chosen.emit(self.entries[self.currentRow()], selection_mode(event.modifiers()))
        else:
            super().keyPressEvent(event)

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() in (QEvent.Type.PaletteChange, QEvent.Type.FontChange):
            self._fill()

    def _fill(self) -> None:
        scrolled, current = self.verticalScrollBar().value(), self.currentRow()
        style = Style.of(self)
        self.clear()
        for entry in self.entries:
            self.addItem(self._item(entry, style))
        self.setCurrentRow(current)
        self.doItemsLayout()
        self.verticalScrollBar().setValue(scrolled)

    def _item(self, entry: LegendEntry, style: Style) -> QListWidgetItem:
        item, tip = QListWidgetItem(plain(entry.text)), plain(entry.text)
        if runs(entry.text)[0].italic:  # an item has one font
            item.setFont(style.qt_font(style.font_size, italic=True))
        ink = "muted" if entry.is_heading else "ink"
        item.setForeground(style.colour("faint" if entry.hidden else ink))
        if not entry.is_heading:
            item.setIcon(_icon(entry, style))
        if self.isWrapping():  # one height for all, so that a heading is level with the names
            icon = 0 if entry.is_heading else _ICON + 4
            item.setText(entry.short_text or tip)
            item.setSizeHint(QSize(self.fontMetrics().horizontalAdvance(item.text()) + icon + 9, _ICON + 2))
        tip = "\n".join(filter(None, (tip, entry.help)))
        if entry.group:
            tip += "\n" + tr(
                "Click the name to select the group, or the symbol to hide it. Right-click for its colour."
            )
        elif entry.components is not None:
            tip += "\n" + tr("Click to keep {count}.", count=entry.components)
        item.setToolTip(literal(tip))
        return item


def _icon(entry: LegendEntry, style: Style) -> QPixmap:
    pixmap = QPixmap(QSize(_ICON, _ICON) * style.pixel_ratio)
    pixmap.setDevicePixelRatio(style.pixel_ratio)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setOpacity(0.25 if entry.hidden else 1.0)
        painter.translate(_ICON / 2, _ICON / 2)
        _paint_sample(painter, entry, style)
    return pixmap


def _paint_sample(painter: QPainter, entry: LegendEntry, style: Style) -> None:
    size, patch = _ICON / keys.SAMPLE_WIDTH, keys.SAMPLE_PATCH
    painter.scale(size, size)
    if entry.patch:
        painter.fillRect(QRectF(patch.left, patch.top, patch.width, patch.height), style.colour(entry.patch))
    if entry.line:
        painter.setPen(style.pen(entry.line[0], keys.SAMPLE_LINE_WIDTH * size / POINT, entry.line[1]))
        painter.drawLine(QLineF(-keys.SAMPLE_WIDTH / 2, 0, keys.SAMPLE_WIDTH / 2, 0))
    if entry.symbol:
        path, pen, brush = symbol_parts(entry.symbol, 1.0, style)
        painter.scale(*[keys.SAMPLE_SYMBOL_SIZE * SYMBOL_BOX] * 2)
        painter.setPen(pen)
        painter.setBrush(brush)
        painter.drawPath(path)
