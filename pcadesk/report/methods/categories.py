"""What the methods paragraph says of categories and of row weights."""

import numpy as np

from pcadesk.analysis.result import Result
from pcadesk.base import phrases
from pcadesk.base.translation import tr, tr_count
from pcadesk.base.words import percent, sentences, with_commas
from pcadesk.data.weights import weight_column


def method_name(result: Result) -> str:
    """Categories make another method of the same calculation."""
    if result.fit.is_mca:
        return tr("Multiple correspondence analysis")
    return tr("Factor analysis of mixed data") if result.fit.coded else tr("Principal component analysis")


def opening(result: Result, program: str) -> str:
    numbers = int(np.count_nonzero(result.fit.sources < 0))
    categories = tr_count(
        "{count:,} categorical variable with {levels:,} levels",
        "{count:,} categorical variables with {levels:,} levels",
        result.basis.categories,
        levels=len(result.centre) - numbers,
    )
    fields = {"samples": phrases.samples(result.count), "categories": categories, "program": program}
    if result.fit.is_mca:
        return tr(
            "Multiple correspondence analysis (MCA) of {samples} and {categories} was carried out with "
            "{program}.",
            **fields,
        )
    return tr(
        "Factor analysis of mixed data (FAMD) of {samples}, {numbers} and {categories} was carried out with "
        "{program}.",
        numbers=tr_count("{count:,} numeric variable", "{count:,} numeric variables", numbers),
        **fields,
    )


def coding(result: Result) -> str:
    if not (stage := result.fit.coded):
        return ""
    imputer = stage.coding.imputer
    filling = _filling(len(stage.blank), imputer.rank) if len(stage.blank) and imputer else ""
    if result.fit.is_mca:
        return sentences(filling, tr("The analysis was of the indicator matrix (divisor n)."))
    return sentences(
        filling,
        tr(
            "Numeric variables were standardised, and each level’s indicator was centred and divided by the "
            "square root of its frequency (divisor n)."
        ),
    )


def _filling(count: int, rank: int | None) -> str:
    cells = phrases.cells(count)
    if not rank:
        return tr(
            "Missing categories ({cells}) were replaced by the shares of their variable’s levels.",
            cells=cells,
        )
    return tr(
        "Missing categories ({cells}) were imputed by regularised iterative PCA with {components}.",
        cells=cells,
        components=phrases.components(rank),
    )


def weighting(result: Result) -> str:
    if (column := weight_column(result.table, result.recipe.roles)) is None:
        return ""
    return tr(
        "Samples were weighted by “{name}” in the means, variances and components "
        "(Kish’s effective sample size {size:,.0f}).",
        name=result.table.names[column],
        size=result.fit.effective_count,
    )


def adjusted_shares(result: Result) -> str:
    if not (adjusted := result.adjusted):
        return ""
    shares = with_commas(
        f"PC{at} {percent(share)}" for at, share in enumerate(adjusted.ratio[: min(result.k, 5)], 1)
    )
    return tr(
        "These raw shares understate the fit; the adjusted shares (Greenacre) are {shares}.", shares=shares
    )
