"""Few components of a matrix that is long on both sides: block Lanczos, which reads the data once a step."""

import math

import numpy as np

from pcadesk.base.arrays import Floats
from pcadesk.base.progress import Progress, part
from pcadesk.base.threads import even_blocks, one_blas_thread, summed
from pcadesk.linalg import wide
from pcadesk.linalg.cross import TRUSTED
from pcadesk.linalg.eigensystem import Eigenpairs, eigen
from pcadesk.linalg.lanczos import LEAST_STEPS, TOLERANCE, Lanczos, block_size, random_block
from pcadesk.linalg.matrix import ALL, drawn
from pcadesk.linalg.task import Scaling, Task, Unsafe

LARGEST_SIDE = 15_000  # of a cross-product, whose whole spectrum then takes 9 GB and many minutes
_FAINTEST = 1e-11  # as a share of the largest eigenvalue
_SAMPLE, _START_NOISE = 192, 1e-2
_MILD_OFFSET = 300  # in standard deviations: beyond this, multiplying before centring would stall the search
_LEAST_GAP = 1.15  # a smaller ratio of two eigenvalues of a sample is that of noise
_CHEAP_TRIAL = 50  # with patience for so many steps, a search that fails has cost little


def is_promising(task: Task, wanted: int, faint: bool = False) -> bool:
    """Whether it beats the cross-product if the components stand clear of the rest."""
    return 10 * block_size(wanted) <= min(task.shape) and _patience(task, wanted, not faint) > LEAST_STEPS + 2


def measure(task: Task, progress: Progress) -> Scaling:
    sample = task.matrix.sample(task.active, 32)
    shift = sample[0] + (sample - sample[0]).mean(axis=0)
    if not np.isfinite(shift).all():
        raise Unsafe

    def of_tile(values: Floats, columns: slice) -> list[Floats]:
        block = values - shift[columns]
        return [np.matmul(np.ones(len(block)), block), wide.column_squares(block)]

    sums, squares = task.matrix.summarised(of_tile, task.active, progress).sum(axis=0)
    return task.scaled_by(shift + sums / task.count, squares - sums * sums / task.count)


@one_blas_thread()
def leading(task: Task, scaling: Scaling, wanted: int, progress: Progress) -> Eigenpairs | None:
    """None where the leading components do not stand clear enough of the rest, or of rounding."""
    is_wide = task.matrix.width >= 2 * task.count
    product = (_OfRows if is_wide else _OfColumns)(task, scaling)
    sample, size = product.sample(), block_size(wanted)
    of_sample = eigen(np.dot(sample, sample.T))
    if not _looks_clear(task, of_sample.values, wanted):
        return None
    search = Lanczos(
        product.multiply,
        sample.shape[1],
        _FAINTEST,
        lambda share: _patience(task, wanted, share),
        part(progress, 0, 0.9),
    )
    if not (found := search.leading(wanted, _start(np.dot(sample.T, of_sample.vectors[:, :size]), size))):
        return None
    pairs = Eigenpairs(found.values * product.unit**2, found.vectors)
    if is_wide:
        return Eigenpairs(pairs.values, wide.to_columns(task, scaling, pairs, part(progress, 0.9, 1)))
    return Eigenpairs(pairs.values, pairs.vectors * (scaling.weights > 0)[:, None])


class _Product:
    """A cross-product of the scaled matrix, which multiplies without being formed."""

    def __init__(self, task: Task, scaling: Scaling) -> None:
        self.task, self.matrix, self.mean = task, task.matrix, scaling.mean
        self.unit = scaling.lengths.max()  # the largest eigenvalue is then near 1, so that nothing overflows
        self.weights, deviations = scaling.weights / self.unit, scaling.lengths / np.sqrt(task.count)
        self.far = (np.abs(self.mean) * scaling.weights > _MILD_OFFSET * deviations).any()


class _OfColumns(_Product):
    """A'A, by blocks of rows."""

    def sample(self) -> Floats:
        sample = self.matrix.sample(self.task.active, min(self.task.count // 16, _SAMPLE)) - self.mean
        sample *= self.weights
        return sample

    def multiply(self, basis: Floats, progress: Progress) -> Floats:
        matrix, mean, far = self.matrix, self.mean, self.far
        folded = basis * self.weights[:, None]
        offset = 0 if far else np.dot(mean, folded)

        def of_block(span: slice) -> Floats:
            """The images as rows, each followed by the sum of its scores."""
            block = matrix.read_active(span, self.task.active)
            block = block - mean if far else block
            scores, found = (np.matmul(block, folded) - offset).T, np.empty((len(folded.T), len(mean) + 1))
            np.matmul(scores, block, out=found[:, :-1])
            found[:, -1] = scores.sum(axis=1)
            return found

        total = summed(of_block, matrix.spans(64), progress)
        return ((total[:, :-1] - (0 if far else total[:, -1:] * mean)) * self.weights).T


class _OfRows(_Product):
    """AA', by blocks of columns. Of a wide matrix its vectors are the shorter, and so cheaper to handle."""

    def sample(self) -> Floats:
        varying = np.flatnonzero(self.weights)
        some = drawn(varying, min(self.matrix.width // 16, _SAMPLE))
        values = self.matrix.select(some).read_active(ALL, self.task.active)
        return ((values - self.mean[some]) * self.weights[some]).T

    def multiply(self, basis: Floats, progress: Progress) -> Floats:
        """Centring the vectors, before and after, is the same as centring the columns."""
        centred = np.ascontiguousarray((basis - basis.mean(axis=0)).T)

        def of_block(span: slice) -> Floats:
            block = self.matrix.select(span).read_active(ALL, self.task.active)
            block = block - self.mean[span] if self.far else block
            return np.matmul(np.matmul(centred, block) * self.weights[span] * self.weights[span], block.T)

        total = summed(of_block, even_blocks(self.matrix.width, self.task.count, 256), progress).T
        return total - total.mean(axis=0)


def _looks_clear(task: Task, values: Floats, wanted: int) -> bool:
    """By the gap in a sample's eigenvalues. Noise narrows it, so the steps that it foretells are halved."""
    size = block_size(wanted)
    if len(values) < 2 * size or _patience(task, wanted, 1) > _CHEAP_TRIAL:
        return True
    if not values[size] > 1e-14 * values[0]:
        return True
    gap, patience = values[wanted - 1] / values[size], _patience(task, wanted, values[wanted - 1] / values[0])
    return bool(gap > _LEAST_GAP and -math.log(TOLERANCE) / 2 < math.acosh(2 * gap - 1) * patience)


def _start(vectors: Floats, size: int) -> Floats:
    """A sample's eigenvectors, which save a step or two. Some noise is added, for what the sample lacks."""
    start = random_block(len(vectors), size) * (_START_NOISE / np.sqrt(len(vectors)))
    lengths = np.linalg.norm(vectors, axis=0)
    start[:, : len(lengths)] += vectors / np.where(lengths > 0, lengths, 1)
    return start


def _patience(task: Task, wanted: int, share: float) -> float:
    """The steps that cost as much as the cross-product, counted in multiplications for each cell."""
    short, long = sorted(task.shape)
    if short > LARGEST_SIDE:
        return np.inf
    second_pass = 3 * short + 25 * short**2 / long if share < TRUSTED else 0
    return (short + 40 + second_pass) / (37 + 4 * block_size(wanted))
