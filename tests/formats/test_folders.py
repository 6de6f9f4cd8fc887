"""Folders and archives: of spectra, of pictures, or of one table among other files."""

import bz2
import gzip
import lzma
import tempfile
import zipfile

import numpy as np
import pytest
from PIL import Image

import pcadesk
from pcadesk.base import memory
from pcadesk.base.errors import PcadeskError, Question
from pcadesk.data.source import ReadOptions
from pcadesk.formats import limits
from pcadesk.formats.read import read_table, stamp_of
from pcadesk.project.archive.file import load_project, save_project
from pcadesk.project.changes.assignments import new_project
from tests.formats.reading import columns, notice_ids, numbers
from tests.places import FILES

AXIS = np.arange(400, 424, 2.0)
TABLE, CELLS = (
    b"Site,x,y\na,1.5,2\nb,3,4\nc,2,7\n",
    {"Site": ["a", "b", "c"], "x": [1.5, 3, 2], "y": [2, 4, 7]},
)


def spectrum(slope, axis=AXIS, line="{},{}\n"):
    return "".join(line.format(x, slope * x) for x in axis).encode()


def folder_of(path, files):
    for name, data in files.items():
        (path / name).parent.mkdir(parents=True, exist_ok=True)
        (path / name).write_bytes(data)
    return path


def zip_of(path, files):
    with zipfile.ZipFile(path.with_suffix(".zip"), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return path.with_suffix(".zip")


@pytest.fixture(params=[folder_of, zip_of])
def packed(request, tmp_path):
    return lambda files: request.param(tmp_path / "data", files)


def test_each_spectrum_is_a_row_and_subfolders_are_groups(packed):
    files = {"all/ill/s10.csv": spectrum(3), "all/ill/s2.csv": spectrum(2), "all/健康/s1.csv": spectrum(1)}
    table = read_table(packed(files | {"all/.DS_Store": b"\0", "__MACOSX/._s1.csv": b"\0"}))
    assert table.names == ("File", "Folder", *map(str, range(400, 424, 2)))
    assert (columns(table)["File"], columns(table)["Folder"]) == (["s2", "s10", "s1"], ["ill", "ill", "健康"])
    assert (numbers(table).tolist(), notice_ids(table)) == (np.outer([2, 3, 1], AXIS).tolist(), [])


def test_spectra_are_found_among_an_instruments_settings(tmp_path):
    files = {
        "a.txt": b"TITLE\toil\nNPOINTS\t12\nXYDATA\n" + spectrum(1, line="{}\t{}\n") + b"\nGain\t8\n",
        "b.txt": b"nm;Abs\n" + spectrum(2, line="{};{}\n").replace(b".", b","),
        "c.txt": b"12\n" + spectrum(3, line="  {}   {}\r\n"),
        "d.txt.gz": gzip.compress(spectrum(4, line="{},{},\n")),
    }
    assert numbers(read_table(folder_of(tmp_path, files))).tolist() == np.outer([1, 2, 3, 4], AXIS).tolist()


def test_other_axes_are_interpolated_and_never_extrapolated(tmp_path):
    files = {"a": spectrum(1), "b": spectrum(2), "c": spectrum(3, AXIS[::-1] + 3)}
    table = read_table(folder_of(tmp_path, files))
    assert numbers(table) == pytest.approx(np.outer([1, 2, 3], AXIS[2:]))
    assert notice_ids(table) == ["axes_differ"]
    with pytest.raises(PcadeskError, match="“d” runs from 900"):
        read_table(folder_of(tmp_path, {"d": spectrum(1, AXIS + 500)}))


def test_lists_of_peaks_are_not_interpolated(tmp_path):
    peaks = np.cumsum([400, 3, 40, 7, 90, 2, 55, 11, 120, 5])
    with pytest.raises(PcadeskError, match="“b” looks like a list of peaks"):
        read_table(folder_of(tmp_path, {"a": spectrum(1, peaks), "b": spectrum(1, peaks + 1)}))


def test_files_that_are_no_spectra_are_named_and_files_can_be_chosen(packed):
    path = packed({f"{g}/1.csv": spectrum(1) for g in "abc"} | {"a/1.txt": spectrum(1), "a/empty.csv": b""})
    table = read_table(path)
    assert columns(table)["File"] == ["a/1", "b/1", "c/1"]
    assert [*map(str, table.source.notices)] == ["2 other files left out: “a/1.txt” and “a/empty.csv”."]
    assert columns(pcadesk.read_table(path, files="b, c/*.csv"))["Folder"] == ["b", "c"]
    with pytest.raises(PcadeskError, match="matches “x”"):
        pcadesk.read_table(path, files=["x"])


def test_a_folders_stamp_follows_its_files_and_a_project_remembers_the_choice(tmp_path):
    folder = folder_of(tmp_path, {f"in/{n}.csv": spectrum(n) for n in range(1, 6)})
    table = pcadesk.read_table(folder, files="in")
    save_project(folder / "a.pcadesk", new_project(table), {})
    source = load_project(folder / "a.pcadesk")[0].table.source
    assert (source.asked.files, source.stamp) == (("in",), stamp_of(folder))
    (folder / "in/1.csv").rename(folder / "in/9.csv")
    assert source.stamp != stamp_of(folder, ["in"])


def test_pictures_are_read_row_by_row_in_shades_of_grey(tmp_path):
    shades = np.array([[0, 50, 100], [150, 200, 250]], np.uint8)
    Image.fromarray(shades).save(tmp_path / "a.pgm")
    Image.fromarray(shades.astype(np.uint16) * 257).save(tmp_path / "b.tif")
    (exif := Image.Exif())[0x0112] = 6  # to be turned clockwise
    Image.fromarray(np.rot90(shades)).convert("RGB").save(tmp_path / "c.png", exif=exif)
    table = read_table(tmp_path)
    np.testing.assert_allclose(numbers(table), [shades.ravel()] * 3)
    assert (table.names[3:5], notice_ids(table)) == (("pixel 1x3", "pixel 2x1"), ["pictures_rescaled"])
    Image.new("RGB", (30, 20), "red").save(tmp_path / "d.bmp")
    table = read_table(tmp_path)
    assert (numbers(table)[3].tolist(), notice_ids(table)) == (
        [76] * 6,
        ["pictures_resized", "pictures_greyed", "pictures_rescaled"],
    )


def test_postscript_called_png_is_not_run(packed):
    with pytest.raises(PcadeskError, match=r"“a\.png” is damaged"):
        read_table(
            packed(dict.fromkeys(["a.png", "b.png"], b"%!PS-Adobe-3.0 EPSF-3.0\n%%BoundingBox: 0 0 5 5\n"))
        )


def test_the_one_table_among_other_files_is_opened(packed):
    table = read_table(
        packed({"README.md": b"About these data\n" * 50, "in/data.csv": TABLE, "map.png": b"x"})
    )
    assert (columns(table), notice_ids(table)) == (CELLS, [])
    assert "“in/data.csv”" in table.source.summary


def test_two_small_lists_beside_a_table_are_not_taken_for_its_spectra(packed):
    table = read_table(
        packed({"data.csv": TABLE + b"d,1,2\n" * 200, "a.csv": spectrum(1), "b.csv": spectrum(2)})
    )
    assert (table.n_rows, table.source.notices[0].params["names"]) == (203, ["a.csv", "b.csv"])


def test_of_several_tables_the_user_chooses(packed):
    path = packed({"a.csv": TABLE + b"d,1,1\n", "b.csv": TABLE})
    with pytest.raises(Question, match="several tables") as asked:
        read_table(path)
    assert columns(read_table(path, ReadOptions(**asked.value.answers[1].options))) == CELLS


@pytest.mark.parametrize("module", [gzip, bz2, lzma])
def test_a_compressed_file_is_read_as_what_it_holds(tmp_path, module):
    (path := tmp_path / "a").write_bytes(data := module.compress(TABLE))
    assert columns(read_table(path)) == CELLS
    path.write_bytes(data[:-12])
    with pytest.raises(PcadeskError, match="damaged or incomplete"):
        read_table(path)


def test_a_workbook_inside_an_archive_keeps_its_sheets(tmp_path):
    path = zip_of(tmp_path / "a", {"b.xlsx": (FILES / "hidden_sheet_first.xlsx").read_bytes()})
    assert read_table(path, ReadOptions(sheet="old")).n_rows == 20


def test_an_archive_leaves_nothing_behind_whatever_its_names(tmp_path, monkeypatch):
    (scratch := tmp_path / "a" / "b").mkdir(parents=True)
    monkeypatch.setattr(tempfile, "tempdir", str(scratch))
    path = zip_of(tmp_path / "z", {"../../one.csv": spectrum(1), f"{tmp_path}/two.csv": spectrum(2)})
    assert sorted(columns(read_table(path))["File"]) == ["one", "two"]
    assert {each.name for each in tmp_path.rglob("*")} == {"a", "b", "z.zip"}


def test_the_limits_hold_after_unpacking(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "free_memory", lambda: 16_000_000)
    for rows, cause in ((400_000, "1,000,000 cells"), (2_200_000, "unpacks to more than 8 MB")):
        (path := tmp_path / "a.gz").write_bytes(gzip.compress(data := b"1,2,3,4\n" * rows, 1))
        for archive in (path, zip_of(path, {"a.csv": data})):
            with pytest.raises(PcadeskError, match=cause):
                read_table(archive)


def test_archives_inside_archives_come_to_an_end(tmp_path):
    data = TABLE
    for _ in range(4):
        data = gzip.compress(data)
    with pytest.raises(PcadeskError, match="inside other archives"):
        read_table(folder_of(tmp_path, {"a.gz": data}) / "a.gz")


@pytest.mark.parametrize(
    "files",
    [
        {
            "self": b"0::/job/step\n",
            "job/step/memory.max": b"max\n",
            "job/memory.max": b"9000\n",
            "job/memory.current": b"5000\n",
            "job/memory.stat": b"anon 3000\nactive_file 500\ninactive_file 1500\n",
        },
        {
            "self": b"5:cpu,cpuacct:/docker/1\n4:memory:/docker/1\n",
            "memory/memory.limit_in_bytes": b"9000\n",
            "memory/memory.usage_in_bytes": b"3000\n",
        },
    ],
)
def test_a_container_has_less_memory_than_its_computer(tmp_path, monkeypatch, files):
    monkeypatch.setattr(memory, "_CGROUPS", folder_of(tmp_path, files))
    monkeypatch.setattr(memory, "_MEMBERSHIP", tmp_path / "self")
    assert (memory.total_memory(), memory.free_memory()) == (9000, 6000)
