"""Takes a smooth baseline from under the peaks of each row, by asymmetric least squares."""

import numpy as np

from pcadesk.base.arrays import Floats
from pcadesk.base.errors import PcadeskError
from pcadesk.base.options import Option
from pcadesk.prepare.treatments.spacing import AXIS, column_positions
from pcadesk.prepare.treatments.treatment import FitInput, State, Treatment

_MOST_ROUNDS = 30
_FEWEST_COLUMNS = 8
_STIFFEST = 10  # beyond it, the equations lose their digits
_BENDS = 40  # the usual penalty is (columns / this)⁴, which bends alike however fine the sampling is


def _learn(fit_input: FitInput) -> State:
    """The penalty on second differences, as the diagonal and the two bands below it. None spans a seam."""
    width, stiffness = len(fit_input.names), fit_input.options["stiffness"]
    if width < _FEWEST_COLUMNS:
        raise PcadeskError(f"A baseline needs at least {_FEWEST_COLUMNS} columns, not {width}.")
    if stiffness is None:
        stiffness = round(float(np.clip(4 * np.log10(width / _BENDS), 1, _STIFFEST)), 1)
    stretch = np.searchsorted(column_positions(fit_input)[1], np.arange(width), side="right")
    within = 10.0**stiffness * (stretch[2:] == stretch[:-2])
    bands = [np.convolve(within, products) for products in ([1, 4, 1], [-2, -2, 0], [1, 0, 0])]
    return {"penalty": np.array(bands), "stiffness": stiffness}


def _baseline(values: Floats, state: State) -> Floats:
    """Points above the baseline get a small weight, until no point changes sides."""
    from scipy.linalg import solveh_banded

    baseline, weights = np.full(values.shape, np.nan), np.ones(values.shape)
    rows, above = np.flatnonzero(np.isfinite(values).all(axis=1)), state["asymmetry"]
    level = values[:, :1]  # taken off first, so that no digits go to it
    for _ in range(_MOST_ROUNDS):
        if not len(rows):
            break
        # End to end, the rows make one banded system, since no band reaches from one into the next.
        bands, own = np.tile(state["penalty"].T, (len(rows), 1)).T, values[rows] - level[rows]
        bands[0] += weights[rows].ravel()
        wanted = (weights[rows] * own).ravel()
        found = solveh_banded(bands, wanted, True, True, lower=True, check_finite=False).reshape(own.shape)
        baseline[rows], new = found, np.where(own > found, above, 1 - above)
        moved = (new != weights[rows]).any(axis=1)
        weights[rows], rows = new, rows[moved]
    return baseline + level


TREATMENT = Treatment(
    "baseline",
    "Baseline correction",
    "Takes a smooth background, such as fluorescence, from under the peaks of Raman and infrared spectra. "
    "It uses asymmetric least squares.",
    lambda values, state: values - _baseline(values, state),
    lambda treated, before, state: treated + _baseline(before, state),
    options=(
        Option(
            "stiffness",
            "Stiffness",
            "number",
            None,
            "The logarithm of the penalty λ, usually 3 to 8. Raise it if the baseline climbs into the peaks.",
            low=0,
            high=_STIFFEST,
        ),
        Option(
            "asymmetry",
            "Asymmetry",
            "number",
            0.01,
            "The weight of points above the baseline. Use 0.99 for peaks that point down.",
            low=0.001,
            high=0.999,
        ),
        AXIS,
    ),
    learn=_learn,
)
