"""Which way each component points."""

import numpy as np

from pcadesk.base.arrays import Floats, Ints

_TIE = 1e-9
_LEAST_MATCH = 0.5  # the cosine from which an earlier component counts as the same one


def by_rule(vectors: Floats) -> Floats:
    """±1 for each column, to make its largest entry positive. Of tied entries, the first decides."""
    sizes = np.abs(vectors.T, order="C")
    first = np.argmax(sizes >= sizes.max(axis=1, keepdims=True) * (1 - _TIE), axis=1)
    return np.where(vectors[first, np.arange(len(first))] < 0, -1.0, 1.0)


def following(vectors: Floats, ids: Ints, earlier: Floats | None, earlier_ids: Ints) -> Floats:
    """±1 for each column, to agree with the earlier one that it is most like, in whatever place."""
    signs = by_rule(vectors)
    if earlier is None or not earlier.size:
        return signs
    _, now, then = np.intersect1d(ids, earlier_ids, assume_unique=True, return_indices=True)
    cosines = np.dot(unit(vectors[now]).T, unit(earlier[then]))
    best = cosines[np.arange(len(signs)), np.abs(cosines).argmax(axis=1)]
    return np.where(np.abs(best) >= _LEAST_MATCH, np.sign(best), signs)


def unit(vectors: Floats) -> Floats:
    lengths = np.linalg.norm(vectors, axis=0)
    return vectors / np.where(lengths > 0, lengths, 1)
