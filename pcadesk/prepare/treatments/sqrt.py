"""The square root."""

import numpy as np

from pcadesk.base.translation import keyword, tr
from pcadesk.prepare.treatments.treatment import Treatment

TREATMENT = Treatment(
    "sqrt",
    keyword("Square root"),
    tr("A milder cure for skew than the logarithm, which suits counts and accepts zeros."),
    lambda values, state: np.sqrt(values),
    lambda treated, before, state: np.maximum(treated, 0) ** 2,
    cellwise=True,
    needs=keyword("It needs values of zero or more."),
    reshapes=True,
)
