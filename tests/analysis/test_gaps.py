"""Missing values."""

import numpy as np
import pytest

import pcadesk
from pcadesk.prepare.problems import Remediable
from tests.analysis.cases import close, factors, ids, table_of, with_gaps


def read(tmp_path, text):
    (tmp_path / "data.csv").write_text(text, "utf-8")
    return pcadesk.read_table(tmp_path / "data.csv")


@pytest.mark.parametrize("shape", [(300, 12), (40, 300)])
def test_gaps_are_estimated_as_well_as_at_the_true_rank_and_far_better_than_by_the_mean(shape):
    truth = factors(*shape, noise=0.2)
    values = with_gaps(truth, 0.15)
    result = pcadesk.fit(values)
    filled = result.filled
    assert result.fitted.all()
    assert result.missing_rank in (3, 4)
    assert np.array_equal(np.c_[filled.rows, filled.columns], np.argwhere(np.isnan(values)))
    fits = [result, pcadesk.fit(values, missing="mean"), pcadesk.fit(values, missing_rank=3)]
    ours, by_mean, at_true_rank = (np.std(each.treated() - truth) for each in fits)
    assert ours < min(by_mean / 4, 1.1 * at_true_rank)
    assert ids(result.notices) == ["filled_cells"]
    assert f"{np.isnan(values).sum():,} missing values" in str(result.notices[0])


def test_the_estimates_are_the_fixed_point_of_the_plain_iteration():
    values = with_gaps(factors(60, 7), 0.2, seed=3)
    values = values[np.isnan(values).sum(axis=1) < 4]
    gaps, (n, p) = np.isnan(values), values.shape
    completed = np.where(gaps, np.nanmean(values, axis=0), values)
    for _ in range(1500):
        mean, deviation = completed.mean(axis=0), completed.std(axis=0)
        left, singular, right = np.linalg.svd((completed - mean) / deviation, full_matrices=False)
        noise = min(n * (singular[2:] ** 2).sum() / ((n - 3) * (p - 2)), singular[2] ** 2)
        rebuilt = left[:, :2] * (singular[:2] - noise / singular[:2]) @ right[:2] * deviation + mean
        completed[gaps] = rebuilt[gaps]
    close(pcadesk.fit(values, missing_rank=2).filled.values, completed[gaps], 1e-5)


@pytest.mark.parametrize("missing", ["iterative", "mean", "drop"])
@pytest.mark.parametrize("treat", [[], ["log", "snv"], ["range:from=x2,to=x9", "msc", "sqrt"], ["ranks"]])
def test_the_training_table_projects_onto_its_own_scores(missing, treat):
    table = table_of(with_gaps(factors(60, 10) + 30 * np.arange(1, 11), 0.05))
    result = pcadesk.fit(table, missing=missing, treat=treat, components=2, exclude=[0, 1, 2, 3])
    again = result.project(table)
    for name in ("scores", "t2", "q"):
        close(getattr(again, name), getattr(result, name), 1e-10)


def test_rows_outside_the_fit_teach_it_nothing():
    values = with_gaps(np.abs(factors(50, 8)) + 1, 0.1)
    steps = ["ranks", "normalise:by=pqn", "msc"]
    alone, among = pcadesk.fit(values[5:], treat=steps), pcadesk.fit(values, treat=steps, exclude=range(5))
    close(among.scores[5:], alone.scores, 1e-6)
    close(among.scores[:5], alone.project(values[:5]).scores, 1e-6)


def test_a_new_row_is_filled_though_the_fit_met_no_gap():
    truth = factors(220, 10, noise=0.1)
    result, new = pcadesk.fit(truth[:200], components=3), truth[200:].copy()
    new[:, 4] = np.nan
    projected = result.project(new)
    close(projected.scores, result.project(truth[200:]).scores, 0.02)
    assert "20 missing values" in str(projected.notices[0])


def test_a_gap_in_an_excluded_row_alone_is_filled():
    values = factors(30, 5)
    values[2, 1] = np.nan
    result = pcadesk.fit(values, exclude=[2])
    assert np.isfinite(result.scores).all()
    close(result.eigenvalues, pcadesk.fit(np.delete(values, 2, 0)).eigenvalues)


def test_mostly_empty_rows_and_columns_are_set_aside_with_a_notice():
    values = factors(20, 6)
    values[5:, 2] = values[3, 1:] = values[19] = np.nan
    result = pcadesk.fit(values)
    assert ids(result.notices) == ["empty_columns", "empty_rows"]
    assert np.flatnonzero(np.isnan(result.scores[:, 0])).tolist() == [3, 19]
    assert result.status[3] == "mostly empty"
    close(result.scores[result.fitted], pcadesk.fit(np.delete(np.delete(values, [3, 19], 0), 2, 1)).scores)
    close(result.project(values).scores, result.scores)


def test_blank_rows_of_a_table_being_typed_count_against_no_column():
    values = np.full((20, 2), np.nan)
    values[:3] = [[1, 2], [2, 5], [4, 4]]
    close(pcadesk.fit(values).eigenvalues, np.linalg.eigvalsh(np.corrcoef(values[:3].T))[::-1])


def test_dropping_says_what_it_costs():
    values = factors(10, 4)
    values[[1, 4], 0] = np.nan
    assert "2 of 10 rows (20.0%)" in str(pcadesk.fit(values, missing="drop").notices[0])
    values[np.arange(10), np.arange(10) % 4] = np.nan
    with pytest.raises(Remediable, match="leaves 0 rows") as caught:
        pcadesk.fit(values, missing="drop")
    assert caught.value.notice.params["recipe"] == {"missing": "iterative"}


def test_a_constant_column_with_a_gap_stays_constant():
    values = np.c_[factors(30, 4), np.full(30, 0.1)]
    values[[3, 8], 4] = np.nan
    close(pcadesk.fit(values).eigenvalues, pcadesk.fit(values[:, :4]).eigenvalues)


def test_estimates_made_on_logarithms_are_reported_in_original_units():
    truth = np.exp(factors(100, 8, rank=1, noise=0.01))
    filled = pcadesk.fit(with_gaps(truth, 0.05), treat=["log", "range:from=Column 2"]).filled
    np.testing.assert_allclose(filled.values, truth[filled.rows, filled.columns], rtol=0.1)


def test_filled_rows_can_be_asked_for_in_any_of_numpys_ways():
    values = factors(12, 4)
    values[[3, 11], 1] = np.nan
    result = pcadesk.fit(values)
    for rows in ([-1, 3], np.arange(12) % 4 == 3, slice(3, None, 4), slice(-2, None), []):
        assert np.array_equal(result.treated(rows), result.treated()[rows])


def test_a_stray_word_in_a_new_file_is_named_and_wavelengths_match_by_value(tmp_path):
    result = pcadesk.fit(pcadesk.Table.of(dict(zip(["900", "902", "904"], factors(9, 3).T, strict=True))))
    lines = [f"s{row},{row}.5,{'oops' if row == 2 else 1.25 * row},0.{row}" for row in range(1, 9)]
    new = result.project(read(tmp_path, "\n".join(["Sample,904.0,900.0,902.0", *lines])))
    assert new.treated([0]).tolist() == [[1.25, 0.1, 1.5]]
    assert "oops" in " ".join(map(str, new.notices))


@pytest.mark.parametrize("rank", [None, 3])
def test_sparse_small_tables_with_wild_cells_never_run_away(rank):
    for seed in range(25):
        random = np.random.default_rng(seed)
        values = with_gaps(np.round(factors(random.integers(5, 9), 6, seed=seed)), 0.25, seed)
        values[0, 0] = 1e6
        result = pcadesk.fit(values, missing_rank=rank)
        assert np.abs(result.filled.values).max() < 1e9
        assert rank or "filling_unsettled" not in ids(result.notices)


def test_cells_at_the_edge_of_floating_point_are_filled_with_the_mean():
    result = pcadesk.fit([[1.5e308, 1], [-1.5e308, 2], [np.nan, 4], [0.9e308, 3]])
    close(result.filled.values, [0.3e308])


@pytest.mark.parametrize("share", [0.005, 0.2])
@pytest.mark.parametrize("shape", [(200, 12), (30, 200)])
def test_gaps_in_noise_get_the_mean_and_make_no_component(shape, share):
    values = with_gaps(np.random.default_rng(1).standard_normal(shape), share)
    values = values[np.isnan(values).mean(axis=1) <= 0.5]
    result = pcadesk.fit(values)
    assert result.missing_rank is None
    close(result.treated(), np.where(np.isnan(values), np.nanmean(values, axis=0), values))


@pytest.mark.parametrize("share", [0.01, 0.15])
def test_a_wild_cell_does_not_make_the_estimates_fall_back_on_the_mean(share):
    values = with_gaps(factors(80, 8, rank=2) + 20, share)
    values[5, 3] = 2000
    assert pcadesk.fit(values).missing_rank >= 2


def parts(rows=120, columns=8, rank=2, seed=0):
    """Amounts whose ratios follow a few factors, in rows of very different sizes."""
    sizes = np.exp(2 * np.random.default_rng([seed, 1]).standard_normal((rows, 1)))
    return sizes * np.exp(factors(rows, columns, rank, seed, noise=0.1) / 2)


def test_under_clr_gaps_are_estimated_as_log_ratios():
    truth = parts()
    values = with_gaps(truth, 0.1)
    ours, raw = (pcadesk.fit(values, treat=[step]).filled for step in ("clr", "clr:log_gaps=no"))
    errors = [np.std(np.log(each.values / truth[each.rows, each.columns])) for each in (ours, raw)]
    assert errors[0] < min(0.1, errors[1] / 5)


@pytest.mark.parametrize("missing", ["iterative", "mean"])
def test_under_clr_the_size_of_a_row_changes_nothing(missing):
    values = with_gaps(parts(), 0.1)
    resized = values * np.geomspace(1e-3, 1e3, len(values))[:, None]
    result, other = (pcadesk.fit(each, treat=["clr"], missing=missing) for each in (values, resized))
    close(other.scores, result.scores, 1e-5)
    close(result.project(resized).scores, result.scores, 1e-5)


def test_under_clr_zeros_beside_gaps_are_still_refused_or_replaced():
    values = with_gaps(parts(), 0.05)
    values[4, :2] = 0, np.nan
    with pytest.raises(Remediable, match="above zero"):
        pcadesk.fit(values, treat=["clr"])
    replaced = np.where(values == 0, 0.01, values)
    close(pcadesk.fit(values, treat=["clr:zero=0.01"]).scores, pcadesk.fit(replaced, treat=["clr"]).scores)
