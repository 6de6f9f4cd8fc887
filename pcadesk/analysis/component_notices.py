"""The notices that depend on the kept components, and not on the Fit alone."""

from collections.abc import Callable, Collection, Iterator
from itertools import compress

from pcadesk.fitting.basis import Basis
from pcadesk.fitting.fit import Fit
from pcadesk.notices import Notice, about_names
from pcadesk.recipe import Recipe
from pcadesk.statistics.composite import Composite
from pcadesk.statistics.retention.kaiser import kaiser_count


def lost_names(recipe: Recipe, borne: Collection[str]) -> Iterator[Notice]:
    if lost := [name.text for name in recipe.names if name.text not in borne]:
        yield Notice("lost_names", {"names": lost})


def negative_weights(
    recipe: Recipe, composite: Callable[[], Composite], names: list[str]
) -> Iterator[Notice]:
    if recipe.composite and (against := list(compress(names, composite().is_negative))):
        yield Notice("negative_weights", about_names(against))


def unlike_spss(fit: Fit, basis: Basis, recipe: Recipe) -> Iterator[Notice]:
    """Where SPSS was chosen, and its other defaults would give other numbers."""
    if recipe.convention != "spss":
        return
    is_automatic = not (recipe.components or recipe.variance)
    keeps_others = is_automatic and kaiser_count((fit.trial or fit).decomposition, fit.categories) != basis.k
    drops_rows = len(fit.prepared.stage.filled) > 0
    if keeps_others or drops_rows:
        yield Notice("unlike_spss", {"keeps_others": keeps_others, "drops_rows": drops_rows})
