"""The full numbers behind the rounded ones that a spreadsheet copies as text.

Excel puts them in its XML or in `x:num`, LibreOffice in `sdval`, and Google Sheets in `data-sheets-value`.
"""

import csv
import io
import re
from html.parser import HTMLParser
from math import isfinite

from pcadesk.data.parsing.cells import is_percentage
from pcadesk.data.parsing.numbers import is_bare, parse_number
from pcadesk.data.table import number_text
from pcadesk.formats.text.delimited import split_rows
from pcadesk.formats.text.web import MOST_SPANNED

_MARKERS = re.compile(r'sdval|x:num|data-sheets-value|Type="Number"', re.IGNORECASE)
_HIDDEN = re.compile(r"#{2,}|\W{0,3}-\W{0,3}")  # in too narrow a column, or an accountant's zero


def with_exact_values(text: str, markup: str) -> str:
    """`text` with each rounded number in full. Dates, codes and words stay as they are shown."""
    if not _MARKERS.search(markup):
        return text
    rows, exact = split_rows(text, "\t"), _exact_values(markup)
    if not all(row < len(rows) and column < len(rows[row]) and rows[row][column] for row, column in exact):
        return text  # the two do not line up, as when rows are filtered out
    shown = {(row, column): rows[row][column].strip() for row, column in exact}
    mark = max(".,", key=lambda mark: _evidence(shown, exact, mark))
    full = {place: _in_full(shown[place], value, mark) for place, value in exact.items()}
    if full == shown:
        return text
    for (row, column), cell in full.items():
        rows[row][column] = cell
    written = io.StringIO()
    csv.writer(written, delimiter="\t", lineterminator="\n").writerows(rows)
    return written.getvalue()


def _evidence(shown: dict[tuple[int, int], str], exact: dict[tuple[int, int], float], mark: str) -> int:
    """How many cells have this decimal mark."""
    return sum(
        _is_rounding(parse_number(cell, mark), exact[place]) and bool(re.search(rf"[{mark}]\d*\D*$", cell))
        for place, cell in shown.items()
        if mark in cell and abs(exact[place]) < 1000
    )


def _is_rounding(shown: float | None, exact: float) -> bool:
    return shown is not None and abs(shown - exact) <= 0.5 * (abs(shown) or 1)


def _in_full(shown: str, exact: float, mark: str) -> str:
    number = parse_number(re.sub(r"^\((.*)\)$", r"-\1", shown), mark)
    is_exact = number == exact and shown[0] != "("
    if is_exact or not (_is_rounding(number, exact) or _HIDDEN.fullmatch(shown)):
        return shown
    digits = f"{100 * exact:.15g}" if is_percentage(shown) else number_text(exact)
    digits += "0" if re.fullmatch(r"-?\d+\.\d{3}", digits) else ""  # 1.234 could be read as thousands
    return digits.replace(".", mark) + ("%" if is_percentage(shown) else "")


def _exact_values(markup: str) -> dict[tuple[int, int], float]:
    parser = _ValueParser()
    parser.feed(markup)
    parser.close()
    return parser.values


class _ValueParser(HTMLParser):
    """Finds each cell's place, by row and column from 0, past merged cells and skipped ones."""

    def __init__(self) -> None:
        super().__init__()
        self.values: dict[tuple[int, int], float] = {}
        self._row = self._column = self._next = 0
        self._rows_seen, self._in_number = 0, False
        self._covered_until: dict[int, int] = {}  # column: the last row of a tall cell in it

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        given = {name: value or "" for name, value in attrs}
        self._in_number = tag in ("data", "ss:data") and given.get("ss:type") == "Number"  # not shown
        if tag in ("tr", "row"):
            self._row, self._next = max(_count(given, "ss:index") - 1, self._rows_seen), 0
            self._rows_seen = self._row + 1 + _count(given, "ss:span")
        elif tag in ("td", "th", "cell"):
            self._start_cell(given)
        if tag in ("td", "th", "span"):
            sheets = re.search(r'"1":3,"3":([^,}]+)', given.get("data-sheets-value", "").replace(" ", ""))
            calc = given.get("sdval", "").replace(",", ".")  # it has the decimal mark of the user's language
            self._keep(calc or given.get("x:num") or (sheets[1] if sheets else ""))

    def handle_data(self, data: str) -> None:
        if self._in_number:
            self._keep(data.strip())
        self._in_number = False

    def _start_cell(self, given: dict[str, str]) -> None:
        self._column = max(_count(given, "ss:index") - 1, self._next)
        while self._covered_until.get(self._column, -1) >= self._row:
            self._column += 1
        self._next = self._column + (_count(given, "colspan") or _count(given, "ss:mergeacross") + 1)
        if (down := _count(given, "rowspan") or _count(given, "ss:mergedown") + 1) > 1:
            self._covered_until |= dict.fromkeys(range(self._column, self._next), self._row + down - 1)

    def _keep(self, digits: str) -> None:
        if is_bare(digits, ".") and isfinite(float(digits)):
            self.values[self._row, self._column] = float(digits)


def _count(given: dict[str, str], name: str) -> int:
    digits = given.get(name, "")
    most = 10**9 if name == "ss:index" else MOST_SPANNED
    return min(int(digits), most) if re.fullmatch("[0-9]{1,9}", digits) else 0
