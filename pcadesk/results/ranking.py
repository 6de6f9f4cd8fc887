"""A composite score in words: its version, its formulas in this table's numbers, and what to beware of."""

from itertools import compress

import numpy as np

from pcadesk.analysis.result import Result
from pcadesk.base.arrays import Floats
from pcadesk.base.phrases import with_semicolons
from pcadesk.base.translation import tr
from pcadesk.base.words import quoted, sentences, shortened
from pcadesk.fitting.signs import unit
from pcadesk.notices import Notice, about_names
from pcadesk.recipe import SETTINGS
from pcadesk.results.variable_labels import variable_labels
from pcadesk.statistics.composite import Composite

VERSIONS = SETTINGS["composite"].choices
SUMMED = {  # what each version adds up
    "raw_scores": tr("the principal component scores, whose variances are the eigenvalues"),
    "unit_scores": tr("the unrotated scores at variance 1, as SPSS saves them"),
    "varimax_scores": tr("the varimax scores at variance 1, as SPSS saves them"),
}
_MOST_TERMS = 40
_MOST_FORMULAS = 10  # of components
_BARELY = 0.05  # the sum of a component's loadings, as a share of the sum of their sizes
_NOTABLE = 0.1  # a component's weight


def component_labels(result: Result, composite: Composite) -> list[str]:
    """F1, F2…, each with the shown component that it is, if it is one: “F2 (−PC2)”."""
    shown = result.leading_components
    cosines = np.einsum("ja,ja->a", unit(composite.component_loadings), unit(shown.loadings[:, : result.k]))
    return [
        f"F{at + 1} ({'−' * (cosine < 0)}{shown.names[at]})" if abs(cosine) > 1 - 1e-9 else f"F{at + 1}"
        for at, cosine in enumerate(cosines.tolist())
    ]


def formula(composite: Composite) -> str:
    return _written(
        "F", composite.component_weights, [f"F{at + 1}" for at in range(len(composite.component_weights))]
    )


def indicator_formulas(result: Result, composite: Composite) -> list[str]:
    """The composite score, and then each component, in the standardised variables."""
    terms = [f"Z({shortened(name, 40)})" for name in variable_labels(result, "none")[:_MOST_TERMS]]
    each = enumerate(composite.component_coefficients.T[:_MOST_FORMULAS], 1)
    return [
        _written("F", composite.coefficients, terms),
        *(_written(f"F{number}", coefficients, terms) for number, coefficients in each),
    ]


def version_sentence(composite: Composite) -> str:
    return tr("Version: {version}.", version=VERSIONS[composite.version])


def cautions(result: Result, composite: Composite) -> str:
    return sentences(_negative(result, composite), _barely_signed(composite))


def estimated_rows(result: Result) -> str:
    rows = np.unique(result.fit.estimated.rows)
    names = result.recipe.roles.row_labels(result.table, rows[:5].tolist())
    return (
        tr("These scores rest partly on estimated cells: {names}.", names=quoted(names, len(rows)))
        if names
        else ""
    )


def other_versions(result: Result, composite: Composite) -> str:
    """Spearman's correlation with each of them."""
    own, found = composite.rank[result.fitted], []
    for version in VERSIONS if result.k > 1 else ():
        if version != composite.version:
            agreement = np.corrcoef(own, result.composite(version).rank[result.fitted])[0, 1]
            value = f"{agreement:z.2f}".replace("-", "−")
            found.append(tr("{version}, {correlation}", version=VERSIONS[version], correlation=value))
    each = with_semicolons(found)
    return tr("Rank correlation with the other versions: {correlations}.", correlations=each) if found else ""


def _negative(result: Result, composite: Composite) -> str:
    names = list(compress(variable_labels(result, "none"), composite.is_negative))
    return str(Notice("negative_weights", about_names(names))) if names else ""


def _barely_signed(composite: Composite) -> str:
    loadings = composite.component_loadings
    is_close = loadings.sum(axis=0) < _BARELY * np.abs(loadings).sum(axis=0)
    doubtful = [f"F{at + 1}" for at in np.flatnonzero(is_close & (composite.component_weights > _NOTABLE))]
    if not doubtful:
        return ""
    return tr(
        "The loadings of {names} nearly cancel, so slightly other data could reverse the sign.",
        names=quoted(doubtful),
    )


def _written(name: str, coefficients: Floats, terms: list[str]) -> str:
    pairs = list(zip(coefficients[:_MOST_TERMS].tolist(), terms, strict=False))
    form = ".4f" if 1e-2 <= np.abs(coefficients).max() < 1e4 else ".4g"
    text = "".join(f" {'−' if value < 0 else '+'} {abs(value):{form}} {term}" for value, term in pairs)
    first = "−" if text.startswith(" −") else ""
    return f"{name} = {first}{text[3:]}{' + …' if len(pairs) < len(coefficients) else ''}"
