"""Finds rows that lie far from a robust fit.

Several outliers together turn a component towards themselves, and then look ordinary by T² and Q. That
component is one of the leading ones, so the search needs only their scores and what they leave over.
"""

import numpy as np

from pcadesk.base.arrays import Floats, Ints, Mask
from pcadesk.base.threads import one_blas_thread
from pcadesk.linalg.matrix import drawn
from pcadesk.methods import mcd
from pcadesk.statistics.outliers.limits import hotelling_factor
from pcadesk.statistics.outliers.power_normal import PowerNormal

FALSE_ALARMS = 0.004  # the share of clean tables in which a row is found, were the good rows known
FEWEST_SCREENED = 8  # rows; no other screen for outliers needs more
_MOST_DIMENSIONS = 10
_SEARCHED_ROWS = 3000


@one_blas_thread()
@np.errstate(all="ignore")
def robust_excess(scores: Floats, remainder: Floats, rank: int) -> Floats:
    """Each row's squared distance from the good rows, as a multiple of its limit: above 1 is an outlier.

    `remainder` is the squared distance from all the scores, and `rank` that of the whole table.
    """
    dimensions = min(_MOST_DIMENSIONS, len(scores) // 4, scores.shape[1])
    if len(scores) < FEWEST_SCREENED:
        return np.zeros(len(scores))
    leading = scores[:, :dimensions] / np.abs(scores[:, 0]).max()
    residuals = (scores[:, dimensions:] ** 2).sum(axis=1) + remainder
    residuals = residuals / residuals.max() if rank > dimensions else np.zeros(len(scores))
    searched, level = drawn(np.arange(len(scores)), _SEARCHED_ROWS), 1 - FALSE_ALARMS / len(scores)
    h = mcd.subset_size(len(searched), dimensions)
    core = mcd.by_outlyingness(leading[searched], h, with_axes=True)[:h]
    leading = leading / leading.std(axis=0)
    good = searched[_good_rows(leading[searched], residuals[searched], core, level)]
    return _excess(leading, residuals, good, level)


def _good_rows(leading: Floats, residuals: Floats, core: Ints, level: float) -> Mask:
    """ROBPCA's least outlying rows, and then every row that they do not reject, until none is added."""
    good = np.zeros(len(leading), bool)
    good[core] = True
    near = good & (residuals <= mcd.residual_cutoff(residuals, len(core)))
    good = near if near.sum() > max(len(leading) / 2, leading.shape[1] + 2) else good
    while (added := ~good & (_excess(leading, residuals, np.flatnonzero(good), level) <= 1)).any():
        good |= added
    return good


def _excess(leading: Floats, residuals: Floats, good: Ints, level: float) -> Floats:
    scatter, count = mcd.Scatter.of(leading[good]), len(good)
    distances = scatter.squared_distances(leading)
    own = distances[good]
    left_out = own * count**2 * (count - 2) / ((count - 1) * np.maximum((count - 1) ** 2 - count * own, 1e-9))
    # Real data have longer tails than normal ones, so the good rows' own spread may widen the limit.
    limit = max(hotelling_factor(count, max(len(scatter.variances), 1), level), _beyond(left_out, level))
    return np.fmax(distances / limit, residuals / (_beyond(residuals[good], level) or np.inf))


def _beyond(squares: Floats, level: float) -> float:
    """The limit for one more squared distance like these. Their fourth roots are close to normal."""
    return PowerNormal.of(squares, 1 / 4).limit_for_new(level) if squares.any() else 0
