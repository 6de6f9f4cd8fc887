"""Starting recipes: the kind of data chooses the scaling and the pre-treatments that its field would use."""

from pcadesk.base.translation import tr
from pcadesk.data.roles import Role, Roles
from pcadesk.data.table import Table
from pcadesk.notices import Notice
from pcadesk.prepare.starting import compositions, counts, intensities, pixels, species, spectra
from pcadesk.prepare.starting.evidence import Evidence
from pcadesk.prepare.starting.kind import STANDARDISED, DataKind, StartingRecipe
from pcadesk.prepare.treatments import settled
from pcadesk.recipe import Recipe, Step, uses_controls

FEWEST_VARIABLES = 8  # of any kind but the general one

GENERAL = DataKind("general", tr("measurements"), STANDARDISED, lambda evidence: True)
# The first that recognises a table has it. Genes and pixels can be numbered as wavelengths are.
KINDS = (
    intensities.KIND,
    intensities.WITH_ZEROS,
    counts.KIND,
    compositions.KIND,
    species.KIND,
    pixels.ONE_PICTURE,
    pixels.KIND,
    spectra.KIND,
    GENERAL,
)
STARTING_RECIPES = {kind.start.id: kind.start for kind in reversed(KINDS)} | {
    intensities.CLEANED.id: intensities.CLEANED
}


def kind_of(table: Table, roles: Roles) -> DataKind:
    columns = roles.columns(table, Role.VARIABLE)
    if len(columns) < FEWEST_VARIABLES or table.n_rows < 2:
        return GENERAL
    evidence = Evidence(table, columns)
    return next(kind for kind in KINDS if kind.recognises(evidence))


def offered(kind: DataKind, table: Table, recipe: Recipe) -> Notice | None:
    """A starting recipe that the table may want, and that is not sure enough to be applied unasked."""
    evidence = Evidence(table, recipe.roles.columns(table, Role.VARIABLE))
    is_plain = kind is GENERAL and not recipe.treatments and evidence.width >= FEWEST_VARIABLES
    is_peaks = kind in (intensities.KIND, intensities.WITH_ZEROS) and not uses_controls(recipe)
    offers = [intensities.offer] * (is_plain or is_peaks) + [compositions.offer, species.offer] * is_plain
    return next(filter(None, (offer(evidence) for offer in offers)), None)


def started(recipe: Recipe, table: Table, keep_treatments: bool = False) -> Recipe:
    """The Recipe with the scaling that the kind of its variables asks for, and the pre-treatments."""
    return kind_of(table, recipe.roles).applied_to(recipe, keep_treatments)


def in_force(recipe: Recipe) -> StartingRecipe | None:
    """None once the user has changed the scaling or the pre-treatments to something else."""
    own = (recipe.scale, _spelled_out(recipe.treatments))
    ids = {step.id for step in recipe.treatments}
    alike = (
        start
        for start in STARTING_RECIPES.values()
        if (start.scale, _spelled_out(start.steps_with(ids))) == own
    )
    return next(alike, None)


def _spelled_out(steps: tuple[Step, ...]) -> list[Step]:
    return [Step(step.id, settled(step)) for step in steps]
