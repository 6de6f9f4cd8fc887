"""Intensities of peaks and proteins. Without logarithms, the richest sample makes the first component."""

import re

import numpy as np

from pcadesk.base.translation import tr
from pcadesk.data.annotations import annotation_names
from pcadesk.data.table import Table
from pcadesk.notices import Notice
from pcadesk.prepare.starting.evidence import Evidence
from pcadesk.prepare.starting.kind import DataKind, StartingRecipe
from pcadesk.prepare.treatments.quality.controls import BLANK, QC
from pcadesk.prepare.treatments.quality.drift import can_correct
from pcadesk.prepare.treatments.quality.filters import FEWEST_QCS
from pcadesk.recipe import Step

PEAK = re.compile(r"\d+\.\d+\w{0,3}[/@_]\d+\.\d+.{0,4}|M\d+T\d+(?:_\d+)?")  # a retention time and a mass
_OF_MASS_SPECTRA = re.compile(r"(?i).*\bm/?z\b.*|mzmed|pepmass|protein ids|entry name")
_FEWEST_PEAKS = 20  # where only the control samples suggest a peak table


def _are_intensities(evidence: Evidence) -> bool:
    """Large and positive values, which are no logarithms yet."""
    has_masses = any(map(_OF_MASS_SPECTRA.fullmatch, annotation_names(evidence.table)))
    is_named = has_masses or evidence.share_named(PEAK) >= 0.5
    if not (
        is_named
        or (evidence.width >= _FEWEST_PEAKS and _has_qcs(evidence.table) and evidence.roughness > 0.3)
    ):
        return False
    found = evidence.values[evidence.values > 0]
    return bool(found.size and np.median(found) > 100 and evidence.least >= 0)


def _has_qcs(table: Table) -> bool:
    return int(QC.rows(table, {}).sum()) >= FEWEST_QCS


def _has_blanks(table: Table) -> bool:
    return bool(BLANK.rows(table, {}).any())


def offer(evidence: Evidence) -> Notice | None:
    """It is not applied unasked, since people look at the QCs and the batches first."""
    table = evidence.table
    if evidence.width < _FEWEST_PEAKS or not (_has_qcs(table) or _has_blanks(table)) or evidence.least < 0:
        return None
    qcs, blanks = (int(np.count_nonzero(control.rows(table, {}))) for control in (QC, BLANK))
    found = {"qcs": qcs * _has_qcs(table), "blanks": blanks, "drift": can_correct(table)}
    return Notice("offer_controls", found | {"start": CLEANED.id})


_WITH_ZEROS = (Step("detected"), Step("zeros"), Step("log"))
KIND = DataKind(
    "intensities",
    tr("the intensities of peaks or proteins"),
    StartingRecipe(
        "intensities", tr("Peak intensities"), tr("logarithms, centred"), "center", (Step("log"),)
    ),
    lambda evidence: _are_intensities(evidence) and evidence.least > 0,
)
WITH_ZEROS = DataKind(
    "peaks",
    tr("the intensities of peaks or proteins, with zeros"),
    StartingRecipe(
        "peaks",
        tr("Peaks with zeros"),
        tr("zeros as not detected, seldom detected peaks removed, logarithms, centred"),
        "center",
        _WITH_ZEROS,
    ),
    _are_intensities,
)
CLEANED = StartingRecipe(
    "controls",
    tr("Peaks with QCs"),
    tr(
        "the same, filtered by blanks and quality-control samples and corrected for drift, as the table "
        "allows"
    ),
    "center",
    (Step("blank_ratio"), _WITH_ZEROS[0], Step("drift"), Step("qc_rsd"), *_WITH_ZEROS[1:]),
    {"blank_ratio": _has_blanks, "drift": can_correct, "qc_rsd": _has_qcs},
)
