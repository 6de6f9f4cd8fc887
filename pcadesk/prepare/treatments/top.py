"""Keeps the most variable columns."""

import numpy as np

from pcadesk.base.options import Option
from pcadesk.base.translation import keyword, tr
from pcadesk.prepare.treatments.treatment import FitInput, State, Treatment


def _learn(fit_input: FitInput) -> State:
    """Of columns that tie, the first is kept."""
    variances = fit_input.rows().var(axis=0)
    return {"columns": np.sort(np.argsort(-variances, kind="stable")[: fit_input.options["n"]])}


TREATMENT = Treatment(
    "top",
    keyword("Most variable columns"),
    tr("Keeps only the columns with the largest variance at this point, such as 500 of 20,000 genes."),
    options=(
        Option("n", tr("At most"), "integer", 500, tr("A table with fewer columns keeps them all."), low=1),
    ),
    learn=_learn,
)
