"""Finds noise that neighbouring columns share, as in smoothed spectra, and how far it reaches."""

import numpy as np

from pcadesk.base.arrays import Floats
from pcadesk.base.progress import silent
from pcadesk.fitting.fit import Fit
from pcadesk.fitting.signs import unit
from pcadesk.linalg.decompose import decompose
from pcadesk.linalg.matrix import Matrix
from pcadesk.statistics.retention.kept_components import automatic

_SMOOTH = 0.25  # the correlation of neighbouring columns' residuals from which the noise is smooth
_SIGNAL = 10  # the components that are taken away to leave such residuals
_LEAST_COLUMNS, _MOST_STEP = 12, 50  # that are left when smooth columns are thinned out, and between them
_AGREEMENT = 2  # the components by which two counts may differ and confirm each other


def thinning_step(fit: Fit, values: Floats, retained: int) -> int:
    """How far apart the columns must be that predict each other. With all of them, `retained` did best.

    It is 1 where the spectrum confirms that count: a long questionnaire's factors look like smooth noise.
    """
    signal = min(_SIGNAL, len(values) // 2, values.shape[1] // 6)
    if len(fit.decomposition.squares) >= fit.decomposition.rank:
        kept = automatic(fit)
        if retained <= kept.count + _AGREEMENT:
            return 1
        signal = kept.count if kept.rule == "clear" else signal
    return _noise_reach(values, fit.learner.recipe.scale, signal)


def _noise_reach(values: Floats, scaling: str, count: int) -> int:
    """How far apart two columns must be for what `count` components leave of them to be nearly unrelated."""
    width = values.shape[1]
    most = min(width // _LEAST_COLUMNS, _MOST_STEP)
    if most < 2:
        return 1
    decomposition = decompose(Matrix.of(values), None, scaling, 1, count, rough_tail=True)
    if decomposition.rank <= count:
        return 1
    residuals, vectors = decomposition.scaled(values), decomposition.vectors(count, silent)
    residuals -= np.dot(np.dot(residuals, vectors), vectors.T)
    residuals = unit(residuals)
    lags = np.arange(1, most)
    correlations = [np.einsum("ij,ij->", residuals[:, lag:], residuals[:, :-lag]) / width for lag in lags]
    return int(lags[np.abs(correlations) > _SMOOTH].max(initial=0)) + 1
