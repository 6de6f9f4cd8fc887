"""Direct oblimin with γ = 0, by Jennrich's gradient projection."""

from collections import deque

import numpy as np

from pcadesk.base.arrays import Floats
from pcadesk.base.errors import PcadeskError
from pcadesk.base.progress import Progress, part
from pcadesk.base.translation import tr

_TOLERANCE = 1e-10  # of the gradient, for each variable
_MOST_ROUNDS = 20_000
_PLAIN_ROUNDS = 30  # by when the iteration is bound for the optimum that other programs find
_REMEMBERED = 10  # rounds, of which a step has only to beat the worst


def oblimin(loadings: Floats, varimax: Floats, progress: Progress) -> Floats:
    """M, such that loadings × M is the pattern. `varimax` is the rotation of the same loadings.

    Other programs start from the unrotated components. That start can be a saddle, or lead to a poorer
    minimum, so varimax is tried too.
    """
    first, first_value = _descent(loadings, np.eye(len(varimax)), part(progress, 0, 0.5))
    second, second_value = _descent(loadings, varimax, part(progress, 0.5, 1))
    return np.linalg.inv(second if second_value < first_value - 1e-9 else first).T.astype(float)


def _descent(loadings: Floats, axes: Floats, progress: Progress) -> tuple[Floats, float]:
    """The components' axes, each of unit length, at a minimum of the criterion; and its value there."""
    (value, gradient), step = _criterion(loadings, axes), 1.0
    recent = deque([value], _REMEMBERED)
    for done in range(_MOST_ROUNDS):
        progress(1 - 0.995**done)
        slope = float(np.vdot(gradient, gradient))
        if slope < _TOLERANCE**2:
            return axes, value
        # Near the minimum a gain is lost in rounding, which the allowance covers.
        to_beat = (max(recent) if done > _PLAIN_ROUNDS else value) + 1e-14
        while True:
            moved = axes - step * gradient
            moved /= np.linalg.norm(moved, axis=0)
            value, ahead = _criterion(loadings, moved)
            if value <= to_beat - (1e-4 if done > _PLAIN_ROUNDS else 0.5) * step * slope:
                break
            step /= 2
        # Barzilai and Borwein's length of step crosses a flat valley in far fewer rounds.
        curvature = float(np.vdot(moved - axes, ahead - gradient))
        is_ready = done >= _PLAIN_ROUNDS and curvature > 0
        step = min(float(np.sum((moved - axes) ** 2)) / curvature if is_ready else 2 * step, 1e4)
        axes, gradient = moved, ahead
        recent.append(value)
    raise unsettled(len(axes))


def unsettled(count: int) -> PcadeskError:
    return PcadeskError(
        tr("The rotation of {components} components does not settle. Keep fewer of them.", components=count)
    )


def _criterion(loadings: Floats, axes: Floats) -> tuple[float, Floats]:
    """For each variable on average; and its gradient, among the moves that keep the axes' lengths."""
    inverse = np.linalg.inv(axes)
    pattern = np.dot(loadings, inverse.T)
    squares = pattern**2
    slopes = pattern * (squares.sum(axis=1, keepdims=True) - squares) / len(loadings)
    gradient = -np.dot(np.dot(pattern.T, slopes), inverse).T
    return float(np.vdot(pattern, slopes)) / 4, gradient - axes * (axes * gradient).sum(axis=0)
