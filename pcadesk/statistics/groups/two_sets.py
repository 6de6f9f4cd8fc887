"""The difference between two sets of rows in each variable, from observed cells only."""

from typing import NamedTuple

import numpy as np

from pcadesk.base.arrays import Floats, Mask
from pcadesk.statistics.groups.linear import f_tail
from pcadesk.statistics.groups.nuisance import Nuisance
from pcadesk.statistics.groups.permanova import observed_residuals


class Moments(NamedTuple):
    """Of each column's observed cells. The variance is NaN with fewer than two."""

    counts: Floats
    means: Floats
    variances: Floats


@np.errstate(all="ignore")
def moments(values: Floats) -> Moments:
    seen = ~np.isnan(values)
    counts, origin = seen.sum(axis=0).astype(float), np.fmax.reduce(values, axis=0)  # exact if constant
    steps = np.where(seen, values - origin, 0)
    shift = steps.sum(axis=0) / counts
    steps -= shift
    steps *= seen
    variances = np.einsum("ij,ij->j", steps, steps) / np.where(counts > 1, counts - 1, np.nan)
    return Moments(counts, origin + shift, variances)


@np.errstate(all="ignore")
def welch(first: Moments, second: Moments) -> Floats:
    """The two-sided p of Welch's t-test. NaN where neither set varies."""
    one, other = first.variances / first.counts, second.variances / second.counts
    both = np.where(one + other > 0, one + other, np.nan)
    df = 1 / ((one / both) ** 2 / (first.counts - 1) + (other / both) ** 2 / (second.counts - 1))
    return f_tail((first.means - second.means) ** 2 / both, 1, df)


@np.errstate(all="ignore")
def allowing_for(values: Floats, in_first: Mask, nuisance: Nuisance) -> Floats:
    """The p of the difference in a linear model that holds the nuisance too. NaN where it cannot be told."""
    seen, sets = ~np.isnan(values), in_first.astype(float)
    gappy, residuals = np.flatnonzero(~seen.all(axis=0)), nuisance.residuals(values)
    own = np.tile(nuisance.residuals(sets)[:, None], values.shape[1])
    residuals[:, gappy] = observed_residuals(values[:, gappy], seen[:, gappy], nuisance)
    own[:, gappy] = observed_residuals(own[:, gappy], seen[:, gappy], nuisance)
    lengths, totals = (np.einsum("ij,ij->j", each, each) for each in (own, residuals))
    difference = np.einsum("ij,ij->j", own, residuals) / np.where(lengths > 1e-12, lengths, np.nan)
    explained, left = difference**2 * lengths, seen.sum(axis=0) - 2.0 - nuisance.df
    noise = np.where(totals - explained > 1e-12 * totals, totals - explained, np.nan)
    return f_tail(explained / (noise / left), 1, left)
