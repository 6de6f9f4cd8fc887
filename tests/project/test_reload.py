import pytest

from pcadesk.data.roles import Role
from pcadesk.formats.read import read_pasted
from pcadesk.project.changes import assignments, editing
from pcadesk.project.changes.reload import reloaded


def table(text):
    return read_pasted(text.replace(" ", "\t").replace("|", "\n"))


def excluded(project, column=0):
    table = project.table
    return sorted(table.text(row, column) for row in table.rows_of(project.recipe.excluded))


@pytest.fixture
def project():
    project = assignments.new_project(
        table("Sample pH Zn Cu|a 6.1 10 1.5|b 7.2 30 2.5|c 5.3 20 0.5|d 8.4 50 4.5")
    )
    project = assignments.set_role([2], Role.SUPPLEMENTARY)(assignments.exclude_rows([1])(project))
    return project.with_settings("overview_1", "scores", colour=2)


def test_settings_follow_rows_by_label_and_columns_by_name(project):
    fresh = table(
        "Sample Zn Fe pH Cu|e 9 1.1 6 1|d 50 2.1 n.d. 4.5|c 20 3.5 5.3 0.5|b 33 1.7 7.7 2|a 10 9.1 6.1 1.5"
    )
    outcome = reloaded(project, fresh)
    after = outcome.project
    assert (excluded(after), outcome.unmatched) == (["b"], "")
    assert [after.recipe.roles.of(after.table, c) for c in (1, 2)] == [Role.SUPPLEMENTARY, Role.VARIABLE]
    assert after.table.names[after.table.columns_of(after.styled("scores")["colour"])] == "Zn"
    assert after.table.text(1, 3) == "n.d."
    assert (after.table.row_ids.tolist(), after.table.column_ids.tolist()) == (
        [4, 3, 2, 1, 0],
        [0, 2, 4, 1, 3],
    )


def test_rows_and_columns_that_are_gone_are_named(project):
    outcome = reloaded(project, table("Sample pH Zn|a 6.1 10|B2 7.2 30|d 8.4 50"))
    assert excluded(outcome.project) == []
    assert "2 rows could not be matched: “b” and “c”" in outcome.unmatched
    assert "You had left “b” out" in outcome.unmatched
    assert "“Cu”" in outcome.unmatched


def test_columns_that_the_user_added_stay_with_their_rows(project):
    project = editing.set_cells([0], [1], "99")(assignments.name_group([0, 3], "Picked", "odd")(project))
    assert project.is_edited
    after = reloaded(project, table("Sample pH Zn Cu|d 8.4 50 4.5|x 1.5 2 3|a 6.1 10 1.5")).project
    assert [after.table.text(row, 1) for row in range(3)] == ["odd", "", "odd"]
    assert (after.recipe.roles.of(after.table, 1), after.table.text(2, 2)) == (Role.GROUP, "99")
    assert reloaded(after, table("Sample pH Zn Cu|a 6.1 10 1.5|d 1.5 2 3")).project.table.names[1] == "Picked"


@pytest.mark.parametrize(
    ("fresh", "expected"),
    [
        ("7.5 8.5 9.5|4.5 5.5 6.5|1.5 2.5 3.5|0.1 0.2 0.3", ["4.5"]),  # sorted another way
        ("9.9 9.8 9.7|1.5 2.5 3.5|4.4 5.5 6.5|7.5 8.5 9.5", ["4.4"]),  # moved down, and corrected
        ("1.5 2.5 3.5|0.1 0.2 0.3|7.5 8.5 9.5", []),  # another row stands in its place
    ],
)
def test_without_labels_a_row_is_known_by_its_cells(fresh, expected):
    project = assignments.new_project(table("x y z|1.5 2.5 3.5|4.5 5.5 6.5|7.5 8.5 9.5"))
    assert (
        excluded(reloaded(assignments.exclude_rows([1])(project), table(f"x y z|{fresh}")).project)
        == expected
    )


def test_replicates_with_one_label_are_told_apart_by_their_cells():
    project = assignments.new_project(table("Sample x y|a 1.5 2.5|a 3.5 4.5|a 5.5 6.5|b 7.5 8.5"))
    project = assignments.exclude_rows([1])(assignments.set_role([0], Role.LABEL)(project))
    after = reloaded(project, table("Sample x y|a 3.5 4.5|a 5.5 6.5|b 7.5 8.5")).project
    assert excluded(after, column=1) == ["3.5"]


def test_a_variable_that_reads_as_text_is_converted_again_or_named():
    text = "Dose x y|007 1.5 2.5|012 3.5 4.5|020 5.5 1.5"
    project = assignments.set_role([0], Role.VARIABLE)(assignments.new_project(table(text)))
    after = reloaded(project, table(text)).project
    assert (after.table.numbers(0).tolist(), after.recipe.roles.of(after.table, 0)) == (
        [7, 12, 20],
        "variable",
    )
    outcome = reloaded(project, table("Dose x y|low 1.5 2.5|mid 3.5 4.5|top 5.5 1.5"))
    assert outcome.unmatched == "1 column turned to text: “Dose”."


def test_a_new_column_in_the_file_does_not_replace_the_users_own_of_that_name(project):
    project = assignments.name_group([0], "Kind", "odd")(project)
    after = reloaded(project, table("Sample Kind pH|a x 6.1|b y 7.2|c x 5.3")).project
    assert {name: after.table.text(0, c) for c, name in enumerate(after.table.names) if "Kind" in name} == {
        "Kind": "x",
        "Kind (2)": "odd",
    }
