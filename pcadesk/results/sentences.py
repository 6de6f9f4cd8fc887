"""A plain sentence for each component: what it contrasts, and which groups it separates."""

import numpy as np

from pcadesk.analysis.result import Result
from pcadesk.base import words
from pcadesk.base.arrays import Floats
from pcadesk.base.translation import tr, tr_count
from pcadesk.base.words import listed, percent, quoted, shortened
from pcadesk.data.guessing.axis import axis_positions
from pcadesk.results.supplementary import Categories, categories, numeric
from pcadesk.results.variable_labels import variable_labels

_NAMED = 3  # variables on each side
_STRONG = 0.6  # of the largest loading
_SEPARATES = 0.3  # the share of a component's variance that must lie between groups, beyond chance


def sentences(result: Result) -> list[str]:
    """One for each computed component."""
    return result.cache.get("sentences", lambda: [_sentence(result, at) for at in range(result.n_computed)])


def _sentence(result: Result, component: int) -> str:
    return words.sentences(
        _opening(result, component), _groups(result, component), _follows(result, component)
    )


def _opening(result: Result, component: int) -> str:
    components = result.components
    loadings = components.loadings[:, component]
    own = {"name": components.names[component], "share": percent(components.shares[component])}
    least = _STRONG * np.abs(loadings).max()
    if len(loadings) > _NAMED and (loadings >= least).all():
        return tr("{name} ({share}) rises with all the variables.", **own)
    if len(loadings) > _NAMED and (-loadings >= least).all():
        return tr("{name} ({share}) falls with all the variables.", **own)
    high, low = _side(result, loadings), _side(result, -loadings)
    if high and low:
        return tr("{name} ({share}) contrasts {high} with {low}.", high=high, low=low, **own)
    if high:
        return tr("{name} ({share}) rises with {high}.", high=high, **own)
    return tr("{name} ({share}) falls with {low}.", low=low, **own)


def _side(result: Result, loadings: Floats) -> str:
    """The variables with strong positive loadings; of a spectrum, the peak of each strong band."""
    strong, names = np.flatnonzero(loadings >= _STRONG * np.abs(loadings).max()), result.variable_names
    if not len(strong):
        return ""
    spectral = result.cache.get("spectral", lambda: axis_positions(names) is not None)
    if spectral:
        bands = np.split(strong, np.flatnonzero(np.diff(strong) > max(1, len(names) // 100)) + 1)
        strong = np.array([band[loadings[band].argmax()] for band in bands])
    labels = variable_labels(result)
    first = [
        shortened(labels[at], 80) for at in strong[np.argsort(-loadings[strong], kind="stable")[: _NAMED + 1]]
    ]
    if spectral:
        peaks = listed(first[:_NAMED])
        return tr_count("the band around {peaks}", "the bands around {peaks}", len(first), peaks=peaks)
    most = _NAMED + 1 if len(strong) == _NAMED + 1 else _NAMED  # one more name says more than “1 more”
    return quoted(first, len(strong), most)


def _groups(result: Result, component: int) -> str:
    best = max(categories(result), key=lambda groups: _beyond_chance(groups, component), default=None)
    if best is None or _beyond_chance(best, component) < _SEPARATES:
        return ""
    means = best.scores[:, component]
    high, low = (shortened(best.levels[at], 80) for at in (means.argmax(), means.argmin()))
    return tr(
        "It separates the groups of “{name}”: “{high}” is highest and “{low}” lowest.",
        name=shortened(best.name, 80),
        high=high,
        low=low,
    )


def _beyond_chance(groups: Categories, component: int) -> float:
    """The share between groups, adjusted for their number; 0 unless its F is far out in the tail."""
    between, within = len(groups.levels) - 1, int(groups.counts.sum()) - len(groups.levels)
    if groups.are_clusters or not (between and within):
        return 0
    from scipy.special import betainc

    share = float(groups.eta2[component])
    chance = betainc(within / 2, between / 2, 1 - share)
    return 1 - (1 - share) * (between + within) / within if chance < 0.01 else 0


def _follows(result: Result, component: int) -> str:
    extra = numeric(result)
    sizes = np.nan_to_num(np.abs(extra.correlations[:, component]))
    if sizes.max(initial=0) < max(0.6, 2.6 / np.sqrt(result.count)):
        return ""
    name, value = extra.names[sizes.argmax()], extra.correlations[sizes.argmax(), component]
    r = f"{value:.2f}".replace("-", "−")
    return tr("It correlates with “{name}” (r = {r}).", name=shortened(name, 80), r=r)
