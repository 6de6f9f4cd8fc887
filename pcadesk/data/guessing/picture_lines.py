"""What their values say of rows that may be pictures: a pixel resembles the one that comes a line later."""

from math import isqrt

import numpy as np

from pcadesk.base.arrays import Floats
from pcadesk.data.guessing.vocabulary import is_unnamed
from pcadesk.data.pixels import has_counted_columns
from pcadesk.data.table import Table

FEWEST_UNNAMED, FEWEST_ROWS = 64, 8  # columns and rows, from whose values alone pictures can be told
_SQUARE_BONUS = 0.03  # of likeness, by which another shape must beat a square
_ROWS, _COLUMNS = 40, 4096  # that are looked at
_MOST_CLASSES = 100


def has_lines(values: Floats, count: int) -> bool:
    """Whether a pixel is like the one beside it and the one a line later, but not one half a line away.

    `values` has some rows, and a stretch of the `count` pixels of each.
    """
    likeness, side = _autocorrelations(values), isqrt(count)
    lines = np.arange(max(side // 2, 6), min(2 * side, len(likeness) // 4) + 1)
    contrast = likeness[lines] - np.maximum(likeness[lines // 2], 0)
    return bool(likeness[1] > 0.15 and contrast.max(initial=0) > 0.25)


def line_length(values: Floats, count: int) -> int | None:
    """The lag at which pixels are most alike, of a square's and those that divide `count` or one less."""
    likeness, side = _autocorrelations(values), isqrt(count)
    lags = np.arange(max(side // 2, 4), min(2 * side, len(likeness) - 1) + 1)
    lags = lags[(count % lags <= 1) | (lags == side)]
    return int(lags[np.argmax(likeness[lags] + _SQUARE_BONUS * (lags == side))]) if len(lags) else None


def _autocorrelations(values: Floats) -> Floats:
    """Along the rows, for each lag."""
    rows, width = values - values.mean(axis=0), values.shape[1]
    products = np.fft.irfft(np.sum(np.abs(np.fft.rfft(rows, 2 * width)) ** 2, axis=0))[:width]
    return products / (products[0] or 1)


def is_class_first(table: Table, columns: np.ndarray) -> bool:
    """Where one end of these columns is no pixel, it is the end that is less like its neighbour."""
    first, last = (
        np.nansum(np.abs(table.numbers(end)[:200] - table.numbers(neighbour)[:200]))
        for end, neighbour in (columns[:2], columns[:-3:-1])
    )
    return bool(first > last)


def class_beside_pixels(table: Table) -> list[int]:
    """A file of square pictures with no header often has their class first or last."""
    side, columns = isqrt(max(table.n_columns - 1, 0)), np.arange(table.n_columns)
    if side**2 != table.n_columns - 1 or not (has_counted_columns(table) and table.is_number.all()):
        return []
    end = 0 if is_class_first(table, columns) else table.n_columns - 1
    classes = table.numbers(end)[:5000]
    if not is_unnamed(table.names[end]) or (classes % 1).any() or not 1 < len(set(classes)) <= _MOST_CLASSES:
        return []
    rows = np.column_stack([table.numbers(column)[:_ROWS] for column in np.delete(columns, end)[:_COLUMNS]])
    return [end] if _are_pictures(rows, side**2) and line_length(rows, side**2) == side else []


def has_pictures_in_columns(matrix: np.ndarray) -> bool:
    """As MATLAB's users often store them. Only bytes count, since a series with seasons has lines too."""

    def holds_pictures(rows: np.ndarray) -> bool:
        some = rows[:: max(len(rows) // _ROWS, 1), :_COLUMNS].astype(float)
        return _are_pictures(some, rows.shape[1]) and some.max() > 127 and not (some % 1).any()

    return len(matrix) >= 4 * FEWEST_UNNAMED and holds_pictures(matrix.T) and not holds_pictures(matrix)


def _are_pictures(rows: Floats, count: int) -> bool:
    if count < FEWEST_UNNAMED or len(rows) < FEWEST_ROWS:
        return False
    return bool(rows.min() >= 0 and rows.max() <= 255 and has_lines(rows, count))
