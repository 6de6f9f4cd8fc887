"""What people add under a table, which is known by its place and its labels, and not by its values."""

from itertools import takewhile

import numpy as np

from pcadesk.base.arrays import Ints, Mask
from pcadesk.data.guessing import vocabulary
from pcadesk.formats.grid import Grid

_FEWEST_LABELLED, _FEWEST_ANSWERED = 6, 20  # rows above
_LONGEST_TALLY, _MOST_MEANS = 50, 5000  # rows


def tally_rows(grid: Grid) -> list[int]:
    """Counts of the answers under a table of words, and all that follows them."""
    for row in range(max(_FEWEST_ANSWERED, len(grid) - _LONGEST_TALLY), len(grid)):
        if grid.after_gap(row) and grid.numbers[row] > 2 * grid.numbers[:row].max() + 3:
            is_worded = np.median(grid.filled[:row]) >= grid.numbers[row] and len(grid) - row < row
            return list(range(row, len(grid))) if is_worded else []
    return []


def totals_apart(grid: Grid, rows: Ints) -> list[int]:
    """Several rows at the foot, set apart and each named as a total, as for classes of compounds."""

    def is_total(row: int) -> bool:
        return "sum" in vocabulary.statistics_named(grid.label(row))

    totals = list(takewhile(is_total, rows[::-1][: len(rows) // 3].tolist()))
    is_apart = len(totals) > 1 and np.ptp(grid.lines[rows[-len(totals) - 1 :][:2]]) > 1
    return totals if is_apart else []


def unnumbered_means(grid: Grid, rows: Ints) -> list[int]:
    """Rows such as `League average` after each season, which alone lack a rank or an id."""
    bare = rows[np.isnan(grid.values[rows, 0])]
    if not 1 < len(bare) <= min(len(rows) / 5, _MOST_MEANS):
        return []
    are_named = all(
        {"mean", "sum"} & {*vocabulary.statistics_named(" ".join(grid.words(row).values()))} for row in bare
    )
    return bare.tolist() if are_named else []


def workings(grid: Grid, rows: Ints, measured: Mask) -> list[int]:
    """Calculations under a blank line, which lack the labels that all the samples above them have."""
    gaps = np.flatnonzero(np.diff(grid.lines[rows]) > 1) + 1
    if not len(gaps) or gaps[0] < _FEWEST_LABELLED or not (words := grid.words(rows[0])):
        return []
    is_labelled = np.isin(rows, grid.text_rows[grid.wordy & (grid.text_columns == min(words))])
    is_apart = is_labelled[: gaps[0]].all() and not is_labelled[gaps[0] :].any()
    return rows[gaps[0] :].tolist() if is_apart and not measured[min(words)] else []


def stray_summary(grid: Grid, rows: Ints) -> list[int]:
    """A last row that alone has no first cell and lacks many values, such as a league's averages."""
    last, above = rows[-1:], rows[-200:-1].tolist()
    if (
        len(above) < 10
        or grid.cells(row := int(last[0]), 1)[0]
        or grid.filled[row] > 0.75 * grid.filled[above].max()
    ):
        return []
    is_unnamed = not grid.label(row) and all(map(grid.label, above))
    is_summary = is_unnamed or bool(vocabulary.statistics_named(grid.label(row)))
    return [row] if is_summary and all(grid.cells(each, 1)[0] for each in above) else []
