"""Scans a sheet of an Excel 97 workbook for its hidden rows and columns."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from struct import unpack_from

from pcadesk.formats.workbook.extras import Extras

# The types of record, and their flags for "hidden", as in Microsoft's [MS-XLS].
_END, _COLUMNS, _SHEET, _ROW = 0x000A, 0x007D, 0x0085, 0x0208
_HIDDEN_COLUMNS, _HIDDEN_ROW = 0x01, 0x20


def scan(path: Path, sheet: str) -> Extras:
    import olefile

    extras = Extras()
    with suppress(Exception), path.open("rb") as file:  # damage is for the reader process to report
        book = olefile.OleFileIO(file).openstream("Workbook").read()  # not shown
        for kind, at in _records(book, _sheet_starts(book)[sheet]):
            if kind == _ROW and book[at + 12] & _HIDDEN_ROW:
                (row,) = unpack_from("<H", book, at)
                extras.hidden_rows.append((row + 1, row + 1))
            elif kind == _COLUMNS and book[at + 8] & _HIDDEN_COLUMNS:
                first, last = unpack_from("<HH", book, at)
                extras.hidden_columns.append((first + 1, last + 1))
    return extras


def _sheet_starts(book: bytes) -> dict[str, int]:
    starts = {}
    for at in (at for kind, at in _records(book, 0) if kind == _SHEET):
        start, _, length, is_wide = unpack_from("<IHBB", book, at)
        name = book[at + 8 : at + 8 + length * (2 if is_wide else 1)]
        starts[name.decode("utf_16_le" if is_wide else "latin_1")] = start
    return starts


def _records(book: bytes, at: int) -> Iterator[tuple[int, int]]:
    """Each record's type and where its data start, up to the end of the sheet or of the list of sheets."""
    while (header := unpack_from("<HH", book, at))[0] != _END:
        yield header[0], at + 4
        at += 4 + header[1]
