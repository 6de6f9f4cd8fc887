"""Rows and columns that a sheet hides, and cells that OpenDocument merges."""

import openpyxl
import pytest

import pcadesk
from pcadesk.formats.read import read_table
from tests.formats.reading import columns, notice_ids
from tests.formats.test_read_formats import rezipped
from tests.places import FILES

ROWS = [["Site", "x", "old", "y"], ["a", 1.5, 9, 2], ["b", 2, 8, 4], ["c", 7, 9, 5], ["d", 3, 7, 1]]


def xlsx(path):
    book = openpyxl.Workbook()
    for row in ROWS:
        book.active.append(row)
    for row in (3, 4, 40):
        book.active.row_dimensions[row].hidden = True
    book.active.column_dimensions["C"].hidden = True
    book.active.column_dimensions.group("G", "XFD", hidden=True)
    book.save(path)
    return path


def ods_of(path, content):
    table = f'<table:table table:name="S">{content}</table:table>'.encode()

    def swap(xml):
        return xml[: xml.index(b"<table:table ")] + table + xml.rpartition(b"</table:table>")[2]

    return rezipped(FILES / "libreoffice.ods", path, "content.xml", swap)


def ods_row(cells, attributes=""):
    def cell(value):
        if isinstance(value, str):
            text = f'<table:table-cell office:value-type="string"><text:p>{value}</text:p></table:table-cell>'
            return value if value.startswith("<") else text
        return f'<table:table-cell office:value-type="float" office:value="{value}"/>'

    return f"<table:table-row {attributes}>{''.join(map(cell, cells))}</table:table-row>"


def ods(path):
    heads = '<table:table-column table:number-columns-repeated="2"/>'
    heads += '<table:table-column table:visibility="collapse"/>'
    states = ["visible", "visible", "filter", "collapse", "visible"]
    rows = [ods_row(row, f'table:visibility="{state}"') for row, state in zip(ROWS, states, strict=True)]
    return ods_of(path, heads + "".join(rows))


@pytest.mark.parametrize("save", [xlsx, ods])
def test_hidden_cells_are_read_with_a_notice_or_left_out(tmp_path, save):
    table = read_table(path := save(tmp_path / f"a.{save.__name__}"))
    assert (table.n_rows, table.n_columns, notice_ids(table)) == (4, 4, ["hidden_cells"])
    assert "2 rows (3 and 4) and 1 column (C)" in str(table.source.notices[0])
    table = pcadesk.read_table(path, skip_hidden=True)
    assert columns(table) == {"Site": ["a", "d"], "x": [1.5, 3], "y": [2, 1]}
    assert notice_ids(table) == ["hidden_cells_skipped"]


def test_a_hidden_row_of_an_excel_97_file(tmp_path):
    data = bytearray((FILES / "excel97.xls").read_bytes())
    data[data.index(b"\x08\x02\x10\x00\x02\x00") + 16] |= 0x20  # the flags in the record of the third row
    (path := tmp_path / "a.xls").write_bytes(data)
    labels = read_table(path).texts(0).tolist()
    assert pcadesk.read_table(path, skip_hidden=True).texts(0).tolist() == [labels[0], *labels[2:]]


def test_a_number_merged_down_an_opendocument_column_belongs_to_every_row(tmp_path):
    merged = '<table:table-cell table:number-rows-spanned="2" office:value-type="float" office:value="5"/>'
    rows = [["x", "Dose"], [1.5, merged], [2.5, "<table:covered-table-cell/>"], [4, 7]]
    blank = ods_row(["<table:table-cell/>"], 'table:number-rows-repeated="2"')
    path = ods_of(tmp_path / "a.ods", blank + "".join(map(ods_row, rows)))
    assert columns(read_table(path)) == {"x": [1.5, 2.5, 4], "Dose": [5, 5, 7]}
