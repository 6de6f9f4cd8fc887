"""Dates in the filter."""

import numpy as np
import pytest

from pcadesk import Table
from pcadesk.data.search import condition

COLUMNS = {
    "iso": ["2025-12-31", "2026-03-14", "2026-03-15", "2026-03-16", "2026-04-02", "", "pending"],
    "timed": [
        "2025-12-31 08:00",
        "2026-03-14 23:59:59",
        "2026-03-15 10:30",
        "2026-03-16",
        "2026-04-02T01:00",
        "",
        "?",
    ],
    "german": ["31.12.25", "14.03.2026", "15.03.2026", "16.3.2026", "02.04.2026", "", "offen"],
    "american": ["12/31/2025", "3/14/2026", "3/15/2026", "3/16/2026", "4/2/2026", "", "n/a"],
}


def passing(cells, typed):
    return np.flatnonzero(condition(typed, ".").passed(Table.of({"a": cells}), 0)).tolist()


@pytest.mark.parametrize("name", COLUMNS)
@pytest.mark.parametrize(
    ("typed", "rows"),
    [
        (">2026-03-15", [3, 4]),
        (">= 15.03.2026", [2, 3, 4]),
        ("<2026-03-15", [0, 1]),
        ("<=2026-03-15", [0, 1, 2]),
        ("=2026-03-15", [2]),
        ("<>2026-03-15", [0, 1, 3, 4, 5, 6]),
        ("2026-03-16..2026-03-14", [1, 2, 3]),
        ("2026-03", [1, 2, 3]),
        ("<2026", [0]),
    ],
)
def test_a_date_is_compared_as_a_date(name, typed, rows):
    assert passing(COLUMNS[name], typed) == rows


def test_times_and_the_order_of_day_and_month():
    assert passing(COLUMNS["timed"], "<2026-03-15 10:30") == [0, 1]
    assert passing(COLUMNS["timed"], "=2026-03-15 10:30") == [2]
    assert passing(COLUMNS["american"], ">=4/2/2026") == [4]
    assert "before" in condition(">2026-01", ".").note(Table.of({"a": ["01/02/2026", "01/03/2026"]}), 0)


def test_other_columns_are_judged_as_before():
    assert passing([2025, 2027], ">2026") == [1]
    assert passing(["lot 2026", "lot 7"], "2026") == [0]
    assert passing(COLUMNS["iso"], ">2026-13-45") == []
