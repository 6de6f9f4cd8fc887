"""Tables as a report prints them: rounded, and cut or divided to what a page can show."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

import numpy as np

from pcadesk.base.arrays import Ints
from pcadesk.base.translation import shown, tr
from pcadesk.base.words import sentences, shortened
from pcadesk.data.edits.shape import take
from pcadesk.data.table import Table
from pcadesk.report.document.blocks import PrintedTable
from pcadesk.results.rounding import Rounding

MOST_ROWS = 40
_MOST_NUMBERS = 8  # columns of them across a page
_MOST_LETTERS = 1000  # in a cell
_MOST_UNDIVIDED = 10  # columns after the first, in a smaller font if need be
_MOST_PARTS = 8  # into which a wide table is divided
_USUAL = Rounding()


def grid_of(
    title: str,
    table: Table,
    rows: Ints,
    note: str = "",
    most: int = MOST_ROWS,
    keep_last: int = 0,
    rounding: Rounding = _USUAL,
    last_texts: int = 1,
    strong: Mapping[int, float] | None = None,
) -> PrintedTable:
    """The first of `rows`, and as many columns as a page has room for. The note says what is not shown.

    The last `keep_last` columns of numbers and `last_texts` columns of text are never the ones cut.
    """
    texts, numbers = np.flatnonzero(~table.is_number), np.flatnonzero(table.is_number)
    texts = np.delete(texts, np.s_[max(3 - last_texts, 1) : -last_texts])
    room = _MOST_NUMBERS - max(len(texts) - 1, 0) - 2 * (last_texts - 1)  # a reason is long
    kept = np.union1d(texts, np.delete(numbers, np.s_[room - keep_last : len(numbers) - keep_last]))
    grid = _printed(title, table, rows[:most], kept, rounding, strong or {})
    return replace(grid, note=sentences(note, _left_out(len(grid.rows), len(rows), len(kept), table)))


def divided_grids(
    title: str,
    table: Table,
    rows: Ints,
    note: str,
    most: int,
    rounding: Rounding,
    strong: Mapping[int, float],
) -> Iterator[PrintedTable]:
    """A table that is too wide goes on in further ones, each of which repeats its first column."""
    others = np.arange(1, table.n_columns)[: _MOST_PARTS * _MOST_NUMBERS]
    parts = np.array_split(others, -(-len(others) // _MOST_NUMBERS) if len(others) > _MOST_UNDIVIDED else 1)
    note = sentences(note, _left_out(len(rows[:most]), len(rows), len(others) + 1, table))
    for at, columns in enumerate(parts):
        grid = _printed(title, table, rows[:most], np.r_[0, columns], rounding, strong)
        yield replace(grid, continues=at > 0, note=note if at == len(parts) - 1 else "")


def _left_out(rows: int, all_rows: int, columns: int, table: Table) -> str:
    sizes = {"rows": rows, "all_rows": all_rows, "columns": columns, "all_columns": table.n_columns}
    if rows < all_rows and columns < table.n_columns:
        return tr(
            "{rows:,} of {all_rows:,} rows and {columns:,} of {all_columns:,} columns are shown.", **sizes
        )
    if rows < all_rows:
        return tr("{rows:,} of {all_rows:,} rows are shown.", **sizes)
    return tr("{columns:,} of {all_columns:,} columns are shown.", **sizes) * (columns < table.n_columns)


def _printed(
    title: str, table: Table, rows: Ints, columns: Ints, rounding: Rounding, strong: Mapping[int, float]
) -> PrintedTable:
    part, written, bold = take(table, rows, columns), [], set[tuple[int, int]]()
    rounding = replace(rounding, percentages=np.flatnonzero(np.isin(columns, list(rounding.percentages))))
    for at, column in enumerate(columns.tolist()):
        if not part.is_number[at]:
            written.append([shortened(shown(text), _MOST_LETTERS) for text in part.texts(at).tolist()])
            continue
        form, values = rounding.form(part, at), part.numbers(at)
        written.append(
            [form.text(value, "," * (form.decimals > 0)).replace("-", "−") for value in values.tolist()]
        )
        if column in strong:
            bold |= {(row, at) for row in np.flatnonzero(np.abs(values) >= strong[column]).tolist()}
    cells = [list(row) for row in zip(*written, strict=True)]
    header = [shortened(shown(name), 80) for name in part.names]
    return PrintedTable(title, header, cells, part.is_number.tolist(), bold=frozenset(bold))
