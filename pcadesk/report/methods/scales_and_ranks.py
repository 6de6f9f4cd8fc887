"""The sentences of the methods paragraph on reversed variables, scales and the composite score."""

from itertools import compress

import numpy as np

from pcadesk.analysis.result import Result
from pcadesk.base.words import agreeing, listed, quoted, sentences
from pcadesk.results import questionnaires, ranking


def reversed_variables(result: Result) -> str:
    if not (names := list(compress(result.variable_names, result.scale < 0))):
        return ""
    which = quoted(names, most=20)
    return agreeing(
        len(names), f"{which} was reversed, and is marked (R).", f"{which} were reversed, and are marked (R)."
    )


def uses_of_components(result: Result) -> str:
    names = [name for _, name in sorted(result.given_names.items())]
    named = (
        f"The analyst named {agreeing(len(names), 'one component', 'components')} {quoted(names, most=20)}."
    )
    return sentences(named if names else "", _reliability(result), _composite(result))


def _reliability(result: Result) -> str:
    if not questionnaires.has_scales(result):
        return ""
    scales = [scale for scale in result.reliability() if np.isfinite(scale.alpha)]
    alphas = listed(
        [f"{scale.alpha:.2f} for {scale.name} ({len(scale.items)} items)" for scale in scales], most=12
    )
    how = "Each item went to the component on which it loads most, and keyed by that loading’s sign."
    return f"{how} From the observed answers, Cronbach’s α was {alphas}." if scales else ""


def _composite(result: Result) -> str:
    if not result.recipe.composite or result.fit.coded:
        return ""
    found = result.composite()
    return (
        f"A composite score was formed from {ranking.SUMMED[found.version]}. Each was signed so that "
        "its loadings sum to a positive number, and weighted by its share of the retained variance: "
        f"{ranking.formula(found)}."
    )
