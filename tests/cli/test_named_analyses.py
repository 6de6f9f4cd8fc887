"""--analysis, and `load(path, analysis=…)`."""

import json

import numpy as np
import openpyxl
import pytest

import pcadesk
from pcadesk.project.archive.file import load_project
from pcadesk.report.script import script
from tests.cli.test_commands import WINE, columns, run  # noqa: F401
from tests.values import plain, texts_of

VALUES = np.genfromtxt(WINE, delimiter=",", skip_header=1)
VALUES = VALUES[:, ~np.isnan(VALUES).all(axis=0)]
SPECTRA = {
    "Scaled": np.linalg.eigvalsh(np.corrcoef(VALUES.T))[::-1],
    "Centred": np.linalg.eigvalsh(np.cov(VALUES.T))[::-1],
}


@pytest.fixture
def saved(run):  # noqa: F811
    run("reduce", WINE, "-k", 3, "--analysis", "Scaled", "--save", "a.pcadesk")
    run("reduce", "a.pcadesk", "--scale", "center", "--analysis", "Centred", "--save", "a.pcadesk")
    return run


@pytest.mark.parametrize("name", SPECTRA)
def test_each_command_takes_an_analysis_by_name(saved, tmp_path, name):
    result = pcadesk.load("a.pcadesk", analysis=name)
    np.testing.assert_allclose(result.eigenvalues, SPECTRA[name], rtol=1e-7)
    assert result.k == 3
    assessed = json.loads(saved("assess", "a.pcadesk", "--analysis", name, "--json").out)
    np.testing.assert_allclose(assessed["eigenvalues"], SPECTRA[name], rtol=1e-7)
    applied = columns(saved("apply", "a.pcadesk", WINE, "--analysis", name).out)
    assert np.var(np.array(applied["PC1"], float), ddof=1) == pytest.approx(SPECTRA[name][0])
    saved("plot", "a.pcadesk", "scores", "--analysis", name, "-o", "a.svg")
    share = SPECTRA[name][0] / SPECTRA[name].sum()
    assert f"PC1 ({share:.1%})" in texts_of((tmp_path / "a.svg").read_bytes())


def test_saving_keeps_the_other_analyses_their_models_and_the_current_one(saved):
    before = load_project("a.pcadesk")[1]
    saved("reduce", "a.pcadesk", "--analysis", "Centred", "-k", 2, "--save", "b.pcadesk")
    project, models = load_project("b.pcadesk")
    assert (project.analysis.name, models[2].basis.k) == ("Scaled", 2)
    assert plain(models[1]) == plain(before[1])


def test_a_model_that_loses_a_variable_to_a_group_is_fitted_again(saved):
    saved("reduce", "a.pcadesk", "--analysis", "Centred", "--group", "magnesium", "--save", "b.pcadesk")
    assert len(pcadesk.load("b.pcadesk", analysis="Scaled").variable_names) == 12


def test_an_unknown_name_lists_the_known_ones(saved):
    for command in (["reduce", "a.pcadesk"], ["apply", "a.pcadesk", WINE]):
        assert "“Scaled” and “Centred”" in saved(*command, "--analysis", "SNV", status=2).err
    with pytest.raises(pcadesk.PcadeskError, match="“Scaled” and “Centred”"):
        pcadesk.load("a.pcadesk", analysis="SNV")
    assert "is a table" in saved("reduce", WINE, "--analysis", "SNV", status=2).err


def test_no_analysis_is_lost_by_saving_a_table_over_its_project(saved, tmp_path):
    before = (tmp_path / "a.pcadesk").read_bytes()
    assert "would lose" in saved("reduce", WINE, "--analysis", "Third", "--save", "a.pcadesk", status=2).err
    assert "is an input" in saved("reduce", "a.pcadesk", "--save", "a.pcadesk", status=2).err
    assert (tmp_path / "a.pcadesk").read_bytes() == before


def test_the_workbook_and_the_report_compare_the_analyses(saved, tmp_path):
    saved("report", "a.pcadesk", "--analysis", "Centred", "-o", "a.xlsx")
    header, *rows = openpyxl.load_workbook(tmp_path / "a.xlsx")["Analyses compared"].values
    variance = {row[0]: row[header.index("Variance (%)")] for row in rows}
    assert variance == pytest.approx(
        {name: 100 * each[:3].sum() / each.sum() for name, each in SPECTRA.items()}
    )
    for file, has_several in (("a.pcadesk", True), (WINE, False)):
        saved("report", file, "-o", "a.html")
        assert ("Analyses compared" in (tmp_path / "a.html").read_text("utf-8")) is has_several


def test_a_script_that_loads_the_project_names_its_analysis(saved, tmp_path, monkeypatch):
    monkeypatch.setattr("pcadesk.report.script._matching_source", lambda *_: None)
    monkeypatch.setattr("pcadesk.report.script._MOST_CELLS", 0)
    names = {}
    exec(script(pcadesk.load("a.pcadesk", "Centred"), tmp_path / "a.pcadesk", name="Centred"), names)
    assert names["scores"][:, 0].var(ddof=1) == pytest.approx(SPECTRA["Centred"][0])
