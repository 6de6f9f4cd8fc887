"""Draws each kind of mark, and the labels, inside the axes."""

from dataclasses import replace

import numpy as np

from pcadesk.base.arrays import Floats
from pcadesk.figure.frame import Frame, arrow_shapes
from pcadesk.figure.labels import place_labels
from pcadesk.figure.marks import (
    Arrows,
    Bars,
    Curves,
    Dash,
    Figure,
    HeatMap,
    Line,
    Mark,
    Points,
    ReferenceLine,
)
from pcadesk.figure.palette import LIGHT, hex_colour, shade
from pcadesk.figure.raster import few_in_view, rasterise
from pcadesk.report.drawing.fonts import width_of
from pcadesk.report.drawing.page import Box, Page

# Beyond these a vector file is slow to open, so the marks become an image inside the vector axes.
_MOST_VERTICES = 150_000
_MOST_CELLS = 2_500
_MOST_DOT_DPI = 400
_THINNEST = 0.25  # points; presses lose finer lines
_FAR = 1e5  # points; PDF readers overflow on larger positions
_SQUARE = np.array([(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)])


class Inside:
    """The inside of the axes. The frame's scale shrinks symbols and lines along with the figure."""

    def __init__(self, page: Page, box: Box, frame: Frame) -> None:
        self._page, self._box, self._frame = page, box, frame

    def draw(self, mark: Mark) -> None:
        with self._page.clipped(self._box):
            match mark:
                case Points():
                    self._points(mark)
                case Line():
                    self._line(mark)
                case Curves():
                    self._curves(mark)
                case Bars():
                    self._bars(mark)
                case Arrows():
                    self._arrows(mark)
                case HeatMap():
                    self._heat_map(mark)
                case ReferenceLine():
                    self._rule(mark)

    def write_labels(self, figure: Figure, size: float) -> None:
        """Placed for this very size and font."""
        page, left, top = self._page, self._box.left, self._box.top
        placed = place_labels(
            figure, self._frame, lambda text, s: (width_of(text, s * size), 1.08 * s * size)
        )
        for label in placed:
            if label.leader:
                x, y = np.reshape(label.leader, (2, 2)).T
                page.line(left + x, top + y, "muted", self._width(0.45))
        # Labels may lie on points and lines, so they get a faint backing.
        if backed := [np.add(Box(*label.box).corners, (left, top)) for label in placed if label.backed]:
            page.shapes(backed, ["paper"], 0.6)
        for label in placed:
            x, y = label.centre
            page.text(left + x, top + y, label.text, label.scale * size, label.colour, "center")

    def _at(self, x: Floats | float, y: Floats | float) -> tuple[Floats, Floats]:
        across, down = (np.clip(each, -_FAR, _FAR) for each in (self._frame.across(x), self._frame.down(y)))
        return self._box.left + across, self._box.top + down

    def _width(self, width: float) -> float:
        return max(width * self._frame.scale, _THINNEST)

    def _points(self, points: Points) -> None:
        frame, shown = self._frame, few_in_view(points, self._frame)
        if shown is None:
            zoom = min(self._page.dpi, _MOST_DOT_DPI) / 72
            fine = replace(frame, width=frame.width * zoom, height=frame.height * zoom)
            dots = rasterise(points, replace(fine, scale=max(0.7 * frame.scale * zoom, 1)), LIGHT)
            self._page.image(dots, self._box)
        elif len(shown):
            kinds = np.zeros(len(shown), int) if points.symbol_of is None else points.symbol_of[shown]
            sizes = np.broadcast_to(points.size, points.x.shape)[shown] * frame.scale
            symbols = [points.symbols[kind] for kind in kinds.tolist()]
            self._page.symbols(*self._at(points.x[shown], points.y[shown]), symbols, sizes, points.opacity)

    def _line(self, line: Line) -> None:
        x, y = self._at(line.x, line.y)
        if line.fill and len(x):
            vertices = np.column_stack([x, y])
            self._page.shapes([vertices[np.isfinite(x + y)]], [line.colour], line.fill)
            x, y = np.append(x, x[0]), np.append(y, y[0])
        if line.width and len(x):
            self._stroke(x, y, line.outline or line.colour, line.width, line.dash)

    def _curves(self, curves: Curves) -> None:
        many = curves.y.size > _MOST_VERTICES
        for values, colour in zip(curves.y, curves.colours, strict=True):
            x, y = self._at(curves.x, values)
            self._stroke(x, y, colour, curves.width, "solid", curves.opacity, many)

    def _stroke(
        self,
        x: Floats,
        y: Floats,
        colour: str,
        width: float,
        dash: Dash,
        opacity: float = 1,
        many: bool = False,
    ) -> None:
        width = self._width(width)
        if (band := _band(x, y, width)) is not None:
            self._page.shapes([band], [colour], opacity, as_image=many)
        else:
            self._page.line(x, y, colour, width, dash, opacity, many or len(x) > _MOST_VERTICES)

    def _bars(self, bars: Bars) -> None:
        drawn = np.flatnonzero(np.isfinite(bars.values))
        sides = bars.at[drawn, None] + _SQUARE[:, 0] * bars.width
        ends = np.where(_SQUARE[:, 1] > 0, bars.values[drawn, None], bars.base)
        x, y = (ends, sides) if bars.horizontal else (sides, ends)
        corners = np.stack(self._at(x, y), axis=2)
        if len(drawn):
            seam = _THINNEST if len(drawn) > 200 else 0
            self._page.shapes(corners, [bars.colours[i] for i in drawn], seam=seam)

    def _arrows(self, arrows: Arrows) -> None:
        corner = self._box.left, self._box.top
        for shaft, head, colour in arrow_shapes(arrows, self._frame):
            shaft, head = shaft + corner, head + corner
            self._page.line(shaft[:, 0], shaft[:, 1], colour, self._width(arrows.width))
            self._page.shapes([head], [colour])

    def _heat_map(self, heat_map: HeatMap) -> None:
        rows, columns = heat_map.values.shape
        colours = shade(heat_map.values, heat_map.ramp, *heat_map.range)
        if heat_map.values.size <= _MOST_CELLS:
            down, across = np.nonzero(colours[..., 3])
            corners = np.stack(
                self._at(across[:, None] + _SQUARE[:, 0], down[:, None] + _SQUARE[:, 1]), axis=2
            )
            self._page.shapes(corners, [hex_colour(c[:3]) for c in colours[down, across]], seam=0.2)
            return
        (left, right), (top, bottom) = self._at(np.array([-0.5, columns - 0.5]), np.array([-0.5, rows - 0.5]))
        upright = colours[:: 1 if top < bottom else -1, :: 1 if left < right else -1]
        self._page.image(upright, Box(min(left, right), min(top, bottom), max(left, right), max(top, bottom)))

    def _rule(self, rule: ReferenceLine) -> None:
        box, (x, y) = self._box, self._at(rule.at, rule.at)
        ends = ([x, x], [box.top, box.bottom]) if rule.vertical else ([box.left, box.right], [y, y])
        self._page.line(ends[0], ends[1], rule.colour, self._width(rule.width), rule.dash)


def _band(x: Floats, y: Floats, width: float) -> Floats | None:
    """The outline of a curve so dense and jagged that it inks a solid band. Stroking one takes seconds."""
    steps = np.diff(x)
    if len(x) < 1000 or not ((steps >= 0).all() or (steps <= 0).all()):
        return None
    starts = np.flatnonzero(np.diff(x // width, prepend=np.nan))
    if 2 * len(starts) > len(x) or not np.abs(np.diff(y)).sum() > 10 * np.ptp(x):  # NaN also ends here
        return None
    onward = y[np.append(starts[1:], -1)]  # each slice reaches the next, so that the band has no break
    low = np.minimum(np.minimum.reduceat(y, starts), onward) - width / 2
    high = np.maximum(np.maximum.reduceat(y, starts), onward) + width / 2
    # Steps, and not slopes, so that a lone spike keeps the line's width.
    edges = np.append(x[starts], x[-1]).repeat(2)[1:-1]
    return np.column_stack([np.append(edges, edges[::-1]), np.append(low.repeat(2), high[::-1].repeat(2))])
