"""Asks how the reduced data set should be laid out."""

from itertools import compress

import numpy as np
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QDialog,
    QFormLayout,
    QHBoxLayout,
    QListView,
    QPushButton,
    QVBoxLayout,
    QWidget,
)

from pcadesk.base.arrays import Ints
from pcadesk.base.translation import shown, tr, tr_count
from pcadesk.gui.documents.choosing import FileKind
from pcadesk.gui.widgets.basic import ok_and_cancel, text_field
from pcadesk.gui.widgets.boxes import OutlinedBoxes, Ticks
from pcadesk.gui.widgets.text import plain_label
from pcadesk.project.project import Project
from pcadesk.report.reduced import naming_columns
from pcadesk.results.derived import DERIVED


class ReducedDialog(QDialog):
    def __init__(self, parent: QWidget, project: Project, kinds: list[FileKind]) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("Export the reduced data"))
        table, self._kinds = project.table, kinds
        others = np.setdiff1d(np.arange(table.n_columns), naming_columns(table, project.recipe.roles))
        self._ids = table.column_ids[others]
        calculated = [tr("{title} (calculated)", title=shown(derived.title)) for derived in DERIVED.values()]
        self._ticks = Ticks([*calculated, *(table.names[column] for column in others.tolist())], self)
        self.format, self.in_rows = QComboBox(), QCheckBox(tr("Components in &rows, samples in columns"))
        self.format.addItems([f"{kind.title} ({kind.suffix})" for kind in kinds])
        self.search = text_field(tr("Search the columns"), tr("Search"))
        self.columns = QListView(uniformItemSizes=True)
        self.columns.setAccessibleName(tr("Columns to carry along"))
        self._summary = plain_label(wrap=True)
        self._lay_out()
        self._ticks.dataChanged.connect(self._follow)
        self.format.currentIndexChanged.connect(self._follow)
        self.search.textChanged.connect(self._ticks.find)
        self.columns.setModel(self._ticks)
        self.columns.setItemDelegate(OutlinedBoxes(self))
        self._follow()

    def kind(self) -> FileKind:
        return self._kinds[self.format.currentIndex()]

    def transpose(self) -> bool:
        return self.in_rows.isEnabled() and self.in_rows.isChecked()

    def carried_ids(self) -> Ints:
        return self._ids[self._ticks.ticked[len(DERIVED) :]]

    def carried_derived(self) -> list[str]:
        return list(compress(DERIVED, self._ticks.ticked))

    def _lay_out(self) -> None:
        form, finding = QFormLayout(), QHBoxLayout()
        form.addRow(tr("&Format"), self.format)
        form.addRow("", self.in_rows)
        finding.addWidget(self.search, 1)
        for words, ticked in ((tr("&All"), True), (tr("&None"), False)):
            button = QPushButton(words, autoDefault=False)
            button.clicked.connect(lambda _=False, ticked=ticked: self._tick_found(ticked))
            finding.addWidget(button)
        buttons = ok_and_cancel(self, tr("&Export…"))
        layout = QVBoxLayout(self)
        layout.addLayout(form)
        layout.addSpacing(6)
        layout.addWidget(plain_label(tr("Columns to carry along")))
        layout.addLayout(finding)
        for widget in (self.columns, self._summary, buttons):
            layout.addWidget(widget)
        self.resize(440, 440)

    def _tick_found(self, ticked: bool) -> None:
        self._ticks.ticked[self._ticks.found] = ticked
        self.columns.viewport().update()
        self._follow()

    def _follow(self) -> None:
        suffix, carried = self.kind().suffix, int(self._ticks.ticked.sum())
        self.in_rows.setEnabled(suffix != ".parquet")
        self._summary.setText(_summary(suffix != ".npy", carried))


def _summary(has_labels: bool, carried: int) -> str:
    if not carried:
        if has_labels:
            return tr("The file will hold the labels and groups and the scores, at full precision.")
        return tr("The file will hold the scores, at full precision.")
    if has_labels:
        return tr_count(
            "The file will hold the labels and groups, {count:,} column and the scores, at full precision.",
            "The file will hold the labels and groups, {count:,} columns and the scores, at full precision.",
            carried,
        )
    return tr_count(
        "The file will hold {count:,} column and the scores, at full precision.",
        "The file will hold {count:,} columns and the scores, at full precision.",
        carried,
    )
