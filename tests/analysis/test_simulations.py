"""Limits have their stated false-alarm rates, and the random methods recover what was planted."""

import numpy as np
import pytest
from scipy import stats

import pcadesk
from pcadesk.base.errors import Cancelled
from pcadesk.statistics import resampling
from tests.analysis.cases import close, factors, ids, reference

SHAPES = {"tall": (400, 12), "short": (30, 6), "square": (80, 60), "wide": (40, 600)}


def drawn(shape, seed, decaying):
    """Three factors, and noise that is white, or that falls off as in smooth spectra."""
    rows, columns = shape
    noise = np.random.default_rng([seed, 1]).standard_normal(shape)
    return factors(rows, columns, seed=seed, noise=0) + noise * (
        1 / np.arange(1, columns + 1) if decaying else 0.5
    )


@pytest.mark.parametrize("decaying", [False, True])
@pytest.mark.parametrize("shape", SHAPES)
def test_limits_for_fitted_rows(shape, decaying):
    rates, called = [], []
    for seed in range(100):
        values = drawn(SHAPES[shape], seed, decaying)
        result = pcadesk.fit(values, components=3, scale="center" if decaying else "standardize")
        limits = [result.limits(0.95), result.limits(0.99)]
        rates.append([[np.mean(result.t2 > each.t2), np.mean(result.q > each.q)] for each in limits])
        called.append(result.outliers.any())
    at_95, at_99 = np.mean(rates, axis=0)
    assert ((at_95 > 0.03) & (at_95 < 0.065)).all()
    assert ((at_99 > 0.001) & (at_99 < 0.017)).all()
    assert np.mean(called) <= 0.11


@pytest.mark.parametrize("shape", SHAPES)
def test_a_planted_outlier_is_called(shape):
    values = drawn(SHAPES[shape], 0, False)
    values[7] += 12 * np.random.default_rng(5).standard_normal(values.shape[1])
    assert np.flatnonzero(pcadesk.fit(values, components=3).outliers).tolist() == [7]


@pytest.mark.parametrize("decaying", [False, True])
@pytest.mark.parametrize("shape", SHAPES)
def test_limits_for_new_rows(shape, decaying):
    (rows, columns), rates = SHAPES[shape], []
    for seed in range(8):
        values = drawn((rows + 500, columns), seed, decaying)
        scale = "center" if decaying else "standardize"
        new = pcadesk.fit(values[:rows], components=3, scale=scale, missing="mean").project(values[rows:])
        rates.append([np.mean(new.t2 > new.t2_limit()), np.mean(new.q > new.q_limit())])
    assert (np.abs(np.mean(rates, axis=0) - 0.055) < 0.035).all()


def test_left_out_spectra_are_not_all_flagged():
    values, flagged = reference("gasoline")[1], 0
    for fold in range(5):
        out = np.arange(60) % 5 == fold
        new = pcadesk.fit(values[~out], scale="center", components=5, missing="mean").project(values[out])
        flagged += np.count_nonzero(new.q > new.q_limit())
    assert 1 <= flagged <= 6


def test_the_q_limit_survives_one_large_residual_eigenvalue_among_many():
    deviations = np.sqrt([50, 5, *[0.05] * 300])
    result = pcadesk.fit(
        np.random.default_rng(0).standard_normal((5000, 302)) * deviations, scale="center", components=1
    )
    first, second, third = (np.sum(result.eigenvalues[1:] ** power) for power in (1, 2, 3))
    assert 1 - 2 * first * third / (3 * second**2) < -1
    close(
        result.q_limit(),
        stats.pearson3.ppf(0.95, 8 * third / (2 * second) ** 1.5, first, (2 * second) ** 0.5),
    )
    assert np.mean(result.q > result.q_limit()) == pytest.approx(0.05, abs=0.01)


@pytest.mark.parametrize("scale", ["standardize", "center"])
@pytest.mark.parametrize(
    ("rows", "columns", "rank"), [(300, 20, 1), (300, 20, 4), (50, 400, 3), (100, 80, 6)]
)
def test_a_known_rank_is_recovered(rows, columns, rank, scale, monkeypatch):
    monkeypatch.setattr("pcadesk.statistics.parallel_analysis._MOST_DRAWS", 100)
    result = pcadesk.fit(factors(rows, columns, rank), scale=scale)
    assert (result.cross_validation().retained, result.parallel_analysis().retained) == (rank, rank)


def test_noise_in_columns_of_different_sizes_has_no_components():
    values = np.random.default_rng(1).standard_normal((200, 10)) * np.arange(1, 11)
    for scale in ("standardize", "center", "pareto"):
        result = pcadesk.fit(values, scale=scale)
        assert (result.cross_validation().retained, result.parallel_analysis().retained) == (0, 0)
    assert "no more correlation than chance" in str(result.adequacy())


def test_exact_data_validate_at_their_rank():
    assert pcadesk.fit(factors(60, 9, rank=2, noise=0)).cross_validation().retained == 2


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
    assert np.median(high - low) < 0.3
    assert np.array_equal(again.bootstrap(draws=200).loadings[0, :, :3], low)


@pytest.mark.parametrize("method", ["parallel_analysis", "cross_validation", "bootstrap"])
def test_random_methods_can_be_cancelled_and_run_again(method):
    def cancel(share):
        if share > 0.1:
            raise Cancelled

    run, shares = getattr(pcadesk.fit(factors(40, 5)), method), []
    with pytest.raises(Cancelled):
        run(cancel)
    run(shares.append)
    assert max(shares) > 0.9
