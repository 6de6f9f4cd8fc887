"""Spectra whose columns are only numbered, as `0…599`, `V1…` or `wl1…`, and so are known by their values."""

import re
from collections.abc import Sequence

import numpy as np

from pcadesk.base.arrays import Floats
from pcadesk.data.edits.shape import copy_block
from pcadesk.data.table import Table

FEWEST_CHANNELS = 40
_ROWS, _CHANNELS = 40, 4096  # that are looked at
_MOST_BESIDE = 60  # columns to either side of the spectra
_NUMBERED = re.compile(r"(\D*)(\d+)(\D*)")


def channel_run(table: Table, columns: Sequence[int]) -> range:
    """The places among these number `columns` of the channels, if other columns lie beside them."""
    if len(columns) <= FEWEST_CHANNELS or table.n_rows < 2:
        return range(0)
    run = _numbered_run([table.names[column] for column in columns])
    if not FEWEST_CHANNELS <= len(run) < len(columns):
        return range(0)
    rows = np.unique(np.linspace(0, table.n_rows - 1, _ROWS).astype(int))
    values = copy_block(table, np.array(columns[run.start : run.stop][:_CHANNELS]), rows)
    values = values[:, (np.abs(values) < 1e100).all(axis=0)]
    return run if values.shape[1] >= FEWEST_CHANNELS and are_curves(values) else range(0)


def _numbered_run(names: Sequence[str]) -> range:
    """The names around the middle one that differ from it only by their numbers."""
    middle = _NUMBERED.fullmatch(names[len(names) // 2])
    if not middle or 1700 <= int(middle[2][:9]) <= 2100:  # years
        return range(0)

    def is_channel(place: int) -> bool:
        parts = _NUMBERED.fullmatch(names[place])
        return bool(parts and parts.group(1, 3) == middle.group(1, 3))

    edge = min(_MOST_BESIDE, len(names) // 2)
    start = max((place + 1 for place in range(edge) if not is_channel(place)), default=0)
    stop = min((p for p in range(len(names) - edge, len(names)) if not is_channel(p)), default=len(names))
    return range(start, stop)


def are_curves(rows: Floats) -> bool:
    """Columns that are sorted by size make smooth rows too, but their departures from the mean are rough."""
    return roughness(rows) < 0.05 and roughness(rows - rows.mean(axis=0)) < 0.5


def roughness(rows: Floats) -> float:
    """Von Neumann's ratio along a typical row: near 0 for a curve, and 1 where order means nothing."""
    variances = rows.var(axis=1)
    ratios = np.mean(np.diff(rows[variances > 0]) ** 2, axis=1) / (2 * variances[variances > 0])
    return float(np.median(ratios)) if len(ratios) else 1.0
