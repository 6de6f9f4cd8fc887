"""Rows that resemble the row before, as in a slow process or in replicates, and so count for less."""

import numpy as np

from pcadesk.base.arrays import Floats

SLOW = 0.7  # the autocorrelation of scores from which limits are less sure
_FEWEST_ROWS = 31  # fewer are left out one at a time
_ALIKE = 0.4  # the autocorrelation of the residuals from which rows are not taken as independent
_FEWEST_INDEPENDENT = 4  # rows for each component, that a fit is credited with


def autocorrelations(values: Floats) -> Floats:
    """Of each centred column, from one row to the next."""
    squares = np.einsum("ia,ia->a", values, values)
    return np.asarray(np.einsum("ia,ia->a", values[1:], values[:-1]) / np.where(squares > 0, squares, 1))


def independent_share(scaled: Floats, vectors: Floats) -> float:
    """What the rows are worth, as a share of as many independent ones."""
    if len(scaled) < _FEWEST_ROWS:
        return 1.0
    scores = np.dot(scaled, vectors)
    if not (_are_alike(scaled - np.dot(scores, vectors.T)) or _wander(scores)):
        return 1.0
    alike = max(float(autocorrelations(scores).mean()), _ALIKE)
    least = _FEWEST_INDEPENDENT * (vectors.shape[1] + 1) / len(scaled)
    return float(np.clip((1 - alike**2) / (1 + alike**2), min(least, 0.9), 1))  # Bartlett's, for a variance


def _are_alike(residuals: Floats) -> bool:
    rounding = 1e-20 * residuals.size
    return bool(np.vdot(residuals[1:], residuals[:-1]) > _ALIKE * np.vdot(residuals, residuals) > rounding)


def _wander(scores: Floats) -> bool:
    """Scores are alike in any table that is sorted by its groups. But there, as in noise, two in three are
    peaks or troughs, and a slow process has fewer: this is the turning point test."""
    steps = np.sign(np.diff(scores, axis=0))
    turning = (steps[1:] * steps[:-1] < 0).mean(axis=0)
    too_few = turning < 2 / 3 - 3 * np.sqrt(16 / (90 * len(scores)))
    return bool((too_few & (autocorrelations(scores) > SLOW)).any())
