"""Lays out pictures of one shape in rows, each under its name."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from pcadesk.figure.marks import Axis, Bitmap, Figure, Labels, Line

Tile = tuple[str, NDArray[np.uint8]]
_GAP = 0.06  # between pictures, as a share of the longer side


def tiled(title: str, tiles: Sequence[Tile], shape: Sequence[int], aspect: float, caption: str) -> Figure:
    """`shape` begins with a picture's height and width, and `aspect` is the width ÷ height to aim for."""
    height, width = shape[:2]
    across = max(range(1, len(tiles) + 1), key=lambda n: _zoom(n, len(tiles), height, width, aspect))
    down = -(-len(tiles) // across)
    pitch, headroom = width + _GAP * max(height, width), _headroom(across, down, height, width, aspect)
    lines, places = np.divmod(np.arange(len(tiles)), across)
    lefts, tops = places * pitch, lines * (height + headroom)
    bitmaps = [
        Bitmap(pixels, (left, left + width), (top, top + height))
        for (_, pixels), left, top in zip(tiles, lefts.tolist(), tops.tolist(), strict=True)
    ]
    x, y = np.array([[0, 1, 1, 0, 0, np.nan], [0, 0, 1, 1, 0, np.nan]])
    frames = Line((lefts[:, None] + width * x).ravel(), (tops[:, None] + height * y).ravel(), "faint", 0.5)
    names = Labels(lefts + width / 2, tops, tuple(name for name, _ in tiles), ("ink",) * len(tiles), "above")
    margin = 0.01 * max(height, width)
    return Figure(
        title,
        Axis(range=(-margin, lefts.max() + width + margin), grid=False, hidden=True),
        Axis(range=(tops.max() + height + margin, -headroom), grid=False, hidden=True),
        (*bitmaps, frames, names),
        equal=True,
        caption=caption,
    )


def _zoom(across: int, count: int, height: int, width: int, aspect: float) -> float:
    """How large a pixel is in a frame of height 1, with so many pictures in a row."""
    return min(aspect / (across * width), 0.8 / (-(-count // across) * height))


def _headroom(across: int, down: int, height: int, width: int, aspect: float) -> float:
    """For a name, which takes about a tenth of a small panel's height."""
    return 0.125 * max(down * height, across * width / aspect)
