"""Pictures, and their shape. Standardising would blow up the pixels that are nearly always blank."""

import re
from math import isqrt
from weakref import WeakKeyDictionary

import numpy as np

from pcadesk.base.arrays import Floats, Ints
from pcadesk.data.pixels import counted_columns, has_counted_columns, is_one_picture, named_grid
from pcadesk.data.table import Table
from pcadesk.linalg.matrix import Matrix, drawn
from pcadesk.prepare.starting.evidence import Evidence
from pcadesk.prepare.starting.kind import CENTRED, DataKind
from pcadesk.recipe import Recipe

_PIXEL = re.compile(r"(?i)(?:pixel|pix|px|像素)s?[ _.]?\d+(?:[ _.,x]\d+){0,2}(?: red| green| blue)?|\d+x\d+")
_FEWEST_NAMED, _FEWEST_UNNAMED = 30, 64  # columns
_FEWEST_ROWS = 8  # from whose values alone pictures can be told
_SQUARE_BONUS = 0.03  # of likeness, by which another shape must beat a square

# The window asks after every change whether the rows are pictures.
_guessed: WeakKeyDictionary[Table, dict[int | None, Ints | None]] = WeakKeyDictionary()


def _recognises(evidence: Evidence) -> bool:
    if is_one_picture(evidence.table):
        return True
    if evidence.width >= _FEWEST_NAMED and evidence.share_named(_PIXEL) >= 0.8:
        return True
    if evidence.width < _FEWEST_UNNAMED or evidence.table.n_rows < _FEWEST_ROWS or evidence.numbering is None:
        return False
    values = evidence.values
    are_shades = values.max() <= 1 or (
        values.max() <= 255 and evidence.share_whole == 1 and values.max() >= 15
    )
    side = isqrt(evidence.width)
    # Pixels that were centred or rescaled are known by their lines alone, which must then make a square.
    is_likely = (values.min() >= 0 and are_shades) or (side >= 16 and _line_length(evidence) == side)
    return bool(is_likely and _has_lines(values, side))


def _has_lines(values: Floats, side: int) -> bool:
    """Whether a pixel is like the one beside it and the one a line later, but not one half a line away."""
    likeness = _autocorrelations(values - values.mean(axis=0))
    lines = np.arange(max(side // 2, 6), min(2 * side, len(likeness) // 4) + 1)
    contrast = likeness[lines] - np.maximum(likeness[lines // 2], 0)
    return bool(likeness[1] > 0.15 and contrast.max(initial=0) > 0.25)


def _autocorrelations(rows: Floats) -> Floats:
    """Along the rows, for each lag."""
    width = rows.shape[1]
    products = np.fft.irfft(np.sum(np.abs(np.fft.rfft(rows, 2 * width)) ** 2, axis=0))[:width]
    return products / (products[0] or 1)


def pixel_grid(table: Table, recipe: Recipe) -> Ints | None:
    """If each row is a picture, the column of each pixel: height × width × channels, −1 for none."""
    grid = named_grid(table)
    if grid is None and has_counted_columns(table):
        known, width = _guessed.setdefault(table, {}), recipe.picture_width
        if width not in known:
            known[width] = _guessed_grid(table, width)
        grid = known[width]
    if grid is None or not recipe.has_rows:
        return None
    return grid.transpose(1, 0, 2) if recipe.pixel_order == "columns" else grid


def _guessed_grid(table: Table, given_length: int | None) -> Ints | None:
    columns = counted_columns(table)
    if len(columns) < _FEWEST_NAMED or table.n_rows < 2:
        return None
    evidence = Evidence(table, columns)
    length = given_length or (_recognises(evidence) and _line_length(evidence))
    if not length or len(columns) < 2 * length:
        return None
    if len(columns) % length == 1:
        columns = _without_label(table, columns)
    if len(columns) == 3 * length**2:  # a square of red, then one of green and one of blue
        return columns.reshape(3, length, length).transpose(1, 2, 0)
    if 3 * len(columns) == length**2 and not given_length:  # the three colours of each pixel in turn
        return columns.reshape(length // 3, length // 3, 3)
    return np.pad(columns, (0, -len(columns) % length), constant_values=-1).reshape(-1, length, 1)


def _line_length(evidence: Evidence) -> int | None:
    """The lag at which pixels are most alike, of those that divide the columns, or all but one of them."""
    count, values = evidence.width, evidence.values
    likeness = _autocorrelations(values - values.mean(axis=0))
    lags = np.arange(max(isqrt(count) // 2, 4), min(2 * isqrt(count), len(likeness) - 1) + 1)
    lags = lags[count % lags <= 1]
    return (
        int(lags[np.argmax(likeness[lags] + _SQUARE_BONUS * (lags == isqrt(count)))]) if len(lags) else None
    )


def _without_label(table: Table, columns: Ints) -> Ints:
    """A file with no header may have its class first or last: at the end that is less like its neighbour."""
    ends = Matrix.of_table(table, columns[[0, 1, -1, -2]]).read(drawn(np.arange(table.n_rows), 200))
    first, last = np.nansum(np.abs(ends[:, ::2] - ends[:, 1::2]), axis=0)
    return columns[1:] if first > last else columns[:-1]


KIND = DataKind("pixels", "the pixels of pictures", CENTRED, _recognises)
