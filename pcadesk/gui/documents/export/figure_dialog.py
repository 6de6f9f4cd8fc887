"""The figure dialog: size, font and titles, beside a live preview."""

import json
from contextlib import suppress
from dataclasses import asdict
from functools import partial
from typing import Any

from PySide6.QtCore import QSettings, QSignalBlocker, QTimer
from PySide6.QtGui import QImage
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QDialog,
    QDialogButtonBox,
    QDoubleSpinBox,
    QFormLayout,
    QGridLayout,
    QLineEdit,
    QPushButton,
)

from pcadesk.base.errors import PcadeskError
from pcadesk.base.options import Option, settle
from pcadesk.figure.marks import Figure
from pcadesk.gui.app.context import AppContext
from pcadesk.gui.documents.export.figure_preview import FigurePreview, picture_of
from pcadesk.gui.widgets.basic import made
from pcadesk.gui.widgets.messages import show_failure
from pcadesk.gui.widgets.text import muted_label
from pcadesk.plots.parts.plot import Settings, touched
from pcadesk.report.figure_file import OPTIONS, PRESETS, Paper

_LANE = "figure preview"
_KEY = "export/paper"
_UNITS = {"width": " mm", "height": " mm", "font_size": " pt", "dpi": " dpi"}
_PRESET_KEYS = ("width", "height", "font_size")
_TITLES = {"title": "&Title", "x_label": "&Horizontal axis", "y_label": "&Vertical axis"}


def saved_paper(settings: QSettings) -> Paper:
    with suppress(PcadeskError, ValueError, TypeError, AttributeError):  # the settings can be edited by hand
        return Paper(**settle(OPTIONS, json.loads(str(settings.value(_KEY, "{}"))), "A figure"))
    return Paper(**settle(OPTIONS, {}, "A figure"))


class FigureDialog(QDialog):
    def __init__(self, context: AppContext, own: Figure, view: Settings) -> None:
        """`own` is the figure before the touches that `view` holds."""
        super().__init__(context.window)
        self.setWindowTitle("Export the figure")
        self.copies = False  # whether it was left by Copy
        self._context, self._own, self._view = context, own, view
        self._timer = QTimer(self, singleShot=True, interval=60)
        self._timer.timeout.connect(self._draw)
        paper, texts = saved_paper(context.settings), _texts(touched(own, view))
        self.preset, self.preview, self._pixels = QComboBox(), FigurePreview(), muted_label()
        self.numbers = {
            o.name: self._spin_box(o, getattr(paper, o.name)) for o in OPTIONS if o.name in _UNITS
        }
        self.texts = {key: QLineEdit(text, clearButtonEnabled=True) for key, text in texts.items()}
        self.caption = made(
            QCheckBox("C&aption under the plot"), checked=paper.caption, enabled=bool(own.caption)
        )
        self.grid = made(QCheckBox("&Grid lines"), checked=paper.grid, enabled=own.x.grid or own.y.grid)
        self._buttons = self._make_buttons()
        self._lay_out()
        self.preset.addItems([*(f"{words}, {width:g} mm" for words, width, *_ in PRESETS.values()), "Custom"])
        self.preset.activated.connect(self._use_preset)
        self.caption.toggled.connect(self._follow)
        self.grid.toggled.connect(self._follow)
        for edit in self.texts.values():
            edit.textChanged.connect(self._follow)
        self._follow()

    def paper(self) -> Paper:
        numbers = {name: box.value() for name, box in self.numbers.items()}
        return Paper(**numbers, caption=self.caption.isChecked(), grid=self.grid.isChecked())

    def titles(self) -> dict[str, Any]:
        """For the view: each edit, and the text that it stands in for. None where there is no edit."""
        changes: dict[str, Any] = {}
        for key, own in _texts(self._own).items():
            edited = self.texts[key].text() != own
            changes |= {
                key: self.texts[key].text() if edited else None,
                f"{key}_was": own if edited else None,
            }
        return changes

    def figure(self) -> Figure:
        view = {**self._view, **self.titles()}
        return touched(self._own, {key: value for key, value in view.items() if value is not None})

    def resizeEvent(self, event: object) -> None:
        self._timer.start()

    def done(self, outcome: int) -> None:
        self._timer.stop()
        self._context.runner.cancel(_LANE)
        if outcome:
            self._context.settings.setValue(_KEY, json.dumps(asdict(self.paper())))
        super().done(outcome)

    def _spin_box(self, option: Option, value: float) -> QDoubleSpinBox:
        box = QDoubleSpinBox(decimals=int(option.kind == "number"), suffix=_UNITS[option.name])
        box.setToolTip(option.help)
        box.setRange(option.low, option.high)
        box.setSingleStep({"font_size": 0.5, "dpi": 50}.get(option.name, 1))
        box.setValue(value)
        box.valueChanged.connect(self._follow)
        return box

    def _make_buttons(self) -> QDialogButtonBox:
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel, parent=self)
        self.save = buttons.addButton("&Save…", QDialogButtonBox.ButtonRole.AcceptRole)
        self.copy = buttons.addButton("&Copy", QDialogButtonBox.ButtonRole.ActionRole)
        self.save.setDefault(True)
        self.copy.clicked.connect(self._copy)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        return buttons

    def _lay_out(self) -> None:
        form, reset = QFormLayout(), QPushButton("&Reset the Texts", autoDefault=False)
        form.setHorizontalSpacing(12)
        form.addRow("Si&ze", self.preset)
        for option in OPTIONS:
            if option.name in self.numbers:
                form.addRow(option.label, self.numbers[option.name])
        form.addRow("", self._pixels)
        for key, words in _TITLES.items():
            self.texts[key].setCursorPosition(0)
            form.addRow(words, self.texts[key])
        form.addRow("", reset)
        form.addRow("", self.caption)
        form.addRow("", self.grid)
        reset.clicked.connect(self._reset_texts)

        layout = QGridLayout(self)
        layout.addWidget(self.preview, 0, 0, 2, 1)
        layout.addLayout(form, 0, 1)
        layout.addWidget(self._buttons, 1, 1)
        layout.setColumnStretch(0, 1)
        layout.setColumnMinimumWidth(1, 310)
        layout.setHorizontalSpacing(14)
        self.resize(1120, 580)

    def _copy(self) -> None:
        self.copies = True
        self.accept()

    def _reset_texts(self) -> None:
        for key, text in _texts(self._own).items():
            self.texts[key].setText(text)

    def _use_preset(self, index: int) -> None:
        if index < len(PRESETS):  # the last is “Custom”
            _, *values = list(PRESETS.values())[index]
            for name, value in zip(_PRESET_KEYS, values, strict=True):
                self.numbers[name].setValue(value)

    def _follow(self) -> None:
        paper, widths = self.paper(), [width for _, width, *_ in PRESETS.values()]
        with QSignalBlocker(self.preset):
            self.preset.setCurrentIndex([*widths, paper.width].index(paper.width))
        across, down = (int(side * paper.dpi / 25.4) for side in (paper.width, paper.height))
        self._pixels.setText(f"{across:,} × {down:,} pixels as PNG or TIFF")
        try:
            paper.check()
        except PcadeskError as error:
            self._refuse(str(error))
        else:
            self._allow(True)
            self._timer.start()

    def _refuse(self, reason: str) -> None:
        self._timer.stop()
        self._context.runner.cancel(_LANE)
        self._allow(False)
        self.preview.show_answer(QImage(), reason)

    def _allow(self, allowed: bool) -> None:
        self.save.setEnabled(allowed)
        self.copy.setEnabled(allowed)

    def _draw(self) -> None:

        if not self.save.isEnabled():
            return
        work = partial(picture_of, self.figure(), self.preview.fitted(self.paper()))
        self._context.runner.run(_LANE, "", work, self.preview.show_answer, self._failed)

    def _failed(self, error: BaseException) -> None:
        self.preview.show_answer(QImage(), "The figure could not be drawn.")
        show_failure(self, error)


def _texts(figure: Figure) -> dict[str, str]:
    return {"title": figure.title, "x_label": figure.x.label, "y_label": figure.y.label}
