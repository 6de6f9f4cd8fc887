import numpy as np
import pytest

import pcadesk
from pcadesk.data.roles import Role
from pcadesk.data.table import Table
from pcadesk.formats.read import read_table
from pcadesk.formats.writing.files import write_table
from pcadesk.project.changes import assignments
from pcadesk.report.reduced import reconstructed_table, reduced_table
from tests.project.saved.example import example_project
from tests.report.scenes import scene_of


def test_the_textbook_scores_stand_alone():
    table = Table.of({"u": [1, 1, 2, 4, 2], "v": [1, 3, 3, 4, 4]})
    reduced = reduced_table(
        scene_of(assignments.new_project(table), scale="center", convention="population").result
    )
    assert reduced.names == ("PC1",)
    assert reduced.numbers(0) == pytest.approx(np.array([-3, -1, 0, 3, 1]) / 2**0.5)


def test_labels_groups_and_carried_columns_come_before_the_status():
    reduced = reduced_table(scene_of(example_project()).result, carry=[7, 1])
    assert reduced.names == ("Sample", "Site", "Fe (mg/L)", "status", "RC1", "RC2", "RC3")
    assert [reduced.text(2, column) for column in range(4)] == ["S3", "µ-sea", "<0.05", ""]
    assert (reduced.text(9, 0), reduced.text(9, 3)) == ("S11", "excluded")


def test_a_column_of_the_user_s_never_passes_for_a_score():
    project = assignments.new_project(Table.of({"PC1": ["a", "b", "a"], "x": [1.5, 2, 4]}))
    assert reduced_table(scene_of(assignments.set_role([0], Role.GROUP)(project)).result).names == (
        "PC1 (original)",
        "PC1",
    )


@pytest.mark.parametrize(
    ("name", "decimal"),
    [("a.csv", "."), ("a.csv", ","), ("a.tsv", "."), ("a.txt", "."), ("a.xlsx", "."), ("a.parquet", ".")],
)
def test_an_export_reads_back_as_it_was_written(tmp_path, name, decimal):
    labels = ["=1+1", "@x", "<b>", "$a$", "+ctrl", "-a b", "'=q", "样品 1", 'say "x"', "a;b,c"]
    table = Table.of(
        {"Sample": labels, "=x": np.random.default_rng(0).normal(size=10), "y": np.arange(10) / -7}
    )
    write_table(table, tmp_path / name, decimal=decimal)
    again = read_table(tmp_path / name)
    assert (again.names, again.texts(0).tolist()) == (table.names, labels)
    assert [again.numbers(n).tolist() for n in (1, 2)] == [table.numbers(n).tolist() for n in (1, 2)]


@pytest.mark.parametrize("level", ["farm {}".format, float])
def test_a_group_of_very_many_levels_is_exported_unless_it_is_ignored(level):
    x, y, z = np.random.default_rng(0).normal(size=(3, 4500))
    table = pcadesk.Table.of({"Group": [level(row % 1500) for row in range(4500)], "x": x, "y": y, "z": z})
    assert reduced_table(pcadesk.fit(table)).names[0] == "Group"
    assert reduced_table(pcadesk.fit(table, roles={"Group": "ignored"})).names[0] == "PC1"


@pytest.mark.parametrize(("residuals", "wanted"), [(False, 7), (True, 0)])
def test_a_reconstruction_has_the_constant_columns_too(residuals, wanted):
    result = pcadesk.fit(Table.of({"x": [1.5, 2, 4], "same": [7, 7, 7], "y": [3.5, 1, 9]}))
    table = reconstructed_table(result, residuals)
    assert table.names == ("x", "same", "y")
    np.testing.assert_allclose(table.numbers(1), wanted, atol=1e-12)
