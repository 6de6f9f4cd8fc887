"""The Fit: the costly part of a Result, which no choice of k, sign or rotation changes."""

from dataclasses import dataclass, field, fields
from functools import cached_property

import numpy as np

from pcadesk.base.arrays import Floats, Ints, Mask, frozen, same
from pcadesk.base.cache import Cache
from pcadesk.base.errors import PcadeskError
from pcadesk.base.progress import Progress, part
from pcadesk.data.roles import Role
from pcadesk.data.table import Table
from pcadesk.linalg.decompose import Decomposition, NotFinite, decompose, is_large
from pcadesk.linalg.matrix import Matrix
from pcadesk.methods.conventions import CONVENTIONS
from pcadesk.prepare.learning import Learner, Prepared, standing
from pcadesk.prepare.non_detects import remarked_places
from pcadesk.recipe import Recipe

LEAST_COMPUTED = 10  # components that a Result holds whatever k is
_SAMPLE_ROWS = 5000
_FREE = {"components", "variance", "rotate", "orientation", "roles"}  # of a Recipe: these need no new Fit


@dataclass(frozen=True, eq=False)
class Fit:
    learner: Learner
    prepared: Prepared
    decomposition: Decomposition  # of all the prepared columns, constant ones too
    n_available: int  # the eigenvectors that it can give: fewer than the rank if it was restored or partial
    cache: Cache = field(default_factory=Cache)

    @cached_property
    def fitted(self) -> Mask:
        return frozen(self.learner.active & self.prepared.stage.usable)

    @cached_property
    def kept(self) -> Ints:
        """The prepared columns that are variables. A constant one cannot be scaled, but it can be centred."""
        lengths = self.decomposition.lengths
        return np.arange(len(lengths)) if self.learner.recipe.scale == "center" else np.flatnonzero(lengths)

    @cached_property
    def matrix(self) -> Matrix:
        return self.prepared.stage.matrix.select(self.kept)

    def sample(self) -> Floats:
        """Fitted rows, treated: all, or enough for a model of them to behave as the model of all does."""
        return self.matrix.sample(self.fitted, _SAMPLE_ROWS)

    def serves(self, table: Table, recipe: Recipe) -> bool:
        """Whether a fresh fit of these would give this one."""
        own = self.learner.recipe
        names = [setting.name for setting in fields(Recipe) if setting.name not in _FREE]
        large = is_large(self.decomposition.count, len(self.decomposition.lengths))
        return (
            table is self.learner.table
            and all(same(getattr(own, name), getattr(recipe, name)) for name in names)
            and same(self.learner.columns, recipe.roles.columns(table, Role.VARIABLE))
            and not (large and _leading(own) != _leading(recipe))
        )


def learner_of(table: Table, recipe: Recipe) -> Learner:
    columns = recipe.roles.columns(table, Role.VARIABLE)
    if not len(columns):
        raise PcadeskError(
            "No column is a variable. Give at least one column of numbers that role."
            if table.is_number.any()
            else "The analysis needs at least one column of numbers, and the table has none yet."
        )
    return Learner(table, recipe, columns, standing(table, recipe) == 0)


def fit_table(table: Table, recipe: Recipe, progress: Progress, previous: Fit | None) -> Fit:
    learner = learner_of(table, recipe)

    def solved(prepared: Prepared, progress: Progress) -> Fit:
        stage, ddof = prepared.stage, CONVENTIONS[recipe.convention].sd_ddof
        rows, memo = learner.active & stage.usable, previous.decomposition if previous else None
        decomposition = decompose(stage.matrix, rows, recipe.scale, ddof, _leading(recipe), progress, memo)
        if not decomposition.rank:
            raise PcadeskError(
                "Every variable has the same value in every row, so there is nothing to analyse."
            )
        return Fit(learner, prepared, decomposition, len(decomposition.squares))

    start = learner.fast_path()
    if not recipe.treatments and _looks_complete(learner, start):
        try:
            return solved(start, progress)
        except NotFinite:
            pass
    return solved(learner.thorough(start, part(progress, 0, 0.8)), part(progress, 0.8, 1))


def _looks_complete(learner: Learner, start: Prepared) -> bool:
    """False where a gap is known of, or lies in a row that the solver will not read."""
    table, stage = learner.table, start.stage
    remarked = remarked_places(table, learner.columns)
    if sum(len(table.cell_text_of(learner.columns[place])) for place in remarked) > len(stage.non_detects):
        return False
    left_out = [span for span in stage.matrix.spans() if not learner.active[span].all()]
    return all(np.isfinite(stage.matrix.read_active(span, ~learner.active)).all() for span in left_out)


def _leading(recipe: Recipe) -> int | None:
    return max(recipe.components, LEAST_COMPUTED) if recipe.components else None
