"""Reads workbooks into a grid of cells."""

from pcadesk.formats.format import SHEET_OPTIONS, Format, Request, starts_with
from pcadesk.formats.grid import Sheet


def _read(request: Request) -> Sheet:
    from pcadesk.formats.workbook.reading import read_workbook

    return read_workbook(request.path, request.options.sheet, request.progress)


FORMAT = Format(
    "workbook",
    "Excel and OpenDocument",
    (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods"),
    starts_with(b"PK\x03\x04", b"PK\x05\x06", b"\xd0\xcf\x11\xe0"),
    _read,
    SHEET_OPTIONS | {"sheet", "skip_hidden"},
)
