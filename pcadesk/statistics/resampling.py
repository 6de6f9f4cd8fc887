"""The draws of the bootstrap: the analysis repeated on rows drawn with replacement."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from pcadesk.base.arrays import Floats, Ints
from pcadesk.base.progress import Progress, part, silent
from pcadesk.base.threads import mapped, one_blas_thread
from pcadesk.linalg.matrix import drawn
from pcadesk.methods.basis import Basis
from pcadesk.methods.conventions import CONVENTIONS
from pcadesk.methods.fit import Fit
from pcadesk.methods.rotation import rotation_matrix
from pcadesk.methods.signs import unit
from pcadesk.recipe import Recipe
from pcadesk.statistics.completions import completions
from pcadesk.statistics.observed import has_gaps

_MOST_ROWS = 10_000  # in one draw; the spread of a longer table's estimates is scaled down from this
_COMPLETIONS = 50  # of a table with gaps, among which the draws are shared out


@dataclass(frozen=True, eq=False)
class Estimates:
    """In the order and with the signs of the fit's own. Those of many tables have one more axis in front."""

    eigenvalues: Floats  # n_computed
    loadings: Floats  # variables × n_computed, rotated if the fit's are


@dataclass(frozen=True, eq=False)
class Resamples:
    draws: Estimates
    source: Estimates  # of the rows from which they were drawn
    estimate: Estimates  # of the whole table, without the bias that filled cells give it
    share: float  # of the table's rows that a draw has


@one_blas_thread()
def resampled(fit: Fit, basis: Basis, recipe: Recipe, count: int, progress: Progress) -> Resamples:
    """Where there are gaps, each draw comes from one of many tables in which they were drawn afresh."""
    rows: Ints = np.flatnonzero(fit.fitted)
    size = min(basis.count, max(_MOST_ROWS, 20 * len(basis.kept)))
    own = Estimates(basis.eigenvalues[: basis.n_computed], _rotated(basis.loadings, basis.rotation))
    draws = Estimates(np.empty((count, basis.n_computed)), np.empty((count, *own.loadings.shape)))

    def refit(values: Floats, done: float) -> Estimates:
        return _refitted(values, fit, basis, recipe, lambda _: progress(done))

    def run(numbers: Ints, read: Callable[[Ints], Floats], among: Ints) -> None:
        def draw(number: int) -> None:
            chosen = np.sort(np.random.default_rng(number).choice(among, size))
            found = refit(read(chosen), number / count)
            draws.eigenvalues[number], draws.loadings[number] = found.eigenvalues, found.loadings

        mapped(draw, numbers.tolist())

    if not has_gaps(fit):
        run(np.arange(count), fit.matrix.read, rows)
        source = own if size == basis.count else _mean(draws)
        return Resamples(draws, source, own, size / basis.count)
    rows, sources = drawn(rows, size), []
    batches = np.array_split(np.arange(count), min(_COMPLETIONS, count))
    for numbers, values in zip(batches, completions(fit, rows, part(progress, 0, 0)), strict=False):
        run(numbers, values.__getitem__, np.arange(size))
        sources.append(refit(values, numbers[-1] / count))
    source = _mean(Estimates(*(np.array([vars(each)[name] for each in sources]) for name in vars(own))))
    as_filled = own if size == basis.count else refit(fit.matrix.read(rows), 1)
    estimate = Estimates(
        own.eigenvalues * source.eigenvalues / np.maximum(as_filled.eigenvalues, np.finfo(float).tiny),
        own.loadings + source.loadings - as_filled.loadings,
    )
    return Resamples(draws, source, estimate, size / basis.count)


def _mean(many: Estimates) -> Estimates:
    return Estimates(np.sort(many.eigenvalues, axis=1)[:, ::-1].mean(axis=0), many.loadings.mean(axis=0))


def _refitted(sample: Floats, fit: Fit, basis: Basis, recipe: Recipe, progress: Progress) -> Estimates:
    convention, n_computed = CONVENTIONS[basis.convention], basis.n_computed
    decomposition = fit.refit(sample, basis.k, n_computed, convention.sd_ddof, progress)
    found = min(n_computed, decomposition.rank)
    values, vectors = np.zeros(n_computed), np.zeros(basis.eigenvectors.shape)
    values[:found] = decomposition.squares[:found] / (len(sample) - convention.covariance_ddof)
    vectors[:, :found] = decomposition.vectors(found, silent)
    order, flips = _matched(vectors, basis.eigenvectors)
    loadings = (vectors * np.sqrt(values))[:, order] * flips
    if basis.rotation is not None and found >= basis.k:
        leading = vectors[:, : basis.k] * np.sqrt(values[: basis.k])
        rotated = leading @ rotation_matrix(leading, recipe.rotate, convention=basis.convention)
        places, flips = _matched(rotated, basis.loadings[:, : basis.k] @ basis.rotation)
        loadings[:, : basis.k] = rotated[:, places] * flips
    return Estimates(values[order], loadings)


def _matched(found: Floats, targets: Floats) -> tuple[Ints, Floats]:
    """For each target, the column most like it and its sign. The surest pairs are made first."""
    cosines = np.dot(unit(targets).T, unit(found))
    left, order = np.abs(cosines), np.empty(len(cosines), int)
    for _ in order:
        target, column = divmod(int(left.argmax()), len(order))
        order[target], left[target], left[:, column] = column, -1, -1
    return order, np.where(cosines[np.arange(len(order)), order] < 0, -1.0, 1.0)


def _rotated(loadings: Floats, rotation: Floats | None) -> Floats:
    if rotation is None:
        return loadings
    k = len(rotation)
    return np.hstack([loadings[:, :k] @ rotation, loadings[:, k:]])
