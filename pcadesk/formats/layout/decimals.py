"""The decimal mark of a file and of each of its columns, for numbers such as `1,234`."""

import re

import numpy as np

from pcadesk.base.arrays import Ints
from pcadesk.base.errors import Answer, Question
from pcadesk.base.translation import tr
from pcadesk.data.parsing.decimals import (
    COMMA,
    EITHER_COMMA,
    EITHER_POINT,
    POINT,
    SILENT,
    are_slips,
    evidence_of,
    proven_mark,
)
from pcadesk.data.parsing.numbers import parse_number
from pcadesk.data.text_array import picked
from pcadesk.formats.grid import Grid

_SUM = re.compile(r"[-+−( ]*(?:US)?[$£¥₹]")  # currencies that are written with a decimal point


def evidence(grid: Grid, first_row: int) -> tuple[Ints, Ints]:
    """The positions in `grid.texts` of the numbers from `first_row` on, and what each shows."""
    cells = np.flatnonzero(~grid.wordy & (grid.text_rows >= first_row))
    used, codes = np.unique(grid.texts.codes[cells], return_inverse=True)
    return cells, np.array([*map(evidence_of, picked(grid.texts.levels, used))], int)[codes]


def file_mark(grid: Grid, cells: Ints, shows: Ints, delimiter: str | None) -> str:
    """The decimal mark of the file as a whole. It asks when the numbers cannot tell."""
    counts = np.bincount(shows, minlength=5)
    if mark := proven_mark(counts):
        return mark
    if counts[EITHER_COMMA] > counts[EITHER_POINT]:
        if delimiter == ";":
            return ","
        if delimiter == "," and _beside_small_integers(grid, cells, shows, EITHER_COMMA):
            return "."
        if _are_thousands(grid, cells[shows == EITHER_COMMA]):
            return "."
        raise _question(grid, cells[shows == EITHER_COMMA][0])
    if delimiter == ";" and _beside_small_integers(grid, cells, shows, EITHER_POINT):
        raise _question(grid, cells[shows == EITHER_POINT][0])
    return "."


def _beside_small_integers(grid: Grid, cells: Ints, shows: Ints, either: int) -> bool:
    """Whether a column holds both `850` and `1,234`, as whole numbers with thousands marks do."""
    columns = grid.text_columns[cells]
    return bool(np.isin(columns[shows == SILENT], columns[shows == either]).any())


def _are_thousands(grid: Grid, cells: Ints) -> bool:
    """Whether cells such as `1,938` are sums like `$1,938`, or lie among their column's stored thousands."""
    if all(_SUM.match(text) for text in grid.texts.take(cells).trimmed().levels):
        return True
    column = grid.text_columns[cells[0]]
    stored = np.delete(grid.values[:, column], grid.text_rows[grid.text_columns == column])
    stored = np.abs(stored[np.isfinite(stored)])
    return len(stored) > 2 and bool(np.median(stored) >= 500)


def _question(grid: Grid, cell: int) -> Question:
    text = grid.texts[cell]
    return Question(
        tr(
            "Is the mark in “{text}” (row {row}) a decimal mark or a "
            "thousands mark? Nothing in the file tells.",
            text=text,
            row=grid.lines[grid.text_rows[cell]],
        ),
        Answer(tr("{number:g} (decimal comma)", number=parse_number(text, ",")), {"decimal": ","}),
        Answer(tr("{number:g} (decimal point)", number=parse_number(text, ".")), {"decimal": "."}),
    )


def settle_decimals(
    grid: Grid, first_row: int, delimiter: str | None, asked: str | None, known: str | None
) -> str:
    """Give the two-way numbers their values, and return the file's mark, unless it is `asked` for or `known`.

    A column's own numbers outrank the rest of the file, since tables are pasted together from many sources.
    """
    cells, shows = evidence(grid, first_row)
    mark = asked or known or file_mark(grid, cells, shows, delimiter)
    columns = grid.text_columns[cells]
    counts = np.bincount(columns * 5 + shows, minlength=5 * grid.width).reshape(-1, 5)
    commas = np.full(grid.width, mark == ",")
    if not asked:
        for column in np.flatnonzero(counts[:, POINT if mark == "," else COMMA]):
            commas[column] = (proven_mark(counts[column]) or mark) == ","
    thousands = cells[shows == np.where(commas[columns], EITHER_POINT, EITHER_COMMA)]
    rows, columns = grid.text_rows[thousands], grid.text_columns[thousands]
    texts = zip(grid.texts.take(thousands).tolist(), commas[columns].tolist(), strict=True)
    grid.values[rows, columns] = [parse_number(text, "," if comma else ".") for text, comma in texts]
    if not asked:
        _flag_slips(grid, first_row, rows, columns)
    return mark


def _flag_slips(grid: Grid, first_row: int, rows: Ints, columns: Ints) -> None:
    """A lone `1,234` among values such as 1.5 may have the wrong mark, so it is given no value."""
    for column in np.flatnonzero(np.isin(np.bincount(columns), (1, 2))):
        slips = rows[columns == column]
        if are_slips(len(slips), grid.values[first_row:, column]):
            grid.values[slips, column] = np.nan
