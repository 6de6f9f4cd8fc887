"""The tables with a row for each row of the data."""

import numpy as np

from pcadesk.analysis.result import Result
from pcadesk.base.translation import keyword, tr
from pcadesk.data.table import Store, Table
from pcadesk.results import contributions
from pcadesk.results.derived import DERIVED
from pcadesk.results.tables.building import by_row, kept_columns, naming_columns, table_of
from pcadesk.results.tables.table import ResultTable

_MOST_PRINTED = 40  # rows whose scores the default report lists


def _diagnostics(result: Result) -> Table:
    columns: dict[str, Store] = {
        derived.title: derived.cells(result) for derived in DERIVED.values() if derived.is_diagnostic(result)
    }
    return by_row(result, columns=columns)


def _left_out(result: Result) -> Table:
    rows = np.flatnonzero(~result.fitted)
    return table_of(
        {**naming_columns(result, rows), keyword("Status"): result.status.take(rows)},
        ids=result.table.row_ids[rows],
    )


SCORES = ResultTable(
    keyword("Scores"),
    tr("Each row's position along each kept component."),
    lambda result: by_row(result, kept_columns(result, result.components.scores)),
    "signed",
    "rows",
    of="rotated",
    section=keyword("Samples"),
    printed=lambda result: result.table.n_rows <= _MOST_PRINTED,
)
DIAGNOSTICS = ResultTable(
    keyword("Diagnostics"),
    tr("How far each row lies from the centre within the kept components (T²), and from them (Q)."),
    _diagnostics,
    "columns",
    "rows",
)
ROW_CONTRIBUTIONS = ResultTable(
    keyword("Row contributions"),
    tr("Each fitted row's part in each component, in per cent; each column adds up to 100."),
    lambda result: by_row(result, kept_columns(result, contributions.row_contributions(result))),
    "size",
    "rows",
    of="rotated",
    in_workbook="never",
)
ROW_COS2 = ResultTable(
    keyword("Row cos²"),
    tr("The share of each row's squared distance from the centre that each component shows."),
    lambda result: by_row(result, kept_columns(result, contributions.row_cos2(result), rotated=False)),
    "size",
    "rows",
    of="unrotated",
    in_workbook="never",
)
EXCLUDED = ResultTable(
    keyword("Excluded rows"),
    tr("The rows that took no part in the fit, and why."),
    _left_out,
    links="rows",
    condition=lambda result: result.count < result.table.n_rows,
    in_workbook="even if empty",  # not shown
)
