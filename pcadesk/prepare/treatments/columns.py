"""Keeps, or cuts out, a range of columns."""

from collections.abc import Sequence

import numpy as np

from pcadesk.base.arrays import Mask
from pcadesk.base.errors import PcadeskError
from pcadesk.base.options import Option
from pcadesk.base.translation import keyword, tr, tr_as
from pcadesk.data.guessing.axis import axis_positions
from pcadesk.data.parsing.numbers import parse_number
from pcadesk.prepare.treatments.treatment import FitInput, State, Treatment


def _learn(fit_input: FitInput) -> State:
    inside = _between(fit_input.names, fit_input.options["from"], fit_input.options["to"])
    columns = np.flatnonzero(inside != fit_input.options["remove"])
    if not len(columns):
        names = fit_input.names
        raise PcadeskError(
            tr(
                "The range leaves no column. The variables run from “{first}” to “{last}”.",
                first=names[0],
                last=names[-1],
            )
        )
    return {"columns": columns}


def _between(names: Sequence[str], first: str, last: str) -> Mask:
    """The ends are names of columns, or on a spectral axis any wavelengths, in either order."""
    axis = axis_positions(names)
    places = np.arange(len(names), dtype=float) if axis is None else axis

    def place(end: str) -> float:
        if end in names:
            return float(places[names.index(end)])
        number = None if axis is None else parse_number(end)
        if number is None:
            raise PcadeskError(
                tr("The range of columns ends at “{end}”, which is not one of the variables.", end=end)
            )
        return number

    low = place(first) if first else -np.inf
    high = place(last) if last else np.inf
    low, high = sorted([low, high])
    return (places >= low) & (places <= high)


TREATMENT = Treatment(
    "range",
    keyword("Range of columns"),
    tr("Keeps only a stretch of the variables, such as a band of wavelengths, or cuts one out."),
    options=(
        Option(
            "from",
            tr_as("a range of columns", "From"),
            "text",
            "",
            tr("A wavelength or a column's name. Blank is the start."),
        ),
        Option(
            "to",
            tr_as("a range of columns", "To"),
            "text",
            "",
            tr("A wavelength or a column's name. Blank is the end."),
        ),
        Option("remove", tr("Cut it out"), "flag", False, tr("Keeps the other columns instead.")),
    ),
    learn=_learn,
    cellwise=True,
)
