"""The words about a correlation or covariance matrix that is given in place of the samples."""

from collections.abc import Sequence
from typing import Any

from pcadesk.base.words import agreeing, quoted
from pcadesk.notices.wording import Wording

_AS_ROWS = {"Treat rows as samples": {"method": "pca"}}


def _matrix(noun: str, samples: int | None) -> str:
    size = (
        f"It is taken to come from {samples:,} samples."
        if samples
        else "Give the number of samples for Bartlett’s test and parallel analysis."
    )
    return f"This table is a {noun}, and is decomposed as one. It has no scores or outliers. {size}"


def _unused(names: Sequence[str], count: int, **_: Any) -> str:
    has = agreeing(count, "has", "have")
    return f"{quoted(names, count)} {has} no values in the matrix, and {agreeing(count)} left out."


WORDINGS: dict[str, Wording] = {
    "matrix": Wording(_matrix, answers=_AS_ROWS),
    "no_matrix": Wording(lambda reason: reason, answers=_AS_ROWS),
    "matrix_as_rows": Wording(
        lambda noun, **_: f"This table looks like a {noun}, but its rows are treated as samples.",
        "Decompose the matrix",
        "as_matrix",
    ),
    "matrix_unused_columns": Wording(_unused),
    "matrix_beside": Wording(
        lambda names: f"{quoted(names)} {agreeing(len(names), 'lies', 'lie')} outside the matrix."
    ),
    "matrix_indefinite": Wording(
        lambda count, share: (
            f"The matrix has {count} negative {agreeing(count, 'eigenvalue', 'eigenvalues')}, {share:.2%} of "
            f"the variance, which {agreeing(count, 'counts', 'count')} as zero. "
            + ("Rounding can cause that." if share < 0.01 else "Look for a mistyped value or a wrong sign.")
        )
    ),
}
