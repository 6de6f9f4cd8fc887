"""The page for the legend's place and order, and for the symbol of each of its entries."""

from functools import partial

from PySide6.QtWidgets import QHBoxLayout, QListWidget

from pcadesk.base.translation import tr
from pcadesk.figure.style.options import SHAPE_NAMES
from pcadesk.figure.style.styling import ordered, shapeable
from pcadesk.figure.style.wording import saved_as
from pcadesk.gui.documents.export.styling.draft import Draft
from pcadesk.gui.documents.export.styling.style_page import StyleForm
from pcadesk.gui.widgets.basic import made, tool_button
from pcadesk.gui.widgets.controls import Chooser
from pcadesk.project.panel import changed

_SYMBOLS = {
    "": tr("Automatic"),
    **SHAPE_NAMES,
    **{f"open {shape}": tr("{shape}, open", shape=words) for shape, words in SHAPE_NAMES.items()},
}


class LegendPage(StyleForm):
    def __init__(self, draft: Draft) -> None:
        super().__init__(draft, "legend_place legend_order")  # not shown
        self._shapeable = shapeable(draft.own)
        self._saved_as = {entry.text: saved_as(entry.text) for entry in draft.own.legend}
        self.entries = made(QListWidget(), accessibleName=tr("The legend's entries"))
        self.symbol = Chooser(self._set_symbol)
        self.symbol.offer(list(_SYMBOLS), list(_SYMBOLS.values()))
        self.up = tool_button(tr("Move Up"), partial(self._move, -1))
        self.down = tool_button(tr("Move Down"), partial(self._move, 1))
        buttons = QHBoxLayout()
        buttons.addWidget(self.up)
        buttons.addWidget(self.down)
        buttons.addStretch()
        self.form.addRow(self.entries)
        self.form.addRow(buttons)
        self.form.addRow(tr("Sy&mbol"), self.symbol)
        self.entries.currentRowChanged.connect(self._show_entry)
        draft.changed.connect(self._list_entries)
        self._list_entries()
        self._show_entry()

    def set_option(self, name: str, value: object) -> None:
        if name == "legend_order":
            self.draft.set(legend_entries=None)
        super().set_option(name, value)

    def _texts(self) -> list[str]:
        return [self.entries.item(row).text() for row in range(self.entries.count())]

    def _current(self) -> str:
        return self.entries.currentItem().text() if self.entries.currentRow() >= 0 else ""

    def _chosen(self) -> dict[str, str]:
        chosen = self.draft.view.get("symbols")
        return chosen if isinstance(chosen, dict) else {}

    def _list_entries(self) -> None:
        draft, current = self.draft, self._current()
        legend = ordered(draft.own.legend, draft.style["legend_order"], draft.view.get("legend_entries"))
        if (texts := [entry.text for entry in legend if not entry.is_heading]) != self._texts():
            self.entries.clear()
            self.entries.addItems(texts)
            self.entries.setCurrentRow(texts.index(current) if current in texts else 0)

    def _show_entry(self) -> None:
        row = self.entries.currentRow()
        self.up.setEnabled(row > 0)
        self.down.setEnabled(0 <= row < self.entries.count() - 1)
        self.symbol.setEnabled(self._current() in self._shapeable)
        self.symbol.show_value(self._chosen().get(self._saved_as.get(self._current(), "")))

    def _move(self, step: int) -> None:
        texts, row = self._texts(), self.entries.currentRow()
        texts.insert(row + step, texts.pop(row))
        self.draft.set(legend_entries=[self._saved_as[text] for text in texts])

    def _set_symbol(self, name: str) -> None:
        edit = {self._saved_as[self._current()]: name or None}
        self.draft.set(symbols=changed(self._chosen(), edit) or None)
