"""Annotations of the variables, and a correlation matrix, on the command line."""

import json
from pathlib import Path

import numpy as np
import openpyxl
import pytest

from pcadesk.cli import main
from pcadesk.project.archive.file import save_project
from pcadesk.project.changes.assignments import new_project
from tests.analysis.test_matrix import EIGENVALUES, HARMAN
from tests.plots.test_annotations import peaks


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    save_project(tmp_path / "peaks.pcadesk", new_project(peaks()), {})
    np.savetxt("r.csv", HARMAN, "%g", ",")

    def run(command, status=0):
        assert main(command.split()) == status
        return capsys.readouterr()

    return run


def test_a_plot_takes_annotations_by_name(run):
    run("plot peaks.pcadesk loadings -o a.svg --against m/z --colour-by Class --filter-by m/z --filter <300")
    text = Path("a.svg").read_text("utf-8")
    assert ("Alanine" in text, "sugar" in text, "lipid" in text) == (True, True, False)
    assert "takes one of “m/z”" in run("plot peaks.pcadesk loadings -o b.svg --against Class", 2).err
    assert "needs annotations" in run("plot r.csv loadings -o b.svg --filter x", 2).err


def test_the_report_and_the_workbook_carry_annotations(run):
    run("report peaks.pcadesk -o a.html")
    assert ">250.25<" in Path("a.html").read_text("utf-8")
    run("report peaks.pcadesk -o a.xlsx")
    assert list(openpyxl.load_workbook("a.xlsx")["Loadings"].values)[1][-3:] == (101.5, "Alanine", "acid")


def test_a_matrix_gives_loadings_in_the_place_of_scores(run):
    printed = run("reduce r.csv --save r.pcadesk")
    assert printed.out.startswith("Variable,PC1,PC2\nColumn 1,0.85943")
    assert "correlation matrix" in printed.err
    assert run("reduce r.csv --method pca").out.startswith("PC1")
    for command in ("reduce r.csv --table scores", "apply r.pcadesk r.csv", "plot r.csv q_drivers -o a.svg"):
        assert "holds no samples" in run(command, 2).err


def test_a_matrix_is_assessed_and_reported(run):
    found = json.loads(run("assess r.csv --json --samples 305 --scale center").out)
    assert found["eigenvalues"] == pytest.approx(EIGENVALUES, abs=1e-6)
    assert found["rules"]["parallel"]["retained"] == 2
    run("report r.csv -k 2 --samples 305 -o a.html")
    text = Path("a.html").read_text("utf-8")
    assert "correlation matrix of 8 variables (n = 305)" in text
    assert "Outliers" not in text
    run("report r.csv -o a.xlsx")
    assert {"Loadings", "Scores", "Limits"} & set(openpyxl.load_workbook("a.xlsx").sheetnames) == {"Loadings"}
