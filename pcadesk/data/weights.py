"""The weights of the rows, from the column that has that role."""

import numpy as np

from pcadesk.base.arrays import Floats, Mask
from pcadesk.base.errors import PcadeskError
from pcadesk.base.translation import tr
from pcadesk.data.roles import Role, Roles
from pcadesk.data.table import Table


def weight_column(table: Table, roles: Roles) -> int | None:
    return int(roles.columns(table, Role.WEIGHT)[0]) if roles.uses(table, Role.WEIGHT) else None


def weightless_rows(table: Table, roles: Roles) -> Mask:
    """Those whose weight is zero or blank. They are scored, and shape nothing."""
    if (column := weight_column(table, roles)) is None:
        return np.zeros(table.n_rows, bool)
    if not table.is_number[column]:
        raise PcadeskError(tr("“{name}” holds text, so it cannot weight the rows.", name=table.names[column]))
    return np.isnan(table.numbers(column)) | (table.numbers(column) == 0)


def row_weights(table: Table, roles: Roles, fitted: Mask) -> Floats | None:
    """With a mean of 1 over the fitted rows, and 0 for the others."""
    if (column := weight_column(table, roles)) is None:
        return None
    weights = np.where(fitted, table.numbers(column), 0)
    if len(wrong := np.flatnonzero((weights < 0) | np.isinf(weights))):
        row = int(wrong[0])
        raise PcadeskError(
            tr(
                "A weight cannot be negative or infinite, and “{name}” of “{row}” is {value}.",
                name=table.names[column],
                row=roles.row_label(table, row),
                value=table.text(row, column),
            )
        )
    weights /= weights.max()
    return weights * (np.count_nonzero(fitted) / weights.sum())


def effective_count(weights: Floats) -> float:
    """Kish's: the rows of equal weight that would give as sure a mean."""
    return float(weights.sum() ** 2 / (weights @ weights))
