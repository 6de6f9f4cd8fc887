"""The names that scripts use, and the examples in the manual."""

import re
import shlex
import shutil
import subprocess
import sys

import numpy as np
import pandas as pd
import polars as pl
import pytest
from sklearn.decomposition import PCA
from sklearn.preprocessing import StandardScaler

import pcadesk
from pcadesk.cli import main
from tests.analysis.cases import close, factors, with_gaps
from tests.places import TESTS, case


def test_importing_loads_nothing_heavy():
    script = "import sys, pcadesk; pcadesk.PcadeskError; assert 'numpy' not in sys.modules; "
    script += "pcadesk.fit([[1], [2]]); "
    script += "assert not {'PySide6', 'scipy', 'polars', 'matplotlib'} & set(sys.modules)"
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0


@pytest.mark.parametrize("library", [pd, pl])
def test_a_frame_has_its_text_kept_out_and_its_columns_matched_by_name(library):
    frame = library.read_csv(case("wine") / "data.csv")
    result, numbers = pcadesk.fit(frame, components=3, convention="sklearn"), frame[list(frame.columns[:13])]
    theirs = PCA(3, svd_solver="full").fit_transform(StandardScaler().fit_transform(numbers.to_numpy()))
    close(result.scores, theirs)
    close(result.project(frame[list(frame.columns[::-1])]).scores, theirs)
    close(result.project(numbers.to_numpy()[5]).scores, theirs[5:6])
    with pytest.raises(pcadesk.PcadeskError, match=r"12 columns.*13"):
        result.project(np.ones((2, 12)))


def test_an_array_is_left_as_it_was_and_every_column_is_a_variable():
    values = np.c_[np.arange(1, 41), with_gaps(factors(40, 5) + 20, 0.1)]
    before = values.copy()
    result = pcadesk.fit(values, treat=["log", "snv"], exclude=values[:, 0] > 38)
    assert (len(result.eigenvectors), result.count, len(result.scores)) == (6, 38, 40)
    assert values.flags.writeable
    assert np.array_equal(values, before, equal_nan=True)


@pytest.mark.parametrize(
    "options",
    [{"components": 0.9}, {"variance": 80}, {"rotate": "geomin"}, {"exclude": [9]}, {"roles": {0: "x"}}],
)
def test_a_wrong_keyword_value_is_a_pcadesk_error(options):
    with pytest.raises(pcadesk.PcadeskError):
        pcadesk.fit(factors(9, 3), **options)


def test_the_examples_in_the_manual_run(tmp_path, monkeypatch, capsys):
    page = (TESTS.parent / "docs" / "scripting.md").read_text("utf-8")
    monkeypatch.chdir(tmp_path)
    for name in ("wine.csv", "new.csv"):
        shutil.copy(case("wine") / "data.csv", name)
    commands = re.findall(r"^\$ pcadesk (.*)", page, re.MULTILINE)
    assert commands
    for command in commands:
        assert main(shlex.split(command, comments=True)) == 0, command
    capsys.readouterr()
    script = "\n".join(re.findall(r"```python\n(.*?)```", page, re.DOTALL))
    exec(script, {})
    assert (
        capsys.readouterr().out.splitlines()
        == re.findall(r"^print\(.*\)  +# (.*)", script, re.MULTILINE)
        != []
    )


def test_new_rows_are_matched_by_name_whatever_labels_the_rows():
    frame = pd.DataFrame(factors(30, 4), [f"s{n}" for n in range(30)], list("abcd"))
    result = pcadesk.fit(frame, components=2)
    close(result.project(frame[list("dcba")]).scores, result.scores)
    close(result.project(frame.loc["s3", list("dcba")]).scores, result.scores[3:4])


def test_an_argument_of_the_wrong_kind_is_named(tmp_path):
    with pd.ExcelWriter(book := tmp_path / "two.xlsx") as sheets:
        for name in "ab":
            pd.DataFrame({name: [1.5, 2.5]}).to_excel(sheets, sheet_name=name, index=False)
    assert pcadesk.read_table(book, sheet=2).names == ("b",)
    with pytest.raises(pcadesk.PcadeskError, match="header row"):
        pcadesk.read_table(book, header_row="1")
    with pytest.raises(pcadesk.PcadeskError, match="name of a file"):
        pcadesk.read_table(np.eye(2))
    with pytest.raises(pcadesk.PcadeskError, match="its role"):
        pcadesk.fit(np.eye(3), roles=["Column 1"])
