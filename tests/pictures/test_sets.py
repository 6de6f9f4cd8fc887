"""Rows that are pictures: their shape, and the mean, the components and each row in that shape."""

import numpy as np
import pytest
from PIL import Image
from scipy.io import savemat

import pcadesk
from pcadesk import PcadeskError, Table
from pcadesk.base.assets import asset
from pcadesk.cli import main
from pcadesk.figure.marks import Bitmap, Labels
from pcadesk.results.pictures.sets import has_pictures
from tests.pictures.made import blobs, by_svd
from tests.plots.scenes import drawn, marks

STACK = blobs()
COLOURED = np.stack([blobs(60, 12, 12), blobs(60, 12, 12) // 2, blobs(60, 12, 12) // 3], axis=3)


def table_of(pictures, name=lambda at: f"V{at + 1}"):
    rows = pictures.reshape(len(pictures), -1).astype(float)
    return Table.of_stores([rows], [name(at) for at in range(rows.shape[1])])


def first_picture(data, **settings):
    return pcadesk.picture_set(pcadesk.fit(data, components=3, **settings)).original(0)


def test_the_mean_the_components_and_a_row_are_those_of_the_svd():
    pictures, rows = pcadesk.picture_set(pcadesk.fit(STACK, components=3)), STACK.reshape(60, -1)
    np.testing.assert_allclose(pictures.mean, STACK.mean(axis=0))
    wanted = np.linalg.svd(rows - rows.mean(axis=0))[2][:3].reshape(3, 12, 16)
    np.testing.assert_allclose(np.abs((pictures.components * wanted).sum(axis=(1, 2))), 1)
    np.testing.assert_allclose(pictures.reconstruction(7), by_svd(rows, 3)[7].reshape(12, 16), atol=1e-9)


@pytest.mark.parametrize(
    ("data", "picture"),
    [
        (STACK[..., None], STACK[0]),
        (COLOURED, COLOURED[0]),
        (np.moveaxis(COLOURED, 3, 1), COLOURED[0]),
        (table_of(STACK), STACK[0]),
        (table_of(STACK, "pixel{}".format), STACK[0]),
        (table_of(STACK, lambda at: "pixel_{}_{}".format(*divmod(at, 16))), STACK[0]),
        (table_of(COLOURED), COLOURED[0]),
        (table_of(np.moveaxis(COLOURED, 3, 1)), COLOURED[0]),
        (table_of(np.c_[np.arange(60) % 10 * 25, STACK.reshape(60, -1)]), STACK[0]),
        (table_of(np.c_[STACK.reshape(60, -1), np.arange(60) % 10 * 25]), STACK[0]),
        (table_of(np.c_[blobs(60, 16, 16).reshape(60, -1), np.eye(10).repeat(6, 0)]), blobs(60, 16, 16)[0]),
        (table_of(blobs(60, 20, 20) / 128 - 1), blobs(60, 20, 20)[0] / 128 - 1),
    ],
)
def test_the_shape_is_found(data, picture):
    np.testing.assert_array_equal(first_picture(data), picture)


def test_the_shape_can_be_given():
    noise = np.random.default_rng(0).normal(size=(20, 6, 9))
    assert not has_pictures(pcadesk.fit(table_of(noise)))
    np.testing.assert_array_equal(first_picture(table_of(noise), picture_width=9), noise[0])
    by_columns = table_of(STACK.transpose(0, 2, 1))
    np.testing.assert_array_equal(first_picture(by_columns, pixel_order="columns"), STACK[0])


def test_other_tables_and_arrays_are_no_pictures():
    for name in ("wine.xlsx", "flour_spectra.csv"):
        assert not has_pictures(pcadesk.fit(pcadesk.read_table(asset("samples", name))))
    curves = np.random.default_rng(0).normal(size=(40, 400)).cumsum(axis=1)
    assert not has_pictures(pcadesk.fit(table_of(curves)))
    with pytest.raises(PcadeskError, match="It is 30 × 12 × 3"):
        pcadesk.fit(np.ones((30, 12, 3)))


def test_pixels_that_scaling_leaves_out_keep_their_place():
    framed = np.pad(STACK, ((0, 0), (1, 0), (0, 2)), constant_values=200)
    pictures = pcadesk.picture_set(pcadesk.fit(framed, components=59, scale="standardize"))
    np.testing.assert_allclose(pictures.mean, framed.mean(axis=0))
    np.testing.assert_allclose(pictures.reconstruction(3), framed[3], atol=1e-8)
    assert not pictures.components[:, 0].any()


def test_the_figure_has_the_mean_and_then_the_components():
    figure = drawn("images", table_of(STACK), count=4)
    assert [text.split()[0] for text in marks(figure, Labels)[0].texts] == [
        "Mean",
        "PC1",
        "PC2",
        "PC3",
        "PC4",
    ]
    mean = (STACK.mean(axis=0) - STACK.min()) * 255 / np.ptp(STACK)
    assert np.abs(marks(figure, Bitmap)[0].pixels[..., 1] - mean).max() <= 0.5
    assert "16 × 12 pixels, was found from the values" in figure.caption


def test_folders_and_npy_files_are_plotted_and_reported(tmp_path):
    (folder := tmp_path / "spots").mkdir()
    for number, picture in enumerate(STACK[:12]):
        Image.fromarray(picture).save(folder / f"{number}.png")
    np.save(tmp_path / "a.npy", STACK)
    assert main(["plot", str(folder), "images", "-o", str(tmp_path / "a.svg")]) == 0
    assert (tmp_path / "a.svg").read_text("utf-8").count("<image") == 10
    assert (
        main(["plot", str(tmp_path / "a.npy"), "rebuilt", "--rows", "7", "-o", str(tmp_path / "a.svg")]) == 0
    )
    assert "Row 7 and its reconstruction" in (tmp_path / "a.svg").read_text("utf-8")
    assert main(["report", str(folder), "-o", str(tmp_path / "a.html")]) == 0
    report = (tmp_path / "a.html").read_text("utf-8")
    assert "The mean and the components" in report
    assert "Each row was a picture of 16 × 12 pixels." in report


@pytest.mark.parametrize("place", [0, 144])
def test_the_class_beside_unnamed_pixels_is_a_group(tmp_path, place):
    rows = np.insert(blobs(60, 12, 12).reshape(60, -1), place, np.arange(60) % 10 * 20, axis=1)
    np.savetxt(tmp_path / "a.csv", rows, "%d", ",")
    result = pcadesk.fit(pcadesk.read_table(tmp_path / "a.csv"))
    assert np.setdiff1d(np.arange(145), result.variable_columns).tolist() == [place]
    assert [notice.id for notice in result.notices] == ["picture_class"]


@pytest.mark.parametrize("turn", [np.asarray, np.transpose])
def test_matlab_s_pictures_are_upright_whether_they_are_rows_or_columns(tmp_path, turn):
    stack = blobs(40, 24, 20)
    savemat(tmp_path / "a.mat", {"X": turn(stack.reshape(40, -1, order="F"))})
    np.testing.assert_array_equal(first_picture(pcadesk.read_table(tmp_path / "a.mat")), stack[0])


def test_matlab_s_stacks_and_cell_arrays_of_bytes_are_pictures(tmp_path):
    cells = np.empty(len(STACK), object)
    cells[:] = list(STACK)
    for value in (np.moveaxis(STACK, 0, 2), cells):
        savemat(tmp_path / "a.mat", {"faces": value, "sizes": np.ones((3, 2))})
        np.testing.assert_array_equal(first_picture(pcadesk.read_table(tmp_path / "a.mat")), STACK[0])


def test_a_folder_s_pictures_need_no_suffix(tmp_path):
    for number, picture in enumerate(STACK[:9]):
        Image.fromarray(picture).save(tmp_path / f"subject{number}.happy", "GIF")
    np.testing.assert_array_equal(first_picture(pcadesk.read_table(tmp_path)), STACK[0])
