"""Lays out and draws the axes around a frame, with their ticks and names."""

from dataclasses import dataclass

import numpy as np

from pcadesk.figure.frame import Frame
from pcadesk.figure.marks import Axis, Figure, Range, ReferenceLine, SecondAxis
from pcadesk.figure.ticks import Ticks, ticks_of
from pcadesk.report.drawing.fonts import elided, width_of, wrapped
from pcadesk.report.drawing.page import Box, Page

SMALL = 0.88  # the size of ticks and legends, against the figure's font size
LEADING = 1.25
_SIDES = ("left", "top", "right", "bottom")
_TICK = 0.32  # of the font size
_SLANT = 0.71  # the sine and cosine of 45°
_SMALLEST_NAMES = 5.0  # points


@dataclass(frozen=True)
class Side:
    """One axis, laid out."""

    side: str
    axis: Axis
    colour: str
    size: float  # of the name's font
    tick_size: float
    ticks: Ticks  # at positions of the first axis
    name: list[str]
    slanted: bool

    @property
    def upright(self) -> bool:
        return self.side in ("left", "right")

    @property
    def reach(self) -> float:
        """From the axis line to the far side of the ticks' texts."""
        gap, widest = 2 * _TICK * self.size, widest_of(self.ticks, self.tick_size)
        if self.upright or not self.ticks:
            return gap + widest
        return gap + self.tick_size + (widest * _SLANT if self.slanted else 0)

    @property
    def thickness(self) -> float:
        if self.axis.hidden:
            return 0.0
        lines = len(self.name) * LEADING + 0.25 if self.name else 0
        return self.reach + lines * self.size


class Axes:
    """The frame and the four sides, fitted into `outer`."""

    def __init__(self, figure: Figure, outer: Box, size: float, scale: float) -> None:
        self._figure, self._outer, self._size, self._scale = figure, outer, size, scale
        self._settle(outer.inset(4 * size, 0, 0, 3 * size))
        for _ in range(3):  # the ticks depend on the frame, and the frame on the ticks
            self._settle(self._inner())

    def grid(self) -> list[ReferenceLine]:
        first = [side for side in (self._sides["left"], self._sides["bottom"]) if side.axis.grid]
        return [ReferenceLine(at, not side.upright, "grid", 0.6) for side in first for at, _ in side.ticks]

    def draw(self, page: Page) -> None:
        for side in self._sides.values():
            if not side.axis.hidden:
                self._draw(page, side)

    def _settle(self, box: Box) -> None:
        figure = self._figure
        self.box, self.frame = box, Frame.of(figure, box.width, box.height, self._scale)
        axes = zip(_SIDES, (figure.y, figure.top, figure.right, figure.x), strict=True)
        self._sides = {side: self._side(side, axis or Axis(hidden=True)) for side, axis in axes}

    def _inner(self) -> Box:
        """Leaves room for each side, and for the texts that hang over the ends of the level ones."""
        left, top, right, bottom = (self._sides[side].thickness for side in _SIDES)
        for side in (self._sides["top"], self._sides["bottom"]):
            for at, text in side.ticks[:3] + side.ticks[-1:]:
                width, across = width_of(text, side.tick_size), self.frame.across(at)
                left = max(left, (width * _SLANT if side.slanted else width / 2) - across)
                right = max(right, (0 if side.slanted else width / 2) - (self.frame.width - across))
        least = 0.45 * self._size
        box = self._outer.inset(left, max(top, least), max(right, least), max(bottom, least))
        return Box(box.left, box.top, max(box.right, box.left + 1), max(box.bottom, box.top + 1))

    def _side(self, side: str, axis: Axis | SecondAxis) -> Side:
        upright, size = side in ("left", "right"), self._size
        span, length = (self.frame.y, self.frame.height) if upright else (self.frame.x, self.frame.width)
        colour, factor, offset = "ink", 1.0, 0.0
        if isinstance(axis, SecondAxis):
            colour, factor, offset, axis = axis.colour, axis.factor, axis.offset, Axis(axis.label)
        span = (offset + factor * span[0], offset + factor * span[1])
        tick_size, slanted = SMALL * size, False
        if axis.ticks is None:
            ticks = _round_ticks(axis, span, length, tick_size, upright, self._tick_room(upright))
        else:
            ticks, tick_size, slanted = _named_ticks(axis, span, length, tick_size, upright)
        if axis.ticks is not None and (upright or slanted):
            room = 0.36 * self._outer.width if upright else 0.34 * min(self._outer.height, self._outer.width)
            ticks = [(at, elided(text, tick_size, room)) for at, text in ticks]
        ticks = [((at - offset) / factor, text) for at, text in ticks]
        return Side(
            side, axis, colour, size, tick_size, ticks, wrapped(axis.label, size, length, most=2), slanted
        )

    def _tick_room(self, upright: bool) -> float:
        """With equal scales it is the same both ways, which makes the grid square."""
        frame = self.frame
        if self._figure.equal:
            return max(2.2 * self._size, min(frame.width, frame.height) / 11)
        return max(2.3 * self._size, frame.height / 10) if upright else max(3 * self._size, frame.width / 10)

    def _draw(self, page: Page, side: Side) -> None:
        box, size = self.box, side.size
        edge, out = getattr(box, side.side), -1 if side.side in ("left", "top") else 1
        start, stop = (box.top, box.bottom) if side.upright else (box.left, box.right)
        places = [
            start + (self.frame.down if side.upright else self.frame.across)(at) for at, _ in side.ticks
        ]

        def at(along: float, away: float) -> tuple[float, float]:
            return (edge + out * away, along) if side.upright else (along, edge + out * away)

        width = 0.07 * size
        strokes = [at(start - width / 2, 0), at(stop + width / 2, 0)]
        for along in places:
            strokes += [(np.nan, np.nan), at(along, 0), at(along, _TICK * size)]
        x, y = np.transpose(strokes)
        page.line(x, y, side.colour, width)
        align = "right" if side.slanted else {"left": "right", "right": "left"}.get(side.side, "center")
        away = 1.7 * _TICK * size
        if not side.upright:
            away += (0.3 if side.slanted else 0.55) * side.tick_size
        for along, (_, text) in zip(places, side.ticks, strict=True):
            page.text(
                *at(along, away), text, side.tick_size, side.colour, align, turn=45 if side.slanted else 0
            )
        for number, line in enumerate(side.name[::out]):
            away = side.reach + (0.25 + (number + 0.5) * LEADING) * size
            page.text(
                *at((start + stop) / 2, away),
                line,
                size,
                side.colour,
                "center",
                turn=90 if side.upright else 0,
            )


def widest_of(ticks: Ticks, size: float) -> float:
    return max((width_of(text, size) for _, text in ticks), default=0.0)


def _round_ticks(axis: Axis, span: Range, length: float, size: float, upright: bool, room: float) -> Ticks:
    ticks = ticks_of(axis, span, length, room)
    widest = widest_of(ticks, size)
    return ticks if upright else ticks_of(axis, span, length, max(room, widest + size))


def _named_ticks(
    axis: Axis, span: Range, length: float, size: float, upright: bool
) -> tuple[Ticks, float, bool]:
    """The ticks, their font size, and whether they are slanted."""
    every = ticks_of(axis, span, length, 0)
    level_room = widest_of(every[-200:], size) + 0.45 * size
    level = ticks_of(axis, span, length, level_room)
    if not upright and (not axis.slanted or len(level) == len(every)):
        return level, size, False
    # Names are better a little smaller than left out.
    pitch = 1.05 if upright else 1.45
    smaller = length / max(len(every) + 1, 1) / pitch
    if smaller < min(size, _SMALLEST_NAMES):  # too many to show, so a few with space between them
        return ticks_of(axis, span, length, 1.7 * pitch * size), size, not upright
    size = min(size, smaller)
    return ticks_of(axis, span, length, 0.9 * pitch * size), size, not upright
