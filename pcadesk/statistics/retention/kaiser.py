"""Kaiser's rule: the components that hold more variance than the average variable."""

import numpy as np

from pcadesk.linalg.decompose import Decomposition
from pcadesk.statistics.retention.eigenvalue_rules import leading_above


def kaiser_count(decomposition: Decomposition, categories: int = 0) -> int:
    """At least one. Each column of categories has one dimension less than it has levels."""
    squares, mean = (
        decomposition.squares,
        decomposition.total / (np.count_nonzero(decomposition.lengths) - categories),
    )
    return max(leading_above(squares, np.full(len(squares), mean)), 1)
