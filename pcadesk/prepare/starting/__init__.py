"""Starting recipes: the kind of data chooses the scaling and the pre-treatments that its field would use."""

from pcadesk.data.roles import Role, Roles
from pcadesk.data.table import Table
from pcadesk.prepare.starting import counts, intensities, pixels, spectra
from pcadesk.prepare.starting.evidence import Evidence
from pcadesk.prepare.starting.kind import STANDARDISED, DataKind, StartingRecipe
from pcadesk.prepare.treatments import settled
from pcadesk.recipe import Recipe, Step

FEWEST_VARIABLES = 8  # of any kind but the general one

GENERAL = DataKind("general", "measurements", STANDARDISED, lambda evidence: True)
# The first that recognises a table has it. Genes and pixels can be numbered as wavelengths are.
KINDS = (intensities.KIND, counts.KIND, pixels.KIND, spectra.KIND, GENERAL)
STARTING_RECIPES = {kind.start.id: kind.start for kind in reversed(KINDS)}


def kind_of(table: Table, roles: Roles) -> DataKind:
    columns = roles.columns(table, Role.VARIABLE)
    if len(columns) < FEWEST_VARIABLES or table.n_rows < 2:
        return GENERAL
    evidence = Evidence(table, columns)
    return next(kind for kind in KINDS if kind.recognises(evidence))


def started(recipe: Recipe, table: Table, keep_treatments: bool = False) -> Recipe:
    """The Recipe with the scaling that the kind of its variables asks for, and the pre-treatments."""
    return kind_of(table, recipe.roles).start.applied_to(recipe, keep_treatments)


def in_force(recipe: Recipe) -> StartingRecipe | None:
    """None once the user has changed the scaling or the pre-treatments to something else."""
    own = (recipe.scale, _spelled_out(recipe.treatments))
    alike = (
        start for start in STARTING_RECIPES.values() if (start.scale, _spelled_out(start.treatments)) == own
    )
    return next(alike, None)


def _spelled_out(steps: tuple[Step, ...]) -> list[Step]:
    return [Step(step.id, settled(step)) for step in steps]
