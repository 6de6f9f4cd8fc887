"""The figure dialog: size, font and titles, beside a live preview."""

import json
from contextlib import suppress
from dataclasses import asdict, replace
from typing import Any

from PySide6.QtCore import QRectF, QSettings, QSignalBlocker, QSizeF, Qt, QTimer
from PySide6.QtGui import QImage, QPainter, QPaintEvent, QPalette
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
    QWidget,
)

from pcadesk.errors import PcadeskError
from pcadesk.gui.desk import Desk
from pcadesk.gui.dialogs.messages import show_failure
from pcadesk.gui.text import plain_label
from pcadesk.gui.widgets import made
from pcadesk.options import Option, settle
from pcadesk.plots.figure import Figure
from pcadesk.plots.plot import Settings, touched
from pcadesk.report.figure_file import OPTIONS, PRESETS, Paper, render

_LANE = "figure preview"
_KEY = "export/paper"
_UNITS = {"width": " mm", "height": " mm", "font_size": " pt", "dpi": " dpi"}
_PRESET_KEYS = ("width", "height", "font_size")
_TITLES = {"title": "&Title", "x_label": "&Horizontal axis", "y_label": "&Vertical axis"}
_MARGIN = 14  # pixels around the paper


def saved_paper(settings: QSettings) -> Paper:
    with suppress(PcadeskError, ValueError, TypeError, AttributeError):  # the settings can be edited by hand
        return Paper(**settle(OPTIONS, json.loads(str(settings.value(_KEY, "{}"))), "A figure"))
    return Paper(**settle(OPTIONS, {}, "A figure"))


class Preview(QWidget):
    """A sheet of paper on a grey table, or the reason why there is none."""

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Preview")
        self.image, self.message = QImage(), "Drawing…"
        self.setMinimumSize(420, 320)

    def show_answer(self, image: QImage, message: str = "") -> None:
        self.image, self.message = image, message
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        room = QRectF(self.rect()).adjusted(_MARGIN, _MARGIN, -_MARGIN, -_MARGIN)
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), self.palette().color(QPalette.ColorRole.Mid))
            if self.message:
                painter.drawText(room, Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap, self.message)
                return
            sheet = QRectF(
                room.topLeft(),
                QSizeF(self.image.size()).scaled(room.size(), Qt.AspectRatioMode.KeepAspectRatio),
            )
            sheet.moveCenter(room.center())
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            painter.drawImage(sheet.toRect(), self.image)


class FigureDialog(QDialog):
    def __init__(self, desk: Desk, own: Figure, view: Settings) -> None:
        """`own` is the figure before the touches that `view` holds."""
        super().__init__(desk.window)
        self.setWindowTitle("Export the figure")
        self.copies = False  # whether it was left by Copy
        self._desk, self._own, self._view = desk, own, view
        self._timer = QTimer(self, singleShot=True, interval=60)
        self._timer.timeout.connect(self._draw)
        paper, shown = saved_paper(desk.settings), _texts(touched(own, view))
        self.preset, self.preview, self._pixels = QComboBox(), Preview(), plain_label()
        self.numbers = {
            o.name: self._spin_box(o, getattr(paper, o.name)) for o in OPTIONS if o.name in _UNITS
        }
        self.texts = {key: QLineEdit(text, clearButtonEnabled=True) for key, text in shown.items()}
        self.caption = QCheckBox("C&aption under the plot")
        self.caption.setChecked(paper.caption)
        self.caption.setEnabled(bool(own.caption))
        self.grid = made(QCheckBox("&Grid lines"), checked=paper.grid, enabled=own.x.grid or own.y.grid)
        self._buttons = self._made_buttons()
        self._lay_out()
        self.preset.addItems([*(f"{words}, {width:g} mm" for words, width, *_ in PRESETS.values()), "Custom"])
        self.preset.activated.connect(self._use_preset)
        for signal in (
            self.caption.toggled,
            self.grid.toggled,
            *(edit.textChanged for edit in self.texts.values()),
        ):
            signal.connect(self._follow)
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
        self._desk.runner.cancel(_LANE)
        if outcome:
            self._desk.settings.setValue(_KEY, json.dumps(asdict(self.paper())))
        super().done(outcome)

    def _spin_box(self, option: Option, value: float) -> QDoubleSpinBox:
        box = QDoubleSpinBox(decimals=int(option.kind == "number"), suffix=_UNITS[option.name])
        box.setToolTip(option.help)
        box.setRange(option.low, option.high)
        box.setSingleStep({"font_size": 0.5, "dpi": 50}.get(option.name, 1))
        box.setValue(value)
        box.valueChanged.connect(self._follow)
        return box

    def _made_buttons(self) -> QDialogButtonBox:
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
        self._pixels.setForegroundRole(QPalette.ColorRole.PlaceholderText)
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
        for _, *values in list(PRESETS.values())[index : index + 1]:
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
        self._desk.runner.cancel(_LANE)
        self._allow(False)
        self.preview.show_answer(QImage(), reason)

    def _allow(self, allowed: bool) -> None:
        self.save.setEnabled(allowed)
        self.copy.setEnabled(allowed)

    def _draw(self) -> None:
        """The layout does not depend on the resolution, so the preview has only the pixels it shows."""
        if not self.save.isEnabled():
            return
        paper, figure, room = self.paper(), self.figure(), self.preview.size()
        fit = min((room.width() - 2 * _MARGIN) / paper.width, (room.height() - 2 * _MARGIN) / paper.height)
        small = replace(paper, dpi=25.4 * fit * self.devicePixelRatioF())
        self._desk.runner.run(
            _LANE,
            "",
            lambda p: QImage.fromData(render(figure, ".png", small, p)),
            self.preview.show_answer,
            self._failed,
        )

    def _failed(self, error: Exception) -> None:
        self.preview.show_answer(QImage(), "The figure could not be drawn.")
        show_failure(self, error)


def _texts(figure: Figure) -> dict[str, str]:
    return {"title": figure.title, "x_label": figure.x.label, "y_label": figure.y.label}
