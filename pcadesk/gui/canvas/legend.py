"""The legend and the colour bar, which stand beside the axes."""

import numpy as np
from PySide6.QtCore import QEvent, QLineF, QPoint, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPixmap
from PySide6.QtWidgets import QFrame, QListWidget, QListWidgetItem, QWidget

from pcadesk.figure.marks import ColourBar, LegendEntry
from pcadesk.figure.palette import shade
from pcadesk.figure.ticks import round_ticks
from pcadesk.gui.canvas.canvas import selection_mode
from pcadesk.gui.canvas.painting import colour_of, image_of, paint_symbol, pen_of
from pcadesk.gui.widgets.text import literal, scaled_font
from pcadesk.gui.widgets.theme import theme_of

_ICON = 18  # pixels


class Legend(QListWidget):
    chosen = Signal(object, str)  # an Entry, and the selection mode
    toggled = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.entries: tuple[LegendEntry, ...] = ()
        self.setAccessibleName("Legend")
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setSelectionMode(QListWidget.SelectionMode.NoSelection)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self.setIconSize(QSize(_ICON, _ICON))
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.viewport().setCursor(Qt.CursorShape.PointingHandCursor)
        self.setViewportMargins(0, 6, 0, 0)

    def show_entries(self, entries: tuple[LegendEntry, ...]) -> None:
        if entries != self.entries:
            self.entries = entries
            self._fill()
        self.setVisible(bool(entries))

    def wanted_width(self) -> int:
        widest = max((self.fontMetrics().horizontalAdvance(entry.text) for entry in self.entries), default=0)
        scroll_bar = 16 if len(self.entries) > 15 else 0
        return widest + _ICON + 18 + scroll_bar

    def entry_at(self, position: QPoint) -> LegendEntry | None:
        index = self.indexAt(position)
        return self.entries[index.row()] if index.isValid() else None

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        entry = self.entry_at(event.position().toPoint())
        if entry and event.button() == Qt.MouseButton.LeftButton:
            if entry.group and (entry.hidden or event.position().x() <= _ICON + 4):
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
        if event.type() == QEvent.Type.PaletteChange:
            self._fill()

    def _fill(self) -> None:
        scrolled, current = self.verticalScrollBar().value(), self.currentRow()
        self.clear()
        for entry in self.entries:
            self.addItem(self._item(entry))
        self.setCurrentRow(current)
        self.doItemsLayout()
        self.verticalScrollBar().setValue(scrolled)

    def _item(self, entry: LegendEntry) -> QListWidgetItem:
        item, tip = QListWidgetItem(entry.text), entry.text
        ink = "muted" if entry.is_heading else "ink"
        item.setForeground(colour_of(theme_of(self), "faint" if entry.hidden else ink))
        if not entry.is_heading:
            item.setIcon(self._icon(entry))
        if entry.group:
            tip += (
                "\nClick the name to select the group, or the symbol to hide it. Right-click for its colour."
            )
        elif entry.components is not None:
            tip = f"{entry.help}\nClick to keep {entry.components}."
        item.setToolTip(literal(tip))
        return item

    def _icon(self, entry: LegendEntry) -> QPixmap:
        theme, ratio = theme_of(self), self.devicePixelRatioF()
        pixmap = QPixmap(round(_ICON * ratio), round(_ICON * ratio))
        pixmap.setDevicePixelRatio(ratio)
        pixmap.fill(Qt.GlobalColor.transparent)
        with QPainter(pixmap) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setOpacity(0.25 if entry.hidden else 1.0)
            painter.translate(_ICON / 2, _ICON / 2)
            if entry.patch:
                painter.fillRect(QRectF(-6, -5, 12, 10), colour_of(theme, entry.patch))
            if entry.line:
                painter.setPen(pen_of(colour_of(theme, entry.line[0]), 1.2, entry.line[1]))
                painter.drawLine(QLineF(-_ICON / 2, 0, _ICON / 2, 0))
            if entry.symbol:
                paint_symbol(painter, entry.symbol, 7.0, 1.0, theme)
        return pixmap


class ColourScale(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._bar = ColourBar("", "sequential", (0, 1))
        self.setMaximumHeight(220)

    def show_bar(self, bar: ColourBar | None) -> None:
        self._bar = bar or self._bar
        self.setVisible(bar is not None)
        self.update()

    def wanted_width(self) -> int:
        texts = [self._bar.label, *(f"MM{text}" for _, text in round_ticks(self._bar.range, 5))]
        return max(map(self.fontMetrics().horizontalAdvance, texts)) + 14

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, line, (low, high) = theme_of(self), self.fontMetrics().height(), self._bar.range
        strip = QRectF(4, 2 * line, 12, self.height() - 3 * line)
        with QPainter(self) as painter:
            painter.setPen(colour_of(theme, "muted"))
            title = self.fontMetrics().elidedText(
                self._bar.label, Qt.TextElideMode.ElideMiddle, self.width() - 6
            )
            painter.drawText(4, line + 4, title)
            painter.drawImage(strip, image_of(shade(np.linspace(1, 0, 256)[:, None], self._bar.ramp, 0, 1)))
            painter.setFont(scaled_font(self.font(), 0.9))
            for at, text in round_ticks(self._bar.range, int(strip.height() / line / 2)):
                down = strip.bottom() - strip.height() * (at - low) / (high - low)
                painter.drawText(QRectF(20, down - line, 200, 2 * line), Qt.AlignmentFlag.AlignVCenter, text)
