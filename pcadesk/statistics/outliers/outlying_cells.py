"""Finds cells that lie far beyond the rest of their column, such as a slipped decimal point.

In a small or wide table, one such cell sets its column's standard deviation, and so hides from T² and Q.
"""

import numpy as np

from pcadesk.base.arrays import Floats, Ints, Mask
from pcadesk.base.threads import blocks, mapped
from pcadesk.linalg.matrix import Cells, Matrix, drawn

FALSE_ALARMS = 0.002  # the share of clean tables in which a cell is found
_LEAST_ROWS = 5
_SAMPLE_ROWS = 2000
_STEP = 3  # times the next smaller deviation in its column: a long tail has no such step
_SUSPECT_SHARE = 0.1  # of a column's cells, the most that can be suspects
_STANDS_OUT = 3  # times the worst cell of a typical row


@np.errstate(all="ignore")
def outlying_cells(matrix: Matrix, rows: Mask, estimated: Cells) -> Cells:
    """The worst cell of each row that has one, with its distance in standard deviations."""
    positions = np.flatnonzero(rows)
    if len(positions) < _LEAST_ROWS:
        return estimated[:0]
    measured = matrix.patched(Cells(estimated.rows, estimated.columns, np.full(len(estimated), np.nan)))
    sample, spans = drawn(positions, _SAMPLE_ROWS), blocks(matrix.width, min(len(positions), _SAMPLE_ROWS))
    found = mapped(lambda span: _usual_values(measured.select(span).read(sample)), spans)
    centres, spreads, counts, reach = np.hstack(found)
    limits = np.fmax(_limits(counts, len(positions) * matrix.width), _STEP * reach / spreads)

    def worst(span: slice) -> tuple[Ints, Floats]:
        ratios = np.nan_to_num(np.abs(measured.read_active(span, rows) - centres) / (spreads * limits))
        columns = ratios.argmax(axis=1)
        return columns, ratios[np.arange(len(ratios)), columns]

    columns, ratios = map(np.concatenate, zip(*mapped(worst, matrix.spans()), strict=True))
    # Among skewed amounts or sparse counts every row has some extreme cell, and that is no fault.
    beyond = ratios > max(1, _STANDS_OUT * np.quantile(ratios, 0.7, method="lower"))
    return Cells(positions, columns, ratios * limits[columns])[beyond]


def _usual_values(values: Floats) -> Floats:
    """Each column's mean, standard deviation, count and reach, without its gaps and suspects."""
    known = np.count_nonzero(~np.isnan(values), axis=0)
    median = np.sort(values.T, axis=1)[np.arange(len(known)), np.maximum(known - 1, 0) // 2]
    deviations = np.abs(values - median)
    reach = _reach(deviations, known)
    usual = deviations <= reach
    counts, shifted = usual.sum(axis=0), np.where(usual, (values - median) / np.where(reach > 0, reach, 1), 0)
    means = shifted.sum(axis=0) / counts
    spreads = np.sqrt(np.maximum((shifted**2).sum(axis=0) - counts * means**2, 0) / (counts - 1)) * reach
    # The others may all be equal. A cell must then be many times their size, and beside zeros none is.
    spreads = np.where(spreads > 0, spreads, np.where(median != 0, np.abs(median) / 2, np.inf))
    return np.array([median + means * reach, spreads, counts, reach])


def _reach(deviations: Floats, known: Ints) -> Floats:
    """Each column's largest deviation, less the few suspects that a wide step parts from the rest."""
    most = max(int(_SUSPECT_SHARE * len(deviations)), 2)
    largest = -np.sort(-np.nan_to_num(deviations.T), axis=1)[:, : most + 1]
    parted = (largest[:, :-1] > _STEP * largest[:, 1:]) & (np.arange(1, most + 1) <= known[:, None] / 4)
    suspects = (parted * np.arange(1, most + 1)).max(axis=1)
    return largest[np.arange(len(known)), suspects]


def _limits(counts: Floats, cells: int) -> Floats:
    """In standard deviations of so many other values: Student's t, allowing for all the table's cells."""
    from scipy.special import stdtrit

    distinct, which = np.unique(counts, return_inverse=True)
    return (-stdtrit(distinct - 1, FALSE_ALARMS / (2 * cells)) * np.sqrt(1 + 1 / distinct))[which]
