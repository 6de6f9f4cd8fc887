"""Large on both sides, with few components wanted: block Lanczos, which reads the data once a step."""

from collections.abc import Callable

import numpy as np

from pcadesk.base.arrays import Floats
from pcadesk.base.progress import Progress, part
from pcadesk.base.threads import blocks, one_blas_thread, summed
from pcadesk.linalg.cross import TRUSTED, eigen
from pcadesk.linalg.task import MILD_OFFSET, Decomposition, Task

TOLERANCE = 1e-9  # of each residual, as a share of its own eigenvalue
_LARGEST_BASIS = 2_000


def solve(task: Task, wanted: int, progress: Progress) -> Decomposition | None:
    """None where the leading components do not stand clear enough of the rest, or of rounding."""
    matrix, size = task.matrix, (wanted + 11) // 8 * 8
    budget = min(task.count // 2, matrix.width // 2, _LARGEST_BASIS)
    if 4 * size > budget:
        return None
    mean, squares = _column_moments(task, part(progress, 0, 0.1))
    weights = task.weights(mean, squares)
    far = (np.abs(mean) * (weights > 0) > MILD_OFFSET * np.sqrt(squares / task.count)).any()

    def multiply(basis: Floats, progress: Progress) -> Floats:
        folded = basis * weights[:, None]
        offset = 0 if far else np.dot(mean, folded)

        def of_block(span: slice) -> Floats:
            block = matrix.read_active(span, task.active)
            block = block - mean if far else block
            return np.matmul((np.matmul(block, folded) - offset).T, block)

        # The scores sum to zero over all the rows, so the second product needs no centring.
        return summed(of_block, blocks(matrix.n_rows, matrix.width, 64), progress).T * weights[:, None]

    with one_blas_thread():
        found = _iterate(multiply, weights > 0, wanted, size, budget, part(progress, 0.1, 1))
    if found is None:
        return None
    values, vectors = found
    return task.decomposition(mean, squares, weights, values, lambda count, _: vectors[:, :count])


def _column_moments(task: Task, progress: Progress) -> tuple[Floats, Floats]:
    sample = task.matrix.sample(task.active, 32)
    shift = sample[0] + (sample - sample[0]).mean(axis=0)

    def of_block(span: slice) -> Floats:
        block = task.matrix.read_active(span, task.active) - shift
        return np.array([np.dot(np.ones(len(block)), block), np.einsum("ij,ij->j", block, block)])

    sums, squares = summed(of_block, blocks(task.matrix.n_rows, 4 * task.matrix.width), progress)
    return shift + sums / task.count, squares - sums * sums / task.count


def _iterate(
    multiply: Callable[[Floats, Progress], Floats],
    varying: np.ndarray,
    wanted: int,
    size: int,
    budget: int,
    progress: Progress,
) -> tuple[Floats, Floats] | None:
    # Pages that the iteration never reaches are never touched, and cost nothing.
    basis, images = (np.empty((len(varying), budget), order="F") for _ in range(2))
    inner = np.zeros((budget, budget))
    block = np.random.default_rng(0).standard_normal((len(varying), size)) * varying[:, None]
    check_at = 3 * size
    for used in range(size, budget + 1, size):
        new = slice(used - size, used)
        basis[:, new] = _orthonormal(block, basis[:, : new.start])
        shares = 1 - 0.85 ** (new.start // size), 1 - 0.85 ** (used // size)
        block = images[:, new] = multiply(basis[:, new], part(progress, *shares))
        inner[new, :used] = np.dot(block.T, basis[:, :used])
        if used < min(check_at, budget - size):
            continue
        check_at = used + used // 8
        values, mixes = (found[..., :wanted] for found in eigen(inner[:used, :used]))
        if not values[-1] > 100 * TRUSTED * values[0]:
            return None
        vectors = np.dot(basis[:, :used], mixes)
        residuals = np.dot(images[:, :used], mixes) / values - vectors
        if np.linalg.norm(residuals, axis=0).max() <= TOLERANCE:
            return values, vectors
    return None


def _orthonormal(block: Floats, basis: Floats) -> Floats:
    for _ in range(2):  # once is not enough when the block lies nearly within the basis
        block = np.linalg.qr(block - np.dot(basis, np.dot(basis.T, block)))[0]
    return block
