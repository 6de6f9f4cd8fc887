"""The Decomposition of weighted rows, and of numbers beside the indicators of categories (FAMD and MCA).

Variances divide by the sum of the weights. An indicator is centred by its level's share f and divided by √f,
and where there are only categories also by the root of their number, which gives MCA's eigenvalues.
"""

from dataclasses import replace
from typing import Any

import numpy as np

from pcadesk.base.arrays import Floats, Ints, Mask
from pcadesk.base.errors import PcadeskError
from pcadesk.base.progress import Progress, part, silent
from pcadesk.base.threads import blocks, one_blas_thread, summed
from pcadesk.linalg.decompose import decompose
from pcadesk.linalg.decomposition import Decomposition
from pcadesk.linalg.eigensystem import Eigensystem
from pcadesk.linalg.indicators import Indicators
from pcadesk.linalg.matrix import Matrix
from pcadesk.linalg.task import EPSILON, NotFinite

_ZERO = 1e-11  # of the largest eigenvalue
_SPARSE_WIDTH, _SPARSE_LEVELS = 300, 12  # in all, and for each category, from which counting is the quicker


@np.errstate(all="ignore")
def decompose_weighted(
    matrix: Matrix,
    active: Mask,
    weights: Floats | None,
    scaling: str,
    leading: int | None = None,
    progress: Progress = silent,
    *,
    rough_tail: bool = False,
    first: int | None = None,
) -> Decomposition:
    """Of numbers alone. `weights` has one for every row."""
    weights = _normalised(active, weights)
    centre, scale, factors = _scaling(matrix, active, weights, scaling)
    rows = equivalent_rows(matrix, weights, centre, factors)
    found = decompose(rows, None, "center", 0, leading, progress, rough_tail=rough_tail, first=first)
    return replace(found, centre=centre, scale=scale)


@np.errstate(all="ignore")
def decompose_mixed(
    matrix: Matrix, active: Mask, weights: Floats | None, sources: Ints, progress: Progress = silent
) -> Decomposition:
    """`sources` numbers the category that each column is a level of. The numbers come first, with −1."""
    weights, count = _normalised(active, weights), int(np.count_nonzero(active))
    numbers = int(np.count_nonzero(sources < 0))
    centre, scale, factors = np.zeros(matrix.width), np.ones(matrix.width), np.ones(matrix.width)
    if numbers:
        own = slice(numbers)
        centre[own], scale[own], factors[own] = _scaling(matrix.select(own), active, weights, "standardize")
    levels = slice(numbers, None)
    if matrix.width > count:
        sums = summed(lambda span: weights[span] @ np.nan_to_num(matrix.read(span)), matrix.spans())
    else:
        cross, sums = _cross_product(matrix, weights, numbers, centre, factors, part(progress, 0, 0.8))
    shares = centre[levels] = sums[levels] / count
    varies = (shares > 0) & (np.bincount(sources[levels], shares > 0)[sources[levels]] > 1)
    categories = 1 if factors[:numbers].any() else len(np.unique(sources[levels][varies]))
    scale[levels] = np.where(varies, np.sqrt(shares * categories), 1)
    factors[levels] = varies / scale[levels]
    if matrix.width > count:
        found = decompose(equivalent_rows(matrix, weights, centre, factors), progress=progress)
        return replace(found, centre=centre, scale=scale)
    cross -= np.outer(sums, sums / count)
    cross[levels] *= factors[levels, None]
    cross[:, levels] *= factors[levels]
    with one_blas_thread(matrix.width <= _SPARSE_WIDTH):
        values, vectors = (found[..., ::-1] for found in np.linalg.eigh(cross))
    rank = min(int(np.count_nonzero(values > _ZERO * max(values[0], 1))), count - 1)
    eigen = Eigensystem.given(values[:rank], rank, lambda first, _: vectors[:, :first].copy())
    return Decomposition(count, centre, scale, np.sqrt(np.maximum(cross.diagonal(), 0)), eigen)


def equivalent_rows(matrix: Matrix, weights: Floats, centre: Floats, factors: Floats) -> Matrix:
    """Rows of equal weight that have the weighted rows' covariance, about their weighted `centre`.

    Rows times the roots of their weights have the right cross-product, but no zero mean. The reflection that
    takes those roots to a constant gives them one, and keeps the cross-product.
    """
    rows = np.flatnonzero(weights)
    roots, values = np.sqrt(weights[rows]), np.empty((len(rows), matrix.width))
    spans, mirror = blocks(len(rows), matrix.width), roots + 1
    for span in spans:
        values[span] = (matrix.read(rows[span]) - centre) * factors * roots[span, None]
    along = np.dot(mirror, values) * (2 / (mirror @ mirror))
    for span in spans:
        values[span] -= mirror[span, None] * along
    return Matrix.of(values)


def _normalised(active: Mask, weights: Floats | None) -> Floats:
    own = active * (1.0 if weights is None else np.maximum(weights, 1e-300))
    return own * (np.count_nonzero(active) / own.sum())


def _scaling(matrix: Matrix, active: Mask, weights: Floats, scaling: str) -> tuple[Floats, Floats, Floats]:
    """Each column's centre, its scale, and what it is multiplied by, which is 0 for a constant one."""
    low, high = matrix.extremes(active)
    ranges = np.where(high > low, high - low, 1)

    def mean(origin: Floats, power: int) -> Floats:
        """In units of the range, so that nothing overflows, and a constant column's mean is exact."""

        def of_block(span: slice) -> Floats:
            block = (matrix.read_active(span, active) - origin) / ranges
            return np.dot(weights[span][active[span]], block**power)

        return summed(of_block, matrix.spans()) / weights.sum()

    centre = low + mean(low, 1) * ranges
    if np.isfinite([low, high]).all() and not np.isfinite(ranges).all():
        raise PcadeskError("A variable's spread is beyond what a number can hold. Change its unit.")
    if not np.isfinite(centre).all():
        raise NotFinite
    deviation = np.sqrt(mean(centre, 2)) * ranges
    varies = deviation > 2 * EPSILON * np.abs(centre)
    scales = {"standardize": deviation, "pareto": np.sqrt(deviation), "range": ranges}
    scale = np.where(varies, scales.get(scaling, 1.0), 1)
    return centre, scale, varies / scale


def _cross_product(
    matrix: Matrix, weights: Floats, numbers: int, centre: Floats, factors: Floats, progress: Progress
) -> tuple[Floats, Floats]:
    """That of the scaled numbers and the bare indicators, with the sums of those columns."""
    store, width = matrix.stores[matrix.store_of[-1]], matrix.width
    is_sparse = isinstance(store, Indicators) and store.width > max(
        _SPARSE_WIDTH, _SPARSE_LEVELS * len(store.codes)
    )
    cross, sums = np.zeros((width, width)), np.zeros(width)
    dense = slice(numbers if is_sparse else width)
    if is_sparse:
        indicators = _sparse(matrix.select(slice(numbers, None)), store).multiply(np.sqrt(weights)[:, None])
        indicators = indicators.tocsr()
        cross[numbers:, numbers:] = (indicators.T @ indicators).toarray()
        sums[numbers:] = indicators.T @ np.sqrt(weights)
    columns, active = matrix.select(dense), weights > 0
    is_even = bool((weights[active] == 1).all())
    for span in blocks(matrix.n_rows, dense.stop, 256) if dense.stop else ():
        progress(span.start / matrix.n_rows)
        block, roots = columns.read_active(span, active), np.sqrt(weights[span][active[span]])
        if numbers:
            block = (block - centre[dense]) * factors[dense]
        block = block if is_even else block * roots[:, None]
        cross[dense, dense] += np.dot(block.T, block)
        sums[dense] += np.dot(roots, block)
        if is_sparse:
            cross[numbers:, dense] += indicators[span][active[span]].T @ block
    if is_sparse:
        cross[dense, numbers:] = cross[numbers:, dense].T
    return cross, sums


def _sparse(levels: Matrix, store: Indicators) -> Any:
    from scipy.sparse import coo_array

    shape, patches = (levels.n_rows, levels.width), levels.patches
    rows = np.tile(np.arange(levels.n_rows), len(store.codes))
    ones = coo_array((np.ones(len(rows)), (rows, store.codes.ravel())), (shape[0], store.width + 1)).tocsc()
    return ones[:, levels.slot_of] + coo_array((patches.values, (patches.rows, patches.columns)), shape)
