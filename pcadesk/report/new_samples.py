"""All of a project's new samples as one table of results, each judged by the limits for new rows."""

from collections.abc import Sequence
from functools import partial
from itertools import chain

import numpy as np

from pcadesk.analysis.result import Result
from pcadesk.base.arrays import Floats
from pcadesk.base.errors import PcadeskError
from pcadesk.data.categorical import Categorical
from pcadesk.data.guessing.roles import guess_roles
from pcadesk.data.table import Table
from pcadesk.plots.parts.new_samples import projected
from pcadesk.results.tables import ResultTable
from pcadesk.results.verdicts import pass_or_fail, reasons


def new_samples_table(tables: Sequence[Table]) -> ResultTable:
    words = "The scores, T² and Q of the rows that were projected on the model, by the limits for new rows."
    return ResultTable(
        "New samples", words, partial(_build, tables), needs_scores=True, condition=lambda _: bool(tables)
    )


def _build(tables: Sequence[Table], result: Result) -> Table:
    names = Categorical.of(
        name for table in tables for name in guess_roles(table).row_labels(table, range(table.n_rows))
    )
    numbers, words, causes = zip(*(_judged(table, result) for table in tables), strict=True)
    return Table.of_stores(
        [names, np.vstack(numbers), *(Categorical.of(chain(*texts)) for texts in (words, causes))],
        ["Sample", *result.components.names[: result.k], "T²", "Q", "Verdict", "Reason"],
    )


def _judged(table: Table, result: Result) -> tuple[Floats, list[str], list[str]]:
    """The scores with T² and Q, the verdicts and their reasons."""
    try:
        rows = projected(result, table)
    except PcadeskError as reason:
        return (
            np.full((table.n_rows, result.k + 2), np.nan),
            [""] * table.n_rows,
            [str(reason)] * table.n_rows,
        )
    numbers = np.column_stack([rows.rotated_scores, rows.t2, rows.q])
    return numbers, pass_or_fail(rows).tolist(), reasons(rows).tolist()
