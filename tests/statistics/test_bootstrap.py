"""The bootstrap's intervals hold the true values."""

import numpy as np
import pytest

import pcadesk
from pcadesk.statistics import resampling
from pcadesk.statistics.completions import completions
from tests.analysis.cases import factors, ids, reference
from tests.simulations import intervals
from tests.simulations.checks import Check
from tests.simulations.populations import Design


@pytest.mark.parametrize("most_rows", [10_000, 500])
def test_bootstrap_intervals_have_the_width_that_theory_gives(most_rows, monkeypatch):
    monkeypatch.setattr(resampling, "_MOST_ROWS", most_rows)
    values = np.random.default_rng(4).standard_normal((2000, 4)) * np.sqrt([16, 4, 1, 1])
    result = pcadesk.fit(values, scale="center", components=3, flip=["PC2"])
    found = result.bootstrap(draws=300)
    np.testing.assert_allclose(
        np.ptp(found.eigenvalues, axis=0)[:2], 3.92 * np.array([16, 4]) / 1000**0.5, rtol=0.2
    )
    assert ((found.loadings[0, :, :3] < result.loadings) & (result.loadings < found.loadings[1, :, :3])).all()
    assert -2.15 < found.loadings[0, 1, 1] < found.loadings[1, 1, 1] < -1.85
    assert found.tied == (2,)
    assert ids(found.notices) == ["tied_components"]
    assert "PC3 from PC4" in str(found.notices[0])


def test_bootstrap_follows_the_rotation_and_is_seeded():
    values = reference("wine")[1]
    result, again = (pcadesk.fit(values, components=3, rotate="varimax") for _ in range(2))
    low, high = result.bootstrap(draws=200).loadings[:, :, :3]
    assert ((low < result.rotated_loadings) & (result.rotated_loadings < high)).all()
    assert np.median(high - low) < 0.4
    assert np.array_equal(again.bootstrap(draws=200).loadings[0, :, :3], low)


@pytest.mark.parametrize(
    "design",
    [
        Design("estimated", 200, 8, rank=2, gaps=0.25, settings={"missing_rank": 2}),
        Design("mean", 200, 8, rank=2, gaps=0.25, settings={"missing": "mean", "scale": "center"}),
        Design("wide", 15, 100),
    ],
    ids=lambda design: design.name,
)
def test_intervals_hold_the_truth(design, monkeypatch):
    monkeypatch.setattr(intervals, "DRAWS", 30)
    for measured in Check(intervals.coverage, 12).measure(design).values():
        assert measured.agrees, measured


def test_the_intervals_of_noise_reach_its_one_true_level():
    result = pcadesk.fit(np.random.default_rng(0).standard_normal((30, 200)))
    low, high = result.bootstrap(draws=40).eigenvalues
    assert result.eigenvalues[0] > 10
    assert ((low <= 1 + 1e-9) & (high >= 1)).all()


def test_a_robust_fit_is_resampled_by_its_own_method():
    values = factors(100, 6, rank=2)
    clean = pcadesk.fit(values, scale="center").eigenvalues[:2]
    values[:10] += 50 * np.random.default_rng(1).standard_normal((10, 6))
    result = pcadesk.fit(values, method="robust", scale="center", components=2)
    low, high = result.bootstrap(draws=30).eigenvalues[:, :2]
    assert ((low < result.eigenvalues[:2]) & (result.eigenvalues[:2] < high)).all()
    assert ((low < clean) & (clean < high) & (high < 3 * clean)).all()


def test_drawn_gaps_pass_through_the_later_pre_treatments_once():
    population = Design("", 60, 8, gaps=0.1, closed=True).population(np.random.default_rng(0))
    result = population.fit(treat=["clr"], scale="center")
    rows = np.flatnonzero(result.fitted)
    drawn, whole = next(completions(result.fit, rows)), ~np.isnan(result.raw(rows)).any(axis=1)
    np.testing.assert_allclose(drawn[whole], result.treated(rows)[whole], atol=1e-12)
    assert (drawn[~whole] != result.treated(rows)[~whole]).all()
