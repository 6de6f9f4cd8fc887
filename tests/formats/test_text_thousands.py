"""In a workbook, text such as `$1,938` is a thousand if its currency or its column shows it."""

import pytest
from openpyxl import Workbook

from pcadesk.base.errors import Question
from pcadesk.formats.read import read_table


def numbers(cells, path):
    book = Workbook()
    book.active.append(["Sample", "u", "Net"])
    for row, cell in enumerate(cells, 1):
        book.active.append([f"S{row}", row * row + 0.5, cell])
    book.save(path)
    return read_table(path).numbers(2).tolist()


def test_a_currency_or_the_stored_numbers_settle_the_mark(tmp_path):
    assert numbers(["$1,938", "$(1,220)", "-$2,400"], tmp_path / "a.xlsx") == [1938, -1220, -2400]
    assert numbers([850, 2300, "1,938", 4100], tmp_path / "a.xlsx") == [850, 2300, 1938, 4100]


@pytest.mark.parametrize("cells", [["1,938 €", "1,879 €", "2,019 €"], [1.5, 2.25, "1,938", 3.5]])
def test_otherwise_it_is_asked(cells, tmp_path):
    with pytest.raises(Question):
        numbers(cells, tmp_path / "a.xlsx")
