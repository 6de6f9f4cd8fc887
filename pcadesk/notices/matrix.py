"""The words about a correlation or covariance matrix that is given in place of the samples."""

from collections.abc import Sequence
from typing import Any

from pcadesk.base.translation import shown, tr, tr_count
from pcadesk.base.words import quoted, sentences
from pcadesk.notices.wording import Wording

_AS_ROWS = {tr("Treat rows as samples"): {"method": "pca"}}


def _matrix(is_correlation: bool, samples: int | None) -> str:
    return sentences(
        tr("This table is a correlation matrix, and is decomposed as one.")
        if is_correlation
        else tr("This table is a covariance matrix, and is decomposed as one."),
        tr("It has no scores or outliers."),
        tr("It is taken to come from {samples:,} samples.", samples=samples)
        if samples
        else tr("Give the number of samples for Bartlett’s test and parallel analysis."),
    )


def _as_rows(is_correlation: bool) -> str:
    if is_correlation:
        return tr("This table looks like a correlation matrix, but its rows are treated as samples.")
    return tr("This table looks like a covariance matrix, but its rows are treated as samples.")


def _unused(names: Sequence[str], count: int, **_: Any) -> str:
    return tr_count(
        "{names} has no values in the matrix, and is left out.",
        "{names} have no values in the matrix, and are left out.",
        count,
        names=quoted(names, count),
    )


def _indefinite(count: int, share: float) -> str:
    return sentences(
        tr_count(
            "The matrix has {count:,} negative eigenvalue, {share:.2%} of the variance, which counts as "
            "zero.",
            "The matrix has {count:,} negative eigenvalues, {share:.2%} of the variance, which count as "
            "zero.",
            count,
            share=share,
        ),
        tr("Rounding can cause that.") if share < 0.01 else tr("Look for a mistyped value or a wrong sign."),
    )


WORDINGS: dict[str, Wording] = {
    "matrix": Wording(_matrix, answers=_AS_ROWS),
    "no_matrix": Wording(lambda reason: shown(reason), answers=_AS_ROWS),
    "matrix_as_rows": Wording(_as_rows, tr("Decompose the matrix"), "as_matrix"),
    "matrix_unused_columns": Wording(_unused),
    "matrix_beside": Wording(
        lambda names: tr_count(
            "{names} lies outside the matrix.",
            "{names} lie outside the matrix.",
            len(names),
            names=quoted(names),
        )
    ),
    "matrix_indefinite": Wording(_indefinite),
}
