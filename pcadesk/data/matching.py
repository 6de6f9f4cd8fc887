"""Which rows and columns of one table are which of another. Each answer gives a position there, or −1."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from pcadesk.base.arrays import Ints
from pcadesk.data.categorical import Categorical
from pcadesk.data.table import Table

_Keys = NDArray[np.uint64]
_MIX = np.uint64(0x9E3779B97F4A7C15)
_FALSE_MATCH = 1e-3  # the chance, in a whole table, that two different rows are taken for one
_CORRECTED_SHARE = 0.2  # of the cells of a row that was corrected
_MOST_CLUES = 12  # columns that are searched for a value that only two unmatched rows have
_LEAST_RANKED_CELLS = 12


def same_names(names: Sequence[str], others: Sequence[str]) -> Ints:
    places = {name: place for place, name in enumerate(others)}
    return np.array([places.pop(name, -1) for name in names], np.int64)


def renamed_columns(new: Table, old: Table, columns: Ints, rows: Ints) -> Ints:
    """`columns`, with the unmatched ones paired that hold the very same cells in the matched `rows`."""
    matched, columns = np.flatnonzero(rows >= 0), columns.copy()
    ours, theirs = np.flatnonzero(columns < 0), np.flatnonzero(_free(columns, old.n_columns))
    if len(ours) and len(theirs) and len(matched) > 2:
        new_keys, old_keys = np.zeros(new.n_columns, np.uint64), np.zeros(old.n_columns, np.uint64)
        new_keys[ours] = [_column_key(new, column, matched) for column in ours.tolist()]
        old_keys[theirs] = [_column_key(old, column, rows[matched]) for column in theirs.tolist()]
        _pair(columns, new_keys, old_keys, most=1)
    return columns


def same_rows(new: Table, old: Table, columns: Ints, label: int | None) -> Ints:
    """For two readings of one file. `columns` gives each new column's place in the old table, and `label`
    is a new column. Rows whose label is absent, repeated or changed are known by their cells."""
    shared = [(column, int(columns[column])) for column in np.flatnonzero(columns >= 0).tolist()]
    found = np.full(new.n_rows, -1)
    if not shared or not old.n_rows:
        return found
    labels = np.zeros(new.n_rows, np.uint64), np.zeros(old.n_rows, np.uint64)
    if label is not None:
        labels = text_keys(new.texts(label)), text_keys(old.texts(int(columns[label])))
        _pair(found, *labels, most=1)
    if _is_complete(found, old):
        return found
    ours, theirs = zip(*shared, strict=True)
    keys = _row_keys(new, ours), _row_keys(old, theirs)
    _pair_ends(found, *keys)
    _pair(found, *keys, most=new.n_rows)
    if _is_complete(found, old):
        return found
    if np.array_equal(*labels) and _is_rescaled(new, old, shared):
        return np.arange(new.n_rows)
    _pair_by_rare_values(found, new, old, shared)
    _pair_corrected(found, new, old, shared, labels)
    _pair_corrected(found, new, old, shared, labels, backwards=True)
    return found


def _is_complete(found: Ints, old: Table) -> bool:
    return int((found >= 0).sum()) == min(len(found), old.n_rows)


def _pair_ends(found: Ints, new: _Keys, old: _Keys) -> None:
    """Pairs the identical rows with which both tables begin, and then those with which they end."""
    for step in (1, -1):
        ours, theirs = np.flatnonzero(found < 0)[::step], np.flatnonzero(_free(found, len(old)))[::step]
        shorter = min(len(ours), len(theirs))
        length = int(np.append(new[ours[:shorter]] == old[theirs[:shorter]], False).argmin())
        found[ours[:length]] = theirs[:length]


def _is_rescaled(new: Table, old: Table, shared: list[tuple[int, int]]) -> bool:
    """Whether each column ranks the rows as it did, as after a change of units."""

    def ranks(table: Table, column: int) -> np.ndarray:
        cells = table.cells(column)
        return (
            text_keys(cells) if isinstance(cells, Categorical) else np.unique(cells, return_inverse=True)[1]
        )

    def is_telling(column: int) -> bool:
        """A column that only counts up, or has few values, ranks the rows alike in many tables."""
        own = ranks(new, column)
        return bool(new.is_number[column] and own.max() > 2 and (np.diff(own) < 0).any())

    if new.n_rows != old.n_rows or new.n_rows * len(shared) < _LEAST_RANKED_CELLS:
        return False
    alike = all(np.array_equal(ranks(new, ours), ranks(old, theirs)) for ours, theirs in shared)
    return alike and any(is_telling(ours) for ours, _ in shared)


def _pair_by_rare_values(found: Ints, new: Table, old: Table, shared: list[tuple[int, int]]) -> None:
    """Pairs rows that were corrected, wherever they have moved, if their other cells agree beyond chance."""
    pairs = int((found < 0).sum()) * int(_free(found, old.n_rows).sum())
    for our_clue, their_clue in shared[:: len(shared) // _MOST_CLUES + 1]:
        proposed = found.copy()
        _pair(proposed, _keys(new, our_clue), _keys(old, their_clue), most=1)
        if len(rows := np.flatnonzero(proposed != found)):
            evidence = sum(_evidence(_keys(new, a)[rows], _keys(old, b), proposed[rows]) for a, b in shared)
            certain = rows[np.asarray(evidence) >= np.log(pairs / _FALSE_MATCH)]
            found[certain] = proposed[certain]


def _evidence(values: _Keys, column: _Keys, places: Ints) -> np.ndarray:
    """The log likelihood ratio that each value is of the row at its place, and not of a random row."""
    _, codes, counts = np.unique(column, return_inverse=True, return_counts=True)
    shares = counts[codes[places]] / (len(column) + 1)
    return np.log(
        np.where(values == column[places], (1 - _CORRECTED_SHARE) / shares, _CORRECTED_SHARE / (1 - shares))
    )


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
    found: Ints,
    new: Table,
    old: Table,
    shared: list[tuple[int, int]],
    labels: tuple[_Keys, _Keys],
    backwards: bool = False,
) -> None:
    """A row that keeps its label, most of its cells and its place after a known row was only corrected.
    `backwards` counts the place from the next known row instead."""
    rows = np.arange(new.n_rows)
    if backwards:
        known = np.minimum.accumulate(np.where(found >= 0, rows, new.n_rows)[::-1])[::-1]
        places = rows + np.append(found, old.n_rows)[known] - known
    else:
        known = np.maximum.accumulate(np.where(found >= 0, rows, -1))
        places = rows + np.append(found, -1)[known] - known
    rows = rows[(found < 0) & (places >= 0) & (places < old.n_rows)]
    rows = rows[_free(found, old.n_rows)[places[rows]] & (labels[0][rows] == labels[1][places[rows]])]
    if len(rows):
        agreeing = sum(_keys(new, ours)[rows] == _keys(old, theirs)[places[rows]] for ours, theirs in shared)
        rows = rows[np.asarray(agreeing) > (len(shared) // 2 if len(shared) > 2 else 0)]
        rows = rows[np.unique(places[rows], return_index=True)[1]]
        found[rows] = places[rows]


def _free(found: Ints, size: int) -> NDArray[np.bool_]:
    free = np.ones(size + 1, bool)
    free[found] = False
    return free[:-1]


def _column_key(table: Table, column: int, rows: Ints) -> int:
    """A column of one repeated value could be any other such column, so it matches only itself."""
    keys = _keys(table, column)[rows]
    return hash(keys.tobytes() if (keys != keys[0]).any() else (id(table), column)) % 2**64


def _row_keys(table: Table, columns: Sequence[int]) -> _Keys:
    keys = np.zeros(table.n_rows, np.uint64)
    for column in columns:
        keys = (keys ^ _keys(table, column)) * _MIX
        keys ^= keys >> np.uint64(29)
    return keys


def _keys(table: Table, column: int) -> _Keys:
    cells = table.cells(column)
    if isinstance(cells, Categorical):
        return text_keys(cells)
    return np.where(np.isnan(cells), np.nan, cells + 0.0).view(np.uint64)  # one NaN, and one zero


def text_keys(cells: Categorical) -> _Keys:
    """A hash of each cell, for comparing texts across tables."""
    return np.array([hash(text) for text in cells.levels], np.int64).view(np.uint64)[cells.codes]
