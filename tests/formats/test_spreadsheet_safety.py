import csv

import numpy as np
import pytest

from pcadesk.data.table import Table
from pcadesk.formats.read import read_table
from pcadesk.formats.writing.excel_changes import changed_by_excel
from pcadesk.formats.writing.files import write_table

LINES = ["two\nlines", "carriage\rreturn", "both\r\nkinds", 'a "quoted"\n\nblank line', "plain"]


@pytest.mark.parametrize(("name", "start"), [("ID", '"ID",x'), ("ID_REF", '"ID_REF",x'), ("Id", "Id,x")])
@pytest.mark.parametrize("rows", [2, 110_000])
def test_a_first_heading_that_excel_takes_for_sylk_is_quoted(tmp_path, name, start, rows):
    write_table(Table.of({name: ["IDA"] * rows, "x": np.arange(rows)}), tmp_path / "a.csv")
    assert (tmp_path / "a.csv").read_text().splitlines()[:2] == [start, "IDA,0"]


@pytest.mark.parametrize("copies", [1, 14_000])
@pytest.mark.parametrize(("suffix", "delimiter"), [(".csv", ","), (".tsv", "\t"), (".txt", " ")])
def test_line_breaks_survive_every_text_format(tmp_path, suffix, delimiter, copies):
    numbers = np.random.default_rng(0).normal(size=(2, len(LINES) * copies))
    table = Table.of({"Sample\nname": LINES * copies, "first\nvalue": numbers[0], "y": numbers[1]})
    write_table(table, path := tmp_path / f"a{suffix}")
    with path.open(newline="") as stream:
        header, *rows = csv.reader(stream, delimiter=delimiter)
    assert (header, [row[0] for row in rows]) == (list(table.names), LINES * copies)
    back = read_table(path)
    assert [text.split() for text in back.texts(0).tolist()] == [text.split() for text in LINES * copies]
    assert back.text(0, 0) == "two\nlines"
    np.testing.assert_array_equal(back.numbers(1), numbers[0])


@pytest.mark.parametrize(
    "label", ["007", "1-2", "SEPT2", "March1", "1E3", "2310009E13", "18:1", "3/4", "1.10", "4006381333931"]
)
def test_labels_that_excel_changes_are_found(label):
    assert changed_by_excel(Table.of({"Sample": ["W1", label], "x": [1, 2]})) == label


def test_a_gene_among_the_names_is_found_and_ordinary_text_is_not():
    ordinary = ["W001", "12", "S-1", "Marker1", "SEPTIN2", "2024-01-15", "0", "1.5", "May", "a\n007"]
    assert changed_by_excel(Table.of({"Sample": ordinary, "400.0": range(10)})) == ""
    assert changed_by_excel(Table.of({"TP53": [1, 2], "DEC1": [3, 4]})) == "DEC1"
