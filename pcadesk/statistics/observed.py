"""Which cells of a fit were observed, for the tests that must not count estimates among them."""

import numpy as np

from pcadesk.base.arrays import Floats, Ints, Mask
from pcadesk.fitting.fit import Fit
from pcadesk.linalg.matrix import Cells


def gap_share(fit: Fit) -> float:
    """Of the cells of the fitted rows and the variables."""
    return np.count_nonzero(fit.fitted[fit.estimated.rows]) / (fit.decomposition.count * len(fit.kept))


def observed_cells(fit: Fit, rows: Ints) -> Mask:
    """These rows × variables."""
    return ~gap_mask(fit.estimated, rows, len(fit.kept))


def gap_mask(gaps: Cells, rows: Ints, width: int) -> Mask:
    own, mask = gaps.in_rows(rows), np.zeros((len(rows), width), bool)
    mask[own.rows, own.columns] = True
    return mask


def mean_filled(values: Floats, observed: Mask) -> Floats:
    """With each gap at the mean of its column's observed cells, where it adds nothing to any covariance."""
    counts = np.maximum(observed.sum(axis=0), 1)
    means = values[0] + np.sum((values - values[0]) / counts, axis=0, where=observed)  # exact if constant
    return np.where(observed, values, means)


def effective_rows(observed: Mask) -> float:
    """The complete rows whose chance correlations would be as large as those of the mean-filled table."""
    weights, width = 1 / np.maximum(observed.sum(axis=0), 1), observed.shape[1]
    pairs = np.sum(np.einsum("ij,j->i", observed, weights) ** 2) - weights.sum()
    return float(width * (width - 1) / pairs) if pairs > 0 else len(observed)
