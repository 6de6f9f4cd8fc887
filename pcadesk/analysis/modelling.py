"""Adds to a fit what only new rows need, which makes it a Model."""

import numpy as np

from pcadesk.analysis.model import Model
from pcadesk.base.arrays import Floats
from pcadesk.base.progress import silent
from pcadesk.methods.basis import Basis
from pcadesk.methods.conventions import CONVENTIONS
from pcadesk.methods.fit import Fit
from pcadesk.statistics.cross_validation import left_out_q


def model_of(fit: Fit, basis: Basis) -> Model:
    pipeline = fit.cache.get(
        "pipeline", lambda: fit.learner.for_new_rows(fit.prepared.pipeline, fit.fitted, silent)
    )
    moments = fit.cache.get(("left out", basis.n_computed), lambda: _left_out_moments(fit, basis))
    return Model(pipeline, basis, moments[:, basis.k - 1].copy())


def _left_out_moments(fit: Fit, basis: Basis) -> Floats:
    if basis.count < 3:
        return np.full((2, basis.n_computed), np.nan)
    scaling, ddof = fit.learner.recipe.scale, CONVENTIONS[basis.convention].sd_ddof
    # The folds divide by n−1 under every convention, so that each flags the same rows.
    factor = ((basis.count - ddof) / (basis.count - 1)) ** {"standardize": 1, "pareto": 0.5}.get(scaling, 0)
    # A cell far beyond all the others makes its own row's Q overflow.
    q = np.fmin(left_out_q(fit.sample(), scaling, basis.n_computed), 1e290) * factor
    largest = np.maximum(q.max(axis=0), np.finfo(float).tiny)
    return np.array([q.mean(axis=0), (q / largest).std(axis=0, ddof=1) * largest])
