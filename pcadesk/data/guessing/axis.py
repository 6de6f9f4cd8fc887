"""Column names that are positions on an axis: wavelengths, wavenumbers, particle sizes."""

import re
from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from pcadesk.base.arrays import Floats, frozen

SHORTEST_AXIS = 8
_LARGE_ID = 20_000  # above the masses and wavenumbers of picked peaks, whose steps are uneven too

_POSITION = re.compile(
    r"(?i)(?:(?:x|a|r|v|w|wl|wn|nm|abs|nir|mz|m/z|ppm|band)[ _.]?)?(-?\d+(?:[.,]\d+)?(?:e[+-]?\d+)?)"
    r"[ _]?\(?(?:nm|[µμu]m|cm-1|cm⁻¹|1/cm|ppm|k?ev|[km]?hz|°)?\)?"
)
_REPEAT = re.compile(r" \(\d+\)$")  # what the reader adds to a name that it has met before
# A comma that cannot mark thousands: 1,5 and 1,2345; 400,125; 0,125.
_DECIMAL_COMMA = re.compile(r",(?:(?<=\d,)(?:\d{1,2}|\d{4,})(?!\d)|(?<=\d{3},)\d|(?<=(?<!\d)0,)\d)")
_LAST_NUMBER = re.compile(r"(.*?)(\d+(?:\.\d+)?)(\D*)", re.DOTALL)


def axis_positions(names: Sequence[str]) -> Floats | None:
    """The wavelengths, when all the names are a spectral axis."""
    run, positions = axis_run(tuple(names))
    return positions if len(run) == len(names) > 0 else None


@lru_cache(maxsize=8)
def axis_run(names: tuple[str, ...]) -> tuple[range, Floats]:
    """The longest run of names that rise or fall along an axis, with their positions. It may be empty."""
    positions = _positions(names)
    run = max(_rising_run(positions), _rising_run(-positions), key=len)
    if (
        len(run) < SHORTEST_AXIS
        or _are_items_or_years(positions[run], names[run.start])
        or _are_ids(positions[run])
    ):
        run = range(0)
    return run, frozen(positions[run.start : run.stop])


def numbers_in(names: Sequence[str]) -> Floats | None:
    """The number in each name, where the names differ in nothing else: `400 nm`, `V7` or `channel_12`."""
    if not np.isnan(positions := _positions(names)).any():
        return positions
    matches = [match for name in names if (match := _LAST_NUMBER.fullmatch(_REPEAT.sub("", name)))]
    if len(matches) < len(names) or len({match.group(1, 3) for match in matches}) > 1:
        return None
    return np.array([float(match[2]) for match in matches])


def is_ordered(positions: Floats) -> bool:
    """Whether the positions rise or fall as an axis does.

    A long axis may repeat positions, as rounding makes it, and go back a little where two detectors join.
    """
    if len(positions) < 2 or not np.abs(positions).max() < 1e100:
        return False
    steps = np.diff(positions) * np.sign(positions[-1] - positions[0])
    forward, back = np.count_nonzero(steps > 0), np.count_nonzero(steps < 0)
    is_long = forward >= max(SHORTEST_AXIS - 1, len(steps) / 5) and back <= min(
        forward / 12, 2 + forward / 100
    )
    return bool(forward == len(steps) or (is_long and -steps.min() <= _most_overlap(positions)))


def typical_step(positions: Floats) -> float:
    """The median distance between neighbours that differ."""
    steps = np.abs(np.diff(positions))
    return float(np.median(steps[steps > 0])) if (steps > 0).any() else 0.0


def _positions(names: Sequence[str]) -> Floats:
    bare = [_REPEAT.sub("", name) if name[-1:] == ")" else name for name in names]
    matches = map(_POSITION.fullmatch, _without_thousands_marks(bare))
    positions = np.array([float(match[1].replace(",", ".")) if match else np.nan for match in matches])
    return np.where(np.abs(positions) < 1e100, positions, np.nan)


def _without_thousands_marks(names: list[str]) -> list[str]:
    """A comma is a decimal mark if it is one in any name."""
    text = "\0".join(names)
    marks = r"[ \u00a0\u202f]" if _DECIMAL_COMMA.search(text) else r"[, \u00a0\u202f]"
    unmarked = re.sub(rf"{marks}(?<=\d.)(?=\d{{3}}(?!\d))", "", text).split("\0")
    return unmarked if len(unmarked) == len(names) else names


def _most_overlap(positions: Floats) -> float:
    """How far an axis may go back. One that goes further has started again."""
    return max(2 * typical_step(positions), 0.15 * float(np.nanmax(positions) - np.nanmin(positions)))


def _rising_run(positions: Floats) -> range:
    steps = np.diff(positions)
    if not (strict := _longest(steps > 0)):
        return strict
    loose = _longest(steps >= -_most_overlap(positions))
    return loose if loose and is_ordered(positions[loose]) and len(loose) > len(strict) else strict


def _longest(steps: np.ndarray) -> range:
    edges = np.flatnonzero(np.diff(np.r_[0, steps, 0])).reshape(-1, 2)
    return max((range(start, stop + 1) for start, stop in edges.tolist()), key=len, default=range(0))


def _are_ids(positions: Floats) -> bool:
    """Sorted ids of genes or compounds are large whole numbers, and their steps jump about."""
    if np.any(positions % 1) or positions.max() < _LARGE_ID:
        return False
    steps = np.abs(np.diff(positions))
    return bool(np.mean(np.maximum(steps[1:], steps[:-1]) > 2 * np.minimum(steps[1:], steps[:-1])) > 0.4)


def _are_items_or_years(positions: Floats, first_name: str) -> bool:
    """Whether these are the numbers of items (x1, x2, x4…) or years, and not measured positions."""
    if np.any(positions % 1) or typical_step(positions) != 1:
        return False
    years = positions.min() >= 1800 and positions.max() <= 2100 and len(positions) < 150
    return bool(years or positions.min() < (2 if first_name.isdigit() else 100))
