"""Keeps the Session's Result up to date with its Project."""

from functools import partial

from pcadesk.analysis.analyse import analyse
from pcadesk.analysis.result import Result
from pcadesk.base.errors import PcadeskError
from pcadesk.base.progress import Progress
from pcadesk.data.table import Table
from pcadesk.gui.app.context import AppContext
from pcadesk.gui.widgets.messages import show_failure
from pcadesk.recipe import Recipe

LANE = "fit"


class Fitting:
    def __init__(self, context: AppContext) -> None:
        self._context = context
        self._submitted: tuple[object, object] = (
            None,
            None,
        )  # the table and recipe last handed to the worker
        context.session.on_project.connect(self._follow)

    def _follow(self) -> None:
        session, runner = self._context.session, self._context.runner
        if not session.is_open or session.current:
            self._submitted = (None, None)
            runner.cancel(LANE)
            return
        table, recipe, previous = session.project.table, session.project.recipe, session.result
        if (table, recipe) != self._submitted or not (LANE in runner.jobs or session.problem):
            self._submitted = (table, recipe)
            runner.run(
                LANE, "Fitting", partial(_fitted, table, recipe, previous), session.finish, self._failed
            )

    def _failed(self, error: BaseException) -> None:
        if not isinstance(error, PcadeskError):
            show_failure(self._context.window, error)
            error = PcadeskError(
                "The calculation failed. Undo the last change, or change a setting to try again."
            )
        self._context.session.finish(error)


def precomputed(result: Result) -> Result:
    """With the lazy parts worked out that the window reads on its own thread. Call it on a worker."""
    _ = result.components, result.filled, result.status, result.variable_ids
    return result


def _fitted(table: Table, recipe: Recipe, previous: Result | None, progress: Progress) -> Result:
    return precomputed(analyse(table, recipe, progress, previous))
