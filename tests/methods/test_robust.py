"""Robust PCA, against rrcov's PcaHubert."""

import numpy as np
import pytest

import pcadesk
from pcadesk.plots import figure_for
from pcadesk.project.archive.file import save_project
from pcadesk.project.project import Project
from tests.analysis.cases import close, reference
from tests.plots.scenes import scene_of

CASES = ["masked-tall", "masked-wide", "octane"]


def fitted(name):
    expected, values, _ = reference(name)
    block = expected["robpca"]
    return pcadesk.fit(values, method="robust", scale="center", components=block["k"]), block


@pytest.mark.parametrize("name", CASES)
def test_the_plane_and_the_orthogonal_distances_are_those_of_rrcov(name):
    result, block = fitted(name)
    wanted = block["all_directions"]
    vectors = np.array(wanted["eigenvectors"])
    close(result.eigenvectors @ result.eigenvectors.T, vectors @ vectors.T)
    close(np.sqrt(result.q), wanted["orthogonal_distance"])
    close(np.sqrt(result.q_limit(0.975)), wanted["orthogonal_distance_cutoff"])
    close(np.sqrt(result.t2_limit(0.975)), wanted["score_distance_cutoff"])


@pytest.mark.parametrize("name", CASES)
def test_the_cutoffs_flag_every_planted_row_and_few_others(name):
    result, block = fitted(name)
    flagged = set(np.flatnonzero(result.limits(0.975).beyond(result.t2, result.q)).tolist())
    planted = set(block["truth"]["outlier_rows"])
    assert planted <= flagged
    assert len(flagged - planted) <= block["truth"]["all_directions"]["false_alarms"] + 3


@pytest.mark.parametrize("name", ["masked-tall", "masked-wide"])
def test_the_outliers_add_no_component_to_those_kept_by_default(name):
    expected, values, _ = reference(name)
    assert pcadesk.fit(values, method="robust", scale="center").k == expected["robpca"]["k"]


@pytest.mark.parametrize("scale", ["standardize", "center", "pareto", "range"])
def test_a_long_table_with_wild_rows_gives_the_fit_of_its_clean_rows(scale):
    random = np.random.default_rng(0)
    values = random.normal(size=(8000, 2)) * [4, 2] @ random.normal(size=(2, 9)) + random.normal(
        size=(8000, 9)
    )
    clean = pcadesk.fit(values, scale=scale, components=2)
    values[::6] += 1e3 * random.normal(size=9)
    values[0, 0], values[1, 1] = 1e300, np.nan
    robust = pcadesk.fit(values, scale=scale, components=2, method="robust")
    assert np.abs((robust.eigenvectors * clean.eigenvectors).sum(axis=0)).min() > 0.99
    close(robust.explained_ratio[:2], clean.explained_ratio[:2], 0.05)


def test_a_robust_project_opens_with_the_same_scores_and_verdicts(tmp_path):
    result, _ = fitted("masked-tall")
    save_project(tmp_path / "a.pcadesk", Project.of(result.table, result.recipe), {1: result.model})
    again = pcadesk.load(tmp_path / "a.pcadesk")
    close(again.scores, result.scores)
    assert again.project(result.raw()).outliers.tolist() == result.project(result.raw()).outliers.tolist()


def test_the_outlier_map_is_for_a_robust_fit_alone():
    table = fitted("masked-tall")[0].table
    assert "20 outliers" in figure_for("outlier_map", scene_of(table, method="robust")).caption
    assert "Robust PCA" in figure_for("outlier_map", scene_of(table)).message


@pytest.mark.parametrize(
    ("values", "words"),
    [(np.eye(4), "at least 5 rows"), (np.r_[np.ones((19, 3)), np.eye(3)], "are the same")],
)
def test_a_table_that_it_cannot_take_is_refused_with_the_cause(values, words):
    with pytest.raises(pcadesk.PcadeskError, match=words):
        pcadesk.fit(values, method="robust")


def test_far_rows_within_the_plane_move_neither_the_centre_nor_the_axes():
    values = np.random.default_rng(0).normal(size=(400, 5)) * [5, 2, 0.1, 0.1, 0.1]
    values[:60, 1] += 100
    result = pcadesk.fit(values, method="robust", scale="center", components=2)
    np.testing.assert_allclose(result.eigenvalues[:2], [25, 4], rtol=0.3)
    assert abs(result.centre[1]) < 0.5
