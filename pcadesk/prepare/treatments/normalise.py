"""Row normalisation: by the sum, the median or the probabilistic quotient."""

import numpy as np

from pcadesk.base.arrays import Floats
from pcadesk.base.errors import PcadeskError
from pcadesk.base.options import Option
from pcadesk.base.translation import keyword, tr, tr_as
from pcadesk.prepare.treatments.treatment import FitInput, State, Treatment


def _learn(fit_input: FitInput) -> State:
    if fit_input.options["by"] != "pqn":
        return {}
    rows = fit_input.rows()
    sums = rows.sum(axis=1, keepdims=True)
    reference = np.median(rows / np.where(sums > 0, sums, 1), axis=0)
    if not (reference > 0).any():
        raise PcadeskError(tr("The probabilistic quotient needs a column that is above zero in most rows."))
    return {"reference": reference}


def _divisors(values: Floats, state: State) -> Floats:
    if state["by"] == "pqn":
        usable = state["reference"] > 0
        values = values[:, usable] / state["reference"][usable]
    sizes = values.sum(axis=1) if state["by"] == "sum" else np.median(values, axis=1)
    return np.where(sizes > 0, sizes, np.nan)[:, None]


TREATMENT = Treatment(
    "normalise",
    keyword("Row normalisation"),
    tr(
        "Divides each row by its overall size, which removes differences in dilution or in the amount of "
        "sample."
    ),
    lambda values, state: values / _divisors(values, state),
    lambda treated, before, state: treated * _divisors(before, state),
    options=(
        Option(
            "by",
            tr_as("divide by", "By"),
            "choice",
            "sum",
            tr("The quotient is the median ratio to the typical row, which a few large peaks cannot sway."),
            {"sum": tr("Sum"), "median": tr("Median"), "pqn": tr("Probabilistic quotient")},
        ),
    ),
    learn=_learn,
    needs=keyword("It needs rows whose size is above zero."),
)
