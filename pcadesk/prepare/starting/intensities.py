"""Intensities of peaks and proteins. Without logarithms, the richest sample makes the first component."""

import re

import numpy as np

from pcadesk.data.annotations import annotation_names
from pcadesk.prepare.starting.evidence import Evidence
from pcadesk.prepare.starting.kind import DataKind, StartingRecipe
from pcadesk.recipe import Step

PEAK = re.compile(r"\d+\.\d+\w{0,3}[/@_]\d+\.\d+.{0,4}|M\d+T\d+(?:_\d+)?")  # a retention time and a mass
_OF_MASS_SPECTRA = re.compile(r"(?i).*\bm/?z\b.*|mzmed|pepmass|protein ids|entry name")


def _recognises(evidence: Evidence) -> bool:
    """Large and positive values, which are no logarithms yet."""
    has_masses = any(map(_OF_MASS_SPECTRA.fullmatch, annotation_names(evidence.table)))
    if not (has_masses or evidence.share_named(PEAK) >= 0.5):
        return False
    found = evidence.values[:, evidence.values.any(axis=0)]
    return bool(found.size and found.min() > 0 and np.median(found) > 100)


KIND = DataKind(
    "intensities",
    "the intensities of peaks or proteins",
    StartingRecipe("intensities", "Peak intensities", "logarithms, centred", "center", (Step("log"),)),
    _recognises,
)
