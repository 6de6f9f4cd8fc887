"""Places labels so that they never overlap each other or leave the plot."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np

from pcadesk.base.arrays import Floats, Mask
from pcadesk.figure.frame import Frame
from pcadesk.figure.marks import Arrows, Bars, Figure, Labels, Line, Points, ReferenceLine

Box = tuple[float, float, float, float]  # left, top, right, bottom, in the frame's units
# The width and height of a text in the frame's units, given its scale against the figure's font size.
Measure = Callable[[str, float], tuple[float, float]]

MOST_MOVING = 120  # labels of one mark that are tried; more than this cannot be read
MOST_FIXED = 900
_ANGLES = np.radians([30, 150, -30, -150, 0, 180, 90, -90, 60, 120, -60, -120, 15, 165, -15, -165])
_GAPS = np.array([3.5, 9, 16, 25, 36, 50])  # in points; beyond the first, a leader line is drawn
_TURNS = {"level": 1, "upright": 1, "outward": 2, "around": 3}  # after the labels that cannot move
_CELL = 2.0  # of the grid of obstacles, in points
_ALONG = np.linspace(0.1, 0.95, 9)[:, None]


@dataclass(frozen=True)
class Placed:
    """A text to draw in the middle of its box."""

    text: str
    colour: str
    scale: float
    box: Box
    leader: Box | None = None  # a thin line from (x, y) to (x, y)
    key: str = ""
    backed: bool = False  # it may lie on lines or points, so it wants a faint backing

    @property
    def centre(self) -> tuple[float, float]:
        return (self.box[0] + self.box[2]) / 2, (self.box[1] + self.box[3]) / 2


@dataclass(frozen=True)
class _Wish:
    text: str
    colour: str
    scale: float
    place: str
    key: str
    anchor: tuple[float, float]


def place_labels(figure: Figure, frame: Frame, measure: Measure) -> list[Placed]:
    """Every label that finds room. Dragged ones go first, then fixed ones, then the rest by importance."""
    wishes = [wish for mark in figure.marks for wish in _wishes(mark, frame, measure)]
    wishes.sort(key=lambda wish: (wish.key not in figure.moved, _TURNS.get(wish.place, 0)))
    if not wishes:
        return []
    sheet = _Sheet(figure, frame, np.array([wish.anchor for wish in wishes if wish.key]).reshape(-1, 2))
    for wish in wishes:
        sheet.add(wish, np.array(measure(wish.text, wish.scale)) / 2 + (frame.scale, 0))
    return sheet.placed


def _wishes(mark: object, frame: Frame, measure: Measure) -> Iterator[_Wish]:
    if isinstance(mark, ReferenceLine) and mark.label:
        anchor = (frame.across(mark.at), 0.0) if mark.vertical else (frame.width, frame.down(mark.at))
        if frame.holds(*anchor):
            yield _Wish(mark.label, mark.colour, 0.85, "upright" if mark.vertical else "level", "", anchor)
    elif isinstance(mark, Labels) and (mark.place != "cell" or _fit_cells(mark, frame, measure)):
        across, down = frame.across(mark.x), frame.down(mark.y)
        shown = np.flatnonzero(frame.holds(across, down))
        for i in shown[: MOST_MOVING if mark.place in ("around", "outward") else MOST_FIXED]:
            key = mark.keys[i] if mark.keys else ""
            yield _Wish(mark.texts[i], mark.colours[i], mark.scale, mark.place, key, (across[i], down[i]))


def _fit_cells(labels: Labels, frame: Frame, measure: Measure) -> bool:
    width, height = measure(max(labels.texts, key=len, default=""), labels.scale)
    wide = abs(frame.across(1) - frame.across(0)) > width + 2 * frame.scale
    return bool(wide and abs(frame.down(1) - frame.down(0)) > height)


class _Sheet:
    """The frame, with what has been put on it so far."""

    def __init__(self, figure: Figure, frame: Frame, anchors: Floats) -> None:
        self.placed: list[Placed] = []
        self._figure, self._frame, self._anchors = figure, frame, anchors
        self._size = np.array([frame.width, frame.height])
        self._origin = np.array([frame.across(0.0), frame.down(0.0)])
        self._boxes = np.empty((0, 4))
        self._leaders = np.empty((0, 2))  # points along the leader lines
        self._ink = _summed_ink(figure, frame)

    def add(self, wish: _Wish, half: Floats) -> None:
        anchor = np.array(wish.anchor)
        centres, costs = self._candidates(wish, anchor, half)
        low, high = centres - half, centres + half
        free = np.all((low >= -1e-6) & (high <= self._size + 1e-6), axis=1) & ~_meets(low, high, self._boxes)
        if not free.any():
            return
        low, high, costs = low[free], high[free], costs[free]
        ends = np.clip(anchor, low, high)
        gaps = np.hypot(*(ends - anchor).T)
        leads = gaps > 7 * self._frame.scale
        leads &= wish.place in ("around", "outward")
        if len(costs) > 1:
            costs = costs + 9 * self._covered(low, high) + 3 * self._crossings(anchor, ends, low, high, leads)
            if wish.key:
                costs += 2.5 * self._misleading(low, high, gaps)
        best = int(np.argmin(costs))
        expendable = wish.place == "around" and wish.key not in self._figure.moved and self.placed
        if expendable and costs[best] > 7:
            return  # so far off, or so buried, that it would not be clear whose label it is
        box = (*low[best].tolist(), *high[best].tolist())
        leader = (*anchor.tolist(), *ends[best].tolist()) if leads[best] else None
        self.placed.append(
            Placed(wish.text, wish.colour, wish.scale, box, leader, wish.key, wish.place != "cell")
        )
        self._boxes = np.vstack([self._boxes, box])
        if leader:
            self._leaders = np.vstack([self._leaders, anchor + _ALONG * (ends[best] - anchor)])

    def _candidates(self, wish: _Wish, anchor: Floats, half: Floats) -> tuple[Floats, Floats]:
        """Centres that the label could have, and how much each is disliked."""
        unit = self._frame.scale
        if wish.key in self._figure.moved:
            x, y = self._figure.moved[wish.key]
            put = np.clip([self._frame.across(x), self._frame.down(y)], half, self._size - half)
            centres, costs = self._ring(put, half, None)
            return np.vstack([put, centres]), np.concatenate([[-1e3], costs])
        if wish.place in ("around", "outward"):
            return self._ring(anchor, half, anchor - self._origin if wish.place == "outward" else None)
        steps = {
            "centre": [(0, 0)],
            "above": [(0, -1)],
            "cell": [(0, 0)],
            "level": [(-1, -1), (-1, 1)],
            "upright": [(1, 1), (-1, 1), (1, 3), (-1, 3)],
        }[wish.place]
        centres = anchor + np.array(steps) * (half + 1.5 * unit)
        if wish.place == "above":
            centres = np.clip(centres, half, self._size - half)
        return centres, np.arange(0.0, len(steps)) * 0.3

    def _ring(self, anchor: Floats, half: Floats, outward: Floats | None) -> tuple[Floats, Floats]:
        ways = np.column_stack([np.cos(_ANGLES), -np.sin(_ANGLES)])
        dislike = 0.02 * np.arange(len(ways))
        if outward is not None and outward.any():
            dislike = 1.1 * (1 - ways @ outward / np.hypot(*outward))
        corners = np.clip(ways * (2.2, 1.3), -1, 1) * half  # from the box's nearest edge to its centre
        centres = anchor + corners + ways * _GAPS[:, None, None] * self._frame.scale
        return centres.reshape(-1, 2), (dislike + (_GAPS[:, None] - _GAPS[0]) / 11).ravel()

    def _covered(self, low: Floats, high: Floats) -> Floats:
        """How much of what is drawn each box would hide, from 0 to 1."""
        cell = _CELL * self._frame.scale
        (left, top), (right, bottom) = (low / cell).astype(int).T, (high / cell).astype(int).T + 1
        ink = (
            self._ink[bottom, right] - self._ink[top, right] - self._ink[bottom, left] + self._ink[top, left]
        )
        return np.sqrt(np.abs(ink) / ((right - left) * (bottom - top)))

    def _misleading(self, low: Floats, high: Floats, gaps: Floats) -> Mask:
        """Whether each box lies nearer to something else that is named than to its own point."""
        outside = self._anchors[:, None] - np.clip(self._anchors[:, None], low, high)
        return np.hypot(outside[..., 0], outside[..., 1]).min(axis=0, initial=np.inf) < gaps - 0.5

    def _crossings(self, anchor: Floats, ends: Floats, low: Floats, high: Floats, leads: Mask) -> Floats:
        along = (anchor + _ALONG[:, None] * (ends - anchor)).reshape(-1, 2)
        crosses = _meets(along, along, self._boxes).reshape(len(_ALONG), -1).any(axis=0) & leads
        return crosses * 1.0 + _meets(low, high, np.hstack([self._leaders, self._leaders]))


def _meets(low: Floats, high: Floats, boxes: Floats) -> Mask:
    """For each box from `low` to `high`, whether it overlaps any of `boxes`."""
    near = np.all((boxes[:, :2] < high.max(axis=0)) & (boxes[:, 2:] > low.min(axis=0)), axis=1)
    left, top, right, bottom = boxes[near].T
    across = (low[:, :1] < right) & (high[:, :1] > left)
    return np.any(across & (low[:, 1:] < bottom) & (high[:, 1:] > top), axis=1)


def _summed_ink(figure: Figure, frame: Frame) -> Floats:
    """A summed-area table of what labels should keep clear of."""
    cell = _CELL * frame.scale
    ink = np.zeros((int(frame.height / cell) + 5, int(frame.width / cell) + 5))
    for mark in figure.marks:
        if traced := _traced(mark):
            x, y, weight, reach = traced
            across, down = frame.across(x), frame.down(y)
            inside = frame.holds(across, down)
            columns, rows = (across[inside] / cell).astype(int) + 1, (down[inside] / cell).astype(int) + 1
            for step_down, step_across in np.ndindex(2 * reach + 1, 2 * reach + 1):
                at = rows + step_down - reach, columns + step_across - reach
                ink[at] = np.maximum(ink[at], weight)
    ink[0], ink[:, 0] = 0, 0
    return ink.cumsum(axis=0).cumsum(axis=1)


def _traced(mark: object) -> tuple[Floats, Floats, float, int] | None:
    """Points along a mark, how bad it is to cover them, and how many cells they reach."""
    along = np.linspace(0, 1, 120)[:, None]
    if isinstance(mark, Points):
        every = len(mark.x) // 20_000 + 1
        return mark.x[::every], mark.y[::every], 0.45, 1
    if isinstance(mark, Arrows):
        return (along * mark.x).ravel(), (along * mark.y).ravel(), 1.0, 0
    if isinstance(mark, Bars) and len(mark.at) <= 200:
        at, values = np.tile(mark.at, len(along)), (mark.base + along * (mark.values - mark.base)).ravel()
        return (values, at, 1.0, 1) if mark.horizontal else (at, values, 1.0, 1)
    if isinstance(mark, Line) and len(mark.x) > 1:
        steps = np.linspace(0, len(mark.x) - 1, 500)
        x, y = (np.interp(steps, np.arange(len(values)), values) for values in (mark.x, mark.y))
        return x, y, 0.15 if mark.fill else 0.4, 0
    return None
