"""How much of the data the components describe (R²), and how much they predict (Q²)."""

import numpy as np

from pcadesk.analysis.result import Result
from pcadesk.base.arrays import Floats
from pcadesk.base.errors import PcadeskError
from pcadesk.base.progress import Progress
from pcadesk.base.translation import keyword, tr
from pcadesk.base.words import sentences
from pcadesk.data.categorical import Categorical
from pcadesk.results.tables.building import kept_marks, table_of
from pcadesk.results.tables.table import Captioned, ResultTable

_MANY_CELLS = 100_000


def r2_and_q2(result: Result, progress: Progress) -> tuple[Floats, Floats]:
    """Both cumulative, for 1, 2, 3… components: those at hand, as far as cross-validation goes."""
    q2 = result.cross_validation(progress).q2[: result.n_computed]
    if not len(q2):
        raise PcadeskError(tr("There is no Q²: the table has too few rows or variables to leave any out."))
    return np.minimum(result.explained_ratio[: len(q2)].cumsum(), 1), q2


def prediction_in_words(result: Result, progress: Progress) -> str:
    r2, q2 = r2_and_q2(result, progress)
    names = result.unrotated_names(len(q2))
    best = tr("Q² is highest at {component}.", component=names[q2.argmax()]) if 0 < q2.max() > q2[-1] else ""
    if result.k > len(q2):
        return sentences(
            tr("Cross-validation reaches only {component}, and more are kept.", component=names[-1]), best
        )
    at = result.k - 1
    return sentences(
        tr("The kept components have R² = {r2:.3f} and Q² = {q2:.3f}.", r2=r2[at], q2=q2[at]), best
    )


def _validation(result: Result, progress: Progress) -> Captioned:
    r2, q2 = r2_and_q2(result, progress)
    table = table_of(
        {
            keyword("Component"): Categorical.of(result.unrotated_names(len(q2))),
            "R²": np.diff(r2, prepend=0),
            "Q²": np.diff(q2, prepend=0),
            keyword("Cumulative R²"): r2,
            keyword("Cumulative Q²"): q2,
            keyword("Kept"): kept_marks(result, len(q2)),
        }
    )
    return Captioned(table, prediction_in_words(result, progress))


VALIDATION = ResultTable(
    keyword("R² and Q²"),
    tr(
        "The share of the variance that components describe (R²), "
        "and that they predict in left-out cells (Q²)."
    ),
    _validation,
    condition=lambda result: result.fit.is_plain,
    needs=tr("Q² needs samples of numbers, and does not apply to categories or to weighted rows."),
    needs_scores=True,
    reports_progress=True,
    on_request=lambda result: result.count * len(result.centre) > _MANY_CELLS,
    section=keyword("Components"),
    printed_rows=lambda result: min(result.k + 2, 20),
    of="unrotated",
    decimals=3,
)
