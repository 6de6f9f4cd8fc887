"""Advice on scaling and pre-treatment, given only where it would change the answer."""

from collections.abc import Iterator

import numpy as np

from pcadesk.base.arrays import Floats, Ints, Mask
from pcadesk.fitting.fit import Fit
from pcadesk.linalg.matrix import drawn
from pcadesk.notices import Notice
from pcadesk.prepare.problems import about_columns
from pcadesk.prepare.starting import GENERAL, kind_of, offered, spectra

_ROWS, _COLUMNS = 500, 400  # that are looked at
_LEAST_ROWS = 10


def advice(fit: Fit) -> Iterator[Notice]:
    table, recipe = fit.learner.table, fit.learner.recipe
    if fit.is_mca:
        return
    numbers = np.flatnonzero(fit.sources < 0)
    columns, matrix = fit.prepared.stage.columns[fit.kept[numbers]], fit.matrix.select(numbers)
    steps = {step.id for step in recipe.treatments} - {"range", "top"}
    kind = kind_of(table, recipe.roles)
    if kind is spectra.KIND and not steps:
        yield Notice("spectra_untreated")
    yield from _dominance(fit, columns)
    if offer := offered(kind, table, recipe):
        yield offer
    if offer or kind is not GENERAL:  # its starting recipe is the advice
        return
    if fit.decomposition.count < _LEAST_ROWS or steps - {"normalise"}:
        return
    if not steps and (total := _constant_sum(matrix.sample(fit.fitted, _ROWS // 5))):
        yield Notice("constant_sum", {"total": total, "start": "composition"})
        return
    looked_at = drawn(np.arange(len(columns)), _COLUMNS)
    skewed = _skewed(matrix.select(looked_at).sample(fit.fitted, _ROWS))
    if skewed.mean() >= 0.25:
        where = about_columns(table, columns[looked_at[skewed]])
        yield Notice(
            "skewed", where | {"sampled": len(looked_at) < len(columns), "step": "log", "options": {}}
        )


def _dominance(fit: Fit, columns: Ints) -> Iterator[Notice]:
    shares = fit.decomposition.lengths[fit.kept] ** 2 / fit.decomposition.total
    unscaled = fit.learner.recipe.scale in ("center", "pareto")
    if unscaled and len(shares) >= 3 and shares.max() > (0.8 if len(shares) < 10 else 0.5):
        name, share = fit.learner.table.names[columns[shares.argmax()]], float(shares.max())
        yield Notice("dominant_variable", {"name": name, "share": share, "recipe": {"scale": "standardize"}})


def _constant_sum(values: Floats) -> float:
    """What the rows add up to, if that varies far less than their parts do, and else 0."""
    if values.shape[1] < 3 or values.min() < 0:
        return 0
    parts = values / values.max()
    sums = parts.sum(axis=1)
    closed = sums.std() < min(0.02 * sums.mean(), 0.2 * np.sqrt(parts.var(axis=0).sum()))
    return float(np.median(sums) * values.max()) if closed else 0


def _skewed(values: Floats) -> Mask:
    """Amounts with a long upper tail. Quantiles ignore a lone typo, which the outlier plots show."""
    least, low, middle, high = np.sort(values, axis=0)[np.array([0, 1, 5, 9]) * len(values) // 10]
    ranged = (values - least) / np.maximum(values.max(axis=0) - least, np.finfo(float).tiny)
    centred = ranged - ranged.mean(axis=0)
    lopsided = (centred**2 * centred).mean(axis=0) > 2 * (centred**2).mean(axis=0) ** 1.5
    several = ((ranged > 0) & (ranged < 1)).any(axis=0)  # a logarithm does nothing for a yes-or-no column
    return (least >= 0) & (high - middle > 3 * (middle - low)) & lopsided & several
