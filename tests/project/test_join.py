import pytest

from pcadesk.base.errors import PcadeskError
from pcadesk.data.table import Table
from pcadesk.project.changes import assignments
from pcadesk.project.changes.join import Join, joined, likely_keys


@pytest.fixture
def project():
    return assignments.new_project(
        Table.of({"Sample": ["S1", "S2", "007", "S4"], "pH": [6.1, 7.2, 5.3, 8.4]})
    )


def test_information_is_added_by_label_and_stays_out_of_the_fit(project):
    other = Table.of(
        {"Site": ["up", "down", "up", "far"], "Id": ["7", "s2 ", "S1", "S9"], "pH": [1.5, 2.5, 3.5, 9]}
    )
    assert likely_keys(project, other) == (0, 1)
    join = Join(0, other, 1, [0, 2])
    assert join.outcome(project.table) == "3 of 4 rows are matched. Left blank: “S4”."
    after = joined(join)(project)
    table = after.table
    assert table.names == ("Sample", "Site", "pH (2)", "pH")
    assert [table.texts(c).tolist() for c in (1, 2)] == [["up", "down", "up", ""], ["3.5", "2.5", "1.5", ""]]
    assert [after.recipe.roles.of(table, c) for c in (1, 2, 3)] == ["group", "supplementary", "variable"]
    assert not after.is_edited


def test_a_repeated_label_is_refused_only_if_its_rows_disagree(project):
    other = Table.of({"Id": ["S1", "S1", "S2"], "Site": ["up", "up", "down"], "Day": ["Mon", "Tue", "Tue"]})
    assert Join(0, other, 0, [1]).rows(project.table).tolist() == [0, 2, -1, -1]
    with pytest.raises(PcadeskError, match="several rows for “S1”"):
        Join(0, other, 0, [1, 2]).rows(project.table)


def test_labels_that_differ_only_in_case_are_kept_apart():
    table, other = Table.of({"Id": ["a", "A", ""]}), Table.of({"Id": ["A", "a", ""], "Site": "xyz"})
    assert Join(0, other, 0, [1]).rows(table).tolist() == [1, 0, -1]


def test_no_match_at_all_names_both_columns(project):
    with pytest.raises(PcadeskError, match=r"“Sample”.*“Id”"):
        Join(0, Table.of({"Id": "xy", "Site": "ab"}), 0, [1]).outcome(project.table)
