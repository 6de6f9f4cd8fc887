"""The tables with a row for each component."""

import numpy as np

from pcadesk.analysis.result import Result
from pcadesk.base.translation import keyword, tr
from pcadesk.data.categorical import Categorical
from pcadesk.data.table import Store, Table
from pcadesk.fitting.rotation import OBLIQUE, correlations
from pcadesk.results.sentences import sentences
from pcadesk.results.tables.building import kept_columns, kept_marks, table_of
from pcadesk.results.tables.table import ResultTable


def _eigenvalues(result: Result) -> Table:
    shares, count = 100 * result.explained_ratio, len(result.eigenvalues)
    found = result.adjusted
    adjusted: dict[str, Store] = (
        {keyword("Adjusted eigenvalue"): found.eigenvalues, keyword("Adjusted (%)"): 100 * found.ratio}
        if found
        else {}
    )
    return table_of(
        {
            keyword("Component"): Categorical.of(result.unrotated_names(count)),
            keyword("Eigenvalue"): result.eigenvalues,
            keyword("Variance (%)"): shares,
            keyword("Cumulative (%)"): np.minimum(shares.cumsum(), 100),
            **adjusted,
            keyword("Kept"): kept_marks(result, count),
        }
    )


def _components(result: Result) -> Table:
    components, k = result.components, result.k
    return table_of(
        {
            keyword("Component"): Categorical.of(components.names[:k]),
            keyword("Variance"): components.variances[:k],
            keyword("Variance (%)"): 100 * components.shares[:k],
            keyword("In words"): Categorical.of(sentences(result)[:k]),
        }
    )


def _component_correlations(result: Result) -> Table:
    between = np.eye(result.k) if result.basis.rotation is None else correlations(result.basis.rotation)
    return table_of(
        {keyword("Component"): Categorical.of(result.components.names[: result.k])},
        [kept_columns(result, between)],
    )


EIGENVALUES = ResultTable(
    keyword("Eigenvalues"),
    tr("The variance along each component, and its share of the total."),
    _eigenvalues,
    "columns",
    percentages=(2, 3, 5),
    of="unrotated",
    section=keyword("Components"),
    printed_rows=lambda result: min(max(result.k + 3, 10), 20),
)
COMPONENTS = ResultTable(
    keyword("Components"),
    tr("What each kept component contrasts, and which groups it separates."),
    _components,
    percentages=(2,),
    of="rotated",
)
COMPONENT_CORRELATIONS = ResultTable(
    keyword("Component correlations"),
    tr("How far the rotation let the components correlate with each other."),
    _component_correlations,
    "signed",
    condition=lambda result: result.recipe.rotate in OBLIQUE,
    section=keyword("Variables"),
)
