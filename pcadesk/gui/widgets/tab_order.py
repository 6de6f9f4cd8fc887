"""Puts the Tab key's stops in reading order, whenever their widgets were made."""

from collections.abc import Iterable, Iterator
from itertools import pairwise

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QWidget

_LINE = 24  # pixels; controls whose middles are this close stand on one line


def order_tabs(regions: Iterable[QWidget]) -> None:
    """Region by region, and within each from the top left."""
    for first, second in pairwise(stop for region in regions for stop in _stops(region)):
        QWidget.setTabOrder(first, second)


def _stops(region: QWidget) -> list[QWidget]:
    def place(widget: QWidget) -> tuple[int, int]:
        start = widget.mapTo(region, QPoint(0, min(widget.height(), _LINE) // 2))
        return start.y() // _LINE, start.x()

    widgets = [w for w in _visible_widgets(region) if not w.focusProxy()]
    return sorted((w for w in widgets if w.focusPolicy() & Qt.FocusPolicy.TabFocus), key=place)


def _visible_widgets(widget: QWidget) -> Iterator[QWidget]:
    if widget.isVisible():
        yield widget
        for child in widget.children():
            if isinstance(child, QWidget):
                yield from _visible_widgets(child)
