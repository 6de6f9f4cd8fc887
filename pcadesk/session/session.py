"""The Session: the history of Projects, the selection and the latest Result."""

from dataclasses import replace
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike

from pcadesk.analysis.result import Result
from pcadesk.base.arrays import NO_IDS, Ints
from pcadesk.base.errors import PcadeskError
from pcadesk.plots.parts.plot import Scene
from pcadesk.project.project import Change, Project
from pcadesk.session.document import Document
from pcadesk.session.event import Event
from pcadesk.session.history import History
from pcadesk.session.selection import Mode, Selection, ascending, carried_over, combine, within


class Session:
    """Used from one thread only. Jobs are handed the immutable values that it holds."""

    def __init__(self) -> None:
        self.on_project, self.on_result, self.on_selection = Event(), Event(), Event()
        self.on_start = Event()  # something was opened or closed; it comes before the other three
        self.on_view = Event()  # a zoom, a tab, the sort order or the filter changed, and nothing else
        self.document = Document()
        self.result: Result | None = None  # the latest, which may be of an earlier Project
        self.problem: PcadeskError | None = None  # why the Project has no Result
        self.selection = Selection()
        self.hidden_rows = NO_IDS  # the ids that the table's filter hides
        self._gesture: object = None

    @property
    def history(self) -> History | None:
        return self.document.history

    @property
    def path(self) -> Path | None:
        return self.document.path

    @property
    def revision(self) -> object:
        """Changes with every undo step, and not with a zoom. Compare it with `is`."""
        return self.history and self.history.revision

    @property
    def is_open(self) -> bool:
        return self.history is not None

    @property
    def project(self) -> Project:
        if self.history is None:
            raise PcadeskError("No table is open.")
        return self.history.project

    @property
    def modified(self) -> bool:
        return self.is_open and self.revision is not self.document.saved_revision

    @property
    def current(self) -> Result | None:
        """The Result, if it is of the table and the settings as they are now."""
        result = self.result
        fresh = result and result.table is self.project.table and result.recipe is self.project.recipe
        return result if fresh else None

    @property
    def target_rows(self) -> Ints:
        """The ids that a command acts on: the selected rows, less those that the filter hides."""
        rows, hidden = self.selection.rows, self.hidden_rows
        return rows[np.isin(rows, hidden, invert=True, kind="table")] if len(hidden) else rows

    def open(
        self,
        project: Project,
        result: Result | None = None,
        path: Path | None = None,
        saved: bool = True,
        stamp: str = "",
    ) -> None:
        """Start a new Document. `saved` is false for work that exists in no file, such as recovered work."""
        history = History(project)
        self._start(Document(history, path, stamp, history.revision if saved else None), result)

    def close(self) -> None:
        self._start(Document(), None)

    def apply(self, label: str, change: Change, gesture: object = None) -> None:
        """Every undoable change goes through here. Successive ones with one `gesture` are one step."""
        before = self.project
        after = change(before)
        if after is before or self.history is None:
            return
        flipped = after.recipe.orientation is not before.recipe.orientation
        # While a refit is due, the Recipe already holds newer directions than the screen.
        if _needs_refit(before, after) and not flipped and (on_screen := self.current):
            after = after.with_recipe(orientation=on_screen.orientation())
        self.history.push(label, after, merge=gesture is not None and gesture is self._gesture)
        self._gesture = gesture
        self._moved(before)

    def adjust_view(self, change: Change) -> None:
        """For a zoom, a tab or a sort order. It is saved, but is no undo step and no unsaved change."""
        if self.history and change(self.project) is not self.project:
            self.history.amend(change)
            self.on_view.emit()

    def hide_rows(self, ids: Ints) -> None:
        if ids is not self.hidden_rows:
            self.hidden_rows = ids
            self.on_view.emit()

    def undo(self) -> None:
        self._step(-1)

    def redo(self) -> None:
        self._step(1)

    def mark_saved(self, revision: object, path: Path, stamp: str) -> None:
        """`revision` is the one that was written. There may have been further edits during the save."""
        self.document.saved_revision, self.document.path, self.document.stamp = revision, path, stamp
        self._gesture = None
        self.on_project.emit()

    def finish(self, outcome: Result | PcadeskError) -> None:
        """Take the answer to the current Project."""
        if isinstance(outcome, PcadeskError):
            self.problem = outcome
        else:
            self.result, self.problem = outcome, None
        self.on_result.emit()

    def select(
        self, rows: ArrayLike | None = None, columns: ArrayLike | None = None, mode: Mode = "replace"
    ) -> None:
        """Combine a gesture's ids with the selection. None leaves that side of it as it is."""
        now = replace(self.selection, cell=None)
        if rows is not None:
            now = replace(now, rows=combine(now.rows, rows, mode), new_sample=None)
        if columns is not None:
            now = replace(now, columns=combine(now.columns, columns, mode))
        columns_last = len(now.columns) > 0 and (rows is None or not len(now.rows))
        self._select(replace(now, columns_last=columns_last))

    def aim_at_rows(self) -> None:
        """For a menu on the selected rows: its commands mean those, though variables were selected since."""
        if self.selection.columns_last and len(self.selection.rows):
            self._select(replace(self.selection, columns_last=False))

    def select_new_sample(self, place: int) -> None:
        self._select(replace(self.selection, rows=NO_IDS, cell=None, new_sample=place, columns_last=False))

    def go_to_cell(self, row_id: int, column_id: int) -> None:
        rows, columns = ascending([row_id]), ascending([column_id])
        self._select(Selection(rows, columns, (row_id, column_id), self.selection.compared))

    def compare_with(self, rows: ArrayLike) -> None:
        self._select(replace(self.selection, compared=ascending(rows), cell=None))

    def _select(self, selection: Selection) -> None:
        if self.result and self.result.table is not self.project.table:  # the plots may show what is gone
            selection = within(selection, self.project.table)
        self.selection = selection
        self.on_selection.emit()

    def _start(self, document: Document, result: Result | None) -> None:
        self.document, self.result, self.hidden_rows = document, result, NO_IDS
        self.problem, self.selection, self._gesture = None, Selection(), None
        for event in (self.on_start, self.on_project, self.on_result, self.on_selection):
            event.emit()

    def _step(self, steps: int) -> None:
        if self.history:
            before, self._gesture = self.project, None
            self.history.move(steps)
            self._moved(before)

    def _moved(self, before: Project) -> None:
        selection = self.selection
        if _needs_refit(before, self.project):
            self.problem = None
        self.selection = carried_over(selection, before, self.project)
        self.on_project.emit()
        if self.selection is not selection:
            self.on_selection.emit()


def _needs_refit(before: Project, after: Project) -> bool:
    return after.table is not before.table or after.recipe is not before.recipe


def scene_of(session: Session, result: Result) -> Scene:
    """What plots are drawn from, as the Session has it now."""
    now = session.selection
    return Scene(session.project, result, now.rows, now.compared, new_sample=now.new_sample)
