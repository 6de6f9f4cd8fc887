import pytest

from pcadesk.base.labels import shortened_apart, told_apart_at
from pcadesk.data.label_matching import matching_labels

STEM = "How much do you agree with the following statements about"


@pytest.mark.parametrize(
    ("labels", "expected"),
    [
        (["Site north", "Site south"], ["Site north", "Site south"]),
        (["2024_run_pos_K1.mzML Peak area", "2024_run_pos_K12.mzML Peak area"], ["…K1…", "…K12…"]),
        ([f"{STEM} it? [Cheap]", f"{STEM} it? [Clean]"], ["…Cheap", "…Clean"]),
        (["Age", f"{STEM} it? Cheap", f"{STEM} it? Clean"], ["Age", "How…Cheap", "How…Clean"]),
        (
            [
                "请根据您的实际感受对以下各项陈述进行评分：价格合理",
                "请根据您的实际感受对以下各项陈述进行评分：餐具干净",
            ],
            ["…价格合理", "…餐具干净"],
        ),
    ],
)
def test_long_labels_lose_what_they_share(labels, expected):
    assert shortened_apart(labels, 24) == expected
    assert told_apart_at(tuple(labels), 1, 24) == expected[1]


def test_labels_that_differ_only_in_the_middle_stay_different():
    labels = [
        f"{kind} of the leaves in plot {n} at the end of the season"
        for kind in ("Mass", "Area")
        for n in (1, 2)
    ]
    short = shortened_apart(["pH", *labels], 24)
    assert len(set(short)) == 5
    assert max(map(len, short)) <= 24


@pytest.mark.parametrize(
    ("long", "short"),
    [
        (["a1.mzml peak area", "b2.mzml peak area"], ["a1.mzml", "b2.mzml"]),
        (["lfq intensity k1", "lfq intensity k11"], ["k1", "k11"]),
        (["aln/wt_1/wt_1.bam", "aln/wt_2/wt_2.bam"], ["wt_1", "wt_2"]),
    ],
)
def test_labels_match_without_what_one_side_shares(long, short):
    assert matching_labels(long, [*short, "other"]) == dict(zip(long, short, strict=True))
    assert matching_labels(short, long) == dict(zip(short, long, strict=True))


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        (["wt_1", "wt_2"], ["ko_1", "ko_2"]),
        (["s11", "s12"], ["1", "2"]),
        (["a x y", "b x y"], ["a", "b", "a x", "b x"]),
    ],
)
def test_labels_do_not_match_by_chance_or_in_two_ways(ours, theirs):
    assert matching_labels(ours, theirs) == {}
