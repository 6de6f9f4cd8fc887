"""Which cells of a fit were observed, for the tests that must not count estimates among them."""

import numpy as np

from pcadesk.base.arrays import Floats, Ints, Mask
from pcadesk.methods.fit import Fit
from pcadesk.prepare.stage import Stage


def has_gaps(fit: Fit) -> bool:
    return bool(fit.fitted[fit.prepared.stage.filled.rows].any())


def observed_cells(fit: Fit, rows: Ints) -> Mask:
    """These rows × variables."""
    return ~gap_mask(fit, fit.prepared.stage, rows)[:, fit.kept]


def gap_mask(fit: Fit, stage: Stage, rows: Ints) -> Mask:
    """These rows × the stage's columns."""
    cells = stage.filled.in_rows(rows).in_columns(stage.columns, fit.learner.table.n_columns)
    mask = np.zeros((len(rows), len(stage.columns)), bool)
    mask[cells.rows, cells.columns] = True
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
