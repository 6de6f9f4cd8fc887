"""The kind of data sets the starting recipe, in Python, on the command line and in a new project."""

import json

import numpy as np
import pytest
from scipy.ndimage import gaussian_filter

import pcadesk
from pcadesk.cli import main
from pcadesk.data.roles import Roles
from pcadesk.prepare.starting import KINDS, STARTING_RECIPES, in_force, kind_of
from pcadesk.prepare.treatments import spelled
from pcadesk.project.changes.assignments import blank_project, new_project, start_with, use_starting_recipe
from pcadesk.recipe import Recipe, Step
from tests.places import case
from tests.prepare.studies import study

RNG = np.random.default_rng(1)
MEANS = np.outer(RNG.uniform(0.3, 3, 12), RNG.lognormal(3, 2, 700))
COUNTS = RNG.negative_binomial(8, 8 / (8 + MEANS)).astype(float)
CURVES = gaussian_filter(RNG.normal(size=(20, 120)), (0, 8))
PICTURES = np.rint(np.clip(128 + 300 * gaussian_filter(RNG.normal(size=(30, 20, 16)), (0, 1.2, 1.2)), 0, 255))
RATINGS = np.clip(np.rint(3 + RNG.normal(size=(90, 1)) + RNG.normal(size=(90, 100))), 1, 5)
SPECIES = RNG.poisson(RNG.lognormal(0, 2, 220), (50, 220)).astype(float)
SYMBOLS = ["".join(RNG.choice(list("ABCDEFGHK"), 4)) + str(n % 9) for n in range(700)]
TRENDS = 100 * RNG.lognormal(size=(30, 1)) * np.linspace(1, 2, 60)
OXIDES = ["SiO2", "TiO2", "Al2O3", "FeOt", "MgO", "CaO", "Na2O", "LOI"]
ROCKS = np.random.default_rng(0).dirichlet(np.full(8, 5), 30)


def table(values, names, first=1, step=1):
    values = values.reshape(len(values), -1)
    if isinstance(names, str):
        names = [names.format(first + step * n) for n in range(values.shape[1])]
    return pcadesk.Table.of_stores([values], names)


TABLES = {
    "counts by Ensembl id": ("counts", table(COUNTS, "ENSG{:011}")),
    "counts by symbol": ("counts", table(COUNTS, SYMBOLS)),
    "counts by number": ("counts", table(COUNTS, "{}", 1000, 3)),
    "counts around unseen genes": (
        "counts",
        table(np.hstack([COUNTS, np.zeros((12, 6000)), COUNTS]), "ENSG{:011}"),
    ),
    "counts by lineage": ("counts", table(COUNTS, "k__Bacteria; s__{}")),
    "logarithms of counts": ("general", table(np.log2(COUNTS + 1), "ENSG{:011}")),
    "peak areas": ("general", table(np.rint(1000 * MEANS * RNG.lognormal(size=MEANS.shape)), "FT{:04}")),
    "peaks by mass and time": ("intensities", table(1000 * MEANS, "{}.125/4.25", 100)),
    "logarithms of peaks": ("general", table(np.log2(1000 * MEANS), "{}.125/4.25", 100)),
    "species": ("species", table(SPECIES, "sp{}")),
    "species by Latin name": ("species", table(SPECIES, "Carex flava {}")),
    "species with an empty site": (
        "general",
        table(SPECIES * (np.arange(len(SPECIES)) > 0)[:, None], "sp{}"),
    ),
    "peaks with zeros": ("peaks", table(1000 * MEANS * (MEANS > 3), "{}.125/4.25", 100)),
    "oxides": ("composition", table(100 * ROCKS, OXIDES)),
    "oxides that are no whole": ("general", table(40 * ROCKS, OXIDES)),
    "oxides with a negative loss": ("general", table(100 * ROCKS - 50 * np.eye(30, 8, 7), OXIDES)),
    "unnamed species": ("general", table(SPECIES, "V{}")),
    "survey": ("general", table(RATINGS, "Q{}")),
    "survey numbered like an axis": ("general", table(RATINGS, "V{}", 101)),
    "whole numbers": ("general", table(RNG.integers(0, 256, (40, 784)).astype(float), "x{}")),
    "every other variable": ("general", table(MEANS[:, :60], "x{}", 0, 2)),
    "unrelated amounts": ("general", table(np.rint(RNG.lognormal(3, 3, (8, 700))), "V{}")),
    "years": ("general", table(np.rint(TRENDS), "{}", 1960)),
    "every other year": ("general", table(TRENDS, "{}", 1900, 2)),
    "named years": ("general", table(TRENDS, "year_{}", 1960)),
    "spectra": ("spectra", table(CURVES, "{}", 1100, 2)),
    "falling spectra": ("spectra", table(CURVES, "{} cm-1", 4000, -4)),
    "noisy spectra at rounded wavenumbers": (
        "spectra",
        table(CURVES + MEANS[0, :120] % 1, [str(round(428 + 1.34 * n)) for n in range(120)]),
    ),
    "unnamed spectra": ("spectra", table(CURVES, "V{}")),
    "spectra of photon counts": ("spectra", table(RNG.poisson(99 * np.exp(6 * CURVES)) * 1.0, "{}", 200, 2)),
    "named pixels": ("pixels", table(PICTURES, "pixel{}")),
    "unnamed pixels": ("pixels", table(PICTURES, "Column {}")),
    "pixels from 0 to 1": ("pixels", table(PICTURES / 255, "{}", 0)),
}
GENES = TABLES["counts by Ensembl id"][1]


@pytest.mark.parametrize("name", TABLES)
def test_the_kind_is_recognised(name):
    kind, data = TABLES[name]
    assert kind_of(data, Roles()).id == kind


@pytest.mark.parametrize("cell", [0.0, np.nan, np.inf, 1e300])
@pytest.mark.parametrize("names", ["ENSG{:011}", "V{}"])
def test_a_table_that_says_nothing_is_of_no_kind(names, cell):
    assert kind_of(table(np.full((3, 600), cell), names), Roles()).id == "general"


def test_ignoring_every_other_column_makes_no_axis():
    ignored = dict.fromkeys(range(1, 60, 2), "ignored")
    assert pcadesk.fit(table(MEANS[:, :60], "{}", 101), roles=ignored).recipe.scale == "standardize"


RULE = [
    ({}, "center", ["log_cpm", "top"]),
    ({"treat": "sqrt"}, "center", ["sqrt"]),
    ({"treat": "none"}, "center", []),
    ({"scale": "center"}, "center", []),
    ({"scale": "standardize", "treat": "sqrt"}, "standardize", ["sqrt"]),
]


@pytest.mark.parametrize(("given", "scale", "steps"), RULE)
def test_what_is_given_overrules_the_kind(given, scale, steps, tmp_path, capsys):
    data, saved = tmp_path / "a.csv", tmp_path / "a.pcadesk"
    pcadesk.write_table(GENES, data)
    options = [word for name, value in given.items() for word in (f"--{name}", value)]
    assert main(["reduce", str(data), "--save", str(saved), *options]) == 0
    assert ("look like sequencing counts" in capsys.readouterr().err) == ("scale" not in given)
    assert main(["reduce", str(saved), "-k", "2", "--save", str(tmp_path / "b.pcadesk")]) == 0
    for result in (pcadesk.fit(GENES, **given), pcadesk.load(saved), pcadesk.load(tmp_path / "b.pcadesk")):
        assert (result.recipe.scale, list(map(spelled, result.recipe.treatments))) == (scale, steps)


def test_a_bare_array_is_standardised():
    assert pcadesk.fit(CURVES).recipe.scale == "standardize"


def test_a_pasted_table_gets_its_starting_recipe_unless_another_was_chosen():
    assert in_force(start_with(GENES)(blank_project()).recipe).id == "counts"
    assert start_with(GENES)(blank_project().with_recipe(scale="pareto")).recipe.scale == "pareto"


def test_a_recipe_shows_which_starting_recipe_is_in_force():
    assert all(in_force(kind.start.applied_to(Recipe())) is kind.start for kind in KINDS)
    steps = (Step("log_cpm"), Step("top", {"n": 500}))
    assert in_force(Recipe(scale="center", treatments=steps)) is STARTING_RECIPES["counts"]
    assert in_force(Recipe(scale="center", treatments=steps[:1])) is None


def test_the_first_component_of_counts_is_the_condition_and_not_the_library():
    means = MEANS * np.where(np.outer(np.arange(12) % 2, np.arange(700) % 10 == 0), 4, 1)
    project = new_project(table(np.random.default_rng(0).poisson(means) * 1.0, "ENSG{:011}"))
    assert in_force(project.recipe).id == "counts"
    assert abs(np.corrcoef(pcadesk.fit(project.table).scores[:, 0], np.arange(12) % 2)[0, 1]) > 0.98


def test_counts_give_the_numbers_of_edger():
    wanted = json.loads((case("marioni") / "expected.json").read_text("utf-8"))["counts"]["log_cpm"]
    data = pcadesk.read_table(case("marioni") / "data.csv")
    result = pcadesk.fit(data)
    assert (result.variable_columns - 3).tolist() == wanted["top_columns"]
    np.testing.assert_allclose(result.eigenvalues[:5], wanted["pca"]["eigenvalues"][:5], rtol=1e-10)
    np.testing.assert_allclose(result.project(data).scores, result.scores, atol=1e-9)


@pytest.mark.parametrize(
    ("name", "offer"),
    [
        ("unnamed species", "species"),
        ("oxides that are no whole", "composition"),
        ("survey", None),
        ("species", None),
    ],
)
def test_a_likely_kind_is_offered(name, offer):
    notices = pcadesk.fit(TABLES[name][1]).notices
    assert next((notice.params["start"] for notice in notices if "start" in notice.params), None) == offer


@pytest.mark.parametrize(
    ("lacking", "steps"),
    [
        ((), "blank_ratio detected drift qc_rsd zeros log"),
        (("Batch", "Injection order"), "blank_ratio detected qc_rsd zeros log"),
    ],
)
def test_the_recipe_for_qcs_has_the_steps_that_the_table_allows(lacking, steps):
    data = pcadesk.Table.of({name: cells for name, cells in study()[0].items() if name not in lacking})
    assert "20 QC samples and 2 blanks" in str(pcadesk.fit(data).notices[-1])
    recipe = use_starting_recipe(STARTING_RECIPES["controls"])(new_project(data)).recipe
    assert [step.id for step in recipe.treatments] == steps.split()
    assert in_force(recipe).id == "controls"
