"""Guessed roles: ids and codes stay out of the fit, and measurements stay in."""

import pytest

from pcadesk.data.guessing.axis import axis_positions
from pcadesk.data.guessing.roles import guess_roles
from pcadesk.data.roles import Role
from pcadesk.data.table_notices import table_notices
from tests.formats.reading import notice_ids, read

RUNNING = "1 2 3 4 5 6 7 8"
CODES = "1 1 2 2 3 3 1 2"
COUNTS = "12 0 7 31 4 9 2 15"


def with_first(name, cells):
    """A table of this column and three of measurements."""
    rows = [f"{cell},{n * n % 7}.5,{n % 3}.25,{n}.75" for n, cell in enumerate(cells.split())]
    return read("\n".join([f"{name},a,b,c", *rows]))


@pytest.mark.parametrize(
    ("name", "cells", "role", "notices"),
    [
        ("Sample", "a b c d", "label", []),
        ("Site", "a a b b", "group", []),
        ("Comments", "ok odd fine late", "ignored", []),
        ("Code", "007 012 105 230", "label", []),
        ("Sample", "1 2 blank 4", "label", []),
        ("Core", "1 2 3a 4", "label", []),
        ("Sample", "1.8 1.9 1.10 1.1", "label", []),
        ("Dose", "control 10 20 control 10 20", "group", []),
        ("Status", "Inf Ctrl Inf Ctrl", "group", []),
        ("", "0 1 2 3", "label", ["running_number"]),
        ("Pflanze", RUNNING, "label", ["running_number"]),
        ("No.", "1 2 3", "label", ["numeric_id"]),
        ("PatientID", "1043 2210 1877 3001", "label", ["numeric_id"]),
        ("样品编号", "1043 2210 1877 3001", "label", ["numeric_id"]),
        ("Batch", CODES, "group", ["numeric_group"]),
        ("Soil type", CODES, "group", ["numeric_group"]),
        ("Klasse", CODES, "group", ["numeric_group"]),
        ("Date", "44987 44996 45005 45014", "label", ["numeric_date"]),
        ("Time (s)", "0 0.5 1 1.5", "supplementary", ["numeric_date"]),
        ("x", "1 2 3 4 5", "variable", []),
        ("x1", RUNNING, "variable", []),
        ("Q1", CODES, "variable", []),
        ("Batch size", CODES, "variable", []),
        ("Number of eggs", COUNTS, "variable", []),
        ("Seed number", COUNTS, "variable", []),
        ("Species", "12 9 7 31 4 9 2 15", "variable", []),
        ("NO", COUNTS, "variable", []),
        ("Air quality index", COUNTS, "variable", []),
        ("Sample mass", COUNTS, "variable", []),
        ("Time", "11.2 10.9 11.5 10.7", "variable", []),
        ("Count", "12 05 7 31 140", "variable", []),
        ("Count", "12 lost 7 31 140", "variable", ["stray_words"]),
        ("Mass", "1.5 lost lost lost lost 2.5 3.1", "variable", ["stray_words"]),
    ],
)
def test_a_first_column_gets_the_role_that_its_name_and_values_suggest(name, cells, role, notices):
    table = with_first(name, cells)
    assert (guess_roles(table).of(table, 0), notice_ids(table)) == (role, notices)


def test_a_text_label_outranks_a_running_number_and_a_date():
    table = read("No,Date,Tree,x / 1,2023-01-05,oak,1.5 / 2,2023-01-06,ash,2.5 / 3,2023-01-07,elm,2")
    assert guess_roles(table).columns(table, Role.LABEL).tolist() == [2]


def test_reference_values_beside_spectra_are_supplementary_until_the_user_says_otherwise():
    table = read(
        "Fat," + ",".join(f"{850 + 2 * n} nm" for n in range(12)) + " / 1" + ",.5" * 12 + " / 2" + ",.7" * 12
    )
    roles = guess_roles(table)
    assert roles.columns(table, Role.SUPPLEMENTARY).tolist() == [0]
    assert [notice.params["column_ids"] for notice in table_notices(table, roles)] == [[0]]
    assert table_notices(table, roles.given([0], Role.VARIABLE)) == []


def test_only_measured_positions_are_an_axis():
    assert axis_positions([f"X{900 - 2 * n}" for n in range(9)]).tolist() == list(range(900, 882, -2))
    for pattern in ("x{}", "Q{}", "{}", "20{:02}"):
        assert axis_positions([pattern.format(n) for n in range(1, 21)]) is None


def test_a_stray_word_is_named_with_its_place():
    table = read("Sample,x,y / a,1,2 / b,3,lost / c,n.d.,5")
    (notice,) = table_notices(table, guess_roles(table))
    assert str(notice) == "1 cell is not a number and counts as missing: “lost” (b, y)."
    assert (notice.params["row_id"], notice.params["column_id"]) == (1, 2)


def test_measurements_written_as_text_are_not_dropped_in_silence():
    assert notice_ids(read("Sample,x,y / a,1,1.2 or 2 / b,3,1.4 to 2 / c,2,1.9 or 3")) == ["mixed_column"]


def test_groups_that_are_spelled_almost_alike_are_pointed_out():
    assert notice_ids(with_first("Site", "north north North. south south south")) == ["twin_groups"]
    assert notice_ids(with_first("Genotype", "AA Aa aa AA Aa aa")) == []


def test_a_survey_item_that_is_named_like_a_group_stays_in_the_fit():
    table = read("Sex,Staff,Location,Value / 1,5,4,3 / 2,3,5,5 / 2,4,4,1 / 1,2,5,4")
    assert guess_roles(table).columns(table, Role.VARIABLE).tolist() == [1, 2, 3]
