"""From a Fit to a Basis: the components that are kept, with their signs and their rotation."""

from dataclasses import replace

import numpy as np

from pcadesk.base.arrays import NO_IDS, Floats, frozen
from pcadesk.base.progress import Progress, part, silent
from pcadesk.base.threads import one_blas_thread
from pcadesk.methods import signs
from pcadesk.methods.basis import Basis
from pcadesk.methods.conventions import CONVENTIONS
from pcadesk.methods.fit import Fit
from pcadesk.methods.rotation import rotation_matrix, variances
from pcadesk.recipe import Orientation, Recipe

_UNORIENTED = Orientation(NO_IDS, np.empty((0, 0)))


@one_blas_thread()
def basis_of(fit: Fit, recipe: Recipe, k: int, progress: Progress = silent) -> Basis:
    decomposition, kept, n_computed = fit.decomposition, fit.kept, fit.n_computed(k)
    divisor = decomposition.count - CONVENTIONS[recipe.convention].covariance_ddof
    eigenvalues = decomposition.squares / divisor
    if len(eigenvalues) == decomposition.rank:
        eigenvalues = np.append(
            eigenvalues, np.zeros(min(decomposition.count - 1, len(kept)) - decomposition.rank)
        )
    vectors = fit.cache.get(
        ("vectors", n_computed), lambda: decomposition.vectors(n_computed, part(progress, 0, 0.5))
    )[kept]
    ids = fit.learner.table.column_ids[fit.prepared.stage.columns[kept]]
    earlier = recipe.orientation or _UNORIENTED
    vectors *= signs.following(vectors, ids, earlier.eigenvectors, earlier.column_ids, recipe.convention)
    basis = Basis(
        convention=recipe.convention,
        count=decomposition.count,
        kept=kept,
        centre=frozen(decomposition.centre[kept]),
        scale=frozen(decomposition.scale[kept]),
        spreads=frozen(decomposition.lengths[kept] / np.sqrt(divisor)),
        eigenvalues=frozen(eigenvalues),
        rank=decomposition.rank,
        eigenvectors=frozen(vectors),
        k=k,
    )
    if recipe.rotate == "none":
        return basis
    loadings = basis.loadings[:, : basis.k]
    turn = _rotation(fit, loadings, recipe.rotate, part(progress, 0.5, 1))
    if recipe.promax_order == "variance":
        turn = turn[:, np.argsort(-variances(loadings, turn), kind="stable")]
    return replace(
        basis,
        rotation=turn
        * signs.following(loadings @ turn, ids, earlier.rotated, earlier.column_ids, recipe.convention),
    )


def _rotation(fit: Fit, loadings: Floats, method: str, progress: Progress) -> Floats:
    """Found from the loadings under the sign rule, so that a flip neither changes it nor finds it again."""
    ruled, convention = signs.by_rule(loadings), fit.learner.recipe.convention
    found = fit.cache.get(
        (method, len(ruled)), lambda: rotation_matrix(loadings * ruled, method, progress, convention)
    )
    return ruled[:, None] * found
