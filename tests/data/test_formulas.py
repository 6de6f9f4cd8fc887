"""Formula columns: their arithmetic, and how they follow edits, files and new rows."""

import numpy as np
import pytest

import pcadesk
from pcadesk import PcadeskError, Table
from pcadesk.cli import main
from pcadesk.data.formulas.columns import formula_text
from pcadesk.project.archive.file import load_project, save_project
from pcadesk.project.changes import editing
from pcadesk.project.changes.assignments import new_project
from pcadesk.project.changes.formulas import add_formula, change_formula
from pcadesk.project.changes.reload import reloaded
from tests.analysis.cases import close

LA, YB = np.array([30.0, 12, 8, 50]), np.array([2.0, 3, 1, 4])
ROCKS = Table.of(
    {"Rock": list("abcd"), "La": LA, "Yb": YB, "Fe (II)": LA + 1, "1100": YB + 1, "Zn total": LA - 9}
)
TEXT = "Rock,La,Yb,Zn\na,30,2,5\nb,12,3,9\nc,8,1,4\nd,50,4,1\n"


@pytest.fixture
def project(tmp_path):
    (tmp_path / "a.csv").write_text(TEXT)
    project = add_formula("Ratio", "La / Yb")(new_project(pcadesk.read_table(tmp_path / "a.csv")))
    return add_formula("Twice", "2 * Ratio")(project)


def last(project):
    return project.table.numbers(-1).tolist()


@pytest.mark.parametrize(
    ("formula", "wanted"),
    [
        ("La / Yb", LA / YB),
        ("= la/YB/2", LA / YB / 2),
        ("La - Yb - 1 + 2 * Yb", LA + YB - 1),
        ("-Yb^2 + 2^Yb^2 + La**-1", -(YB**2) + 2 ** (YB**2) + 1 / LA),
        (
            "log(La) + LN(Yb) + log2(sqrt(abs(-La))) + exp(Yb)",
            np.log10(LA) + np.log(YB) + np.log2(LA) / 2 + np.exp(YB),
        ),
        (
            "mean(La, Yb; 1e-1) + max(Yb, 2.5) - min(Yb, 2) + sum(La, La)",
            (LA + YB + 0.1) / 3 + [0.5, 1, 1.5, 2] + 2 * LA,
        ),
        ("[Fe (II)] × (1 − [1100]) ÷ Zn total", (LA + 1) * -YB / (LA - 9)),
        ("1 / (1 / (Yb - 1)) * sqrt(La - 10)^0", [1, 2, np.nan, 3]),
        ("sqrt(Zn total)^0", [1, 1, np.nan, 1]),
    ],
)
def test_arithmetic(formula, wanted):
    table = pcadesk.add_formula(ROCKS, "New", formula)
    np.testing.assert_allclose(table.numbers(-1), wanted)
    np.testing.assert_allclose(pcadesk.add_formula(ROCKS, "New", formula_text(table, -1)).numbers(-1), wanted)


@pytest.mark.parametrize(
    ("formula", "words"),
    [
        ("", "empty"),
        ("Laa / Yb", "Is it La"),
        ("Rock + 1", "holds text"),
        ("(La / Yb", "closing"),
        ("La / Yb)", "“\\)” where"),
        ("La /", "too soon"),
        ("La * 0,5", "with a point"),
        ("[La] [Yb]", "lacks a sign"),
        ("La / 1100", "Write \\[1100\\]"),
        ("1 + 2", "no column"),
        ("mean(La)", "two or more"),
        ("print(La)", "no function “print”"),
        ("La.real", "no column"),
        ("(" * 60 + "La" + ")" * 60, "nested"),
    ],
)
def test_refusals(formula, words):
    with pytest.raises(PcadeskError, match=words):
        pcadesk.add_formula(ROCKS, "New", formula)


def test_it_follows_edits_and_renames(project):
    project = editing.rename_column(1, "La (N)")(editing.set_cells([0, 4], [1, 2], "6")(project))
    assert last(project) == [2, 8, 16, 25, 2]
    assert formula_text(project.table, 4) == "[La (N)] / Yb"
    assert last(editing.set_cells([1], [1], "<3")(project))[1] == 1
    assert last(change_formula(4, "Ratio", "Yb")(project)) == [12, 6, 2, 8, 12]


def test_its_own_cells_and_circles_are_refused(project):
    with pytest.raises(PcadeskError, match="calculated by a formula"):
        editing.set_cells([0], [4], "1")(project)
    with pytest.raises(PcadeskError, match="own column"):
        change_formula(4, "Ratio", "Twice + 1")(project)


@pytest.mark.parametrize("change", [editing.delete_columns([1]), change_formula(4, "Ratio", "")])
def test_without_its_formula_or_a_column_of_it_the_numbers_stay(project, change):
    assert last(editing.set_cells([0], [4], "1")(change(project))) == [2, 8, 16, 25]


def test_it_is_saved_and_follows_a_reload(project, tmp_path):
    save_project(tmp_path / "a.pcadesk", project, {})
    (tmp_path / "a.csv").write_text(TEXT.replace("a,30", "a,40").replace("c,8,1,4\n", "") + "e,9,3,2\n")
    found = reloaded(load_project(tmp_path / "a.pcadesk")[0], pcadesk.read_table(tmp_path / "a.csv"))
    assert (last(found.project), found.losses, found.conflicts) == ([40, 8, 25, 6], "", "")


def test_new_rows_get_it(project, tmp_path):
    data, saved, out = (str(tmp_path / name) for name in ("a.csv", "a.pcadesk", "b.csv"))
    assert main(["reduce", data, "--formula", "Ratio=La/Yb", "-k", "2", "--save", saved, "-o", out]) == 0
    result = pcadesk.load(saved)
    close(result.raw()[:, -1], LA / YB)
    for stale in ({}, {"Ratio": [99]}):
        close(result.project(Table.of({"Zn": [9], "yb": [3], "La": [12]} | stale)).scores, result.scores[1:2])
    with pytest.raises(PcadeskError, match="lack “Yb”, from which “Ratio”"):
        result.project(Table.of({"Zn": [9], "La": [12]}))
