import numpy as np
import pytest

from pcadesk.base.errors import PcadeskError
from pcadesk.data.annotations import annotation_lines
from pcadesk.data.edits.cells import Entries
from pcadesk.data.roles import Role, Roles
from pcadesk.data.search import Query
from pcadesk.data.table import Table
from pcadesk.project.changes import assignments, editing
from pcadesk.project.changes.editing import Area
from pcadesk.project.changes.transpose import transposed
from pcadesk.project.project import Project
from pcadesk.recipe import Recipe

SAMPLE, SITE, PH, ZINC = range(4)


@pytest.fixture
def soils():
    columns = {
        "Sample": "abcd",
        "Site": ["up", "up", "down", "down"],
        "pH": [6.1, 7, 5.5, 8],
        "Zn": [1, 15, 5, 5],
    }
    return Project.of(Table.of(columns), Recipe(Roles({SAMPLE: Role.LABEL, SITE: Role.GROUP})))


def column(project, position):
    return [project.table.text(row, position) for row in range(project.table.n_rows)]


def roles(project):
    return [project.recipe.roles.of(project.table, c).value for c in range(project.table.n_columns)]


def pasted(project, position, texts, decimal="."):
    entries = Entries.of([[text] for text in texts], decimal)
    return editing.set_cells(range(len(texts)), [position], entries)(project)


def test_an_edit_copies_only_its_column_and_leaves_the_original():
    block = np.arange(12.0).reshape(4, 3)
    project = Project.of(Table.of_stores([block], "xyz"), Recipe())
    after = editing.set_cells([2], [1], "99")(project).table
    assert [np.shares_memory(after.numbers(c), block) for c in range(3)] == [True, False, True]
    assert (after.numbers(1).tolist(), block[2, 1]) == ([1, 4, 99, 10], 7)
    assert after.row_ids is project.table.row_ids


def test_clearing_a_row_of_a_wide_table_makes_one_block():
    project = Project.of(Table.of_stores([np.ones((3, 500))], [f"v{n}" for n in range(500)]), Recipe())
    table = editing.clear([Area(np.array([1]), project.table.column_ids)])(project).table
    assert len(table.stores) == 1
    assert np.isnan(table.stores[0]).sum(axis=1).tolist() == [0, 500, 0]


@pytest.mark.parametrize(
    "change",
    [
        editing.set_cells([1], [PH], "7.0"),
        editing.set_cells([1], [SITE], "up"),
        editing.rename_column(PH, " pH "),
        editing.delete_rows([77]),
        editing.replace_text(Area(np.arange(4), np.arange(4)), Query("absent"), "x"),
        assignments.include_rows([0]),
        assignments.set_role([PH], Role.VARIABLE),
    ],
)
def test_a_change_with_nothing_to_do_makes_no_step(soils, change):
    assert change(soils) is soils


def test_a_word_among_numbers_is_flagged_and_a_number_removes_the_flag(soils):
    typo = editing.set_cells([1], [PH], "7.o")(soils)
    assert (column(typo, PH), roles(typo)[PH]) == (["6.1", "7.o", "5.5", "8"], "variable")
    assert not editing.set_cells([1], [PH], "7.2")(typo).table.cell_text


def test_words_over_a_number_column_make_a_group_and_measurements_make_it_a_variable_again(soils):
    words = pasted(soils, ZINC, ["low", "high", "low", "high"])
    assert (words.table.is_number[ZINC], roles(words)[ZINC]) == (False, "group")
    numbers = pasted(words, ZINC, ["1,5", "2", "n.d.", "1.234,5"], ",")
    assert (column(numbers, ZINC), roles(numbers)[ZINC]) == (["1.5", "2", "n.d.", "1234.5"], "variable")


def test_groups_recoded_as_numbers_stay_out_of_the_fit(soils):
    assert roles(pasted(soils, SITE, "1122"))[SITE] == "group"


def test_labels_that_look_like_numbers_keep_their_text(soils):
    assert column(pasted(soils, SAMPLE, ["007", "008", "1.50", "9"]), SAMPLE) == ["007", "008", "1.50", "9"]


def test_in_an_empty_table_the_first_text_column_is_the_label_and_the_next_a_group():
    block = Entries.of([["007", "oak", "1", "<0.05"], ["008", "ash", "2", "n.d."]])
    project = editing.set_cells([0, 1], range(4), block)(assignments.blank_project())
    assert roles(project) == ["label", "group", "variable", "variable"]
    assert column(project, 0) == ["007", "008"]


def test_a_slip_in_the_first_cell_typed_does_not_make_a_label_column():
    slip = editing.set_cells([0], [0], "1o")(assignments.blank_project())
    assert roles(editing.set_cells([0], [0], "10")(slip))[0] == "variable"


def test_a_text_column_made_a_variable_is_converted_or_becomes_categories(soils):
    project = Project.of(Table.of({"Dose": ["1.234", "12.5", "high", "007"]}), Recipe())
    converted = assignments.set_role([0], Role.VARIABLE, decimal=",")(project)
    assert (column(converted, 0), roles(converted)) == (["1.234", "12.5", "high", "7"], ["variable"])
    mixed = roles(assignments.set_role([PH, SITE], Role.VARIABLE)(soils))
    assert (mixed[PH], mixed[SITE]) == ("variable", "category")


def test_a_row_is_excluded_or_supplementary_and_never_both(soils):
    def sets(project):
        return project.recipe.excluded.tolist(), project.recipe.supplementary.tolist()

    project = assignments.make_supplementary([1, 2])(assignments.exclude_rows([0, 1])(soils))
    assert sets(project) == ([0], [1, 2])
    assert sets(assignments.include_rows([0, 2])(project)) == ([], [1])


def test_naming_a_group_makes_its_column_once_and_keeps_numbers_as_names(soils):
    project = assignments.name_group([0, 3], "Picked", "1")(soils)
    project = assignments.name_group([1], "Picked", "02")(project)
    assert project.table.names == ("Sample", "Site", "Picked", "pH", "Zn")
    assert (column(project, 2), roles(project)[2]) == (["1", "02", "", "1"], "group")
    assert not project.is_edited
    with pytest.raises(PcadeskError, match="“pH” is not a group"):
        assignments.name_group([0], "pH", "x")(soils)


def test_renaming_a_row_of_a_table_without_labels_gives_it_some():
    project = assignments.rename_row(1, "odd")(Project.of(Table.of({"x": [1, 2]}), Recipe()))
    assert [project.recipe.roles.row_label(project.table, row) for row in (0, 1)] == ["Row 1", "odd"]


def test_a_column_name_must_be_new_and_not_blank(soils):
    for name, words in (("Zn", "already"), (" ", "needs a name")):
        with pytest.raises(PcadeskError, match=words):
            editing.rename_column(PH, name)(soils)


def test_replace_takes_numbers_whole_and_text_in_part(soils):
    every = Area(soils.table.row_ids, soils.table.column_ids)
    project = editing.replace_text(every, Query("5"), "")(soils)
    assert (column(project, PH), column(project, ZINC)) == (["6.1", "7", "5.5", "8"], ["1", "15", "", ""])
    assert column(editing.replace_text(every, Query("OW"), r"\1")(soils), SITE)[2] == r"d\1n"


def test_transposing_keeps_groups_out_of_the_fit_and_twice_gives_the_table_back(soils):
    project = editing.set_cells([1], [ZINC], "<2")(editing.rename_column(ZINC, "Zn", "ppm")(soils))
    project = assignments.exclude_rows([2])(assignments.set_role([PH], Role.SUPPLEMENTARY)(project))
    turned = transposed(project)
    assert turned.table.names == ("Name", "Unit", "a", "b", "c", "d")
    assert roles(turned) == ["label", "ignored", "variable", "variable", "ignored", "variable"]
    assert (column(turned, 0), column(turned, 3)) == (["pH", "Zn"], ["7", "<2"])
    assert annotation_lines(turned.table, 3) == ["Site: up"]
    back = transposed(turned)
    assert [column(back, c) for c in range(4)] == [column(project, c) for c in range(4)]
    assert (back.table.names[1:], back.table.units) == (("Site", "pH", "Zn"), ("", "", "", "ppm"))
    assert roles(back) == ["label", "group", "supplementary", "variable"]
    assert back.table.rows_of(back.recipe.excluded).tolist() == [2]


def test_a_table_too_long_to_transpose_is_refused():
    with pytest.raises(PcadeskError, match="300,000 columns"):
        transposed(Project.of(Table.of_stores([np.zeros((300_000, 1))], ["x"]), Recipe()))
