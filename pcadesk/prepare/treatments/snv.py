"""The standard normal variate."""

import numpy as np

from pcadesk.base.arrays import Floats
from pcadesk.base.translation import keyword, tr
from pcadesk.prepare.treatments.treatment import State, Treatment


def _level_and_spread(values: Floats) -> tuple[Floats, Floats]:
    # From the first column, so that a flat row has a spread of exactly zero.
    shifted = values - values[:, :1]
    mean = shifted.mean(axis=1, keepdims=True)
    shifted -= mean
    squares = np.einsum("ij,ij->i", shifted, shifted)[:, None]
    return values[:, :1] + mean, np.sqrt(squares / (values.shape[1] - 1))


def _apply(values: Floats, state: State) -> Floats:
    level, spread = _level_and_spread(values)
    return (values - level) / spread


def _invert(treated: Floats, before: Floats, state: State) -> Floats:
    level, spread = _level_and_spread(before)
    return treated * spread + level


TREATMENT = Treatment(
    "snv",
    keyword("SNV"),
    tr("Standard normal variate: gives each spectrum a mean of 0 and a spread of 1, which removes scatter."),
    _apply,
    _invert,
    needs=keyword("It needs rows whose values are not all the same."),
    reshapes=True,
)
