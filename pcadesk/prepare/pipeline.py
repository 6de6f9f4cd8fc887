"""The learned way from a table's cells to complete, treated numbers, and back."""

from dataclasses import dataclass

import numpy as np

from pcadesk.base.arrays import Floats, Ints
from pcadesk.base.progress import Progress, part, silent
from pcadesk.data.table import Table
from pcadesk.prepare.censoring import Censoring
from pcadesk.prepare.imputer import Imputer
from pcadesk.prepare.stage import FittedStep, Stage


@dataclass(frozen=True, eq=False)
class Pipeline:
    """In order: censored cells, the leading cell-wise pre-treatments, imputation, the other ones."""

    names: tuple[str, ...]  # of the columns that had the role of variable
    used: Ints  # the places among them of those that were not set aside as empty or undetected
    censoring: Censoring
    before: tuple[FittedStep, ...]
    drop: bool  # rows with a gap get no scores
    imputer: Imputer | None  # a fit that met no gap leaves this until its Model is wanted
    after: tuple[FittedStep, ...]

    @property
    def steps(self) -> tuple[FittedStep, ...]:
        return self.before + self.after

    @property
    def invertible(self) -> bool:
        return all(step.treatment.invert for step in self.steps)

    @property
    def outputs(self) -> Ints:
        """The places among `used` of the columns that the pre-treatments leave."""
        places: Ints = np.arange(len(self.used))
        for step in self.steps:
            places = step.kept(places)
        return places

    def start(self, table: Table, columns: Ints) -> Stage:
        """`columns` are the table's positions for the used names."""
        low, high = self.censoring.low_cells(table, columns), self.censoring.high_cells(table, columns)
        return Stage.of(table, columns, low, high)

    def replay(self, table: Table, columns: Ints, progress: Progress = silent) -> Stage:
        stage = self.start(table, columns).searched(part(progress, 0, 0.2))
        stage = _through(self.before, stage, part(progress, 0.2, 0.4))
        stage = stage.without_infinities().screened(self.drop)
        stage = stage.completed(self.imputer, part(progress, 0.4, 0.7))
        return _through(self.after, stage, part(progress, 0.7, 1))

    def inverted(self, treated: Floats, cells: Floats) -> Floats:
        """Treated rows in original units. `cells` are the same rows as they came in, with gaps filled."""
        inputs = [cells]
        for step in self.steps[:-1]:
            inputs.append(step.apply(inputs[-1]))
        with np.errstate(all="ignore"):
            for step, before in reversed(list(zip(self.steps, inputs, strict=False))):
                if step.treatment.invert:
                    treated = step.treatment.invert(treated, before, step.state)
        return treated[:, self.outputs]


def _through(steps: tuple[FittedStep, ...], stage: Stage, progress: Progress) -> Stage:
    for done, step in enumerate(steps):
        stage = stage.treated(step, part(progress, done / len(steps), (done + 1) / len(steps)))
    return stage
