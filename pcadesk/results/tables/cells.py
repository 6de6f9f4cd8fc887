"""The tables of single cells: filled in, rebuilt and left over."""

from collections.abc import Callable

import numpy as np

from pcadesk.analysis.result import Result
from pcadesk.base.arrays import Floats
from pcadesk.base.threads import mapped
from pcadesk.base.translation import keyword, tr
from pcadesk.data.categorical import Categorical
from pcadesk.data.table import Table
from pcadesk.prepare.categories.coding import column_names
from pcadesk.results.rounding import mixed_heading
from pcadesk.results.tables.building import by_row, naming_columns, table_of
from pcadesk.results.tables.table import ResultTable


def _filled(result: Result) -> Table:
    filled, table = result.filled, result.table
    estimated = keyword("column mean") if result.recipe.missing == "mean" else keyword("iterative PCA")
    how = Categorical(
        (filled.non_detect + 2 * filled.above_limit).astype(np.int32),
        (estimated, keyword("non-detect"), keyword("above the limit")),
    )
    names = Categorical.of(table.names)
    return table_of(
        {
            **naming_columns(result, filled.rows),
            keyword("Column"): names.take(filled.columns),
            mixed_heading(keyword("Value")): filled.values,
            keyword("How"): how,
        }
    )


def _like_the_data(result: Result, values: Callable[..., Floats]) -> Table:
    stage = result.fit.prepared.stage
    block = np.empty((result.table.n_rows, len(stage.columns)))
    mapped(lambda span: np.copyto(block[span], values(span, with_constants=True)), stage.matrix.spans())
    return by_row(result, (column_names(result.table, stage), block))


FILLED = ResultTable(
    keyword("Filled cells"),
    tr("The cells that held no number, and the value that stands in for each."),
    _filled,
    condition=lambda result: len(result.filled) > 0,
    needs_scores=True,
    in_workbook="even if empty",  # not shown
)
RECONSTRUCTION = ResultTable(
    keyword("Reconstruction"),
    tr("The data as the kept components give them back; in original units, except after Savitzky-Golay."),
    lambda result: _like_the_data(result, result.reconstruct),
    links="rows",
    in_workbook="never",
)
RESIDUALS = ResultTable(
    keyword("Residuals"),
    tr("The data less their reconstruction: what the kept components miss."),
    lambda result: _like_the_data(result, result.residuals),
    "signed",
    "rows",
    in_workbook="never",
)
