"""Bootstrap intervals for the eigenvalues and the loadings."""

from dataclasses import dataclass

import numpy as np

from pcadesk.base.arrays import Floats, Ints
from pcadesk.base.errors import PcadeskError
from pcadesk.base.progress import Progress, silent
from pcadesk.base.threads import blocks, mapped
from pcadesk.linalg.decompose import decompose
from pcadesk.linalg.matrix import Matrix
from pcadesk.methods.basis import Basis
from pcadesk.methods.conventions import CONVENTIONS
from pcadesk.methods.fit import Fit
from pcadesk.methods.rotation import rotation_matrix
from pcadesk.methods.signs import unit
from pcadesk.notices import Notice
from pcadesk.recipe import Recipe
from pcadesk.statistics.limits import checked

DRAWS = 500
LEAST_ROWS = 5
_MOST_ROWS = 10_000  # in one draw; the spread of a longer table's estimates is scaled down from this
_MOST_CELLS = 50_000_000  # of loadings, over all the draws
_LEAST_GAP = 2.0  # between the eigenvalues of distinct components, in standard errors


@dataclass(frozen=True, eq=False)
class Bootstrap:
    """Percentile intervals. The first axis of each array is: low, high."""

    level: float
    draws: int
    eigenvalues: Floats  # 2 × n_computed
    loadings: Floats  # 2 × variables × n_computed, of the components as they are shown
    tied: tuple[int, ...]  # the components, up to the last one kept, that cannot be told from the next
    notices: tuple[Notice, ...]


def bootstrap_of(
    fit: Fit, basis: Basis, recipe: Recipe, draws: int, level: float, progress: Progress
) -> Bootstrap:
    checked(level)
    if basis.count < LEAST_ROWS or draws < 20:
        raise PcadeskError(f"The bootstrap needs at least {LEAST_ROWS} rows and 20 draws.")
    if basis.eigenvectors.size > _MOST_CELLS // 20:
        raise PcadeskError("There are too many loadings to bootstrap. Keep fewer components.")
    draws = min(draws, max(100, _MOST_CELLS // basis.eigenvectors.size))
    rows, size = np.flatnonzero(fit.fitted), min(basis.count, max(_MOST_ROWS, 20 * len(basis.kept)))
    values, loadings = np.empty((draws, basis.n_computed)), np.empty((draws, *basis.eigenvectors.shape))

    def refit(draw: int) -> None:
        sample = fit.matrix.read(np.sort(np.random.default_rng(draw).choice(rows, size)))
        values[draw], loadings[draw] = _refitted(sample, basis, recipe, lambda _: progress(draw / draws))

    mapped(refit, range(draws))
    if size < basis.count:
        _shrink(values, basis.eigenvalues[: basis.n_computed], size / basis.count)
        _shrink(loadings, _turned(basis.loadings, basis.rotation), size / basis.count)
    tails = [(1 - level) / 2, (1 + level) / 2]
    spans = blocks(len(basis.kept), draws * basis.n_computed)
    bounds = mapped(lambda span: np.quantile(loadings[:, span], tails, axis=0), spans)
    tied = _tied(values, basis)
    notices = (Notice("tied_components", {"first": [at + 1 for at in tied], "k": basis.k}),) if tied else ()
    return Bootstrap(level, draws, np.quantile(values, tails, axis=0), np.hstack(bounds), tied, notices)


def _refitted(sample: Floats, basis: Basis, recipe: Recipe, progress: Progress) -> tuple[Floats, Floats]:
    """The eigenvalues and shown loadings of one draw, in the order and with the signs of the fit's own."""
    convention, n_computed = CONVENTIONS[basis.convention], basis.n_computed
    matrix = Matrix.of(sample)
    decomposition = decompose(
        matrix, None, recipe.scale, convention.sd_ddof, n_computed, progress, rough_tail=True
    )
    found = min(n_computed, decomposition.rank)
    values, vectors = np.zeros(n_computed), np.zeros(basis.eigenvectors.shape)
    values[:found] = decomposition.squares[:found] / (len(sample) - convention.covariance_ddof)
    vectors[:, :found] = decomposition.vectors(found, silent)
    order, flips = _matched(vectors, basis.eigenvectors)
    loadings = (vectors * np.sqrt(values))[:, order] * flips
    if basis.rotation is not None and found >= basis.k:
        leading = vectors[:, : basis.k] * np.sqrt(values[: basis.k])
        rotated = leading @ rotation_matrix(leading, recipe.rotate)
        places, flips = _matched(rotated, basis.loadings[:, : basis.k] @ basis.rotation)
        loadings[:, : basis.k] = rotated[:, places] * flips
    return values[order], loadings


def _matched(found: Floats, targets: Floats) -> tuple[Ints, Floats]:
    """For each target, the column most like it and its sign. The surest pairs are made first."""
    cosines = np.dot(unit(targets).T, unit(found))
    left, order = np.abs(cosines), np.empty(len(cosines), int)
    for _ in order:
        target, column = divmod(int(left.argmax()), len(order))
        order[target], left[target], left[:, column] = column, -1, -1
    return order, np.where(cosines[np.arange(len(order)), order] < 0, -1.0, 1.0)


def _turned(loadings: Floats, rotation: Floats | None) -> Floats:
    if rotation is None:
        return loadings
    k = len(rotation)
    return np.hstack([loadings[:, :k] @ rotation, loadings[:, k:]])


def _shrink(draws: Floats, estimate: Floats, share: float) -> None:
    """From draws of a share of the rows to draws of them all: errors fall as the square root of the count."""
    draws -= draws.mean(axis=0)
    draws *= np.sqrt(share)
    draws += estimate


def _tied(values: Floats, basis: Basis) -> tuple[int, ...]:
    """Sampling pushes equal eigenvalues apart, so a gap counts only when it is wide beside its own error."""
    own = basis.eigenvalues[: basis.n_computed]
    gaps, errors = own[:-1] - own[1:], np.diff(values / own[0], axis=1).std(axis=0) * own[0]
    return tuple(np.flatnonzero((gaps < _LEAST_GAP * errors)[: basis.k]).tolist())
