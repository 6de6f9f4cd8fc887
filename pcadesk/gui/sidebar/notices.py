"""The notices in the sidebar, and the banner that says why there is no Result."""

import json
from collections.abc import Sequence
from functools import partial
from zlib import crc32

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFrame, QGridLayout, QHBoxLayout, QPushButton, QVBoxLayout, QWidget

from pcadesk.analysis.result import Result
from pcadesk.base.translation import tr
from pcadesk.data.answers.notices import unordered_notices
from pcadesk.gui.app.context import AppContext
from pcadesk.gui.sidebar.remedies import buttons_for
from pcadesk.gui.widgets.basic import as_link, discard, fold_button, made, tool_button
from pcadesk.gui.widgets.column import Column
from pcadesk.gui.widgets.icons import icon_button
from pcadesk.gui.widgets.text import plain_label
from pcadesk.notices import Notice
from pcadesk.notices.importance import by_importance, is_routine
from pcadesk.prepare.problems import Remediable
from pcadesk.project.panel import Settings

_TINTED = "#Note {{ background: rgba({0}, 28); border: 1px solid rgba({0}, 85); border-radius: 4px }}"
_AMBER, _GREY = _TINTED.format("230, 159, 0"), _TINTED.format("150, 155, 160")
_NOTE = "Note"  # not shown
_BLANK = "\N{NO-BREAK SPACE}"
_Align = Qt.AlignmentFlag
_VIEW = "notices"


class NoticesPanel(QWidget):
    changed = Signal()  # it may need another height

    def __init__(self, context: AppContext) -> None:
        super().__init__()
        self._context = context
        self.notices: list[Notice] = []  # with the dismissed ones
        self._listed: list[Notice] = []
        self._problem: Exception | None = None
        self.fold = fold_button("", lambda: self._adjust(folded=not self.fold.isChecked() or None))
        self.restore = tool_button(
            "", lambda: self._adjust(dismissed=None, folded=None), tr("Show the dismissed notices again")
        )
        self.restore.setAutoRaise(True)
        self.enlarge = made(icon_button("enlarge", tr("Show all the notices at once")), checkable=True)
        self.enlarge.setFixedHeight(self.fold.sizeHint().height())
        self.enlarge.toggled.connect(self.changed)
        self.cards = Column(tr("Notices"), QWidget())
        self._lay_out()
        self.hide()
        context.session.on_start.connect(lambda: self.enlarge.setChecked(False))
        context.session.on_result.connect(self._follow)
        context.session.on_project.connect(self._follow_problem)
        for event in (context.session.on_project, context.session.on_view):
            event.connect(self._arrange)

    def fit_into(self, share: int, whole: int) -> None:
        """It takes no more than it fills. If it overflows its `share`, it can take the `whole` height."""
        wanted, sheet = self.fold.sizeHint().height() + 4, self.cards.widget()
        if sheet and not self.cards.isHidden():
            wanted += sheet.heightForWidth(self.width() - self.cards.verticalScrollBar().sizeHint().width())
        if wanted <= share:
            self.enlarge.setChecked(False)
        self.enlarge.setVisible(wanted > share)
        self.setFixedHeight(whole if self.enlarge.isChecked() else min(wanted, share))

    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.size().width() != event.oldSize().width():
            self.changed.emit()

    def _lay_out(self) -> None:
        heading, layout = QHBoxLayout(), made(QVBoxLayout(self), spacing=2)
        heading.addWidget(self.fold)
        heading.addStretch()
        heading.addWidget(self.restore)
        heading.addWidget(self.enlarge)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addLayout(heading)
        layout.addWidget(self.cards, 1)

    @property
    def _view(self) -> Settings:
        session = self._context.session
        return session.project.views.get(_VIEW, {}) if session.is_open else {}

    @property
    def _dismissed(self) -> list[str]:
        saved = self._view.get("dismissed")
        return saved if isinstance(saved, list) else []

    def _adjust(self, **settings: object) -> None:
        self._context.session.adjust_view(lambda project: project.with_view(_VIEW, **settings))

    def _dismiss(self, notice: Notice) -> None:
        self.fold.setFocus()  # or Qt would pass the focus to whatever comes next
        self._adjust(dismissed=[*self._dismissed, _key(notice)])

    def _follow_problem(self) -> None:
        """An undo can come upon a known problem, or leave one for the last Result, without any fit."""
        if self._context.session.problem is not self._problem:
            self._follow()

    def _follow(self) -> None:
        session, runner = self._context.session, self._context.runner
        self._problem = session.problem
        result: Result | None = None if session.problem else session.result
        if result is not None:
            runner.run("notices", "", lambda _: by_importance(result.notices), self._show)
            return
        runner.cancel("notices")
        self._show([])
        if session.problem:  # a survey may have no variables until its answers are given an order
            unordered = unordered_notices(session.project.table, session.project.recipe.roles)
            runner.run("notices", "", lambda _: list(unordered), self._show)

    def _show(self, notices: Sequence[Notice]) -> None:
        self.notices = list(notices)
        self._arrange()

    def _arrange(self) -> None:
        dismissed, unfolded = self._dismissed, self._view.get("folded") is not True
        listed = [notice for notice in self.notices if not dismissed or _key(notice) not in dismissed]
        if listed != self._listed:
            self._list(listed)
        self.fold.setText(tr("Notices ({count})", count=len(listed)))
        self.fold.setChecked(unfolded)
        self.restore.setText(tr("{count} dismissed", count=len(self.notices) - len(listed)))
        self.restore.setVisible(len(listed) < len(self.notices))
        self.cards.setVisible(unfolded and bool(listed))
        self.setVisible(bool(self.notices))
        self.changed.emit()

    def _list(self, notices: list[Notice]) -> None:
        self._listed, sheet = notices, QWidget()
        layout = made(QVBoxLayout(sheet), spacing=4)
        layout.setContentsMargins(0, 0, 0, 0)
        for notice in notices:
            layout.addWidget(self._card(notice))
        layout.addStretch()
        if old := self.cards.takeWidget():  # its button may be the one whose click is still being handled
            old.deleteLater()
        self.cards.setWidget(sheet)

    def _card(self, notice: Notice) -> QFrame:
        """A lone button stands at the end of the last line, where the sentence keeps room for it."""
        card = made(QFrame(), objectName=_NOTE, styleSheet=_GREY if is_routine(notice) else _AMBER)
        layout = made(QGridLayout(card), verticalSpacing=4, horizontalSpacing=0)
        layout.setContentsMargins(7, 3, 1, 4)
        words = made(plain_label(str(notice), wrap=True), minimumWidth=40, alignment=_Align.AlignBottom)
        layout.addWidget(words, 0, 0)
        dismiss = tool_button("×", partial(self._dismiss, notice), tr("Dismiss this notice"))
        layout.addWidget(made(dismiss, autoRaise=True, fixedSize=QSize(16, 16)), 0, 1, _Align.AlignTop)
        buttons = buttons_for(self._context, notice)
        if len(buttons) == 1:
            spaces = as_link(buttons[0]).sizeHint().width() // self.fontMetrics().horizontalAdvance(_BLANK)
            words.setText(f"{notice} {_BLANK * (spaces + 3)}")
            layout.addWidget(buttons.pop(), 0, 0, _Align.AlignBottom | _Align.AlignRight)
        for row, button in enumerate(buttons, 1):
            layout.addWidget(button, row, 0, 1, 2, _Align.AlignLeft)
        return card


def _key(notice: Notice) -> str:
    """A dismissed notice comes back when it has something else to say."""
    return f"{notice.id}:{crc32(json.dumps(dict(notice.params), sort_keys=True, default=str).encode()):08x}"


class ProblemBanner(QFrame):
    def __init__(self, context: AppContext) -> None:
        super().__init__()
        made(self, objectName=_NOTE, styleSheet=_AMBER)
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
