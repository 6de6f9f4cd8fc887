import numpy as np
import pytest

from pcadesk.data import search
from pcadesk.data.edits.cells import Entries, write
from pcadesk.data.table import Table

TABLE = write(
    Table.of({"Tree": ["Oak", "S10", "", "S2", "oak leaf"], "Zn": [5, 15, np.nan, 0.5, 5]}),
    np.array([4]),
    np.array([1]),
    Entries.of([["<LOD"]]),
)


@pytest.mark.parametrize(
    ("column", "text", "rows"),
    [
        (0, "oak", [0, 4]),
        (0, "=oak", [0]),
        (0, "<>oak", [1, 2, 3, 4]),
        (0, "=", [2]),
        (1, "5", [0]),
        (1, ">=5", [0, 1]),
        (1, "< 0,6", [3]),
        (1, "6..0,5", [0, 3]),
        (1, "=", [2]),
        (1, "<>", [0, 1, 3, 4]),
        (1, "<LOD", [4]),
    ],
)
def test_conditions(column, text, rows):
    assert np.flatnonzero(search.condition(text, ",").passed(TABLE, column)).tolist() == rows


def test_sorting_is_natural_and_blanks_come_last_either_way():
    assert search.sorted_rows(TABLE, 0, descending=False).tolist() == [0, 4, 3, 1, 2]
    assert search.sorted_rows(TABLE, 0, descending=True).tolist() == [1, 3, 4, 0, 2]
    assert search.sorted_rows(TABLE, 1, descending=True).tolist() == [1, 0, 3, 2, 4]


def test_many_labels_sort_as_few_do():
    numbers = np.random.default_rng(0).permutation(60_000)
    rows = search.sorted_rows(Table.of({"Id": [f"S{n}" for n in numbers]}), 0, descending=False)
    assert (numbers[rows] == np.arange(60_000)).all()


def test_names_are_found_by_words_or_by_a_range():
    names = ["Total phenols", "nm1100", "1200.5", "1400", "phenols, free"]
    assert search.named(names, "PHEN tot", ".").tolist() == [0]
    assert search.named(names, "1100..1300", ".").tolist() == [1, 2]
