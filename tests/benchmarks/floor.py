"""The floor of a fit: the time of the bare products that it needs in double precision."""

import numpy as np

from pcadesk.base.threads import WORKERS, mapped
from tests.benchmarks.timing import best

_STEPS = 3  # of a search, for components that stand well clear of the rest


def floor(case, values, k):
    """The scores' product, after the quicker of a cross-product and a search.

    Nothing is centred or scaled, and no eigenvector is found. Components within the noise need the
    cross-product, and the default k its eigenvalues too.
    """
    values = np.nan_to_num(values)
    parts = np.array_split(values if case.rows > case.columns else values.T, WORKERS)
    vectors = np.ones((parts[0].shape[1], k))

    def seconds(product):
        return best(lambda: mapped(product, parts), 3)[0]

    scores = seconds(lambda part: part @ vectors)
    is_clear = case.k and (case.factors is None or case.k <= case.factors)
    search = 2 * _STEPS * scores if is_clear else np.inf
    if is_clear and len(vectors) > 2000:  # the cross-product is far slower, and takes long to time
        return scores + search
    cross = seconds(lambda part: part.T @ part)
    if case.k:
        return scores + min(search, cross)
    product = sum(part.T @ part for part in parts)
    return scores + cross + best(lambda: np.linalg.eigvalsh(product), 1)[0]
