import json

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from pcadesk.base.assets import asset
from pcadesk.data.roles import Role, Roles
from pcadesk.data.table import Table
from pcadesk.figure.frame import Frame
from pcadesk.figure.labels.placing import place_labels
from pcadesk.figure.marks import Arrows, Bars, HeatMap, Labels, Line, Points, ReferenceLine
from pcadesk.formats.read import read_table
from pcadesk.plots import PLOTS, figure_for
from pcadesk.plots.parts.groups import rows_of_group
from pcadesk.plots.parts.outlines import hull
from pcadesk.plots.parts.plot import TOUCHES
from tests.places import case
from tests.plots.scenes import drawn, marks, measure, scene_of

WINE = read_table(asset("samples", "wine.xlsx"))
MODEL = json.loads((case("wine") / "expected.json").read_text("utf-8"))["pca"]["standardize"]
NOISE = np.random.default_rng(0).normal(size=(600, 30))
AWKWARD = {
    "one variable": {"a": [1.5, 2, 4, 9]},
    "two rows": {"a": [1.5, 3], "b": [2.5, 5], "c": [3.5, 9]},
    "a constant and a twin": {
        "a": [1.5, 2, 4, 9, 3],
        "b": [1.5, 2, 4, 9, 3],
        "c": [7.5] * 5,
        "d": [4.5, 1, 3, 2, 8],
    },
    "a group of one": {
        "Group": list("aaaaabbbbbc"),
        "x": NOISE[:11, 0],
        "y": NOISE[:11, 1],
        "z": NOISE[:11, 2],
    },
    "300 groups": {
        "Group": [f"{'g' * 77}{n // 2}" for n in range(600)],
        **{f"{'v' * 78}{c}": NOISE[:, c] for c in range(30)},
    },
    "extreme sizes": {"a": NOISE[:9, 0] * 1e-100, "b": NOISE[:9, 1] * 1e-100, "c": NOISE[:9, 2] * 1e-100},
    "gaps": {
        "a": [1.5, np.nan, 4, 9, np.nan, 2],
        "b": [2.5, np.nan, 1, 4, 6, 3],
        "c": [5.5, np.nan, 2, 8, 1, 7],
    },
}


@pytest.mark.parametrize("scale", ["standardize", "center"])
@pytest.mark.parametrize("name", AWKWARD)
def test_every_plot_draws_or_says_why_not(name, scale):
    scene = scene_of(AWKWARD[name], scale=scale)
    for plot_id in PLOTS:
        figure = figure_for(plot_id, scene)
        assert bool(figure.marks) != bool(figure.message), plot_id
        frame = Frame.of(figure, 400, 300)
        assert np.isfinite([frame.across(0.0), frame.down(0.0)]).all(), plot_id
        place_labels(figure, frame, measure)


@pytest.mark.parametrize("plot_id", ["scores", "scores3d", "influence", "sequence", "curves"])
def test_the_largest_numbers_outside_the_fit_leave_the_other_rows_in_view(plot_id):
    values = NOISE[:12, :4].copy()
    values[0, 2], values[1:3, 3] = 1e308, (1e308, -1e308)
    recipe = {"roles": Roles({3: Role.IGNORED}), "excluded": np.array([0])}
    figure = drawn(
        plot_id, dict(zip("abcd", values.T, strict=True)), recipe, excluded=True, colour=3, against=3
    )
    assert 1 < np.ptp(figure.x.range) < 100
    assert -10 < figure.colour_bar.range[0] < figure.colour_bar.range[1] < 10


JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=4),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.text(max_size=4), inner, max_size=2),
    max_leaves=4,
)


@given(
    st.sampled_from(["scores", "biplot", "scree", "sequence", "scores3d", "directions", "loadings"]),
    st.data(),
)
def test_settings_edited_by_hand_never_break_a_plot(plot_id, data):
    names = [option.name for option in PLOTS[plot_id].options if option.name != "intervals"]
    view = data.draw(st.dictionaries(st.sampled_from([*names, *TOUCHES, "hidden"]), JSON))
    assert drawn(plot_id, WINE, **view).marks


def test_one_component_is_plotted_against_row_order():
    figure = drawn("scores", AWKWARD["one variable"], {"scale": "center"})
    points = marks(figure, Points)[0]
    assert (points.x.tolist(), points.y.tolist()) == ([1, 2, 3, 4], [-2.625, -2.125, -0.125, 4.875])
    assert figure.y.label == "PC1 (100.0%)"


@pytest.mark.parametrize(
    ("kind", "key", "words"), [("data", "data_f", "95% of each"), ("mean", "mean_hotelling", "mean")]
)
def test_ellipses_have_the_reference_size_and_the_caption_names_them(kind, key, words):
    figure, wanted = drawn("scores", WINE, outline=kind), MODEL["ellipses"]["class_0"]
    line = marks(figure, Line)[0]
    radii = np.hypot(line.x - wanted["center"][0], line.y - wanted["center"][1])
    np.testing.assert_allclose([radii.max(), radii.min()], wanted["semi_axes"][key])
    assert words in figure.caption


def test_triplicates_get_hulls_and_a_group_of_one_a_reason():
    triplicates = drawn("scores", {"Group": list("aaabbbccc"), "x": NOISE[:9, 0], "y": NOISE[:9, 1]})
    assert [len(line.x) for line in marks(triplicates, Line)] == [4, 4, 4]
    assert (
        "No ellipse for “c”: it has 1 row"
        in drawn("scores", AWKWARD["a group of one"], outline="data").caption
    )


def test_the_hull_has_qhull_s_corners():
    from scipy.spatial import ConvexHull

    x, _ = hull(NOISE[:, 0], NOISE[:, 1])
    assert sorted(x[1:]) == sorted(NOISE[ConvexHull(NOISE[:, :2]).vertices, 0])


def test_arrows_read_true_on_their_axes():
    loadings = np.array(MODEL["variables"]["loadings"])[:, :2]
    biplot = drawn("biplot", WINE)
    for figure, factor in ((biplot, biplot.top.factor), (drawn("circle", WINE), 1)):
        arrows = marks(figure, Arrows)[0]
        np.testing.assert_allclose(
            factor * np.column_stack([arrows.x, arrows.y]), loadings[arrows.ids.values - 2]
        )


@pytest.mark.parametrize(
    ("plot_id", "key"), [("loadings", "loadings"), ("contributions", "contribution_pct"), ("cos2", "cos2")]
)
def test_bars_are_sorted_and_named(plot_id, key):
    figure, wanted = drawn(plot_id, WINE, component=2), np.array(MODEL["variables"][key])[:, 1]
    np.testing.assert_allclose(marks(figure, Bars)[0].values, np.sort(wanted)[::-1])
    assert [text for _, text in figure.y.ticks] == [WINE.names[2 + at] for at in np.argsort(-wanted)]


def test_the_cumulative_curve_reads_true_on_the_second_axis():
    for log in (False, True):
        figure = drawn("scree", WINE, log=log)
        read = figure.right.offset + figure.right.factor * marks(figure, Line)[0].y
        np.testing.assert_allclose(read, 100 * np.cumsum(MODEL["explained_ratio"]))


def test_the_pie_s_wedges_have_the_components_shares():
    wedges = [line for line in marks(drawn("pie", WINE), Line) if line.fill]
    areas = [abs(line.x[:-1] @ line.y[1:] - line.x[1:] @ line.y[:-1]) / 2 / np.pi for line in wedges]
    np.testing.assert_allclose(
        areas, [*MODEL["explained_ratio"][:10], sum(MODEL["explained_ratio"][10:])], rtol=1e-3
    )


def test_the_heat_map_holds_the_correlations_whatever_the_scaling():
    cells = marks(drawn("correlations", WINE, {"scale": "pareto"}), HeatMap)[0]
    np.testing.assert_allclose(
        cells.values, np.corrcoef([WINE.numbers(column) for column in cells.ids.values])
    )


def test_the_influence_plot_draws_the_reference_limits_and_counts_the_rows_beyond():
    wanted = MODEL["diagnostics"]
    figure = drawn("influence", WINE, {"components": wanted["k"]})
    rules = {(rule.label, rule.vertical): rule.at for rule in marks(figure, ReferenceLine)}
    assert rules["95%", True] == pytest.approx(wanted["limits"]["t2_training"]["95"])
    assert rules["99%", False] == pytest.approx(wanted["limits"]["q"]["99"])
    counts = len(wanted["rows_over_t2_training"]["95"]), len(wanted["rows_over_q"]["95"])
    assert "Beyond 95%: {} by T² and {} by Q (chance gives 8.9)".format(*counts) in figure.caption


def test_keeping_every_component_says_why_q_has_no_limit():
    assert "Q has no limit" in drawn("influence", WINE, {"components": 13}).caption
    assert "Q is zero" in drawn("q_drivers", WINE, {"components": 13}).message


def test_loadings_of_spectra_are_a_curve_and_a_reference_value_an_extra_arrow():
    table = read_table(asset("samples", "flour_spectra.csv"))
    assert marks(drawn("loadings", table), Line)[0].x.tolist() == list(range(1100, 2501, 10))
    assert marks(drawn("circle", table), Labels)[1].texts == ("Protein",)


def test_supplementary_categories_are_drawn_at_their_means():
    figure = drawn("scores", WINE, {"roles": Roles({0: Role.LABEL, 1: Role.SUPPLEMENTARY})})
    names = marks(figure, Labels)[0]
    assert names.texts[0] == "Barolo"
    assert [names.x[0], names.y[0]] == pytest.approx(MODEL["ellipses"]["class_0"]["center"])


@pytest.mark.parametrize(
    "dates",
    [
        ["2024-01-30", "2024-01-31", "2024-02-01", "2024-02-09"],
        ["30.01.24", "31.01.24", "01.02.24", "09.02.24"],
        ["01/02/2024", "02/02/2024", "03/02/2024", "11/02/2024"],
        ["2/1/2024 08:00", "2/2/2024 08:00", "2/3/2024 08:00", "2/11/2024 08:00"],
    ],
)
def test_scores_against_dates_are_spaced_by_time(dates):
    x = marks(drawn("sequence", {"Date": dates, "a": NOISE[:4, 0], "b": NOISE[:4, 1]}, against=0), Points)[
        0
    ].x
    np.testing.assert_allclose(x - x[0], [0, 1, 2, 10])


def test_an_edited_axis_name_lapses_when_its_percentage_would_be_wrong():
    view = {"x_label": "First (36.2 %)", "x_label_was": "PC1 (36.2%)"}
    assert drawn("scores", WINE, **view).x.label == "First (36.2 %)"
    assert drawn("scores", WINE, {"scale": "center"}, **view).x.label == "PC1 (99.8%)"


def test_of_several_group_columns_the_one_that_shows_gives_the_colours():
    kinds = np.arange(60) % 2
    columns = {
        "Year": list("abc" * 20),
        "Kind": [*"xy" * 30],
        "a": NOISE[:60, 0] + 6 * kinds,
        "b": NOISE[:60, 1] + 6 * kinds,
    }
    assert drawn("scores", columns).legend[0].text == "Kind"


def test_with_two_variables_the_line_and_the_arrows_are_the_model_s():
    figure = drawn(
        "directions",
        {"a": [1, 1, 2, 4, 2], "b": [1, 3, 3, 4, 4]},
        {"scale": "center", "convention": "population"},
    )
    arrows, feet = marks(figure, Arrows)[0], marks(figure, Points)[1]
    np.testing.assert_allclose([arrows.x, arrows.y], [[2, 0.8**0.5], [2, -(0.8**0.5)]])
    np.testing.assert_allclose(feet.x, [-1.5, -0.5, 0, 1.5, 0.5], atol=1e-12)


def test_in_a_short_spectrum_the_cut_s_label_leaves_the_first_bar_its_share():
    figure = drawn("scree", read_table(asset("samples", "stream_water.csv")))
    texts = [label.text for label in place_labels(figure, Frame.of(figure, 340, 110), measure)]
    assert marks(figure, Labels)[0].texts[0] in texts
    assert any(text.startswith("Keep") for text in texts)


def test_a_verdict_colours_the_points_as_a_group_column_does():
    values = np.random.default_rng(0).normal(10, 1, (40, 4))
    values[7, 2] = 1000
    scene = scene_of(Table.of_stores([values], list("abcd")), {"scores": {"colour": "verdict"}})
    figure = figure_for("scores", scene)
    points, entry = marks(figure, Points)[0], figure.legend[-2]
    assert [row for row in range(40) if points.symbols[points.symbol_of[row]].colour == "alarm"] == [7]
    assert rows_of_group(scene.result, *entry.group).tolist() == [7]
