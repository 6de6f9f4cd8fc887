"""Savitzky-Golay smoothing and derivatives."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from pcadesk.base.arrays import Floats, Ints, Mask
from pcadesk.base.errors import PcadeskError
from pcadesk.base.options import Option
from pcadesk.base.translation import keyword, tr, tr_as
from pcadesk.data.guessing.axis import typical_step
from pcadesk.prepare.treatments.spacing import AXIS, column_positions
from pcadesk.prepare.treatments.treatment import FitInput, State, Treatment

_CELLS = 1 << 20  # of the polynomials that are evaluated at once


def _learn(fit_input: FitInput) -> State:
    """Derivatives are per typical step of the axis, and positive where values rise towards its larger end."""
    window, order, derivative = (fit_input.options[name] for name in ("window", "order", "derivative"))
    _check(window, order, derivative, len(fit_input.names))
    positions, seams = column_positions(fit_input)
    steps = (positions - positions[0]) / typical_step(positions)
    if np.allclose(np.diff(steps), steps[1], rtol=1e-9, atol=0):
        return {"weights": _even_weights(window, order, derivative) * np.sign(steps[1]) ** derivative}
    first, stop = _stretches(steps, seams, fit_input)
    starts = np.clip(np.arange(len(steps)) - window // 2, first, np.maximum(stop - window, first))
    starts = np.minimum(starts, len(steps) - window)
    members = starts[:, None] + np.arange(window)
    inside = (members >= first[:, None]) & (members < stop[:, None])
    parts = np.array_split(np.arange(len(steps)), members.size * (order + 1) // _CELLS + 1)
    weights = [_weights(steps[members[at]] - steps[at, None], inside[at], order, derivative) for at in parts]
    return {"weights": np.vstack(weights), "starts": starts}


def _even_weights(window: int, order: int, derivative: int) -> Floats:
    """window × window: the weights that give the polynomial, or its derivative, at each place in a window."""
    legendre, places = np.polynomial.legendre, np.linspace(-1, 1, window)
    polynomials = np.linalg.pinv(legendre.legvander(places, order))
    derived = legendre.legder(polynomials, derivative, scl=2 / (window - 1))
    return np.asarray(legendre.legval(places, derived), float)


def _stretches(positions: Floats, seams: Ints, fit_input: FitInput) -> tuple[Ints, Ints]:
    """For each column, the ends of its unbroken stretch. One that is short makes do with a shorter window."""
    edges = np.r_[0, seams, len(positions)]
    lengths, names = np.diff(edges), fit_input.names
    if lengths.min() <= fit_input.options["derivative"]:
        first, stop = edges[lengths.argmin() :][:2]
        raise PcadeskError(
            tr(
                "The stretch of the axis from “{first}” to “{last}” is too short for this derivative. Leave "
                "it out, or turn off “Use the real axis”.",
                first=names[first],
                last=names[stop - 1],
            )
        )
    return np.repeat(edges[:-1], lengths), np.repeat(edges[1:], lengths)


def _weights(offsets: Floats, inside: Mask, order: int, derivative: int) -> Floats:
    """columns × window: least squares on each column's own window, whose members lie at these offsets."""
    offsets = np.where(inside, offsets, 0)
    low, high = offsets.min(axis=1, keepdims=True), offsets.max(axis=1, keepdims=True)
    centre, radius = (low + high) / 2, np.where(high > low, (high - low) / 2, 1)
    distinct = 1 + np.sum((np.diff(offsets) != 0) & inside[:, 1:] & inside[:, :-1], axis=1)
    fitted = np.arange(order + 1) < distinct[:, None]  # few points allow only a low order
    legendre = np.polynomial.legendre  # imported only now
    design = legendre.legvander((offsets - centre) / radius, order) * inside[:, :, None] * fitted[:, None]
    orthogonal, triangle = np.linalg.qr(design)
    triangle += np.eye(order + 1) * ~fitted[:, None]
    wanted = legendre.legval(-centre[:, 0] / radius[:, 0], legendre.legder(np.eye(order + 1), derivative)).T
    solved = np.linalg.solve(triangle.transpose(0, 2, 1), wanted[:, :, None]) * fitted[:, :, None]
    return (orthogonal @ solved)[:, :, 0] * inside / radius**derivative


def _check(window: int, order: int, derivative: int, width: int) -> None:
    if window % 2 == 0:
        raise PcadeskError(
            tr("The Savitzky-Golay window must be an odd number of columns, not {window}.", window=window)
        )
    if window > width:
        raise PcadeskError(
            tr(
                "The Savitzky-Golay window of {window} is wider than the {width} columns.",
                window=window,
                width=width,
            )
        )
    if order >= window:
        raise PcadeskError(
            tr(
                "The Savitzky-Golay order, {order}, must be less than the window, {window}.",
                order=order,
                window=window,
            )
        )
    if derivative > order:
        raise PcadeskError(
            tr(
                "Derivative {derivative} needs a Savitzky-Golay order of at least {derivative}.",
                derivative=derivative,
            )
        )


def _apply(values: Floats, state: State) -> Floats:
    """The ends use the first or the last whole window, so that no column is lost."""
    weights, window = state["weights"], state["window"]
    if "starts" in state:
        return _on_uneven_axis(values, weights, state["starts"])
    half = window // 2
    middle = np.einsum("ijw,w->ij", sliding_window_view(values, window, axis=1), weights[:, half])
    return np.hstack(
        [values[:, :window] @ weights[:, :half], middle, values[:, -window:] @ weights[:, -half:]]
    )


def _on_uneven_axis(values: Floats, weights: Floats, starts: Ints) -> Floats:
    """Nearly every window is centred on its column, so only those at an end or a seam need a copy."""
    half = weights.shape[1] // 2
    windows, treated = sliding_window_view(values, weights.shape[1], axis=1), np.empty(values.shape)
    treated[:, half:-half] = np.einsum("ijw,jw->ij", windows, weights[half:-half])
    shifted = np.flatnonzero(starts != np.arange(len(starts)) - half)
    treated[:, shifted] = np.einsum("ijw,jw->ij", windows[:, starts[shifted]], weights[shifted])
    return treated


TREATMENT = Treatment(
    "savgol",
    keyword("Savitzky-Golay"),
    tr("Smooths each spectrum, or takes its derivative, which removes a baseline and sharpens peaks."),
    _apply,
    options=(
        Option(
            "window",
            tr_as("of a filter", "Window"),
            "integer",
            11,
            tr("An odd number of columns. More is smoother."),
            low=3,
            high=999,
        ),
        Option(
            "order",
            tr("Polynomial order"),
            "integer",
            2,
            tr("Of the curve fitted to each window."),
            low=0,
            high=8,
        ),
        Option("derivative", tr("Derivative"), "integer", 0, tr("0 only smooths."), low=0, high=4),
        AXIS,
    ),
    learn=_learn,
    presets={
        tr("Smoothing (Savitzky-Golay)"): {},
        tr("First derivative (Savitzky-Golay)"): {"derivative": 1},
        tr("Second derivative (Savitzky-Golay)"): {"derivative": 2},
    },
)
