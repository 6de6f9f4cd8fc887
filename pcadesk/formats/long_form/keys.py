"""Columns as codes that count their levels in order of appearance, and how such codes relate."""

import numpy as np

from pcadesk.base.arrays import Ints
from pcadesk.data.categorical import Categorical
from pcadesk.data.table import Table


def codes_of(table: Table, column: int) -> Ints:
    cells = table.cells(column)
    return _numbered(cells.codes if isinstance(cells, Categorical) else cells)


def _numbered(values: np.ndarray) -> Ints:
    _, first, codes = np.unique(values, return_index=True, return_inverse=True)
    return np.argsort(np.argsort(first))[codes]


def pairs(one: Ints, other: Ints) -> Ints:
    return _numbered(one * (other.max() + 1) + other)


def first_rows(codes: Ints) -> Ints:
    rows = np.empty(codes.max() + 1, int)
    rows[codes[::-1]] = np.arange(len(codes))[::-1]
    return rows


def follows(codes: Ints, leader: Ints) -> bool:
    """Whether each level of `leader` has just one of the `codes`."""
    return np.array_equal(codes[first_rows(leader)][leader], codes)


def occurrences(codes: Ints) -> Ints:
    """How many earlier rows have the same code. A repeat thus gets a row of its own, and is not averaged."""
    order = np.argsort(codes, kind="stable")
    counts = np.empty(len(codes), int)
    counts[order] = np.arange(len(codes)) - np.searchsorted(codes[order], codes[order])
    return counts
