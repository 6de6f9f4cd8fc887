"""All of a project's new samples as one table of results, each judged by the limits for new rows."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from pcadesk.analysis.projection import Projection
from pcadesk.analysis.result import Result
from pcadesk.base.errors import PcadeskError
from pcadesk.data.categorical import Categorical
from pcadesk.data.guessing.roles import guess_roles
from pcadesk.data.table import Table
from pcadesk.plots.parts.new_samples import projected
from pcadesk.results.tables import ResultTable, verdicts


def new_samples_table(tables: Sequence[Table]) -> ResultTable:
    words = "The scores, T² and Q of the rows that were projected on the model, by the limits for new rows."
    return ResultTable("New samples", words, partial(_build, tables), applies=lambda _: bool(tables))


def _build(tables: Sequence[Table], result: Result) -> Table:
    try:
        found = [projected(result, table) for table in tables]
    except PcadeskError as reason:
        return Table.of({"New samples cannot be projected": [str(reason)]})
    names = Categorical.of(
        name for table in tables for name in guess_roles(table).row_labels(table, range(table.n_rows))
    )
    numbers = np.vstack(
        [np.column_stack([rows.components.scores[:, : result.k], rows.t2, rows.q]) for rows in found]
    )
    words = Categorical.of(verdict for rows in found for verdict in _verdicts(rows))
    return Table.of_stores(
        [names, numbers, words], ["Sample", *result.components.names[: result.k], "T²", "Q", "Verdict"]
    )


def _verdicts(rows: Projection) -> list[str]:
    """For a row with no scores, the reason."""
    return [
        status or verdict
        for status, verdict in zip(rows.status.tolist(), verdicts(rows).tolist(), strict=True)
    ]
