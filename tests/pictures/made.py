"""Pictures with a known truth."""

import numpy as np

from pcadesk.base.assets import asset

CAT = asset("samples", "cat.png")


def blobs(count=60, height=12, width=16, seed=0):
    """Bytes, each picture with a soft spot somewhere."""
    rng, (y, x) = np.random.default_rng(seed), np.mgrid[:height, :width]
    down, across = (rng.uniform(0.15, 0.85, (count, 1, 1)) * side for side in (height, width))
    spots = np.exp(-((y - down) ** 2 + (x - across) ** 2) / (0.02 * height * width))
    return np.rint(230 * spots + rng.uniform(0, 25, spots.shape)).astype(np.uint8)


def by_svd(rows, k):
    """The best approximation of that rank about the mean row."""
    mean = rows.mean(axis=0)
    left, values, right = np.linalg.svd(rows - mean, full_matrices=False)
    return mean + left[:, :k] * values[:k] @ right[:k]
