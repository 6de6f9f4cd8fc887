"""Spectra that run down the columns of a table, where no name says so."""

import numpy as np

from pcadesk.base.arrays import Floats
from pcadesk.data.guessing import vocabulary
from pcadesk.data.guessing.axis import is_ordered, typical_step
from pcadesk.data.guessing.channels import roughness
from pcadesk.formats.layout.block import LONG_CURVE, Block, agreement
from pcadesk.linalg.matrix import drawn

_ROWS, _COLUMNS = 4000, 20  # that are looked at
_FEWEST_CURVES = 4  # without an axis
_MOST_SENSORS = 20
_MANY_CURVES, _NOISY_CURVE = 10, 400  # columns and rows, for their mean to be looked at
_TIMES = (vocabulary.names_clock, vocabulary.names_date, vocabulary.names_depth)
_AXES = ("energy", "freq")


def has_curves(block: Block) -> bool:
    """Prices are smooth and alike too, so the curves need peaks, or an axis that does not count the rows."""
    return _curves(block) is not None and (_has_axis(block) or has_peaks(block))


def has_peaks(block: Block) -> bool:
    """Whether the curves' slopes are smooth too, once noise is averaged out. A random walk's are not."""
    curves = _curves(block)
    if curves is None or len(curves) < 2 * LONG_CURVE or curves.shape[1] < _FEWEST_CURVES:
        return False
    if block.beside and not _has_axis(block) and len(block.columns) < _MOST_SENSORS:
        return False  # a few curves beside a counter are as likely a log
    widths = [width for width in (1, 4, 16) if len(curves) >= 2 * LONG_CURVE * width]
    binned = (curves[: len(curves) // w * w].reshape(-1, w, curves.shape[1]).mean(axis=1) for w in widths)
    return (
        _has_bare_axis(block)
        or any(roughness(np.diff(each.T)) < 0.4 for each in binned)
        or _share_narrow_peaks(block, curves)
    )


def _share_narrow_peaks(block: Block, curves: Floats) -> bool:
    """Many bare columns that rise together far above one baseline, and come back to it at both ends."""
    mean = curves.mean(axis=1)
    mean -= np.quantile(mean, 0.05)
    middle, high = np.median(mean), mean.max()
    is_bare = block.header.names is None and not block.beside and len(block.columns) >= _MANY_CURVES
    return is_bare and high > 4 * middle and max(mean[0], mean[-1]) < high / 4


def _curves(block: Block) -> Floats | None:
    """Some of the columns, if they are smooth and alike, and no label or time stands beside them."""
    name, columns = block.names[0], block.columns[block.columns > 0]
    is_time = name == "t" or any(test(name) for test in _TIMES)
    if len(block.rows) < LONG_CURVE or block.labels or is_time or not len(columns):
        return None
    rows = block.rows[:_ROWS]
    curves = block.grid.values[np.ix_(rows, drawn(columns, _COLUMNS))]
    curves = curves[np.all(np.abs(curves) < 1e100, axis=1)]
    if len(curves) < LONG_CURVE or not (agreement(curves) > 0.7 or _has_bare_axis(block)):
        return None
    curves = _averaged_if_noisy(block, curves)
    if roughness(curves.T) > (0.3 if _has_bare_axis(block) else 0.1):
        return None
    trends = np.sign(np.diff(curves[:: len(curves) // 20], axis=0)).mean(axis=0)
    if np.abs(trends).max() > 0.9 and not _has_axis(block):  # what only grows or falls is a time series
        return None
    # Spectra in rows that change slowly, as in a reaction, are smooth both ways.
    across = np.nan_to_num(block.grid.values[np.ix_(rows[:_COLUMNS], columns[:_ROWS])], posinf=0, neginf=0)
    return None if len(columns) >= LONG_CURVE and roughness(across) < 0.3 else curves


def _averaged_if_noisy(block: Block, curves: Floats) -> Floats:
    """Many long spectra, with nothing beside them, may be smooth only on average."""
    are_many = not block.beside and curves.shape[1] >= _MANY_CURVES and len(curves) >= _NOISY_CURVE
    is_noisy = are_many and roughness(curves.T) > 0.1
    return np.tile(curves.mean(axis=1, keepdims=True), curves.shape[1]) if is_noisy else curves


def _has_bare_axis(block: Block) -> bool:
    """Derivatives and differences of spectra are rougher, and need not agree."""
    return block.header.names is None and len(block.columns) > _MOST_SENSORS and _has_axis(block)


def _has_axis(block: Block) -> bool:
    """A first column in order, with a bare name or none, that holds neither a count nor years."""
    name, positions = block.names[0], block.grid.values[block.rows[:_ROWS], 0]
    if not is_ordered(positions) or not (
        len(name) < 2 or name[0].isdigit() or name.casefold().startswith(_AXES)
    ):
        return False
    is_count = positions.min() < 100 and not np.any(positions % 1)
    are_years = typical_step(positions) <= 1 and positions.min() > 1500 and positions.max() < 2100
    return not (is_count or are_years or positions[0] == 0)
