"""PCA of a correlation or covariance matrix that is given in place of the samples."""

import numpy as np

from pcadesk.base.progress import Progress
from pcadesk.base.translation import keyword, tr
from pcadesk.linalg.decompose import Decomposition
from pcadesk.linalg.eigensystem import Eigenpairs, Eigensystem, eigen
from pcadesk.linalg.matrix import ALL
from pcadesk.methods.method import Method, MethodInput

_POWERS = {"standardize": 1.0, "pareto": 0.5, "center": 0.0}  # of the standard deviation, to divide by
_ZERO = 1e-12  # of the largest eigenvalue


def _fit(given: MethodInput, progress: Progress) -> Decomposition:
    """Its matrix is the square one. Negative eigenvalues, which rounding can give, count as zero."""
    covariance = given.matrix.read(ALL)
    deviations = np.sqrt(covariance.diagonal())
    scale = deviations ** _POWERS[given.scaling]
    pairs = eigen(covariance / scale / scale[:, None])
    # Without the number of samples, the fewest that allow every component. No result depends on it.
    count = given.samples or len(pairs) + 1
    rank = min(int(np.count_nonzero(pairs.values > _ZERO * pairs.values[0])), count - 1)
    divisor = count - given.ddof
    found = Eigensystem.of_pairs(Eigenpairs(pairs.values * divisor, pairs.vectors)[:rank])
    return Decomposition(count, np.zeros(len(pairs)), scale, deviations / scale * np.sqrt(divisor), found)


METHOD = Method(
    "matrix",
    keyword("PCA of a matrix"),
    tr("Principal component analysis"),
    _fit,
    classical=True,
    has_rows=False,
)
