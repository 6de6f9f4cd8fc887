"""More columns than rows: one pass adds up the Gram matrix of the rows, a block of columns at a time."""

import numpy as np

from pcadesk.base.arrays import Floats
from pcadesk.base.progress import Progress
from pcadesk.base.threads import blocks, mapped, summed
from pcadesk.linalg.cross import TRUSTED, CrossProduct
from pcadesk.linalg.eigensystem import Eigenpairs
from pcadesk.linalg.matrix import ALL
from pcadesk.linalg.task import MILD_OFFSET, Task


class Columns:
    """The scaled matrix in blocks of columns. The first reading of a block learns its centres and weights."""

    def __init__(self, task: Task) -> None:
        self.task, width = task, task.matrix.width
        self.spans = blocks(width, 2 * task.count, least=min(2 * task.count, 1024))
        self.mean, self.squares, self.weights = np.empty(width), np.empty(width), np.empty(width)

    def learn(self, span: slice) -> Floats:
        block, shift = self._centred(span)
        self.mean[span], self.squares[span] = shift, np.einsum("ij,ij->j", block, block)
        self.weights[span] = self.task.weights(self.mean[span], self.squares[span], span)
        block *= self.weights[span]
        return block

    def times(self, span: slice, left: Floats, far: bool) -> Floats:
        """`left` times the scaled block. Its rows sum to zero, so only a `far` mean need be taken away."""
        block = self._read(span)
        return np.matmul(left, block - self.mean[span] if far else block) * self.weights[span]

    def _centred(self, span: slice) -> tuple[Floats, Floats]:
        """In two steps: the first is exact for a constant column, and takes away any large offset."""
        values = self._read(span)
        block = values - values[0]
        remainder = np.dot(np.ones(len(block)), block) / len(block)
        block -= remainder
        return block, values[0] + remainder

    def _read(self, span: slice) -> Floats:
        return self.task.matrix.select(span).read_active(ALL, self.task.active)


def cross_product(task: Task, progress: Progress) -> CrossProduct:
    columns = Columns(task)

    def gram(block: Floats) -> Floats:
        return np.matmul(block, block.T)  # np.dot would hold the GIL while it clears a large answer

    def second_pass(left: Floats, progress: Progress) -> Floats:
        return summed(lambda span: gram(np.matmul(left.T, columns.learn(span))), columns.spans, progress)

    def to_columns(left: Eigenpairs, progress: Progress) -> Floats:
        values = left.values
        weights = np.ascontiguousarray(((left.vectors - left.vectors.mean(axis=0)) / np.sqrt(values)).T)
        offset = np.linalg.norm(columns.mean * columns.weights)
        far = bool(offset > MILD_OFFSET * np.sqrt(values[-1] / task.count))
        right = np.hstack(mapped(lambda span: columns.times(span, weights, far), columns.spans, progress)).T
        # Rounding leaks the strong components into a faint one, by the ratio of their singular values.
        return np.linalg.qr(right)[0] if values[-1] < TRUSTED * values[0] else right

    cross = summed(lambda span: gram(columns.learn(span)), columns.spans, progress)
    scaling = task.scaled_by(columns.mean, columns.squares, columns.weights)
    return CrossProduct(scaling, cross, second_pass, to_columns)
