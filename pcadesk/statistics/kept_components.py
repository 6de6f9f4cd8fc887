"""How many components a fit keeps, and why."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from pcadesk.methods.fit import Fit
from pcadesk.notices import Notice
from pcadesk.prepare.problems import Remediable
from pcadesk.recipe import DEFAULT_SHARE, Recipe
from pcadesk.statistics.retention import reaching


@dataclass(frozen=True)
class KeptComponents:
    count: int
    rule: Literal["given", "variance"]
    reason: str  # follows "3 components were kept, "


def kept_components(fit: Fit, recipe: Recipe) -> KeptComponents:
    decomposition = fit.decomposition
    if recipe.components is None:
        share = recipe.variance or DEFAULT_SHARE
        count = reaching(decomposition.squares / decomposition.total, share)
        return KeptComponents(count, "variance", f"the fewest that reach {100 * share:g}% of the variance")
    if recipe.components > decomposition.rank:
        rank = decomposition.rank
        sizes = {"rows": decomposition.count, "variables": int(np.count_nonzero(decomposition.lengths))}
        asked = {"asked": recipe.components, "rank": rank, "recipe": {"components": rank}}
        raise Remediable(Notice("too_many_components", sizes | asked))
    return KeptComponents(int(recipe.components), "given", "as chosen")
