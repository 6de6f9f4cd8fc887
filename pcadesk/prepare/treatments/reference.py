"""Divides each row by its value in one column, such as an internal standard or the sample's weight."""

import numpy as np

from pcadesk.base.arrays import Floats
from pcadesk.base.errors import PcadeskError
from pcadesk.base.options import Option
from pcadesk.base.translation import keyword, tr, tr_as
from pcadesk.data.table import Table
from pcadesk.notices import Notice
from pcadesk.prepare.treatments import information
from pcadesk.prepare.treatments.treatment import FitInput, State, Treatment


def _learn(fit_input: FitInput) -> State:
    if not (name := fit_input.options["column"]):
        raise PcadeskError(tr("Choose the reference column, by which each row is divided."))
    present = np.isfinite(_divisors(fit_input.table, fit_input.options)[:, 0])
    information.check_present(fit_input, name, present, "step_lacks_reference")
    return {}


def _divisors(table: Table, state: State) -> Floats:
    values = information.numbers(table, state["column"])
    return np.where(values > 0, values, np.nan)[:, None]


TREATMENT = Treatment(
    "reference",
    keyword("Divide by a reference column"),
    tr("Divides each row by an internal standard, or by the sample's weight, volume or creatinine."),
    lambda values, state: values / state["design"],
    lambda treated, before, state: treated * state["design"],
    options=(
        Option(
            "column",
            tr_as("a reference", "Column"),
            "column",
            None,
            tr("It leaves the variables."),
            columns="numbers",
            unset=tr("Choose"),
        ),
    ),
    learn=_learn,
    cellwise=True,
    design=_divisors,
    on_amounts=True,
    notices=lambda state, removed: [Notice("step_reference", removed | {"column": state["column"]})],
)
