"""Which ticks an axis shows, and how their numbers are written."""

import math
from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from itertools import pairwise
from operator import itemgetter

from pcadesk.figure.marks import Range
from pcadesk.figure.rich_text import parsed

Ticks = list[tuple[float, str]]  # positions and texts
_position = itemgetter(0)


def round_ticks(span: Range, most: float) -> Ticks:
    """At most about `most` ticks, at multiples of 1, 2 or 5. There are two at least, or there is no scale."""
    low, high = sorted(span)
    rough = (high - low) / max(most, 2)
    if not 0 < rough < math.inf:
        return []
    power = 10.0 ** math.floor(math.log10(rough))
    steps = [factor * power for factor in (10, 5, 2, 1, 0.5)]
    wanted = min(step for step in steps if step >= rough * 0.999)
    step = next((step for step in steps if step <= wanted and len(_multiples(step, low, high)) > 1), wanted)
    values = _multiples(step, low, high)
    if step < wanted:  # there is no room for all of these
        values = [values[0], values[-1]]
    return [(value, _tick_text(value, step, max(abs(low), abs(high)))) for value in values]


def log_ticks(span: Range) -> tuple[tuple[float, str], ...]:
    """For a span of common logarithms: at powers of ten, and between them if there are few."""
    low, high = sorted(span)
    if high - low < 1:
        return tuple((math.log10(at), text) for at, text in round_ticks((10**low, 10**high), 6))
    steps = (1, 2, 5) if high - low < 3 else (1,)
    values = [step * 10.0**power for power in range(math.floor(low), math.floor(high) + 1) for step in steps]
    return tuple((math.log10(value), number(value)) for value in values)


def _multiples(step: float, low: float, high: float) -> list[float]:
    return [number * step for number in range(math.ceil(low / step), math.floor(high / step) + 1)]


def ticks_within(ticks: Iterable[tuple[float, str]], span: Range) -> Ticks:
    """In ascending order."""
    ordered = sorted(ticks, key=_position)
    return ordered[
        bisect_left(ordered, min(span), key=_position) : bisect_right(ordered, max(span), key=_position)
    ]


def thinned(ticks: Ticks, gap: float) -> Ticks:
    """All of the ascending ticks if they are `gap` apart. Otherwise some, with a wider gap for legibility."""
    if all(second[0] - first[0] >= gap for first, second in pairwise(ticks)):
        return ticks
    kept, index = [], 0
    while index < len(ticks):
        kept.append(ticks[index])
        index = bisect_left(ticks, ticks[index][0] + 1.35 * gap, index + 1, key=_position)
    return kept


def number(value: float, digits: int = 4) -> str:
    """A number for a label or a tooltip."""
    text = f"{value:,.0f}" if 10**digits <= abs(value) < 1e9 else f"{value + 0.0:.{digits}g}"
    return text.replace("-", "−")


def _tick_text(value: float, step: float, largest: float) -> str:
    place = math.floor(math.log10(step) + 1e-9)
    if value == 0:
        return "0"
    if largest >= 1e7 or largest < 1e-4:
        digits = math.floor(math.log10(largest)) - place + 1
        figures, _, power = f"{value:.{digits - 1}e}".partition("e")
        figures = figures.rstrip("0").rstrip(".") if "." in figures else figures
        return parsed(f"{figures}×10<sup>{int(power)}</sup>".replace("-", "−"))  # not shown
    return f"{value:{',' if largest >= 1e5 else ''}.{max(-place, 0)}f}".replace("-", "−")
