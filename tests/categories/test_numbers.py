"""FAMD, MCA and weighted PCA give FactoMineR's numbers, by every route."""

import json
import tracemalloc

import numpy as np
import pandas as pd
import pytest

import pcadesk
from pcadesk.results.contributions import row_contributions, row_cos2
from pcadesk.results.levels import column_links
from tests.categories.mixed import EXPECTED, alike, fitted, frame
from tests.places import case


def _check_rows(result, expected):
    alike(result.eigenvalues, expected["eigenvalues"])
    alike(result.scores, expected["scores"])
    alike(row_contributions(result), expected["row_contributions"])
    alike(row_cos2(result), expected["row_cos2"])


@pytest.mark.parametrize("kind", ["famd", "weighted_famd"])
def test_mixed_data_give_famd(kind):
    result, expected = fitted(kind, components=3), EXPECTED[kind]
    _check_rows(result, expected)
    alike(pcadesk.levels(result).scores, expected["level_scores"])
    alike(column_links(result).squares, expected["links"])
    assert result.adjusted is None


@pytest.mark.parametrize("kind", ["mca", "weighted_mca"])
def test_categories_alone_give_mca(kind):
    result, expected = fitted(kind, components=3), EXPECTED[kind]
    _check_rows(result, expected)
    levels = pcadesk.levels(result)
    alike(levels.coordinates, expected["coordinates"])
    alike(levels.cos2, expected["level_cos2"])
    alike(levels.contributions, expected["level_contributions"])
    alike(column_links(result).squares, expected["links"])


@pytest.mark.parametrize("scale", ["standardize", "center"])
def test_weights_give_weighted_pca(scale):
    result, expected = fitted("weighted_pca", components=3, scale=scale), EXPECTED[scale]
    _check_rows(result, expected)
    alike(result.components.correlations, expected["correlations"])


def _shared(name):
    folder = case(name)
    return pcadesk.read_table(folder / "data.csv"), json.loads((folder / "expected.json").read_text())


def test_the_tea_survey_is_an_mca_with_no_option():
    table, expected = _shared("tea")
    outside, mca = expected["input"]["supplementary_rows"], expected["mca"]
    result = pcadesk.fit(table, supplementary=outside, components=5)
    assert len(result.eigenvalues) == len(mca["eigenvalues"])
    alike(result.explained_ratio, mca["explained_ratio"])
    alike(result.scores[result.fitted], mca["scores"], signed=False)
    alike(result.scores[outside], mca["supplementary_scores"], signed=False)
    alike(pcadesk.levels(result).coordinates, mca["category_coordinates"], signed=False)
    alike(result.adjusted.eigenvalues, mca["adjusted_eigenvalues"])
    alike(result.adjusted.ratio, mca["greenacre_ratio"])


@pytest.mark.parametrize("name", ["cars93", "loire-mixed"])
def test_public_mixed_tables(name):
    table, expected = _shared(name)
    famd, given = expected["famd"], expected["input"]
    roles, outside = dict.fromkeys(given["active_columns"], "variable"), given.get("supplementary_rows", [])
    result = pcadesk.fit(table, roles=roles, supplementary=outside, components=5)
    alike(result.eigenvalues, famd["eigenvalues"])
    alike(result.eigenvectors, famd["eigenvectors"], signed=False)
    alike(result.scores[result.fitted], famd["scores"], signed=False)
    if outside:
        alike(result.project(table).scores[outside], famd["supplementary_scores"], signed=False)


@pytest.mark.parametrize("scale", ["standardize", "center"])
def test_states_weighted_by_population(scale):
    table, expected = _shared("usarrests-weighted")
    result, expected = (
        pcadesk.fit(table, weights="Population", scale=scale, components=4),
        expected["weighted_pca"][scale],
    )
    alike(result.centre, expected["center"])
    alike(result.scale, expected["scale"])
    alike(result.scores, expected["scores"], signed=False)


@pytest.mark.parametrize("scale", ["standardize", "center", "pareto", "range"])
@pytest.mark.parametrize("shape", [(30, 5), (12, 40)])
def test_whole_weights_are_repeated_rows(scale, shape):
    random = np.random.default_rng(1)
    values, counts = random.gamma(2, size=shape) + 1e6, random.integers(1, 5, shape[0])
    values[:, 2] = 0.1
    weighted = pcadesk.fit(np.c_[values, counts], weights=shape[1], scale=scale, components=3)
    repeated = pcadesk.fit(values.repeat(counts, axis=0), scale=scale, components=3, convention="population")
    alike(weighted.scores, repeated.scores[counts.cumsum() - 1], signed=False)
    alike(weighted.eigenvalues, repeated.eigenvalues[: weighted.rank])


def _random_table(rows, sizes, numbers=2):
    random = np.random.default_rng(0)
    hidden = random.random(rows)
    data = pd.DataFrame({f"x{at}": hidden + random.random(rows) for at in range(numbers)})
    for at, size in enumerate(sizes):
        data[f"c{at}"] = [f"l{code}" for code in ((hidden + random.random(rows)) / 2 * size).astype(int)]
    return data


@pytest.mark.parametrize(("rows", "sizes"), [(900, [200, 190, 3]), (24, [6] * 12)], ids=["sparse", "wide"])
def test_many_levels_give_the_svd_of_the_coded_table(rows, sizes):
    data = _random_table(rows, sizes)
    data.loc[[2, 5], "c0"] = None
    weights = np.arange(rows) % 3 + 1.0
    result = pcadesk.fit(
        data.assign(w=weights), roles=dict.fromkeys(data, "variable"), weights="w", components=3
    )
    values = result.treated()
    known = ~np.isin(np.arange(rows), [2, 5])
    assert np.array_equal(values[known, 2:], pd.get_dummies(data.iloc[:, 2:]).to_numpy()[known])
    means = np.average(values, axis=0, weights=weights)
    scales = np.sqrt(np.r_[np.average((values - means) ** 2, axis=0, weights=weights)[:2], means[2:]])
    scaled = (values - means) / scales
    vectors = np.linalg.svd(scaled * np.sqrt(weights)[:, None], full_matrices=False)[2]
    alike(result.scores, scaled @ vectors[:3].T)


def test_no_table_of_dummies_is_made():
    data = _random_table(30_000, [150] * 4)
    table, roles = pcadesk.fit(data).table, dict.fromkeys(data, "variable")
    pcadesk.fit(table, roles=roles)
    tracemalloc.start()
    result = pcadesk.fit(table, roles=roles)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 8 * table.n_rows * len(result.centre) / 4


def test_numeric_codes_can_be_categories():
    data = frame()
    data["Lectures"] = data["Lectures"].map({"apple": 1, "pear": 2, "plum": 10})
    roles = dict.fromkeys(data, "ignored") | dict.fromkeys(
        ["Land use", "Lectures", "Examples", "Feedback"], "category"
    )
    result = pcadesk.fit(data, roles=roles, components=3)
    alike(result.scores, EXPECTED["mca"]["scores"])
    assert [name for name in result.variable_names if "Lectures" in name] == [
        f"Lectures: {n}" for n in (1, 2, 10)
    ]
