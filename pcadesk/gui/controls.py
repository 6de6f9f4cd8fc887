"""The control for a declared Option."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from PySide6.QtCore import QSignalBlocker, QStringListModel, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QCheckBox, QComboBox, QDoubleSpinBox, QFormLayout, QLineEdit, QListView, QWidget

from pcadesk.analysis.result import Result
from pcadesk.arrays import Ints
from pcadesk.data.roles import Role
from pcadesk.gui.text import literal
from pcadesk.gui.widgets import made
from pcadesk.options import Option


class Chooser(QComboBox):
    """A list of values, each shown by its words. It stays quick with 20,000 of them."""

    def __init__(self, chosen: Callable[[Any], object], letters: int = 8) -> None:
        super().__init__()
        self.values: list[Any] = []
        self._words = QStringListModel(self)
        self.setModel(self._words)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(letters)
        self.setMaxVisibleItems(20)
        self.setMinimumWidth(56)  # so that a row of controls does not set the window's least width
        self.setStyleSheet("combobox-popup: 0")  # a list that scrolls; the menu style measures every item
        view = self.view()
        if isinstance(view, QListView):
            view.setUniformItemSizes(True)
        self.activated.connect(lambda index: chosen(self.values[index]))

    def offer(self, values: Sequence[Any], words: Sequence[str]) -> None:
        self.values = list(values)
        self._words.setStringList(list(words))
        widest = self.fontMetrics().horizontalAdvance(max(words, key=len, default=""))
        self.view().setMinimumWidth(min(widest + 36, 420))

    def show_value(self, value: Any) -> None:
        self.setCurrentIndex(self.values.index(value) if value in self.values else 0)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # scrolling past a setting must not change it


class Control:
    """Calls `changed` on the user's gestures only."""

    def __init__(self, option: Option, changed: Callable[[Any], object]) -> None:
        self.option = option
        self._offered: object = None
        self.widget = self._made(changed)
        self.widget.setObjectName(option.name)
        self.widget.setAccessibleName(option.label)
        self.widget.setToolTip(literal(option.help or option.label))

    def show_value(self, value: Any, result: Result | None = None) -> None:
        """`result` supplies the components and the columns to choose from."""
        widget = self.widget
        with QSignalBlocker(widget):
            if isinstance(widget, Chooser):
                self._offer(widget, result)
                widget.show_value(value)
            elif isinstance(widget, QCheckBox):
                widget.setChecked(bool(value))
            elif isinstance(widget, QDoubleSpinBox):
                widget.setValue(widget.minimum() if value is None else value)
            elif isinstance(widget, QLineEdit):
                widget.setText(
                    "" if value is None else f"{value:.12g}" if isinstance(value, float) else value
                )

    def add_to(self, form: QFormLayout) -> None:
        if isinstance(self.widget, QCheckBox):
            form.addRow(self.widget)
        else:
            form.addRow(self.option.label, self.widget)

    def _made(self, changed: Callable[[Any], object]) -> QWidget:
        option = self.option
        if option.kind == "flag":
            box = QCheckBox(option.label)
            box.clicked.connect(lambda: changed(box.isChecked()))
            return box
        if option.kind == "integer":
            return _spin_box(option, changed)
        if option.kind in ("number", "text"):
            return _line_edit(option, changed)
        chooser = Chooser(
            changed,
            {"component": 3, "column": 9}.get(
                option.kind, min(max(map(len, option.choices.values()), default=0), 12)
            ),
        )
        chooser.offer(list(option.choices), list(option.choices.values()))
        return chooser

    def _offer(self, chooser: Chooser, result: Result | None) -> None:
        option = self.option
        if result is None or option.kind == "choice":
            return
        table = result.table
        sources = (result.shown.names, table.names, table.is_number.tobytes(), table.column_ids.tobytes())
        if (offered := (sources, result.recipe.roles, len(result.centre))) == self._offered:
            return
        self._offered = offered
        if option.kind == "component":
            chooser.offer(range(1, result.held + 1), result.shown.names)
        else:
            columns = _columns(option, result)
            words = [table.names[column] for column in columns.tolist()]
            chooser.offer(
                [*option.choices, *table.column_ids[columns].tolist()], [*option.choices.values(), *words]
            )


def _columns(option: Option, result: Result) -> Ints:
    table = result.table
    groups = result.recipe.roles.columns(table, Role.GROUP)
    numbers = np.flatnonzero(table.is_number & ~np.isin(np.arange(table.n_columns), groups))
    kinds = {"groups": groups, "numbers": numbers, "any": np.concatenate([groups, numbers])}
    return {**kinds, "variables": result.variable_columns}.get(option.columns, np.arange(table.n_columns))


def _spin_box(option: Option, changed: Callable[[Any], object]) -> QDoubleSpinBox:
    box, automatic = made(QDoubleSpinBox(), decimals=0, keyboardTracking=False), option.default is None
    box.setRange(max(option.low, -1e9) - automatic, min(option.high, 1e9))
    box.setSpecialValueText("Automatic" * automatic)
    box.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
    box.valueChanged.connect(
        lambda value: changed(None if automatic and value == box.minimum() else int(value))
    )
    return box


def _line_edit(option: Option, changed: Callable[[Any], object]) -> QLineEdit:
    edit = QLineEdit(placeholderText="Automatic" * (option.default is None))

    def finished() -> None:
        if edit.isModified():
            edit.setModified(False)
            text = edit.text().strip()
            changed(
                (text.replace(edit.locale().decimalPoint(), ".") if option.kind == "number" else text) or None
            )

    edit.editingFinished.connect(finished)
    return edit
