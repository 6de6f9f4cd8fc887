"""Columns that hold each row's total or mean. One is known by its name together with its values."""

import numpy as np

from pcadesk.base.arrays import Floats
from pcadesk.data.guessing.vocabulary import names_summary, statistics_named
from pcadesk.data.table import Table

_ROWS = 50  # that are compared
_MOST = 8  # columns that are examined


def summary_columns(table: Table, suspects: list[int], measured: list[int]) -> list[int]:
    """The `suspects` that summarise a run of `measured` columns, directly to their left or right."""
    named = [column for column in suspects if names_summary(table.names[column])][:_MOST]
    named = [c for c in named if not {"sum", "mean", "sd"}.isdisjoint(statistics_named(table.names[c]))]
    parts = np.setdiff1d(measured, named)
    if not named or len(parts) < 2 or table.n_rows < 3:
        return []
    cells = np.column_stack([table.numbers(column)[:_ROWS] for column in parts.tolist()])
    found = []
    for column in named:
        own = table.numbers(column)[:_ROWS]
        leftwards, rightwards = cells[:, parts < column][:, ::-1], cells[:, parts > column]
        if _summarises(own, leftwards) or _summarises(own, rightwards):
            found.append(column)
    return found


def _summarises(own: Floats, cells: Floats) -> bool:
    """Whether nearly every value is the sum, mean or deviation of the first few cells of its row."""
    with np.errstate(all="ignore"):
        counts, sums = np.cumsum(~np.isnan(cells), axis=1), np.nancumsum(cells, axis=1)
        deviations = np.sqrt((np.nancumsum(cells**2, axis=1) - sums**2 / counts) / (counts - 1))
        forms = np.stack([sums, sums / counts, deviations])[:, :, 1:]
        agree = np.isclose(forms, own[:, None], rtol=0.005, atol=0)
    return bool(np.any(agree.mean(axis=1) >= 0.8))
