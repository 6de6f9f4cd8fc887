"""Few components of a matrix that is long on both sides: block Lanczos, which reads the data once a step."""

import numpy as np

from pcadesk.base.arrays import Floats
from pcadesk.base.progress import Progress
from pcadesk.base.threads import blocks, one_blas_thread, summed
from pcadesk.linalg.cross import TRUSTED
from pcadesk.linalg.eigensystem import Eigenpairs
from pcadesk.linalg.lanczos import LEAST_STEPS, Lanczos, block_size, random_block
from pcadesk.linalg.task import Scaling, Task

LARGEST_SIDE = 15_000  # of a cross-product, whose whole spectrum then takes 9 GB and many minutes
_FAINTEST = 1e-11  # as a share of the largest eigenvalue
_START_NOISE = 1e-3
_MILD_OFFSET = 300  # in standard deviations: beyond this, multiplying before centring would stall the search


def is_promising(task: Task, wanted: int, faint: bool = False) -> bool:
    """Whether it beats the cross-product if the components stand clear of the rest."""
    return 10 * block_size(wanted) <= min(task.shape) and _patience(task, wanted, not faint) > LEAST_STEPS + 2


def measure(task: Task, progress: Progress) -> Scaling:
    sample = task.matrix.sample(task.active, 32)
    shift = sample[0] + (sample - sample[0]).mean(axis=0)
    by_columns = task.matrix.is_column_major

    def of_block(span: slice) -> Floats:
        block = task.matrix.read_active(span, task.active) - shift
        return np.array([np.dot(np.ones(len(block)), block), np.einsum("ij,ij->j", block, block)])

    spans = blocks(task.matrix.n_rows, 4 * task.matrix.width, 64 if by_columns else 16)
    sums, squares = summed(of_block, spans, progress)
    return task.scaled_by(shift + sums / task.count, squares - sums * sums / task.count)


@one_blas_thread()
def leading(task: Task, scaling: Scaling, wanted: int, progress: Progress) -> Eigenpairs | None:
    """None where the leading components do not stand clear enough of the rest, or of rounding."""
    matrix, mean = task.matrix, scaling.mean
    # The largest eigenvalue is then near 1, so that no product overflows.
    unit = scaling.lengths.max()
    weights = scaling.weights / unit
    far = (np.abs(mean) * scaling.weights > _MILD_OFFSET * scaling.lengths / np.sqrt(task.count)).any()

    def multiply(basis: Floats, progress: Progress) -> Floats:
        folded = basis * weights[:, None]
        offset = 0 if far else np.dot(mean, folded)

        def of_block(span: slice) -> Floats:
            """The images as rows, each followed by the sum of its scores."""
            block = matrix.read_active(span, task.active)
            block = block - mean if far else block
            scores, found = (np.matmul(block, folded) - offset).T, np.empty((len(folded.T), len(mean) + 1))
            np.matmul(scores, block, out=found[:, :-1])
            found[:, -1] = scores.sum(axis=1)
            return found

        total = summed(of_block, blocks(matrix.n_rows, 2 * matrix.width, 64), progress)
        return ((total[:, :-1] - (0 if far else total[:, -1:] * mean)) * weights).T

    search = Lanczos(multiply, len(mean), _FAINTEST, lambda share: _patience(task, wanted, share), progress)
    found = search.leading(wanted, _start(task, mean, weights, block_size(wanted)))
    return found and Eigenpairs(found.values * unit**2, found.vectors * (weights > 0)[:, None])


def _start(task: Task, mean: Floats, weights: Floats, size: int) -> Floats:
    """A step on a sample of the rows, which saves one on all. Some noise stays, for what the sample lacks."""
    sample = task.matrix.sample(task.active, min(task.count // 16, 256)) - mean
    noise = random_block(len(mean), size)
    step = np.dot(np.dot(sample, noise * weights[:, None]).T, sample).T * weights[:, None]
    return step + noise * (_START_NOISE * step.std() or 1.0)


def _patience(task: Task, wanted: int, share: float) -> float:
    """The steps that cost as much as the cross-product, counted in multiplications for each cell."""
    short, long = sorted(task.shape)
    if short > LARGEST_SIDE:
        return np.inf
    second_pass = 3 * short + 25 * short**2 / long if share < TRUSTED else 0
    return (short + 40 + second_pass) / (37 + 4 * block_size(wanted))
