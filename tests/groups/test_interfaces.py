"""Groups and clusters on the command line, in figures, and in what is exported."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

import pcadesk
from pcadesk.cli import main
from pcadesk.data.roles import Role
from pcadesk.figure.marks import Arrows, Line, Points, ReferenceLine
from pcadesk.plots import figure_for
from pcadesk.report.groups import script_lines
from pcadesk.report.methods.groups import group_methods
from pcadesk.report.script import script
from pcadesk.results.tables import TABLES
from tests.groups.made import EXPECTED, fitted, frame
from tests.places import case
from tests.plots.scenes import marks, scene_of

WINE = str(case("wine") / "data.csv")


def written(tmp_path, *words):
    assert main(["reduce", WINE, "-o", str(tmp_path / "out.csv"), *words]) == 0
    return np.genfromtxt(tmp_path / "out.csv", delimiter=",", names=True, dtype=None, encoding="utf-8")


def test_the_command_line_writes_each_table(tmp_path, capsys):
    assert written(tmp_path, "--table", "group_test")["F"][0] == pytest.approx(EXPECTED["permanova"]["f"])
    assert "differ (PERMANOVA" in capsys.readouterr().err
    for first, second in (("group=class_2", "against=class_1"), ("rows=131-178", "versus=60-130")):
        table = written(tmp_path, "--table", "differences", "--option", first, "--option", second)
        assert table["p"] == pytest.approx(EXPECTED["welch"]["p"], rel=1e-8, abs=0)
    carried = written(tmp_path, "-k", "3", "--clusters", "4", "--carry", "cluster")["Cluster"]
    assert carried.tolist() == [f"Cluster {label + 1}" for label in EXPECTED["cuts"]["4"]["labels"]]
    assert main(["reduce", WINE, "--table", "differences", "--option", "group=Merlot"]) == 2
    assert "no group “Merlot”" in capsys.readouterr().err


def test_the_dendrogram_is_cut_between_the_right_merges_and_no_branches_cross():
    figure = figure_for("dendrogram", scene_of(frame("wine").to_dict("list"), components=3, clusters=4))
    assert EXPECTED["heights"][-4] < marks(figure, ReferenceLine)[0].at < EXPECTED["heights"][-3]
    drawn = np.concatenate([line.x[1::5] for line in marks(figure, Line)])
    assert np.sort(drawn) == pytest.approx(EXPECTED["heights"])
    downwards = np.array(EXPECTED["cuts"]["6"]["labels"])[np.argsort(marks(figure, Points)[0].y)]
    assert np.count_nonzero(np.diff(downwards)) == 5


def test_an_arrow_points_at_the_rows_that_are_high_in_its_measurement():
    data = frame("streams")
    scene = scene_of(data.to_dict("list"))
    roles = scene.project.recipe.roles.given([9], Role.SUPPLEMENTARY)
    figure = figure_for("scores", scene_of(data.to_dict("list"), roles=roles), arrows=True)
    arrow, points = marks(figure, Arrows)[0], marks(figure, Points)[0]
    assert np.corrcoef(points.x * arrow.x[0] + points.y * arrow.y[0], data.Zinc)[0, 1] > 0.7


def test_dates_count_as_sample_information():
    values = np.random.default_rng(0).standard_normal((28, 3)) + np.arange(28)[:, None]
    days = [f"2026-02-{day:02}" for day in range(1, 29)]
    found = pcadesk.associations(
        pcadesk.fit(pcadesk.Table.of({"Day": days, **dict(zip("abc", values.T, strict=True))}))
    )
    assert (found.names, found.r2[0, 0] > 0.95) == (["Day"], True)


def test_the_methods_and_the_script_hold_what_is_in_use_and_nothing_else():
    data = frame("wine").to_dict("list")
    plain = scene_of(data)
    assert (group_methods(plain), script_lines(plain)) == ("", [])
    two_sets = {"opened": True, "column": 13, "group": "class_2", "against": "class_1"}
    scene = scene_of(
        data, {"scores": {"test": True}, "table differences": two_sets}, components=3, clusters=4
    )
    words, found = group_methods(scene), {}
    assert all(
        each in words for each in ("“cultivar” were compared by PERMANOVA", "Welch", "into 4 clusters")
    )
    exec(script(scene.result, further=script_lines(scene)), found)
    assert found["test"].f == pytest.approx(EXPECTED["permanova"]["f"])
    assert found["differences"].numbers(3) == pytest.approx(EXPECTED["welch"]["p"])
    assert found["clusters"].labels.tolist() == EXPECTED["cuts"]["4"]["labels"]


@settings(max_examples=40)
@given(
    arrays(
        float,
        st.tuples(st.integers(2, 7), st.integers(1, 4)),
        elements=st.sampled_from([0, 1, -2.5, 1e7, np.nan]),
    ),
    st.lists(st.integers(0, 2), min_size=14, max_size=14),
    st.sampled_from(["standardize", "center"]),
)
def test_any_small_table_gives_tables_or_a_message(values, codes, scale):
    try:
        result = fitted(values, scale, G=codes[: len(values)], B=codes[-len(values) :])
    except pcadesk.PcadeskError:
        return
    views = [(name, {}) for name in TABLES if TABLES[name].family == TABLES["clusters"].family]
    for name, view in [*views, ("group_test", {"column": 0, "within": 1})]:
        try:
            table, caption = TABLES[name].make(result, view)
        except pcadesk.PcadeskError:
            continue
        assert "nan" not in caption.replace("nance", "")
        for column in (at for at, heading in enumerate(table.names) if heading in ("p", "FDR", "R²")):
            assert not ((table.numbers(column) < 0) | (table.numbers(column) > 1)).any()
