"""The signs, the order and the shares of rotated components, and SPSS's own promax."""

import json

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import pcadesk
from pcadesk.fitting.rotation import correlations, rotation_matrix, variances
from tests.analysis.cases import close, reference
from tests.places import shared


@pytest.mark.parametrize("name", ["DOSPERT", "IDS_2", "WJIV_3_5", "case_6b"])
def test_promax_is_what_spss_prints(name):
    case = json.loads(shared("methods", "spss-promax.json").read_text("utf-8"))["cases"][name]
    loadings, printed = np.array(case["unrotated"]), np.array(case["promax_pattern"])
    turn = rotation_matrix(loadings, "promax", convention="spss")
    turn *= np.sign((loadings @ turn).sum(axis=0))
    turn = turn[:, (printed.T @ loadings @ turn).argmax(axis=1)]
    np.testing.assert_allclose(loadings @ turn, printed, atol=0.002)
    np.testing.assert_allclose(correlations(turn), case["promax_correlations"], atol=0.002)


def test_spss_regresses_a_normalised_target_on_the_loadings_as_they_are():
    values = reference("wine")[1]
    varimax, promax = (
        pcadesk.fit(
            values, components=3, convention="spss", rotate=rotate, promax_order="varimax"
        ).rotated_loadings
        for rotate in ("varimax", "promax")
    )
    normalised = varimax / np.linalg.norm(varimax, axis=1, keepdims=True)
    turn = np.linalg.lstsq(varimax, np.sign(normalised) * normalised**4)[0]
    close(promax, varimax @ turn * np.sqrt(np.linalg.inv(turn.T @ turn).diagonal()), 1e-6)


def test_under_spss_each_column_of_loadings_sums_to_a_positive_number():
    result = pcadesk.fit(reference("wine")[1], components=6, convention="spss", rotate="varimax")
    assert (result.loadings.sum(axis=0) > 0).all()
    assert (result.rotated_loadings.sum(axis=0) > 0).all()
    assert result.flips == ()


def test_the_spss_signs_are_those_of_psych():
    expected, values, _ = reference("swiss")
    wanted = np.array(expected["spss"]["component_matrix"])
    close(pcadesk.fit(values, components=wanted.shape[1], convention="spss").loadings, wanted, 1e-5)


@given(st.integers(0, 9999), st.integers(2, 6), st.sampled_from(["r", "spss"]))
def test_promax_components_are_in_order_of_variance_and_no_share_is_negative(seed, k, convention):
    random = np.random.default_rng(seed)
    values = random.normal(size=(40, 8)) @ random.normal(size=(8, 8)) * np.exp(random.normal(size=8))
    result = pcadesk.fit(values, scale="center", components=k, rotate="promax", convention=convention)
    shares = result.components.shares[:k]
    assert shares.min() > 0
    assert (np.diff(shares) <= 0).all()
    assert shares.sum() == pytest.approx(result.explained_ratio[:k].sum())


def test_a_component_that_only_suppresses_another_has_a_positive_share():
    pattern, between = np.array([[1, -0.2], [1, -0.3], [0.9, -0.1]]), np.array([[1, 0.8], [0.8, 1]])
    assert (pattern * (pattern @ between)).sum(axis=0).min() < 0
    root = np.linalg.cholesky(between)
    found = variances(pattern @ root, np.linalg.inv(root))
    assert found.min() > 0
    assert found.sum() == pytest.approx(np.trace(pattern @ between @ pattern.T))
