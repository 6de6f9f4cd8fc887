"""The sidebar's controls for how many components are kept, and the line that says which rule decided."""

from typing import Any

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QPalette, QResizeEvent
from PySide6.QtWidgets import QDoubleSpinBox, QHBoxLayout, QLabel, QSpinBox, QWidget

from pcadesk.analysis.result import Result
from pcadesk.base.translation import tr
from pcadesk.base.words import rounds_up_to_all
from pcadesk.gui.app.analysis_commands import keep_components
from pcadesk.gui.app.context import AppContext
from pcadesk.gui.widgets.basic import made, tool_button
from pcadesk.recipe import DEFAULT_SHARE, Recipe


class _Reason(QLabel):
    """It sets its own height, which a form with wrapped rows would give to another row."""

    def hasHeightForWidth(self) -> bool:
        return False

    def setText(self, text: str) -> None:
        super().setText(text)
        self._fit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def _fit(self) -> None:
        self.setMinimumHeight(0)  # which a label's own answer would not go below
        self.setFixedHeight(max(self.heightForWidth(self.width()), 0))


class KeptControls(QWidget):
    """`reason` is placed by the caller, since it needs the whole width of the sidebar."""

    def __init__(self, context: AppContext) -> None:
        super().__init__()
        self._context = context
        self._gesture = object()  # a run of clicks on the arrows is one undo step
        self.count = made(
            QSpinBox(), minimum=1, keyboardTracking=False, accessibleName=tr("Components to keep")
        )
        self.count.setToolTip(tr("How many components to keep. You can also drag the cut in the scree plot."))
        self.count.valueChanged.connect(lambda count: self._keep(self._gesture, components=count))
        self.share = made(
            QDoubleSpinBox(), decimals=1, minimum=0.1, maximum=100, keyboardTracking=False, suffix="%"
        )
        self.share.setButtonSymbols(QDoubleSpinBox.ButtonSymbols.NoButtons)  # they would leave it no room
        self.share.setAccessibleName(tr("Share of variance to keep"))
        self.share.setToolTip(
            tr("The share of the variance that is kept. Type one to keep just enough components.")
        )
        self.share.valueChanged.connect(
            lambda share: self._keep(self._gesture, variance=round(share / 100, 3))
        )
        self.automatic = tool_button(
            tr("Auto"), self._toggle, tr("Let pcadesk choose how many components to keep.")
        )
        self.automatic.setCheckable(True)
        self.reason = _Reason(textFormat=Qt.TextFormat.PlainText, wordWrap=True)
        self.reason.setForegroundRole(QPalette.ColorRole.PlaceholderText)
        row = made(QHBoxLayout(self), spacing=3)
        row.setContentsMargins(0, 0, 0, 0)
        for box, stretch in ((self.count, 4), (self.share, 5)):
            box.setMinimumWidth(38)
            row.addWidget(box, stretch)
        row.addWidget(self.automatic)

    def follow(self) -> None:
        session, runner = self._context.session, self._context.runner
        self._show(session.project.recipe, session.result)
        if result := session.current:
            runner.run("kept", "", lambda _: str(result.kept), self.reason.setText)
        elif session.problem or not session.result:
            runner.cancel("kept")
            self.reason.setText("")

    def _toggle(self) -> None:
        """Switching it off holds the number that is shown."""
        self._keep(None, components=None if self.automatic.isChecked() else self.count.value())

    def _keep(self, gesture: object, **choice: Any) -> None:
        keep_components(self._context, self._context.session.project.current, gesture, **choice)

    def _show(self, recipe: Recipe, result: Result | None) -> None:
        count = recipe.components or (result.k if result else 1)
        self.automatic.setChecked(not (recipe.components or recipe.variance))
        with QSignalBlocker(self.count), QSignalBlocker(self.share):
            self.count.setMaximum(max(count, result.rank if result else 1))
            self.count.setValue(count)
            if not result or (recipe.variance and not recipe.components):
                made(self.share, prefix="≥", value=100 * (recipe.variance or DEFAULT_SHARE))
            else:
                share = result.explained_ratio[:count].sum()
                is_rounded_up = rounds_up_to_all(share, count, result.rank)
                made(
                    self.share, prefix=">" * int(is_rounded_up), value=99.9 if is_rounded_up else 100 * share
                )
