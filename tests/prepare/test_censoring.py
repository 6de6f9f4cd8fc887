"""Cells that are known only to be low or high, and the questions about cells that could be either."""

import numpy as np
import pytest

import pcadesk
from pcadesk.cli import main
from pcadesk.prepare.problems import CellQuestion
from pcadesk.project.archive.file import save_project
from pcadesk.project.project import Project

RANDOM = np.random.default_rng(0)
BASE = (50 + 10 * RANDOM.normal(size=(30, 1)) + 5 * RANDOM.normal(size=(30, 5))).round(1)
SITES = ["river"] * 15 + ["outfall"] * 15


@pytest.fixture
def saved(tmp_path):
    def save(rows=30, **columns):
        cells = {"Site": SITES} | dict(zip(["Na", "K", "Ca", "Mg", "Zn"], BASE.T, strict=True)) | columns
        lines = [cells, *list(zip(*cells.values(), strict=False))[:rows]]
        (path := tmp_path / "water.csv").write_text(
            "".join(",".join(map(str, line)) + "\n" for line in lines)
        )
        return path

    return save


def with_cells(text, rows, column=4):
    return [text if row in rows else value for row, value in enumerate(BASE[:, column])]


def column(result, name):
    return result.treated()[:, result.variable_names.index(name)]


def fit(path, **settings):
    return pcadesk.fit(pcadesk.read_table(path), **settings)


LEAST, MOST = BASE[3:, 4].min(), BASE[3:, 4].max()


@pytest.mark.parametrize(
    ("text", "settings", "value"),
    [
        (">500", {}, 500),
        ("TNTC", {}, MOST),
        (">LOQ", {}, MOST),
        ("<4", {}, 2),
        ("<4", {"non_detects": "limit"}, 4),
        ("<4", {"non_detects": "zero"}, 0),
        ("0.5 U", {}, 0.25),
        ("LT 0.5", {}, 0.25),
        ("ND", {}, LEAST / 2),
        ("absent", {}, LEAST / 2),
        ("n.d.", {"nd": "non_detect"}, LEAST / 2),
        ("", {"blanks": "absent"}, LEAST / 2),
    ],
)
def test_a_censored_cell_gets_the_value_that_it_speaks_of(saved, text, settings, value):
    result = fit(saved(Zn=with_cells(text, range(3))), **settings)
    assert column(result, "Zn")[:3].tolist() == [value] * 3
    assert not result.filled.estimated.any()


@pytest.mark.parametrize(
    ("text", "settings"),
    [(">500", {"above_limit": "missing"}), ("<4", {"non_detects": "missing"}), ("n.d.", {"nd": "missing"})],
)
def test_it_is_estimated_only_when_that_is_asked_for(saved, text, settings):
    result = fit(saved(Zn=with_cells(text, range(3))), **settings)
    assert result.filled.estimated.tolist() == [True] * 3
    assert (np.abs(column(result, "Zn")[:3] - BASE[:3, 4]) < 20).all()


def test_a_group_above_the_range_stays_apart(saved):
    result = fit(saved(Zn=with_cells(">500", range(15, 30))))
    assert pcadesk.categories(result)[0].eta2[:2].max() > 0.8


def test_a_non_detect_among_logarithms_is_low(saved):
    values = (BASE[:, 4] / 10 - 6).round(2)
    result = fit(saved(Zn=["ND", "<-4", *values[2:]]))
    assert column(result, "Zn")[:2].tolist() == [values[2:].min(), -4]


@pytest.mark.parametrize("detections", [[], [0.06]])
def test_a_column_that_shows_only_the_limits_of_two_laboratories_is_left_out(saved, detections):
    path = saved(Cd=[*detections, *["<0.01"] * 15, *["<0.1"] * 15])
    result = fit(path)
    assert "Cd" not in result.variable_names
    assert "“Cd” was never or hardly ever detected" in str(result.notices[0])
    assert "Cd" in fit(path, undetected="keep").variable_names


def test_a_marker_that_is_detected_in_a_few_rows_stays(saved):
    assert "Cd" in fit(saved(Cd=[5.5, 7.1, 6.2, *["<0.01"] * 12, *["<0.1"] * 15])).variable_names


def test_a_detection_in_a_column_that_was_never_detected_fails_a_new_row(saved):
    result = fit(saved(Cd=["<0.01"] * 15 + ["<0.1"] * 15))
    new = pcadesk.read_table(saved(3, Cd=["<0.01", 0.05, 900]))
    assert result.project(new).outliers.tolist() == [False, False, True]


def test_new_rows_follow_the_limits_that_were_learned(saved, tmp_path):
    result = fit(saved())
    save_project(tmp_path / "a.pcadesk", Project.of(result.table, result.recipe), {1: result.model})
    new = pcadesk.load(tmp_path / "a.pcadesk").project(pcadesk.read_table(saved(3, Zn=["ND", "TNTC", "<4"])))
    assert new.treated(slice(None))[:, 4].tolist() == [BASE[:, 4].min() / 2, BASE[:, 4].max(), 2]


def test_nd_is_asked_about_where_the_fit_depends_on_it(saved, capsys):
    path = saved(Zn=with_cells("n.d.", range(0, 30, 3)))
    with pytest.raises(CellQuestion, match=r"What does “n\.d\.” mean"):
        fit(path)
    assert main(["reduce", str(path)]) == 2
    assert "--nd non_detect or --nd missing" in capsys.readouterr().err
    assert main(["reduce", str(path), "--nd", "missing"]) == 0


def test_nd_is_not_asked_about_where_it_makes_no_difference(saved):
    lowest = int(BASE.mean(axis=1).argmin())
    assert fit(saved(Zn=with_cells("n.d.", [lowest]))).filled.non_detect.tolist() == [True]


def test_nd_beside_stated_limits_is_a_non_detect(saved):
    cells = with_cells("n.d.", range(0, 30, 3))
    cells[1] = "<4"
    assert fit(saved(Zn=cells)).filled.non_detect.all()


def test_blanks_that_follow_a_group_are_asked_about(saved):
    path = saved(Peak=[*BASE[:10, 0], *[""] * 20], Site=["a"] * 10 + ["b"] * 10 + ["c"] * 10)
    with pytest.raises(CellQuestion, match=r"“Peak” follow the groups of “Site”"):
        fit(path)
    assert (column(fit(path, blanks="absent"), "Peak")[10:] == BASE[:10, 0].min() / 2).all()
    assert "Peak" not in fit(path, blanks="missing").variable_names


@pytest.mark.parametrize("known", [[1, 2, 3, 4, 5] * 3, [0, *BASE[:14, 0]], BASE[:15, 0] - 50])
def test_blanks_are_not_asked_about_where_they_cannot_mean_absent(saved, known):
    assert fit(saved(Ca=[*known, *[""] * 15])).filled.estimated.sum() == 15


def test_blanks_are_asked_about_only_in_a_table_that_could_be_of_peaks():
    def table(**columns):
        traits = dict(zip(["height", "width", "depth", "girth"], BASE.T, strict=False))
        return pcadesk.Table.of({"Site": SITES, "late": [np.nan] * 15 + [*BASE[:15, 4]]} | traits | columns)

    early = [*BASE[15:, 4]] + [np.nan] * 15
    assert pcadesk.fit(table()).filled.estimated.sum() == 15
    assert pcadesk.fit(table(early=early, width=BASE[:, 1] - 50)).filled.estimated.sum() == 30
    with pytest.raises(CellQuestion, match="“late” and “early” follow"):
        pcadesk.fit(table(early=early))


def test_scattered_blanks_are_not_asked_about():
    for seed in range(30):
        random = np.random.default_rng(seed)
        values = np.where(random.random((200, 12)) < 0.15, np.nan, random.normal(size=(200, 12)))
        table = pcadesk.Table.of(
            {f"peak {at}": row for at, row in enumerate(values)} | {"Dose": list("abcd") * 3}
        )
        assert pcadesk.fit(table, missing_rank=1).filled.estimated.all()


def test_a_reconstruction_keeps_the_constant_columns(saved):
    result = fit(saved(pH=[7] * 30), components=5)
    table = pcadesk.result_table(result, "reconstruction")
    assert table.names[-6:] == ("Na", "K", "Ca", "Mg", "Zn", "pH")
    rebuilt = np.column_stack([table.numbers(at) for at in range(table.n_columns - 6, table.n_columns)])
    np.testing.assert_allclose(rebuilt, np.c_[BASE, [7] * 30])
