"""Takes the Tab key through its stops in reading order, whenever their widgets were made."""

from collections.abc import Iterable, Iterator

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QApplication, QWidget

_LINE = 24  # pixels; controls whose middles are this close stand on one line


def pass_focus(regions: Iterable[QWidget], forward: bool) -> bool:
    """Region by region, within each from the top left, and round again. False if the focus is elsewhere.

    Qt's own order leads from the last stop back to the tabs, whose widget stands in for their bar.
    """
    stops, now = [stop for region in regions for stop in _stops(region)], QApplication.focusWidget()
    if now not in stops:
        return False
    stop = stops[(stops.index(now) + (1 if forward else -1)) % len(stops)]
    stop.window().setAttribute(Qt.WidgetAttribute.WA_KeyboardFocusChange)
    stop.setFocus(Qt.FocusReason.TabFocusReason if forward else Qt.FocusReason.BacktabFocusReason)
    return True


def _stops(region: QWidget) -> list[QWidget]:
    def place(widget: QWidget) -> tuple[int, int]:
        start = widget.mapTo(region, QPoint(0, min(widget.height(), _LINE) // 2))
        return start.y() // _LINE, start.x()

    widgets = [w for w in _visible_widgets(region) if w.isEnabled() and not w.focusProxy()]
    return sorted((w for w in widgets if w.focusPolicy() & Qt.FocusPolicy.TabFocus), key=place)


def _visible_widgets(widget: QWidget) -> Iterator[QWidget]:
    if widget.isVisible():
        yield widget
        for child in widget.children():
            if isinstance(child, QWidget):
                yield from _visible_widgets(child)
