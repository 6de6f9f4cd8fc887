"""The singular values of a matrix from its cross-product, with a second pass where that lost digits."""

from collections.abc import Callable

import numpy as np

from pcadesk.base.arrays import Floats

# An eigenvalue of a cross-product is wrong by about 1e-16 of the largest: below this share, by over 1e-10.
TRUSTED = 1e-6
# While none is below this share, what the trusted components leak into the others is too little to matter.
_CLEAR = 1e-13


def eigen(cross: Floats) -> tuple[Floats, Floats]:
    """Eigenvalues, descending, and eigenvectors."""
    values, vectors = np.linalg.eigh(cross)
    return values[::-1], vectors[:, ::-1]


def resolved(cross: Floats, count: int, turned: Callable[[Floats], Floats]) -> tuple[Floats, Floats]:
    """The squared singular values and the right vectors of A, given A'A, as accurately as an SVD gives them.

    The first `count` matter. `turned(V)` computes (AV)'(AV) from the data. The columns of AV are
    nearly orthogonal, so that product holds each of them to its own precision, however short it is.
    """
    values, vectors = eigen(cross)
    if not count or values[count - 1] >= TRUSTED * values[0]:
        return values, vectors
    first = np.count_nonzero(values >= TRUSTED * values[0]) if values[count - 1] >= _CLEAR * values[0] else 0
    doubtful = np.ascontiguousarray(vectors[:, first:])
    values[first:], mixes = _graded_eigen(turned(doubtful))
    vectors[:, first:] = np.dot(doubtful, mixes)
    return values, vectors


def _graded_eigen(graded: Floats) -> tuple[Floats, Floats]:
    """Of the cross-product of nearly orthogonal columns, whose lengths may differ by any factor."""
    lengths = np.sqrt(np.maximum(graded.diagonal(), 0))
    divisors = np.where(lengths > 0, lengths, 1)
    inner, directions = eigen(graded / divisors / divisors[:, None])
    root = np.sqrt(np.maximum(inner, 0))[:, None] * directions.T * lengths
    _, singular, right = np.linalg.svd(root)
    return singular**2, right.T
