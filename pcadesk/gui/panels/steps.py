"""The Steps view: a flow diagram of the method, each stage's numbers, and the cloud of two variables."""

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPen, QPolygonF, QShowEvent
from PySide6.QtWidgets import (
    QAbstractButton,
    QButtonGroup,
    QHBoxLayout,
    QLabel,
    QSizePolicy,
    QVBoxLayout,
    QWidget,
)

from pcadesk.analysis.result import Result
from pcadesk.base.words import sentences
from pcadesk.data.table import Table
from pcadesk.gui.app.context import AppContext
from pcadesk.gui.panels.number_grid import NumberGrid
from pcadesk.gui.panels.panel import ResultPanel, Work
from pcadesk.gui.panels.plot_panel import PlotPanel
from pcadesk.gui.panels.result_sheet import ResultSheet
from pcadesk.gui.widgets.basic import made, tool_button
from pcadesk.gui.widgets.splitters import Splitter
from pcadesk.gui.widgets.text import heading_label, muted_label, scaled_font
from pcadesk.results.steps import WORKED_STEPS, Worked, WorkedStep

_POINT = 11  # pixels by which a stage's arrow sticks out


class StepsPanel(QWidget):
    def __init__(self, context: AppContext) -> None:
        super().__init__()
        self.stages = QButtonGroup(self)
        flow = made(QHBoxLayout(), spacing=0)
        for number, stage in enumerate(WORKED_STEPS):
            button = _StageButton(stage, first=number == 0)
            self.stages.addButton(button, number)
            flow.addWidget(button)
        self.stages.button(0).setChecked(True)
        self.numbers = _StagePanel(context, self.stages)
        self.cloud = PlotPanel(context, "steps_cloud", "directions")
        self.cloud.enlarged.connect(self.numbers.setHidden)
        self.splitter = Splitter(Qt.Orientation.Horizontal, [(54, self.numbers), (46, self.cloud)])
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addLayout(flow)
        layout.addWidget(self.splitter, 1)

    def showEvent(self, event: QShowEvent) -> None:
        self.cloud.make_current()


class _StageButton(QAbstractButton):
    """An arrow that points at the next stage."""

    def __init__(self, stage: WorkedStep, first: bool) -> None:
        super().__init__(checkable=True, text=stage.title)
        self._symbol, self._first = stage.symbol, first
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def sizeHint(self) -> QSize:
        return QSize(100, 3 * self.fontMetrics().height() + 4)

    def paintEvent(self, event: QPaintEvent) -> None:
        box, palette, on = QRectF(self.rect()).adjusted(1, 1, -1, -1), self.palette(), self.isChecked()
        left, top, right, bottom, middle = box.left(), box.top(), box.right(), box.bottom(), box.center().y()
        corners = [
            (left, top),
            (right - _POINT, top),
            (right, middle),
            (right - _POINT, bottom),
            (left, bottom),
            (left if self._first else left + _POINT, middle),
        ]
        edge = palette.highlight() if on or self.underMouse() else palette.mid()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(palette.text() if self.hasFocus() else edge, 1))
            painter.setBrush(palette.highlight() if on else palette.base())
            painter.drawPolygon(QPolygonF([QPointF(*corner) for corner in corners]))
            painter.setPen((palette.highlightedText() if on else palette.text()).color())
            words = f"{self.text()} ({self._symbol})".replace(", ", ",\N{NO-BREAK SPACE}")
            painter.drawText(
                box.adjusted(_POINT + 2, 0, -_POINT, 0),
                Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap,
                words,
            )


class _StagePanel(ResultPanel):
    def __init__(self, context: AppContext, stages: QButtonGroup) -> None:
        super().__init__(context, "steps_numbers")
        self._stages = stages
        self._title, self.explanation = heading_label(), muted_label(wrap=True)
        self.formula = QLabel(textFormat=Qt.TextFormat.RichText, wordWrap=True)
        self.formula.setFont(scaled_font(self.font(), 1.3))
        self.formula.setContentsMargins(8, 0, 8, 2)
        self.explanation.setContentsMargins(8, 0, 8, 6)

        self.grid = NumberGrid(context, "This stage's numbers", digits=6)
        self.copy = tool_button(
            "Copy", lambda: self.grid.copy(whole=True), "Copy these numbers at full precision"
        )
        self.heading.addWidget(self._title, 1)
        self.heading.addWidget(self.copy)
        self.body.addWidget(self.formula)
        self.body.addWidget(self.explanation)
        self.body.addWidget(self.grid, 1)
        stages.idToggled.connect(lambda *_: self.refresh())

    def inputs(self, result: Result) -> object:
        return self._stages.checkedId()

    def work(self, result: Result) -> tuple[str, Work]:
        stage = WORKED_STEPS[self._stages.checkedId()]
        return stage.title, lambda progress: stage.work(result, progress)

    def present(self, content: Worked | None) -> None:
        worked, number = content or Worked("", "", Table.of({})), self._stages.checkedId()
        self._title.setText(f"{number + 1}. {WORKED_STEPS[number].title}")
        self.formula.setText(worked.formula)
        cut = "Only the first rows and columns are shown." if worked.cut else ""
        self.explanation.setText(sentences(worked.explanation, cut))
        self.grid.show_sheet(ResultSheet.of(worked.table))
        self.grid.cells.heads = worked.heads

    def dim(self, dimmed: bool) -> None:
        for widget in (self.grid, self.copy):
            widget.setEnabled(not dimmed)
