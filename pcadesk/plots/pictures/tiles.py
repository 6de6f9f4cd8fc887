"""Lays out pictures of one shape in rows, each under its name."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from pcadesk.figure.marks import Axis, Bitmap, Figure, Labels, Line

Tile = tuple[str, NDArray[np.uint8]]
_ASPECT = 2.8  # of the frame that the rows are arranged for: its width ÷ its height
_GAP = 0.06  # between pictures, as a share of the longer side


def tiled(title: str, tiles: Sequence[Tile], shape: Sequence[int], caption: str, room: float = 0) -> Figure:
    """`shape` begins with a picture's height and width. A name needs so much `room`, in those heights."""
    height, width = shape[:2]
    pitch = max(width + _GAP * max(height, width), room * height)

    def frame_height(across: int) -> float:
        return max(across * pitch / _ASPECT, 1.2 * height * -(-len(tiles) // across))

    across = min(range(1, len(tiles) + 1), key=frame_height)
    headroom = min(0.1 * frame_height(across), 0.35 * height)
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
    side = max(margin, (room * height - width) / 2)
    return Figure(
        title,
        Axis(range=(-side, lefts.max() + width + side), grid=False, hidden=True),
        Axis(range=(tops.max() + height + margin, -headroom), grid=False, hidden=True),
        (*bitmaps, frames, names),
        equal=True,
        caption=caption,
    )
