"""A correlation or covariance matrix as input. The numbers are from R's princomp(covmat=) and psych."""

import numpy as np
import pytest

import pcadesk
from pcadesk.base.errors import PcadeskError
from pcadesk.data.symmetric import tidied_matrix
from pcadesk.data.table import Table
from pcadesk.plots import PLOTS, figure_for
from pcadesk.plots.parts.plot import Scene
from pcadesk.project.changes.assignments import new_project
from pcadesk.report.script import script
from pcadesk.results.tables import TABLES

# Harman's eight physical variables of 305 girls
NAMES = ["height", "arm span", "forearm", "lower leg", "weight", "hips", "chest girth", "chest width"]
HARMAN = np.eye(8)
HARMAN[np.triu_indices(8, 1)] = np.fromstring(
    ".846 .805 .859 .473 .398 .301 .382 .881 .826 .376 .326 .277 .415 .801 .38 .319 .237 .345 .436 .329 "
    ".327 .365 .762 .73 .629 .583 .577 .539",
    sep=" ",
)
HARMAN = np.maximum(HARMAN, HARMAN.T)
EIGENVALUES = [4.6728796, 1.7709828, 0.4810355, 0.4214408, 0.2332213, 0.1866735, 0.1373039, 0.0964626]
ABILITY = np.array(
    [
        [24.641, 5.991, 33.52, 6.023, 20.755, 29.701],
        [5.991, 6.7, 18.137, 1.782, 4.936, 7.204],
        [33.52, 18.137, 149.831, 19.424, 31.43, 50.753],
        [6.023, 1.782, 19.424, 12.711, 4.757, 9.075],
        [20.755, 4.936, 31.43, 4.757, 52.604, 66.762],
        [29.701, 7.204, 50.753, 9.075, 66.762, 135.292],
    ]
)
ABILITY_EIGENVALUES = [237.0918297, 102.0436111, 17.5729195, 11.6607906, 9.3867248, 4.0231243]
LOWER = np.where(np.tri(8) > 0, HARMAN, np.nan)
SIGNS = [1, -1] * 4
SDS = np.arange(1.0, 9)


def close(actual, expected):
    np.testing.assert_allclose(actual, expected, atol=1e-6)


def table_of(values, labels=NAMES, names=NAMES, **before):
    return Table.of({"Variable": labels, **before, **dict(zip(names, values.T, strict=False))})


def notices(result):
    return {notice.id: str(notice) for notice in result.notices}


WAYS = {
    "array": HARMAN,
    "named": table_of(HARMAN),
    "lower": table_of(LOWER),
    "upper": table_of(LOWER.T),
    "zeros": table_of(np.tril(HARMAN)),
    "zero diagonal": table_of((HARMAN - np.eye(8)) * np.outer(SIGNS, SIGNS)),
    "other order": table_of(HARMAN[::-1], NAMES[::-1]),
    "blank rows": table_of(np.insert(HARMAN, [3] * 6, np.nan, axis=0), [*NAMES[:3], *"abcdef", *NAMES[3:]]),
    "index": table_of(HARMAN, Number=range(8)),
    "summaries below": table_of(np.vstack([LOWER, SDS + 9, SDS, [305] * 8]), [*NAMES, "Mean", "SD", "N"]),
    "summaries above": table_of(np.vstack([SDS + 9, SDS, HARMAN]), ["MEAN", "STDDEV", *NAMES]),
    "printed": tidied_matrix(
        table_of(np.where(LOWER < 1, LOWER, np.nan), names="1234567", M=SDS + 9, SD=SDS)
    ),
}


@pytest.mark.parametrize("way", WAYS)
def test_every_way_of_writing_a_matrix_gives_its_eigenvalues(way):
    result = pcadesk.fit(WAYS[way])
    close(result.eigenvalues, EIGENVALUES)
    assert "correlation matrix" in notices(result)["matrix"]
    assert way == "array" or result.variable_names == NAMES


@pytest.mark.parametrize("convention", ["r", "population", "sklearn", "spss"])
@pytest.mark.parametrize("samples", [None, 305])
def test_loadings_rotation_and_kmo_are_those_of_psych(convention, samples):
    result = pcadesk.fit(HARMAN, components=2, rotate="varimax", convention=convention, samples=samples)
    close(np.abs(result.loadings[[0, 7]]), [[0.8594373, 0.3722739], [0.6706087, 0.418463]])
    close(np.abs(result.rotated_loadings[[0, 7]]), [[0.8998248, 0.2598764], [0.2508975, 0.749585]])
    close(result.communalities[[0, 7]], [0.8772204, 0.6248273])
    close(result.adequacy().kmo, 0.8454609)


def test_a_covariance_matrix_is_decomposed_as_it_is_unless_it_is_standardised():
    close(pcadesk.fit(ABILITY).eigenvalues, ABILITY_EIGENVALUES)
    close(pcadesk.fit(ABILITY, scale="standardize").eigenvalues[:2], [3.0768236, 1.1396875])


def test_standard_deviations_beside_correlations_give_the_covariances():
    deviations = np.sqrt(ABILITY.diagonal())
    table = table_of(ABILITY / np.outer(deviations, deviations), NAMES[:6], SD=deviations)
    close(pcadesk.fit(table, scale="center").eigenvalues, ABILITY_EIGENVALUES)


def test_what_needs_the_number_of_samples_uses_it_or_says_so():
    unknown = pcadesk.fit(HARMAN)
    assert "needs the number of samples" in unknown.adequacy().sentences[1]
    assert [rule.id for rule in pcadesk.retention(unknown)] == ["variance", "kaiser", "broken_stick"]
    with pytest.raises(PcadeskError, match="number of samples"):
        unknown.parallel_analysis()
    for known in (pcadesk.fit(HARMAN, samples=305), pcadesk.fit(WAYS["summaries below"])):
        close(known.adequacy().bartlett_chi2, 2085.7404779)
        assert known.parallel_analysis().retained == 2


def test_a_matrix_agrees_with_the_samples_that_it_came_from():
    random = np.random.default_rng(0)
    values = random.normal(size=(60, 3)) @ random.normal(size=(3, 12)) + random.normal(size=(60, 12)) / 2
    rows, matrix = (
        pcadesk.fit(values, rotate="promax"),
        pcadesk.fit(np.corrcoef(values.T), rotate="promax", samples=60),
    )
    assert matrix.kept == rows.kept
    close(matrix.rotated_loadings, rows.rotated_loadings)
    close(matrix.parallel_analysis().thresholds, rows.parallel_analysis().thresholds)


def test_a_negative_eigenvalue_counts_as_zero_and_is_mentioned():
    result = pcadesk.fit(np.array([[1, 0.7, 0.72], [0.7, 1, 0], [0.72, 0, 1]]))
    close(result.eigenvalues, [2.0041912, 1, 0])
    assert "Rounding" in notices(result)["matrix_indefinite"]
    assert "negative eigenvalue" in result.adequacy().reason


def test_a_variable_is_left_out_by_its_column_its_row_or_its_blanks():
    blank = HARMAN.copy()
    blank[0], blank[:, 0] = np.nan, np.nan
    by_blanks = pcadesk.fit(table_of(blank))
    assert "“height” has no values" in notices(by_blanks)["matrix_unused_columns"]
    named = WAYS["named"]
    for result in (
        by_blanks,
        pcadesk.fit(named, roles={"height": "ignored"}),
        pcadesk.fit(named, exclude=[0]),
    ):
        close(result.eigenvalues, np.linalg.eigvalsh(HARMAN[1:, 1:])[::-1])
        assert result.variable_names == NAMES[1:]


@pytest.mark.parametrize(("below", "above", "words"), [(0.2, 0.8, "halves"), (np.nan, np.nan, "no value")])
def test_a_faulty_pair_is_named(below, above, words):
    values = HARMAN.copy()
    values[2, 0], values[0, 2] = below, above
    with pytest.raises(PcadeskError, match=f"{words}.*“height” and “forearm”"):
        pcadesk.fit(table_of(values))


@pytest.mark.parametrize(
    "values",
    [
        np.random.default_rng(0).uniform(0, 1, (8, 8)),
        1 - HARMAN,  # distances
        np.eye(8),
        np.maximum(np.eye(8), np.random.default_rng(0).integers(0, 2, (8, 8))),
        np.diag([900.0] * 8) + np.random.default_rng(0).integers(0, 5, (8, 8)),  # a confusion matrix
        np.add.outer(SDS, SDS),
        np.outer(SDS, SDS),
        np.vstack([[[4, 1, 2], [1, 3, 1], [2, 1, 5]], np.arange(15).reshape(5, 3)]),
        np.random.default_rng(0).normal(1000, 0.1, (8, 8)),
    ],
)
def test_other_square_tables_keep_their_scores(values):
    assert pcadesk.fit(values).scores.shape[0] == 8


def test_the_rows_can_be_treated_as_samples_after_all():
    result = pcadesk.fit(HARMAN, method="pca")
    close(result.eigenvalues[:7], np.linalg.eigvalsh(np.corrcoef(HARMAN.T))[:0:-1])
    assert "matrix_as_rows" in notices(result)


def test_nothing_that_needs_samples_gives_numbers():
    result = pcadesk.fit(HARMAN, samples=305)
    members = (
        "scores rotated_scores t2 q outliers model bootstrap cross_validation reconstruct residuals scaled"
    )
    for name in members.split():
        with pytest.raises(PcadeskError, match="holds no samples"):
            getattr(result, name)()
    with pytest.raises(PcadeskError, match="holds no samples"):
        result.project(HARMAN)


def test_each_plot_and_table_is_made_or_says_why_not():
    table = WAYS["lower"]
    result = pcadesk.fit(table)
    figures = {name: figure_for(name, Scene(new_project(table), result)) for name in PLOTS}
    drawn = {name for name, figure in figures.items() if not figure.message}
    assert drawn == {
        "indicator_weights",
        *[
            "scree",
            "pie",
            "retention",
            "loadings",
            "circle",
            "contributions",
            "cos2",
            "loadings_map",
            "correlations",
        ],
    }
    assert "holds no samples" in figures["scores"].message
    assert all(figures[name].marks for name in drawn)
    close(np.sort(figures["correlations"].marks[0].values, axis=None), np.sort(HARMAN, axis=None))
    made = {name: kind.make(result).table.n_rows for name, kind in TABLES.items() if kind.applies(result)}
    by_variable = ["eigenvalues", "eigenvectors", "loadings", "correlations", "contributions", "cos2"]
    by_variable += ["correlation_matrix", "communalities", "total_variance", "component_matrix"]
    by_variable += ["score_coefficients", "indicator_weights"]
    assert made == {"components": 2, "kmo": 9} | dict.fromkeys(by_variable, 8)


def test_the_script_gives_the_loadings():
    result, names = pcadesk.fit(WAYS["summaries below"], scale="center", rotate="varimax", components=2), {}
    exec(script(result), names)
    close(names["loadings"], result.rotated_loadings)
