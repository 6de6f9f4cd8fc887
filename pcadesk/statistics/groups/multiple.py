"""p-values adjusted for the number of tests. NaN is no test."""

import numpy as np

from pcadesk.base.arrays import Floats, Ints


def holm(p: Floats) -> Floats:
    """Bounds the chance of any false finding."""
    order, adjusted = _ascending(p), np.full(len(p), np.nan)
    adjusted[order] = np.maximum.accumulate(p[order] * np.arange(len(order), 0, -1))
    return np.minimum(adjusted, 1)


def false_discovery_rates(p: Floats) -> Floats:
    """Benjamini and Hochberg's: bounds the expected share of false findings."""
    order, adjusted = _ascending(p)[::-1], np.full(len(p), np.nan)
    adjusted[order] = np.minimum.accumulate(p[order] * len(order) / np.arange(len(order), 0, -1))
    return adjusted


def _ascending(p: Floats) -> Ints:
    return np.argsort(p)[: np.count_nonzero(~np.isnan(p))]
