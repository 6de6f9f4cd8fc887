"""A few eigenpairs of a symmetric matrix that is held whole: Lanczos with a single vector."""

import math
from functools import partial

import numpy as np

from pcadesk.base.arrays import Floats
from pcadesk.base.progress import Progress
from pcadesk.base.threads import WORKERS, mapped, one_blas_thread
from pcadesk.linalg.eigensystem import Eigenpairs, eigen
from pcadesk.linalg.lanczos import TOLERANCE, random_block

_SHARED_SIDE = 1000  # beyond this, a product with a vector is worth sharing among the cores
_BREAKDOWN = 1e-14  # of the largest diagonal element: a shorter remainder is only rounding


@one_blas_thread()
def leading(
    matrix: Floats, count: int, faintest: float, known: Floats | None, progress: Progress
) -> Eigenpairs | None:
    """None where a dense solver is needed: for tied eigenvalues, or one under `faintest` of the largest.

    `known` are all the eigenvalues, if they are at hand.
    """
    unit, room = matrix.diagonal().max(), min(len(matrix) // 2, 400 + 10 * count)
    basis, diagonal, beside = np.empty((room, len(matrix))), np.empty(room), np.empty(room)
    vector, check_at = random_block(len(matrix), 1)[:, 0], 2 * count + 8
    vector /= np.linalg.norm(vector)
    parts = np.array_split(matrix, WORKERS if len(matrix) > _SHARED_SIDE else 1)
    for last in range(room):
        basis[last], used = vector, last + 1
        vector = np.concatenate(mapped(partial(_times, vector), parts)) / unit
        diagonal[last] = np.dot(basis[last], vector)
        vector -= diagonal[last] * basis[last] + (beside[last - 1] * basis[last - 1] if last else 0)
        vector -= np.dot(np.dot(basis[:used], vector), basis[:used])
        beside[last] = math.sqrt(np.dot(vector, vector))
        progress(1 - 0.98**used)
        if beside[last] > _BREAKDOWN:
            vector /= beside[last]
        elif used > count:  # the basis spans all that the vector can reach
            beside[last], check_at = 0, used
        else:
            return None
        if used < min(check_at, room):
            continue
        ritz = eigen(np.diag(diagonal[:used]) + np.diag(beside[:last], -1))
        if not ritz.values[count - 1] > faintest * ritz.values[0]:
            return None
        error = np.abs(beside[last] * ritz.vectors[-1, :count] / ritz.values[:count]).max()
        if error <= TOLERANCE:
            pairs = Eigenpairs(ritz.values[:count] * unit, np.dot(basis[:used].T, ritz.vectors[:, :count]))
            is_whole = _rest_is_less(matrix, ritz.values * unit, count, known) or _are_largest(matrix, pairs)
            return pairs if is_whole else None
        check_at = used + max(8, used // (2 if error > 1e-3 else 6))
    return None


def _times(vector: Floats, rows: Floats) -> Floats:
    return np.dot(rows, vector)


def _rest_is_less(matrix: Floats, ritz_values: Floats, count: int, known: Floats | None) -> bool:
    """A single vector sees only one copy of a repeated eigenvalue. This is the quick proof that none hid.

    No Ritz value exceeds its eigenvalue, and the squares of the eigenvalues add up to those of the elements.
    """
    last = ritz_values[count - 1]
    if known is not None:
        return bool(known[count] < last * (1 - 1e-8))
    if not 1e-100 < last < 1e100:
        return False
    total = np.linalg.norm(matrix) ** 2
    return bool(total * (1 + 1e-10) - np.sum(np.delete(ritz_values, count) ** 2) < last**2)


def _are_largest(matrix: Floats, pairs: Eigenpairs) -> bool:
    """Whether every other eigenvalue is less than these: Cholesky's factor then exists."""
    margin = np.dot(pairs.vectors * pairs.values, pairs.vectors.T)
    margin -= matrix
    margin[np.diag_indices_from(margin)] += pairs.values[-1]
    try:
        np.linalg.cholesky(margin.T)  # in the order that LAPACK reads
    except np.linalg.LinAlgError:
        return False
    return True
