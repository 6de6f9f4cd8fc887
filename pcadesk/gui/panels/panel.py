"""The frame that panels share: a heading, and content that is worked out off the GUI thread."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from PySide6.QtCore import QTimer
from PySide6.QtGui import QShowEvent

from pcadesk.analysis.result import Result
from pcadesk.base.progress import Progress
from pcadesk.data.table import Table
from pcadesk.gui.app.context import AppContext
from pcadesk.gui.widgets.card import Card

Work = Callable[[Progress], Any]
Export = Callable[[str, Callable[[], Table]], object]  # takes the end of a file's name, and the table's maker


class Same:
    """Compares equal only to another that holds the very same object."""

    def __init__(self, value: object) -> None:
        self.value = value

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Same) and other.value is self.value


class ResultPanel(Card):
    """Shows something worked out from the Result. While hidden it does nothing, and catches up when shown."""

    def __init__(self, context: AppContext, panel_id: str, title: str = "") -> None:
        super().__init__(title)
        self.context, self.session = context, context.session
        self.id = panel_id
        self._lane = f"panel {panel_id}"
        self.result: Result | None = None  # of the content on show, which may lag behind the Session's
        self._requested_key: object = None
        self._presented_key: object = None
        self._dimmer = QTimer(self, singleShot=True, interval=200)  # a quick refit should not flicker
        self._dimmer.timeout.connect(lambda: self.dim(not self.up_to_date))
        self.session.on_start.connect(self.forget)
        session = self.session
        for event in (session.on_project, session.on_result, session.on_selection, session.on_view):
            event.connect(self.refresh)

    def inputs(self, result: Result) -> object:
        """All that the content depends on besides the Result, to be compared with ==."""
        raise NotImplementedError

    def work(self, result: Result) -> tuple[str, Work]:
        """The words for the progress bar, and the job that works out the content."""
        raise NotImplementedError

    def drafts(self, result: Result) -> list[Work]:
        """Jobs that give a part of the content sooner, where the whole is slow."""
        return []

    def present(self, content: Any) -> None:
        """Show what the job gave, or nothing for None."""
        raise NotImplementedError

    def dim(self, dimmed: bool) -> None:
        raise NotImplementedError

    @property
    def analysis_id(self) -> int:
        return self.session.project.current

    @property
    def latest(self) -> Result | None:
        """The Session's Result of this panel's analysis, which may be of an earlier Project."""
        return self.session.fits.latest.get(self.analysis_id) if self.session.is_open else None

    @property
    def up_to_date(self) -> bool:
        if (result := self.latest) is None:
            return True
        return self.session.fresh(self.analysis_id) is result and self._presented_key == self._key(result)

    def view_settings(self, view: str) -> Mapping[str, Any]:
        """As the Project has them; none while nothing is open."""
        return self.session.project.views.get(view, {}) if self.session.is_open else {}

    def refresh(self) -> None:
        result, runner = self.latest, self.context.runner
        if self.result and not result:  # another analysis, which is not fitted yet
            self.forget()
        key = self._key(result) if result else None
        if result is None or key == self._presented_key or not self.isVisible():
            runner.cancel(self._lane)
        elif key != self._requested_key or self._lane not in runner.jobs:
            done, drafted = partial(self._finished, result, key), partial(self._finished, result, None)
            runner.run(self._lane, *self.work(result), done, drafts=self.drafts(result), drafted=drafted)
        self._requested_key = key
        self._dim_if_stale()

    def forget(self) -> None:
        """Show nothing, hidden or not: the content would mislead, and would keep its table in memory."""
        self.result = self._presented_key = self._requested_key = None
        self.present(None)

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()

    def _key(self, result: Result) -> object:
        return Same(result), self.inputs(result)

    def _finished(self, result: Result, key: object, content: Any) -> None:
        self.result, self._presented_key = result, key
        self.present(content)
        self._dim_if_stale()

    def _dim_if_stale(self) -> None:
        if self.up_to_date:
            self._dimmer.stop()
            self.dim(False)
        elif not self._dimmer.isActive():
            self._dimmer.start()
