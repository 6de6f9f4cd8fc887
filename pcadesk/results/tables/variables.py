"""The tables with a row for each variable."""

import numpy as np

from pcadesk.analysis.result import Result
from pcadesk.base.arrays import Floats
from pcadesk.base.translation import keyword, keyword_as, tr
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
    blocks: list[tuple[list[str], Floats]] = [
        kept_columns(result, result.rotated_loadings[order]),
        ([keyword("Communality")], result.communalities[order, None]),
    ]
    names = variable_column(result).take(order)
    return with_annotations(
        table_of({keyword("Variable"): names}, blocks, result.variable_ids[order]), result
    )


def _centres(result: Result) -> Table:
    headings = [keyword_as("of a variable", "Centre"), keyword_as("of a variable", "Scale")]
    return by_variable(result, (headings, np.column_stack([result.centre, result.scale])))


EIGENVECTORS = ResultTable(
    keyword("Eigenvectors"),
    tr("The weights, of unit length, that turn a centred and scaled row into its scores."),
    lambda result: by_variable(result, kept_columns(result, result.eigenvectors, rotated=False)),
    "signed",
    "columns",
    of="unrotated",
)
LOADINGS = ResultTable(
    keyword("Loadings"),
    tr("Eigenvectors × √eigenvalue: how strongly each variable moves with each component."),
    lambda result: by_variable(result, kept_columns(result, result.loadings, rotated=False)),
    "signed",
    "columns",
    of="unrotated",
    section=keyword("Variables"),
    printed=lambda result: result.recipe.rotate == "none" and are_named(result),
    holds="loadings",
)
ROTATED = ResultTable(
    keyword("Rotated loadings"),
    tr("The loadings after rotation, sorted by component, with the share of each variable that they hold."),
    _rotated,
    "signed",
    "columns",
    lambda result: result.recipe.rotate != "none",
    summaries=1,
    printed_rows=lambda result: 75,  # a questionnaire is reported with all its items
    section=keyword("Variables"),
    printed=are_named,
    holds="loadings",
)
CORRELATIONS = ResultTable(
    keyword("Correlations"),
    tr("The correlation of each variable with each component's scores."),
    lambda result: by_variable(result, kept_columns(result, result.components.correlations)),
    "signed",
    "columns",
    of="rotated",
    holds="correlations",
)
CONTRIBUTIONS = ResultTable(
    keyword("Contributions"),
    tr("Each variable's part in each component, in per cent; each column adds up to 100."),
    lambda result: by_variable(result, kept_columns(result, result.components.contributions)),
    "size",
    "columns",
    of="rotated",
)
COS2 = ResultTable(
    "cos²",
    tr("The share of each variable's variance that each component shows, and that all the kept ones do."),
    lambda result: by_variable(
        result,
        kept_columns(result, result.components.cos2),
        ([keyword("Communality")], result.communalities[:, None]),
    ),
    "size",
    "columns",
    summaries=1,
    of="rotated",
)
CENTRES = ResultTable(
    keyword("Centres and scales"),
    tr(
        "What was taken from each pre-treated variable, "
        "and what it was then divided by (negative if reversed)."
    ),
    _centres,
    needs_scores=True,
    links="columns",
)
