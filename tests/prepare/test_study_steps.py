"""The steps that read a row's other columns: against R, against a planted truth, and on new rows."""

import json

import numpy as np
import pytest

import pcadesk
from pcadesk import PcadeskError, Table
from pcadesk.analysis.analyse import analyse
from pcadesk.analysis.choices import revised
from pcadesk.cli import main
from pcadesk.data.edits.shape import take
from pcadesk.project.archive.file import save_project
from pcadesk.project.changes.editing import rename_column, set_cells
from pcadesk.project.changes.formulas import add_formula
from pcadesk.project.changes.new_samples import add_new_samples
from pcadesk.project.project import Project
from pcadesk.report.methods.paragraph import methods
from pcadesk.report.script import script
from tests.analysis.cases import close
from tests.places import case
from tests.prepare.studies import CHANGED, STUDY_STEPS, rows_of, study

COLUMNS, TRUTH = study()
TABLE = Table.of(COLUMNS)
KIND = np.array(COLUMNS["Type"])
PEAKS = list(COLUMNS)[5:]
CLEANING = ["blank_ratio", "detected", "drift", "qc_rsd", "zeros", "log:base=e"]


def reference(name):
    return pcadesk.read_table(case(name) / "data.csv"), json.loads((case(name) / "expected.json").read_text())


def fitted(table=TABLE, treat=CLEANING, **options):
    return pcadesk.fit(table, treat=treat, scale="center", **options)


def said(result):
    return " ".join(map(str, result.notices))


@pytest.mark.parametrize("step", STUDY_STEPS)
def test_a_step_agrees_with_r_is_saved_and_is_replayed(step, tmp_path):
    table, expected = reference("peaks")
    result = fitted(table, [step], roles={"Order": "ignored", "Weight": "ignored"}, components=3)
    rows, wanted = np.array(expected["rows"]), expected["steps"][step]
    assert result.variable_names == wanted["columns"]
    close(result.treated(rows), wanted["values"], 1e-9)
    save_project(tmp_path / "a.pcadesk", Project.of(table, result.recipe), {1: result.model})
    loaded = pcadesk.load(tmp_path / "a.pcadesk")
    assert np.array_equal(loaded.scores, result.scores, equal_nan=True)
    new = take(table, rows[::-1], np.arange(table.n_columns)[::-1])
    close(loaded.project(new).treated(slice(None)), wanted["values"][::-1], 1e-9)
    whole, own = fitted(table, [step], roles={"Order": "ignored", "Weight": "ignored"}, variance=1), rows[1:3]
    close(whole.reconstruct(own), whole.treated(own) if step == "zeros" else whole.raw(own))


@pytest.mark.parametrize(
    ("block", "step"),
    [("batch", "by=DriveTrain"), ("covariate", "by=Weight"), ("both", "by=DriveTrain,and=Weight")],
)
def test_adjusting_cars_as_limma_does(block, step):
    table, expected = reference("cars93-adjusted")
    roles = {"Weight": "ignored"} if block == "batch" else {}  # elsewhere the step takes it out
    result = pcadesk.fit(table, treat=[f"adjust:{step}"], roles=roles, scale="standardize")
    close(result.eigenvalues, expected["adjusted"][block]["pca"]["eigenvalues"])


@pytest.mark.parametrize(("block", "keep"), [("", ""), ("_keeping_condition", ",keep=Tissue")])
def test_adjusting_counts_as_limma_does(block, keep):
    table, expected = reference("marioni")
    result = fitted(table, ["log_cpm", f"adjust:by=Run{keep}", "top"])
    close(result.eigenvalues[:5], expected["counts"][f"batch_removed{block}"]["pca"]["eigenvalues"][:5])


def test_hellinger_as_vegan_does():
    table, expected = reference("dune")
    close(fitted(table, ["hellinger"]).eigenvalues[:5], expected["hellinger_pca"]["eigenvalues"][:5])


def test_cleaning_finds_the_planted_truth():
    result, samples = fitted(), KIND == "Sample"
    assert result.variable_names == PEAKS[CHANGED.start :]
    errors = (result.treated() - TRUTH[:, CHANGED.start :])[samples]
    assert np.median(errors.std(axis=0)) < 0.06  # the noise alone is 0.04
    is_case = np.array(COLUMNS["Group"])[samples] == "Case"
    assert abs(np.corrcoef(result.scores[samples, 0], is_case)[0, 1]) > 0.95
    for words in ("removed 5 of 60 variables", "20 QC samples", "within each “Batch”", "2 blanks"):
        assert words in said(result)
        assert words in methods(result)


def test_qcs_are_projected_and_blanks_left_out_unless_asked():
    result = fitted()
    assert set(zip(KIND, result.status.tolist(), strict=True)) == {
        ("Sample", ""),
        ("QC", "quality control"),
        ("Blank", "blank"),
    }
    assert np.array_equal(np.isnan(result.scores[:, 0]), KIND == "Blank")
    assert np.array_equal(fitted(controls="qc").fitted, KIND != "Blank")
    assert fitted(controls="all").fitted.all()


def test_the_correction_does_not_make_qcs_look_better_than_they_are():
    noise = np.random.default_rng(1).normal(0, 0.2, (len(KIND), 200))
    table = Table.of(dict(list(COLUMNS.items())[:5]) | {f"p{at}x": np.exp(noise[:, at]) for at in range(200)})
    assert 0.19 < fitted(table, ["drift", "log:base=e"]).treated()[KIND == "QC"].std() < 0.23


def test_a_failed_or_excluded_qc_does_not_bend_the_curve():
    row, samples = np.flatnonzero(KIND == "QC")[4], KIND == "Sample"
    failed = Table.of(
        COLUMNS | {name: COLUMNS[name] * np.where(np.arange(76) == row, 1e-3, 1) for name in PEAKS}
    )
    without = fitted(treat=["drift"], exclude=[row])
    assert "19 QC samples" in said(without)
    ratios = fitted(failed, ["drift"]).treated()[samples, -1] / without.treated()[samples, -1]
    close(ratios, np.ones(len(ratios)), 0.03)
    assert "20 QC samples" in said(fitted(treat=["drift"], exclude=KIND == "QC"))


def test_controls_are_found_in_names_or_by_the_text_given():
    names = [f"{kind}_{at}" for at, kind in enumerate(KIND)]
    named = {name: cells for name, cells in COLUMNS.items() if name not in ("Type", "Group")} | {
        "Sample": names
    }
    close(fitted(Table.of(named)).eigenvalues, fitted().eigenvalues)
    other = Table.of(named | {"Sample": [name.replace("QC", "LTR") for name in names]})
    with pytest.raises(PcadeskError, match="No quality-control samples"):
        fitted(other, ["drift"])
    close(fitted(other, ["drift:qc=ltr"]).eigenvalues, fitted(treat=["drift"]).eigenvalues)


@pytest.mark.parametrize("steps", [CLEANING, ["zeros", "log", "adjust"]])
def test_new_rows_need_a_known_batch(steps):
    result = fitted(treat=steps)
    with pytest.raises(PcadeskError, match="lack the column “Batch”"):
        result.project(rows_of({name: cells for name, cells in COLUMNS.items() if name != "Batch"}, [2, 3]))
    with pytest.raises(PcadeskError, match="“B3” in the column “Batch”"):
        result.project(rows_of(COLUMNS | {"Batch": ["B3"] * 76}, [2, 3]))
    new = result.project(rows_of(COLUMNS | {"Batch": ["", "B1"] * 38}, [2, 3]))
    assert new.status.tolist() == ["cannot be treated", ""]
    close(new.scores[1], result.scores[3])


def test_gaps_resampling_and_cross_validation():
    holes = np.random.default_rng(2).random((76, 60)) < 0.02
    table = Table.of(
        COLUMNS | {name: np.where(holes[:, at], np.nan, COLUMNS[name]) for at, name in enumerate(PEAKS)}
    )
    result = fitted(table, [*CLEANING, "adjust"], components=1)
    low, high = result.bootstrap(draws=100).eigenvalues[:, 0]
    assert low < fitted(components=1).eigenvalues[0] < high
    assert result.cross_validation().retained >= 1
    filled = result.filled
    written = np.array([TABLE.numbers(c)[r] for r, c in zip(filled.rows, filled.columns, strict=True)])
    assert np.median(np.abs(filled.values / np.maximum(written, 1) - 1)) < 0.2


def test_confounding_is_said_plainly():
    batch = np.array(COLUMNS["Batch"])
    partly = np.where(np.arange(76) % 8 == 0, "x", np.where(batch == "B1", "x", "y")).tolist()
    table = Table.of(COLUMNS | {"Site": batch.tolist(), "Sex": partly})
    words = said(fitted(table, ["adjust:by=Batch"]))
    share = np.corrcoef(batch == "B1", np.array(partly) == "x")[0, 1] ** 2
    assert "“Site” is confounded with “Batch”" in words
    assert f"up to {share:.0%} of a real difference" in words
    assert "“Group” is" not in words
    assert "too optimistic" in said(fitted(table, ["adjust:by=Batch,keep=Group"]))
    with pytest.raises(PcadeskError, match="confounded"):
        fitted(table, ["adjust:by=Batch,keep=Site"])


def test_numbers_are_batches_only_as_a_group():
    table = Table.of(COLUMNS | {"Amount": np.arange(76) % 3})
    line = fitted(table, ["adjust:by=Amount"], roles={"Amount": "ignored"})
    levels = analyse(table, revised(line.recipe, table, roles={"Amount": "group"}), previous=line)
    assert ("straight line" in said(line), "3 levels" in said(levels)) == (True, True)


def test_an_internal_standard_leaves_the_variables():
    result = fitted(treat=[f"reference:column={PEAKS[0]}"])
    assert result.variable_names == PEAKS[1:]
    close(result.treated()[:, 0], COLUMNS[PEAKS[1]] / COLUMNS[PEAKS[0]])


@pytest.mark.parametrize(
    ("steps", "words"),
    [
        (["zeros", "log", "drift"], "must come before “Logarithm”"),
        (["drift", f"reference:column={PEAKS[0]}"], "must come before “Drift"),
        (["drift:order=Nothing"], "no column “Nothing”"),
        (["drift:order=Type"], "holds text"),
        (["drift:batch=Group"], "“Case” has 0"),
        (["drift:order=none,batch=none"], "needs the column of injection order"),
        (["reference"], "Choose the reference"),
        ([f"reference:column={PEAKS[-1]}"], "not above zero in"),
        (["adjust:by=Sample"], "Nothing would be left"),
        (["qc_rsd:percent=0.01"], "Raise the limit"),
    ],
)
def test_refusals(steps, words):
    with pytest.raises(PcadeskError, match=words):
        fitted(treat=steps)


def test_a_baseline_leaves_the_peaks():
    axis, random = np.linspace(400, 1800, 700), np.random.default_rng(0)
    peaks = random.uniform(1, 3, (6, 3)) @ np.exp(-0.5 * ((axis - np.c_[[700, 1003, 1450]]) / 8) ** 2)
    background = random.uniform(5, 20, (6, 1)) * np.exp(-axis / 1500)
    table = Table.of_stores([peaks + background], [f"{place:.1f}" for place in axis])
    assert np.abs(fitted(table, ["baseline"]).treated() - peaks).max() < 0.15


def test_a_step_follows_a_renamed_column_that_it_had_found():
    project = Project.of(TABLE, fitted().recipe)
    for column, name in ((3, "Day of work"), (4, "Position")):
        project = rename_column(column, name)(project)
    close(analyse(project.table, project.recipe).eigenvalues, fitted().eigenvalues)


def test_the_pre_treated_table_is_written(tmp_path):
    pcadesk.write_table(TABLE, tmp_path / "a.csv")
    steps = [word for step in CLEANING for word in ("--treat", step)]
    assert (
        main(["reduce", str(tmp_path / "a.csv"), *steps, "--table", "treated", "-o", str(tmp_path / "b.csv")])
        == 0
    )
    columns = np.genfromtxt(tmp_path / "b.csv", delimiter=",", names=True)
    close(columns["Injection_order"], COLUMNS["Injection order"])
    written = columns[PEAKS[-1]]
    close(written[KIND != "Blank"], fitted().treated()[KIND != "Blank", -1])
    assert np.isnan(written[KIND == "Blank"]).all()


@pytest.mark.parametrize("batch", ["B1", "B2"])
def test_the_script_has_the_columns_that_the_steps_read(batch, tmp_path):
    pcadesk.write_table(TABLE, tmp_path / "a.csv")
    project = Project.of(pcadesk.read_table(tmp_path / "a.csv"), fitted().recipe)
    project = set_cells([2], [3], batch)(add_formula("Ratio", f"{PEAKS[16]} / {PEAKS[17]}")(project))
    result, names = analyse(project.table, project.recipe), {}
    exec(text := script(result), names)
    assert ("add_formula" in text) == (batch == "B1")
    close(names["scores"][KIND != "Blank"], result.scores[KIND != "Blank"])


def test_new_samples_in_the_table_teach_the_steps_nothing():
    before = Project.of(TABLE, fitted().recipe)
    louder = COLUMNS | {name: 2 * COLUMNS[name] for name in PEAKS} | {"Batch": ["B1"] * 38 + ["B3"] * 38}
    after = add_new_samples(Table.of(louder))(before)
    old, new = (analyse(each.table, each.recipe) for each in (before, after))
    assert np.array_equal(new.treated()[:76], old.treated(), equal_nan=True)
    assert np.isfinite(new.scores[77:114]).all()
    assert np.isnan(new.scores[114:]).all()
    assert "“Drift correction” cannot treat 38 rows" in said(new)
