"""Whether an analysis is of a questionnaire's items, and what is said of its scales."""

from itertools import compress

import numpy as np

from pcadesk.analysis.result import Result
from pcadesk.base.arrays import Mask
from pcadesk.base.translation import tr, tr_count
from pcadesk.base.words import quoted, sentences
from pcadesk.fitting.components import component_name
from pcadesk.statistics.reliability import MOST_ITEMS, Reliability

_LOOKED_AT = 200  # rows
_WIDEST_SCALE = 10  # from the lowest answer to the highest
_USUAL_ALPHA = 0.7
_WEAK = 0.4  # a standardised loading


def may_have_scales(result: Result) -> bool:
    """People rotate in order to find scales, whatever the variables are."""
    return can_have_scales(result) and (result.recipe.rotate != "none" or are_answers(result))


def has_scales(result: Result) -> bool:
    """Whether α belongs in a report unasked. Two columns of small whole numbers are no questionnaire."""
    if len(result.variable_columns) == 2:
        return False
    return (
        can_have_scales(result) and (result.recipe.rotate != "none" or result.k == 1) and are_answers(result)
    )


def can_have_scales(result: Result) -> bool:
    columns = result.variable_columns
    return 2 <= len(columns) <= MOST_ITEMS and not result.fit.coded


def are_answers(result: Result) -> bool:
    """Whether nearly all the variables are whole numbers with a narrow range. It reads a few rows."""

    def find() -> bool:
        values = result.raw(np.flatnonzero(result.fitted)[:_LOOKED_AT])
        is_narrow = np.fmax.reduce(values) - np.fmin.reduce(values) <= _WIDEST_SCALE
        return bool((is_narrow & ~(values % 1 > 0).any(axis=0)).mean() >= 0.9)

    return result.has_scores and not result.recipe.treatments and result.cache.get("are answers", find)


def runs_backwards(result: Result) -> Mask:
    """For each kept component, whether most of its own items fall as it rises, and nobody chose that."""
    loadings = result.rotated_loadings
    is_own = np.abs(loadings) == np.abs(loadings).max(axis=1, keepdims=True)
    chosen = [
        at in result.given_names or component_name(result.leading, at) in result.flips
        for at in range(result.k)
    ]
    return np.asarray(((np.sign(loadings) * is_own).sum(axis=0) < 0) & ~np.array(chosen))


def remarks(result: Result, scales: list[Reliability]) -> str:
    is_unrotated = result.k > 1 and result.recipe.rotate == "none"
    low = [scale.name for scale in scales if round(scale.alpha, 2) < _USUAL_ALPHA]
    few = [scale.name for scale in scales if len(scale.items) < 2]
    backwards = [
        scale.name for scale in scales if 2 * np.count_nonzero(scale.loadings < 0) > len(scale.items)
    ]
    return sentences(
        tr("Unrotated components seldom make scales: choose a rotation.") if is_unrotated else "",
        tr("α is below the customary {alpha:.2f} for {names}.", alpha=_USUAL_ALPHA, names=quoted(low))
        if low
        else "",
        tr("α needs at least two items, so there is none for {names}.", names=quoted(few)) if few else "",
        keying(scales),
        tr("Most items run against {names}; a flip may be wanted.", names=quoted(backwards))
        if backwards
        else "",
    )


def keying(scales: list[Reliability]) -> str:
    """Of the items that a scale takes the other way round than the analysis does."""
    names = [name for scale in scales for name in compress(scale.items, scale.loadings < 0)]
    if not names:
        return ""
    return tr_count(
        "{names} loads negatively, and is turned round in its scale.",
        "{names} load negatively, and are turned round in their scales.",
        len(names),
        names=quoted(names, most=12),
    )


def weak_items(result: Result, scales: list[Reliability]) -> str:
    spreads = result.leading.spreads
    weak = [
        name
        for scale in scales
        for name in compress(scale.items, np.abs(scale.loadings) < _WEAK * spreads[scale.places])
    ]
    harmful = [
        name for scale in scales for name in compress(scale.items, scale.alpha_if_deleted > scale.alpha)
    ]
    return sentences(
        tr("No loading reaches {loading} for {names}.", loading=_WEAK, names=quoted(weak, most=8))
        if weak
        else "",
        tr("α would be higher without {names}.", names=quoted(harmful, most=8)) if harmful else "",
    )
