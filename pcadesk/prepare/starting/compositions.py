"""Parts of a whole, such as the oxides of a rock. Their constant sum forces them to correlate."""

import re

import numpy as np

from pcadesk.base.translation import tr
from pcadesk.notices import Notice
from pcadesk.prepare.starting.evidence import Evidence
from pcadesk.prepare.starting.kind import DataKind, StartingRecipe
from pcadesk.recipe import Step

_OXIDE = re.compile(
    r"(?i)(?:(?:Si|Ti|Zr|C)O2|(?:Al|Fe|Cr|B)2O3|(?:Fe|Mn|Mg|Ca|Ba|Sr|Ni|Pb|Zn|Cu)O|(?:Na|K|Li|H)2O|P2O5|SO3|LOI)"
    r"(?:t|tot|total)?(?:[\W_].*|wt.*)?"
)
_FEWEST_OXIDES = 6


def _recognises(evidence: Evidence) -> bool:
    """Oxides alone, which add up to about 100%."""
    if evidence.share_named(_OXIDE) < 0.8 or evidence.least < 0:
        return False
    return bool(85 <= np.median(evidence.values.sum(axis=1)) <= 110)


def offer(evidence: Evidence) -> Notice | None:
    """Beside other measurements, only the user knows which columns are parts."""
    has_oxides = round(evidence.share_named(_OXIDE) * len(evidence.names)) >= _FEWEST_OXIDES
    return (
        Notice("offer_composition", {"start": KIND.start.id}) if has_oxides and evidence.least >= 0 else None
    )


KIND = DataKind(
    "composition",
    tr("the parts of a composition"),
    StartingRecipe(
        "composition",
        tr("Compositions"),
        tr("zeros as not detected, centred log-ratios, centred"),
        "center",
        (Step("zeros", {"share": 0.65}), Step("clr")),
    ),
    _recognises,
)
