import numpy as np
import pytest

from pcadesk.analysis.analyse import analyse
from pcadesk.data.table import Table
from pcadesk.project.changes.assignments import exclude_rows, new_project
from pcadesk.project.changes.editing import delete_rows, set_cells
from pcadesk.project.changes.new_samples import add_new_samples
from pcadesk.session.history import History
from pcadesk.session.session import Session


@pytest.fixture
def session():
    session = Session()
    session.open(new_project(Table.of({"a": [1.5, 2, 4, 8, 3], "b": [9.5, 7, 6, 1, 8]})))
    return session


def scaled(scale):
    return lambda project: project.with_recipe(scale=scale)


def refit(session):
    session.finish(analyse(session.project.table, session.project.recipe))


def test_undoing_to_the_saved_state_leaves_nothing_to_save(session):
    session.apply("Scale", scaled("range"))
    assert session.modified
    session.undo()
    assert not session.modified
    session.redo()
    assert session.project.recipe.scale == "range"


def test_a_change_that_changes_nothing_is_no_step(session):
    session.apply("Scale", scaled("standardize"))
    assert session.history.undo_label is None


def test_a_gesture_is_one_step_but_never_swallows_a_saved_state(session, tmp_path):
    drag = object()
    session.apply("Scale", scaled("range"), drag)
    session.apply("Scale", scaled("pareto"), drag)
    session.mark_saved(session.revision, tmp_path, "")
    session.apply("Scale", scaled("center"), drag)
    session.undo()
    assert (session.project.recipe.scale, session.modified) == ("pareto", False)
    session.undo()
    assert session.project.recipe.scale == "standardize"


def test_a_result_is_current_only_for_its_own_table_and_recipe(session):
    refit(session)
    session.apply("Look", lambda project: project.with_settings("overview_1", "scores", x=2))
    assert session.current is session.result
    session.apply("Exclude", exclude_rows([0]))
    assert session.current is None


def test_a_flip_survives_a_change_made_before_its_refit_arrives(session):
    refit(session)
    before = session.current.eigenvectors[:, 0]
    session.apply("Flip", lambda project: project.with_recipe(orientation=session.current.flipped(0)))
    session.apply("Exclude", exclude_rows([1]))
    refit(session)
    assert session.current.eigenvectors[:, 0] @ before < -0.9


def test_the_history_is_capped_by_bytes():
    project = new_project(Table.of({"a": np.arange(1000) + 0.5, "b": np.arange(1000) % 7}))
    history = History(project, most_bytes=30_000)  # an edit copies one column of 8,000 bytes
    for value in range(10):
        history.push("Edit", set_cells(np.array([0]), np.array([0]), str(value))(history.project))
    history.move(-100)
    assert history.project.table.text(0, 0) == "6"


def test_a_selected_new_sample_goes_with_its_table(session):
    session.apply("Add", add_new_samples(session.project.table))
    session.select(rows=[0, session.project.table.row_ids[-1]])
    session.undo()
    assert session.selection.rows.tolist() == [0]


def test_a_deleted_row_cannot_be_selected_in_a_plot_that_still_shows_it(session):
    refit(session)
    session.apply("Delete", delete_rows([1]))
    session.select([1, 2])
    assert session.selection.rows.tolist() == [2]
