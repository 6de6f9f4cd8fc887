"""The notices in the sidebar, and the banner that says why there is no Result."""

from collections.abc import Sequence

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QFrame, QHBoxLayout, QPushButton, QScrollArea, QSizePolicy, QVBoxLayout, QWidget

from pcadesk.analysis.result import Result
from pcadesk.data.answers.notices import unordered_notices
from pcadesk.gui.app.context import AppContext
from pcadesk.gui.sidebar.remedies import buttons_for
from pcadesk.gui.widgets.basic import discard, made
from pcadesk.gui.widgets.text import muted_label, plain_label, scaled_font
from pcadesk.notices import Notice
from pcadesk.prepare.problems import Remediable

_AMBER = "#Note { background: rgba(230, 159, 0, 36); border: 1px solid rgba(230, 159, 0, 130) }"


class NoticesPanel(QScrollArea):
    def __init__(self, context: AppContext) -> None:
        super().__init__()
        made(self, widgetResizable=True, accessibleName="Notices")
        self._context = context
        self.notices: list[Notice] = []
        self._problem: Exception | None = None
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.hide()
        context.session.on_result.connect(self._follow)
        context.session.on_project.connect(self._follow_problem)

    def sizeHint(self) -> QSize:
        sheet, sidebar = self.widget(), self.parentWidget()
        if not (sheet and sidebar):
            return QSize()
        return QSize(0, min(sheet.heightForWidth(sidebar.width() - 16) + 2, int(sidebar.height() * 0.42)))

    def _follow_problem(self) -> None:
        """An undo can come upon a known problem, or leave one for the last Result, without any fit."""
        if self._context.session.problem is not self._problem:
            self._follow()

    def _follow(self) -> None:
        session, runner = self._context.session, self._context.runner
        self._problem = session.problem
        result: Result | None = None if session.problem else session.result
        if result is not None:
            runner.run(
                "notices",
                "",
                lambda _: sorted(result.notices, key=lambda notice: not notice.wording.leads),
                self._show,
            )
            return
        runner.cancel("notices")
        self._show([])
        if session.problem:  # a survey may have no variables until its answers are given an order
            unordered = unordered_notices(session.project.table, session.project.recipe.roles)
            runner.run("notices", "", lambda _: list(unordered), self._show)

    def _show(self, notices: Sequence[Notice]) -> None:
        if notices == self.notices:
            return
        self.notices = list(notices)
        sheet = QWidget()
        layout = QVBoxLayout(sheet)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(4)
        heading = muted_label(f"Notices ({len(notices)})")
        layout.addWidget(heading)
        for notice in notices:
            layout.addWidget(self._card(notice))
        if old := self.takeWidget():  # its button may be the one whose click is still being handled
            old.deleteLater()
        self.setWidget(sheet)
        self.setVisible(bool(notices))
        self.updateGeometry()

    def _card(self, notice: Notice) -> QFrame:
        card = made(QFrame(), objectName="Note", styleSheet=_AMBER)
        layout = QVBoxLayout(card)
        layout.setContentsMargins(6, 4, 6, 5)
        layout.setSpacing(3)
        words = plain_label(str(notice), wrap=True)
        words.setMinimumWidth(40)
        words.setFont(scaled_font(self.font(), 0.92))
        layout.addWidget(words)
        for button in buttons_for(self._context, notice):
            button.setFont(words.font())
            layout.addWidget(button, alignment=Qt.AlignmentFlag.AlignLeft)
        return card


class ProblemBanner(QFrame):
    def __init__(self, context: AppContext) -> None:
        super().__init__()
        made(self, objectName="Note", styleSheet=_AMBER)
        self._context = context
        self.words = plain_label(wrap=True)
        self.buttons: list[QPushButton] = []
        self._layout = QHBoxLayout(self)
        self._layout.setContentsMargins(8, 5, 8, 5)
        self._layout.addWidget(self.words, 1)
        self.hide()
        for event in (context.session.on_result, context.session.on_project):
            event.connect(self._follow)

    def _follow(self) -> None:
        session = self._context.session
        if session.is_open and not (session.current or session.problem):
            return  # until the fit answers: the plots would jump at each keystroke in an unfinished table
        for button in self.buttons:
            discard(button)
        problem = session.problem
        self.words.setText(str(problem or ""))
        self.buttons = buttons_for(self._context, problem.notice) if isinstance(problem, Remediable) else []
        for button in self.buttons:
            self._layout.addWidget(button)
        self.setVisible(problem is not None)
