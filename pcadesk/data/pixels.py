"""The names of columns that hold pixels. They carry a picture's shape through edits, projects and exports.

A set of pictures has a row for each: `pixel 3x4` is the fourth pixel of the third line. One picture by
itself has a row for each of its lines, and columns such as `red at x=4`.
"""

import re
from functools import lru_cache

import numpy as np

from pcadesk.base.arrays import NO_IDS, Ints, frozen
from pcadesk.data.table import Table

CHANNELS = {1: ("grey",), 3: ("red", "green", "blue")}
FEWEST_PIXELS = 4

_CHANNEL_OF = {"": 0, "grey": 0, "red": 0, "green": 1, "blue": 2}
_PIXEL = re.compile(
    r"(?i:(?:pixel|pix|px|像素)[ _.]?(?=\d)|(?=\d+x))(\d{1,5})[ _.,x](\d{1,5})(?: (red|green|blue))?"
)
_IN_LINE = re.compile(r"(grey|red|green|blue) at x=(\d{1,6})")
_COUNTER = re.compile(r"(\D*)\d+")


def pixel_names(height: int, width: int, channels: int = 1) -> list[str]:
    endings = [f" {name}" for name in CHANNELS[3]] if channels == 3 else [""]
    return [f"pixel {y + 1}x{x + 1}{end}" for y in range(height) for x in range(width) for end in endings]


def line_names(width: int, channels: int) -> list[str]:
    names = CHANNELS[channels]
    return [f"{name} at x={x + 1}" for x in range(width) for name in names]  # not shown in translation


def _middle_name(table: Table) -> str:
    """It says at no cost whether the others are worth reading."""
    return table.names[table.n_columns // 2] if table.n_columns >= FEWEST_PIXELS else ""


def line_columns(table: Table) -> Ints | None:
    """If the table is one picture, the column of each pixel in a line: width × channels."""
    grid = _line_grid(table.names) if _IN_LINE.fullmatch(_middle_name(table)) else None
    return None if grid is None or (grid < 0).any() or not table.is_number[grid].all() else grid[0]


def is_one_picture(table: Table) -> bool:
    return line_columns(table) is not None


def named_grid(table: Table) -> Ints | None:
    """The column of each pixel, where the names give its place: height × width × channels, −1 for none."""
    return _pixel_grid(table.names) if _PIXEL.fullmatch(_middle_name(table)) else None


def pixel_run(table: Table, numbers: list[int]) -> range:
    """The places among these columns, from the first to the last that is named as a pixel."""
    grids = [grid.ravel() for grid in (line_columns(table), named_grid(table)) if grid is not None]
    places = np.flatnonzero(np.isin(numbers, grids[0])) if grids else NO_IDS
    return range(places[0], places[-1] + 1) if len(places) else range(0)


def has_counted_columns(table: Table) -> bool:
    """Whether the names only count the columns, as `pixel7` and `V7` do, and so say nothing of a shape."""
    return (
        table.n_columns >= 30 and bool(_COUNTER.fullmatch(_middle_name(table))) and not is_one_picture(table)
    )


def counted_columns(table: Table) -> Ints:
    """The columns of numbers that are named like the middle one, apart from their number."""
    columns = _named_alike(table.names)
    return columns[table.is_number[columns]]


@lru_cache(maxsize=2)
def _named_alike(names: tuple[str, ...]) -> Ints:
    stem = names[len(names) // 2].rstrip("0123456789")
    return frozen(np.flatnonzero([name != stem and name.rstrip("0123456789") == stem for name in names]))


@lru_cache(maxsize=2)
def _line_grid(names: tuple[str, ...]) -> Ints | None:
    matches = enumerate(map(_IN_LINE.fullmatch, names))
    places = np.array([(at, 0, int(match[2]), _CHANNEL_OF[match[1]]) for at, match in matches if match])
    places[:, 2] = np.unique(places[:, 2], return_inverse=True)[1]  # deleting columns crops the picture
    return _grid(places)


@lru_cache(maxsize=2)
def _pixel_grid(names: tuple[str, ...]) -> Ints | None:
    matches = enumerate(map(_PIXEL.fullmatch, names))
    grid = _grid(np.array([(at, int(m[1]), int(m[2]), _CHANNEL_OF[m[3] or ""]) for at, m in matches if m]))
    return grid if grid is not None and min(grid.shape[:2]) > 1 else None


def _grid(places: Ints) -> Ints | None:
    """Each row of `places` is a column's position, and its line, place in the line and channel."""
    columns, y, x, channel = places.T
    shape = int(np.ptp(y)) + 1, int(np.ptp(x)) + 1, 3 if channel.any() else 1
    if np.prod(shape) > 2 * len(columns):  # sizes such as 10x20 and 30x40 are no places
        return None
    grid = np.full(shape, -1)
    grid[y - y.min(), x - x.min(), channel] = columns
    return frozen(grid)
