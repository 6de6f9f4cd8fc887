"""What every solver is given, how it scales the columns, and what it gives back."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from pcadesk.base.arrays import Floats, Mask
from pcadesk.base.errors import PcadeskError
from pcadesk.base.progress import Progress
from pcadesk.linalg.matrix import ALL, Matrix

EPSILON = float(np.finfo(float).eps)
# Multiplying before centring loses as many digits as the mean has more than the standard deviation.
MILD_OFFSET = 1e4


class NotFinite(Exception):
    """An active row has a gap or an infinity."""


class Unsafe(Exception):
    """The squares of a column overflow or vanish, or it holds something other than numbers."""


@dataclass(frozen=True, eq=False)
class Decomposition:
    count: int  # of rows
    centre: Floats
    scale: Floats  # 1 for a constant column
    lengths: Floats  # of the centred and scaled columns; 0 for a constant one
    squares: Floats  # the squared singular values, descending, down to the rank or to the last that was found
    rank: int
    vectors: Callable[[int, Progress], Floats]  # the first so many eigenvectors: columns × components
    memo: Any = None  # what the solver can use again after an edit

    @property
    def total(self) -> float:
        return float(self.lengths @ self.lengths)

    def scaled(self, values: Floats) -> Floats:
        return (values - self.centre) * ((self.lengths > 0) / self.scale)


@dataclass(frozen=True, eq=False)
class Task:
    matrix: Matrix
    active: Mask
    scaling: str
    ddof: int  # of the standard deviation
    needed: int | None = None  # how many eigenvalues must be exact, if not all
    units: Floats | None = None  # what the columns were divided by, where their own were unsafe

    @cached_property
    def count(self) -> int:
        return int(np.count_nonzero(self.active))

    def exact(self, weights: Floats) -> int:
        """How many eigenvalues must be exact: as many as can be above zero, or as are needed."""
        return min(self.count - 1, int(np.count_nonzero(weights)), self.needed or self.count)

    def weights(self, mean: Floats, squares: Floats, columns: slice = ALL) -> Floats:
        """What the centred columns are multiplied by, given their sums of squares; 0 for a constant one."""
        if self.units is None:
            self._check(mean, squares, columns)
        unit = 1.0 if self.units is None else self.units[columns]
        deviation = np.sqrt(np.maximum(squares, 0) / (self.count - self.ddof))
        # A column that differs only in its last bit, as a computed total does, is constant too.
        varies = deviation > 2 * EPSILON * np.abs(mean)
        weights = np.where(varies, self._multipliers(deviation, unit, columns), 0)
        if not (weights * deviation < 1e140).all():
            raise PcadeskError(_OUT_OF_RANGE.format("large"))
        return weights

    def decomposition(
        self,
        mean: Floats,
        squares: Floats,
        weights: Floats,
        found: Floats,
        vectors: Callable[[int, Progress], Floats],
        memo: Any = None,
    ) -> Decomposition:
        """`found` holds the squared singular values: all of them, or the leading ones."""
        lengths = np.sqrt(np.maximum(squares, 0)) * weights
        most = min(self.count - 1, int(np.count_nonzero(weights)))
        if most and lengths.max() < 1e-140:
            raise PcadeskError(_OUT_OF_RANGE.format("small"))
        above = np.count_nonzero(found[:most] > self._noise(found[0], mean * weights) ** 2) if most else 0
        rank = most if above == len(found) else above
        unit = 1.0 if self.units is None else self.units
        scale = np.divide(unit, weights, out=np.ones(len(weights)), where=weights > 0)
        if not (np.isfinite(scale) & (scale > 1e-307)).all():
            raise PcadeskError("A variable's spread is beyond what a number can hold. Change its unit.")
        return Decomposition(self.count, mean * unit, scale, lengths, found[:rank], int(rank), vectors, memo)

    def _noise(self, largest: float, offsets: Floats) -> float:
        """The singular value that rounding alone would give: that of the solver, and that of the cells."""
        rows, columns, first = self.count, self.matrix.width, np.sqrt(largest)
        cells = EPSILON * (rows**0.5 + columns**0.5) * np.abs(offsets).max()
        return max(EPSILON * first * min(max(rows, columns), 256), min(2 * cells, 1e-7 * first))

    def _multipliers(self, deviation: Floats, unit: Floats | float, columns: slice) -> Floats | float:
        if self.scaling == "standardize":
            return 1 / deviation
        if self.scaling == "pareto":
            return np.sqrt(unit) / np.sqrt(deviation)
        if self.scaling == "range":
            low, high = self.matrix.select(columns).extremes(self.active)
            return 1 / (high - low)
        return unit

    def _check(self, mean: Floats, squares: Floats, columns: slice) -> None:
        if not squares.max() < 1e280:
            raise Unsafe
        faint = np.flatnonzero((squares < 1e-260) & (np.abs(mean) < 1e-110))
        if len(faint) and np.any(self.matrix.select(columns).select(faint).extremes(self.active)):
            raise Unsafe


_OUT_OF_RANGE = (
    "The values are too {} for their variances to be computed. Standardise them, or change their unit."
)
