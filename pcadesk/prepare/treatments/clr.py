"""The centred log-ratio."""

import numpy as np

from pcadesk.base.arrays import Floats
from pcadesk.base.options import Option
from pcadesk.base.translation import keyword, tr
from pcadesk.prepare.treatments.treatment import State, Treatment
from pcadesk.recipe import Step


def _parts(values: Floats, state: State) -> Floats:
    return np.where(values == 0, state["zero"], values)


def _apply(values: Floats, state: State) -> Floats:
    logs = np.log(_parts(values, state))
    return logs - logs.mean(axis=1, keepdims=True)


def _invert(treated: Floats, before: Floats, state: State) -> Floats:
    parts = np.exp(treated)
    return parts * (_parts(before, state).sum(axis=1) / parts.sum(axis=1))[:, None]


def _with_zeros_replaced(rows: Floats) -> Step | None:
    if (rows < 0).any() or not (rows > 0).any():
        return None
    return Step("clr", {"zero": float(rows[rows > 0].min()) / 2})


TREATMENT = Treatment(
    "clr",
    keyword("Centred log-ratio"),
    tr("For parts of a whole, such as percentages: compares their ratios, free of the constant sum."),
    _apply,
    _invert,
    options=(
        Option(
            "zero", tr("Zeros become"), "number", 0.0, tr("A small amount that stands for a zero."), low=0
        ),
        Option(
            "log_gaps",
            tr("Estimate missing values as log-ratios"),
            "flag",
            True,
            tr("Turned off, missing values are estimated in the original units, before this step."),
        ),
    ),
    needs=keyword("It needs values above zero."),
    refuses=lambda values, state: _parts(values, state) <= 0,
    remedy=_with_zeros_replaced,
    reshapes=True,
)
