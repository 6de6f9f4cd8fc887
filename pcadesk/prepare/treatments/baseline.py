"""Takes a smooth baseline from under the peaks of each row, by asymmetric least squares."""

import numpy as np

from pcadesk.base.arrays import Floats, Ints
from pcadesk.base.errors import PcadeskError
from pcadesk.base.options import Option
from pcadesk.base.translation import keyword, tr
from pcadesk.prepare.treatments.spacing import AXIS, column_positions
from pcadesk.prepare.treatments.treatment import FitInput, State, Treatment

_MOST_ROUNDS = 30
_FEWEST_COLUMNS = 8
_COARSE = 6  # the step between the columns from which a first baseline is drawn
_STIFFEST = 10  # beyond it, the equations lose their digits
_BENDS = 40  # the usual penalty is (columns / this)⁴, which bends alike however fine the sampling is


def _learn(fit_input: FitInput) -> State:
    width, stiffness = len(fit_input.names), fit_input.options["stiffness"]
    if width < _FEWEST_COLUMNS:
        raise PcadeskError(
            tr("A baseline needs at least {least} columns, not {width}.", least=_FEWEST_COLUMNS, width=width)
        )
    if stiffness is None:
        stiffness = round(float(np.clip(4 * np.log10(width / _BENDS), 1, _STIFFEST)), 1)
    stretches = np.searchsorted(column_positions(fit_input)[1], np.arange(width), side="right")
    return {"stretches": stretches, "stiffness": stiffness}


def _baseline(values: Floats, state: State) -> Floats:
    level = values[:, :1]  # taken off first, so that no digits go to it
    return level + _solved(values - level, state["stretches"], 10.0 ** state["stiffness"], state["asymmetry"])


def _solved(values: Floats, stretches: Ints, penalty: float, above: float) -> Floats:
    """Points above the baseline get a small weight, until no point changes sides."""
    from scipy.linalg import solveh_banded

    baseline, weights = np.full(values.shape, np.nan), _first_weights(values, stretches, penalty, above)
    rows = np.flatnonzero(np.isfinite(values).all(axis=1))
    # The penalty on second differences, as the diagonal and the two bands below it. None spans a seam.
    within = penalty * (stretches[2:] == stretches[:-2])
    of_row = np.column_stack([np.convolve(within, each) for each in ([1, 4, 1], [-2, -2, 0], [1, 0, 0])])
    for _ in range(_MOST_ROUNDS):
        if not len(rows):
            break
        # End to end, the rows make one banded system, since no band reaches from one into the next.
        bands, own, old = np.tile(of_row, (len(rows), 1)).T, values[rows], weights[rows]
        bands[0] += old.ravel()
        found = solveh_banded(bands, (old * own).ravel(), True, True, lower=True, check_finite=False)
        baseline[rows] = found = found.reshape(own.shape)
        weights[rows] = new = np.where(own > found, above, 1 - above)
        rows = rows[(new != old).any(axis=1)]
    return baseline


def _first_weights(values: Floats, stretches: Ints, penalty: float, above: float) -> Floats:
    """The answer is the same from any start, and one from a few of the columns saves most of the rounds."""
    width = values.shape[1]
    if width < _COARSE * _FEWEST_COLUMNS or penalty < _COARSE**4:
        return np.ones(values.shape)
    coarse = _solved(values[:, ::_COARSE], stretches[::_COARSE], penalty / _COARSE**4, above)
    left = np.minimum(np.arange(width) // _COARSE, coarse.shape[1] - 2)
    start = coarse[:, left] + np.diff(coarse)[:, left] * (np.arange(width) / _COARSE - left)
    return np.where(values > start, above, 1 - above)


TREATMENT = Treatment(
    "baseline",
    keyword("Baseline correction"),
    tr(
        "Takes a smooth background, such as fluorescence, from under the peaks of Raman and infrared "
        "spectra. It uses asymmetric least squares."
    ),
    lambda values, state: values - _baseline(values, state),
    lambda treated, before, state: treated + _baseline(before, state),
    options=(
        Option(
            "stiffness",
            tr("Stiffness"),
            "number",
            None,
            tr(
                "The logarithm of the penalty λ, usually 3 to 8. Raise it if the baseline climbs into the "
                "peaks."
            ),
            low=0,
            high=_STIFFEST,
        ),
        Option(
            "asymmetry",
            tr("Asymmetry"),
            "number",
            0.01,
            tr("The weight of points above the baseline. Use 0.99 for peaks that point down."),
            low=0.001,
            high=0.999,
        ),
        AXIS,
    ),
    learn=_learn,
)
