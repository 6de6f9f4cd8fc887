"""The notices of a fit with categories or row weights, and of its new rows."""

from collections.abc import Iterator

import numpy as np

from pcadesk.base.words import MOST_LISTED
from pcadesk.data.levels import level_cells
from pcadesk.data.roles import Role
from pcadesk.data.table import Table
from pcadesk.data.weights import weightless_rows
from pcadesk.fitting.fit import Fit
from pcadesk.notices import Notice
from pcadesk.prepare.categories.coding import CodedStage
from pcadesk.prepare.problems import about_columns, about_rows
from pcadesk.prepare.stage import Stage
from pcadesk.recipe import Recipe

_RARE, _DOMINANT = 0.01, 0.5  # the share of the rows that a rare level has, and of a component that they make


def about_categories(fit: Fit, recipe: Recipe) -> Iterator[Notice]:
    table, roles = fit.learner.table, recipe.roles
    left_out = table.row_mask(np.r_[recipe.excluded, recipe.supplementary])
    if len(rows := np.flatnonzero(weightless_rows(table, roles) & ~left_out)):
        yield Notice("weightless_rows", about_rows(table, roles, rows))
    if not (stage := fit.coded):
        return
    categories = roles.columns(table, Role.CATEGORY)
    if any(roles.reasons.get(column) == "all_categories" for column in table.column_ids[categories].tolist()):
        yield Notice("all_categories", {"count": len(categories)})
    yield from about_levels(table, stage)
    yield from _rare_levels(fit, stage)


def about_levels(table: Table, stage: Stage) -> Iterator[Notice]:
    """The gaps among the categories, and the levels that the fit has not seen."""
    if not isinstance(stage, CodedStage):
        return
    if len(stage.blank) and (imputer := stage.coding.imputer):
        where = about_columns(table, np.unique(stage.blank.columns))
        yield Notice("filled_categories", where | {"cells": len(stage.blank), "rank": imputer.rank})
    levels = []
    for column in np.unique(stage.unseen.columns).tolist():
        cells = level_cells(table, column).take(stage.unseen.rows[stage.unseen.columns == column])
        levels += [[table.names[column], level] for level in dict.fromkeys(cells.tolist())]
    if levels:
        rows = len(np.unique(stage.unseen.rows))
        yield Notice("unseen_levels", {"levels": levels[:MOST_LISTED], "count": len(levels), "rows": rows})


def _rare_levels(fit: Fit, stage: CodedStage) -> Iterator[Notice]:
    """A few rows that share rare levels take a leading component for themselves."""
    found, table = fit.decomposition, fit.learner.table
    is_rare = (stage.sources >= 0) & (found.centre <= max(_RARE, 1.5 / found.count))
    for component, vector in enumerate(found.vectors(2).T):
        parts = vector**2 * is_rare
        if parts.sum() > _DOMINANT:
            places = np.argsort(-parts)[: np.count_nonzero(parts >= parts.max() / 10)]
            names = stage.coding.pairs
            levels = [list(names[at]) for at in places[:MOST_LISTED] - len(stage.numbers.columns)]
            rows = np.unique(stage.matrix.select(places).find(lambda values: values == 1).rows)
            params = {"levels": levels, "count": len(places), "component": component + 1}
            where = about_rows(table, fit.learner.recipe.roles, rows)
            yield Notice("rare_levels", where | params | {"share": float(parts[places].sum())})
            return
