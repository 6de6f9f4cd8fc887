"""Asks which way round a table is, with a corner of the table as each answer would read it."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QGridLayout,
    QPushButton,
    QTableWidget,
    QTableWidgetItem,
    QWidget,
)

from pcadesk.base.translation import tr
from pcadesk.formats.layout.question import Reading
from pcadesk.gui.widgets.text import heading_label, muted_label, plain_label

_EXPLANATION = tr("This table can be read either way. Each sample becomes one point in the plot of scores.")


class OrientationDialog(QDialog):
    """`answers` has what to do for each reading, by its label."""

    def __init__(
        self, parent: QWidget, readings: Sequence[Reading], answers: Mapping[str, Callable[[], object]]
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("Rows or columns"))
        self.buttons = [QPushButton(reading.label) for reading in readings]
        self.previews = [_preview(reading) for reading in readings]
        cancel = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        cancel.rejected.connect(self.reject)
        layout = QGridLayout(self)
        layout.setHorizontalSpacing(24)
        layout.addWidget(heading_label(tr("Which are your samples?")), 0, 0, 1, 2)
        layout.addWidget(plain_label(_EXPLANATION, wrap=True), 1, 0, 1, 2)
        for column, (reading, button) in enumerate(zip(readings, self.buttons, strict=True)):
            layout.addWidget(self.previews[column], 2, column, Qt.AlignmentFlag.AlignHCenter)
            layout.addWidget(muted_label(reading.size), 3, column, Qt.AlignmentFlag.AlignHCenter)
            layout.addWidget(button, 4, column)
            button.clicked.connect(partial(self._answer, answers[reading.label]))
        layout.addWidget(cancel, 5, 0, 1, 2)

    def _answer(self, then: Callable[[], object]) -> None:
        self.accept()
        then()


def _preview(reading: Reading) -> QTableWidget:
    (_, *variables), *rows = reading.cells
    view = QTableWidget(len(rows), len(variables))
    view.setAccessibleName(reading.label)
    view.setHorizontalHeaderLabels(variables)
    view.setVerticalHeaderLabels([row[0] for row in rows])
    for row, cells in enumerate(rows):
        for column, text in enumerate(cells[1:]):
            item = QTableWidgetItem(text)
            item.setFlags(Qt.ItemFlag.ItemIsEnabled)
            item.setTextAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
            view.setItem(row, column, item)
    view.resizeColumnsToContents()
    view.setSizeAdjustPolicy(QTableWidget.SizeAdjustPolicy.AdjustToContents)
    view.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    view.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    contents = view.verticalHeader().sizeHint().width() + view.horizontalHeader().length()
    view.setFixedWidth(contents + 2 * view.frameWidth())
    view.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    return view
