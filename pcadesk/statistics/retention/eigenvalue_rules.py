"""The rules for how many components to keep that need only the eigenvalues."""

import numpy as np

from pcadesk.base.arrays import Floats
from pcadesk.fitting.basis import Basis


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
    pieces = min(basis.count - 1, basis.dimensions)
    return basis.total / pieces * (1 / np.arange(pieces, 0, -1)).cumsum()[::-1]
