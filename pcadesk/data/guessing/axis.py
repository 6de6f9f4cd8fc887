"""Column names that are positions on an axis: wavelengths, wavenumbers, particle sizes."""

import re
from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from pcadesk.base.arrays import Floats, frozen

SHORTEST_AXIS = 8

_POSITION = re.compile(
    r"(?i)(?:(?:x|a|r|v|w|wl|wn|nm|abs|nir|mz|m/z|ppm|band)[ _.]?)?(-?\d+(?:[.,]\d+)?(?:e[+-]?\d+)?)"
    r"[ _]?\(?(?:nm|[µμu]m|cm-1|cm⁻¹|1/cm|ppm|k?ev|[km]?hz|°)?\)?"
)


def axis_positions(names: Sequence[str]) -> Floats | None:
    """The wavelengths, when all the names are a spectral axis."""
    run, positions = axis_run(tuple(names))
    return positions if len(run) == len(names) > 0 else None


@lru_cache(maxsize=8)
def axis_run(names: tuple[str, ...]) -> tuple[range, Floats]:
    """The longest run of names that rise or fall along an axis, with their positions. It may be empty."""
    matches = map(_POSITION.fullmatch, names)
    positions = np.array([float(match[1].replace(",", ".")) if match else np.nan for match in matches])
    with np.errstate(invalid="ignore"):
        steps = np.diff(positions)
    run = max(_longest(steps > 0), _longest(steps < 0), key=len)
    if len(run) < SHORTEST_AXIS or _counts(positions[run], names[run.start]):
        run = range(0)
    return run, frozen(positions[run.start : run.stop])


def _longest(steps: np.ndarray) -> range:
    edges = np.flatnonzero(np.diff(np.r_[0, steps, 0])).reshape(-1, 2)
    return max((range(start, stop + 1) for start, stop in edges.tolist()), key=len, default=range(0))


def _counts(positions: Floats, first_name: str) -> bool:
    """Whether these are the numbers of items (x1, x2, x4…) or years, and not measured positions."""
    if np.any(positions % 1) or np.median(np.abs(np.diff(positions))) != 1:
        return False
    years = positions.min() >= 1800 and positions.max() <= 2100 and len(positions) < 150
    return bool(years or positions.min() < (2 if first_name.isdigit() else 100))
