"""Which ticks an axis shows, and how their numbers are written."""

import math
from itertools import pairwise

from pcadesk.figure.marks import Axis, Range

Ticks = list[tuple[float, str]]


def round_ticks(span: Range, most: int) -> Ticks:
    """At most about `most` ticks, at multiples of 1, 2 or 5."""
    low, high = sorted(span)
    rough = (high - low) / max(most, 2)
    if not 0 < rough < math.inf:
        return []
    power = 10.0 ** math.floor(math.log10(rough))
    step = next(factor * power for factor in (1, 2, 5, 10) if factor * power >= rough * 0.999)
    values = [number * step for number in range(math.ceil(low / step), math.floor(high / step) + 1)]
    return [(value, _written(value, step, max(abs(low), abs(high)))) for value in values]


def ticks_of(axis: Axis, span: Range, length: float, room: float) -> Ticks:
    """The ticks in `span`, on an axis `length` long where each needs `room`."""
    if axis.hidden:
        return []
    if axis.ticks is None:
        return round_ticks(span, int(length / room))
    low, high = sorted(span)
    least = (high - low) * room / length
    inside = sorted(tick for tick in axis.ticks if low <= tick[0] <= high)
    if all(second[0] - first[0] >= least for first, second in pairwise(inside)):
        return inside
    kept: Ticks = []
    for tick in inside:  # names may touch if all then fit, but a selection of them is given some air
        if not kept or tick[0] - kept[-1][0] >= 1.35 * least:
            kept.append(tick)
    return kept


def number(value: float, digits: int = 4) -> str:
    """A number for a label or a tooltip."""
    text = f"{value:,.0f}" if 10**digits <= abs(value) < 1e9 else f"{value + 0.0:.{digits}g}"
    return text.replace("-", "−")


def _written(value: float, step: float, largest: float) -> str:
    place = math.floor(math.log10(step) + 1e-9)
    if value == 0:
        return "0"
    if largest >= 1e7 or largest < 1e-4:
        digits = math.floor(math.log10(largest)) - place + 1
        return number(value, digits).replace("e+0", "e").replace("e+", "e")
    return f"{value:.{max(-place, 0)}f}".replace("-", "−")
