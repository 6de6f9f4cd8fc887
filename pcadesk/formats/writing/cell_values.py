"""A Table as rows of Python values, made a few at a time so that other threads keep running."""

from collections.abc import Callable, Iterator, Sequence

import numpy as np

from pcadesk.base.progress import Progress
from pcadesk.data.categorical import Categorical
from pcadesk.data.table import Table

Cell = str | float  # NaN is a blank
Row = Sequence[Cell]
Convert = Callable[[Row], Row]

_CELLS_AT_ONCE = 50_000


def headings(table: Table) -> list[tuple[str, ...]]:
    """The names, and under them the units if there are any."""
    return [table.names, table.units] if any(table.units) else [table.names]


def shape(table: Table, transpose: bool) -> tuple[int, int]:
    """The rows and columns that `rows` gives."""
    height = table.n_rows + len(headings(table))
    return (table.n_columns + _needs_numbering(table), height) if transpose else (height, table.n_columns)


def rows(table: Table, transpose: bool, progress: Progress, convert: Convert = list) -> Iterator[Row]:
    """Every row of the file, headings included. `convert` is given the cells a run at a time."""
    return (_by_column if transpose else _by_row)(table, progress, convert)


def _by_row(table: Table, progress: Progress, convert: Convert) -> Iterator[Row]:
    yield from map(convert, headings(table))
    step, columns = max(16, _CELLS_AT_ONCE // max(table.n_columns, 1)), range(table.n_columns)
    for start in range(0, table.n_rows, step):
        progress(start / table.n_rows)
        yield from zip(*(convert(_cells(table, c, start, start + step)) for c in columns), strict=True)


def _by_column(table: Table, progress: Progress, convert: Convert) -> Iterator[Row]:
    heads = headings(table)
    if _needs_numbering(table):
        numbered = [f"Row {row + 1}" for row in range(table.n_rows)]  # not shown
        yield convert(["Name", "Unit"][: len(heads)] + numbered)  # not shown
    for column in range(table.n_columns):
        progress(column / table.n_columns)
        row = list(convert([head[column] for head in heads]))
        for start in range(0, table.n_rows, _CELLS_AT_ONCE):
            row += convert(_cells(table, column, start, start + _CELLS_AT_ONCE))
        yield row


def _needs_numbering(table: Table) -> bool:
    """Whether, turned, the table would have numbers where its header should be."""
    return bool(table.is_number[:1].all())


def _cells(table: Table, column: int, start: int, stop: int) -> Sequence[Cell]:
    stored = table.cells(column)
    if isinstance(stored, Categorical):
        return stored.take(slice(start, stop)).tolist()
    cells: list[Cell] = stored[start:stop].tolist()
    if cell_text := table.cell_text_of(column):
        row_ids = table.row_ids[start:stop]
        places = np.searchsorted(cell_text.row_ids, row_ids).clip(max=len(cell_text) - 1)
        for row in np.flatnonzero(cell_text.row_ids[places] == row_ids).tolist():
            cells[row] = cell_text.texts[places[row]]
    return cells
