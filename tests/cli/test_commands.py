"""inspect, reduce, assess and apply, as a user runs them."""

import csv
import io
import json
import os
import subprocess
import sys

import numpy as np
import pytest

import pcadesk
from pcadesk.cli import console, main
from tests.analysis.cases import close, factors, reference
from tests.places import case

WINE = case("wine") / "data.csv"
SMALL = (
    "Sample,Site,µg,pH,Zn\nA,x,1,7.1,30\nB,y,2,,42\nC,x,4,6.2,35\nD,y,3,6.9,51\nE,x,8,5.5,28\nF,y,5,6.0,60\n"
)


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "small.csv").write_text(SMALL, "utf-8")

    def run(*words, status=0):
        assert main(list(map(str, words))) == status
        return capsys.readouterr()

    return run


def columns(text):
    return {
        column[0]: column[1:] for column in zip(*csv.reader(io.StringIO(text.lstrip("\ufeff"))), strict=True)
    }


def process(*words, **options):
    return subprocess.Popen(
        [sys.executable, "-m", "pcadesk", *map(str, words)], stdout=-1, stderr=-1, **options
    )


def test_the_textbook_example(run, tmp_path):
    (tmp_path / "x.txt").write_text("1 1 2 4 2\n1 3 3 4 4\n")
    words = ["reduce", "x.txt", "--transpose", "--scale", "center", "--convention", "population"]
    found = json.loads(run(*words, "--json").out)
    assert (found["rows"], found["components"]) == (5, 1)
    close(found["eigenvalues"], [2, 0.4])
    close(np.array(columns(run(*words).out)["PC1"], float), np.array([-3, -1, 0, 3, 1]) / 2**0.5)


def test_inspect(run):
    found = json.loads(run("inspect", "small.csv", "--json", "--ignore", "Zn").out)
    assert (found["rows"], found["sheet"]) == (6, None)
    assert [column["role"] for column in found["columns"]] == [
        "label",
        "group",
        "variable",
        "variable",
        "ignored",
    ]
    assert found["columns"][0]["first"] == ["A", "B", "C"]
    assert (found["columns"][3]["missing"], found["columns"][3]["mean"]) == (1, pytest.approx(6.34))
    assert "6 rows and 5 columns" in run("inspect", "small.csv").out


def test_reduce_writes_every_row_with_its_status_and_notices_apart(run):
    printed = run(
        "reduce", "small.csv", "-k", 2, "--exclude", "A", "--supplementary-rows", "3", "--missing", "drop"
    )
    found = columns(printed.out)
    assert list(found) == ["Sample", "Site", "status", "PC1", "PC2"]
    assert found["status"] == ("excluded", "missing values", "supplementary", "", "", "")
    assert "1 of 4 rows" in printed.err


def test_reduce_to_a_workbook_keeps_full_precision(run):
    assert run("reduce", WINE, "-o", "out.xlsx", "--flip", "PC2", "--carry", "ash,1").out == ""
    table = pcadesk.read_table("out.xlsx")
    assert table.names[:4] == ("cultivar", "alcohol", "ash", "PC1")
    close(-table.numbers(4)[:50], np.array(reference("wine")[0]["pca"]["standardize"]["scores"])[:, 1], 1e-13)


def test_a_project_applies_its_settings_and_options_change_them(run):
    settings = ["-k", 2, "--treat", "log", "--rotate", "varimax", "--flip", "RC2", "--exclude", "1-2"]
    first = run("reduce", "small.csv", *settings, "--save", "p.pcadesk").out
    assert run("reduce", "p.pcadesk").out == first
    assert list(columns(run("reduce", "p.pcadesk", "--rotate", "none", "--variance", 0.1).out))[-1] == "PC1"
    applied = columns(run("apply", "p.pcadesk", "small.csv").out)
    assert list(applied) == ["Sample", "Site", "RC1", "RC2", "T2", "Q", "verdict", "reason"]
    close(np.array(applied["RC2"], float), np.array(columns(first)["RC2"], float), 1e-12)
    close(pcadesk.load("p.pcadesk").rotated_scores[:, 1], np.array(applied["RC2"], float), 1e-12)


def test_apply_matches_names_and_names_what_is_absent(run, tmp_path):
    own = columns(run("reduce", "small.csv", "--save", "p.pcadesk").out)
    (tmp_path / "new.csv").write_text("zn,extra,pH,µg,Sample\n35,9,6.2,4,N1\n42,7,,2,N2\n", "utf-8")
    found = json.loads(run("apply", "p.pcadesk", "new.csv", "--json").out)
    close(np.array(found["scores"])[:, 0], [float(own["PC1"][2]), float(own["PC1"][1])])
    (tmp_path / "new.csv").write_text("Zn,µg\n35,4\n36,5\n", "utf-8")
    assert "“pH”" in run("apply", "p.pcadesk", "new.csv", status=2).err


def test_assess_and_other_tables(run):
    found = json.loads(run("assess", WINE, "--json").out)
    assert [rule["retained"] for rule in found["rules"].values()][:4] == [5, 3, 2, 3]
    assert "95% interval" in run("assess", "small.csv", "--bootstrap").out
    assert json.loads(run("assess", "small.csv", "--treat", "clr", "--json").out)["adequacy"]["kmo"] is None
    assert columns(run("reduce", "small.csv", "--table", "filled").out)["Column"] == ("pH",)


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("reduce absent.csv -o old.csv", "no file"),
        ("reduce small.csv -k 9 -o old.csv", "the most is 3"),
        ("reduce small.csv -k 0", "at least 1"),
        ("reduce small.csv -k 2 --variance 0.9", "not both"),
        ("reduce small.csv --scale auto", "standardize"),
        ("reduce small.csv --ignore Znn", "Is it “Zn”?"),
        ("reduce small.csv --weights Site", "holds text"),
        ("reduce small.csv --exclude 7", "from 1 to 6"),
        ("reduce small.csv --exclude G", "label “G”"),
        ("reduce small.csv --flip PC9", "PC9"),
        ("reduce small.csv --colour", "--colour"),
        ("reduce small.csv -o ./small.csv", "is an input"),
        ("reduce small.csv -o out.doc", ".csv"),
        ("reduce small.csv -o old.csv --save nowhere/p.pcadesk", "no folder"),
        ("reduce small.csv --save old.csv", ".pcadesk"),
        ("reduce p.pcadesk --save p.pcadesk", "is an input"),
        ("reduce p.pcadesk -o small.csv", "is an input"),
        ("reduce p.pcadesk --sheet 2", "reading options"),
        ("apply small.csv p.pcadesk", "not a project"),
        ("apply p.pcadesk old.csv -o old.csv", "is an input"),
    ],
)
def test_a_mendable_problem_is_one_message_and_changes_no_file(run, tmp_path, words, cause):
    run("reduce", "small.csv", "--save", "p.pcadesk", "-o", "old.csv")
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    printed = run(*words.split(), status=2)
    (message,) = [line for line in printed.err.splitlines() if not line.startswith("Note: ")]
    assert cause in message
    assert printed.out == ""
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


def test_a_legacy_code_page_loses_no_text_and_qt_stays_unloaded(tmp_path):
    (tmp_path / "x.csv").write_text(SMALL.replace("pH", "酸度"), "utf-8")
    settings = {"PYTHONIOENCODING": "cp1252", "PYTHONPROFILEIMPORTTIME": "1"}
    with process("reduce", tmp_path / "x.csv", env=os.environ | settings) as child:
        said = child.communicate()[1].decode("utf-8")
    assert child.returncode == 0
    assert "“酸度”" in said
    assert "numpy" in said
    assert not any(heavy in said for heavy in ("PySide6", "matplotlib", "scipy"))


def test_a_closed_pipe_ends_quietly(tmp_path):
    np.save(tmp_path / "x.npy", factors(20_000, 4))
    with process("reduce", tmp_path / "x.npy") as child:
        assert child.stdout.readline().startswith(b"PC1")
        child.stdout.close()
        assert (child.stderr.read(), child.wait()) == (b"", 0)


def test_no_streams_at_all(run, monkeypatch, tmp_path):
    monkeypatch.setattr(sys, "stdout", None)
    monkeypatch.setattr(sys, "stderr", None)
    run("reduce", "small.csv", "--json", "-o", "out.csv")
    assert (tmp_path / "out.csv").read_text().startswith("Sample,Site,PC1")


def test_a_terminal_gets_a_bar_that_is_wiped(capsys, monkeypatch):
    monkeypatch.setattr(console, "_PATIENCE", 0)
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    with console.progress_bar("Reading") as progress:
        progress(0.5)
    _, bar, blank, rest = capsys.readouterr().err.split("\r")
    assert (bar, blank, rest) == (f"Reading [{'#' * 15:30}]  50%", " " * len(bar), "")


def applied(run, tmp_path, fitted, new, *options, status=0):
    (tmp_path / "fitted.csv").write_text(fitted, "utf-8")
    (tmp_path / "new.csv").write_text(new, "utf-8")
    scores = columns(run("reduce", "fitted.csv", "-k", 1, "--save", "p.pcadesk", *options).out)["PC1"]
    return np.array(scores, float), run("apply", "p.pcadesk", "new.csv", status=status)


def test_apply_fills_the_gap_of_a_single_sample(run, tmp_path):
    scores, printed = applied(run, tmp_path, SMALL, "Sample,Zn,pH,µg\nB,42,,2\n", "--missing", "mean")
    close(np.array(columns(printed.out)["PC1"], float), scores[1:2])
    assert printed.err == "Note: In the new rows, 1 missing value was replaced as in the fit.\n"


def test_apply_points_out_other_units(run, tmp_path):
    fitted = "Site,Cu,Zn\n,mg/kg,µg/L\nA,1,5\nB,2,3\nC,4,4\n"
    assert not applied(run, tmp_path, fitted, fitted.replace("µg/L", "ug/l"))[1].err
    assert "“Cu” is in mV, not mg/kg." in applied(run, tmp_path, fitted, fitted.replace("mg/kg", "mV"))[1].err


def test_apply_swaps_new_samples_that_are_in_columns_as_the_fitted_ones_were(run, tmp_path):
    fitted = "Trait,Ann,Bob,Eve\nmass,61,80,55\nheight,170,182,158\nage,30,41,52\n"
    new = "Trait,Bob\nage,41\nmass,80\nheight,182\n"
    scores, printed = applied(run, tmp_path, fitted, new, "--transpose")
    close(np.array(columns(printed.out)["PC1"], float), scores[1:2])


def test_apply_refuses_a_wider_table_that_has_no_names(run, tmp_path):
    printed = applied(run, tmp_path, "1,5\n2,3\n4,4\n", "9,1,5\n7,2,3\n", status=2)[1]
    assert "3 columns with no names" in printed.err


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no /dev/stdin")
def test_a_pipe_is_refused_and_not_read_in_part():
    piped = process("reduce", "/dev/stdin", stdin=-1)
    out, err = piped.communicate(WINE.read_bytes())
    assert (piped.returncode, out, b"is a pipe" in err) == (2, b"", True)


def test_derived_columns_are_carried_as_any_other(run):
    carried = columns(run("reduce", WINE, "-k", 2, "--carry", "t2,ash,verdict").out)
    assert list(carried)[-5:] == ["ash", "PC1", "PC2", "T²", "Verdict"]
    assert sum(map(float, carried["T²"])) == pytest.approx(2 * 177)


def test_missing_codes_may_begin_with_a_negative_one(run):
    found = json.loads(run("inspect", "small.csv", "--missing-codes", "-9,42", "--json").out)
    assert found["columns"][-1]["missing"] == 1
