"""What plots share about their axes: the choice of components, and the axis of the variables."""

import re
from collections.abc import Iterable, Sequence

import numpy as np

from pcadesk.analysis.result import Result
from pcadesk.base.arrays import Floats
from pcadesk.base.errors import PcadeskError
from pcadesk.base.options import Option
from pcadesk.base.translation import keyword, tr, tr_as
from pcadesk.base.words import percent
from pcadesk.data.guessing.axis import axis_positions
from pcadesk.figure.frame import spanning
from pcadesk.figure.marks import Axis, Line, Mark, Points, Range, ReferenceLine
from pcadesk.plots.parts.names import plot_names
from pcadesk.plots.parts.plot import Settings
from pcadesk.results.variable_labels import variable_labels

X = Option(
    "x",
    tr_as("an axis", "Across"),
    "component",
    1,
    tr("The component on the horizontal axis."),
    low=1,
    common=True,
)
Y = Option(
    "y", tr_as("an axis", "Up"), "component", 2, tr("The component on the vertical axis."), low=1, common=True
)
COMPONENT = Option(
    "component", tr("Component"), "component", 1, tr("The component to show."), low=1, common=True
)
DIFFERENT_SCALES = tr("The axes have different scales.")
ZERO_LINES = (ReferenceLine(0, colour="faint"), ReferenceLine(0, vertical=True, colour="faint"))

_QUANTITIES = {
    "nm": keyword("Wavelength (nm)"),
    "cm-1|cm⁻¹|1/cm|wn": keyword("Wavenumber (cm⁻¹)"),
    "[µμu]m": keyword("Wavelength or size (µm)"),
    "ppm": keyword("Chemical shift (ppm)"),
    "m/?z": "m/z",
    "kev": keyword("Energy (keV)"),
    "ev": keyword("Energy (eV)"),
    "hz": keyword("Frequency (Hz)"),
}


def chosen(result: Result, settings: Settings, *names: str) -> list[int]:
    """The components that some options name, from 0. A table that lacks one shows its last."""
    return [min(settings[name], len(result.components.names)) - 1 for name in names]


def chosen_pair(result: Result, settings: Settings) -> list[int]:
    if len(result.components.names) < 2:
        raise PcadeskError(
            tr("This plot needs two components, and these data have one. The Loadings plot shows it.")
        )
    return chosen(result, settings, "x", "y")


def component_label(result: Result, component: int) -> str:
    name, share = result.components.names[component], percent(result.components.shares[component])
    if result.adjusted and (result.basis.rotation is None or component >= result.k):
        adjusted = percent(result.adjusted.ratio[component])
        return keyword("{name} ({share}; adjusted {adjusted})", name=name, share=share, adjusted=adjusted)
    return f"{name} ({share})"


def named_axis(names: Sequence[str], downward: bool = False, label: str = "") -> Axis:
    """Names at 0, 1, 2 and so on."""
    short = plot_names(names, 32)
    ticks = tuple((float(place), name) for place, name in enumerate(short))
    span = (-0.6, len(names) - 0.4)
    return Axis(label, span[::-1] if downward else span, ticks, grid=False, slanted=not downward)


def is_spectral(result: Result) -> bool:
    return axis_positions(result.variable_names) is not None


def variable_axis(result: Result, name_by: str = "auto") -> tuple[Floats, Axis]:
    """Where each variable lies along a curve: at its wavelength, or else in the table's order."""
    positions = axis_positions(result.variable_names)
    if positions is None:
        return np.arange(float(len(result.variable_names))), named_axis(variable_labels(result, name_by))
    units = {result.table.units[column] for column in result.variable_columns[[0, -1]]}
    label = _quantity(units.pop() if len(units) == 1 else "", result.variable_names[0])
    span = spanning(positions, margin=0.01)
    return positions, Axis(label, span if positions[0] < positions[-1] else span[::-1])


def _quantity(unit: str, name: str) -> str:
    """What a spectral axis measures, as far as its unit or a name such as `400 nm` says."""
    for pattern, label in _QUANTITIES.items():
        if re.search(f"(?<![a-zµμ])({pattern})(?![a-z])", unit or name, re.IGNORECASE):
            return label
    return (
        keyword("Wavelength or other position ({unit})", unit=unit)
        if unit
        else keyword("Wavelength or wavenumber")
    )


def extent(marks: Iterable[Mark], margin: float = 0.06) -> tuple[Range, Range]:
    """The ranges that hold these points and lines."""
    placed = [mark for mark in marks if isinstance(mark, Points | Line)]
    return (
        spanning(*(mark.x for mark in placed), margin=margin),
        spanning(*(_drawn_y(mark) for mark in placed), margin=margin),
    )


def _drawn_y(mark: Points | Line) -> Floats:
    hidden = np.isnan(mark.x)
    return mark.y[~hidden] if hidden.any() else mark.y
