"""Variables for which less is more. In a Basis they have a negative scale; the Fit knows nothing of it."""

import numpy as np

from pcadesk.base.arrays import Floats
from pcadesk.fitting.fit import Fit


def directions(fit: Fit) -> Floats:
    """For each variable, −1 if it is reversed and else 1."""
    return np.where(np.isin(fit.variable_ids, fit.learner.recipe.reverse), -1.0, 1.0)
