"""Estimates missing cells: by the column's mean, or by regularised iterative PCA."""

from dataclasses import dataclass, replace

import numpy as np

from pcadesk.analysis.matrix import Cells, Matrix, drawn
from pcadesk.analysis.solvers import Spectrum, decompose
from pcadesk.analysis.threads import blocks, mapped, summed
from pcadesk.analysis.validation import prediction_errors
from pcadesk.arrays import Floats, Ints, Mask
from pcadesk.progress import Progress, part, silent

TOLERANCE = 1e-6  # of the largest change in a filled value, in standard deviations
MOST_ROUNDS = 300
_MOST_RANK = 20  # that cross-validation tries
_SAMPLE = (1500, 300)  # the rows and columns on which it does so
_MEMORY = 5  # the rounds that an extrapolation draws on


@dataclass(frozen=True, eq=False)
class Filler:
    centre: Floats
    scale: Floats
    directions: (
        Floats  # columns × rank: eigenvectors, each shortened by its share of noise; none for the mean
    )
    floors: Floats  # a column's least value if it is never negative, and else NaN

    @property
    def rank(self) -> int:
        return self.directions.shape[1]

    def fill(self, matrix: Matrix, gaps: Cells, progress: Progress = silent) -> Cells:
        """The gaps with their values. They are all the gaps of their rows."""
        values, floors = self.estimate(matrix, gaps, progress), self.floors[gaps.columns]
        return replace(gaps, values=np.where((values < 0) & (floors >= 0), floors, values))

    def estimate(self, matrix: Matrix, gaps: Cells, progress: Progress = silent) -> Floats:
        if not self.rank or not len(gaps):
            return self.centre[gaps.columns]
        edges = np.flatnonzero(np.diff(gaps.rows, prepend=-1, append=-1))  # where each row's gaps start

        def of_block(span: slice) -> Floats:
            own = edges[span.start : span.stop + 1]
            scaled = (matrix.read(gaps.rows[own[:-1]]) - self.centre) / self.scale
            return self._solved(scaled, gaps.columns[own[0] : own[-1]], np.diff(own))

        scaled = np.concatenate(mapped(of_block, blocks(len(edges) - 1, matrix.width), progress))
        return scaled * self.scale[gaps.columns] + self.centre[gaps.columns]

    def _solved(self, scaled: Floats, columns: Ints, counts: Ints) -> Floats:
        """The values that each row's own reconstruction gives back. Rows with as many gaps are solved at once."""
        scaled[np.repeat(np.arange(len(counts)), counts), columns] = 0
        known, starts = np.dot(scaled, self.directions)[:, :, None], counts.cumsum() - counts
        values = np.empty(len(columns))
        for count in np.flatnonzero(np.bincount(counts)):
            rows = np.flatnonzero(counts == count)
            cells = starts[rows, None] + np.arange(count)
            own = self.directions[columns[cells]]  # rows × gaps × rank
            if count <= self.rank:  # two forms of one system: the smaller is solved
                found = np.linalg.solve(np.eye(count) - own @ own.mT, own @ known[rows])
            else:
                found = own @ np.linalg.solve(np.eye(self.rank) - own.mT @ own, known[rows])
            values[cells] = found[:, :, 0]
        return values


def learn_filler(
    matrix: Matrix, rows: Mask, gaps: Cells, rank: int | None, progress: Progress = silent
) -> tuple[Filler, bool]:
    """The Filler of these rows and their gaps, and whether it settled. Rank 0 fills with the mean."""
    low, _ = matrix.extremes(rows, part(progress, 0, 0.05))
    # Summed from the least value, so that a constant column's mean is exact.
    sums = summed(lambda span: np.nansum(matrix.read_active(span, rows) - low, axis=0), matrix.spans())
    count = int(np.count_nonzero(rows))
    means = low + sums / (count - np.bincount(gaps.columns, minlength=matrix.width))
    filler = Filler(
        means, np.ones(matrix.width), np.empty((matrix.width, 0)), np.where(low >= 0, low, np.nan)
    )
    most = min(count - 2, matrix.width - 1)
    if rank == 0 or most < 1:
        return filler, True
    rank = min(rank or _chosen_rank(matrix, rows, means, part(progress, 0.05, 0.15)), most)
    return _iterated(filler, matrix, rows, gaps, rank, part(progress, 0.15, 1))


def _iterated(
    filler: Filler, matrix: Matrix, rows: Mask, gaps: Cells, rank: int, progress: Progress
) -> tuple[Filler, bool]:
    values, spectrum, extrapolate = filler.centre[gaps.columns], None, _Extrapolation()
    for done in range(MOST_ROUNDS):
        report = part(progress, 1 - 0.8**done, 1 - 0.8 ** (done + 1))
        completed = matrix.patched(replace(gaps, values=values))
        spectrum = decompose(completed, rows, "standardize", 0, rank + 1, part(report, 0, 0.5), spectrum)
        directions = _shortened(spectrum, spectrum.vectors(min(rank, spectrum.rank), silent))
        filler = replace(filler, centre=spectrum.centre, scale=spectrum.scale, directions=directions)
        scales = spectrum.scale[gaps.columns]
        change = (filler.estimate(matrix, gaps, part(report, 0.5, 1)) - values) / scales
        if np.abs(change).max(initial=0) < TOLERANCE:
            return filler, True
        values = values + extrapolate(change) * scales
    return filler, False


class _Extrapolation:
    """Anderson's acceleration: the step that the last few rounds suggest. It starts afresh when a round is worse."""

    def __init__(self) -> None:
        self._changes: list[Floats] = []
        self._steps: list[Floats] = []

    def __call__(self, change: Floats) -> Floats:
        if self._changes and change @ change > self._changes[-1] @ self._changes[-1]:
            self._changes, self._steps = [], []
        self._changes = [*self._changes[-_MEMORY:], change]
        step = change
        if len(self._changes) > 2:
            differences = np.diff(self._changes, axis=0)
            mix = np.linalg.lstsq(np.dot(differences, differences.T), differences @ change, rcond=1e-12)[0]
            step = change - mix @ (differences + self._steps[-len(mix) :])
        self._steps = [*self._steps[-_MEMORY:], step]
        return step


def _shortened(spectrum: Spectrum, vectors: Floats) -> Floats:
    """Each eigenvector times √(1 − noise / eigenvalue), with the noise estimated as Josse and Husson do."""
    rows, columns, rank = spectrum.count, np.count_nonzero(spectrum.lengths), vectors.shape[1]
    squares, noise = spectrum.squares[:rank], 0.0
    if rank < spectrum.rank:
        rest = max(spectrum.total - squares.sum(), 0) / ((rows - 1 - rank) * (columns - rank))
        noise = min(rest * rows * columns / min(columns, rows - 1), spectrum.squares[rank])
    # Some shortening always remains, so that a row with few values still has one answer.
    return vectors * np.sqrt(np.clip(1 - noise / squares, 0, 1 - 1e-9))


def _chosen_rank(matrix: Matrix, rows: Mask, means: Floats, progress: Progress) -> int:
    """The fewest components that predict known cells within 1% of the best."""
    columns = drawn(np.arange(matrix.width), _SAMPLE[1])
    sample = matrix.select(columns).sample(rows, _SAMPLE[0])
    known = ~np.isnan(sample)
    sample = np.where(known, sample, means[columns])
    errors = prediction_errors(sample, "standardize", _MOST_RANK, progress, 5, known, _shortened)
    return max(1, int(np.argmax(errors <= 1.01 * errors.min())))
