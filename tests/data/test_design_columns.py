import numpy as np
import pytest

from pcadesk.data.guessing.roles import guess_roles
from pcadesk.data.roles import Role
from pcadesk.data.table import Table
from pcadesk.formats.read import read_pasted
from pcadesk.prepare.starting import kind_of

ROWS = 24
MEASURED = {name: np.random.default_rng(n).random(ROWS) for n, name in enumerate(["pH", "Ca", "Mg", "Na"])}
EAST, NORTH = np.random.default_rng(9).integers(0, 9000, (2, ROWS)) + np.array([[512_000], [8_410_000]])
GROUPS = {"Tissue": ["tumour", "normal", "stroma"] * 8}


def left_out(columns):
    table = Table.of(columns)
    roles = guess_roles(table)
    return {
        table.names[c]: why for c, why in roles.reasons.items() if roles.of(table, c) is not Role.VARIABLE
    }


@pytest.mark.parametrize(
    ("columns", "reason"),
    [
        ({"is_cancer": [1, 0, 0] * 8}, "group_flag"),
        ({"Tumour": [1, 0, 0] * 8}, "group_flag"),
        ({"Tumour": [1, 0, 0] * 7 + [1, 1, 0]}, None),
        ({"Feathers": [1, 0, 0] * 8}, None),
        ({"No.": [*range(1, 15), *range(1, 11)]}, "running_number"),
        ({"Leaf number": [3, 1, 2, 5, 4, 6] * 4}, None),
        ({"Dose": [*range(1, 13)] * 2}, None),
        ({"coord_x": EAST, "coord_y": NORTH}, "numeric_place"),
        ({"X": EAST, "Y": NORTH}, "numeric_place"),
        ({"x": np.repeat([0, 5, 10, 15], 6), "y": [0, 5, 10, 15, 20, 25] * 4}, "numeric_place"),
        ({"x": MEASURED["Ca"] + 3, "y": MEASURED["pH"] ** 2}, None),
        ({f"pos_{axis}{n}": EAST + n for axis in "xy" for n in range(3)}, None),
    ],
)
def test_a_column_among_measurements_leaves_the_fit_only_if_its_name_and_its_values_agree(columns, reason):
    after = {name.lower() + "_later": values**2 for name, values in MEASURED.items()}
    assert left_out(GROUPS | MEASURED | columns | after) == (dict.fromkeys(columns, reason) if reason else {})


@pytest.mark.parametrize("pattern", ["{}", "V{}", "wl{}"])
def test_reference_values_beside_numbered_channels_are_supplementary(pattern):
    rng, axis = np.random.default_rng(0), np.linspace(0, 1, 120)
    peaks = np.exp(-(((axis - np.array([[0.3], [0.7]])) / 0.1) ** 2))
    spectra = rng.uniform(1, 2, (ROWS, 2)) @ peaks + rng.normal(0, 0.02, (ROWS, 120))
    names = [pattern.format(n) for n in range(120)]
    table = Table.of(
        {"Brix": 20 * MEASURED["pH"], **dict(zip(names, spectra.T, strict=True)), "N2": MEASURED["Ca"]}
    )
    roles = guess_roles(table)
    assert roles.columns(table, Role.SUPPLEMENTARY).tolist() == [0, 121]
    assert kind_of(table, roles).id == "spectra"
    noise = dict(zip(names, rng.random((120, ROWS)), strict=True))
    assert left_out({"Brix": MEASURED["pH"], **noise}) == {"Brix": "beside_features"}


def last_column(name, cells):
    rows = [f"{n}.5\t{n * n % 7}.1\t2.{n}\t3.{n}\t1.{n}\t4.{n}\t{cell}" for n, cell in enumerate(cells)]
    return read_pasted("\n".join([f"a\tb\tc\td\te\tf\t{name}", *rows]))


@pytest.mark.parametrize(("name", "cells"), [("Well", "1E2 1E3 2E2 2E10"), ("Source", "1E2 1E3 1E4 1F2 1E5")])
def test_a_well_is_no_power_of_ten(name, cells):
    assert last_column(name, cells.split()).cells(6).tolist() == cells.split()


def test_a_power_of_ten_is_no_well():
    assert last_column("CFU", ["1E2", "3E3", "2E2", "5E4"]).numbers(6).tolist() == [100, 3000, 200, 50000]


def test_a_year_of_two_digits_is_no_missing_code():
    years = [98, 99, 0, 1, 2, 3] * 5
    assert last_column("Year", years).numbers(6).tolist() == years


def test_covariates_before_coded_features_are_supplementary_but_gene_symbols_are_not():
    values = np.random.default_rng(0).random((300, ROWS))
    assert left_out({"BMI": values[0]} | {f"OTU{n}": row for n, row in enumerate(values)}) == {
        "BMI": "beside_features"
    }
    symbols = [f"AB{n}" if n % 4 else "AB" + "C" * n for n in range(300)]
    assert left_out(dict(zip(symbols, values, strict=True))) == {}


MANY = {
    name: np.random.default_rng(n).random(60) + 1
    for n, name in enumerate(["Fe", "Ca", "Mg", "Na", "Zn", "Cu"])
}
FE, DOWN = MANY["Fe"], np.arange(60) ** 1.5


@pytest.mark.parametrize(
    ("columns", "reason"),
    [
        ({"log(Fe)": np.log10(FE)}, "recoded_copy"),
        ({"lnFe": np.log(FE), "Ca_squared": MANY["Ca"] ** 2, "SqrtMg": MANY["Mg"] ** 0.5}, "recoded_copy"),
        ({"logFe": np.log(FE[::-1])}, None),
        ({"eFe": FE[::-1] / 9, "Sigma (of Ca)": MANY["Zn"][::-1] / 9}, "companion"),
        ({"eFe": FE[::-1] - 1.5, "eCa": MANY["Zn"][::-1] - 1.5}, None),
        ({"ci_low": MANY["Cu"] - FE / 9, "ci_high": MANY["Cu"] + MANY["Zn"] / 9}, "companion"),
        ({"Lower limit": FE[::-1] + 5, "Upper limit": MANY["Zn"][::-1] + 9}, None),
        ({"n_traps": np.rint(FE[::-1] * 9)}, "unlike_measurements"),
        ({"Sample size": np.rint(FE[::-1] * 400)}, "companion"),
        ({"Core depth": DOWN, "Median age": 90 + DOWN**1.2}, "numeric_place"),
        ({"Water depth": 40 * FE[::-1]}, None),
        ({"xl93": 890_000 + 9e3 * FE, "yl93": 6_240_000 + 9e3 * MANY["Zn"][::-1]}, "numeric_place"),
        ({"Sampling weight": FE[::-1]}, "bookkeeping"),
        ({"Weight": 50 * FE[::-1]}, None),
        (
            {name: np.argsort(FE) % 4 == at for at, name in enumerate(["spring", "summer", "fall"])},
            "numeric_group",
        ),
    ],
)
def test_columns_that_follow_from_the_measurements_or_place_them(columns, reason):
    found = left_out(MANY | {name: np.array(values, float) for name, values in columns.items()})
    assert found == (dict.fromkeys(columns, reason) if reason else {})


def test_what_follows_the_lineages_of_a_bar_plot_describes_the_samples():
    counts = np.random.default_rng(3).poisson(40, (24, 60)).astype(float)
    names = ["Unassigned;__", *(f"d__Bacteria;p__Phylum{chr(97 + n)}" for n in range(23))]
    assert left_out(dict(zip(names, counts, strict=True)) | {"Feed": FE}) == {"Feed": "beside_features"}


def test_rare_counts_and_columns_of_ranks_all_stay():
    rare = {name: np.eye(60)[0] * size for size, name in enumerate(["Zotu10", "Zotu102", "Zotu10r"], 1)}
    assert "recoded_copy" not in left_out(MANY | rare).values()
    domains = ["education", "health", "housing", "access", "crime", "income"]
    ranks = {name: np.argsort(values) + 1.0 for name, values in zip(domains, MANY.values(), strict=True)}
    assert left_out({"zone": [f"S{at}" for at in range(60)]} | ranks) == {}


def test_one_wild_row_or_a_small_correction_makes_no_copy():
    wild = {name: np.r_[9e4, MANY[source][1:]] for name, source in (("U", "Fe"), ("Lu", "Zn"))}
    energies = {"energy": 3000 * FE[::-1], "energy_scf": 3000 * FE[::-1] + MANY["Zn"]}
    assert "recoded_copy" not in left_out(MANY | wild | energies).values()


@pytest.mark.parametrize("statistics", [("mean", "sd"), ("mean", "sd", "max")])
def test_a_deviation_is_a_feature_only_among_further_statistics(statistics):
    random = np.random.default_rng(1)
    columns = {f"{part}_{each}": random.random(60) for part in ("head", "wing", "leg") for each in statistics}
    errors = ["head_sd", "wing_sd", "leg_sd"] if len(statistics) == 2 else []
    assert left_out(columns) == dict.fromkeys(errors, "companion")


def test_counts_before_their_total_stay():
    counts = np.random.default_rng(2).poisson([[45], [8], [5], [20]], (4, 60)).astype(float)
    points = dict(zip(["attacks", "kills", "aces", "faults"], counts, strict=True))
    assert left_out(points | {"team_total_points": counts.sum(axis=0)} | MANY) == {
        "team_total_points": "summary_column"
    }


def test_values_on_either_side_of_a_million_are_no_coordinates():
    offsets = dict.fromkeys(MANY, 999_900) | {"Cu": 1_000_100}
    assert left_out({name: values + offsets[name] for name, values in MANY.items()}) == {}
