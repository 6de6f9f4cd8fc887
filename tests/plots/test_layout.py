"""Axes, label placement, ticks and the image of many points."""

from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from pcadesk.figure.axes import Axes, AxisStyle
from pcadesk.figure.frame import Box, Frame
from pcadesk.figure.labels.placing import place_labels
from pcadesk.figure.marks import Axis, Figure, Labels, Line, Points, ReferenceLine, SecondAxis, Symbol
from pcadesk.figure.palette import LIGHT
from pcadesk.figure.raster import few_in_view, rasterise
from pcadesk.figure.rich_text import plain
from pcadesk.figure.text import Font
from pcadesk.figure.ticks import round_ticks
from tests.plots.scenes import measure

UNIT = st.floats(0, 1)


def labelled(places, texts, place="around", moved=None):
    x, y = np.array(places, float).T
    labels = Labels(x, y, tuple(texts), ("ink",) * len(x), place, tuple(map(str, range(len(x)))))
    return Figure("", Axis(), Axis(), (Points(x, y, (Symbol("ink"),)), labels), moved=moved or {})


@given(
    st.lists(st.tuples(UNIT, UNIT, st.integers(1, 40)), min_size=1, max_size=40),
    st.sampled_from(["around", "outward", "above"]),
    st.dictionaries(st.sampled_from("0123"), st.tuples(st.floats(-1, 2), st.floats(-1, 2))),
    st.integers(40, 600),
)
def test_labels_never_overlap_or_leave_the_plot(items, place, moved, width):
    figure = labelled([item[:2] for item in items], ["m" * item[2] for item in items], place, moved)
    boxes = [label.box for label in place_labels(figure, Frame.of(figure, width, 200), measure)]
    for left, top, right, bottom in boxes:
        assert min(left, top, width - right, 200 - bottom) > -1e-5
    for a, b in combinations(boxes, 2):
        assert a[2] <= b[0] or b[2] <= a[0] or a[3] <= b[1] or b[3] <= a[1]


def test_crowded_labels_thin_out_by_importance_and_far_ones_get_leaders():
    figure = labelled([(0.5, 0.5)] * 80, [f"sample {number}" for number in range(80)])
    placed = place_labels(figure, Frame.of(figure, 400, 300), measure)
    assert [label.key for label in placed[:6]] == list("012345")
    assert len(placed) < 40
    assert placed[0].leader is None
    assert placed[-1].leader[:2] == (200, 150)


def test_small_and_large_numbers_are_ticked_as_they_are():
    assert [text for _, text in round_ticks((-0.00021, 0.00045), 4)] == ["−0.0002", "0", "0.0002", "0.0004"]
    assert [plain(text) for _, text in round_ticks((0.9e9, 2.2e9), 3)] == ["1×10⁹", "1.5×10⁹", "2×10⁹"]
    assert [plain(text) for _, text in round_ticks((-6e-6, 1e-5), 4)] == ["−5×10⁻⁶", "0", "5×10⁻⁶", "1×10⁻⁵"]
    assert [text for _, text in round_ticks((0, 5e5), 2.5)] == ["0", "200,000", "400,000"]


def sides(figure, width=400, height=300):
    """In a font of size 10, whose letters are half as wide as that."""
    style = AxisStyle(Font(10, lambda text, size: len(text) * size / 2), 1, 5, 5, title_lines=1)
    return Axes.fitted(figure, Box(0, 0, width, height), style).sides


def named(count, name="name", **more):
    return Axis("", (-0.5, count - 0.5), tuple((n, f"{name}{n}") for n in range(count)), **more)


def test_names_shrink_before_any_is_left_out_and_are_then_thinned_evenly():
    few, many, too_many = (sides(Figure("", y=named(count)))["left"] for count in (10, 45, 500))
    assert (len(few.ticks), len(many.ticks)) == (10, 45)
    assert 5 <= many.tick_font.size < few.tick_font.size == too_many.tick_font.size
    assert 10 < len(too_many.ticks) < 30
    assert len(set(np.diff([at for at, _ in too_many.ticks]))) == 1


def test_names_are_slanted_only_if_they_do_not_fit_side_by_side_and_long_ones_are_shortened():
    short, long = (sides(Figure("", named(5, name, slanted=True)))["bottom"] for name in ("v", "word" * 20))
    assert (short.slant, long.slant) == (0, 45)
    assert [("…" in text, text[-1]) for _, text in long.ticks] == [(True, digit) for digit in "01234"]


@given(st.integers(150, 900), st.integers(150, 900))
def test_equal_scales_have_a_square_grid(width, height):
    laid_out = sides(Figure("", Axis("", (-4, 4)), Axis("", (-3, 3)), equal=True), width, height)
    across, up = (np.diff([at for at, _ in laid_out[side].ticks])[0] for side in ("bottom", "left"))
    assert across == pytest.approx(up)


def test_a_second_axis_has_round_numbers_of_its_own():
    right = sides(Figure("", y=Axis("", (0, 4)), right=SecondAxis("", 25, offset=10)))["right"]
    assert {text: at for at, text in right.ticks}["60"] == pytest.approx(2)


def test_a_long_title_loses_words_in_brackets_but_never_a_share():
    titles = ("Difference of means (standard deviations)", "Correlation with the first component (36.2%)")
    words, share = (sides(Figure("", Axis(title)), width=200)["bottom"].title for title in titles)
    assert words == ["Difference of means"]
    assert share[0].endswith("(36.2%)")


def test_a_million_points_show_their_density_their_groups_and_a_lone_outlier():
    x, y = np.random.default_rng(0).normal(size=(2, 1_000_000))
    x[0], y[0] = 9, 9
    points = Points(x, y, (Symbol("#ff0000"), Symbol("#0000ff")), np.repeat([0, 1], 500_000))
    frame = Frame((-10, 10), (-10, 10), 400, 400)
    image = rasterise(points, frame, LIGHT).astype(int)
    assert image[20, 380].tolist()[:3] == [255, 0, 0]
    assert image[20, 380, 3] > 150
    assert image[30, 380, 3] == 0
    assert image[200, 200, :3].max() < image[200, 250, :3].max() - 50
    core = image[180:220, 180:220]
    assert 0.4 < (core[..., 0] > core[..., 2]).mean() < 0.6
    assert few_in_view(points, frame) is None
    assert few_in_view(points, Frame((8, 10), (8, 10), 400, 400)).tolist() == [0]


@given(st.lists(st.tuples(st.floats(0.05, 0.95), st.booleans()), min_size=1, max_size=6))
def test_a_line_s_label_is_nearer_to_it_than_to_any_other(places):
    lines = [ReferenceLine(at, vertical, label=f"{n}") for n, (at, vertical) in enumerate(places)]
    figure = Figure("", marks=tuple(lines))
    frame = Frame.of(figure, 200, 130, 1.0)

    def gap(box, line):
        if line.vertical:
            return max(box.left - frame.across(line.at), frame.across(line.at) - box.right)
        return max(box.top - frame.down(line.at), frame.down(line.at) - box.bottom)

    placed = place_labels(figure, frame, measure)
    assert placed or len(lines) > 1
    for label in placed:
        own = lines[int(label.text)]
        assert all(0 < gap(label.box, own) < gap(label.box, line) for line in lines if line is not own)


def test_a_bar_s_label_is_clear_of_the_curve():
    curve = Line(np.array([0.0, 1.0]), np.array([0.55, 0.55]))
    share = Labels(np.array([0.5]), np.array([0.5]), ("12%",), ("ink",), "bar")
    figure = Figure("", marks=(curve, share))
    frame = Frame.of(figure, 200, 130, 1.0)
    assert place_labels(figure, frame, measure)[0].box.bottom < frame.down(0.55)


@given(st.floats(-1e3, 1e3), st.floats(1e-3, 1e4), st.floats(0, 12))
def test_an_axis_has_two_ticks_at_least(low, length, most):
    assert len(round_ticks((low, low + length), most)) >= 2


def test_a_long_title_loses_its_explanation_and_not_its_middle():
    figure = Figure("", Axis("T²: distance within the model (6 components)"))
    style = AxisStyle(Font(10, lambda text, size: 0.6 * size * len(text)), 1.0, 5, 4, 1)
    assert Axes.fitted(figure, Box(0, 0, 200, 150), style).sides["bottom"].title == ["T²"]


def test_names_stand_upright_where_only_that_shows_them_all():
    upright = sides(Figure("", named(60, slanted=True)))["bottom"]
    assert (upright.slant, len(upright.ticks)) == (90, 60)
