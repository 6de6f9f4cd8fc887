"""Tables as a report prints them: rounded, and cut to what a page can show."""

import numpy as np

from pcadesk.base.arrays import Floats, Ints
from pcadesk.base.words import shortened
from pcadesk.data.edits.shape import take
from pcadesk.data.table import Table
from pcadesk.report.blocks import PrintedTable

MOST_ROWS = 40
_MOST_NUMBERS = 8  # columns of them across a page


def grid_of(
    title: str,
    table: Table,
    rows: Ints,
    note: str = "",
    most: int = MOST_ROWS,
    keep_last: int = 0,
    percentages: tuple[int, ...] = (),
    last_texts: int = 1,
) -> PrintedTable:
    """The first of `rows`, and as many columns as a page has room for. The note says what is not shown.

    The last `keep_last` columns of numbers and `last_texts` columns of text are never the ones cut.
    """
    texts, numbers = np.flatnonzero(~table.is_number), np.flatnonzero(table.is_number)
    texts = np.delete(texts, np.s_[max(3 - last_texts, 1) : -last_texts])
    room = _MOST_NUMBERS - max(len(texts) - 1, 0) - 2 * (last_texts - 1)  # a reason is long
    numbers = np.delete(numbers, np.s_[room - keep_last : len(numbers) - keep_last])
    kept = np.union1d(texts, numbers)
    part = take(table, rows[:most], kept)
    sizes = ((part.n_rows, len(rows), "rows"), (part.n_columns, table.n_columns, "columns"))
    cuts = [f"{some:,} of {every:,} {noun}" for some, every, noun in sizes if some < every]
    note = f"{note} {' and '.join(cuts)} are shown; the workbook has them all." if cuts else note
    columns = [_written(part, at, column in percentages) for at, column in enumerate(kept.tolist())]
    cells = [list(row) for row in zip(*columns, strict=True)]
    return PrintedTable(title, list(part.names), cells, part.is_number.tolist(), note.strip())


def _written(table: Table, column: int, are_percentages: bool) -> list[str]:
    if not table.is_number[column]:
        return [shortened(text, 80) for text in table.texts(column).tolist()]
    values = table.numbers(column)
    form = _number_form(values, are_percentages)
    return ["" if value != value else f"{value:z{form}}".replace("-", "−") for value in values.tolist()]


def _number_form(values: Floats, percentages: bool) -> str:
    """One for a whole column, so that the decimal points line up."""
    finite = values[np.isfinite(values)]
    largest = float(np.abs(finite).max(initial=0))
    if percentages:
        return ".1f"
    if largest < 1e15 and (finite == np.rint(finite)).all():
        return ".0f"
    if not 1e-3 <= largest < 1e7:
        return ".2e"
    # Sizes such as eigenvalues would show a tail of zeros.
    if 0 < finite.min() < max(largest / 1000, 0.01) and largest < 100:
        return "#.3g"
    typical = float(np.median(np.abs(finite)))
    if 1 <= typical < largest / 100:  # an outlier must not round the other rows away
        largest = 10 * typical
    digits = int(np.floor(np.log10(largest)))
    if digits >= 0:
        return f",.{max(3 - digits, 0)}f"
    return ".3f" if digits >= -2 else ".5f"
