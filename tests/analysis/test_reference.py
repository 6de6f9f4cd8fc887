"""The engine gives the numbers of R, FactoMineR, psych, missMDA and 80-digit arithmetic.

Each feature has a case in tests/reference. The further cases of ../shared are skipped where it is absent.
"""

import numpy as np
import pytest

import pcadesk
from pcadesk.fitting.rotation import correlations
from pcadesk.prepare.treatments import TREATMENTS, parse_step
from pcadesk.results import contributions, supplementary
from pcadesk.results.retention_rules import quick_rules
from pcadesk.statistics.ellipses import ellipse
from tests.analysis.cases import close, reference, table_of
from tests.places import case
from tests.prepare.studies import STUDY_STEPS

REAL = ["iris", "wine", "survey", "flours", "streams", "usarrests", "decathlon", "bfi", "gasoline", "hbk"]
TEXTBOOK = ["textbook-2x5", "textbook-6x2", "textbook-5x2"]
HARD = ["hard-offset", "hard-scales", "hard-collinear", "hard-constant", "hard-tied", "hard-two-rows"]
CORRELATED = ["iris", "wine", "usarrests", "decathlon", "bfi"]
ROTATED = [*CORRELATED, "survey", "streams"]
TREATED = [
    (name, steps) for name in ("flours", "streams", "counts") for steps in reference(name)[0]["treatments"]
]


def fitted(name, model="standardize", components=1, **options):
    expected, values, _ = reference(name)
    scale, _, suffix = model.partition("_")
    convention = {"": "r", "n": "population", "sklearn": "sklearn"}[suffix]
    left_out = expected["input"].get("supplementary_rows", [])
    options = {"convention": convention, "components": components} | options
    return pcadesk.fit(values, scale=scale, supplementary=left_out, **options)


def blocks(name, key):
    found = [(model, block) for model, block in reference(name)[0]["pca"].items() if key in block]
    assert found
    return found


def first(result, values):
    return values[result.fitted][:50]


@pytest.mark.parametrize("name", REAL + TEXTBOOK + HARD)
def test_models(name):
    for model, block in blocks(name, "eigenvalues"):
        result = fitted(name, model, components=min(5, block["rank"]))
        assert (result.rank, result.count) == (block["rank"], block["n"])
        for ours, theirs in {
            "centre": "center",
            "scale": "scale",
            "explained_ratio": "explained_ratio",
        }.items():
            close(getattr(result, ours), block[theirs])
        close(result.eigenvalues, block["eigenvalues"])
        np.testing.assert_allclose(
            result.eigenvalues[: result.rank], block["eigenvalues"][: result.rank], 1e-8
        )
        tied = block.get("tied", {"components": []})["components"]
        distinct = np.delete(np.arange(result.k), tied)
        close(result.eigenvectors[:, distinct], np.array(block["eigenvectors"])[:, distinct])
        tolerance = 1e-6 if name == "hard-offset" else 1e-8
        close(first(result, result.scores)[:, distinct], np.array(block["scores"])[:, distinct], tolerance)
        if tied:
            close(result.eigenvectors[:, tied] @ result.eigenvectors[:, tied].T, block["tied"]["projector"])


@pytest.mark.parametrize("name", ["iris", "wine", "usarrests", "decathlon"])
def test_variables_and_rows(name):
    for model, block in blocks(name, "variables"):
        result = fitted(name, model, components=min(5, block["rank"]))
        shown, k, variables = result.components, result.k, block["variables"]
        close(result.loadings, variables["loadings"])
        close(shown.correlations[:, :k], variables["correlation"])
        close(shown.cos2[:, :k], variables["cos2"])
        close(shown.contributions[:, :k], variables["contribution_pct"])
        close(first(result, contributions.row_cos2(result))[:, :k], block["rows"]["cos2"])
        close(
            first(result, contributions.row_contributions(result))[:, :k], block["rows"]["contribution_pct"]
        )
        theirs = fitted(name, model + "_n", components=k)
        close(theirs.scores[theirs.fitted][:5], block["factominer"]["scores"])


@pytest.mark.parametrize("name", REAL)
def test_diagnostics(name):
    for model, block in blocks(name, "diagnostics"):
        found = block["diagnostics"]
        result = fitted(name, model, components=found["k"])
        close(first(result, result.t2), found["t2"])
        close(first(result, result.q), found["q"])
        for level in ("95", "99"):
            limits = result.limits(int(level) / 100)
            close(limits.t2, found["limits"]["t2_training"][level])
            assert (
                np.flatnonzero(result.t2[result.fitted] > limits.t2).tolist()
                == found["rows_over_t2_training"][level]
            )
            if found["limits"]["h0"] >= -0.1:
                close(result.q_limit(limits.level), found["limits"]["q"][level])
                close(limits.q, found["limits"]["q"][level])
        row = np.flatnonzero(result.fitted)[found["contributions"]["row"]]
        for key in ("residual", "q", "t2", "t2_signed"):
            close(getattr(contributions.drivers(result, row), key), found["contributions"][key])
        close(result.reconstruct()[result.fitted][:3], found["reconstruction"])
        close(np.sqrt(np.mean(result.residuals()[result.fitted] ** 2)), found["reconstruction_rmse"])


@pytest.mark.parametrize("name", TEXTBOOK)
def test_textbook_diagnostics_under_each_convention(name):
    for model, block in blocks(name, "diagnostics"):
        result = fitted(name, model, components=1)
        close(result.t2, block["diagnostics"]["t2"])
        close(result.q, block["diagnostics"]["q"])
        close(result.reconstruct(), block["diagnostics"]["reconstruction"])
        assert fitted(name, model, None, variance=0.8).k == block["retention"]["cumulative_80"]


@pytest.mark.parametrize("name", REAL)
def test_quick_retention_rules(name):
    for model, block in blocks(name, "retention"):
        variance, kaiser, stick = quick_rules(fitted(name, model))
        expected = [block["retention"][key] for key in ("cumulative_80", "kaiser", "broken_stick")]
        assert [variance.retained, kaiser.retained, stick.retained] == expected
        close(stick.thresholds, block["retention"]["broken_stick_values"])


@pytest.mark.parametrize("name", ["iris", "wine", "decathlon"])
def test_ellipses(name):
    expected, _, columns = reference(name)
    groups = np.array(columns[expected["input"]["group_column"]])
    kinds = {"data": "data_f", "mean": "mean_hotelling", "data_chi2": "data_chi2", "mean_chi2": "mean_chi2"}
    for model, block in blocks(name, "ellipses"):
        result = fitted(name, model, components=2)
        for group, theirs in block["ellipses"].items():
            for kind, key in kinds.items():
                ours = ellipse(*result.scores[result.fitted & (groups == group)].T, kind)
                close(ours.centre, theirs["center"])
                close(ours.semi_axes, theirs["semi_axes"][key])
                close(ours.angle, theirs["angle_deg"])


@pytest.mark.parametrize("name", ["iris", "wine", "survey", "flours", "usarrests", "gasoline"])
def test_projection(name):
    check_projection(name, "projection")


def test_new_spectra_are_treated_as_the_fitted_ones_were():
    check_projection("flours", "treated_projection")


def check_projection(name, key):
    expected, values, _ = reference(name)
    block = expected[key]
    old, steps = np.delete(values, block["new_rows"], 0), block.get("treat", [])
    result = pcadesk.fit(old, scale=block["scaling"], components=block["k"], treat=steps)
    new = result.project(values[block["new_rows"]])
    for key in ("scores", "t2", "q"):
        close(getattr(new, key), block[key])
    close(new.t2_limit(0.99), block["limits"]["t2_new"]["99"])


@pytest.mark.parametrize("name", ["streams", "decathlon"])
def test_supplementary_rows_columns_and_categories(name):
    expected, values, columns = reference(name)
    given, block = expected["input"], expected["supplementary"]
    extra = {name: list(map(float, columns[name])) for name in given["supplementary_numeric"]}
    extra |= {name: columns[name] for name in np.ravel(given["supplementary_categorical"]).tolist()}
    rows, roles = given["supplementary_rows"], dict.fromkeys(extra, "supplementary")
    result = pcadesk.fit(
        table_of(values, **extra),
        scale="standardize",
        components=5,
        treat=[],
        roles=roles,
        supplementary=rows,
    )
    close(result.scores[rows], block["rows"]["scores"])
    close(contributions.row_cos2(result)[rows, :5], block["rows"]["cos2"])
    close(supplementary.numeric(result).correlations[:, :5], block["numeric"]["correlation"])
    (groups,) = supplementary.categories(result)
    order = [groups.levels.index(level) for level in block["categories"]["levels"]]
    close(groups.scores[order, :5], block["categories"]["scores"])
    close(groups.v_test[order, :5], block["categories"]["v_test"])
    close(supplementary.category_cos2(result, groups)[order, :5], block["categories"]["cos2"])
    close(groups.eta2[:5], np.ravel(block["categories"]["eta2"]))


@pytest.mark.parametrize("name", ROTATED)
def test_adequacy_whatever_the_scaling(name):
    block, ours = reference(name)[0]["adequacy"], fitted(name, "center").adequacy()
    close(ours.kmo, block["kmo"])
    close(ours.kmo_per_variable, block["kmo_per_variable"])
    close(ours.bartlett_chi2, block["bartlett"]["chi2"])
    assert ours.bartlett_p == pytest.approx(block["bartlett"]["p_value"], rel=1e-6, abs=1e-300)
    assert f"{block['kmo']:.2f}" in str(ours)


@pytest.mark.parametrize("name", CORRELATED)
def test_parallel_analysis(name):
    block, ours = reference(name)[0]["parallel_analysis"]["p95"], fitted(name).parallel_analysis()
    np.testing.assert_allclose(ours.thresholds, block["thresholds"], rtol=0.05)
    assert ours.retained in np.ravel(block["counts_seen"])


@pytest.mark.parametrize("name", ROTATED)
def test_rotation(name):
    block = reference(name)[0]["rotation"]
    varimax, promax = (fitted(name, components=block["k"], rotate=method) for method in ("varimax", "promax"))
    close(varimax.rotated_loadings, block["varimax"]["loadings"], 1e-5)
    close(varimax.components.variances[: varimax.k], block["varimax"]["ss_loadings"], 1e-5)
    close(varimax.communalities, block["communalities"])
    theirs, order = block["promax_normalized"], order_of_variance(block["promax_normalized"])
    phi = np.array(theirs["phi"])[np.ix_(order, order)]
    close(promax.rotated_loadings, np.array(theirs["pattern"])[:, order], 1e-5)
    close(promax.components.correlations[:, : promax.k], np.array(theirs["structure"])[:, order], 1e-5)
    close(correlations(promax.basis.rotation), phi, 1e-5)
    close(np.corrcoef(promax.rotated_scores[promax.fitted].T), phi, 1e-5)


def order_of_variance(promax):
    """R leaves promax components in varimax's order."""
    return np.argsort(-np.multiply(promax["pattern"], promax["structure"]).sum(axis=0))


@pytest.mark.parametrize("name", ["survey", "streams"])
def test_rotated_scores_are_those_of_psych(name):
    block = reference(name)[0]["rotation"]
    orders = {"varimax": slice(None), "promax_normalized": order_of_variance(block["promax_normalized"])}
    for method, (key, order) in zip(("varimax", "promax"), orders.items(), strict=True):
        result = fitted(name, components=block["k"], rotate=method, convention="unit_scores")
        close(first(result, result.rotated_scores), np.array(block[key]["unit_scores"])[:, order], 1e-5)


def standardised(data, **options):
    return pcadesk.fit(data, **{"scale": "standardize", "components": 2, "treat": []} | options)


@pytest.mark.parametrize("name", ["streams-gaps", "airquality"])
def test_rows_with_gaps_dropped_or_given_the_mean(name):
    expected, values, _ = reference(name)
    block = expected["missing"]
    dropped, by_mean = (standardised(values, missing=method) for method in ("drop", "mean"))
    assert np.flatnonzero(dropped.fitted).tolist() == block["listwise"]["kept_rows"]
    close(dropped.eigenvalues, block["listwise"]["pca"]["standardize"]["eigenvalues"])
    close(by_mean.filled.values, block["mean"]["imputed"])
    close(by_mean.eigenvalues, block["mean"]["pca"]["standardize"]["eigenvalues"])


@pytest.mark.parametrize("name", ["streams-gaps", "airquality"])
def test_gaps_are_estimated_as_missmda_does_but_never_below_zero(name):
    expected, values, _ = reference(name)
    block = expected["missing"]
    filled = standardised(values, missing="iterative", missing_rank=block["regularized"]["ncp"]).filled
    assert np.c_[filled.rows, filled.columns].tolist() == block["cells"]
    theirs = np.array(block["regularized"]["imputed"])
    close(filled.values, np.where(theirs < 0, np.nanmin(values, axis=0)[filled.columns], theirs), 1e-5)


def test_gaps_are_estimated_after_the_logarithm():
    expected, values, _ = reference("streams-gaps")
    block, rank = expected["missing"]["regularized_logarithms"], expected["missing"]["regularized"]["ncp"]
    result = standardised(values, treat=["log:base=10,offset=0"], missing="iterative", missing_rank=rank)
    close(np.log10(result.filled.values), block["imputed"], 1e-5)
    close(result.eigenvalues, block["pca"]["standardize"]["eigenvalues"], 1e-5)


@pytest.mark.parametrize("policy", ["half", "limit", "zero"])
def test_non_detects_among_gaps(policy):
    block = reference("streams-gaps")[0]["non_detects"][policy]
    table = pcadesk.read_table(case("streams-gaps") / "data.csv")
    result = standardised(table, non_detects=policy, missing="iterative", missing_rank=block["ncp"])
    close(result.eigenvalues, block["eigenvalues"], 1e-5)
    close(first(result, result.scores), block["scores"], 1e-5)


def test_every_pretreatment_has_a_reference():
    steps = [step for _, steps in TREATED for step in steps.split()] + list(STUDY_STEPS)
    assert {parse_step(step).id for step in steps} == set(TREATMENTS)


@pytest.mark.parametrize(("name", "steps"), TREATED)
def test_pretreatments(name, steps):
    expected, values, _ = reference(name)
    given, block = expected["input"], expected["treatments"][steps]
    values = np.delete(values, given.get("supplementary_rows", []), 0)
    table = pcadesk.Table.of(dict(zip(given["active_columns"], values.T, strict=True)))
    result = pcadesk.fit(table, scale="center", components=2, treat=steps.split())
    close(result.treated(slice(0, 2)), block["first_rows"])
    close(result.eigenvalues, block["eigenvalues"])
    assert result.rank == block["rank"]


@pytest.mark.parametrize(
    ("name", "key", "step"),
    [
        ("gasoline", "snv", "snv"),
        ("gasoline", "msc", "msc"),
        ("gasoline", "savgol", "savgol:window=11,order=2,derivative=1"),
        ("skye", "clr", "clr"),
    ],
)
def test_pretreatments_of_measured_data(name, key, step):
    expected, values, _ = reference(name)
    block, result = (
        expected["pretreatment"][key],
        pcadesk.fit(values, scale="center", components=2, treat=[step]),
    )
    close(result.treated(slice(0, 2)), block["first_rows"])
    close(result.eigenvalues, block["pca"]["center"]["eigenvalues"])
    assert result.rank == block["pca"]["center"]["rank"]
