"""Pictures, one a row. Standardising would blow up the pixels that are nearly always blank."""

import re
from math import isqrt

import numpy as np

from pcadesk.base.arrays import Floats
from pcadesk.prepare.starting.evidence import Evidence
from pcadesk.prepare.starting.kind import CENTRED, DataKind

_PIXEL = re.compile(r"(?i)(?:pixel|pix|px|像素)s?[ _.]?\d+(?:[ _.,x]\d+){0,2}|\d+x\d+")
_FEWEST_NAMED, _FEWEST_UNNAMED = 30, 64  # columns
_FEWEST_ROWS = 8  # from whose values alone pictures can be told


def _recognises(evidence: Evidence) -> bool:
    if evidence.width >= _FEWEST_NAMED and evidence.share_named(_PIXEL) >= 0.8:
        return True
    if evidence.width < _FEWEST_UNNAMED or evidence.table.n_rows < _FEWEST_ROWS or evidence.numbering is None:
        return False
    values = evidence.values
    are_shades = values.max() <= 1 or (
        values.max() <= 255 and evidence.share_whole == 1 and values.max() >= 15
    )
    return bool(values.min() >= 0 and are_shades and _has_lines(values, isqrt(evidence.width)))


def _has_lines(values: Floats, side: int) -> bool:
    """Whether a pixel is like the one beside it and the one a line later, but not one half a line away."""
    likeness = _autocorrelations(values - values.mean(axis=0))
    lines = np.arange(max(side // 2, 6), min(2 * side, len(likeness) // 4) + 1)
    contrast = likeness[lines] - np.maximum(likeness[lines // 2], 0)
    return bool(likeness[1] > 0.15 and contrast.max(initial=0) > 0.25)


def _autocorrelations(rows: Floats) -> Floats:
    """Along the rows, for each lag."""
    width = rows.shape[1]
    products = np.fft.irfft(np.sum(np.abs(np.fft.rfft(rows, 2 * width)) ** 2, axis=0))[:width]
    return products / (products[0] or 1)


KIND = DataKind("pixels", "the pixels of pictures", CENTRED, _recognises)
