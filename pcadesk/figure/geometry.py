"""Where the parts of each kind of mark fall in a Frame."""

import numpy as np
from numpy.typing import NDArray

from pcadesk.base.arrays import Floats, Ints
from pcadesk.figure.frame import Box, Frame
from pcadesk.figure.marks import Arrows, Bars, Bitmap, Curves, HeatMap, Line, Points
from pcadesk.figure.palette import shade

# The corners of an arrow's head, as complex numbers: the tip, a barb, the notch and the other barb.
_HEAD = np.array([0, 1 + 0.34j, 0.8, 1 - 0.34j])
_SQUARE = np.array([(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)])


def symbols_and_sizes(points: Points, positions: Ints) -> tuple[Ints, Floats]:
    """For some of the points: the number of each one's symbol, and its diameter."""
    symbols = np.zeros(len(positions), int) if points.symbol_of is None else points.symbol_of[positions]
    return symbols, np.broadcast_to(points.size, points.x.shape)[positions]


def line_vertices(line: Line, frame: Frame) -> tuple[Floats, Floats]:
    """A filled shape has no breaks, and ends where it began."""
    across, down = frame.place(line.x, line.y)
    if not line.fill:
        return across, down
    finite = np.flatnonzero(np.isfinite(across + down))
    closed = np.append(finite, finite[:1])
    return across[closed], down[closed]


def bar_corners(bars: Bars, frame: Frame) -> tuple[Floats, list[str]]:
    """The corners (bars × 4 × 2) and the colours of the bars that have a value."""
    drawn = np.flatnonzero(np.isfinite(bars.values))
    sides = bars.at[drawn, None] + _SQUARE[:, 0] * bars.width
    ends = np.where(_SQUARE[:, 1] > 0, bars.values[drawn, None], bars.base)
    x, y = (ends, sides) if bars.horizontal else (sides, ends)
    return np.stack(frame.place(x, y), axis=2), [bars.colours[bar] for bar in drawn]


def arrow_shapes(arrows: Arrows, frame: Frame) -> tuple[Floats, Floats, list[str]]:
    """The shafts (arrows × 2 × 2), heads (arrows × 4 × 2) and colours of the arrows that have a length."""
    origin = complex(frame.across(0.0), frame.down(0.0))
    tips = frame.across(arrows.x) + 1j * frame.down(arrows.y)
    drawn = np.flatnonzero(np.abs(tips - origin) > 0)
    backward, head_length = origin - tips[drawn, None], (4.5 + 2 * arrows.width) * frame.scale
    heads = tips[drawn, None] + backward * np.minimum(head_length / np.abs(backward), 1) * _HEAD
    shafts = np.column_stack([np.full(len(drawn), origin), heads[:, 2]])
    return _as_pairs(shafts), _as_pairs(heads), [arrows.colours[arrow] for arrow in drawn]


def heat_map_image(heat_map: HeatMap, frame: Frame) -> tuple[NDArray[np.uint8], Box]:
    """RGBA with one pixel for each cell, top row first, and the box that it fills."""
    rows, columns = heat_map.values.shape
    left, right = frame.across(-0.5), frame.across(columns - 0.5)
    top, bottom = frame.down(-0.5), frame.down(rows - 0.5)
    values = heat_map.values[:: 1 if top < bottom else -1, :: 1 if left < right else -1]
    box = Box(min(left, right), min(top, bottom), max(left, right), max(top, bottom))
    return shade(values, heat_map.ramp, *heat_map.range), box


def bitmap_in_view(bitmap: Bitmap, frame: Frame, density: float) -> tuple[NDArray[np.uint8], Box] | None:
    """The part in view and the box that it fills, averaged down to `density` pixels a unit of the frame."""
    from PIL import Image

    (left, right), (top, bottom) = frame.place(np.array(bitmap.x), np.array(bitmap.y))
    rows, y = _pixels_in_view(top, bottom, len(bitmap.pixels), frame.height)
    columns, x = _pixels_in_view(left, right, bitmap.pixels.shape[1], frame.width)
    pixels, box = bitmap.pixels[rows, columns], Box(x[0], y[0], x[1], y[1])
    if not pixels.size:
        return None
    size = max(round(box.width * density), 1), max(round(box.height * density), 1)
    if size[0] < pixels.shape[1]:
        step = max(pixels.shape[1] // (2 * size[0]), 1)  # to average every pixel would hold up a pan
        pixels = np.asarray(Image.fromarray(pixels[::step, ::step]).resize(size, Image.Resampling.HAMMING))
    return pixels, box


def _pixels_in_view(start: float, end: float, count: int, length: float) -> tuple[slice, Floats]:
    """Of `count` pixels from `start` to `end`, those between 0 and `length`, and where they begin and end."""
    pitch = (end - start) / count
    edges = np.clip([np.floor(-start / pitch), np.ceil((length - start) / pitch)], 0, count)
    return slice(*edges.astype(int)), start + pitch * edges


def cell_corners(rows: Ints, columns: Ints, frame: Frame) -> Floats:
    """Of some cells of a heat map: cells × 4 × 2."""
    return np.stack(frame.place(columns[:, None] + _SQUARE[:, 0], rows[:, None] + _SQUARE[:, 1]), axis=2)


def curves_in_view(curves: Curves, frame: Frame) -> slice:
    """The vertices in view and one beyond each end. The step is how many share a unit, if several do."""
    across = frame.across(curves.x)
    inside = np.flatnonzero((across >= 0) & (across <= frame.width))
    if not len(inside):
        inside = np.array([np.abs(across).argmin()])
    start, stop = max(int(inside[0]) - 1, 0), min(int(inside[-1]) + 2, len(across))
    step = int((stop - start) / frame.width)
    return slice(start, stop, step if step >= 3 else 1)


def downsampled(curves: Curves, part: slice) -> tuple[Floats, Floats]:
    """x and y for a part of the curves, with only the lowest and highest value of each step."""
    x, y = curves.x[part.start : part.stop], curves.y[:, part.start : part.stop]
    if part.step == 1:
        return x, y
    starts = np.arange(0, len(x), part.step)
    extremes = [np.fmin.reduceat(y, starts, axis=1), np.fmax.reduceat(y, starts, axis=1)]
    return np.repeat(x[starts], 2), np.stack(extremes, axis=2).reshape(len(y), 2 * len(starts))


def _as_pairs(places: NDArray[np.complex128]) -> Floats:
    return np.stack([places.real, places.imag], axis=-1)
