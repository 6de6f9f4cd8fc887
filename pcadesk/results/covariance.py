"""The covariance matrix of some of the scaled variables."""

import numpy as np

from pcadesk.analysis.result import Result
from pcadesk.base.arrays import Floats, frozen
from pcadesk.base.progress import Progress, silent
from pcadesk.base.threads import mapped


def covariance(result: Result, variables: tuple[int, ...], progress: Progress = silent) -> Floats:
    """Of the fitted rows, under the convention's divisor. `variables` are places in `variable_names`."""
    places = np.array(variables)
    if given := result.fit.given:
        return given.covariance[np.ix_(places, places)] / np.outer(result.scale[places], result.scale[places])
    matrix, centre, scale = result.fit.matrix.select(places), result.centre[places], result.scale[places]

    def of_block(span: slice) -> Floats:
        scaled = (matrix.read_active(span, result.fitted) - centre) / scale
        if result.fit.weights is not None:
            scaled *= np.sqrt(result.fit.weights[span][result.fitted[span], None])
        return np.dot(scaled.T, scaled)

    def compute() -> Floats:
        spans, total = matrix.spans(), np.zeros((len(places), len(places)))
        for start in range(0, len(spans), 32):  # a few at a time, or the products would outweigh the data
            total += sum(mapped(of_block, spans[start : start + 32]))
            progress(start / len(spans))
        return frozen(total / result.basis.divisor)

    return result.fit.cache.get(("covariance", variables), compute)


def correlation(result: Result, variables: tuple[int, ...], progress: Progress = silent) -> Floats:
    """NaN for a constant variable."""
    spreads = result.basis.spreads[list(variables)]
    spreads = np.where(spreads > 0, spreads, np.nan)
    return np.clip(covariance(result, variables, progress) / spreads / spreads[:, None], -1, 1)
