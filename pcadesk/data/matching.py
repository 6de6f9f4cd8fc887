"""Which rows of one table are which rows of another. Each answer gives a position there, or −1."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from pcadesk.base.arrays import Ints
from pcadesk.data.categorical import Categorical
from pcadesk.data.table import Table

_Keys = NDArray[np.uint64]
_MIX = np.uint64(0x9E3779B97F4A7C15)


def same_names(names: Sequence[str], others: Sequence[str]) -> Ints:
    places = {name: place for place, name in enumerate(others)}
    return np.array([places.pop(name, -1) for name in names], np.int64)


def same_rows(new: Table, old: Table, columns: Ints, label: int | None) -> Ints:
    """For two readings of one file. `columns` gives each new column's place in the old table, and `label`
    is a new column. Rows whose label is absent or repeats are known by their cells."""
    shared = [(column, int(columns[column])) for column in np.flatnonzero(columns >= 0).tolist()]
    found = np.full(new.n_rows, -1)
    if not shared or not old.n_rows:
        return found
    labels = np.zeros(new.n_rows, np.uint64), np.zeros(old.n_rows, np.uint64)
    if label is not None:
        labels = _text_keys(new.texts(label)), _text_keys(old.texts(int(columns[label])))
        _pair(found, *labels, most=1)
    if (found < 0).any():
        ours, theirs = zip(*shared, strict=True)
        _pair(found, _row_keys(new, ours), _row_keys(old, theirs), most=new.n_rows)
        _pair_corrected(found, new, old, shared, labels)
    return found


def _pair(found: Ints, new: _Keys, old: _Keys, most: int) -> None:
    """Pairs, in their order, the rows still free whose key occurs equally often on both sides."""
    ours, theirs = np.flatnonzero(found < 0), np.flatnonzero(_free(found, len(old)))
    keys, codes = np.unique(np.concatenate([new[ours], old[theirs]]), return_inverse=True)
    our_codes, their_codes = np.split(codes, [len(ours)])
    counts = np.bincount(our_codes, minlength=len(keys))
    even = (counts == np.bincount(their_codes, minlength=len(keys))) & (counts <= most)

    def by_key(rows: Ints, codes: Ints) -> Ints:
        paired = even[codes]
        return rows[paired][np.argsort(codes[paired], kind="stable")]

    found[by_key(ours, our_codes)] = by_key(theirs, their_codes)


def _pair_corrected(
    found: Ints, new: Table, old: Table, shared: list[tuple[int, int]], labels: tuple[_Keys, _Keys]
) -> None:
    """A row that keeps its label, its place after a known row and half its cells was only corrected."""
    rows = np.arange(new.n_rows)
    known = np.maximum.accumulate(np.where(found >= 0, rows, -1))
    places = rows + np.where(known >= 0, found[known] - known, 0)
    rows = rows[(found < 0) & (places < old.n_rows)]
    rows = rows[_free(found, old.n_rows)[places[rows]] & (labels[0][rows] == labels[1][places[rows]])]
    if len(rows):
        agreeing = sum(_keys(new, ours)[rows] == _keys(old, theirs)[places[rows]] for ours, theirs in shared)
        rows = rows[2 * np.asarray(agreeing) >= len(shared)]
        rows = rows[np.unique(places[rows], return_index=True)[1]]
        found[rows] = places[rows]


def _free(found: Ints, size: int) -> NDArray[np.bool_]:
    free = np.ones(size + 1, bool)
    free[found] = False
    return free[:-1]


def _row_keys(table: Table, columns: Sequence[int]) -> _Keys:
    keys = np.zeros(table.n_rows, np.uint64)
    for column in columns:
        keys = (keys ^ _keys(table, column)) * _MIX
        keys ^= keys >> np.uint64(29)
    return keys


def _keys(table: Table, column: int) -> _Keys:
    cells = table.cells(column)
    if isinstance(cells, Categorical):
        return _text_keys(cells)
    return np.where(np.isnan(cells), np.nan, cells + 0.0).view(np.uint64)  # one NaN, and one zero


def _text_keys(cells: Categorical) -> _Keys:
    return np.array([hash(text) for text in cells.levels], np.int64).view(np.uint64)[cells.codes]
