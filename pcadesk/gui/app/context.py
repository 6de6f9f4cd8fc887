"""What every part of the window is handed, and the form in which actions are declared."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import TypeVar

from PySide6.QtCore import QSettings
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu

from pcadesk.base.errors import PcadeskError
from pcadesk.gui.app.runner import Runner
from pcadesk.gui.widgets.messages import show_failure
from pcadesk.project.project import Change, Project
from pcadesk.session.session import Session

T = TypeVar("T")
CHANGES = "change"  # the lane of the changes that are too slow for the GUI thread


@dataclass(eq=False)
class AppContext:
    window: QMainWindow  # the parent of dialogs
    session: Session
    runner: Runner
    settings: QSettings  # the user's preferences, as opposed to a project's
    actions: dict[str, QAction] = field(default_factory=dict)  # by command id
    tool: str = "pan"  # what a drag in a plot does: "pan", "box" or "lasso"
    plot_id: str = "scores"  # the plot last shown or touched, which the figure commands act on

    def apply(self, label: str, change: Change, gesture: object = None) -> None:
        """Make a change, or say why it cannot be made."""
        try:
            self.session.apply(label, change, gesture)
        except PcadeskError as error:
            show_failure(self.window, error)

    def apply_slowly(self, label: str, change: Change) -> None:
        """Make a change that may take over 100 ms, off this thread and after those that came before it."""
        history = self.session.history

        def start() -> None:
            if self.session.history is history:
                before = self.session.project
                self.runner.run(CHANGES, label, lambda _: change(before), partial(done, before))

        def done(before: Project, after: Project) -> None:
            if self.session.is_open and self.session.project is before:
                self.session.apply(label, lambda _: after)
            else:  # the user did something else meanwhile, which must not be lost
                start()

        self.runner.after((CHANGES,), start)

    def while_open(self, done: Callable[[T], object]) -> Callable[[T], object]:
        """`done`, unless another table has been opened by the time that its answer comes."""
        history = self.session.history

        def guarded(answer: T) -> None:
            if self.session.history is history:
                done(answer)

        return guarded

    def add(self, *commands: "Command") -> None:
        """Give each command a QAction that is enabled whenever it applies."""
        for command in commands:
            self.actions[command.id] = _Action(self, command)

    def refresh(self, command: str) -> None:
        """For a command that applies or not by something that the Session does not know of."""
        if isinstance(action := self.actions[command], _Action):
            action.refresh()

    def fill(self, menu: QMenu, ids: str) -> QMenu:
        """Add commands to a menu by id, with `-` for a separator."""
        for name in ids.split():
            if name == "-":
                menu.addSeparator()
            else:
                menu.addAction(self.actions[name])
        return menu

    def say(self, message: str) -> None:
        """A passing word in the status bar."""
        self.window.statusBar().showMessage(message, 6000)


def always(context: AppContext) -> bool:
    return True


def has_project(context: AppContext) -> bool:
    return context.session.is_open


def has_result(context: AppContext) -> bool:
    return context.session.current is not None


def has_selected_rows(context: AppContext) -> bool:
    return len(context.session.selection.rows) > 0


@dataclass(frozen=True)
class Command:
    id: str
    text: str
    run: Callable[[AppContext], object]
    enabled: Callable[[AppContext], bool] = has_project
    shortcut: QKeySequence.StandardKey | str = ""
    tip: str = ""


class _Action(QAction):
    def __init__(self, context: AppContext, command: Command) -> None:
        super().__init__(command.text, context.window)
        self._context, self._command = context, command
        self.setObjectName(command.id)
        self.setToolTip(command.tip)
        if isinstance(command.shortcut, str):
            self.setShortcut(command.shortcut)
        else:
            self.setShortcuts(command.shortcut)
        self.triggered.connect(self._run)
        context.window.addAction(self)
        for event in (context.session.on_project, context.session.on_result, context.session.on_selection):
            event.connect(self.refresh)
        self.refresh()

    def refresh(self) -> None:
        self.setEnabled(self._command.enabled(self._context))

    def _run(self) -> None:
        try:
            self._command.run(self._context)
        except PcadeskError as error:
            show_failure(self._context.window, error)
