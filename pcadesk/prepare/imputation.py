"""Estimates missing cells: by the column's mean, or by regularised iterative PCA."""

import itertools
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from pcadesk.base.arrays import Floats, Ints, Mask
from pcadesk.base.progress import Progress, part, silent
from pcadesk.base.threads import blocks, mapped, one_blas_thread, summed
from pcadesk.linalg.decompose import Decomposition, decompose
from pcadesk.linalg.matrix import Cells, Matrix, drawn

TOLERANCE = 1e-6  # of the largest change in a filled value, in standard deviations
MOST_ROUNDS = 300
_MOST_RANK = 20  # that cross-validation tries
_SAMPLE = (1000, 150)  # the rows and columns on which it does so
_PATIENCE = 2  # the further components that it tries after the best so far
_ASTRAY = 5  # times √n, the most standard deviations at which a known cell can lie: this is divergence
_MEMORY = 5  # the rounds that an extrapolation draws on


@dataclass(frozen=True, eq=False)
class Imputer:
    centre: Floats
    scale: Floats
    # Columns × rank: eigenvectors, each shortened by its share of noise; none for the mean.
    directions: Floats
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
        """The values that each row's own reconstruction gives back. Rows with as many gaps go together."""
        scaled[np.repeat(np.arange(len(counts)), counts), columns] = 0
        known, starts = np.dot(scaled, self.directions)[:, :, None], counts.cumsum() - counts
        values = np.empty(len(columns))
        for count in np.flatnonzero(np.bincount(counts)).tolist():
            rows = np.flatnonzero(counts == count)
            cells = starts[rows, None] + np.arange(count)
            own = self.directions[columns[cells]]  # rows × gaps × rank
            if count <= self.rank:  # two forms of one system: the smaller is solved
                found = np.linalg.solve(np.eye(count) - own @ own.mT, own @ known[rows])
            else:
                found = own @ np.linalg.solve(np.eye(self.rank) - own.mT @ own, known[rows])
            values[cells] = found[:, :, 0]
        return values


@one_blas_thread()
def learn_imputer(
    matrix: Matrix, rows: Mask, gaps: Cells, rank: int | None, progress: Progress = silent
) -> tuple[Imputer, bool]:
    """The Imputer of these rows and their gaps, and whether it settled. Rank 0 fills with the mean."""
    low, high = matrix.extremes(rows, part(progress, 0, 0.05))
    huge = max(-low.min(), high.max()) > 1e290  # an estimate could overflow, and a mean cannot
    count, means = int(np.count_nonzero(rows)), _means(matrix, rows, gaps, low, 2.0**40 if huge else 1.0)
    filler = Imputer(
        means, np.ones(matrix.width), np.empty((matrix.width, 0)), np.where(low >= 0, low, np.nan)
    )
    most = min(count - 2, matrix.width - 1)
    if rank == 0 or most < 1 or huge:
        return filler, True
    chosen = rank is None
    if chosen and len(gaps):
        rank = _chosen_rank(filler, matrix, rows, part(progress, 0.05, 0.2))
    # With no gap to chase, further components do no harm: each is shortened by its share of noise.
    rank = min(rank or max(1, min(_MOST_RANK, count // 5)), most)
    start = replace(gaps, values=means[gaps.columns])
    while rank:
        found, _, settled = _iterated(filler, matrix, rows, start, rank, MOST_ROUNDS, part(progress, 0.2, 1))
        if settled or not chosen:
            return found, settled
        rank //= 2  # the known cells are too few to pin down so many components
    return filler, True


def _means(matrix: Matrix, rows: Mask, gaps: Cells, low: Floats, unit: float) -> Floats:
    """Summed from the least value, so that a constant column's mean is exact."""
    start = low / unit
    sums = summed(
        lambda span: np.nansum(matrix.read_active(span, rows) / unit - start, axis=0), matrix.spans()
    )
    counts = np.count_nonzero(rows) - np.bincount(gaps.columns, minlength=matrix.width)
    return (start + sums / counts) * unit


def _iterated(
    filler: Imputer, matrix: Matrix, rows: Mask, gaps: Cells, rank: int, rounds: int, progress: Progress
) -> tuple[Imputer, Cells, bool]:
    """Starts from the values that the gaps have, and gives their last estimates too."""
    decomposition, first, extrapolate = None, None, _Extrapolation()
    for done in range(rounds):
        report = part(progress, 1 - 0.8**done, 1 - 0.8 ** (done + 1))
        filled, solving = matrix.patched(gaps), part(report, 0, 0.5)
        decomposition = decompose(
            filled, rows, "standardize", 0, rank + 1, solving, decomposition, rough_tail=True
        )
        directions = _shortened(decomposition, decomposition.vectors(min(rank, decomposition.rank), silent))
        filler = replace(
            filler, centre=decomposition.centre, scale=decomposition.scale, directions=directions
        )
        estimates, scales = (
            filler.estimate(matrix, gaps, part(report, 0.5, 1)),
            decomposition.scale[gaps.columns],
        )
        change = (estimates - gaps.values) / scales
        first = first or decomposition
        strayed = np.abs(estimates - first.centre[gaps.columns]) / first.scale[gaps.columns]
        settled = bool(np.abs(change).max(initial=0) < TOLERANCE)
        if settled or strayed.max(initial=0) > _ASTRAY * decomposition.count**0.5:
            break
        gaps = replace(gaps, values=gaps.values + extrapolate(change) * scales)
    return filler, replace(gaps, values=estimates), settled


class _Extrapolation:
    """Anderson's acceleration: the step that the last few rounds suggest, begun afresh after a worse one."""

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
            step = step if np.abs(step).max() < 1 else change  # a leap of a standard deviation is no trend
        self._steps = [*self._steps[-_MEMORY:], step]
        return step


def _shortened(decomposition: Decomposition, vectors: Floats) -> Floats:
    """Each eigenvector times √(1 − noise / eigenvalue), with the noise estimated as Josse and Husson do."""
    rows, columns, rank = decomposition.count, int(np.count_nonzero(decomposition.lengths)), vectors.shape[1]
    squares, noise = decomposition.squares[:rank], 0.0
    if rank < decomposition.rank:
        rest = max(decomposition.total - float(squares.sum()), 0) / ((rows - 1 - rank) * (columns - rank))
        noise = min(rest * rows * columns / min(columns, rows - 1), float(decomposition.squares[rank]))
    # Some shortening always remains, so that a row with few values still has one answer.
    return vectors * np.sqrt(np.clip(1 - noise / squares, 0, 1 - 1e-9))


def _chosen_rank(by_mean: Imputer, matrix: Matrix, rows: Mask, progress: Progress) -> int:
    """Hides known cells of a sample, and adds components until they no longer estimate those cells better."""
    columns = drawn(np.arange(matrix.width), _SAMPLE[1])
    sample = matrix.select(columns).sample(rows, _SAMPLE[0])
    tenths = np.random.default_rng(0).permutation(sample.size).reshape(sample.shape) % 10
    start = replace(by_mean, centre=by_mean.centre[columns])
    trials = [_errors(start, sample, tenths == tenth) for tenth in range(min(1 + 10_000 // sample.size, 4))]
    # A row needs more numbers than there are components, or any estimates at all would fit it.
    numbers = int(np.quantile(np.count_nonzero(~np.isnan(sample), axis=1), 0.1))
    best, least, most = 1, np.inf, min(_MOST_RANK, len(sample) - 2, numbers - 1)
    for rank, errors in zip(range(1, most + 1), zip(*trials, strict=True), strict=False):
        progress(rank / most)
        if sum(errors) < 0.98 * least:
            best, least = rank, sum(errors)
        if rank >= best + _PATIENCE or least < 1e-6 * sample.size:
            break
    return best


def _errors(filler: Imputer, sample: Floats, hidden: Mask) -> Iterator[float]:
    """The squared error in the hidden cells with 1, 2, 3… components. Each starts where the last ended."""
    rows, columns = np.nonzero(hidden | np.isnan(sample))
    matrix, every = Matrix.of(sample), np.ones(len(sample), bool)
    rounds = int(np.clip(200_000 // sample.size, 4, 15))  # a small sample is slower to settle, and cheaper
    gaps, truth, scale = Cells(rows, columns, filler.centre[columns]), sample[rows, columns], None
    for rank in itertools.count(1):
        filler, gaps, _ = _iterated(filler, matrix, every, gaps, rank, rounds, silent)
        scale = filler.scale[columns] if scale is None else scale
        yield float(np.nansum(((gaps.values - truth) / scale) ** 2))
