"""Outliers among the fitted rows, and the rows outside the fit."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import pcadesk
from pcadesk.plots import figure_for
from pcadesk.results.verdicts import outlier_summary, why_outlier, worst_first
from tests.analysis.cases import reference
from tests.plots.scenes import scene_of
from tests.simulations.checks import Check
from tests.simulations.limits import FITTED_Q, FITTED_T2
from tests.simulations.limits import trial as limits_trial
from tests.simulations.outliers import FALSE_ALARM, clean
from tests.simulations.populations import DESIGNS, Design

BY_NAME = {design.name: design for design in DESIGNS}


def factors(rows, columns, seed=0):
    random = np.random.default_rng(seed)
    return random.normal(size=(rows, 2)) @ random.normal(size=(2, columns)) + random.normal(
        size=(rows, columns)
    )


def grouped(values, groups):
    return pcadesk.Table.of({f"m{at}": column for at, column in enumerate(values.T)} | {"Site": groups})


def test_a_slipped_decimal_point_among_twelve_wines_is_found_and_named():
    expected, values, _ = reference("wine")
    values = values[:12].copy()
    values[4, 0] = 1316
    names = expected["input"]["active_columns"]
    result = pcadesk.fit(pcadesk.Table.of(dict(zip(names, values.T, strict=True))))
    assert np.flatnonzero(result.outliers).tolist() == [4]
    assert "“alcohol”" in why_outlier(result, 4)


@given(
    st.integers(8, 60), st.integers(2, 1500), st.integers(0, 999), st.sampled_from(["standardize", "center"])
)
def test_one_cell_100_times_too_large_is_found_in_any_table(rows, columns, seed, scale):
    random = np.random.default_rng(seed)
    values = np.exp(factors(rows, columns, seed) / 8 + random.normal(0, 2, columns))
    row = random.integers(rows)
    values[row, random.integers(columns)] *= 100
    result = pcadesk.fit(values, scale=scale)
    assert worst_first(result)[0] == row


@pytest.mark.parametrize("name", ["masked-tall", "masked-wide", "octane"])
@pytest.mark.parametrize("settings", [{}, {"scale": "center", "components": 2}, {"method": "robust"}])
def test_rows_that_hide_each_other_are_all_found(name, settings):
    expected, values, _ = reference(name)
    found = set(np.flatnonzero(pcadesk.fit(values, **settings).outliers).tolist())
    planted = set(expected["robpca"]["truth"]["outlier_rows"])
    assert planted <= found
    assert len(found - planted) <= 1


@pytest.mark.parametrize("design", [BY_NAME["Tall"], BY_NAME["Wide"], Design("Tiny", 8, 5, rank=1)], ids=str)
def test_few_clean_tables_have_an_outlier(design):
    assert Check(clean, 100).measure(design)[FALSE_ALARM].agrees


def test_the_limits_keep_their_rate_with_gaps():
    found = Check(limits_trial, 8).measure(BY_NAME["Gaps"])
    assert found[FITTED_T2].agrees
    assert found[FITTED_Q].agrees


def test_the_tail_of_a_skewed_column_is_no_set_of_typing_errors():
    values = factors(300, 10)
    values[:, 0] = np.exp(2 * np.random.default_rng(1).normal(size=300))
    assert len(pcadesk.fit(values).screening.cells) <= 1


@pytest.mark.parametrize("size", [3, 6, 20])
def test_a_known_group_is_not_called_outliers_but_a_fault_within_it_is(size):
    values = factors(100, 10) + 20
    values[:size, :3] = 50 * values[:size, :3]
    groups = ["polluted"] * size + ["clean"] * (100 - size)
    assert pcadesk.fit(values).outliers[:size].all()
    result = pcadesk.fit(grouped(values, groups))
    assert not result.outliers.any()
    assert f"{size} rows stand out among all rows, but not within their group" in outlier_summary(result)
    values[1, 7] *= 100
    assert np.flatnonzero(pcadesk.fit(grouped(values, groups)).outliers).tolist() == [1]


def test_groups_that_mean_nothing_excuse_nothing():
    expected, values, _ = reference("masked-tall")
    result = pcadesk.fit(grouped(values, ["a", "b"] * 50))
    assert result.outliers[expected["robpca"]["truth"]["outlier_rows"]].all()


def test_a_gap_filled_with_the_mean_makes_no_outlier():
    random = np.random.default_rng(0)
    values = random.normal(size=(80, 1)) + 0.05 * random.normal(size=(80, 6))
    values[np.abs(values[:, 0]).argmax(), 2] = np.nan
    assert not pcadesk.fit(values, missing="mean").outliers.any()


@pytest.mark.parametrize("standing", ["exclude", "supplementary"])
def test_rows_outside_the_fit_are_judged_as_new_rows(standing):
    values = factors(120, 8)
    values[100:110] += 30
    result = pcadesk.fit(values, components=2, **{standing: range(80, 120)})
    assert result.outliers[100:110].all()
    assert result.outliers[80:].tolist() == result.project(values[80:]).outliers.tolist()
    verdicts = pcadesk.result_table(result, "diagnostics")
    assert verdicts.text(105, verdicts.n_columns - 1) == "outlier"


def test_the_caption_counts_the_outliers_among_supplementary_rows():
    values = factors(90, 8)
    values[80:] += 30
    scene = scene_of(pcadesk.Table.of_stores([values], list("abcdefgh")), supplementary=np.arange(80, 90))
    assert "10 of 10 new samples fail" in figure_for("influence", scene).caption
