"""Figures read well before anyone has touched them."""

import numpy as np
import pytest

from pcadesk.figure.frame import Frame
from pcadesk.figure.geometry import bar_corners
from pcadesk.figure.labels.placing import place_labels
from pcadesk.figure.marks import Arrows, Bars, Curves, Figure, Labels, Line, Points, ReferenceLine
from pcadesk.plots import PLOTS, figure_for
from tests.plots.scenes import drawn, marks, measure, scene_of


def table_of(sizes, columns=6, apart=0.0, seed=0):
    random, codes = np.random.default_rng(seed), np.repeat(np.arange(len(sizes)), sizes)
    values = random.normal(size=(len(codes), columns)) @ random.normal(size=(columns, columns))
    values += apart * random.normal(size=(len(sizes), columns))[codes]
    return {"Group": [f"kind {'ABCDEF'[code]}" for code in codes]} | {
        f"measure {chr(97 + at)}": column for at, column in enumerate(values.T)
    }


def placed(figure, width=480, height=320):
    frame = Frame.of(figure, width, height)
    return frame, place_labels(figure, frame, measure)


def segments(figure, frame):
    for mark in figure.marks:
        if isinstance(mark, Arrows):
            yield from (((0, x), (0, y)) for x, y in zip(mark.x, mark.y, strict=True))
        elif isinstance(mark, ReferenceLine) and mark.colour != "faint":
            yield ((mark.at, mark.at), frame.y) if mark.vertical else (frame.x, (mark.at, mark.at))
        elif isinstance(mark, Line) and mark.colour != "faint":
            yield from ((mark.x[at : at + 2], mark.y[at : at + 2]) for at in range(len(mark.x) - 1))


def crossed(figure, frame, labels):
    x, y = np.array(
        [(np.linspace(*x, 400), np.linspace(*y, 400)) for x, y in segments(figure, frame)]
    ).swapaxes(0, 1)
    across, down = frame.across(x), frame.down(y)
    boxes = [label.box.inset(2.5, 2.5, 2.5, 2.5) for label in labels]
    return [
        label
        for label, (left, top, right, bottom) in zip(labels, boxes, strict=True)
        if ((left < across) & (across < right) & (top < down) & (down < bottom)).any()
    ]


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("plot", ["biplot", "circle", "scores", "influence", "directions"])
def test_no_label_is_struck_through(plot, seed):
    figure = drawn(plot, table_of([12, 12, 12], 14, 2.0, seed), labels="all")
    frame, labels = placed(figure)
    struck = crossed(figure, frame, labels)
    assert all(label.backing >= 0.9 for label in struck)
    assert len(struck) <= len(labels) / 2 > 0


def test_a_label_steps_aside_from_a_line():
    name = Labels(np.array([0.5]), np.array([0.5]), ("a long name",), ("ink",), keys=("key",))
    figure = Figure("", marks=(ReferenceLine(0.55, vertical=True), name))
    frame, (label,) = placed(figure)
    assert label.box.right < frame.across(0.55)


@pytest.mark.parametrize("seed", range(12))
def test_every_bar_of_the_spectrum_has_its_percentage_clear_of_the_curve_and_the_cut(seed):
    figure = drawn("scree", table_of([60], 4 + seed % 9, seed=seed))
    frame, labels = placed(figure)
    assert [label.text for label in labels[:-1]] == list(marks(figure, Labels)[0].texts)
    assert not crossed(figure, frame, labels)


@pytest.mark.parametrize("width", [300, 380, 460])
def test_a_percentage_never_lies_on_the_bar_before_it(width):
    figure = drawn("scree", table_of([30, 30, 30], 15, apart=9))
    frame, labels = placed(figure, width)
    corners = bar_corners(marks(figure, Bars)[0], frame)[0]
    assert len(labels) > 3
    for box in (label.box.inset(1, 1, 1, 1) for label in labels):
        assert not ((corners.min(axis=1) < box[2:]) & (corners.max(axis=1) > box[:2])).all(axis=1).any()


def test_of_few_rows_not_all_are_named_where_other_things_matter_more():
    table = table_of([15, 15], 18) | {"Sample": [f"sample {row}" for row in range(30)]}

    def named(plot, **view):
        return sum(
            key.startswith("row") for mark in marks(drawn(plot, table, **view), Labels) for key in mark.keys
        )

    assert [named("scores"), named("influence"), named("biplot"), named("biplot", labels="all")] == [
        30,
        5,
        0,
        30,
    ]


def test_only_outlines_that_are_apart_are_tinted():
    apart, mixed = (marks(drawn("scores", table_of([30] * 3, apart=far)), Line) for far in (60, 0))
    assert len(apart) == len(mixed) == 3
    assert sum(line.fill for line in mixed) < min(line.fill for line in apart)


def test_a_small_group_s_ellipse_does_not_squash_the_points_unless_it_is_asked_for():
    table = table_of([30, 30, 3])
    usual, asked = drawn("scores", table), drawn("scores", table, outline="data")
    points = marks(usual, Points)[0]
    spread = max(np.ptp(points.x), np.ptp(points.y))
    reach = [max(np.ptp(figure.x.range), np.ptp(figure.y.range)) / spread for figure in (usual, asked)]
    assert reach[0] < 1.6 < 2 < reach[1]
    assert len(marks(usual, Line)) == 3
    assert ("hull" in usual.caption, "hull" in asked.caption) == (True, False)


def test_a_biplot_names_all_of_18_variables_and_does_not_fade_the_points():
    table = table_of([40, 40], 18)
    figure = drawn("biplot", table)
    assert len(marks(figure, Arrows)[0].x) == len(placed(figure)[1]) == 18
    assert marks(figure, Points)[0].opacity == marks(drawn("scores", table), Points)[0].opacity


def test_the_ticks_of_the_pairs_grid_read_the_scores():
    scene = scene_of(table_of([50]))
    figure, scores = figure_for("pairs", scene), scene.result.components.scores
    points = marks(figure, Points)[0]
    for axis, places, component in ((figure.x, points.x[:50], 0), (figure.y, points.y[:50], 1)):
        own = [(at, float(text.replace("−", "-"))) for at, text in axis.ticks if int(at) == int(places[0])]
        assert len(own) >= 2
        assert np.polyval(np.polyfit(*np.transpose(own), 1), places) == pytest.approx(scores[:, component])
    assert [label.text[:3] for label in placed(figure)[1]] == ["PC1", "PC2", "PC3", "PC4"]


def test_names_do_not_bury_the_influence_plot_and_the_worst_row_has_one():
    table = table_of([400])
    table["measure a"][:25] += np.linspace(60, 15, 25)
    table["Sample"] = [f"a rather long name {row}" for row in range(400)]
    figure = drawn("influence", table)
    frame, labels = placed(figure)
    names, points = [label for label in labels if label.key], marks(figure, Points)[0]
    hidden = sum(
        name.box.holds(*at) for name in names for at in zip(*frame.place(points.x, points.y), strict=True)
    )
    assert names[0].key == marks(figure, Labels)[0].keys[0]
    assert hidden <= 4


def test_a_wholly_excluded_group_is_in_no_legend_and_on_no_axis():
    scene = scene_of(table_of([10, 20, 20]), excluded=np.arange(10))
    named = 0
    for plot in PLOTS.keys() - {"retention", "validation", "dendrogram"}:
        figure = figure_for(plot, scene)
        texts = [entry.text for entry in figure.legend] + [text for _, text in figure.x.ticks or ()]
        assert "kind A" not in texts, plot
        named += "kind B" in texts
    assert named >= 8


def test_thousands_of_curves_are_pale_under_each_group_s_mean():
    few, many = (drawn("curves", table_of([size] * 2, apart=3)) for size in (5, 2000))
    curves = marks(many, Curves)[0]
    assert curves.opacity < 0.15 < 0.7 < marks(few, Curves)[0].opacity
    means = [line for line in marks(many, Line) if line.colour != "paper"]
    assert (len(means), marks(few, Line)) == (2, [])
    values = np.vstack([part.y for part in marks(many, Curves)])
    colours = np.concatenate([part.colours for part in marks(many, Curves)])
    for mean in means:
        assert mean.y == pytest.approx(values[colours == mean.colour].mean(axis=0))


@pytest.mark.parametrize(("width", "has_decimals"), [(700, True), (240, False)])
def test_the_percentages_have_one_size_and_lose_their_decimals_on_narrow_bars(width, has_decimals):
    _, labels = placed(drawn("scree", table_of([60], 13)), width)
    shares = labels[:-1]
    assert len(shares) >= 10
    assert len({label.scale for label in shares}) == 1
    assert {"." in label.text for label in shares} == {has_decimals}


def test_a_column_that_is_mostly_blank_does_not_give_the_colours():
    random = np.random.default_rng(0)
    kinds, rare = np.repeat([0, 1], 100), np.arange(200) % 20
    values = random.normal(size=(4, 200)) + 1.5 * kinds + 4 * (rare == 0) - 4 * (rare == 1)
    table = {
        "Alley": [{0: "paved", 1: "gravel"}.get(code, "") for code in rare.tolist()],
        "Kind": [("old", "new")[code] for code in kinds],
        **dict(zip("abcd", values, strict=True)),
    }
    assert drawn("scores", table).legend[0].text == "Kind"


def test_thousands_of_points_are_paler_under_arrows():
    few, many = (marks(drawn("biplot", table_of([count] * 2)), Points)[0] for count in (100, 1000))
    assert many.opacity < 0.7 * few.opacity


def test_outlines_lie_over_thousands_of_points():
    figure = drawn("scores", table_of([1000, 1000]))
    assert figure.marks.index(marks(figure, Line)[-1]) > figure.marks.index(marks(figure, Points)[0])
