"""Splitters that know their usual shares, and remember those that the user drags them to."""

from PySide6.QtCore import QByteArray, QSettings, Qt
from PySide6.QtWidgets import QSplitter, QWidget


class Splitter(QSplitter):
    def __init__(self, way: Qt.Orientation, parts: list[tuple[int, QWidget]]) -> None:
        """Each part comes with its share of the room."""
        super().__init__(way, childrenCollapsible=False, handleWidth=5)
        self._shares = [share for share, _ in parts]
        for place, (share, widget) in enumerate(parts):
            self.addWidget(widget)
            self.setStretchFactor(place, share)
        self.reset()

    def reset(self) -> None:
        self.setSizes([100 * share for share in self._shares])


def remember_sizes(split: QSplitter, settings: QSettings, key: str) -> None:
    if isinstance(state := settings.value(key), QByteArray):
        split.restoreState(state)
    split.splitterMoved.connect(lambda: settings.setValue(key, split.saveState()))
