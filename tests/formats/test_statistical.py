"""SPSS, Stata, SAS and MATLAB files."""

import numpy as np
import pandas as pd
import pyreadstat
import pytest
import scipy.io
import scipy.sparse

from pcadesk.base.errors import Cancelled, PcadeskError, Question
from pcadesk.data.annotations import annotation_lines
from pcadesk.data.source import ReadOptions
from pcadesk.formats.read import preview, read_table
from tests.formats.reading import columns, notice_ids, numbers

AGREEMENT = {1: "Disagree", 2: "Neutral", 3: "Agree"}
ANSWERS = {
    "SEX": [2, 1, 2, 1],
    "CALM": [1, 2, 3, 8],
    "KIND": [3, 3, 1, 2],
    "BOLD": [2, 1, 3, 3],
    "MOOD": [0, 4, 10, 7],
}
LABELS = {"SEX": {1: "Male", 2: "Female"}, "MOOD": {0: "Bad", 10: "Good"}} | dict.fromkeys(
    ["CALM", "KIND", "BOLD"], AGREEMENT | {8: "Refused"}
)
MATRIX = np.arange(30.0).reshape(3, 10) ** 1.5


def survey(path, write=pyreadstat.write_sav, **more):
    frame = pd.DataFrame(ANSWERS)
    write(frame, path, column_labels={"CALM": "I stay calm é"}, variable_value_labels=LABELS, **more)
    return path


@pytest.mark.parametrize("write", [pyreadstat.write_sav, pyreadstat.write_dta])
def test_items_keep_their_codes_and_groups_get_their_labels(tmp_path, write):
    table = read_table(survey(tmp_path / "数据", write), ReadOptions(missing_codes="none"))
    assert columns(table) == ANSWERS | {"SEX": ["Female", "Male", "Female", "Male"]}
    assert table.value_labels_of(4) == (("Bad", 0), ("Good", 10))
    assert annotation_lines(table, 1) == ["I stay calm é"]


@pytest.mark.parametrize("missing", [[8], [{"lo": 7, "hi": 99}]])
def test_the_missing_codes_that_spss_declares_are_missing_in_their_own_column(tmp_path, missing):
    path = survey(tmp_path / "a.sav", missing_ranges={"CALM": missing, "SEX": [1]})
    table = read_table(path)
    assert (columns(table)["CALM"], columns(table)["MOOD"]) == ([1, 2, 3, None], [0, 4, 10, 7])
    assert columns(table)["SEX"] == ["Female", "", "Female", ""]
    assert table.value_labels_of(1) == (("Disagree", 1), ("Neutral", 2), ("Agree", 3))
    assert columns(read_table(path, ReadOptions(missing_codes="none")))["CALM"] == [1, 2, 3, 8]


def test_a_group_with_a_stray_code_is_still_a_group(tmp_path):
    frame = pd.DataFrame({"SEX": [1, 2] * 10 + [3], "x": np.arange(21) / 3})
    pyreadstat.write_sav(frame, path := tmp_path / "a.sav", variable_value_labels={"SEX": LABELS["SEX"]})
    assert columns(read_table(path))["SEX"][-3:] == ["Male", "Female", "3"]


def test_statas_lettered_missing_values_are_missing(tmp_path):
    frame = pd.DataFrame({"x": [1.5, "a", 2.0], "y": [1.0, 2.0, None]})
    pyreadstat.write_dta(frame, path := tmp_path / "a.dta", missing_user_values={"x": ["a"]})
    assert columns(read_table(path)) == {"x": [1.5, None, 2], "y": [1, 2, None]}


@pytest.mark.parametrize("write", [pyreadstat.write_xport, pyreadstat.write_por])
def test_transport_files(tmp_path, write):
    cells = {"SITE": ["a", "b", "c"], "X": [1.5, None, 4], "Y": [3, 2, 7]}
    write(pd.DataFrame(cells), path := tmp_path / "a")
    assert columns(read_table(path)) == cells


def test_text_in_another_encoding_than_the_file_states_is_one_question_away(tmp_path):
    path = survey(tmp_path / "a.sav")
    path.write_bytes(path.read_bytes().replace(b"Male", "男性".encode("gbk")))
    with pytest.raises(Question) as asked:
        read_table(path)
    options = next(answer.options for answer in asked.value.answers if "GB" in answer.label)
    assert read_table(path, ReadOptions(**options)).text(1, 0) == "男性"


def test_dates_are_text(tmp_path):
    frame = pd.DataFrame({"day": pd.to_datetime(["2024-03-01", "2024-03-05"]).date, "x": [1.5, 2]})
    pyreadstat.write_sav(frame, path := tmp_path / "a.zsav", compress=True)
    assert columns(read_table(path)) == {"day": ["2024-03-01", "2024-03-05"], "x": [1.5, 2]}


def test_a_file_that_is_cut_short_is_refused_and_reading_can_be_cancelled(tmp_path):
    def cancel(share):
        raise Cancelled

    path = survey(tmp_path / "a.sav")
    with pytest.raises(Cancelled):
        read_table(path, progress=cancel)
    path.write_bytes(path.read_bytes()[:-30])
    with pytest.raises(PcadeskError, match="SPSS file is damaged"):
        read_table(path)


def matlab(folder, **variables):
    scipy.io.savemat(path := folder / "a.mat", variables, do_compression=True)
    return path


def test_a_matrix_comes_with_the_vectors_that_fit_it(tmp_path):
    names = np.array(["oak", "ash", "elm"], object)
    table = read_table(
        matlab(tmp_path, X=MATRIX, names=names, fat=[3, 1, 2], axis=np.arange(400, 420, 2), n=3)
    )
    assert table.names == ("names", "fat", *map(str, range(400, 420, 2)))
    assert (columns(table)["names"], numbers(table)[:, 1:].tolist()) == (list(names), MATRIX.tolist())


def test_classes_beside_a_matrix_are_groups_and_other_numbers_get_a_notice(tmp_path):
    table = read_table(matlab(tmp_path, X=MATRIX.T, y=[1, -1] * 5, fat=np.sin(np.arange(10))))
    assert (columns(table)["y"], table.source.notices[0].params["names"]) == (["1", "-1"] * 5, ["fat"])


def test_wavelengths_down_the_rows_put_the_samples_in_columns(tmp_path):
    path = matlab(tmp_path, data={"spectra": MATRIX.T, "wavelength": np.arange(400, 420, 2)})
    table = read_table(path)
    assert (numbers(table).tolist(), table.names[0], notice_ids(table)) == (
        MATRIX.tolist(),
        "400",
        ["transposed"],
    )
    assert read_table(path, ReadOptions(transpose=True)).names == table.names
    assert read_table(path, ReadOptions(transpose=False)).n_rows == 10


def test_the_largest_matrix_is_read_unless_another_is_chosen(tmp_path):
    path = matlab(tmp_path, Y=scipy.sparse.eye(3).tocsc(), X=MATRIX)
    assert notice_ids(read_table(path)) == ["other_matrices", "variables_in_rows"]
    assert preview(path).sheets == ("Y", "X")
    assert numbers(read_table(path, ReadOptions(sheet="Y"))).tolist() == np.eye(3).tolist()


@pytest.mark.parametrize(
    ("variables", "cause"),
    [
        ({"a": "words", "z": np.eye(2) * 1j}, "no matrix"),
        ({"X": scipy.sparse.csc_array((10**9, 1000))}, "too large"),
    ],
)
def test_a_matlab_file_with_no_usable_matrix_is_refused(tmp_path, variables, cause):
    with pytest.raises(PcadeskError, match=cause):
        read_table(matlab(tmp_path, **variables))


def test_cases_with_nothing_in_them_are_left_out(tmp_path):
    frame = pd.DataFrame({"Car": ["", "a", "b", "", "c"], "u": [None, 1.5, None, None, 4.5]})
    pyreadstat.write_sav(frame, tmp_path / "a.sav")
    assert columns(read_table(tmp_path / "a.sav")) == {"Car": ["a", "b", "c"], "u": [1.5, None, 4.5]}
