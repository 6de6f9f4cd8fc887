"""The limits of T² and Q, for the fitted rows and for new ones."""

import math
from dataclasses import dataclass

import numpy as np

from pcadesk.base.arrays import Floats, Mask
from pcadesk.base.errors import PcadeskError
from pcadesk.base.words import counted
from pcadesk.methods.basis import Basis

FAMILY_LEVEL = 0.95  # the chance that a table of good rows has no row called an outlier

_NO_T2 = "T² has no limit: with {} kept from {}, it is the same for every row."
_NO_Q = "Q has no limit: the kept components describe the data exactly, so nothing is left over."
_NO_NEW_Q = "Q has no limit for new rows: the fit has too few rows to leave any out."


@dataclass(frozen=True)
class Limits:
    """A limit that does not exist is None, and its reason says why."""

    level: float
    t2: float | None
    q: float | None
    expected: float  # how many of the rows chance alone would put beyond each limit
    t2_reason: str = ""
    q_reason: str = ""

    def beyond(self, t2: Floats, q: Floats) -> Mask:
        return (t2 > (self.t2 or np.inf)) | (q > (self.q or np.inf))


def adjusted_level(rows: int) -> float:
    """The level at which T² and Q of all these rows stay inside together at FAMILY_LEVEL (Šidák)."""
    return float(FAMILY_LEVEL ** (1 / (2 * max(rows, 1))))


def t2_fitted(basis: Basis, level: float) -> float | None:
    """The exact Beta limit."""
    from scipy.special import betaincinv

    n, k = basis.count, basis.k
    if n <= k + 1:
        return None
    share = betaincinv(k / 2, (n - k - 1) / 2, checked(level))
    return float((n - 1) * basis.divisor / n * share)


def hotelling_factor(rows: int, dimensions: int, level: float) -> float:
    """The squared distance within which a new row falls, by the F distribution, for a covariance over n−1."""
    from scipy.special import fdtri

    n, k = rows, dimensions
    return float(k * (n * n - 1) / (n * (n - k)) * fdtri(k, n - k, checked(level)))


def q_fitted(basis: Basis, q: Floats, level: float) -> float | None:
    """Jackson and Mudholkar's limit. `q` is of the fitted rows, and serves where the spectrum is partial."""
    checked(level)
    if basis.k >= basis.rank:
        return None
    if not basis.whole:
        return _chi_squared(float(q.mean()), float(q.std(ddof=1)), level)
    left = basis.eigenvalues[basis.k :] * basis.divisor / (basis.count - 1)
    first, second, third = (float(((left / left[0]) ** power).sum()) for power in (1, 2, 3))
    h0 = 1 - 2 * first * third / (3 * second**2)
    if h0 < -0.1:  # the cube-root argument fails; a shifted χ² has the same three moments
        mean = second**2 / third
        return float(left[0]) * (first - mean + _chi_squared(mean, math.sqrt(2 * second), level))
    step = _deviate(level) * math.sqrt(2 * second) / first + second * (h0 - 1) / first**2
    if h0 * step <= -1:
        return q_exact(basis, q, level)
    return float(left[0]) * first * math.exp(math.log1p(h0 * step) / h0 if h0 else step)


def q_exact(basis: Basis, q: Floats, level: float) -> float | None:
    """The limit that stands to Q as the Beta limit does to T².

    Given the eigenvalues, a normal row points at random in n−1 dimensions, and its Q is a weighted sum of its
    squared coordinates. Jackson and Mudholkar take n as infinite. The tail is a saddlepoint estimate.
    """
    if basis.k >= basis.rank or not basis.whole:
        return q_fitted(basis, q, level)
    n, left = basis.count, basis.eigenvalues[basis.k : basis.rank]
    weights, repeats = np.append(left / left[0], 0), np.append(np.ones(len(left)), n - 1 - len(left))
    target, low, high = _deviate(checked(level)), -29.0, 30.0
    for _ in range(50):
        middle = (low + high) / 2
        value, deviate = _saddlepoint(weights, repeats, -math.expm1(-middle))
        low, high = (middle, high) if deviate < target else (low, middle)
    return float(value * left[0] * basis.divisor * (n - 1) / n)


def _saddlepoint(weights: Floats, repeats: Floats, tilt: float) -> tuple[float, float]:
    """The value whose saddlepoint is `tilt`, and the normal deviate that has the same tail."""
    masses = repeats / (1 - tilt * weights)
    value = float(masses @ weights / masses.sum())
    ratios = tilt * (weights - value) / (1 - tilt * value)
    root = math.sqrt(max(float(repeats @ np.log1p(-ratios)), 1e-300))
    curvature = math.sqrt(max(float(repeats @ (ratios / (1 - ratios)) ** 2) / 2, 1e-300))
    return value, math.copysign(1, tilt) * (root + math.log(curvature / root) / root)


def for_fitted(basis: Basis, q: Floats, level: float) -> Limits:
    """Q has Jackson and Mudholkar's limit, unless width leaves it under half of its false alarms."""
    wide = 3 * len(basis.kept) > basis.count
    too_high = wide and (q_fitted(basis, q, 0.95) or 0) > (q_exact(basis, q, 0.975) or 0)
    return _explained(basis, level, (q_exact if too_high else q_fitted)(basis, q, level))


def for_outliers(basis: Basis, q: Floats) -> Limits:
    level = adjusted_level(basis.count)
    exact, drawn = q_exact(basis, q, level), for_fitted(basis, q, min(level, 0.99)).q
    return _explained(basis, level, exact and drawn and max(exact, drawn))  # never inside the 99% line


def for_new(basis: Basis, left_out: Floats, rows: int, level: float) -> Limits:
    """`left_out` holds the mean and the standard deviation of Q among rows that were left out of the fit."""
    t2 = hotelling_factor(basis.count, basis.k, level) * basis.divisor / (basis.count - 1)
    mean, deviation = left_out.tolist()
    exact = basis.rank <= basis.k < basis.count - 1 or basis.k >= len(basis.kept)
    q = None
    if mean > 0 and not exact:
        q = _chi_squared(mean, deviation, level) if deviation > 0 else mean
    reason = _NO_Q if exact else _NO_NEW_Q
    return Limits(level, t2, q, rows * (1 - level), q_reason="" if q else reason)


def checked(level: float) -> float:
    if not 0 < level < 1:
        raise PcadeskError(f"The level must lie between 0 and 1, such as 0.95, not {level}.")
    return level


def _explained(basis: Basis, level: float, q: float | None) -> Limits:
    t2 = t2_fitted(basis, level)
    no_t2 = _NO_T2.format(counted(basis.k, "component"), counted(basis.count, "row"))
    return Limits(level, t2, q, basis.count * (1 - level), "" if t2 else no_t2, "" if q else _NO_Q)


def _deviate(level: float) -> float:
    from scipy.special import ndtri

    return float(ndtri(level))


def _chi_squared(mean: float, deviation: float, level: float) -> float:
    """The quantile of the multiple of a χ² that has this mean and standard deviation."""
    from scipy.special import gammaincinv

    shape = (mean / deviation) ** 2
    return float(mean / shape * gammaincinv(shape, level))
