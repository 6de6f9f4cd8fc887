"""What the methods paragraph says of categories and of row weights."""

import numpy as np

from pcadesk.analysis.result import Result
from pcadesk.base.words import counted, percent, sentences
from pcadesk.data.weights import weight_column


def analysis_of_categories(result: Result) -> str:
    """The subject of the opening sentence."""
    count, numbers = result.basis.categories, int(np.count_nonzero(result.fit.sources < 0))
    categories = f"{counted(count, 'categorical variable')} with {len(result.centre) - numbers:,} levels"
    samples = counted(result.count, "sample")
    if result.fit.is_mca:
        return f"Multiple correspondence analysis (MCA) of {samples} and {categories}"
    numeric = counted(numbers, "numeric variable")
    return f"Factor analysis of mixed data (FAMD) of {samples}, {numeric} and {categories}"


def coding(result: Result) -> str:
    if not (stage := result.fit.coded):
        return ""
    gaps, imputer = "", stage.coding.imputer
    if len(stage.blank) and imputer:
        cells = counted(len(stage.blank), "cell")
        gaps = f"Missing categories ({cells}) were replaced by the shares of their variable’s levels."
        if imputer.rank:
            rank = counted(imputer.rank, "component")
            gaps = f"Missing categories ({cells}) were imputed by regularised iterative PCA with {rank}."
    if result.fit.is_mca:
        return sentences(gaps, "The analysis was of the indicator matrix (divisor n).")
    return sentences(
        gaps,
        "Numeric variables were standardised, and each level’s indicator was centred and divided by the "
        "square root of its frequency (divisor n).",
    )


def weighting(result: Result) -> str:
    if (column := weight_column(result.table, result.recipe.roles)) is None:
        return ""
    return (
        f"Samples were weighted by “{result.table.names[column]}” in the means, variances and components "
        f"(Kish’s effective sample size {result.fit.effective_count:,.0f})."
    )


def adjusted_shares(result: Result) -> str:
    if not (adjusted := result.adjusted):
        return ""
    shares = ", ".join(
        f"PC{at} {percent(share)}" for at, share in enumerate(adjusted.ratio[: min(result.k, 5)], 1)
    )
    return f"These raw shares understate the fit; the adjusted shares (Greenacre) are {shares}."
