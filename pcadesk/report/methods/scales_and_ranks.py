"""The sentences of the methods paragraph on reversed variables, scales and the composite score."""

from itertools import compress

import numpy as np

from pcadesk.analysis.result import Result
from pcadesk.base.translation import tr, tr_count
from pcadesk.base.words import listed, quoted, sentences
from pcadesk.results import questionnaires, ranking

_SUMMED = {
    "raw_scores": tr(
        "A composite score was formed from the principal component scores, whose variances are the "
        "eigenvalues."
    ),
    "unit_scores": tr(
        "A composite score was formed from the unrotated scores at variance 1, as SPSS saves them."
    ),
    "varimax_scores": tr(
        "A composite score was formed from the varimax scores at variance 1, as SPSS saves them."
    ),
}


def reversed_variables(result: Result) -> str:
    if not (names := list(compress(result.variable_names, result.scale < 0))):
        return ""
    return tr_count(
        "{names} was reversed, and is marked (R).",
        "{names} were reversed, and are marked (R).",
        len(names),
        names=quoted(names, most=20),
    )


def uses_of_components(result: Result) -> str:
    names = [name for _, name in sorted(result.given_names.items())]
    named = tr_count(
        "The analyst named one component {names}.",
        "The analyst named components {names}.",
        len(names),
        names=quoted(names, most=20),
    )
    return sentences(named if names else "", _reliability(result), _composite(result))


def _reliability(result: Result) -> str:
    if not questionnaires.has_scales(result):
        return ""
    alphas = [
        tr_count(
            "{alpha:.2f} for {scale} ({count} item)",
            "{alpha:.2f} for {scale} ({count} items)",
            len(scale.items),
            alpha=scale.alpha,
            scale=scale.name,
        )
        for scale in result.reliability()
        if np.isfinite(scale.alpha)
    ]
    if not alphas:
        return ""
    return sentences(
        tr("Each item went to the component on which it loads most, and was keyed by that loading’s sign."),
        tr("From the observed answers, Cronbach’s α was {alphas}.", alphas=listed(alphas, most=12)),
    )


def _composite(result: Result) -> str:
    if not result.recipe.composite or result.fit.coded:
        return ""
    found = result.composite()
    weighted = tr(
        "Each was signed so that its loadings sum to a positive number, and weighted by its share of the "
        "retained variance: {formula}.",
        formula=ranking.formula(found),
    )
    return sentences(_SUMMED[found.version], weighted)
