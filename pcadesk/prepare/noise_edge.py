"""How large an eigenvalue can be by chance."""

import numpy as np

from pcadesk.base.arrays import Floats, Ints

_TRACY_WIDOM_95 = 0.98  # the 95th percentile of the largest eigenvalue of noise, in its standard units


def noise_edge(rows: float | Floats | Ints, dimensions: int | Ints) -> Floats:
    """The largest eigenvalue that unrelated variables give, 95% of the time, over their mean (Johnstone)."""
    low, high = np.sqrt(np.maximum(dimensions - 0.5, 0.5)), np.sqrt(np.maximum(rows - 1.5, 0.5))
    return np.asarray(
        (low + high) * (low + high + _TRACY_WIDOM_95 * np.cbrt(1 / low + 1 / high)) / np.maximum(rows - 1, 1)
    )
