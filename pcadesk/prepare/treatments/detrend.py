"""Takes a polynomial baseline from each row."""

import numpy as np

from pcadesk.base.arrays import Floats
from pcadesk.base.errors import PcadeskError
from pcadesk.base.options import Option
from pcadesk.base.translation import keyword, tr, tr_as
from pcadesk.prepare.treatments.spacing import AXIS, column_positions
from pcadesk.prepare.treatments.treatment import FitInput, State, Treatment


def _learn(fit_input: FitInput) -> State:
    order, width = fit_input.options["order"], len(fit_input.names)
    if width < order + 2:
        raise PcadeskError(
            tr(
                "Detrending of order {order} needs at least {least} columns, not {width}.",
                order=order,
                least=order + 2,
                width=width,
            )
        )
    positions, _ = column_positions(fit_input)
    scaled = 2 * (positions - positions.min()) / np.ptp(positions) - 1
    return {"basis": np.linalg.qr(np.polynomial.legendre.legvander(scaled, order))[0]}


def _baseline(values: Floats, state: State) -> Floats:
    return np.dot(np.dot(values, state["basis"]), state["basis"].T)


TREATMENT = Treatment(
    "detrend",
    keyword("Detrending"),
    tr("Takes a sloping or curved baseline from each spectrum."),
    lambda values, state: values - _baseline(values, state),
    lambda treated, before, state: treated + _baseline(before, state),
    options=(
        Option(
            "order",
            tr_as("of a polynomial", "Order"),
            "integer",
            2,
            tr("1 is a straight line, 2 a parabola."),
            low=0,
            high=6,
        ),
        AXIS,
    ),
    learn=_learn,
)
