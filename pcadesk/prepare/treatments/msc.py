"""Multiplicative scatter correction."""

from pcadesk.base.arrays import Floats
from pcadesk.base.translation import keyword, tr
from pcadesk.prepare.treatments.treatment import State, Treatment


def _line(values: Floats, state: State) -> tuple[Floats, Floats]:
    """The intercept and the slope of each row against the mean spectrum."""
    level = state["reference"].mean()
    centred = state["reference"] - level
    slope = ((values - values[:, :1]) @ centred / (centred @ centred))[:, None]
    return values.mean(axis=1, keepdims=True) - slope * level, slope


def _apply(values: Floats, state: State) -> Floats:
    intercept, slope = _line(values, state)
    return (values - intercept) / slope


def _invert(treated: Floats, before: Floats, state: State) -> Floats:
    intercept, slope = _line(before, state)
    return treated * slope + intercept


TREATMENT = Treatment(
    "msc",
    keyword("MSC"),
    tr("Multiplicative scatter correction: matches each spectrum's level and slope to the mean spectrum."),
    _apply,
    _invert,
    learn=lambda fit_input: {"reference": fit_input.rows().mean(axis=0)},
    needs=keyword("It needs rows that rise and fall with the mean row."),
)
