"""The tables of the columns that took no part in the fit."""

from collections.abc import Callable

import numpy as np

from pcadesk.analysis.result import Result
from pcadesk.base.arrays import Floats
from pcadesk.base.translation import keyword, keyword_as, tr
from pcadesk.data.categorical import Categorical
from pcadesk.data.roles import Role
from pcadesk.data.table import Store, Table
from pcadesk.results import supplementary
from pcadesk.results.tables.building import kept_columns, table_of, with_annotations
from pcadesk.results.tables.table import ResultTable


def _cos2(component: str) -> str:
    return f"{component} cos²"  # not shown


def _numeric(result: Result) -> Table:
    found = supplementary.numeric(result)
    blocks = [
        kept_columns(result, found.correlations),
        kept_columns(result, found.cos2, _cos2),
    ]
    table = table_of(
        {keyword("Column"): Categorical.of(found.names)}, blocks, result.table.column_ids[found.columns]
    )
    return with_annotations(table, result)


def _categories(result: Result) -> Table:
    found = supplementary.categories(result)

    def stacked(values: Callable[[supplementary.Categories], Floats]) -> Floats:
        return np.vstack([np.empty((0, result.n_computed)), *map(values, found)])

    columns: dict[str, Store] = {
        keyword("Column"): Categorical.of(groups.name for groups in found for _ in groups.levels),
        keyword("Group"): Categorical.of(level for groups in found for level in groups.levels),
        keyword_as("a count", "Rows"): np.array(
            [count for groups in found for count in groups.counts], float
        ),
    }
    blocks = [
        kept_columns(result, stacked(lambda groups: groups.scores)),
        kept_columns(
            result, stacked(lambda groups: groups.v_test), lambda name: keyword("{name} v-test", name=name)
        ),
        kept_columns(
            result, stacked(lambda groups: supplementary.category_cos2(result, groups)), _cos2, False
        ),
        kept_columns(
            result, stacked(lambda groups: np.tile(groups.eta2, (len(groups.levels), 1))), "{} η²".format
        ),
    ]
    return table_of(columns, blocks)


def _has(result: Result, role: Role, numbers: bool) -> bool:
    return bool((result.table.is_number[result.recipe.roles.columns(result.table, role)] == numbers).any())


def _has_groups(result: Result) -> bool:
    groups = result.recipe.roles.columns(result.table, Role.GROUP)
    return len(groups) > 0 or _has(result, Role.SUPPLEMENTARY, False)


SUPPLEMENTARY = ResultTable(
    keyword("Supplementary columns"),
    tr("The correlations with each component of the columns that took no part in the fit."),
    _numeric,
    "signed",
    "columns",
    lambda result: _has(result, Role.SUPPLEMENTARY, True),
    needs_scores=True,
    of="rotated",
    section=keyword("Variables"),
    holds="correlations",
)
CATEGORIES = ResultTable(
    keyword("Groups"),
    tr("Each group's mean scores; a v-test beyond ±2 is more than chance; η² is the share between groups."),
    _categories,
    condition=_has_groups,
    needs_scores=True,
    of="rotated",
)
