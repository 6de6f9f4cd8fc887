"""The F test of a linear model: how much of each column some others explain."""

import numpy as np

from pcadesk.base.arrays import Floats, Ints
from pcadesk.statistics.groups.nuisance import Nuisance


def f_tail(f: Floats, between: Floats | int, within: Floats | int) -> Floats:
    """The chance of an F so large. The square of Student's t is an F with 1 between."""
    from scipy.special import fdtrc

    return np.asarray(fdtrc(between, within, f))


def explained_by_groups(values: Floats, labels: Ints, nuisance: Nuisance) -> tuple[Floats, int]:
    """For each column of `values`, the share that lies between the groups, and their degrees of freedom.

    The share is of what the nuisance leaves. `labels` run from 0, and all occur.
    """
    residuals, roots = nuisance.residuals(values), np.sqrt(np.bincount(labels))[:, None]
    both = np.hstack([residuals, nuisance.basis])
    sums = np.array([np.bincount(labels, column) for column in both.T]).T / roots
    sums, shared = np.split(sums, [values.shape[1]], axis=1)
    df = len(roots) - 1
    if nuisance.df:
        shares, axes = np.linalg.eigh(np.eye(len(roots)) - np.dot(shared, shared.T))
        own = shares > 1e-9
        sums, df = np.dot(axes[:, own].T, sums) / np.sqrt(shares[own, None]), int(own.sum()) - 1
    return _shares((sums**2).sum(axis=0), residuals), df


def explained_by_numbers(values: Floats, numbers: Floats, nuisance: Nuisance) -> tuple[Floats, int]:
    """The same for one column of numbers."""
    residuals, own = nuisance.residuals(values), nuisance.residuals(numbers)
    if np.dot(own, own) <= 1e-18 * len(own) * numbers.var():
        return np.zeros(values.shape[1]), 0
    return _shares(np.dot(own, residuals) ** 2 / np.dot(own, own), residuals), 1


@np.errstate(all="ignore")
def p_of_shares(shares: Floats, df: int, n_rows: int, nuisance: Nuisance) -> Floats:
    left = n_rows - 1 - nuisance.df - df
    if min(df, left) < 1:
        return np.full(len(shares), np.nan)
    return f_tail(shares / df / ((1 - shares) / left), df, left)


def _shares(explained: Floats, residuals: Floats) -> Floats:
    totals = np.einsum("ia,ia->a", residuals, residuals)
    return np.minimum(explained / np.where(totals > 0, totals, np.inf), 1)
