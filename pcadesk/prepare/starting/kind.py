"""The form in which a kind of data and its starting recipe are declared."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from pcadesk.prepare.starting.evidence import Evidence
from pcadesk.recipe import Recipe, Step


@dataclass(frozen=True)
class StartingRecipe:
    """No two have the same settings, so that a Recipe shows which one is in force."""

    id: str
    title: str
    help: str
    scale: str
    treatments: tuple[Step, ...] = ()

    def applied_to(self, recipe: Recipe, keep_treatments: bool = False) -> Recipe:
        steps = recipe.treatments if keep_treatments else self.treatments
        return replace(recipe, scale=self.scale, treatments=steps)


@dataclass(frozen=True)
class DataKind:
    id: str
    noun: str  # follows "The variables look like "
    start: StartingRecipe
    recognises: Callable[[Evidence], bool]


STANDARDISED = StartingRecipe(
    "standardised", "Measurements", "standardised, so that their units do not matter", "standardize"
)
CENTRED = StartingRecipe("centred", "Spectra or pixels", "centred only", "center")
