"""Spectra: curves along an axis. Standardising would give a noisy wavelength the weight of a peak."""

import numpy as np

from pcadesk.base.arrays import Floats
from pcadesk.base.translation import tr
from pcadesk.data.guessing.axis import axis_positions, typical_step
from pcadesk.data.guessing.channels import FEWEST_CHANNELS, are_curves
from pcadesk.prepare.starting.evidence import Evidence
from pcadesk.prepare.starting.kind import CENTRED, DataKind


def _recognises(evidence: Evidence) -> bool:
    if not any(map(str.isdigit, evidence.names[len(evidence.names) // 2])):
        return False
    table, between = evidence.table, np.arange(evidence.columns[0], evidence.columns[-1] + 1)
    # With the ignored columns, or every other item of a survey would have the steps of an instrument.
    axis = axis_positions([table.names[column] for column in between[table.is_number[between]].tolist()])
    if axis is None:
        return evidence.width >= FEWEST_CHANNELS and _are_numbered_curves(evidence)
    has_unit = not evidence.names[0][-1].isdigit()
    if (_are_years(axis) and not has_unit) or evidence.are_ratings:
        return False
    are_items = evidence.names[0][0].isalpha() and 0 <= axis.min() < 100 and not np.any(axis % 1)
    return has_unit or (_is_measured(axis) and not are_items) or evidence.roughness < 0.25


def _are_numbered_curves(evidence: Evidence) -> bool:
    if evidence.numbering is None or _are_years(evidence.numbering) or evidence.are_ratings:
        return False
    return are_curves(evidence.values)


def _are_years(axis: Floats) -> bool:
    return bool(axis.min() >= 1700 and axis.max() <= 2100 and not np.any(axis % 1))


def _is_measured(axis: Floats) -> bool:
    """Whether the steps are an instrument's. Items are numbered in ones, and sorted ids at random."""
    steps = np.abs(np.diff(axis))
    is_steady = np.mean(np.abs(np.diff(steps)) <= 0.25 * steps[1:]) >= 0.8
    is_even = np.abs(axis - np.linspace(axis[0], axis[-1], len(axis))).max() <= 1
    is_rounded = is_even and len(axis) >= FEWEST_CHANNELS and steps.mean() > 1.1  # steps of 1.3 give 1, 1, 2
    return bool(is_rounded or (is_steady and typical_step(axis) != 1))


KIND = DataKind("spectra", tr("spectra"), CENTRED, _recognises)
