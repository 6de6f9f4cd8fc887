"""Rows under a header that say something of each column, such as its number, year or method."""

import re
from functools import cached_property
from itertools import compress, takewhile

import numpy as np
from msgspec import Struct

from pcadesk.base.arrays import Floats, Ints, Mask
from pcadesk.data.guessing import vocabulary
from pcadesk.data.parsing.numbers import parse_number
from pcadesk.formats.grid import Grid
from pcadesk.formats.layout import words
from pcadesk.formats.layout.rows import is_comment, names_in

_MOST_ROWS, _COMPARED_ROWS = 6, 10
_FEWEST_COLUMNS, _COMPARED_COLUMNS = 3, 50
_COLUMN_MARK = re.compile(r"\(?[A\u0410\u0411甲1]?\)?")  # under the name of the first column
_SCORING = {"possible", "success"}


class _Row(Struct, frozen=True, eq=False, dict=True):
    grid: Grid
    row: int
    measured: Mask
    samples: list[int]  # some rows from further down

    @cached_property
    def label(self) -> str:
        return self.grid.label(self.row)

    @cached_property
    def labels(self) -> list[str]:
        return [self.grid.label(row) for row in self.samples]

    @cached_property
    def numbers(self) -> Floats:
        return self.grid.values[self.row, self.measured]


def column_fact_rows(grid: Grid, rows: Ints, measured: Mask) -> list[int]:
    """The first of `rows`, as far as each is unlike the labelled samples under it."""
    samples = rows[_MOST_ROWS:][:_COMPARED_ROWS].tolist()
    if len(samples) < 2 or measured.sum() < _FEWEST_COLUMNS or not all(map(grid.label, samples)):
        return []
    first = (_Row(grid, row, measured, samples) for row in rows[:_MOST_ROWS].tolist())
    return [row.row for row in takewhile(_is_about_columns, first)]


def _is_about_columns(row: _Row) -> bool:
    if _numbers_columns(row):
        return True
    is_sample = row.label in row.labels or vocabulary.in_series(row.label, row.labels)
    return not is_sample and any(test(row) for test in (_is_setting, _is_constant, _is_worded))


def _numbers_columns(row: _Row) -> bool:
    """Statistics offices print `(1) (2) (3)` or `A 1 2` under the names."""
    cells = row.grid.cells(row.row, _COMPARED_COLUMNS)
    if row.measured[0] or not _COLUMN_MARK.fullmatch(cells[0]) or min(map(len, row.labels)) < 3:
        return False
    numbers = [parse_number(cell.strip("()-")) for cell in compress(cells, row.measured) if cell]
    counts_up = any(numbers == list(range(start, start + len(numbers))) for start in (1, 2, 3))
    return counts_up and len(numbers) > _FEWEST_COLUMNS


def _is_setting(row: _Row) -> bool:
    """`Multiplier:`, or a word above dates."""
    if is_comment(row.grid, row.row):
        return not any(is_comment(row.grid, other) for other in row.samples)
    return row.label.isalpha() and not row.measured[0] and all(map(vocabulary.is_date, row.labels))


def _is_constant(row: _Row) -> bool:
    """The same year under every name, or the points that are possible."""
    if not row.label:
        years = [f"{year:g}" for year in row.numbers[~np.isnan(row.numbers)]]
        return len(years) >= max(_FEWEST_COLUMNS, 2 * len(set(years))) and all(map(words.is_period, years))
    return not _SCORING.isdisjoint(vocabulary.tokens(row.label)) and _is_greatest(row)


def _is_greatest(row: _Row) -> bool:
    is_alike = np.ptp(row.numbers) < 0.1 * np.abs(row.numbers).max()
    return bool(is_alike or np.all(row.numbers >= row.grid.values[row.samples][:, row.measured]))


def _is_worded(row: _Row) -> bool:
    """Methods or types in place of all its numbers, or only a heading for the labels."""
    if row.grid.numbers[row.row] or row.measured[0]:
        return False
    own = names_in(row.grid, row.row, row.measured)
    if not own:
        return row.grid.filled[row.row] == 1 and vocabulary.names_id(row.label) and row.label[-1].isalpha()
    are_answers = any(names_in(row.grid, other, row.measured) for other in row.samples)
    is_heading = row.label.casefold().endswith("group")  # written once above each run of columns
    return (is_heading or 2 * len(own) > row.measured.sum()) and not are_answers
