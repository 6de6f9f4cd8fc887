"""A table's numbers part of the way through the pipeline, and the moves that take them further."""

from dataclasses import dataclass, replace
from enum import IntEnum

import numpy as np

from pcadesk.base.arrays import Floats, Ints, Mask
from pcadesk.base.progress import Progress, part, silent
from pcadesk.data.categorical import Categorical
from pcadesk.data.table import Table
from pcadesk.linalg.matrix import NO_CELLS, Cells, Matrix
from pcadesk.prepare.imputer import Imputer
from pcadesk.prepare.treatments import TREATMENTS, Treatment
from pcadesk.prepare.treatments.treatment import State


class Status(IntEnum):
    """Why a row is not in the fit. From EMPTY on, it has no scores either."""

    FITTED = 0
    EXCLUDED = 1
    SUPPLEMENTARY = 2
    EMPTY = 3
    INCOMPLETE = 4
    INFINITE = 5
    IMPOSSIBLE = 6


_WORDS = (
    "",
    "excluded",
    "supplementary",
    "mostly empty",
    "missing values",
    "infinite value",
    "cannot be treated",
)


def status_texts(codes: Ints) -> Categorical:
    return Categorical(codes.astype(np.int32), _WORDS)


@dataclass(frozen=True, eq=False)
class FittedStep:
    """A pre-treatment with its options, and what it learned."""

    id: str
    state: State

    @property
    def treatment(self) -> Treatment:
        return TREATMENTS[self.id]

    def apply(self, values: Floats) -> Floats:
        with np.errstate(all="ignore"):
            return self.treatment.apply(values, self.state)

    def kept(self, columns: Ints) -> Ints:
        return columns[self.state.get("columns", slice(None))]


@dataclass(frozen=True, eq=False)
class Stage:
    """Cells are numbered by the matrix's columns in `gaps`, and by the table's in the others."""

    matrix: Matrix
    columns: Ints  # the position in the table of each of the matrix's columns
    faults: Ints  # for each row, 0 or the Status that leaves it without scores
    gaps: Cells = NO_CELLS
    non_detects: Cells = NO_CELLS
    above_limit: Cells = NO_CELLS
    filled: Cells = NO_CELLS  # in the units that the cells had when they were filled
    refused: Cells = NO_CELLS  # infinities, and values that a pre-treatment cannot take

    @classmethod
    def of(cls, table: Table, columns: Ints, low: Cells, high: Cells) -> "Stage":
        """`low` and `high` are the stand-ins for censored cells, by place among `columns`."""
        return cls(
            Matrix.of_table(table, columns).patched(low).patched(high),
            columns,
            np.zeros(table.n_rows, np.int8),
            non_detects=_in_table(low, columns),
            above_limit=_in_table(high, columns),
        )

    @property
    def usable(self) -> Mask:
        return self.faults == 0

    def estimated(self, places: Ints) -> Cells:
        """The filled gaps of these of the matrix's columns, by place among them."""
        width = int(max(self.columns.max(), self.filled.columns.max(initial=0))) + 1
        return self.filled.in_columns(self.columns[places], width)

    def searched(self, progress: Progress = silent) -> "Stage":
        """With the gaps found. Infinities are among them until the rows are screened."""
        return replace(self, gaps=self.matrix.find(lambda values: ~np.isfinite(values), progress))

    def with_columns(self, places: Ints) -> "Stage":
        gaps = self.gaps.in_columns(places, self.matrix.width)
        return replace(self, matrix=self.matrix.select(places), columns=self.columns[places], gaps=gaps)

    def without_infinities(self) -> "Stage":
        return self._refusing(self.gaps[np.isinf(self.gaps.values)], Status.INFINITE)

    def screened(self, drop: bool) -> "Stage":
        """Sets aside the rows that are mostly empty, or with `drop` all that have a gap."""
        if not len(self.gaps):
            return self
        counts = np.bincount(self.gaps.rows, minlength=self.matrix.n_rows)
        if drop:
            lacking = np.where(counts > 0, Status.INCOMPLETE, 0)
        else:
            lacking = np.where(2 * counts > self.matrix.width, Status.EMPTY, 0)
        return replace(self, faults=np.where(self.usable, lacking, self.faults).astype(np.int8))

    def treated(self, step: FittedStep, progress: Progress = silent) -> "Stage":
        if "columns" in step.state:
            return self.with_columns(step.state["columns"])
        matrix = self.matrix.converted(step.apply, part(progress, 0, 0.8), step.treatment.least_rows)
        spoilt = matrix.find(lambda values: ~np.isfinite(values), part(progress, 0.8, 1))
        spoilt = spoilt[self.usable[spoilt.rows]]
        if step.treatment.cellwise:  # gaps and infinities came in as such, and are dealt with later
            spoilt = spoilt[~np.isin(self._numbered(spoilt), self._numbered(self.gaps), assume_unique=True)]
        elif len(spoilt):
            spoilt = self._blamed(step, np.unique(spoilt.rows))
        return replace(self._refusing(spoilt, Status.IMPOSSIBLE), matrix=matrix)

    def completed(self, imputer: Imputer | None, progress: Progress = silent) -> "Stage":
        gaps = self.gaps[self.usable[self.gaps.rows]]
        if not (imputer and len(gaps)):
            return self
        filled = imputer.fill(self.matrix, gaps, progress)
        matrix = self.matrix.patched(filled)
        return replace(self, matrix=matrix, gaps=NO_CELLS, filled=_in_table(filled, self.columns))

    def _blamed(self, step: FittedStep, rows: Ints) -> Cells:
        """The cells that spoilt these rows, or else the first of each."""
        values, refuses = self.matrix.read(rows), step.treatment.refuses
        blamed = refuses(values, step.state) if refuses else np.zeros(values.shape, bool)
        blamed[:, 0] |= ~blamed.any(axis=1)
        places, columns = np.nonzero(blamed)
        return Cells(rows[places], columns, values[blamed])

    def _refusing(self, cells: Cells, status: Status) -> "Stage":
        faults = self.faults.copy()
        faults[cells.rows] = status
        return replace(
            self, faults=faults, refused=Cells.joined([self.refused, _in_table(cells, self.columns)])
        )

    def _numbered(self, cells: Cells) -> Ints:
        return cells.rows * self.matrix.width + cells.columns


def _in_table(cells: Cells, columns: Ints) -> Cells:
    return replace(cells, columns=columns[cells.columns])
