"""PERMANOVA, dispersion, two sets, associations and arrows: against R, and where a test would mislead."""

import json
from itertools import combinations

import numpy as np
import pytest

import pcadesk
from pcadesk import PcadeskError
from pcadesk.statistics.groups import permanova
from pcadesk.statistics.groups.multiple import holm
from pcadesk.statistics.groups.nuisance import Nuisance
from tests.groups.made import EXPECTED, fitted, frame, wine_in_batches
from tests.places import case

ADJUST = ["adjust:by=Batch,keep=cultivar"]


def noise(*shape):
    return np.random.default_rng(3).standard_normal(shape)


def test_permanova_its_pairs_and_the_dispersion_are_vegans():
    found = pcadesk.group_test(pcadesk.fit(frame("wine")), "cultivar")
    for own, theirs in zip([found, *found.pairs], [EXPECTED["permanova"], *EXPECTED["pairs"]], strict=True):
        assert {"f": own.f, "r2": own.r2, "p": own.p} == pytest.approx(theirs, rel=1e-9)
    assert found.dispersion_f == pytest.approx(EXPECTED["dispersion_f"], rel=1e-9)
    assert "“class_1” is the widest" in found.sentence
    assert "centres still differ" in found.sentence


@pytest.mark.parametrize("name", ["iris-classes", "loire-blocks"])
def test_further_cases(name):
    expected, data = json.loads((case(name) / "expected.json").read_text()), frame(name)
    column, block = expected["input"]["group_column"], expected["group_tests"]["standardized"]
    result = pcadesk.fit(data[[column, *expected["input"]["active_columns"]]], scale="standardize")
    found = pcadesk.group_test(result, column, permutations=9999)
    for own, theirs in zip([found, *found.pairs], [block["permanova"], *block["pairwise"]], strict=True):
        assert (own.f, own.r2) == pytest.approx((theirs["f"], theirs["r2"]), rel=1e-8)
        assert own.p == pytest.approx(theirs["p"], abs=1e-9 if theirs.get("exact") else 0.03)
    assert found.dispersion_f == pytest.approx(block["dispersion"]["centroid"]["f"], rel=1e-8)


@pytest.mark.parametrize("columns", [4, 40])
def test_gaps_take_no_part_and_every_split_of_few_rows_is_tried(columns):
    values, labels = noise(9, columns), np.arange(9) < 4
    values[[0, 5, 6], [0, 0, 2]] = np.nan
    scaled = values - np.nanmean(values, axis=0)

    def f(first):
        parts = scaled[first], scaled[~first]
        between = sum(np.nansum(part, axis=0) ** 2 / np.isfinite(part).sum(axis=0) for part in parts).sum()
        within = np.nansum(scaled**2) - between
        return between / columns / (within / (np.isfinite(values).sum() - 2 * columns))

    every = np.array([f(np.isin(np.arange(9), rows)) for rows in combinations(range(9), 4)])
    for missing in ("iterative", "mean"):
        found = pcadesk.group_test(fitted(values, "center", G=labels, missing=missing), "G")
        assert (found.f, found.p) == pytest.approx((f(labels), np.mean(every >= f(labels) - 1e-12)))


def test_a_removed_batch_is_in_the_model():
    result = pcadesk.fit(wine_in_batches(), treat=ADJUST)
    found = pcadesk.group_test(result, "cultivar")
    assert found.f == pytest.approx(EXPECTED["after_batch"]["f"], rel=1e-8)
    assert "allows for “Batch”" in found.sentence
    rows = frame("wine").cultivar
    two = pcadesk.differences(result, rows == "class_2", rows == "class_1")
    assert two.p == pytest.approx(EXPECTED["after_batch"]["p"], rel=1e-7, abs=0)
    assert np.isnan(pcadesk.associations(result).p).all()
    with pytest.raises(PcadeskError, match="nothing is left"):
        pcadesk.group_test(result, "Batch")


def test_variables_that_were_chosen_for_the_groups_are_chosen_again_for_their_test():
    spared, blind = (
        pcadesk.fit(wine_in_batches(), treat=[step, "top:n=5"]) for step in (*ADJUST, "adjust:by=Batch")
    )
    assert pcadesk.group_test(spared, "cultivar").f == pytest.approx(pcadesk.group_test(blind, "cultivar").f)
    assert "chosen after" in pcadesk.differences(spared, frame("wine").cultivar == "class_0").sentence
    values, groups = np.maximum(noise(20, 200) + 0.3, 0), np.arange(20) % 2
    within, lenient = (
        pcadesk.group_test(fitted(values, treat=[f"detected:percent={words}"], G=groups), "G")
        for words in ("80,within=G", "40")
    )
    assert (within.f, "chosen again" in within.sentence) == (pytest.approx(lenient.f), True)


def test_a_paired_design_is_tested_within_its_blocks():
    subjects, after = np.arange(24) // 2, np.arange(24) % 2
    values = 10 * noise(12, 5)[subjects] + noise(30, 5)[6:] + 1.5 * after[:, None]
    result = fitted(values, Subject=subjects, Time=after, Half=subjects < 6)
    assert pcadesk.group_test(result, "Time").p > 0.5
    assert pcadesk.group_test(result, "Time", within="Subject").p < 0.01
    with pytest.raises(PcadeskError, match="cannot be told apart"):
        pcadesk.group_test(result, "Half", within="Subject")


@pytest.mark.parametrize("count", [1, 3, 70])
def test_shuffles_stay_within_strata_and_favour_no_place(count):
    strata, values = np.arange(420) % count, np.arange(420) // 140
    shuffled = Nuisance.of(420, [strata]).shuffled(values, 600, np.random.default_rng(0)).astype(int)
    assert all((np.sort(shuffled[:, strata == at]) == values[strata == at]).all() for at in range(count))
    assert np.abs(shuffled.mean(axis=0) - 1).max() < 0.15


def test_many_groups_give_the_same_numbers_by_either_product(monkeypatch):
    values, labels = noise(90, 4), np.arange(90) % 15
    sparse = permanova.permanova(values, labels, Nuisance.of(90))
    monkeypatch.setattr(permanova, "_MOST_DENSE", 15)
    dense = permanova.permanova(values, labels, Nuisance.of(90))
    assert (sparse.f, sparse.p) == pytest.approx((dense.f, dense.p))


def test_a_sample_of_many_rows_gives_their_p(monkeypatch):
    values, labels = noise(3000, 4), np.arange(3000) % 3
    values[labels == 0] += 0.03
    whole = permanova.permanova(values, labels, Nuisance.of(3000))
    monkeypatch.setattr(permanova, "MOST_SHUFFLED", 600)
    sampled = permanova.permanova(values, labels, Nuisance.of(3000))
    assert (sampled.f, sampled.p) == (whole.f, pytest.approx(whole.p, abs=0.06))


def test_the_sentence_does_not_take_spread_or_too_few_rows_for_an_answer():
    labels = np.arange(60) < 8
    wide = pcadesk.group_test(fitted(noise(60, 10) * np.where(labels, 4, 1)[:, None], G=labels), "G")
    assert wide.p < 0.05
    assert "That alone may explain" in wide.sentence
    few = pcadesk.group_test(fitted(noise(6, 3) + 50 * labels[5:11, None], G=labels[5:11]), "G")
    assert few.p == pytest.approx(0.1)
    assert "too small to test" in few.sentence


@pytest.mark.parametrize(
    ("column", "words"),
    [("x0_", "is a variable"), ("One", "two groups"), ("Own", "too many"), ("Z", "no column")],
)
def test_what_cannot_be_tested_is_refused(column, words):
    with pytest.raises(PcadeskError, match=words):
        pcadesk.group_test(fitted(noise(8, 3), One=[1] * 8, Own=range(8)), column)


def test_two_sets_are_rs():
    wine = frame("wine")
    first, second = wine.cultivar == "class_2", wine.cultivar == "class_1"
    found, numbers = pcadesk.differences(pcadesk.fit(wine), first, second), wine.iloc[:, :13]
    for name, own in (("p", found.p), ("fdr", found.fdr), ("holm", holm(found.p))):
        assert own == pytest.approx(EXPECTED["welch"][name], rel=1e-8, abs=0)
    assert found.difference == pytest.approx(numbers[first].mean() - numbers[second].mean())
    assert found.fold_change == pytest.approx(numbers[first].mean() / numbers[second].mean())
    assert "without looking" not in found.sentence
    assert "without looking" in pcadesk.differences(pcadesk.fit(wine), range(20)).sentence


@pytest.mark.parametrize("treat", [[], ["log"], ["log:base=2"], ["sqrt"], ["ranks"]])
def test_a_fold_change_is_of_the_observed_quantities(treat):
    half = np.exp(noise(10, 4))
    values = np.vstack([half * [2, 1, 0.25, 1], half])
    values[[3, 13], 0] = np.nan
    found = pcadesk.differences(fitted(values, treat=treat, G=np.arange(20) < 10), range(10))
    assert found.fold_change == pytest.approx([2, 1, 0.25, 1])
    assert found.counts[0].tolist() == [9, 10, 10, 10]


@pytest.mark.parametrize("treat", [["log", "log"], ["sqrt", "sqrt"], ["log", "normalise"]])
def test_a_fold_change_survives_a_step_that_follows_a_logarithm_or_a_root(treat):
    half = 100 * np.exp(noise(10, 4) / 3)
    result = fitted(np.vstack([half * [2, 1, 0.25, 1], half]), treat=treat, G=np.arange(20) < 10)
    assert pcadesk.differences(result, range(10)).fold_change == pytest.approx([2, 1, 0.25, 1])


def test_a_blank_column_is_not_taken_for_clusters():
    with pytest.raises(PcadeskError, match="needs two groups"):
        pcadesk.group_test(pcadesk.fit(frame("wine").assign(Lot=""), roles={"Lot": "group"}), "Lot")


def test_arrows_and_associations_are_rs():
    result = pcadesk.fit(frame("streams"), roles={"pH": "supplementary", "Zinc": "supplementary"})
    arrows, expected = pcadesk.supplementary_arrows(result, 2, 3), EXPECTED["arrows"]
    assert np.abs(arrows.directions) == pytest.approx(np.array(expected["directions"]))
    assert arrows.r2 == pytest.approx(expected["r2"])
    assert arrows.p == pytest.approx(expected["p"], abs=0.02)
    signs = np.sign(pcadesk.supplementary_columns(result).correlations[:, 1:3])
    assert np.array_equal(np.sign(arrows.directions), signs)
    found = pcadesk.associations(result)
    for name, (r2, adjusted, p) in EXPECTED["associations"].items():
        at = found.names.index(name)
        assert found.r2[at, :3] == pytest.approx(r2)
        assert found.adjusted[at, :3] == pytest.approx(np.maximum(adjusted, 0))
        assert found.p[at, :3] == pytest.approx(p, rel=1e-7, abs=0)
