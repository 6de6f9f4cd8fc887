"""The sidebar's controls for the Recipe."""

from functools import partial
from typing import Any

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import (
    QFormLayout,
    QHBoxLayout,
    QPushButton,
    QSizePolicy,
    QSpinBox,
    QToolButton,
    QWidget,
)

from pcadesk.analysis.result import Result
from pcadesk.base.options import Option
from pcadesk.base.words import counted, shortened
from pcadesk.gui.app.context import AppContext
from pcadesk.gui.widgets.basic import made
from pcadesk.gui.widgets.controls import Control
from pcadesk.gui.widgets.text import unmnemonic
from pcadesk.prepare.treatments import TREATMENTS
from pcadesk.recipe import DEFAULT_SHARE, SETTINGS, Recipe

_FOLDED = ("convention", "non_detects", "missing_rank")
_SHORT = {"missing": "Gaps", "missing_rank": "Gap rank"}  # the sidebar is narrow


class SettingsPanel(QWidget):
    def __init__(self, context: AppContext) -> None:
        super().__init__()
        self._context, self._session = context, context.session
        self._turning = object()
        options = (
            SETTINGS["scale"],
            SETTINGS["missing"],
            SETTINGS["rotate"],
            SETTINGS["convention"],
            SETTINGS["non_detects"],
            SETTINGS["missing_rank"],
        )
        self.controls = {option.name: Control(option, partial(self._set, option)) for option in options}
        self.treatments = made(QPushButton(), toolTip="Logarithms, normalisation, SNV, derivatives and more.")
        self.treatments.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.treatments.clicked.connect(lambda: context.actions["treatments"].trigger())
        self.more = made(QToolButton(), text="More settings", checkable=True, autoRaise=True)
        self.more.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self.more.toggled.connect(self._unfold)
        self._form = form = QFormLayout(self)
        form.setContentsMargins(0, 0, 0, 0)
        form.setVerticalSpacing(4)
        form.addRow("Pre-treat", self.treatments)
        self._add("scale", "missing")
        form.addRow("Keep", self._keep_row())
        self._add("rotate")
        form.addRow(self.more)
        self._add(*_FOLDED)
        self._unfold(False)
        for event in (self._session.on_project, self._session.on_result):
            event.connect(self._follow)

    def _add(self, *names: str) -> None:
        for name in names:
            self._form.addRow(_SHORT.get(name, self.controls[name].option.label), self.controls[name].widget)

    def _keep_row(self) -> QHBoxLayout:
        self.count = made(QSpinBox(), minimum=1, keyboardTracking=False, accessibleName="Components to keep")
        self.count.setToolTip("How many components to keep. You can also drag the cut in the spectrum.")
        self.count.valueChanged.connect(lambda count: self._keep(components=count))
        self.share = made(QSpinBox(), minimum=1, maximum=100, keyboardTracking=False, suffix="%", prefix="≥ ")
        self.share.setAccessibleName("Share of variance to keep")
        self.share.setToolTip("Keep the fewest components that reach this share of the variance.")
        self.share.valueChanged.connect(lambda share: self._keep(components=None, variance=share / 100))
        row = QHBoxLayout()
        row.addWidget(self.count, 2)
        row.addWidget(self.share, 3)
        return row

    def _unfold(self, shown: bool) -> None:
        self.more.setArrowType(Qt.ArrowType.DownArrow if shown else Qt.ArrowType.RightArrow)
        for name in _FOLDED:
            self._form.setRowVisible(self.controls[name].widget, shown)

    def _set(self, option: Option, value: Any) -> None:
        self._context.apply(
            f"Change {option.label}", lambda project: project.with_recipe(**{option.name: value})
        )

    def _keep(self, **changes: Any) -> None:
        self._context.apply(
            "Choose Components", lambda project: project.with_recipe(**changes), self._turning
        )

    def _follow(self) -> None:
        if not self._session.is_open:
            return
        recipe, result = self._session.project.recipe, self._session.result
        for name, control in self.controls.items():
            control.show_value(getattr(recipe, name))
        titles = [TREATMENTS[step.id].title for step in recipe.treatments]
        self.treatments.setText(unmnemonic(f"{_in_short(titles)}…"))
        self.treatments.setAccessibleDescription(", then ".join(titles))
        self.controls["missing_rank"].widget.setEnabled(recipe.missing == "iterative")
        self._show_kept(recipe, result)

    def _show_kept(self, recipe: Recipe, result: Result | None) -> None:
        count = recipe.components or (result.k if result else 1)
        with QSignalBlocker(self.count), QSignalBlocker(self.share):
            self.count.setMaximum(max(count, result.rank if result else 1))
            self.count.setValue(count)
            if not recipe.components:
                self.share.setValue(round(100 * (recipe.variance or DEFAULT_SHARE)))
            elif result:
                self.share.setValue(int(100 * result.explained_ratio[:count].sum() + 1e-9))


def _in_short(titles: list[str]) -> str:
    if not titles:
        return "None"
    return shortened(titles[0], 18) if len(titles) == 1 else counted(len(titles), "step")
