"""How many components to keep: five rules."""

from dataclasses import dataclass

import numpy as np

from pcadesk.base.arrays import Floats
from pcadesk.base.progress import Progress, silent
from pcadesk.base.threads import mapped
from pcadesk.methods.basis import Basis
from pcadesk.methods.fit import Fit
from pcadesk.statistics.cross_validation import prediction_errors

MOST_VALIDATED = 50  # components
_MOST_DRAWS, _LEAST_DRAWS = 1000, 30
_EFFORT = 4e10  # roughly the multiplications that parallel analysis may spend beyond its fewest draws


@dataclass(frozen=True, eq=False)
class Parallel:
    thresholds: Floats  # the 95th percentile of each eigenvalue, were the variables uncorrelated
    retained: int
    draws: int


@dataclass(frozen=True, eq=False)
class CrossValidation:
    errors: Floats  # the mean squared error of a left-out cell with 0, 1, 2… components, in scaled units
    retained: int


def reaching(shares: Floats, wanted: float) -> int:
    """The fewest components whose shares add up to `wanted`, or all of them."""
    # The allowance lets a share of exactly 80% reach 80%, and leaves 100% to mean every component.
    if wanted >= 1:
        return len(shares)
    return min(int(np.searchsorted(shares.cumsum(), wanted - 1e-12)) + 1, len(shares))


def leading_above(eigenvalues: Floats, thresholds: Floats) -> int:
    """How many exceed their thresholds before the first that does not."""
    above = eigenvalues > thresholds[: len(eigenvalues)] * (1 + 1e-12)
    return int(np.argmin(np.append(above, False)))


def broken_stick(basis: Basis) -> Floats:
    pieces = min(basis.count - 1, len(basis.kept))
    return basis.total / pieces * (1 / np.arange(pieces, 0, -1)).cumsum()[::-1]


def simulate(fit: Fit, basis: Basis, progress: Progress = silent) -> Parallel:
    """Horn's parallel analysis. Each random variable has the spread of the real one after scaling."""
    spreads = basis.spreads[basis.spreads > 0]
    side = min(basis.count - 1, len(spreads))
    draws = int(
        np.clip(_EFFORT / (side * len(spreads) * (side + 200) + 10 * side**3), _LEAST_DRAWS, _MOST_DRAWS)
    )

    def draw(seed: int) -> Floats:
        root = _random_root(basis.count - 1, len(spreads), np.random.default_rng(seed))
        root *= spreads / np.sqrt(np.einsum("ij,ij->j", root, root))
        return np.dot(root, root.T)

    def spectra(seeds: range) -> np.ndarray:
        return np.linalg.eigvalsh([draw(seed) for seed in seeds])[:, ::-1]

    each = 500 // side + 1  # NumPy keeps the GIL through a call that gives no more than 500 numbers
    batches = [range(first, min(first + each, draws)) for first in range(0, draws, each)]
    thresholds = np.zeros(min(basis.count - 1, len(basis.kept)))
    thresholds[:side] = np.quantile(np.vstack(mapped(spectra, batches, progress)), 0.95, axis=0)
    return Parallel(thresholds, leading_above(basis.eigenvalues[: basis.rank], thresholds), draws)


def _random_root(freedom: int, width: int, random: "np.random.Generator") -> Floats:
    """A matrix with the cross-product of `freedom` normal rows, in no more rows than columns (Bartlett)."""
    root = random.standard_normal((min(freedom, width), width))
    if freedom > width:
        root = np.triu(root)
        np.fill_diagonal(root, np.sqrt(random.chisquare(freedom - np.arange(width))))
    return root


def cross_validate(fit: Fit, progress: Progress = silent) -> CrossValidation:
    most = min(MOST_VALIDATED, fit.decomposition.rank)
    errors = prediction_errors(fit.sample(), fit.learner.recipe.scale, most, progress)
    # Where the data are exact, what is left beyond the rank is rounding, and its least value means nothing.
    return CrossValidation(errors, int(np.argmax(errors <= errors.min() * 1.001 + 1e-20 * errors[0])))
