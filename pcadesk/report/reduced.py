"""The reduced data set: each row's labels and groups, then its scores."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np

from pcadesk.analysis.result import Result
from pcadesk.arrays import Floats
from pcadesk.data.roles import Role, Roles
from pcadesk.data.table import Table
from pcadesk.data.texts import Texts


def reduced_table(result: Result, carry: Iterable[int] = (), labels: bool = True) -> Table:
    """`carry` holds the positions of further columns to take along. An npy file wants no `labels`."""
    columns = naming_columns(result.table, result.recipe.roles) if labels else []
    columns += sorted(set(map(int, carry)) - set(columns))
    shown, k = result.shown, result.k
    return scores_table(result.table, columns, result.status, shown.names[:k], shown.scores[:, :k])


def naming_columns(table: Table, roles: Roles) -> list[int]:
    """The positions of the label columns, then of the group columns."""
    return [*roles.columns(table, Role.LABEL).tolist(), *roles.columns(table, Role.GROUP).tolist()]


def scores_table(
    table: Table, columns: Sequence[int], status: Texts | None, names: Sequence[str], *blocks: Floats
) -> Table:
    """Some of a table's columns, a status if any row has one, then `blocks` (rows × any) under `names`."""
    added: list[Floats | Texts] = [block[:, None] if block.ndim == 1 else block for block in blocks]
    if status is not None and any(
        level and count for level, count in zip(status.levels, status.counts, strict=True)
    ):
        added, names = [status, *added], ["status", *names]
    cells = [table.cells(column) for column in columns]
    stores = [each if isinstance(each, Texts) else each[:, np.newaxis] for each in cells]
    headings = [_heading(table.names[column], table.units[column], names) for column in columns]
    remarks = {place: table.remarks_of(c) for place, c in enumerate(columns) if table.remarks_of(c)}
    joined = Table.of_stores([*stores, *added], [*headings, *names])
    return replace(joined, row_ids=table.row_ids, next_row_id=table.next_row_id, remarks=remarks)


def _heading(name: str, unit: str, taken: Sequence[str]) -> str:
    """One header row suits scripts, so the unit joins the name. A user's own `PC1` must not pass for ours."""
    heading = f"{name} ({unit})" if unit else name
    return f"{heading} (original)" if heading in taken else heading
