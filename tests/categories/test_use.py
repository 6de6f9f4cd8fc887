"""Categories and weights from a file to a saved model: defaults, gaps, new rows, refusals and exports."""

import json

import numpy as np
import pandas as pd
import pytest

import pcadesk
from pcadesk.analysis.analyse import analyse
from pcadesk.base.errors import PcadeskError
from pcadesk.cli import main
from pcadesk.data.roles import Role
from pcadesk.project.changes.assignments import new_project, set_role
from pcadesk.project.changes.editing import set_cells
from pcadesk.project.changes.locks import set_lock, within_locks
from pcadesk.project.changes.transpose import transposed
from pcadesk.project.project import Project
from pcadesk.report.methods.paragraph import methods
from pcadesk.report.script import script
from pcadesk.results.covariance import correlation
from pcadesk.results.supplementary import category_cos2
from pcadesk.results.verdicts import outlier_summary, reasons, unusualness
from tests.categories.mixed import EXPECTED, FOLDER, NUMBERS, TEXTS, alike, fitted, frame

KINDS = ["famd", "mca", "weighted_pca", "weighted_famd"]


def _notices(source):
    return {notice.id: str(notice) for notice in source.notices}


def _classes(rows, columns=10, seed=0):
    """Three hidden classes, each of which gives its own level 70% of the time."""
    random = np.random.default_rng(seed)
    hidden = random.integers(0, 3, (rows, 1))
    codes = np.where(random.random((rows, columns)) < 0.7, hidden, random.integers(0, 3, (rows, columns)))
    return pd.DataFrame(
        np.array(["oak", "ash", "elm"])[codes], columns=[f"Tree {c}" for c in "abcdefghij"[:columns]]
    )


def test_groups_stay_out_while_there_are_measurements():
    assert not pcadesk.fit(frame()).fit.coded
    assert not pcadesk.fit(frame()[[*TEXTS, "pH", "Calcium"]]).fit.coded
    assert not pcadesk.fit(frame()[[*TEXTS[:3], "pH"]]).fit.coded


def test_a_table_of_nearly_all_categories_is_analysed_as_such():
    result = pcadesk.fit(frame()[[*TEXTS, "pH"]], components=3)
    alike(result.scores, EXPECTED["mca"]["scores"])
    assert pcadesk.supplementary_columns(result).names == ["pH"]
    assert {"all_categories", "beside_categories"} <= _notices(result).keys()


def test_weights_reach_what_is_outside_the_fit():
    result, expected = fitted("weighted_pca", components=3), EXPECTED["standardize"]
    groups = next(found for found in pcadesk.categories(result) if found.name == "Land use")
    order = np.argsort(groups.levels)
    alike(pcadesk.supplementary_columns(result).correlations, expected["supplementary"])
    alike(groups.scores[order], expected["group_scores"])
    alike(category_cos2(result, groups)[order], expected["group_cos2"])
    alike(groups.eta2[None], expected["eta2"])
    alike(correlation(result, (0, 1, 2)), EXPECTED["correlation"])


def test_kmo_is_that_of_the_weighted_correlations():
    matrix = np.array(EXPECTED["correlation"])
    inverse = np.linalg.inv(matrix)
    simple, partial = (
        (m**2).sum() - 3 for m in (matrix, inverse / np.sqrt(np.outer(*[inverse.diagonal()] * 2)))
    )
    assert fitted("weighted_pca").adequacy().kmo == pytest.approx(simple / (simple + partial))
    assert 0 < fitted("weighted_pca", frame(gaps=True)).adequacy().kmo < 1
    assert "do not apply" in fitted("famd").adequacy().reason


def test_rows_without_weight_are_scored_and_shape_nothing():
    data = frame()
    data.loc[[0, 1], "Flow"] = 0, np.nan
    result = fitted("weighted_pca", data)
    alike(result.scores, fitted("weighted_pca", supplementary=[0, 1]).scores)
    assert result.status[0] == "supplementary"
    assert "weightless_rows" in _notices(result)


def test_gaps_are_estimated_from_the_rest_of_the_row():
    whole = _classes(400)
    hidden = np.random.default_rng(1).random(whole.shape) < 0.1
    result = pcadesk.fit(whole.mask(hidden))
    shares = result.treated().reshape(400, 10, 3)
    np.testing.assert_allclose(shares.sum(axis=2), 1)
    assert (np.array(["ash", "elm", "oak"])[shares.argmax(axis=2)] == whole.to_numpy())[hidden].mean() > 0.7
    assert f"{hidden.sum()} categories" in _notices(result)["filled_categories"]
    assert np.isnan(result.raw()).sum() == 3 * hidden.sum()
    alike(result.project(whole.mask(hidden)).scores, result.scores, signed=False)
    assert pcadesk.fit(whole.mask(hidden), missing="drop").count == (~hidden.any(axis=1)).sum()


def test_a_row_is_mostly_empty_by_all_its_variables():
    data = frame()[[*TEXTS, "pH"]]
    data.loc[0, "pH"], data.loc[1, TEXTS[:3]] = np.nan, None
    result = pcadesk.fit(data, roles=dict.fromkeys(data, "variable"))
    assert (result.status[0], result.status[1]) == ("", "mostly empty")


@pytest.mark.parametrize("kind", ["famd", "mca"])
def test_an_unseen_level_is_named_and_fails(kind):
    result, new, gap = fitted(kind), frame()[:3].copy(), frame()[:3].copy()
    new.loc[1, "Land use"], gap.loc[1, "Land use"] = "Quarry", None
    found = result.project(new)
    assert "“Quarry” in “Land use”" in _notices(found)["unseen_levels"]
    assert found.outliers[1]
    assert "Land use" in reasons(found)[1]
    alike(found.scores, result.project(gap).scores, signed=False)
    alike(found.scores[[0, 2]], result.scores[[0, 2]], signed=False)
    with pytest.raises(PcadeskError, match=r"lack 1 column.*“Lectures”"):
        result.project(new.drop(columns="Lectures"))


def test_good_new_rows_pass_as_often_as_stated():
    passed = ~pcadesk.fit(_classes(1000)).project(_classes(4000, seed=1), level=0.95).outliers
    assert 0.93 < passed.mean() < 0.975


def test_the_rules_find_the_classes_and_nothing_in_noise():
    result = pcadesk.fit(_classes(300))
    assert (result.k, result.parallel_analysis().retained) == (2, 2)
    noise = pcadesk.fit(_classes(300).apply(np.random.default_rng(0).permutation))
    assert noise.parallel_analysis().retained == 0
    assert "none stands" in noise.kept.reason
    wide = pd.concat(
        [
            _classes(60, seed=0),
            *(
                _classes(60, seed=at).apply(np.random.default_rng(at).permutation).add_suffix(f"{at}x")
                for at in range(20)
            ),
        ],
        axis=1,
    )
    assert pcadesk.fit(wide).k == 2
    kaiser = next(rule for rule in pcadesk.retention(result) if rule.id == "kaiser")
    assert kaiser.thresholds[0] == pytest.approx(1 / 10)


@pytest.mark.parametrize("kind", KINDS)
def test_the_bootstrap_surrounds_the_estimate(kind):
    result = fitted(kind, components=2)
    low, high = result.bootstrap(draws=40).eigenvalues[:, 0]
    assert result.eigenvalues[0] / 3 < low < result.eigenvalues[0] < high < 2 * result.eigenvalues[0]


@pytest.mark.parametrize("kind", ["famd", "weighted_pca"])
def test_a_slipped_decimal_point_is_still_found(kind):
    data = frame()
    data.loc[5, "pH"] *= 10
    result = fitted(kind, data)
    assert result.outliers[5]
    assert result.variable_names[result.screening.cells.columns[0]] == "pH"
    assert "not screened" in outlier_summary(fitted("mca"))


def test_all_components_give_the_table_back():
    data = frame()
    result = fitted("famd", components=fitted("famd").rank, treat=["log"])
    alike(result.reconstruct(), pd.get_dummies(data[NUMBERS + TEXTS]).to_numpy(float), signed=False)
    assert np.abs(result.residuals()).max() < 1e-8


@pytest.mark.parametrize(
    ("column", "choices", "words"),
    [
        ([f"id{row}" for row in range(58)], {"roles": {"New": "variable"}}, "58 different entries"),
        (np.arange(58) - 1.0, {"weights": "New"}, "cannot be negative"),
        (["a", "b"] * 29, {"weights": "New"}, "holds text"),
        (np.ones(58), {"weights": "New", "method": "robust"}, "neither categories nor row weights"),
        (["a", "b"] * 29, {"roles": {"New": "variable"}, "scale": "center"}, "must be standardised"),
    ],
)
def test_refusals(column, choices, words):
    with pytest.raises(PcadeskError, match=words):
        pcadesk.fit(frame().assign(New=column), **choices)


def test_a_change_of_role_refits_and_keeps_the_directions():
    project = set_role([0, 5], Role.VARIABLE)(new_project(pcadesk.read_table(FOLDER / "data.csv")))
    first = analyse(project.table, project.recipe)
    project = set_role([8], Role.WEIGHT)(project.with_recipe(orientation=first.flipped(0)))
    second = analyse(project.table, project.recipe, previous=first)
    assert second.basis.is_weighted
    assert np.corrcoef(first.scores[:, 0], second.scores[:, 0])[0, 1] < -0.9


@pytest.mark.parametrize("kind", KINDS)
def test_the_script_gives_the_same_scores(kind):
    result, names = fitted(kind, frame(gaps=True), flip=["PC2"]), {}
    exec(script(result), names)
    alike(names["scores"], result.scores, signed=False)


def test_the_methods_paragraph_names_what_was_done():
    mca, famd = methods(fitted("mca")), methods(fitted("weighted_famd", frame(gaps=True)))
    assert all(words in mca for words in ("(MCA) of 58 samples", "adjusted shares", "not screened"))
    assert all(words in famd for words in ("(FAMD)", "weighted by “Flow”", "Missing categories (2 cells)"))
    assert "left out" not in mca + famd
    assert "(divisor n)" in methods(fitted("weighted_pca"))


@pytest.mark.parametrize("roles", [["--ignore", "2-5"], []], ids=["mca", "famd"])
def test_the_commands_save_a_model_that_judges_new_rows(tmp_path, capsys, roles):
    data, saved, new = (str(tmp_path / name) for name in ("data.csv", "model.pcadesk", "new.csv"))
    frame(gaps=True).to_csv(data, index=False)
    frame()[:2].assign(Lectures=["pear", "fig"]).to_csv(new, index=False)
    options = [*roles, "--variable", ",".join(TEXTS), "--weights", "Flow"]
    assert main(["reduce", data, *options, "--save", saved, "-o", str(tmp_path / "scores.csv")]) == 0
    fresh, loaded = (
        fitted("weighted_mca" if roles else "weighted_famd", frame(gaps=True)),
        pcadesk.load(saved),
    )
    alike(loaded.scores, fresh.scores, signed=False)
    assert loaded.project(frame()).outlier_limits() == pytest.approx(fresh.project(frame()).outlier_limits())
    main(["apply", saved, new, "-o", str(tmp_path / "judged.csv")])
    assert "“fig” in “Lectures”" in capsys.readouterr().err
    assert pd.read_csv(tmp_path / "judged.csv")["verdict"].tolist() == ["pass", "fail"]
    assert main(["assess", saved, "--json"]) == 0
    assert ("adjusted" in json.loads(capsys.readouterr().out)) == bool(roles)
    assert main(["report", saved, "-o", str(tmp_path / "report.html")]) == 0
    assert "Column links" in (tmp_path / "report.html").read_text(encoding="utf-8")


def test_a_lock_holds_the_categories_and_the_weights():
    result = fitted("weighted_famd")
    project = set_lock(True)(Project.of(result.table, result.recipe))
    for change in (set_role([0], Role.IGNORED), set_role([8], Role.VARIABLE), set_cells([0], [0], "Quarry")):
        with pytest.raises(PcadeskError, match="is locked"):
            within_locks(project, change(project))


def test_the_most_unusual_row_is_found_without_limits():
    data = _classes(200)
    data.loc[77, ["Tree a", "Tree b"]] = "yew"
    assert unusualness(pcadesk.fit(data)).argmax() == 77
    data.loc[77] = "yew"
    assert "“yew”" in _notices(pcadesk.fit(data))["rare_levels"]


def test_the_grid_that_categories_make_is_not_called_clusters():
    noise = _classes(120, columns=3).apply(np.random.default_rng(0).permutation)
    assert "not judged" in pcadesk.clusters(pcadesk.fit(noise)).verdict


@pytest.mark.parametrize("kind", ["famd", "mca", "weighted_pca", "text alone"])
def test_transposing_twice_gives_the_same_fit(kind):
    result = pcadesk.fit(frame()[TEXTS]) if kind == "text alone" else fitted(kind)
    back = transposed(transposed(Project.of(result.table, result.recipe)))
    alike(analyse(back.table, back.recipe).scores, result.scores)
