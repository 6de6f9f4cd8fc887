"""Long columns of text stay columnar, or unread, and give what short ones give."""

import numpy as np
import pandas as pd
import polars as pl
import pytest

import pcadesk
from pcadesk.data.categorical import Categorical
from pcadesk.data.parsing.numbers import parse_number, tidy
from pcadesk.data.roles import Role
from pcadesk.data.text_array import TextArray
from pcadesk.formats.tidying import tidied

ROWS = 30_000
AWKWARD = [
    *("", " a", "a ", "a\tb", "é", "e\u0301", "'=1", "=1", "-a", "a,b", 'a"b', "#a", "a;b", "a b"),
    *("inf", "Infinity", "2020-01-02", "1/2/3", "12:30"),
    *("US$5", "R$ 3", "EUR 5", "kr. 7", "kr 7", "12", "1,5", "1e5", "007", "5%"),
]  # fmt: skip


def test_a_text_array_reads_as_a_tuple_does():
    texts = (*(f"S{row}" for row in range(40_000)), "")
    array = TextArray(pl.Series(texts))
    assert (tuple(array), array[-2], array[np.int32(7)], tuple(array[5:8])) == (
        texts,
        "S39999",
        "S7",
        texts[5:8],
    )
    assert ("" in array, "T" in array, array.index("S12")) == (True, False, 12)
    assert tuple(("a",) + array + ("b",)) == ("a", *texts, "b")  # noqa: RUF005
    with pytest.raises(ValueError, match="not among"):
        array.index("T")


def test_columnar_texts_are_tidied_and_read_as_single_ones_are():
    texts = (*AWKWARD, *(f"S{row}" for row in range(3000)))
    found, numbers, written = tidied(TextArray(pl.Series(texts)), guarded=False)
    assert isinstance(found, TextArray)
    assert list(found) == [tidy(text) for text in texts]
    expected = [parse_number(text, "," if "," in text else ".") for text in found]
    np.testing.assert_array_equal(numbers, np.array(expected, float))
    assert np.flatnonzero(~written).tolist() == [0]


@pytest.mark.parametrize("suffix", [".csv", ".tsv", ".parquet"])
def test_labels_come_back_from_a_large_file_as_they_were(tmp_path, suffix):
    labels = [f"Sample {row}" for row in range(4 * ROWS)]
    labels[-len(AWKWARD) - 99 : -99] = AWKWARD
    numbers = np.random.default_rng(0).random((len(labels), 4))
    table = pcadesk.Table.of({"Sample": Categorical.of(labels), **dict(zip("abcd", numbers.T, strict=True))})
    pcadesk.write_table(table, tmp_path / f"first{suffix}")
    pcadesk.write_table(pcadesk.read_table(tmp_path / f"first{suffix}"), tmp_path / f"second{suffix}")
    again = pcadesk.read_table(tmp_path / f"second{suffix}")
    assert again.texts(0).tolist() == (labels if suffix == ".parquet" else [*map(tidy, labels)])


@pytest.mark.parametrize("library", [pd, pl])
def test_a_long_frame_gets_the_roles_and_numbers_that_all_its_cells_call_for(library):
    rows, numbers = range(ROWS), np.random.default_rng(0).random((3, ROWS))
    texts = {
        "Name": [f"S{row}" for row in rows],
        "Site": [("north", "south", "east")[row % 3] for row in rows],
        "Twice": [f"T{row // 2}" for row in rows],
        "Lead": ["<0.5" if row == 9 else str(1 + row % 97 / 8) for row in rows],
    }
    result = pcadesk.fit(library.DataFrame(texts | dict(zip("abc", numbers, strict=True))))
    roles = [result.recipe.roles.of(result.table, column) for column in range(4)]
    assert roles == [Role.LABEL, Role.GROUP, Role.IGNORED, Role.VARIABLE]
    assert result.table.text(17, 0) == "S17"
    assert [result.table.texts(column).tolist() for column in range(3)] == list(texts.values())[:3]
