"""Tables to and from the clipboard, as the tab-separated text that spreadsheets use."""

import csv
import io
import re
from dataclasses import dataclass
from itertools import islice

from PySide6.QtCore import QMimeData
from PySide6.QtGui import QGuiApplication

from pcadesk.data.edits.cells import Entries
from pcadesk.data.edits.kinds import likely_mark
from pcadesk.data.source import ReadOptions
from pcadesk.data.table import Table
from pcadesk.errors import PcadeskError
from pcadesk.formats import write_cells
from pcadesk.formats.guard import unguarded
from pcadesk.formats.write_text import Dialect
from pcadesk.gui.table.numerals import decimal_mark
from pcadesk.progress import Progress, silent

MOST_CELLS = 5_000_000
# Marks a copy as ours, and holds its decimal mark: such a copy is read back with no guessing.
_OWN = "application/x-pcadesk-cells"


def copy_table(table: Table, header: bool = True) -> None:
    """At full precision, with the user's decimal mark. No text becomes a formula or markup."""
    put(as_text(table, header, decimal_mark()))


def check_size(cells: int) -> None:
    if cells > MOST_CELLS:
        raise PcadeskError(
            f"That is {cells:,} cells, and at most {MOST_CELLS:,} can be copied. Export them instead."
        )


def as_text(table: Table, header: bool, decimal: str, progress: Progress = silent) -> str:
    """It may run on any thread."""
    check_size(table.n_rows * table.n_columns)
    rows = islice(
        write_cells.rows(table, False, progress), 0 if header else len(write_cells.headings(table)), None
    )
    text = "".join(list(map(Dialect("\t", decimal).line, rows)))
    # Excel takes a text that opens with a tag for HTML.
    return f'"{first[0]}"{text[first.end() :]}' if (first := re.match(r"<[^\t\n]*", text)) else text


def put(text: str) -> None:
    data = QMimeData()
    data.setText(text)
    data.setData(_OWN, decimal_mark().encode())
    QGuiApplication.clipboard().setMimeData(data)


@dataclass(frozen=True)
class Pasted:
    """What the clipboard held. Its methods may run on any thread."""

    text: str
    decimal: str
    is_own: bool

    @classmethod
    def take(cls) -> "Pasted":
        data = QGuiApplication.clipboard().mimeData()
        if data is None or not data.text():
            raise PcadeskError("There are no cells on the clipboard. Copy some in a spreadsheet first.")
        own = bytes(data.data(_OWN).data()).decode(errors="replace")
        return cls(data.text(), own, True) if own in (".", ",") else cls(data.text(), decimal_mark(), False)

    def entries(self) -> Entries:
        from pcadesk.formats.read import split_pasted

        if self.is_own:
            rows = csv.reader(io.StringIO(self.text, newline=""), delimiter="\t")
            return Entries.of([list(map(unguarded, row)) for row in rows], self.decimal)
        entries = Entries.of(split_pasted(self.text) or [[""]])
        return Entries(entries.codes, entries.levels, likely_mark(entries.levels, self.decimal))

    def options(self) -> ReadOptions:
        return ReadOptions(delimiter="\t", decimal=self.decimal) if self.is_own else ReadOptions()
