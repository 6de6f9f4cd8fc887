"""PCA of a correlation or covariance matrix that is given in place of the samples."""

import numpy as np

from pcadesk.base.progress import Progress
from pcadesk.base.translation import keyword, tr
from pcadesk.linalg.decompose import Decomposition
from pcadesk.linalg.eigensystem import Eigensystem
from pcadesk.linalg.matrix import ALL
from pcadesk.methods.method import Method, MethodInput

_POWERS = {"standardize": 1.0, "pareto": 0.5, "center": 0.0}  # of the standard deviation, to divide by
_ZERO = 1e-12  # of the largest eigenvalue


def _fit(given: MethodInput, progress: Progress) -> Decomposition:
    """Its matrix is the square one. Negative eigenvalues, which rounding can give, count as zero."""
    covariance = given.matrix.read(ALL)
    deviations = np.sqrt(covariance.diagonal())
    scale = deviations ** _POWERS[given.scaling]
    values, vectors = (part[..., ::-1] for part in np.linalg.eigh(covariance / scale / scale[:, None]))
    # Without the number of samples, the fewest that allow every component. No result depends on it.
    count = given.samples or len(values) + 1
    rank, divisor = min(int(np.count_nonzero(values > _ZERO * values[0])), count - 1), count - given.ddof
    eigen = Eigensystem.given(values[:rank] * divisor, rank, lambda first, _: vectors[:, :first].copy())
    return Decomposition(count, np.zeros(len(values)), scale, deviations / scale * np.sqrt(divisor), eigen)


METHOD = Method(
    "matrix",
    keyword("PCA of a matrix"),
    tr("Principal component analysis"),
    _fit,
    classical=True,
    has_rows=False,
)
