"""More columns than rows: one pass adds up the Gram matrix of the rows, a block of columns at a time."""

from functools import partial

import numpy as np

from pcadesk.base.arrays import Floats
from pcadesk.base.progress import Progress
from pcadesk.base.threads import even_blocks, mapped, summed
from pcadesk.linalg.cross import TRUSTED, CrossProduct
from pcadesk.linalg.eigensystem import Eigenpairs
from pcadesk.linalg.matrix import ALL
from pcadesk.linalg.task import MILD_OFFSET, Scaling, Task


def cross_product(task: Task, progress: Progress) -> CrossProduct:
    width = task.matrix.width
    spans = even_blocks(width, task.count, least=min(3 * task.count, 4096))
    mean, squares, weights = np.empty((3, width))

    def scaled(span: slice) -> Floats:
        """Centred in two steps: the first is exact for a constant column, and takes away any large offset."""
        values = _read(task, span)
        block = values - values[0]
        remainder = np.matmul(np.ones(len(block)), block) / len(block)
        block -= remainder
        mean[span], squares[span] = values[0] + remainder, column_squares(block)
        weights[span] = task.weights(mean[span], squares[span], span)
        block *= weights[span]
        return block

    def second_pass(left: Floats, progress: Progress) -> Floats:
        return summed(lambda span: _gram(np.matmul(left.T, scaled(span))), spans, progress)

    cross = summed(lambda span: _gram(scaled(span)), spans, progress)
    scaling = task.scaled_by(mean, squares, weights)
    return CrossProduct(scaling, cross, second_pass, partial(to_columns, task, scaling))


def to_columns(task: Task, scaling: Scaling, left: Eigenpairs, progress: Progress) -> Floats:
    """The eigenvectors of the variables, from those of the rows."""
    values = left.values
    # Each of these sums to zero, so only a mean that is far from zero need be taken away.
    weights = np.ascontiguousarray(((left.vectors - left.vectors.mean(axis=0)) / np.sqrt(values)).T)
    far = np.linalg.norm(scaling.mean * scaling.weights) > MILD_OFFSET * np.sqrt(values[-1] / task.count)

    def of_block(span: slice) -> Floats:
        block = _read(task, span)
        return np.matmul(weights, block - scaling.mean[span] if far else block) * scaling.weights[span]

    right = np.hstack(mapped(of_block, even_blocks(task.matrix.width, task.count, 256), progress)).T
    # Rounding leaks the strong components into a faint one, by the ratio of their singular values.
    return np.linalg.qr(right)[0] if values[-1] < TRUSTED * values[0] else right


def column_squares(block: Floats) -> Floats:
    """The sum of squares of each column, by the call that is quicker for the block's order in memory."""
    return np.vecdot(block.T, block.T) if np.isfortran(block) else np.einsum("ij,ij->j", block, block)


def _gram(block: Floats) -> Floats:
    return np.matmul(block, block.T)  # np.dot would hold the GIL while it clears a large answer


def _read(task: Task, columns: slice) -> Floats:
    return task.matrix.select(columns).read_active(ALL, task.active)
