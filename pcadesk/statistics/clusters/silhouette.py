"""Silhouettes: how much nearer a point is to its own cluster than to the next."""

import numpy as np

from pcadesk.base.arrays import Floats, Ints
from pcadesk.base.threads import blocks, mapped


def distance_sums(points: Floats, labels: Ints) -> Floats:
    """Points × labels: the sum of the distances to each cluster. Labels run from 0, and all occur."""
    from scipy.spatial.distance import cdist

    points = points / (np.abs(points).max() or 1.0)
    ordered, counts = points[np.argsort(labels, kind="stable")], np.bincount(labels)

    def of_block(span: slice) -> Floats:
        return np.add.reduceat(cdist(points[span], ordered), counts.cumsum() - counts, axis=1)

    return np.vstack(mapped(of_block, blocks(len(points), len(points))))


def silhouettes(sums: Floats, labels: Ints) -> Floats:
    """For each point, from −1 to 1. One that is alone in its cluster has 0."""
    counts, own = np.bincount(labels), (np.arange(len(labels)), labels)
    if len(counts) < 2:
        return np.zeros(len(labels))
    inner, means = sums[own] / np.maximum(counts[labels] - 1, 1), sums / counts
    means[own] = np.inf
    outer = means.min(axis=1)
    larger = np.maximum(inner, outer)
    return np.where(counts[labels] > 1, (outer - inner) / np.where(larger > 0, larger, 1), 0.0)
