"""Cross-validation: how well a model of some rows describes the others."""

from collections.abc import Iterator

import numpy as np

from pcadesk.base.arrays import Floats, Mask
from pcadesk.base.progress import Progress, part, silent
from pcadesk.base.threads import one_blas_thread
from pcadesk.linalg.decompose import Decomposition, decompose
from pcadesk.linalg.matrix import Matrix


@one_blas_thread()
@np.errstate(all="ignore")  # beside a left-out cell of 1e300, an error is rightly infinite
def prediction_errors(values: Floats, scaling: str, most: int, progress: Progress = silent) -> Floats:
    """The mean squared error of predicting each cell from the rest of its row, with 0, 1, 2… components.

    The model never saw the row, and the row's scores never see the cell. Without the second, every further
    component would seem to help. Leaving a cell out divides its residual by 1 less its column's leverage.
    """
    if len(values) < 4:
        return np.ones(1)
    sums = []
    for out, decomposition, vectors in _folds(values, scaling, most, 10, progress):
        varying = int(np.count_nonzero(decomposition.lengths))
        sums.append(list(_errors(decomposition.scaled(values[out]), vectors[:, : max(varying - 1, 0)])))
    shortest = min(map(len, sums))
    return np.sum([errors[:shortest] for errors in sums], axis=0) / values.size


def _errors(residuals: Floats, vectors: Floats) -> Iterator[float]:
    free = np.ones(len(vectors))
    yield float(np.einsum("ij,ij->", residuals, residuals))
    for vector in vectors.T:
        residuals -= np.outer(np.dot(residuals, vector), vector)
        free = np.maximum(free - vector**2, 1e-9)
        yield float(np.einsum("ij,ij->j", residuals, residuals) @ free**-2)


@one_blas_thread()
@np.errstate(all="ignore")
def left_out_q(values: Floats, scaling: str, most: int, progress: Progress = silent) -> Floats:
    """Each row's Q in a model that never saw it: rows × (1 to `most` components)."""
    found = np.empty((len(values), most))
    for out, decomposition, vectors in _folds(
        values, scaling, most, 20 if len(values) < 100 else 10, progress
    ):
        residuals = decomposition.scaled(values[out])
        squares = np.zeros((len(residuals), most))
        scores = np.dot(residuals, vectors)
        residuals -= np.dot(scores, vectors.T)
        squares[:, : max(vectors.shape[1] - 1, 0)] = scores[:, 1:] ** 2
        squares[:, -1] += np.einsum("ij,ij->i", residuals, residuals)
        found[out] = squares[:, ::-1].cumsum(axis=1)[:, ::-1]
    return found


def _folds(
    values: Floats, scaling: str, most: int, count: int, progress: Progress
) -> Iterator[tuple[Mask, Decomposition, Floats]]:
    """The rows left out, and the model of the others, centred and scaled afresh."""
    count = min(count, len(values))
    fold_of = np.random.default_rng(0).permutation(len(values)) % count
    for fold in range(count):
        out, report = fold_of == fold, part(progress, fold / count, (fold + 1) / count)
        decomposition = decompose(Matrix.of(values[~out]), None, scaling, 1, most, report, rough_tail=True)
        yield out, decomposition, decomposition.vectors(min(most, decomposition.rank), silent)
