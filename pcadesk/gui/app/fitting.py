"""Keeps the Results of the analyses that are in view up to date with the Project."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from pcadesk.analysis.analyse import analyse, preview, restore
from pcadesk.analysis.result import Result
from pcadesk.base.errors import PcadeskError
from pcadesk.base.progress import Progress
from pcadesk.base.translation import tr
from pcadesk.gui.app.context import AppContext
from pcadesk.gui.widgets.messages import show_failure
from pcadesk.session.fits import Inputs, inputs_of
from pcadesk.session.session import Session

LANE = "fit"  # of the current analysis. To wait for it is to wait for the others too.
_OTHERS = f"{LANE}_others"  # one at a time, since each may need as much memory as the table


class Fitting:
    def __init__(self, context: AppContext) -> None:
        self._context, self._session = context, context.session
        self._submitted: dict[str, tuple[int, Inputs]] = {}  # by lane
        self._session.on_project.connect(self._follow)
        self._session.on_watch.connect(self._fit_others)

    def _follow(self) -> None:
        session = self._session
        self._submit(LANE, [due for due in session.unfitted if due == session.project.current])
        self._fit_others()

    def _fit_others(self) -> None:
        session = self._session
        due = [each for each in session.unfitted if each != session.project.current]
        under_way = self._submitted.get(_OTHERS, (None,))[0]
        self._submit(_OTHERS, sorted(due, key=lambda each: each != under_way))

    def _submit(self, lane: str, due: list[int]) -> None:
        """Fits the first of these analyses."""
        session, runner = self._session, self._context.runner
        if not due:
            self._submitted.pop(lane, None)
            runner.cancel(lane)
            return
        job = due[0], inputs_of(session.project, due[0])
        if job != self._submitted.get(lane) or lane not in runner.jobs:
            self._submitted[lane] = job
            done, failed = partial(self._finished, *job), partial(self._failed, *job)
            runner.run(lane, tr("Fitting"), fit_job(session, due[0], early=lane == LANE), done, failed)

    def _finished(self, analysis_id: int, inputs: Inputs, outcome: Result | PcadeskError) -> None:
        if self._session.has_inputs(analysis_id, inputs):
            self._session.finish(outcome, analysis_id)
            if isinstance(outcome, Result) and outcome.recipe is not inputs[1]:  # only a preview
                return self._follow()
        return self._fit_others()

    def _failed(self, analysis_id: int, inputs: Inputs, error: BaseException) -> None:
        self._finished(analysis_id, inputs, as_problem(self._context, error))


def as_problem(context: AppContext, error: BaseException) -> PcadeskError:
    """A failure that is not about the data is shown with its details."""
    if isinstance(error, PcadeskError):
        return error
    show_failure(context.window, error)
    return PcadeskError(tr("The calculation failed. Undo the last change, or change a setting to try again."))


def fit_job(session: Session, analysis_id: int, early: bool = False) -> Callable[[Progress], Result]:
    """Work for a worker. It uses the saved model, if the analysis is still as it was saved.

    With `early`, it may give a preview, where nothing is on show yet.
    """
    project, fits = session.project, session.fits
    table, recipe = inputs_of(project, analysis_id)
    model, previous = fits.known(project, analysis_id).model, fits.latest.get(analysis_id)

    def work(progress: Progress) -> Result:
        if model:
            with suppress(PcadeskError):  # a model that does not belong to these data is made again
                return precomputed(restore(table, recipe, model, progress))
        shown = preview(table, recipe, progress) if early and not previous else None
        return precomputed(shown or analyse(table, recipe, progress, previous))

    return work


def precomputed(result: Result) -> Result:
    """With the lazy parts worked out that the window reads on its own thread. Call it on a worker."""
    _ = result.components, result.filled, result.status, result.variable_ids, result.variable_columns
    result.orientation()
    return result
