"""The Steps view: a flow diagram of the method, each stage's numbers, and the cloud of two variables."""

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPalette, QPen, QPolygonF, QShowEvent
from PySide6.QtWidgets import (
    QAbstractButton,
    QButtonGroup,
    QHBoxLayout,
    QLabel,
    QSizePolicy,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from pcadesk.analysis.result import Result
from pcadesk.analysis.stages import STAGES, Stage, Worked
from pcadesk.data.table import Table
from pcadesk.gui.canvas.painting import scaled_font
from pcadesk.gui.desk import Desk
from pcadesk.gui.panels.number_grid import NumberGrid, Sheet
from pcadesk.gui.panels.panel import ResultPanel, Work
from pcadesk.gui.panels.plot_panel import PlotPanel
from pcadesk.gui.splitters import Splitter
from pcadesk.gui.text import heading_label, plain_label
from pcadesk.gui.widgets import made

_POINT = 11  # pixels by which a stage's arrow sticks out


class StepsPanel(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.stages = QButtonGroup(self)
        flow = made(QHBoxLayout(), spacing=0)
        for number, stage in enumerate(STAGES):
            button = _StageButton(stage, first=number == 0)
            self.stages.addButton(button, number)
            flow.addWidget(button)
        self.stages.button(0).setChecked(True)
        self.numbers = _StagePanel(desk, self.stages)
        self.cloud = PlotPanel(desk, "Steps cloud", "directions")
        self.cloud.enlarged.connect(self.numbers.setHidden)
        split = Splitter(Qt.Orientation.Horizontal, [(54, self.numbers), (46, self.cloud)])
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addLayout(flow)
        layout.addWidget(split, 1)

    def showEvent(self, event: QShowEvent) -> None:
        self.cloud.make_current()


class _StageButton(QAbstractButton):
    """An arrow that points at the next stage."""

    def __init__(self, stage: Stage, first: bool) -> None:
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
        ]
        corners.append((left + _POINT * (not self._first), middle))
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
    def __init__(self, desk: Desk, stages: QButtonGroup) -> None:
        super().__init__(desk, "Steps numbers")
        self._stages = stages
        self._title, self.explanation = heading_label(), plain_label(wrap=True)
        self.formula = QLabel(textFormat=Qt.TextFormat.RichText, wordWrap=True)
        self.formula.setFont(scaled_font(self.font(), 1.3))
        self.formula.setContentsMargins(8, 0, 8, 2)
        self.explanation.setContentsMargins(8, 0, 8, 6)
        self.explanation.setForegroundRole(QPalette.ColorRole.PlaceholderText)
        self.grid = NumberGrid(desk, "This stage's numbers", digits=6)
        self.copy = made(QToolButton(), text="Copy", toolTip="Copy these numbers at full precision")
        self.copy.clicked.connect(lambda: self.grid.copy(whole=True))
        self.heading.addWidget(self._title, 1)
        self.heading.addWidget(self.copy)
        for widget in (self.formula, self.explanation, self.grid):
            self.body.addWidget(widget, int(widget is self.grid))
        stages.idToggled.connect(lambda *_: self.refresh())

    def inputs(self, result: Result) -> object:
        return self._stages.checkedId()

    def work(self, result: Result) -> tuple[str, Work]:
        stage = STAGES[self._stages.checkedId()]
        return stage.title, lambda progress: stage.work(result, progress)

    def present(self, content: Worked | None) -> None:
        worked, number = content or Worked("", "", Table.of({})), self._stages.checkedId()
        self._title.setText(f"{number + 1}. {STAGES[number].title}")
        self.formula.setText(worked.formula)
        self.explanation.setText(
            worked.explanation + " Only the first rows and columns are shown." * worked.cut
        )
        self.grid.show_sheet(Sheet.of(worked.table))
        self.grid.cells.heads = worked.heads

    def dim(self, dimmed: bool) -> None:
        for widget in (self.grid, self.copy):
            widget.setEnabled(not dimmed)
