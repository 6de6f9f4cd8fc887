"""Workbooks, HTML, arrays and frames, and the inputs that are too large or are no table."""

import subprocess
import sys
import zipfile
from datetime import datetime, time

import numpy as np
import openpyxl
import pandas as pd
import polars as pl
import pytest

from pcadesk.base.errors import Cancelled, PcadeskError
from pcadesk.data.source import ReadOptions
from pcadesk.formats import limits
from pcadesk.formats.read import from_memory, preview, read_table
from pcadesk.formats.workbook import sheet_xml
from tests.formats.reading import columns, notice_ids, numbers, read
from tests.places import FILES

ROWS = [["Sample", "x", "y"], ["a", 1.5, 3.2e-11], ["b", 2, 4], ["c", 0.1, 5]]
CLEAN = {"Sample": ["a", "b", "c"], "x": [1.5, 2, 0.1], "y": [3.2e-11, 4, 5]}


def workbook(path, rows=ROWS, merged=(), **cells):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    for cell, value in cells.items():
        book.active[cell] = value
    for cell_range in merged:
        book.active.merge_cells(cell_range)
    book.save(path)
    return path


def rezipped(source, target, member, change):
    with zipfile.ZipFile(source) as old, zipfile.ZipFile(target, "w", zipfile.ZIP_DEFLATED) as new:
        for name in old.namelist():
            new.writestr(name, change(old.read(name)) if name == member else old.read(name))
    return target


@pytest.mark.parametrize("name", ["book.xlsx", "book.csv", "book.xls", "d[1]"])
def test_the_content_decides_the_format(tmp_path, name):
    table = read_table(workbook(tmp_path / name))
    assert (columns(table), notice_ids(table), table.source.path) == (CLEAN, [], str(tmp_path / name))


def test_merged_cells_are_found_after_megabytes_of_others_and_under_a_prefix(tmp_path):
    others = b"".join(b'<x:mergeCell ref="E%d:F%d"/>' % (row, row) for row in range(1, 80_000))
    merges = b'<x:mergeCells xmlns:x="urn:x">%s<x:mergeCell ref="A2:A3"/></x:mergeCells>' % others
    path = rezipped(
        workbook(tmp_path / "a.xlsx", A3=None),
        tmp_path / "b.xlsx",
        "xl/worksheets/sheet1.xml",
        lambda xml: xml.replace(b"</sheetData>", b"</sheetData>" + merges),
    )
    assert len(sheet_xml.scan(path, "Sheet").merges) == 80_000
    assert columns(read_table(path))["Sample"] == ["a", "a", "c"]


def test_cells_merged_down_a_column_belong_to_every_row(tmp_path):
    rows = [["Site", "Dose", "x"], ["north", 5, 1.5], [None, None, 2.5], ["south", 7, 4]]
    table = read_table(workbook(tmp_path / "m.xlsx", rows, merged=["A2:A3", "B2:B3"]))
    assert columns(table) == {"Site": ["north", "north", "south"], "Dose": [5, 5, 7], "x": [1.5, 2.5, 4]}


def test_dates_times_and_truth_values_are_text(tmp_path):
    rows = [
        ["When", "At", "Ok", "x"],
        *([datetime(2024, 1, day, 8), time(day), day > 1, day] for day in (1, 2)),
    ]
    table = read_table(workbook(tmp_path / "d.xlsx", rows))
    assert [table.text(0, column) for column in range(3)] == ["2024-01-01 08:00:00", "01:00:00", "FALSE"]


def test_a_sheet_is_chosen_by_name_or_number():
    path = FILES / "hidden_sheet_first.xlsx"
    assert [read_table(path, ReadOptions(sheet=sheet)).n_rows for sheet in ("OLD", "2")] == [20, 10]
    with pytest.raises(PcadeskError, match="“old” and “Leaves”"):
        read_table(path, ReadOptions(sheet="Data"))


def test_formulas_without_results_matter_only_among_the_data(tmp_path):
    assert (
        columns(read_table(workbook(tmp_path / "f.xlsx", A5="Total", B5="=SUM(B2:B4)", C5="=SUM(C2:C4)")))
        == CLEAN
    )
    source = workbook(tmp_path / "g.xlsx", C3="=B3*2")
    zeros = rezipped(
        source,
        tmp_path / "z.xlsx",
        "xl/worksheets/sheet1.xml",
        lambda xml: xml.replace(b"<v />", b"<v>0</v>"),
    )
    for path in (source, zeros):
        with pytest.raises(PcadeskError, match="formulas in “y”"):
            read_table(path)


def test_a_stray_cell_far_away_is_left_out_or_named(tmp_path):
    for cell in ("XFD3", "E200000"):
        assert columns(read_table(workbook(tmp_path / "near.xlsx", **{cell: "oops"}))) == CLEAN
    with pytest.raises(PcadeskError, match="stray cell"):
        read_table(workbook(tmp_path / "far.xlsx", XFD1048576=1))


def test_a_workbook_that_unpacks_to_gigabytes_is_refused_unread(tmp_path):
    with zipfile.ZipFile(path := workbook(tmp_path / "bomb.xlsx"), "a") as archive:
        archive.writestr("xl/sharedStrings2.xml", b" ")
        archive.filelist[-1].file_size = 50 << 30
    with pytest.raises(PcadeskError, match="unpacks to 50"):
        read_table(path)


def test_a_table_beyond_the_free_memory_is_refused(tmp_path, monkeypatch):
    (path := tmp_path / "long.csv").write_text("1,2,3,4\n" * 400_000)
    monkeypatch.setattr(limits, "free_memory", lambda: 16_000_000)
    with pytest.raises(PcadeskError, match=r"too large.*1,000,000 cells"):
        read_table(path)


def test_reading_a_workbook_can_be_cancelled():
    def cancel(share):
        raise Cancelled

    with pytest.raises(Cancelled):
        read_table(FILES / "dates.xlsx", progress=cancel)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"%PDF-1.7", "PDF"),
        (b"<html><p>Log in</p>", "no table"),
        (b"PAR1\x15\x04 cut", "Parquet"),
        (b"\x93NUMPY cut", "npy"),
        (b" \n\n", "empty"),
    ],
)
def test_a_file_that_is_no_table_is_named_for_what_it_is(tmp_path, data, cause):
    (path := tmp_path / "data.csv").write_bytes(data)
    with pytest.raises(PcadeskError, match=cause):
        read_table(path)


def test_a_missing_file_and_an_empty_folder_are_named(tmp_path):
    for path, cause in ((tmp_path / "gone.csv", "no file"), (tmp_path, "no files")):
        with pytest.raises(PcadeskError, match=cause):
            read_table(path)


def test_the_largest_table_of_a_page_is_read_with_its_spans():
    page = """<html><table><tr><td>Menu<td>1</table><table>
        <tr><th rowspan=2>Site<th colspan=2>Metals<tr><th>Cu<th>Zn &amp; Pb
        <tr><td rowspan=2>north<td>1.5<td><b>2</b><tr><td>2&times;10<sup>-3</sup><td>&lt;0.1</table>"""
    assert columns(read(page)) == {"Site": ["north", "north"], "Cu": [1.5, 0.002], "Zn & Pb": [2, None]}


def test_an_array_is_not_copied(tmp_path):
    values = np.arange(6.0).reshape(3, 2)
    assert np.shares_memory(from_memory(values).stores[0], values)
    np.save(path := tmp_path / "a.npy", values.astype(np.int16))
    assert numbers(read_table(path)).tolist() == values.tolist()
    assert numbers(read_table(path, ReadOptions(transpose=True))).tolist() == values.T.tolist()


def test_a_parquet_file_of_numbers_keeps_its_names_when_transposed(tmp_path):
    pl.DataFrame({"oak": [1.0, 2.0], "ash": [3.0, 5.0]}).write_parquet(path := tmp_path / "a.parquet")
    table = read_table(path, ReadOptions(transpose=True))
    assert columns(table) == {"Column 1": ["oak", "ash"], "Column 2": [1, 3], "Column 3": [2, 5]}


@pytest.mark.parametrize("data", [[1, 2], np.zeros((2, 2, 2)), [["a", "b"]], [[1j]], [[1], [2, 3]], None])
def test_what_is_no_2d_array_of_numbers_is_refused(data):
    with pytest.raises(PcadeskError, match="array"):
        from_memory(data)


def test_an_npy_file_of_objects_is_never_unpickled(tmp_path):
    np.save(path := tmp_path / "o.npy", np.array([[{}]]))
    with pytest.raises(PcadeskError, match="objects"):
        read_table(path)


def test_frames_and_parquet_keep_their_types(tmp_path):
    cells = {"x": [1.5, None, 3], "Id": ["007", "012", "100"], "y": ["1", "n.d.", "2.5"], "n": [1, 2, 3]}
    expected = cells | {"y": [1, None, 2.5]}
    pl.DataFrame(cells).write_parquet(path := tmp_path / "d[1].parquet")
    for table in (from_memory(pd.DataFrame(cells)), from_memory(pl.DataFrame(cells)), read_table(path)):
        assert (columns(table), table.names, table.text(1, 2)) == (expected, tuple(cells), "n.d.")
    assert preview(path).cells[:2] == [list(cells), ["1.5", "007", "1", "1"]]


@pytest.mark.parametrize(
    ("frame", "texts"),
    [
        (pd.DataFrame({"g": ["b", None, "", "b"]}), ["b", "", "", "b"]),
        (pd.DataFrame({"g": pd.Categorical(["b", None, "a"], ["z", "a", "b"])}), ["b", "", "a"]),
        (pd.DataFrame({"g": [True, 1, None, [1], "x"]}), ["True", "1", "", "[1]", "x"]),
        (pd.DataFrame({"g": pd.to_datetime(["2024-03-01 08:30", None])}), ["2024-03-01 08:30:00", ""]),
        (pl.DataFrame({"g": ["b", None, "", "b"]}), ["b", "", "", "b"]),
        (pl.DataFrame({"g": ["b", None, "a"]}, {"g": pl.Enum(["z", "a", "b"])}), ["b", "", "a"]),
        (pl.DataFrame({"g": [True, None]}), ["True", ""]),
    ],
)
def test_the_other_columns_of_a_frame_are_text(frame, texts):
    found = from_memory(frame).texts(0)
    assert (found.tolist(), sorted(found.levels)) == (texts, sorted(set(texts)))


def test_a_pandas_index_of_names_becomes_the_labels():
    frame = pd.DataFrame({"x": pd.array([1, None], "Int64")}, index=pd.Index(["a", "b"], name="Sample"))
    assert columns(from_memory(frame)) == {"Sample": ["a", "b"], "x": [1, None]}


def test_an_npy_file_of_records_keeps_its_names(tmp_path):
    np.save(path := tmp_path / "r.npy", np.array([("a", 1), ("b", 2)], [("Sample", "U1"), ("x", "i4")]))
    assert columns(read_table(path)) == {"Sample": ["a", "b"], "x": [1, 2]}


def test_a_vast_repeat_count_in_an_opendocument_file_is_refused(tmp_path):
    row = (
        b'<table:table-row table:number-rows-repeated="1048576"><table:table-cell office:value-type="float" '
        b'office:value="1" table:number-columns-repeated="16384"/></table:table-row></table:table>'
    )
    path = rezipped(
        FILES / "libreoffice.ods",
        tmp_path / "vast.ods",
        "content.xml",
        lambda xml: xml.replace(b"</table:table>", row),
    )
    with pytest.raises(PcadeskError, match="too many cells"):
        read_table(path)


def test_small_files_are_read_without_the_heavy_libraries():
    script = (
        "import sys; from pcadesk.formats.read import read_table; [*map(read_table, sys.argv[1:])]; "
        "print(sorted({'polars', 'pandas', 'scipy'} & set(sys.modules)))"
    )
    command = [sys.executable, "-c", script, FILES / "plain.csv", FILES / "dates.xlsx"]
    assert subprocess.run(command, capture_output=True, text=True, check=True).stdout.strip() == "[]"


@pytest.mark.parametrize("text", ["1 / .5 1 / .2 .3 1", "1 .5 .2 / 1 .3 / 1"])
def test_half_a_matrix_between_spaces_is_lined_up(text):
    values = numbers(read(text))
    assert np.fmax(values, values.T).tolist() == [
        [1, 0.5, 0.2],
        [0.5, 1, 0.3],
        [0.2, 0.3, 1],
    ]


@pytest.mark.parametrize("pairs", [1, 30_000])
def test_lines_that_a_spreadsheet_saved_as_single_cells_are_split(tmp_path, pairs):
    (path := tmp_path / "a.csv").write_text('"Site\tx\t""y"""\n' + '"a\t1.5\t2"\n"b\t3\t4"\n' * pairs)
    assert columns(read_table(path)) == {
        "Site": ["a", "b"] * pairs,
        "x": [1.5, 3] * pairs,
        "y": [2, 4] * pairs,
    }
