"""The default number of components."""

import numpy as np
import pytest

import pcadesk
from pcadesk.base.progress import silent
from pcadesk.plots import spectrum
from pcadesk.plots.parts.plot import Scene
from pcadesk.project.project import Project
from pcadesk.results.steps import WORKED_STEPS
from tests.analysis.cases import factors, reference, with_gaps

SCALES = pytest.mark.parametrize("scale", ["standardize", "center"])


def kept(values, **settings):
    found = pcadesk.fit(values, **settings).kept
    return found.count, found.rule


@SCALES
@pytest.mark.parametrize("shape", [(40, 500), (20, 6000), (300, 200)])
def test_a_table_of_rank_three_keeps_three_where_80_percent_would_take_the_noise(shape, scale):
    values = factors(*shape, noise=2)
    assert kept(values, scale=scale) == (3, "clear")
    assert pcadesk.fit(values, scale=scale, variance=0.8).k > 6


@SCALES
@pytest.mark.parametrize("seed", range(5))
def test_a_third_clear_factor_is_kept_though_two_reach_80_percent(seed, scale):
    random = np.random.default_rng(seed)
    values = random.standard_normal((300, 3)) * [3, 2, 1] @ random.standard_normal((3, 20))
    values += random.standard_normal(values.shape) * random.uniform(0.1, 0.4, 20)
    assert pcadesk.fit(values, scale=scale, variance=0.8).k < 3
    assert kept(values, scale=scale) == (3, "clear")


@SCALES
@pytest.mark.parametrize("gaps", [0, 0.2])
@pytest.mark.parametrize("shape", [(200, 10), (30, 400), (2000, 50), (15, 8)])
def test_noise_keeps_two_and_says_that_they_are_noise(shape, gaps, scale):
    values = np.random.default_rng(0).standard_normal(shape) * np.linspace(1, 3, shape[1])
    found = pcadesk.fit(with_gaps(values, gaps, seed=1), scale=scale).kept
    assert str(found) == "2 components are kept, enough for a plot, though none stands above the noise."


def test_wine_has_no_cliff_and_keeps_80_percent():
    assert kept(reference("wine")[1]) == (5, "variance")
    assert kept(reference("wine")[1], scale="center") == (1, "variance")


def test_five_personality_factors_are_not_drowned_in_nine_of_noise():
    result = pcadesk.fit(reference("bfi")[1])
    assert (result.k, result.kept.rule) == (5, "noise")
    assert "80% of the variance would take 14" in result.kept.reason


def test_eigenvalues_that_fall_without_a_floor_keep_80_percent():
    waves = np.cos(np.pi * np.arange(40)[:, None] * np.linspace(0, 1, 200))
    spectra = np.random.default_rng(0).standard_normal((300, 40)) / np.arange(1, 41) @ waves
    assert kept(spectra, scale="center")[1] == "variance"


@SCALES
def test_an_exact_rank_is_kept_but_a_total_column_is_no_cliff(scale):
    assert kept(factors(60, 12, rank=4, noise=0), scale=scale) == (4, "clear")
    noise = np.random.default_rng(0).standard_normal((200, 12))
    assert pcadesk.fit(np.c_[noise, noise.mean(axis=1)], scale=scale).k == 2


@pytest.mark.parametrize("rows", range(2, 7))
@pytest.mark.parametrize("columns", range(1, 7))
def test_tiny_tables_keep_what_they_have(rows, columns):
    result = pcadesk.fit(np.random.default_rng(rows).standard_normal((rows, columns)))
    assert 1 <= result.k <= min(rows - 1, columns, 3)


def test_the_rules_list_the_default_where_it_is_not_the_share_of_variance():
    last = pcadesk.retention(pcadesk.fit(factors(30, 60, noise=1), components=1))[-1]
    assert (last.id, last.retained) == ("clear", 3)


def test_the_spectrum_and_the_steps_say_which_rule_decided():
    result = pcadesk.fit(factors(30, 60, noise=1))
    chosen = next(step for step in WORKED_STEPS if step.symbol == "k").work(result, silent)
    assert chosen.explanation == "3 components are kept, the number that stands clearly above the noise."
    settings = {option.name: option.default for option in spectrum.PLOT.options}
    scene = Scene(Project.of(result.table, result.recipe), result)
    assert "clearly above the noise" in spectrum.draw(scene, settings).caption


def test_components_that_the_user_forced_on_the_gaps_of_noise_are_not_called_real():
    values = with_gaps(np.random.default_rng(0).standard_normal((40, 100)), 0.25)
    assert "none stands above the noise" in pcadesk.fit(values, missing_rank=4).kept.reason


def test_one_strong_factor_over_unequal_noise_is_one_component():
    random = np.random.default_rng(0)
    values = random.normal(size=(800, 1)) * random.normal(size=300) + random.normal(size=(800, 300))
    assert pcadesk.fit(values).k == 1


def test_a_robust_fit_says_which_shares_chose_its_components():
    assert "in a first fit" in pcadesk.fit(reference("wine")[1], method="robust").kept.reason


def test_a_second_factor_of_few_variables_is_not_taken_for_the_noise_of_one():
    random = np.random.default_rng(0)
    weights = np.array([[1, 1, 1, 1, 1, 1], [1.5, -0.5, 0.3, 0, -0.4, 0.2]])
    assert pcadesk.fit(random.normal(size=(40, 2)) @ weights + 0.05 * random.normal(size=(40, 6))).k == 2
