"""The Hellinger transformation."""

import numpy as np

from pcadesk.base.arrays import Floats
from pcadesk.base.translation import keyword, tr
from pcadesk.prepare.treatments.treatment import State, Treatment


def _apply(counts: Floats, state: State) -> Floats:
    return np.sqrt(counts) / np.sqrt(counts.sum(axis=1, keepdims=True))


TREATMENT = Treatment(
    "hellinger",
    keyword("Hellinger"),
    tr("For species counts: the square root of each share, so that sites are not alike for what both lack."),
    _apply,
    lambda treated, before, state: np.maximum(treated, 0) ** 2 * before.sum(axis=1, keepdims=True),
    needs=keyword("It needs rows that have counts, none of them negative."),
    reshapes=True,
)
