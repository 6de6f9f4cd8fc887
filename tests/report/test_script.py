import numpy as np
import pytest

from pcadesk.base.errors import PcadeskError
from pcadesk.data.roles import Role
from pcadesk.data.source import ReadOptions
from pcadesk.data.table import Table
from pcadesk.formats.read import read_table
from pcadesk.formats.writing.files import write_table
from pcadesk.project.archive.file import save_project
from pcadesk.project.changes import assignments, editing
from pcadesk.report.script import script
from tests.project.saved.example import example_project
from tests.report.scenes import scene_of


def checked(scene, saved=None):
    """The script, once it has been seen to give the scores."""
    text, names = script(scene.result, saved), {}
    exec(text, names)
    np.testing.assert_allclose(names["scores"], scene.result.rotated_scores, atol=1e-9)
    return text


@pytest.fixture
def from_file(tmp_path):
    example, path = example_project(), tmp_path / "it's 水.csv"
    write_table(example.table, path)
    project = assignments.new_project(read_table(path, ReadOptions(delimiter=",")))
    for change in (
        assignments.set_role([2, 9], Role.IGNORED),
        assignments.exclude_rows([3]),
        assignments.make_supplementary([7]),
    ):
        project = change(project)
    scene = scene_of(
        project, treatments=example.recipe.treatments, rotate="promax", non_detects="limit", components=3
    )
    return scene_of(scene.project, orientation=scene.result.flipped("RC1"), convention="spss").project


def test_an_untouched_table_is_read_from_its_file(from_file):
    assert "read_table" in checked(scene_of(from_file))


def test_an_edited_table_is_written_into_the_script_though_it_is_saved(from_file, tmp_path):
    scene = scene_of(editing.set_cells([2], [7], "<0.5")(from_file))
    save_project(tmp_path / "a.pcadesk", scene.project, {})
    assert "values = array(" in checked(scene, tmp_path / "a.pcadesk")


def test_a_source_that_has_changed_since_is_not_trusted(from_file):
    write_table(editing.set_cells([0], [4], "9")(from_file).table, from_file.table.source.path)
    assert "read_table" not in checked(scene_of(from_file))


def test_names_cannot_break_out_of_the_script():
    table = Table.of({"a'\nraise SystemExit #": [1.5, 2, 4], '"""': [2.5, 1, 7]})
    assert "values = array(" in checked(scene_of(assignments.new_project(table)))


def test_a_large_table_is_loaded_from_its_project_for_as_long_as_that_is_unchanged(tmp_path):
    table = Table.of_stores([np.random.default_rng(0).normal(size=(60_000, 2))], ["a", "b"])
    scene, saved = scene_of(assignments.new_project(table)), tmp_path / "a.pcadesk"
    with pytest.raises(PcadeskError, match="Save the project first"):
        script(scene.result)
    save_project(saved, scene.project, {})
    text = checked(scene, saved)
    save_project(saved, scene.project.with_recipe(scale="range"), {})
    with pytest.raises(RuntimeError, match="has changed since"):
        exec(text, {})


def test_a_gap_does_not_become_an_absence_in_a_script(from_file):
    project = editing.set_cells([1], [5], "")(editing.set_cells([2], [7], "n.d.")(from_file))
    assert "values = array(" in checked(scene_of(project, blanks="absent", nd="missing"))
