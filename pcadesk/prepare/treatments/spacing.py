"""Where the columns of a spectrum lie on its axis, for the pre-treatments that work along it."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from pcadesk.base.arrays import Floats, Ints
from pcadesk.base.options import Option
from pcadesk.base.translation import tr
from pcadesk.data.guessing.axis import is_ordered, numbers_in
from pcadesk.prepare.treatments.treatment import FitInput

AXIS = Option(
    "axis",
    tr("Use the real axis"),
    "flag",
    True,
    tr(
        "Takes the wavelengths from the columns' names. Otherwise the columns count as evenly spaced and "
        "rising."
    ),
)

_SEAM = 2.5  # times the steps on either side
_NEIGHBOURS = 5


def column_positions(fit_input: FitInput) -> tuple[Floats, Ints]:
    """Each column's position, and the first column of each unbroken stretch after the first."""
    width = len(fit_input.names)
    if not fit_input.options["axis"]:
        return np.arange(float(width)), np.empty(0, int)
    named = numbers_in(fit_input.names)
    if named is None or not is_ordered(named):
        named = fit_input.places.astype(float)
    seams = _seams(named)
    return np.concatenate([_unrounded(stretch) for stretch in np.split(named, seams)]), seams


def _seams(positions: Floats) -> Ints:
    """Where a band is missing, or the axis goes back. A lasting change of step is no seam."""
    steps = np.diff(positions) * np.sign(positions[-1] - positions[0])
    forward = np.flatnonzero(steps > 0)
    padded = np.pad(steps[forward], _NEIGHBOURS, mode="reflect")
    usual = np.median(sliding_window_view(padded, _NEIGHBOURS), axis=1)
    jumps = steps[forward] > _SEAM * np.maximum(usual[: len(forward)], usual[-len(forward) :])
    return np.union1d(forward[jumps], np.flatnonzero(steps < 0)) + 1


def _unrounded(positions: Floats) -> Floats:
    """The smooth axis behind names such as 868, 870, 871, 873, whose rounding would roughen a derivative."""
    steps = np.diff(positions)
    if len(steps) < 8 or np.sum(~np.isclose(steps, np.median(steps))) < max(3, len(steps) / 20):
        return positions
    units = (10.0**-digits for digits in range(7))
    unit = next(
        (unit for unit in units if np.abs(positions / unit - np.rint(positions / unit)).max() < 1e-4), 0
    )
    columns = np.arange(len(positions))
    curves = (np.polynomial.Legendre.fit(columns, positions, degree)(columns) for degree in (1, 3))
    return next((curve for curve in curves if np.abs(curve - positions).max() <= 0.65 * unit), positions)
