"""From a Table and a Recipe to a Result: by fitting, or from a saved Model."""

import numpy as np

from pcadesk.analysis.model import Model
from pcadesk.analysis.result import Result
from pcadesk.base.arrays import Floats, frozen
from pcadesk.base.errors import PcadeskError
from pcadesk.base.progress import Progress, part, silent
from pcadesk.data.table import Table
from pcadesk.estimators import METHODS
from pcadesk.linalg.decompose import Decomposition
from pcadesk.methods.basis import Basis
from pcadesk.methods.fit import Fit, fit_table, learner_of
from pcadesk.methods.orientation import basis_of
from pcadesk.prepare.learning import Prepared
from pcadesk.prepare.treatments import settled
from pcadesk.recipe import SETTINGS, Recipe
from pcadesk.statistics.kept_components import kept_components, restore_kept


def analyse(
    table: Table, recipe: Recipe, progress: Progress = silent, previous: Result | None = None
) -> Result:
    """`previous` is only a cache: the answer is that of a fresh fit."""
    _check(recipe)
    fit = previous.fit if previous else None
    if not (fit and fit.serves(table, recipe) and fit.n_computed(_k(fit, recipe)) <= fit.n_available):
        fit = _fitted(table, recipe, part(progress, 0, 0.7), fit)
    basis = basis_of(fit, recipe, _k(fit, recipe), part(progress, 0.7, 0.8))
    if previous and previous.fit is fit and previous.n_computed == basis.n_computed:
        flips = np.sign(np.einsum("ja,ja->a", basis.eigenvectors, previous.basis.eigenvectors))
        unrotated_scores = (
            previous.unrotated_scores if (flips > 0).all() else frozen(previous.unrotated_scores * flips)
        )
    else:
        unrotated_scores = basis.project(fit.matrix, fit.prepared.stage.usable, part(progress, 0.8, 1))
    return Result(table, recipe, fit, basis, unrotated_scores)


def restore(table: Table, recipe: Recipe, model: Model, progress: Progress = silent) -> Result:
    """The Result that the Model was taken from, with no new fit."""
    _check(recipe)
    learner, pipeline, basis = learner_of(table, recipe), model.pipeline, model.basis
    mismatch = PcadeskError(
        "The saved model does not belong to the table and the settings that were saved with it."
    )
    if tuple(table.names[column] for column in learner.columns.tolist()) != pipeline.names:
        raise mismatch
    stage = pipeline.replay(table, learner.columns[pipeline.used], part(progress, 0, 0.6))
    fit = Fit(learner, Prepared(pipeline, stage), _decomposition(basis, len(stage.columns)), basis.n_computed)
    if not _agrees(model, fit, recipe):
        raise mismatch
    if model.kept:
        restore_kept(fit, recipe, model.kept)
    result = Result(
        table, recipe, fit, basis, basis.project(fit.matrix, stage.usable, part(progress, 0.6, 1))
    )
    if model.calibration:
        result.cache.get("model", lambda: model)
    return result


def _agrees(model: Model, fit: Fit, recipe: Recipe) -> bool:
    basis, stage = model.basis, fit.prepared.stage
    return (
        basis.count == fit.fitted.sum()
        and basis.convention == recipe.convention
        and (basis.rotation is None) == (recipe.rotate == "none")
        and [step.id for step in model.pipeline.steps] == [step.id for step in recipe.treatments]
        and np.array_equal(basis.kept, fit.kept)
        and not stage.usable[stage.gaps.rows].any()  # a model with no imputer is of a table with no gap
        and recipe.components in (None, basis.k)
    )


def _check(recipe: Recipe) -> None:
    for option in SETTINGS.values():
        option.parse(getattr(recipe, option.name))
    for step in recipe.treatments:
        settled(step)


def _fitted(table: Table, recipe: Recipe, progress: Progress, previous: Fit | None) -> Fit:
    """Where the components depend on k and k is left to the program, a trial fit chooses it."""
    if METHODS[recipe.method].classical or recipe.components:
        return fit_table(table, recipe, progress, previous)
    trial = fit_table(table, recipe, part(progress, 0, 0.5), previous)
    return trial.for_components(_k(trial, recipe), part(progress, 0.5, 1))


def _k(fit: Fit, recipe: Recipe) -> int:
    return min(kept_components(fit, recipe).count, fit.decomposition.rank)


def _decomposition(basis: Basis, width: int) -> Decomposition:
    def widened(values: Floats, blank: float) -> Floats:
        whole = np.full((width, *values.shape[1:]), blank)
        whole[basis.kept] = values
        return whole

    return Decomposition(
        basis.count,
        widened(basis.centre, 0.0),
        widened(basis.scale, 1.0),
        widened(basis.spreads * np.sqrt(basis.divisor), 0.0),
        basis.eigenvalues[: basis.rank] * basis.divisor,
        basis.rank,
        lambda count, _: widened(basis.eigenvectors[:, :count], 0.0),
    )
