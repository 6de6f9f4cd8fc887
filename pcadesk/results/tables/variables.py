"""The tables with a row for each variable."""

import numpy as np

from pcadesk.analysis.result import Result
from pcadesk.data.table import Table
from pcadesk.results.tables.building import (
    by_variable,
    kept_columns,
    table_of,
    variable_column,
    with_annotations,
)
from pcadesk.results.tables.table import ResultTable
from pcadesk.results.variable_kinds import are_named


def _rotated(result: Result) -> Table:
    """Sorted as SPSS does it: by the component that each variable loads on most, and then by that loading."""
    sizes = np.abs(result.rotated_loadings)
    order = np.lexsort((-sizes.max(axis=1), sizes.argmax(axis=1)))
    blocks = [
        kept_columns(result, result.rotated_loadings[order]),
        (["Communality"], result.communalities[order, None]),
    ]
    names = variable_column(result).take(order)
    return with_annotations(table_of({"Variable": names}, blocks, result.variable_ids[order]), result)


EIGENVECTORS = ResultTable(
    "Eigenvectors",
    "The weights, of unit length, that turn a centred and scaled row into its scores.",
    lambda result: by_variable(result, kept_columns(result, result.eigenvectors, rotated=False)),
    "signed",
    "columns",
    of="unrotated",
)
LOADINGS = ResultTable(
    "Loadings",
    "Eigenvectors × √eigenvalue: how strongly each variable moves with each component.",
    lambda result: by_variable(result, kept_columns(result, result.loadings, rotated=False)),
    "signed",
    "columns",
    of="unrotated",
    section="Variables",
    printed=lambda result: result.recipe.rotate == "none" and are_named(result),
    holds="loadings",
)
ROTATED = ResultTable(
    "Rotated loadings",
    "The loadings after rotation, sorted by component, with the share of each variable that they hold.",
    _rotated,
    "signed",
    "columns",
    lambda result: result.recipe.rotate != "none",
    summaries=1,
    section="Variables",
    printed=are_named,
    holds="loadings",
)
CORRELATIONS = ResultTable(
    "Correlations",
    "The correlation of each variable with each component's scores.",
    lambda result: by_variable(result, kept_columns(result, result.components.correlations)),
    "signed",
    "columns",
    of="rotated",
    holds="correlations",
)
CONTRIBUTIONS = ResultTable(
    "Contributions",
    "Each variable's part in each component, in per cent; each column adds up to 100.",
    lambda result: by_variable(result, kept_columns(result, result.components.contributions)),
    "size",
    "columns",
    of="rotated",
)
COS2 = ResultTable(
    "cos²",
    "The share of each variable's variance that each component shows, and that all the kept ones do.",
    lambda result: by_variable(
        result, kept_columns(result, result.components.cos2), (["Communality"], result.communalities[:, None])
    ),
    "size",
    "columns",
    summaries=1,
    of="rotated",
)
CENTRES = ResultTable(
    "Centres and scales",
    "What was taken from each pre-treated variable, and what it was then divided by (negative if reversed).",
    lambda result: by_variable(result, Centre=result.centre, Scale=result.scale),
    needs_scores=True,
    links="columns",
)
