"""Classical PCA: the eigenvectors of the covariance matrix of all the fitted rows."""

from pcadesk.base.progress import Progress
from pcadesk.base.translation import keyword, tr
from pcadesk.linalg.decompose import Decomposition, decompose
from pcadesk.linalg.weighted import decompose_mixed, decompose_weighted
from pcadesk.methods.method import Method, MethodInput


def _fit(given: MethodInput, progress: Progress) -> Decomposition:
    if given.sources is not None:
        return decompose_mixed(given.matrix, given.active, given.weights, given.sources, progress)
    if given.weights is not None:
        return decompose_weighted(
            given.matrix,
            given.active,
            given.weights,
            given.scaling,
            given.leading,
            progress,
            rough_tail=given.rough_tail,
            first=given.first,
        )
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


METHOD = Method("pca", keyword("PCA"), tr("Principal component analysis"), _fit, classical=True)
