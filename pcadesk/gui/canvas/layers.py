"""The sets of items in a plot: its marks, the selection over them, and the labels on top."""

from collections.abc import Sequence

import pyqtgraph as pg
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QPainterPath
from PySide6.QtWidgets import QGraphicsItem, QGraphicsRectItem, QGraphicsSimpleTextItem

from pcadesk.figure.frame import Frame
from pcadesk.figure.labels.placing import BACKINGS, LEADER_WIDTH, PlacedLabel
from pcadesk.figure.marks import Mark
from pcadesk.figure.rich_text import as_html, is_rich
from pcadesk.gui.canvas.items import MarkItems, Shape, items_of
from pcadesk.gui.canvas.styles import Style

# The stacking order. To be offered drags first, the cut must make up for the view box's own z of -100.
MARKS_Z, VEIL_Z, SELECTION_Z, CUT_Z, LABELS_Z, POINTER_Z = 0, 1, 2, 200, 300, 400


class MarkLayer:
    """A mark's items are made again only for other coordinates or style. pyqtgraph pans and zooms them."""

    def __init__(self, view_box: pg.ViewBox, z: int) -> None:
        self._view_box, self._z = view_box, z
        self._setting: tuple[Frame, Style] | None = None
        self._drawn: dict[int, tuple[Mark, MarkItems]] = {}  # by the mark's id, from back to front
        self._view: Frame | None = None

    def show(self, marks: Sequence[Mark], coordinates: Frame, style: Style, view: Frame) -> None:
        if (coordinates, style) != self._setting:
            self._setting = coordinates, style
            self._keep(())
        if [*map(id, marks)] != [*self._drawn]:
            self._keep(marks)  # first, so that a failure below leaves no old marks under new axes
            self._drawn = {
                id(mark): self._drawn.get(id(mark)) or (mark, items_of(mark, coordinates, style))
                for mark in marks
            }
            self._view = None
            items = [item for _, own in self._drawn.values() for item in own.items]
            for place, item in enumerate(items):
                item.setZValue(self._z + place / len(items))
                if not item.scene():
                    self._view_box.addItem(item, ignoreBounds=True)
        if view != self._view:
            self._view = view
            for _, own in self._drawn.values():
                own.follow(view)

    def _keep(self, marks: Sequence[Mark]) -> None:
        """Removes the items of all other marks. The lines through zero, for one, outlive a refit."""
        for key in self._drawn.keys() - set(map(id, marks)):
            for item in self._drawn.pop(key)[1].items:
                self._view_box.removeItem(item)


class Veil(QGraphicsRectItem):
    """Fades the marks, so that the selected ones, drawn again over it, stand out."""

    def __init__(self, view_box: pg.ViewBox) -> None:
        super().__init__()
        self._view_box = view_box
        self.setPen(Qt.PenStyle.NoPen)
        self.setZValue(VEIL_Z)
        view_box.addItem(self, ignoreBounds=True)

    def cover(self, covering: bool, style: Style) -> None:
        self.setVisible(covering)
        self.setBrush(style.colour("paper", 0.62))
        self.setRect(self._view_box.viewRect())


class LabelLayer:
    """Labels on their backings, and their leader lines, in the pixels of the view box."""

    def __init__(self, view_box: pg.ViewBox) -> None:
        self._view_box = view_box
        self._texts: dict[tuple[object, ...], QGraphicsItem] = {}
        self._backings = {opacity: Shape() for opacity in BACKINGS}
        self._leaders = pg.PlotCurveItem(connect="pairs", antialias=True)
        for item in (*self._backings.values(), self._leaders):
            self._add(item)

    def show(self, labels: Sequence[PlacedLabel], style: Style) -> None:
        for opacity, shape in self._backings.items():
            path = QPainterPath()
            for box in (label.box for label in labels if label.backing == opacity):
                path.addRect(box.left, box.top, box.width, box.height)
            shape.setPath(path)
            shape.setBrush(style.colour("paper", opacity))
        ends = [end for label in labels for end in label.leader or ()]
        self._leaders.setData(ends[::2], ends[1::2], pen=style.pen("muted", LEADER_WIDTH))
        self._show_texts(labels, style)

    def _show_texts(self, labels: Sequence[PlacedLabel], style: Style) -> None:
        """A text that was there before keeps its item, and is only moved."""
        unused, self._texts = self._texts, {}
        for label in labels:
            for text, x, y in label.lines(style.font):
                key = (text, label.colour, label.scale, style, 0)
                while key in self._texts:  # the same text again
                    key = (*key[:-1], key[-1] + 1)
                item = self._texts[key] = (
                    unused.pop(key) if key in unused else self._add(_text_item(text, label, style))
                )
                item.setPos((QPointF(x, y) - item.boundingRect().center()).toPoint())
        for item in unused.values():
            self._view_box.removeItem(item)

    def _add(self, item: QGraphicsItem) -> QGraphicsItem:
        item.setZValue(LABELS_Z)
        item.setParentItem(self._view_box)
        return item


def _text_item(text: str, label: PlacedLabel, style: Style) -> QGraphicsItem:
    """Only what the user has typed in italics or as a subscript is given to Qt as HTML, which is slow."""
    font, colour = style.qt_font(label.scale * style.font_size), style.colour(label.colour)
    if not is_rich(text):
        simple = QGraphicsSimpleTextItem(text)
        simple.setFont(font)
        simple.setBrush(colour)
        return simple
    item = pg.TextItem(color=colour)
    item.textItem.document().setDocumentMargin(0)
    item.setFont(font)
    item.setHtml(as_html(text))
    return item
