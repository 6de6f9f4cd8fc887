"""Rankings, SPSS's tables, oblimin and Cronbach's α, against R."""

import numpy as np
import pytest

import pcadesk
from pcadesk.base.errors import PcadeskError
from pcadesk.plots.parts.plot import Scene
from pcadesk.project.project import Project
from pcadesk.report.document.outline import outline
from pcadesk.results.tables import TABLES
from tests.analysis.cases import close, factors, ids, reference, table_of, with_gaps
from tests.places import case

VERSIONS = ("raw_scores", "unit_scores", "varimax_scores")


def as_spss(**settings):
    table = pcadesk.read_table(case("scales") / "data.csv")
    return pcadesk.fit(table, **{"convention": "spss", "missing": "drop", "components": 3} | settings)


def numbers(result, name, **options):
    table = pcadesk.result_table(result, name, **options)
    return np.column_stack([table.numbers(at) for at in np.flatnonzero(table.is_number)])


def test_spss_s_tables_hold_psych_s_numbers():
    expected, plain, turned = reference("scales")[0]["spss"], as_spss(), as_spss(rotate="varimax")
    close(numbers(plain, "correlation_matrix"), expected["correlations"])
    close(numbers(plain, "kmo")[0, 0], expected["kmo"])
    close(numbers(plain, "communalities"), np.c_[np.ones(12), expected["communalities"]])
    close(numbers(plain, "score_coefficients"), expected["score_coefficients"])
    close(numbers(turned, "component_matrix"), expected["component_matrix"])
    close(numbers(turned, "rotated_component_matrix"), expected["rotated_matrix"], 1e-6)
    close(expected["component_matrix"] @ numbers(turned, "transformation"), expected["rotated_matrix"], 1e-6)
    variance = numbers(turned, "total_variance")
    close(variance[:, 0], expected["eigenvalues"])
    close(variance[:3, 6], np.square(expected["rotated_matrix"]).sum(axis=0), 1e-6)
    close(variance[2, [2, 5, 8]], [100 * sum(expected["eigenvalues"][:3]) / 12] * 3)
    assert np.isnan(variance[3:, 3:]).all()


def test_oblimin_is_that_of_gparotation():
    expected, result = reference("scales")[0]["oblimin"], as_spss(rotate="oblimin")
    for name in ("pattern", "structure", "score_coefficients"):
        close(numbers(result, name), expected[name], 1e-5)
    close(numbers(result, "component_correlations"), expected["phi"], 1e-5)
    close(numbers(result, "total_variance")[:3, -1], np.square(expected["structure"]).sum(axis=0), 1e-5)


def test_oblimin_leaves_the_saddle_of_two_variables():
    pattern = pcadesk.fit(factors(40, 2, rank=1), components=2, rotate="oblimin").rotated_loadings
    np.testing.assert_allclose(np.sort(np.abs(pattern)), [[0, 1], [0, 1]], atol=1e-7)


def test_a_table_says_what_it_needs_and_where_spss_has_another_sign():
    with pytest.raises(PcadeskError, match="oblique rotation"):
        pcadesk.result_table(as_spss(), "pattern")
    assert "would flip “PC2”" in TABLES["component_matrix"].make(as_spss(flip=["PC2"])).caption
    assert not TABLES["component_matrix"].make(as_spss()).caption


@pytest.mark.parametrize("version", VERSIONS)
@pytest.mark.parametrize("settings", [{}, {"convention": "r", "flip": ["PC1", "RC2"], "rotate": "promax"}])
def test_a_composite_score_does_not_depend_on_signs_or_on_the_rotation_shown(version, settings):
    expected, result = np.array(reference("scales")[0]["composite"][version]), as_spss(**settings)
    found, rows = result.composite(version), result.fitted
    close(found.score[rows], expected, 1e-6)
    close(result.scaled(rows) @ found.coefficients, expected, 1e-6)
    assert found.rank[rows].tolist() == [1 + (expected > own).sum() for own in expected]
    assert np.isnan(found.rank[~rows]).all()


@pytest.mark.parametrize("name", ["swiss", "bfi-400"])
def test_the_public_cases(name):
    expected, values, _ = reference(name)
    result = pcadesk.fit(values, components=expected["spss"]["k"], rotate="oblimin")
    close(result.rotated_loadings, expected["oblimin"]["kaiser"]["pattern"], 1e-5)
    close(result.score_coefficients, expected["oblimin"]["kaiser"]["score_coefficients"], 1e-5)
    for version in VERSIONS:
        wanted, found = expected["spss"]["composite"][version], result.composite(version)
        assert found.rank.tolist() == wanted["rank"]
        close(found.weights, wanted["indicator_weights"], 1e-5)
    close(result.composite().absolute_weights, expected["spss"]["absolute_indicator_weights"])


def test_equal_rows_share_a_rank_and_an_excluded_row_has_a_score_and_no_rank():
    values = np.array([[1.0, 2], [5, 7], [3, 3], [5, 7], [9, 9]])
    found = pcadesk.fit(values, components=1, exclude=[4]).composite()
    np.testing.assert_array_equal(found.rank, [4, 1, 3, 1, np.nan])
    assert found.score.argmax() == 4


def test_the_written_formula_gives_the_score_and_a_negative_weight_is_pointed_out():
    values = np.abs(factors(30, 4, rank=1, seed=1)[:, :1]) * [1, 2, 3, -1] + factors(30, 4, noise=1) / 20
    result = pcadesk.fit(table_of(values), components=2, composite="unit_scores")
    lines = TABLES["indicator_weights"].make(result).caption.splitlines()
    terms = lines[2].removeprefix("F = ").replace("− ", "-").replace("+ ", "").split()
    assert terms[1::2] == ["Z(x1)", "Z(x2)", "Z(x3)", "Z(x4)"]
    close(result.scaled() @ np.array(terms[::2], float), result.composite().score, 1e-3)
    assert "“x4” has a negative weight" in lines[0]
    assert "negative_weights" in ids(result.notices)
    assert "negative_weights" not in ids(
        pcadesk.fit(result.table, components=1, composite="unit_scores", reverse=["x4"]).notices
    )


def test_alpha_and_scale_scores_are_psych_s_and_ignore_estimated_cells():
    expected, result = reference("scales")[0]["reliability"], as_spss(rotate="varimax", missing="iterative")
    scores = numbers(result, "scale_scores")
    for at, found in enumerate(result.reliability()):
        (wanted,) = [scale for scale in expected if scale["columns"] == found.places.tolist()]
        close([found.alpha, found.standardized_alpha], [wanted["alpha"], wanted["standardized_alpha"]])
        close(found.item_rest_correlation, wanted["item_rest_correlation"])
        close(found.alpha_if_deleted, wanted["alpha_if_dropped"])
        close(scores[:, at], wanted["scores"])
    assert [name for found in result.reliability() for name in np.array(found.items)[found.reversed]] == [
        "Enough free time"
    ]


def test_a_scale_s_ends_can_be_given_but_must_hold_the_answers():
    result = as_spss(rotate="varimax")
    shifts = numbers(result, "scale_scores", score="sum", highest=7) - 4 * numbers(result, "scale_scores")
    close(np.sort(np.nanmean(shifts, axis=0)), [0, 0, 2])
    with pytest.raises(PcadeskError, match="run from 1 to 5"):
        pcadesk.result_table(result, "scale_scores", highest=4)


def test_the_alpha_of_a_correlation_matrix_is_the_standardised_one():
    result = as_spss(rotate="varimax")
    matrix = pcadesk.fit(pcadesk.result_table(result, "correlation_matrix"), components=3, rotate="varimax")
    assert not matrix.has_scores
    close(
        [each.alpha for each in matrix.reliability()],
        [each.standardized_alpha for each in result.reliability()],
    )


@pytest.mark.parametrize("settings", [{}, {"scale": "center", "rotate": "oblimin"}, {"method": "robust"}])
def test_reversing_a_variable_is_negating_it_and_leaves_its_cells_as_they_are(settings):
    values, signs = factors(60, 6) + 1e6, np.array([1, -1, 1, 1, -1, 1])
    found = pcadesk.fit(values, components=2, reverse=[1, 4], **settings)
    wanted = pcadesk.fit(values * signs, components=2, **settings)
    for name in ("rotated_loadings", "rotated_scores", "q", "score_coefficients"):
        close(getattr(found, name), getattr(wanted, name), 1e-7)
    close(found.reconstruct() - 1e6, wanted.reconstruct() * signs - 1e6, 1e-7)
    close(found.project(values[:5]).rotated_scores, wanted.rotated_scores[:5], 1e-7)
    close(found.bootstrap(draws=20).loadings, wanted.bootstrap(draws=20).loadings, 1e-6)


def test_kaiser_s_rule_and_the_notice_of_what_spss_would_do():
    values = with_gaps(factors(80, 12, rank=2, noise=3), 0.01)
    complete = values[~np.isnan(values).any(axis=1)]
    result = pcadesk.fit(values, convention="spss", keep="kaiser", missing="drop")
    assert result.k == (np.linalg.eigvalsh(np.corrcoef(complete.T)) > 1).sum() > 2
    assert "unlike_spss" not in ids(result.notices)
    assert "unlike_spss" in ids(pcadesk.fit(values, convention="spss").notices)


def test_kmo_is_in_every_report_and_the_tables_that_repeat_others_only_for_spss():
    def printed(result):
        return {part.id for part in outline(Scene(Project.of(result.table, result.recipe), result))}

    assert {"kmo", "communalities", "total_variance", "reliability"} <= printed(as_spss(rotate="varimax"))
    assert printed(as_spss(convention="r")) & {"kmo", "communalities", "reliability", "composite"} == {"kmo"}
