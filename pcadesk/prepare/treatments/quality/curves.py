"""The course of each variable through the quality-control samples of one batch."""

import numpy as np

from pcadesk.base.arrays import Floats, Mask

FEWEST_QCS = 2  # so that each can be corrected by another
_FEWEST_FOR_SLOPE, _FEWEST_FOR_BENDS = 4, 6
_WIDTHS = (1 / 2, 1 / 4, 1 / 8, 1 / 16, 1 / 32)  # of the Gaussian weights, as shares of the batch's length
_FAR, _TWOFOLD = 5 * 1.4826, np.log(2)  # in median absolute deviations; as a logarithm
_TINY = 1e-12


def usable(logs: Floats) -> Mask:
    """The values that were detected, less those of a failed injection, which would bend the curve."""
    found = np.isfinite(logs)
    distances = np.abs(logs - _medians(logs, found))
    return found & (distances <= np.maximum(_FAR * _medians(distances, found), _TWOFOLD))


def curves(order: Floats, logs: Floats, known: Mask) -> tuple[Floats, Floats]:
    """QCs × variables, twice: each variable's curve at every QC, and the same without that QC.

    Each variable takes whichever best predicts a QC that is left out: a level, a line, or local lines.
    """
    weights, values = known.astype(float), np.where(known, logs, 0)
    counts, sums = weights.sum(axis=0), values.sum(axis=0)
    best, left_out = np.tile(sums / counts, (len(order), 1)), (sums - values) / (counts - weights)
    least = np.sum(weights * (values - left_out) ** 2, axis=0)
    length = np.ptp(order) or 1
    offsets = (order - order[:, None]) / length
    spacing = np.median(np.diff(order)) / length
    for width in (np.inf, *(width for width in _WIDTHS if width >= spacing)):
        kernel = np.exp(-0.5 * (offsets / width) ** 2) + _TINY
        others = _local_lines(kernel * (1 - np.eye(len(order))), offsets, weights, values)
        errors = np.sum(weights * (values - others) ** 2, axis=0)
        better = (errors < least) & (counts >= (_FEWEST_FOR_SLOPE if np.isinf(width) else _FEWEST_FOR_BENDS))
        best[:, better] = _local_lines(kernel, offsets, weights[:, better], values[:, better])
        left_out[:, better], least[better] = others[:, better], errors[better]
    # Where a variable was not detected in the QCs at one end, a line must not run on without limit.
    low, high = (
        np.min(best, axis=0, where=known, initial=np.inf),
        np.max(best, 0, where=known, initial=-np.inf),
    )
    best = np.clip(best, low, high)
    return best, np.where(known, left_out, best)


def _local_lines(kernel: Floats, offsets: Floats, weights: Floats, values: Floats) -> Floats:
    """At each QC, the height of the line that is fitted with that row of the kernel as weights."""
    mass, lean, spread = (np.dot(kernel * offsets**power, weights) for power in range(3))
    level, tilt = (np.dot(kernel * offsets**power, values) for power in range(2))
    return (spread * level - lean * tilt) / (mass * spread - lean**2)


def _medians(values: Floats, found: Mask) -> Floats:
    ordered, counts = np.sort(np.where(found, values, np.inf), axis=0), found.sum(axis=0)
    return np.take_along_axis(ordered, np.array([(counts - 1) // 2, counts // 2]), axis=0).mean(axis=0)
