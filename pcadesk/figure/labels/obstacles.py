"""What labels keep clear of: the points, bars and lines of a figure, on a fine grid."""

import numpy as np

from pcadesk.base.arrays import Floats, Mask
from pcadesk.figure.frame import Box, Frame
from pcadesk.figure.geometry import bar_corners
from pcadesk.figure.marks import Arrows, Bars, Figure, Line, Points, ReferenceLine

_CELL = 1.5  # in points
_MOST_SAMPLES = 20_000  # of one mark
_FAINT = ("faint", "grid", "paper")  # lines that any backing hides


class Obstacles:
    """Each question is about boxes, from their `low` corners to their `high` ones."""

    def __init__(self, figure: Figure, frame: Frame) -> None:
        self._frame, self._cell = frame, _CELL * frame.scale
        shape = int(frame.height / self._cell) + 3, int(frame.width / self._cell) + 3
        points, arrows, lines, outlines = np.zeros((4, *shape), bool)
        self.bars = np.empty((0, 4))  # as boxes
        for mark in figure.marks:
            if isinstance(mark, Points) and any(symbol.colour not in _FAINT for symbol in mark.symbols):
                every, radius = len(mark.x) // _MOST_SAMPLES + 1, np.max(mark.size, initial=0) / 2
                self._ink(points, *frame.place(mark.x[::every], mark.y[::every]), radius)
            elif isinstance(mark, Bars) and len(mark.at) <= 200:
                corners = bar_corners(mark, frame)[0].clip(0)
                self.bars = np.vstack([self.bars, np.hstack([corners.min(axis=1), corners.max(axis=1)])])
            elif isinstance(mark, Arrows):
                self._ink(arrows, *self._along(*_vertices(mark, frame)))
                self._ink(points, *frame.place(mark.x, mark.y), 2)  # their heads
            elif isinstance(mark, Line | ReferenceLine):
                is_light = mark.colour in _FAINT or not mark.width or (isinstance(mark, Line) and mark.fill)
                self._ink(outlines if is_light else lines, *self._along(*_vertices(mark, frame)))
        lines |= arrows
        self._lines = _summed(lines | points)
        for bar in self.bars.tolist():
            points[self._cells(Box(*bar))] = True
        self._points, self._strokes = points, lines | outlines
        self._covered = _summed(np.float32(0.45) * (points | arrows) + np.float32(0.01) * self._strokes)

    def covered(self, low: Floats, high: Floats) -> Floats:
        """How much of what is drawn each box would hide, from 0 to 1."""
        return np.sqrt(np.abs(self._mean(self._covered, low, high)))

    def struck(self, low: Floats, high: Floats) -> Mask:
        """Whether a point, an arrow or a strong line lies under the text in each box, whose rim is blank."""
        rim = np.minimum(self._cell, (high - low) / 2)
        return self._mean(self._lines, low + rim, high - rim) > 0

    def is_on_point(self, box: Box) -> bool:
        return bool(self._points[self._cells(box.inset(*[self._cell] * 4))].any())

    def is_on_line(self, box: Box) -> bool:
        return bool(self._strokes[self._cells(box)].any())

    def _cells(self, box: Box) -> tuple[slice, slice]:
        left, top, right, bottom = (int(edge / self._cell) for edge in box)
        return slice(top, bottom + 1), slice(left, right + 1)

    def _mean(self, table: Floats, low: Floats, high: Floats) -> Floats:
        (left, top), (right, bottom) = (low / self._cell).astype(int).T, (high / self._cell).astype(int).T + 1
        total = table[bottom, right] - table[top, right] - table[bottom, left] + table[top, left]
        return total / ((right - left) * (bottom - top))

    def _along(self, x: Floats, y: Floats) -> tuple[Floats, Floats]:
        """Places about a cell apart along a line that NaN breaks."""
        every = len(x) // _MOST_SAMPLES + 1
        across, down = self._frame.place(x[::every], y[::every])
        lengths = np.nan_to_num(np.hypot(np.diff(across), np.diff(down)))
        if not lengths.any():
            return across, down
        reached = np.append(0, lengths.cumsum())
        steps = np.arange(0, reached[-1], max(self._cell / 2, reached[-1] / _MOST_SAMPLES))
        return np.interp(steps, reached, across), np.interp(steps, reached, down)

    def _ink(self, grid: Mask, across: Floats, down: Floats, radius: float = 0) -> None:
        inside, reach = self._frame.holds(across, down), min(int(radius / _CELL), 5)
        columns, rows = ((each[inside, None] / self._cell).astype(int) for each in (across, down))
        steps_down, steps_across = np.indices((2 * reach + 1, 2 * reach + 1)).reshape(2, -1) - reach
        at = rows + steps_down, columns + steps_across
        grid.flat[np.ravel_multi_index(at, grid.shape, mode="clip")] = True


def overlaps(low: Floats, high: Floats, boxes: Floats) -> Mask:
    """For each box from `low` to `high`, whether it overlaps any of `boxes`. One of NaN is none."""
    left, top, right, bottom = boxes[~np.isnan(boxes[:, 0])].T
    across = (low[:, :1] < right) & (high[:, :1] > left)
    return np.any(across & (low[:, 1:] < bottom) & (high[:, 1:] > top), axis=1)


def crossings(lines: Floats, others: Floats) -> Mask:
    """Whether each of the lines crosses each of the others. A line is (x, y, x, y)."""
    (a, b), (c, d) = lines.view(complex).T[..., None], others.view(complex).T
    along, other, between = (b - a).conj(), d - c, c - a
    turn, first, second = (along * other).imag, (along * between).imag, (other.conj() * between).imag
    return (first * (first + turn) < 0) & (second * (second + turn) < 0)


def _summed(grid: np.ndarray) -> Floats:
    """A summed-area table."""
    table: np.ndarray = np.zeros(np.add(grid.shape, 1), np.float32)
    table[1:, 1:] = grid
    return table.cumsum(axis=1, out=table).cumsum(axis=0, out=table)


def _vertices(mark: Line | Arrows | ReferenceLine, frame: Frame) -> tuple[Floats, Floats]:
    if isinstance(mark, ReferenceLine):
        at = np.full(2, mark.at, float)
        return (at, np.array(frame.y)) if mark.vertical else (np.array(frame.x), at)
    return (_strokes(0, mark.x), _strokes(0, mark.y)) if isinstance(mark, Arrows) else (mark.x, mark.y)


def _strokes(starts: Floats | float, ends: Floats) -> Floats:
    """One coordinate of separate strokes, as that of one broken line."""
    return np.column_stack(np.broadcast_arrays(starts, ends, np.nan)).ravel()
