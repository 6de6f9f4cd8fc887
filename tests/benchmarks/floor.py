"""The floor of a fit: the time of the bare products in the quickest known route to exact scores.

Each route is costed generously. Nothing is checked, no mean or deviation is computed, no eigenvector is
taken from a cross-product, and the best block sizes are known beforehand.
"""

import numpy as np

from pcadesk.base.threads import WORKERS, mapped
from tests.benchmarks.timing import best

_RESIDUAL, _ROUNDING = 1e-10, 1e-14  # as shares of a component's own eigenvalue, and of the largest
_BLOCK_CELLS = 1 << 16, 1 << 18  # that are tried, beside one block for each thread


def floor(case, values, k):
    """The default k needs the whole spectrum, and so the cross-product in double precision."""
    table = _standardised(values, "C" if case.form == "C array" else "F")
    is_tall = case.rows > case.columns
    table = table if is_tall else table.T
    side, product = table.shape[1], table.T @ table

    def step(size):
        vectors = np.ones((side, size))
        return _seconds(table, lambda block: (block @ vectors).T @ block)

    def cross(numbers):
        return _seconds(numbers, lambda block: block.T @ block, least_rows=4 * side)

    # Of a wide table, the scores are the eigenvectors themselves.
    weights = np.ones((k, side))
    scores = _seconds(table, lambda block: weights @ block.T) if is_tall else 0
    # BLAS cannot scale, fill gaps, take away a large offset or gather columns, so these cost a copy.
    is_copied = not is_tall or case.gaps or case.offset > 1e3 or case.form == "polars"
    least = cross(table) + (_seconds(table, np.negative) if is_copied else 0) + scores
    if not case.k:
        return least + best(lambda: np.linalg.eigvalsh(product), 2)[0]
    # A cross-product in single precision, whose eigenvectors one step in double precision corrects.
    rounding = _seconds(table, lambda block: block.astype(np.float32))
    least = min(least, rounding + cross(table.astype(np.float32)) + step(k) + scores)
    # Lanczos on the data. The scores are a by-product, and a start from a sample is taken to save a step.
    for size in {1, k, max(k, case.factors or 0), k + 6}:
        seconds = step(size)
        least = min(least, seconds * max(_steps(product, k, size, 1 + int(least / seconds)) - 1, 1))
    return least


def _standardised(values, order):
    table = np.nan_to_num(values - np.nanmean(values, axis=0), copy=False)
    table /= table.std(axis=0)
    return np.asarray(table, order=order)


def _seconds(table, work, least_rows=1):
    """Of some work on every block of rows, shared among the cores."""

    def on_share(blocks):
        for block in blocks:
            work(block)

    def in_blocks(count):
        shares = [np.array_split(share, count) for share in np.array_split(table, WORKERS)]
        return best(lambda: mapped(on_share, shares), 2)[0]

    heights = [max(cells // table.shape[1], least_rows) for cells in _BLOCK_CELLS]
    return min(map(in_blocks, {1, *(len(table) // (WORKERS * height) or 1 for height in heights)}))


def _steps(product, k, size, most):
    """That block Lanczos takes to find k eigenvectors, or infinity if they are more than `most`."""
    side, inner = len(product), np.empty((0, 0))
    basis, block = np.empty((side, 0)), np.random.default_rng(0).standard_normal((side, size))
    for steps in range(1, min(most, side // size) + 1):
        block = np.linalg.qr(block - basis @ (basis.T @ block))[0]
        basis, block = np.hstack([basis, block]), product @ block
        inner = np.pad(inner, (0, size))
        inner[-size:] = block.T @ basis
        block -= basis @ inner[-size:].T
        values, vectors = (found[..., -k:] for found in np.linalg.eigh(inner))
        residuals = np.linalg.norm(block @ vectors[-size:], axis=0)
        if len(values) == k and (residuals < _RESIDUAL * values + _ROUNDING * values[-1]).all():
            return steps
    return np.inf
