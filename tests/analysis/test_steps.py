"""The worked steps, against the textbook example done by hand."""

import shlex
import shutil

import numpy as np
import pytest

import pcadesk
from pcadesk.base.assets import asset
from pcadesk.base.progress import silent
from pcadesk.cli import main
from pcadesk.figure.marks import Line, Points
from pcadesk.results.divisors import book_methods
from pcadesk.results.steps import WORKED_STEPS
from tests.plots.scenes import drawn, marks
from tests.test_manual import blocks

BOOK = pcadesk.read_table(asset("samples", "textbook.csv"))
X = np.array([[-1, 1], [-2, -1], [-3, -2], [1, 1], [2, 1], [3, 2]])
SCATTER = np.array([[28, 16], [16, 34 / 3]])
ROOTS = 59 / 3 + np.array([1, -1]) * np.hypot(25 / 3, 16)
ANGLE = np.arctan2(32, 28 - 34 / 3) / 2
VECTORS = np.array([[np.cos(ANGLE), -np.sin(ANGLE)], [np.sin(ANGLE), np.cos(ANGLE)]])
Z = X - [0, 1 / 3]


def numbers(table):
    return np.column_stack([table.numbers(column) for column in range(1, table.n_columns)])


@pytest.mark.parametrize("convention", ["r", "population", "unit_scores"])
def test_the_scatter_matrix_and_its_eigenvalues_are_there_whatever_the_divisor(convention):
    stages = pcadesk.steps(pcadesk.fit(BOOK, scale="center", convention=convention))
    np.testing.assert_allclose(numbers(stages["covariance"].aside[1]), SCATTER)
    np.testing.assert_allclose(numbers(stages["eigen"].aside[1]), ROOTS / [[5], [6], [1]])
    assert f"{ROOTS[0]:.2f}" == "37.71"


def test_a_row_is_followed_there_and_back_even_if_it_is_not_in_the_fit():
    worked = pcadesk.steps(pcadesk.fit(BOOK, scale="center", components=1), row=2)["row"]
    np.testing.assert_allclose(numbers(worked.table)[1:], np.c_[X[2], Z[2], Z[2, :, None] * VECTORS])
    np.testing.assert_allclose(numbers(worked.table)[0, 2:], Z[2] @ VECTORS)
    assert "(−3)(0.855) + (−2.333)(0.5187) = −3.775" in worked.formula
    along = Z[2] @ VECTORS[:, 0] * VECTORS[:, 0]
    np.testing.assert_allclose(numbers(worked.aside[1]), np.c_[X[2], X[2] - Z[2] + along, Z[2] - along])
    result = pcadesk.fit(BOOK, convention="unit_scores", exclude=["C"], components=2)
    np.testing.assert_allclose(numbers(pcadesk.steps(result, row=2)["row"].table)[1, 2:], result.scores[2])
    with pytest.raises(pcadesk.PcadeskError, match="no row 6"):
        pcadesk.steps(result, row=6)


def test_each_book_method_states_the_numbers_that_choosing_it_gives():
    for method in book_methods(pcadesk.fit(BOOK, convention="spss", components=2, rotate="varimax"), silent):
        z = Z / (X.std(axis=0, ddof=method.convention == "r") if method.scale == "standardize" else 1)
        divisor = {"population": 6, None: 1}.get(method.convention, 5)
        np.testing.assert_allclose(method.eigenvalues, np.linalg.eigvalsh(z.T @ z / divisor)[::-1])
        assert method.first_z == pytest.approx(z[0, 0])


@pytest.mark.parametrize(("step", "places"), [("data", X), ("scaled", Z), ("scores", Z @ VECTORS)])
def test_the_picture_has_the_rows_where_its_step_puts_them(step, places):
    points = marks(drawn("directions", BOOK, {"scale": "center"}, step=step), Points)[0]
    np.testing.assert_allclose(np.c_[points.x, points.y], places)


def test_the_path_along_the_eigenvectors_ends_at_the_row():
    path = marks(drawn("directions", BOOK, {"scale": "center"}, step="row"), Line)[-1]
    np.testing.assert_allclose(np.c_[path.x, path.y], [[0, 0], Z[0] @ VECTORS[:, 0] * VECTORS[:, 0], Z[0]])


@pytest.mark.parametrize("table", [{"a": [1, 2], "b": [3, 5], "c": [0, 9]}, {"a": [1, 2, 4], "b": [7, 7, 7]}])
def test_every_step_of_a_table_with_one_component_is_drawn_and_worked(table):
    titles = {drawn("directions", table, {"scale": "center"}, step=step.id).title for step in WORKED_STEPS}
    assert len(titles) == len(pcadesk.steps(pcadesk.fit(pcadesk.Table.of(table), scale="center"))) == 9


def test_the_manual_s_examples_run(tmp_path, monkeypatch, capsys):
    shutil.copytree(asset("samples"), tmp_path / "resources" / "samples")
    monkeypatch.chdir(tmp_path)
    for line in blocks("docs/steps.md", "sh").splitlines():
        assert main(shlex.split(line)[1:]) == 0
    printed = capsys.readouterr().out
    assert "37.7067" in printed
    assert "z · v_1 = (−3)(0.855) + (−2.333)(0.5187) = −3.775" in printed
    exec(script := blocks("docs/steps.md", "python"), {})
    assert capsys.readouterr().out == script.rpartition("# ")[2]
