"""Places labels so that they never overlap each other, leave the plot or are struck through by a line."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

import numpy as np

from pcadesk.base.arrays import Floats, Mask
from pcadesk.figure.frame import Box, Frame
from pcadesk.figure.marks import Figure, Labels, ReferenceLine
from pcadesk.figure.obstacles import Obstacles

# The width and height of a text in the frame's units, given its scale against the figure's font size.
Measure = Callable[[str, float], tuple[float, float]]

BACKING_OPACITY = 0.65
_OVER_A_LINE = 0.9  # the line all but vanishes, and a point leaves a trace
LEADER_WIDTH = 0.5  # in points

_MOST_MOVABLE = 120  # labels of one mark that are tried; more than this cannot be read
_MOST_FIXED = 900
_ANGLES = np.radians([30, 150, -30, -150, 0, 180, 90, -90, 60, 120, -60, -120, 15, 165, -15, -165])
_GAPS = np.array([3.5, 9, 16, 25, 36, 50])  # in points; beyond the first, a leader line is drawn
_PLACING_ORDER = {"horizontal_line": 1, "vertical_line": 1, "outward": 2, "around": 3, "clear": 3}  # else 0
_MOVABLE = ("around", "clear", "outward")
_MOST_COST = 7.0
_MOST_HIDDEN = 0.17  # by a label that is to be "clear"
_STRUCK_COST = 2.0  # as much as a leader line of some 25 points
_LINE_PLACES = ("horizontal_line", "vertical_line")
_LINE_GAP, _OTHER_LINE_GAP = 1.5, 3.0  # in points, from a line's label to its own line and to any other
_MOST_COVERED = 0.35  # by a line's label; among the points, it would seem to name one of them
_SLIDES = np.linspace(0, 1, 25)  # of a label along its line
_BAR_SHIFTS = np.array([(across, -up) for up in range(0, 19, 2) for across in (0, -2, 2, -4, 4)])  # in points
_MOST_SHRUNK = 0.85  # labels on bars, before their shorter texts are taken
_LEADER_SAMPLES = np.linspace(0.1, 0.95, 9)[:, None]


@dataclass(frozen=True)
class PlacedLabel:
    """A text to draw in the middle of its box."""

    text: str
    colour: str
    scale: float
    box: Box
    leader: tuple[float, float, float, float] | None = None  # a thin line from (x, y) to (x, y)
    key: str = ""
    backing: float = 0.0  # the opacity of the paper behind it, which is greater where a line would cross it

    @property
    def centre(self) -> tuple[float, float]:
        return (self.box.left + self.box.right) / 2, (self.box.top + self.box.bottom) / 2


@dataclass(frozen=True)
class _Request:
    text: str
    colour: str
    scale: float
    place: str
    key: str
    anchor: tuple[float, float]


def place_labels(figure: Figure, frame: Frame, measure: Measure) -> list[PlacedLabel]:
    """Every label that finds room. Dragged ones go first, then fixed ones, then the rest by importance."""
    requests = [request for mark in figure.marks for request in _requests(mark, frame, measure)]
    requests.sort(key=lambda request: (request.key not in figure.moved, _PLACING_ORDER.get(request.place, 0)))
    if not requests:
        return []
    placer = _Placer(
        figure, frame, np.array([request.anchor for request in requests if request.key]).reshape(-1, 2)
    )
    for request in requests:
        margin = 0 if request.place == "bar" else frame.scale
        placer.add(request, np.array(measure(request.text, request.scale)) / 2 + (margin, 0))
    return placer.placed


def _requests(mark: object, frame: Frame, measure: Measure) -> Iterator[_Request]:
    if isinstance(mark, ReferenceLine) and mark.label:
        anchor = (frame.across(mark.at), 0.0) if mark.vertical else (frame.width, frame.down(mark.at))
        if frame.holds(*anchor):
            yield _Request(mark.label, mark.colour, 0.85, _LINE_PLACES[mark.vertical], "", anchor)
    elif isinstance(mark, Labels) and (mark.place != "cell" or _all_fit_in_cells(mark, frame, measure)):
        mark = _fitted_to_bars(mark, frame, measure) if mark.place == "bar" else mark
        across, down = frame.across(mark.x), frame.down(mark.y)
        shown = np.flatnonzero(frame.holds(across, down))
        for i in shown[: _MOST_MOVABLE if mark.place in _MOVABLE else _MOST_FIXED]:
            key = mark.keys[i] if mark.keys else ""
            yield _Request(mark.texts[i], mark.colours[i], mark.scale, mark.place, key, (across[i], down[i]))


def _fitted_to_bars(labels: Labels, frame: Frame, measure: Measure) -> Labels:
    """All in one size, at which the longest is no wider than a bar and its space."""

    def room(texts: tuple[str, ...]) -> float:
        widest = max((measure(text, labels.scale)[0] for text in texts), default=1.0)
        return (abs(frame.across(1) - frame.across(0)) - frame.scale) / widest

    texts = labels.texts if room(labels.texts) >= _MOST_SHRUNK else labels.shorter or labels.texts
    return replace(labels, texts=texts, scale=labels.scale * float(np.clip(room(texts), _MOST_SHRUNK, 1)))


def _all_fit_in_cells(labels: Labels, frame: Frame, measure: Measure) -> bool:
    width, height = measure(max(labels.texts, key=len, default=""), labels.scale)
    wide = abs(frame.across(1) - frame.across(0)) > width + 2 * frame.scale
    return bool(wide and abs(frame.down(1) - frame.down(0)) > height)


class _Placer:
    """Gives each label in turn the cheapest position that the earlier ones have left free."""

    def __init__(self, figure: Figure, frame: Frame, anchors: Floats) -> None:
        self.placed: list[PlacedLabel] = []
        self._figure, self._frame, self._anchors = figure, frame, anchors
        self._size = np.array([frame.width, frame.height])
        self._origin = np.array([frame.across(0.0), frame.down(0.0)])
        self._boxes = np.empty((0, 4))
        self._leaders = np.empty((0, 2))  # points along the leader lines
        self._obstacles = Obstacles(figure, frame)

    def add(self, request: _Request, half: Floats) -> bool:
        """Whether it found room."""
        anchor = np.array(request.anchor)
        centres, costs = self._candidates(request, anchor, half)
        low, high = centres - half, centres + half
        free = np.all((low >= -1e-6) & (high <= self._size + 1e-6), axis=1) & ~_overlaps(
            low, high, self._boxes
        )
        if request.place in _LINE_PLACES:
            free &= ~self._near_reference_line(low, high, _OTHER_LINE_GAP, but=request)
        free[free] = self._is_allowed(request, low[free], high[free])
        if not free.any():
            return False
        low, high, costs = low[free], high[free], costs[free]
        ends = np.clip(anchor, low, high)
        gaps = np.hypot(*(ends - anchor).T)
        has_leader = (gaps > 7 * self._frame.scale) & (request.place in _MOVABLE)
        struck = self._obstacles.struck(low, high)
        if len(costs) > 1 and request.place != "bar":
            costs = costs + (9 + 4 * struck) * self._obstacles.covered(low, high) + _STRUCK_COST * struck
            costs += 3 * self._crossings(anchor, ends, low, high, has_leader)
            if request.key:
                costs += 2.5 * self._nearer_to_another(low, high, gaps)
        best = int(np.argmin(costs))
        if self._is_optional(request) and costs[best] - _STRUCK_COST * struck[best] > _MOST_COST:
            return False  # so far off, or so buried, that it would not be clear whose label it is
        box = Box(*low[best].tolist(), *high[best].tolist())
        leader = (*anchor.tolist(), *ends[best].tolist()) if has_leader[best] else None
        backing = 0.0 if request.place == "cell" else _OVER_A_LINE if struck[best] else BACKING_OPACITY
        self.placed.append(
            PlacedLabel(request.text, request.colour, request.scale, box, leader, request.key, backing)
        )
        self._boxes = np.vstack([self._boxes, box])
        if leader:
            self._leaders = np.vstack([self._leaders, anchor + _LEADER_SAMPLES * (ends[best] - anchor)])
        return True

    def _is_optional(self, request: _Request) -> bool:
        """The first name is the most important, and a dragged one is the user's."""
        is_first = not any(label.key for label in self.placed)
        return request.place in ("around", "clear") and not (is_first or request.key in self._figure.moved)

    def _is_allowed(self, request: _Request, low: Floats, high: Floats) -> Mask:
        if request.place == "bar":
            rim = self._frame.scale
            return ~self._obstacles.struck(low, high) & ~_overlaps(
                low + rim, high - rim, self._obstacles.bars
            )
        if request.place in _LINE_PLACES:
            return self._obstacles.covered(low, high) < _MOST_COVERED
        if request.place == "clear" and self._is_optional(request):
            return self._obstacles.covered(low, high) < _MOST_HIDDEN
        return np.ones(len(low), bool)

    def _candidates(self, request: _Request, anchor: Floats, half: Floats) -> tuple[Floats, Floats]:
        """Centres that the label could have, and the cost of each."""
        unit = self._frame.scale
        if request.key in self._figure.moved:
            x, y = self._figure.moved[request.key]
            put = np.clip([self._frame.across(x), self._frame.down(y)], half, self._size - half)
            centres, costs = self._candidates_around(put, half, None)
            return np.vstack([put, centres]), np.concatenate([[-1e3], costs])
        if request.place in _MOVABLE:
            return self._candidates_around(
                anchor, half, anchor - self._origin if request.place == "outward" else None
            )
        if request.place in _LINE_PLACES:
            return self._candidates_along(anchor, half, request.place == "vertical_line")
        if request.place in ("centre", "cell"):
            return anchor[None], np.zeros(1)
        shifts = _BAR_SHIFTS if request.place == "bar" else _BAR_SHIFTS[:1]
        centres = anchor - (0, half[1] + 1.5 * unit) + shifts * unit
        return np.clip(centres, half, self._size - half), np.hypot(*shifts.T)

    def _candidates_along(self, anchor: Floats, half: Floats, vertical: bool) -> tuple[Floats, Floats]:
        """On either side of a line, starting from its top or its right end."""
        reach = half + _LINE_GAP * self._frame.scale
        slides, sides = np.repeat(_SLIDES, 2), np.tile([1, -1], len(_SLIDES))
        along = reach + slides[:, None] * (self._size - 2 * reach)
        if vertical:
            centres = np.column_stack([anchor[0] + sides * reach[0], along[:, 1]])
        else:
            centres = np.column_stack([self._size[0] - along[:, 0], anchor[1] - sides * reach[1]])
        return centres, 3 * slides + 0.3 * (sides < 0)

    def _near_reference_line(
        self, low: Floats, high: Floats, gap: float, but: _Request | None = None
    ) -> Mask:
        """Whether each box is within `gap` points of a labelled line, other than that of `but`."""
        near, frame = np.zeros(len(low), bool), self._frame
        for line in self._figure.marks:
            if isinstance(line, ReferenceLine) and line.label:
                side, at = (0, frame.across(line.at)) if line.vertical else (1, frame.down(line.at))
                if not (but and (but.text, but.place) == (line.label, _LINE_PLACES[line.vertical])):
                    near |= (low[:, side] - gap * frame.scale < at) & (at < high[:, side] + gap * frame.scale)
        return near

    def _candidates_around(
        self, anchor: Floats, half: Floats, outward: Floats | None
    ) -> tuple[Floats, Floats]:
        directions = np.column_stack([np.cos(_ANGLES), -np.sin(_ANGLES)])
        costs = 0.02 * np.arange(len(directions))
        if outward is not None and outward.any():
            costs = 1.6 * (1 - directions @ outward / np.hypot(*outward))
        corners = np.clip(directions * (2.2, 1.3), -1, 1) * half  # from the box's nearest edge to its centre
        centres = anchor + corners + directions * _GAPS[:, None, None] * self._frame.scale
        return centres.reshape(-1, 2), (costs + (_GAPS[:, None] - _GAPS[0]) / 11).ravel()

    def _nearer_to_another(self, low: Floats, high: Floats, gaps: Floats) -> Mask:
        """Whether each box lies nearer to something else that is named than to its own point."""
        outside = self._anchors[:, None] - np.clip(self._anchors[:, None], low, high)
        return np.hypot(outside[..., 0], outside[..., 1]).min(axis=0, initial=np.inf) < gaps - 0.5

    def _crossings(self, anchor: Floats, ends: Floats, low: Floats, high: Floats, has_leader: Mask) -> Floats:
        along = (anchor + _LEADER_SAMPLES[:, None] * (ends - anchor)).reshape(-1, 2)
        crosses = (
            _overlaps(along, along, self._boxes).reshape(len(_LEADER_SAMPLES), -1).any(axis=0) & has_leader
        )
        return crosses * 1.0 + _overlaps(low, high, np.hstack([self._leaders, self._leaders]))


def _overlaps(low: Floats, high: Floats, boxes: Floats) -> Mask:
    """For each box from `low` to `high`, whether it overlaps any of `boxes`."""
    lowest, highest = low.min(axis=0, initial=np.inf), high.max(axis=0, initial=-np.inf)
    near = np.all((boxes[:, :2] < highest) & (boxes[:, 2:] > lowest), axis=1)
    left, top, right, bottom = boxes[near].T
    across = (low[:, :1] < right) & (high[:, :1] > left)
    return np.any(across & (low[:, 1:] < bottom) & (high[:, 1:] > top), axis=1)
