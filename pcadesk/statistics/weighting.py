"""Lets a statistic that knows nothing of weights work on weighted rows."""

import numpy as np

from pcadesk.base.arrays import Floats, Ints
from pcadesk.fitting.fit import Fit
from pcadesk.linalg.matrix import Matrix
from pcadesk.linalg.weighted import equivalent_rows


def evened(values: Floats, fit: Fit, rows: Ints) -> Floats:
    """Rows of equal weight that have the weighted covariance. `values` are these rows, once or more."""
    if fit.weights is None:
        return values
    weights = np.tile(fit.weights[rows], len(values) // len(rows))
    centre = values[0] + np.average(values - values[0], axis=0, weights=weights)
    return equivalent_rows(Matrix.of(values), weights / weights.mean(), centre, np.ones(len(centre))).read()


def fitted_weights(fit: Fit) -> Floats:
    """Of every row: 0 outside the fit, and 1 inside it unless the rows are weighted."""
    return fit.fitted.astype(float) if fit.weights is None else fit.weights
