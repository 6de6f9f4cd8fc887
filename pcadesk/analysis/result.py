"""The Result of an analysis: its numbers, with the Table and the Recipe that they came from."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from pcadesk.analysis.component_notices import lost_names, negative_weights, unlike_spss
from pcadesk.analysis.fit_notices import notices_of
from pcadesk.analysis.imputed_cells import (
    ImputedCells,
    imputed_cells,
    prepared_columns,
    reconstructed,
)
from pcadesk.analysis.model import Model
from pcadesk.analysis.modelling import model_of
from pcadesk.analysis.projection import Projection, as_new_rows, project
from pcadesk.base.arrays import Floats, Ints, Mask, frozen
from pcadesk.base.cache import Cache
from pcadesk.base.errors import PcadeskError
from pcadesk.base.progress import Progress, silent
from pcadesk.data.categorical import Categorical
from pcadesk.data.guessing.vocabulary import is_unnamed
from pcadesk.data.table import Table
from pcadesk.fitting import flips, names, orientation
from pcadesk.fitting.basis import Basis
from pcadesk.fitting.components import Components, components_of, score_coefficients
from pcadesk.fitting.fit import Fit
from pcadesk.linalg.matrix import ALL, Rows
from pcadesk.notices import Notice
from pcadesk.prepare.categories.coding import column_names
from pcadesk.prepare.learning import standing
from pcadesk.prepare.stage import status_texts
from pcadesk.recipe import SETTINGS, Orientation, Recipe
from pcadesk.statistics.adequacy import Adequacy, adequacy_of
from pcadesk.statistics.adjusted_shares import Adjusted, adjusted_of
from pcadesk.statistics.bootstrap import DRAWS, Bootstrap, bootstrap_of
from pcadesk.statistics.composite import DEFAULT_VERSION, Composite, composite_of
from pcadesk.statistics.outliers.distances import Distances
from pcadesk.statistics.outliers.limits import Limits
from pcadesk.statistics.outliers.screening import Screening
from pcadesk.statistics.outliers.unmodelled import distances_of, screening_of
from pcadesk.statistics.reliability import Reliability, reliability_of
from pcadesk.statistics.retention.cross_validation import CrossValidation, cross_validate
from pcadesk.statistics.retention.kept_components import KeptComponents, kept_components
from pcadesk.statistics.retention.parallel_analysis import Parallel, simulate
from pcadesk.statistics.retention.shuffling import NO_VALIDATION


@dataclass(frozen=True, eq=False, repr=False)
class Result:
    """A fitted analysis. Rows and components are numbered from 0, and arrays are read-only.

    Whatever takes a pass over the data is computed when first wanted, on the thread that asks, and then kept.
    """

    table: Table
    recipe: Recipe
    fit: Fit
    leading: Basis  # what was computed at once: at least the kept components
    leading_scores: Floats  # their unrotated scores
    is_complete: bool = True  # whether that is the whole `basis`
    to_table: Callable[[Any], Table] | None = None  # how `project` reads arrays and frames; `fit` supplies it
    cache: Cache = field(default_factory=Cache)

    def __repr__(self) -> str:  # not shown
        size = (
            f"{f'{self.count:,} rows ×' if self.has_scores else 'a matrix of'} {len(self.centre):,} variables"
        )
        of_rank = f" of {self.rank}" if self.is_complete else ""
        return f"<Result: {self.k}{of_rank} components, from {size}>"

    @property
    def basis(self) -> Basis:
        """With the spectrum and all the computed components."""
        if self.is_complete:
            return self.leading
        return self.cache.get("basis", lambda: orientation.completed(self.leading, self.fit, self.recipe))

    @property
    def unrotated_scores(self) -> Floats:
        """Rows × n_computed, with the eigenvalues as their variances."""

        def extend() -> Floats:
            further = replace(self.basis, eigenvectors=self.basis.eigenvectors[:, self.leading.n_computed :])
            scores = further.project(self.fit.matrix, self.fit.prepared.stage.usable)
            return frozen(np.vstack([self.leading_scores.T, scores.T]).T)

        if self.n_computed == self.leading.n_computed:
            return self.leading_scores
        return self.cache.get("unrotated_scores", extend)

    @property
    def k(self) -> int:
        """How many components are kept."""
        return self.leading.k

    @property
    def kept(self) -> KeptComponents:
        """Why k components are kept: the `rule` that decided, and its `reason` in words."""
        return kept_components(self.fit, self.recipe)

    @property
    def rank(self) -> int:
        return self.basis.rank

    @property
    def n_computed(self) -> int:
        """How many components `components` has: k, or ten if that is more and the rank allows."""
        return self.basis.n_computed

    @property
    def has_scores(self) -> bool:
        """False for a correlation or covariance matrix. Whatever needs samples then raises PcadeskError."""
        return self.fit.given is None

    @property
    def samples(self) -> int | None:
        """How many are behind the components; None for a matrix that does not say."""
        return self.fit.given.samples if self.fit.given else self.count

    @property
    def count(self) -> int:
        """Of the rows in the fit."""
        return self.leading.count

    @property
    def fitted(self) -> Mask:
        return self.fit.fitted

    @property
    def status(self) -> Categorical:
        """For each row, "" if it is in the fit, and else why it is not."""

        def find() -> Categorical:
            chosen = standing(self.table, self.recipe)
            return status_texts(np.where(chosen > 0, chosen, self.fit.prepared.stage.faults))

        return self.cache.get("status", find)

    @property
    def variable_columns(self) -> Ints:
        """The positions of the variables in the table."""
        return self.cache.get("columns", lambda: self.fit.prepared.stage.columns[self.leading.kept])

    @property
    def variable_ids(self) -> Ints:
        return self.fit.variable_ids

    @property
    def variable_names(self) -> list[str]:
        """A level of a category is a variable, called as in "Soil: clay"."""
        return self.cache.get(
            "names", lambda: column_names(self.table, self.fit.prepared.stage, self.leading.kept)
        )

    @property
    def centre(self) -> Floats:
        return self.leading.centre

    @property
    def scale(self) -> Floats:
        """Negative for a variable that is reversed."""
        return self.leading.scale

    @property
    def eigenvalues(self) -> Floats:
        """The whole spectrum, descending; of a very large table, perhaps only the leading ones."""
        return self.basis.eigenvalues

    @property
    def explained_ratio(self) -> Floats:
        """Each eigenvalue's share of the total variance."""
        return self.basis.eigenvalues / self.basis.total

    @property
    def adjusted(self) -> Adjusted | None:
        """MCA's adjusted `eigenvalues` and their `ratio`; None unless every variable is a category."""
        return (
            self.cache.get("adjusted", lambda: adjusted_of(self.fit, self.basis)) if self.fit.is_mca else None
        )

    @property
    def eigenvectors(self) -> Floats:
        """Variables × k, each of unit length."""
        return self.leading.eigenvectors[:, : self.k]

    @property
    def loadings(self) -> Floats:
        """Variables × k: eigenvectors × √eigenvalue."""
        return self.leading.loadings[:, : self.k]

    @property
    def scores(self) -> Floats:
        """Rows × k, unrotated; NaN for a row that cannot be scored."""
        self.fit.require_rows()
        return self.cache.get("scores", lambda: self.leading.conventional(self.leading_scores[:, : self.k]))

    @property
    def components(self) -> Components:
        return self.cache.get(
            "components",
            lambda: components_of(self.basis, self.unrotated_scores).with_names(self.given_names),
        )

    @property
    def leading_components(self) -> Components:
        """The kept ones, and those of the others that cost nothing."""
        if self.is_complete:
            return self.components
        return self.cache.get(
            "leading_components",
            lambda: components_of(self.leading, self.leading_scores).with_names(self.given_names),
        )

    @property
    def given_names(self) -> dict[int, str]:
        """By place, the names that kept components have been given."""
        found = self.cache.get(
            "bearers", lambda: names.bearers(self.leading, self.fit.variable_keys, self.recipe.names)
        )
        return {place: bearer.name.text for place, bearer in found.items()}

    def unrotated_names(self, count: int) -> list[str]:
        """Of the first components. The names of rotated ones are not theirs."""
        given = self.given_names if self.leading.rotation is None else {}
        return [given.get(place, f"PC{place + 1}") for place in range(count)]

    @property
    def score_coefficients(self) -> Floats:
        """Variables × k: from standardised data to scores of variance 1, rotated if there is a rotation."""
        return score_coefficients(self.leading)

    @property
    def rotated_loadings(self) -> Floats:
        """Variables × k. Without a rotation, these are the loadings."""
        return self.leading_components.loadings[:, : self.k]

    @property
    def rotated_scores(self) -> Floats:
        self.fit.require_rows()
        return self.leading_components.scores[:, : self.k]

    @property
    def communalities(self) -> Floats:
        """The share of each variable's variance that the kept components hold, whatever the rotation."""
        spreads = np.where(self.leading.spreads > 0, self.leading.spreads, np.inf)
        return ((self.loadings / spreads[:, None]) ** 2).sum(axis=1)

    @property
    def distances(self) -> Distances:
        self.fit.require_rows()
        return self.cache.get("distances", lambda: distances_of(self.fit, self.basis, self.unrotated_scores))

    @property
    def t2(self) -> Floats:
        """Hotelling's T² of each row: how far out it lies within the kept components."""
        return self.distances.t2

    @property
    def q(self) -> Floats:
        """The squared residual of each row: how far it lies from the kept components."""
        return self.distances.q

    def t2_limit(self, level: float = 0.95) -> float:
        """The limit for fitted rows, from the Beta distribution; NaN where there is none."""
        return self.distances.t2_limit(level) or np.nan

    def q_limit(self, level: float = 0.95) -> float:
        """The limit for fitted rows, by Jackson and Mudholkar; NaN where there is none."""
        return self.distances.q_limit(level) or np.nan

    def limits(self, level: float = 0.95) -> Limits:
        """The limits that the influence plot draws, with a reason for any that is absent."""
        return self.distances.limits(level)

    def outlier_limits(self) -> Limits:
        """Adjusted for the number of fitted rows, so that a clean table seldom has a row beyond them."""
        return self.distances.outlier_limits()

    @property
    def screening(self) -> Screening:
        """Why each fitted row is an outlier or is none."""
        return self.cache.get("screening", lambda: screening_of(self.distances, self.recipe.roles))

    @property
    def outside(self) -> Projection:
        """The whole table judged as new rows, which is how the excluded and supplementary ones are judged."""
        return self.cache.get(
            "outside",
            lambda: as_new_rows(self.model, self.fit, self.unrotated_scores, self.recipe.pass_level),
        )

    @property
    def outliers(self) -> Mask:
        """For every row. Rows outside the fit are judged as new rows are."""

        def find() -> Mask:
            unfitted = ~self.fitted & self.fit.prepared.stage.usable
            found = self.screening.outliers
            return frozen(np.where(unfitted, self.outside.outliers, found) if unfitted.any() else found)

        return self.cache.get("outliers", find)

    @property
    def notices(self) -> list[Notice]:
        """What was left out, filled in or guessed, and advice. Each reads as a sentence through `str`."""

        def find() -> list[Notice]:
            fit, recipe = self.fit, self.recipe
            weights = () if fit.coded else negative_weights(recipe, self.composite, self.variable_names)
            lost = lost_names(recipe, self.given_names.values())
            return [*lost, *weights, *unlike_spss(fit, self.leading, recipe), *notices_of(fit, recipe)]

        return self.cache.get("notices", find)

    @property
    def filled(self) -> ImputedCells:
        return self.fit.cache.get("filled", lambda: imputed_cells(self.fit))

    @property
    def missing_rank(self) -> int | None:
        """How many components estimated the gaps; None where nothing was estimated that way."""
        imputer = self.fit.prepared.pipeline.imputer
        if not (imputer and len(self.fit.prepared.stage.filled)):
            return None
        return imputer.rank or None

    @property
    def model(self) -> Model:
        """All that new rows need. The first call cross-validates."""
        self.fit.require_rows()

        def learn() -> Model:
            good = self.fitted if self.fit.method.classical else self.fitted & ~self.screening.outliers
            return replace(model_of(self.fit, self.basis, good), kept=self.kept)

        return self.cache.get("model", learn)

    @property
    def quick_model(self) -> Model:
        """The Model as far as it is known, for saving. `restore` learns the rest from the table."""
        self.fit.require_rows()
        if "model" in self.cache:
            return self.model
        basis = self.basis if "basis" in self.cache else self.leading
        return Model(self.fit.prepared.pipeline, basis, None, self.kept)

    def project(self, data: Any, progress: Progress = silent, *, level: float | None = None) -> Projection:
        """New rows: a Table, DataFrame or Series, matched by name, or an array, matched by position.

        `level` is the share of good new rows that pass; by default, the analysis's `pass_level`.
        """
        named, level = True, self.recipe.pass_level if level is None else level
        if not isinstance(data, Table) and self.to_table:
            if np.ndim(data) == 1:
                data = data.to_frame().T if hasattr(data, "iloc") else [data]
            named = hasattr(data, "columns") and not all(
                map(is_unnamed, self.variable_names if self.fit.coded else self.model.pipeline.names)
            )
            data = self.to_table(data)
        return project(self.model, data, self.fit.learner, level, progress, named)

    def raw(self, rows: Rows = ALL) -> Floats:
        """Rows × variables, as the table has them."""
        self.fit.require_rows()
        return prepared_columns(self.fit, None).select(self.fit.kept).read(rows)

    def treated(self, rows: Rows = ALL) -> Floats:
        """The same with the gaps filled, and pre-treated."""
        return self.fit.matrix.read(rows)

    def scaled(self, rows: Rows = ALL) -> Floats:
        """The same, centred and scaled."""
        return self.leading.scaled(self.treated(rows))

    @property
    def invertible(self) -> bool:
        """Whether `reconstruct` and `residuals` are in the original units, and not in treated ones."""
        return self.fit.prepared.pipeline.invertible

    @np.errstate(all="ignore")  # a row outside the fit may have infinite scores
    def reconstruct(self, rows: Rows = ALL, *, with_constants: bool = False) -> Floats:
        """Rows × variables from the kept components, in original units if `invertible`.

        `with_constants` adds, in their places, the columns that the scaling left out for being constant.
        """
        self.fit.require_rows()
        scaled = np.dot(self.leading_scores[rows, : self.k], self.eigenvectors.T)
        values = reconstructed(self.fit, self.filled, scaled * self.scale + self.centre, rows)
        return values if with_constants or values.shape == scaled.shape else values[:, self.fit.kept]

    @np.errstate(all="ignore")
    def residuals(self, rows: Rows = ALL, *, with_constants: bool = False) -> Floats:
        """The data, with their gaps filled, less the reconstruction."""
        self.fit.require_rows()
        stage = self.fit.prepared.stage
        data = prepared_columns(self.fit, self.filled) if self.invertible else stage.matrix
        data = data if with_constants else data.select(self.fit.kept)
        return data.read(rows) - self.reconstruct(rows, with_constants=with_constants)

    def adequacy(self, progress: Progress = silent) -> Adequacy:
        """KMO and Bartlett's test: whether the variables correlate enough for components to mean much."""
        return self.fit.cache.get("adequacy", lambda: adequacy_of(self.fit, progress))

    def composite(self, version: str | None = None, progress: Progress = silent) -> Composite:
        """Each row's composite `score` and `rank`, and the indicators' `weights`. No flip changes them.

        `version` is a value of the setting `composite`. By default it is the fit's, or else "raw_scores".
        """
        self.fit.require_numbers()
        chosen = SETTINGS["composite"].parse(version) or self.recipe.composite or DEFAULT_VERSION
        return self.cache.get(
            ("composite", chosen),
            lambda: composite_of(self.leading, self.leading_scores, self.fitted, chosen, progress),
        )

    def reliability(self, progress: Progress = silent) -> list[Reliability]:
        """For each kept component, the `items` that load most on it, and their Cronbach's `alpha`."""
        self.fit.require_numbers()
        return self.cache.get(
            "reliability",
            lambda: reliability_of(
                self.fit, self.leading, self.leading_components, self.variable_names, progress
            ),
        )

    def parallel_analysis(self, progress: Progress = silent) -> Parallel:
        """The eigenvalues that uncorrelated variables would give, and how many exceed them. Seeded."""
        return self.fit.cache.get("parallel", lambda: simulate(self.fit, self.basis, progress))

    def cross_validation(self, progress: Progress = silent) -> CrossValidation:
        """The error of predicting left-out cells with each number of components. Seeded."""
        self.fit.require_rows()
        if not self.fit.is_plain:
            raise PcadeskError(NO_VALIDATION)
        return self.fit.cache.get("validation", lambda: cross_validate(self.fit, progress))

    def bootstrap(self, progress: Progress = silent, draws: int = DRAWS, level: float = 0.95) -> Bootstrap:
        """Intervals for the eigenvalues and the loadings, rotated if there is a rotation. Seeded."""
        self.fit.require_rows()
        key = ("bootstrap", draws, level)
        return self.cache.get(
            key, lambda: bootstrap_of(self.fit, self.basis, self.recipe, draws, level, progress)
        )

    def orientation(self) -> Orientation:
        """The directions as they are now, for a later Recipe to follow."""
        return self.cache.get(
            "orientation",
            lambda: replace(
                orientation.orientation_of(self.basis, self.fit.variable_keys), names=self.recipe.names
            ),
        )

    def flipped(self, *components: int | str) -> Orientation:
        """The same with some reversed: each is a place in `components`, or a name such as "PC2" or "RC1"."""
        return flips.flipped(self.orientation(), self.basis, self.fit.variable_keys, components)

    @property
    def flips(self) -> tuple[str, ...]:
        """The components that point against the sign rule, as `fit(flip=…)` takes them."""
        return tuple(name for name, sign in flips.signs_by_rule(self.basis).items() if sign < 0)
