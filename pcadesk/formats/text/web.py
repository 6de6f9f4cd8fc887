"""Tables in HTML, and in the XML that Excel 2003 saved. Web applications export both under the name .xls."""

import re
from html.parser import HTMLParser

from pcadesk.base.errors import PcadeskError
from pcadesk.base.translation import tr
from pcadesk.formats.grid import Grid, Sheet
from pcadesk.formats.limits import check_size

MOST_SPANNED = 20_000  # rows or columns of one merged cell


def markup_sheet(text: str) -> Sheet:
    """The page's table that has the most numbers."""
    parser = _Tables()
    parser.feed(text)
    parser.close()
    if not parser.tables:
        raise PcadeskError(tr("The file is a web page or an XML document with no table in it."))
    grids = (Grid.of_rows(table.rows) for table in parser.tables)
    return Sheet(max(grids, key=lambda grid: (grid.numbers.sum(), grid.filled.sum())), tr("HTML table"))


class _Table:
    def __init__(self) -> None:
        self.rows: list[list[str]] = []
        self.open = False  # whether text now belongs to the last cell
        self._across = 1
        self._hanging: dict[int, tuple[int, int]] = {}  # column: the first and last row of a tall cell

    def start_row(self) -> None:
        self.end_cell()
        self._pass_hanging()
        self.rows.append([])

    def start_cell(self, across: int, down: int, column: int) -> None:
        self.end_cell()
        if not self.rows:
            self.start_row()
        self._pass_hanging()
        row = self.rows[-1]
        row += [""] * (column - 1 - len(row))
        if down > 1:
            self._hanging[len(row)] = len(self.rows) - 1, len(self.rows) + down - 2
        row.append("")
        self.open, self._across = True, across
        if across > 1 or column:
            check_size(len(self.rows), len(row) + across, bytes_a_cell=400)

    def end_cell(self) -> None:
        if self.open:
            self.rows[-1][-1:] = [" ".join(self.rows[-1][-1].split()), *[""] * (self._across - 1)]
        self.open = False

    def _pass_hanging(self) -> None:
        """Repeat the cells that reach down from the rows above."""
        row = self.rows[-1] if self.rows else []
        while (span := self._hanging.get(len(row))) and span[0] < len(self.rows) - 1 <= span[1]:
            row.append(self.rows[span[0]][len(row)])


class _Tables(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.tables: list[_Table] = []
        self._nest: list[_Table] = []

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        numbers = {
            name: min(int(value), MOST_SPANNED)
            for name, value in attrs
            if value and re.fullmatch("[0-9]{1,9}", value)
        }
        if tag == "table":
            self._nest.append(_Table())
            self.tables.append(self._nest[-1])
        elif self._nest and tag in ("tr", "row"):
            self._nest[-1].start_row()
        elif self._nest and tag in ("td", "th", "cell"):
            across = numbers.get("colspan") or numbers.get("ss:mergeacross", 0) + 1
            down = numbers.get("rowspan") or numbers.get("ss:mergedown", 0) + 1
            self._nest[-1].start_cell(across, down, numbers.get("ss:index", 0))
        elif tag in ("br", "p", "div"):
            self.handle_data(" ")
        elif tag == "sup":
            self.handle_data("^")  # 10³ is not 103

    def handle_endtag(self, tag: str) -> None:
        if self._nest and tag in ("td", "th", "cell"):
            self._nest[-1].end_cell()
        elif self._nest and tag == "table":
            self._nest.pop().start_row()

    def handle_data(self, data: str) -> None:
        if self._nest and self._nest[-1].open and not self.cdata_elem:
            self._nest[-1].rows[-1][-1] += data
