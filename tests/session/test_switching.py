"""Switching between analyses, and the Results that are kept for them."""

import numpy as np
import pytest

from pcadesk.analysis.analyse import analyse
from pcadesk.data.table import Table
from pcadesk.project.changes.analyses import duplicate
from pcadesk.project.changes.assignments import exclude_rows, new_project
from pcadesk.project.changes.editing import set_cells
from pcadesk.session.fits import Fits
from pcadesk.session.session import Session


@pytest.fixture
def session():
    session = Session()
    session.open(new_project(Table.of_stores([np.random.default_rng(0).normal(size=(100, 2))], "ab")))
    refit(session)
    return session


def refit(session):
    session.finish(analyse(session.project.table, session.project.recipe))


def add(session, name, row):
    session.apply("Duplicate", duplicate(name))
    session.apply("Exclude", exclude_rows([row]))
    refit(session)


def test_switching_is_no_undo_step_and_no_unsaved_change(session, tmp_path):
    add(session, "B", 0)
    session.undo()
    session.mark_saved(session.revision, tmp_path, "")
    session.switch(1)
    assert (session.project.current, session.modified, session.history.redo_label) == (1, False, "Exclude")


def test_undo_and_redo_go_to_the_analysis_that_they_change_but_not_for_a_cell(session):
    add(session, "B", 0)
    session.apply("Type", set_cells([5], [0], "1"))
    session.switch(1)
    seen = []
    for step in (session.undo, session.undo, session.undo, session.redo):
        step()
        seen.append(session.project.current)
    assert seen == [1, 2, 1, 2]


def test_a_duplicate_and_a_return_need_no_fit(session):
    first = session.current
    session.apply("Duplicate", duplicate("B"))
    assert session.current is first
    session.apply("Exclude", exclude_rows([0]))
    refit(session)
    session.switch(1)
    assert session.current is first


def test_an_edit_lets_go_of_the_results_that_are_out_of_view(session):
    add(session, "B", 0)
    add(session, "C", 1)
    session.watch("a pinned panel", 1)
    session.apply("Type", set_cells([5], [0], "1"))
    assert (set(session.fits.latest), session.unfitted) == ({1, 3}, [3, 1])


def test_the_least_recent_results_go_when_memory_is_short(session):
    session.fits = Fits(most_bytes=17_000)  # each counts as 8,000 bytes
    for row, name in enumerate("BCDE"):
        add(session, name, row)
        session.switch(2)
    assert set(session.fits.latest) == {2, 4, 5}
