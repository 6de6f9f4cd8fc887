"""Takes a zero for a value below the detection limit."""

from typing import Any

import numpy as np

from pcadesk.base.errors import PcadeskError
from pcadesk.base.options import Option
from pcadesk.base.translation import keyword, tr, tr_as
from pcadesk.notices import Notice
from pcadesk.prepare.treatments.treatment import FitInput, State, Treatment


def _learn(fit_input: FitInput) -> State:
    values = fit_input.measured(fit_input.fitted)
    least = np.min(values, axis=0, where=values > 0, initial=np.inf)
    columns = np.flatnonzero(np.isfinite(least))
    if not len(columns):
        raise PcadeskError(tr("No variable has a value above zero, so nothing was detected."))
    zeros = np.count_nonzero(fit_input.rows() == 0, axis=0)[columns].sum()
    return {"columns": columns, "limits": least[columns], "summary": np.array([zeros], float)}


def _notices(state: State, removed: dict[str, Any]) -> list[Notice]:
    what = {"cells": int(state["summary"][0]), "share": state["share"]}
    return [Notice("step_zeros", removed | what)] if what["cells"] or removed["count"] else []


TREATMENT = Treatment(
    "zeros",
    keyword("Zero as not detected"),
    tr(
        "Replaces each zero by a share of the variable's smallest detected value, so that it has a logarithm."
    ),
    lambda values, state: np.where(values == 0, state["share"] * state["limits"], values),
    lambda treated, before, state: treated,
    options=(
        Option(
            "share",
            tr_as("a fraction", "Share"),
            "number",
            0.5,
            tr("Of the smallest value."),
            low=0.001,
            high=1,
        ),
    ),
    learn=_learn,
    cellwise=True,
    on_amounts=True,
    notices=_notices,
)
