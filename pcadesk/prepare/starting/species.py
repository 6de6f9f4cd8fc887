"""Species by site. Standardising would give a species that was seen once the weight of a dominant one."""

import re

import numpy as np

from pcadesk.base.translation import tr
from pcadesk.notices import Notice
from pcadesk.prepare.starting.evidence import Evidence
from pcadesk.prepare.starting.kind import DataKind, StartingRecipe
from pcadesk.recipe import Step

_TAXON = re.compile(
    r"[A-Z](?:[a-z]{2,}|\.)[ ._]?(?<=[ ._])"
    r"(?:[a-z]{2,}(?:us|a|um|is|ae|i|ans|ens|des|or|x)|spp?\d*)(?:[ ._].*)?"
    r"|[A-Z][a-z]+(?:idae|inae|aceae|ptera)|(?i:(?:sp|spp|species|taxon)[ _.]?\d+)"
)
_ITEM = re.compile(r"(?i)(?:q|item|word|day|week)[ _.]?\d+.*|.*\?|.{50,}|[\d\W]+")
_ROWS = 100
_FEWEST_COVERS = 25  # columns, where they hold fractions


def _are_sparse(evidence: Evidence) -> bool:
    return (
        0.25 <= np.mean(evidence.values == 0) < 1 and not evidence.table.value_labels and evidence.least >= 0
    )


def _is_of_one_kind(evidence: Evidence) -> bool:
    """A table of measurements and flags has gaps, or many columns that are never zero."""
    rows = evidence.matrix.sample(np.ones(evidence.table.n_rows, bool), _ROWS)
    return bool(np.isnan(rows).mean() < 0.01 and (rows > 0).all(axis=0).mean() <= 0.25)


def _recognises(evidence: Evidence) -> bool:
    """A site with no species has no shares, and it is for the user to leave it out."""
    if evidence.share_named(_TAXON) < 0.6 or not _are_sparse(evidence):
        return False
    matrix = evidence.matrix
    return all((matrix.read(span) > 0).any(axis=1).all() for span in matrix.spans())


def offer(evidence: Evidence) -> Notice | None:
    """Under names such as `Achimill`, the sign is that most of the columns are found in few rows."""
    values = evidence.values
    are_rare = np.mean(np.mean(values > 0, axis=0) <= 0.4) >= 0.35 and evidence.share_named(_ITEM) < 0.5
    are_counts = np.mean(values.max(axis=0) > 1) >= 0.4 and (
        evidence.share_whole == 1 or evidence.width >= _FEWEST_COVERS
    )
    is_likely = (are_rare and are_counts and _is_of_one_kind(evidence)) or evidence.share_named(_TAXON) >= 0.4
    return Notice("offer_species", {"start": KIND.start.id}) if is_likely and _are_sparse(evidence) else None


KIND = DataKind(
    "species",
    tr("the abundances of species"),
    StartingRecipe("species", tr("Species counts"), tr("Hellinger, centred"), "center", (Step("hellinger"),)),
    _recognises,
)
