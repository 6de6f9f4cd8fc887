"""Files of two columns, position and intensity, stacked into a table with a row for each."""

from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from pcadesk.base.arrays import Floats
from pcadesk.base.errors import PcadeskError
from pcadesk.base.translation import tr, tr_count
from pcadesk.data.guessing.axis import SHORTEST_AXIS, is_ordered, typical_step
from pcadesk.data.table import Table
from pcadesk.formats.folder.members import Member
from pcadesk.formats.folder.samples import naming, sample_table
from pcadesk.formats.grid import Sheet
from pcadesk.formats.limits import check_size
from pcadesk.notices import Notice

_SAME_POSITION = 0.01  # of a step: axes that differ by less were only rounded differently


class Spectrum(NamedTuple):
    positions: Floats
    values: Floats


def spectrum_in(data: Sheet | Table) -> Spectrum | None:
    """The file's one long run of pairs of numbers, without the instrument's settings above and below it."""
    if isinstance(data, Table):
        return _spectrum(np.column_stack([data.numbers(c) for c in range(2)])) if _is_pair(data) else None
    grid = data.grid
    columns = np.flatnonzero(2 * np.isfinite(grid.values).sum(axis=0) > np.count_nonzero(grid.numbers > 1))
    if len(columns) == 3 and np.all(np.diff(grid.values[grid.numbers == 3, columns[0]]) == 1):
        columns = columns[1:]  # the first numbers the points
    if len(columns) != 2:
        return None
    pairs = grid.values[:, columns]
    edges = np.flatnonzero(np.diff(np.r_[0, np.isfinite(pairs[:, 0]), 0])).reshape(-1, 2)
    start, stop = max(edges.tolist(), key=lambda run: run[1] - run[0])
    is_most = stop - start >= 0.8 * np.count_nonzero(np.isfinite(pairs).all(axis=1))
    return _spectrum(pairs[start:stop]) if is_most else None


def _is_pair(table: Table) -> bool:
    return table.is_number.tolist() == [True, True]


def _spectrum(pairs: Floats) -> Spectrum | None:
    measured = np.flatnonzero(~np.isnan(pairs[:, 1]))
    if len(measured) < SHORTEST_AXIS:
        return None
    positions, values = pairs[measured[0] : measured[-1] + 1].T.copy()
    return Spectrum(positions, values) if is_ordered(positions) else None


def stacked_spectra(spectra: Mapping[Member, Spectrum], notices: list[Notice]) -> Table:
    """On the axis that most of them have. The others are interpolated, and never extrapolated."""
    commonest = Counter(each.positions.tobytes() for each in spectra.values()).most_common(1)[0][0]
    axis = np.frombuffer(commonest)
    slack = _SAME_POSITION * typical_step(axis)
    others = {member: each for member, each in spectra.items() if not _has_axis(each, axis, slack)}
    _refuse_peak_lists(others)
    shared = _shared_range(axis, others, slack)
    check_size(len(spectra), len(axis))
    rows = [_interpolated(s, axis[shared]) if m in others else s.values[shared] for m, s in spectra.items()]
    names = [f"{position:.10g}" for position in axis[shared].tolist()]
    notices = [*naming("axes_differ", list(others), low=names[0], high=names[-1]), *notices]
    summary = tr_count(
        "{count:,} spectrum, one a file · {first} to {last}",
        "{count:,} spectra, one a file · {first} to {last}",
        len(rows),
        first=names[0],
        last=names[-1],
    )
    return sample_table(list(spectra), np.array(rows), names, summary, notices)


def _has_axis(spectrum: Spectrum, axis: Floats, slack: float) -> bool:
    return len(spectrum.positions) == len(axis) and bool(np.abs(spectrum.positions - axis).max() <= slack)


def _refuse_peak_lists(spectra: Mapping[Member, Spectrum]) -> None:
    """A curve's steps change slowly. Between the peaks of a list there is nothing to interpolate."""
    for member, (positions, _) in spectra.items():
        steps = np.abs(np.diff(positions))
        if np.mean(
            np.abs(np.diff(steps)) > 0.3 * np.maximum(steps[1:], steps[:-1])
        ) > 0.4 and not _is_rounded(steps):
            raise PcadeskError(
                tr(
                    "“{name}” looks like a list of peaks, at other positions than those of the other files. "
                    "Align the peaks in one table first, or open the whole spectra.",
                    name=member.name,
                )
            )


def _is_rounded(steps: Floats) -> bool:
    """Whether the steps are uneven only because the positions were rounded, as in 1, 2, 1, 2."""
    return len(np.unique(steps.round(6))) <= 3


def _shared_range(axis: Floats, others: Mapping[Member, Spectrum], slack: float) -> np.ndarray:
    """For each position of the axis, whether every spectrum reaches it."""
    shared = np.ones(len(axis), bool)
    for member, (positions, _) in others.items():
        shared &= (axis >= positions.min() - slack) & (axis <= positions.max() + slack)
        if shared.mean() < 0.5:
            raise PcadeskError(
                tr(
                    "The spectra do not cover the same range: “{name}” runs from {low:g} to {high:g}, and "
                    "others from {start:g} to {end:g}. Open only the files that belong together.",
                    name=member.name,
                    low=positions.min(),
                    high=positions.max(),
                    start=axis.min(),
                    end=axis.max(),
                )
            )
    return shared


def _interpolated(spectrum: Spectrum, axis: Floats) -> Floats:
    order = np.argsort(spectrum.positions, kind="stable")
    return np.interp(axis, spectrum.positions[order], spectrum.values[order])
