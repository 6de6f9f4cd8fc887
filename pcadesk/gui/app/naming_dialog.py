"""Asks for the names of the kept components, and shows what a high score on each one means."""

from itertools import pairwise

import numpy as np
from PySide6.QtWidgets import (
    QCheckBox,
    QDialog,
    QFrame,
    QGridLayout,
    QLineEdit,
    QScrollArea,
    QVBoxLayout,
    QWidget,
)

from pcadesk.analysis.naming import renamed
from pcadesk.analysis.result import Result
from pcadesk.base.errors import PcadeskError
from pcadesk.base.translation import tr
from pcadesk.base.words import quoted, sentences, shortened
from pcadesk.fitting.components import component_name
from pcadesk.fitting.names import LONGEST
from pcadesk.gui.app.context import AppContext, Command, has_result
from pcadesk.gui.widgets import messages
from pcadesk.gui.widgets.basic import made, ok_and_cancel
from pcadesk.gui.widgets.text import muted_label, plain_label
from pcadesk.results.questionnaires import has_scales, runs_backwards
from pcadesk.results.variable_labels import variable_labels

_MOST_COMPONENTS = 50
_STRONG = 0.6  # of the largest loading
_NAMED = 6  # variables on each side


class NamingDialog(QDialog):
    def __init__(self, context: AppContext, result: Result) -> None:
        super().__init__(context.window)
        self.setWindowTitle(tr("Name the components"))
        self._context, self._result, self._analysis = context, result, context.session.project.current
        self.fields: list[QLineEdit] = []
        self.flips: list[QCheckBox] = []
        sheet = QWidget()
        grid = QGridLayout(sheet)
        for place in range(min(result.k, _MOST_COMPONENTS)):
            self._add(grid, place)
        if has_scales(result):  # a scale is usually named after what most of its items ask
            for box, is_backwards in zip(self.flips, runs_backwards(result).tolist(), strict=False):
                box.setChecked(is_backwards)
        grid.setRowStretch(grid.rowCount(), 1)
        column = QVBoxLayout(self)
        column.addWidget(
            plain_label(tr("Name each component after a high score on it, or flip it to suit its name."))
        )
        scroller = made(QScrollArea(), widgetResizable=True, frameShape=QFrame.Shape.NoFrame)
        scroller.setWidget(sheet)
        column.addWidget(scroller)
        column.addWidget(ok_and_cancel(self))
        for before, after in pairwise([*self.fields, *self.flips]):  # Tab goes from name to name
            QWidget.setTabOrder(before, after)
        self.resize(560, min(110 + 76 * result.k, 600))
        self.fields[0].setFocus()

    def accept(self) -> None:
        """A name that is refused leaves the dialog open, with all that was typed."""
        texts = dict(enumerate(field.text() for field in self.fields))
        flips = [place for place, box in enumerate(self.flips) if box.isChecked()]
        try:
            orientation = renamed(self._result, self._result.given_names | texts, flips)
        except PcadeskError as error:
            messages.show_failure(self, error)
            return
        self._context.apply_in(
            self._analysis, tr("Name Components"), lambda now: now.with_recipe(orientation=orientation)
        )
        super().accept()

    def _add(self, grid: QGridLayout, place: int) -> None:
        number = component_name(self._result.leading, place)
        field = made(
            QLineEdit(self._result.given_names.get(place, "")),
            maxLength=LONGEST,
            accessibleName=tr("Name of {component}", component=number),
        )
        flip = made(QCheckBox(tr("Flip")), accessibleName=tr("Flip {component}", component=number))
        meaning = muted_label(_meaning(self._result, place, False), wrap=True)
        flip.toggled.connect(lambda is_flipped: meaning.setText(_meaning(self._result, place, is_flipped)))
        for column, widget in enumerate((plain_label(number), field, flip)):
            grid.addWidget(widget, 2 * place, column)
        grid.addWidget(meaning, 2 * place + 1, 1, 1, 2)
        self.fields.append(field)
        self.flips.append(flip)


def _meaning(result: Result, place: int, is_flipped: bool) -> str:
    loadings, labels = result.rotated_loadings[:, place] * (-1 if is_flipped else 1), variable_labels(result)

    def side(values: np.ndarray) -> str:
        strong = np.flatnonzero(values >= _STRONG * np.abs(values).max())
        names = [shortened(labels[at], 50) for at in strong[np.argsort(-values[strong])[:_NAMED]]]
        return quoted(names, len(strong), _NAMED) if names else ""

    high, low = side(loadings), side(-loadings)
    return sentences(high and tr("High on {names}.", names=high), low and tr("Low on {names}.", names=low))


def _ask(context: AppContext) -> None:
    if result := context.session.current:
        messages.show(NamingDialog(context, result))


COMMANDS = (
    Command(
        "name_components",
        tr("Name the &Components…"),
        _ask,
        has_result,
        tip=tr("Plots, tables and exports use the names"),
    ),
)
