"""Classical PCA: the eigenvectors of the covariance matrix of all the fitted rows."""

from pcadesk.base.progress import Progress
from pcadesk.linalg.decompose import Decomposition, decompose
from pcadesk.methods.method import Method, MethodInput


def _fit(given: MethodInput, progress: Progress) -> Decomposition:
    return decompose(
        given.matrix,
        given.active,
        given.scaling,
        given.ddof,
        given.leading,
        progress,
        given.previous,
        rough_tail=given.rough_tail,
        first=given.first,
    )


METHOD = Method("pca", "PCA", "principal component analysis", _fit, classical=True)
