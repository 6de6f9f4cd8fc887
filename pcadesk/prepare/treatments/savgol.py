"""Savitzky-Golay smoothing and derivatives."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.polynomial import legendre

from pcadesk.base.arrays import Floats
from pcadesk.base.errors import PcadeskError
from pcadesk.base.options import Option
from pcadesk.prepare.treatments.treatment import FitInput, State, Treatment


def _learn(fit_input: FitInput) -> State:
    """The weights that give the local polynomial, or its derivative, at each place in a window."""
    window, order, derivative = (fit_input.options[name] for name in ("window", "order", "derivative"))
    _check(window, order, derivative, len(fit_input.names))
    places = np.linspace(-1, 1, window)
    polynomials = np.linalg.pinv(legendre.legvander(places, order))
    return {
        "weights": legendre.legval(places, legendre.legder(polynomials, derivative, scl=2 / (window - 1)))
    }


def _check(window: int, order: int, derivative: int, width: int) -> None:
    if window % 2 == 0:
        raise PcadeskError(f"The Savitzky-Golay window must be an odd number of columns, not {window}.")
    if window > width:
        raise PcadeskError(f"The Savitzky-Golay window of {window} is wider than the {width} columns.")
    if order >= window:
        raise PcadeskError(f"The Savitzky-Golay order, {order}, must be less than the window, {window}.")
    if derivative > order:
        raise PcadeskError(f"Derivative {derivative} needs a Savitzky-Golay order of at least {derivative}.")


def _apply(values: Floats, state: State) -> Floats:
    """The ends use the first or the last whole window, so that no column is lost."""
    weights, window = state["weights"], state["window"]
    half = window // 2
    middle = np.einsum("ijw,w->ij", sliding_window_view(values, window, axis=1), weights[:, half])
    return np.hstack(
        [values[:, :window] @ weights[:, :half], middle, values[:, -window:] @ weights[:, -half:]]
    )


TREATMENT = Treatment(
    "savgol",
    "Savitzky-Golay",
    "Smooths each spectrum, or takes its derivative, which removes a baseline and sharpens peaks.",
    _apply,
    options=(
        Option(
            "window", "Window", "integer", 11, "An odd number of columns. More is smoother.", low=3, high=999
        ),
        Option(
            "order", "Polynomial order", "integer", 2, "Of the curve fitted to each window.", low=0, high=8
        ),
        Option("derivative", "Derivative", "integer", 0, "0 only smooths.", low=0, high=4),
    ),
    learn=_learn,
    presets={
        "Smoothing (Savitzky-Golay)": {},
        "First derivative (Savitzky-Golay)": {"derivative": 1},
        "Second derivative (Savitzky-Golay)": {"derivative": 2},
    },
)
