"""How a workbook is recognised."""

from pcadesk.base.translation import tr
from pcadesk.formats.format import SHEET_OPTIONS, Format, Request, starts_with
from pcadesk.formats.grid import Sheet

# The member by which a zip archive shows that it is a workbook, and the suffix of that kind.
MEMBERS = {"xl/workbook.xml": ".xlsx", "xl/workbook.bin": ".xlsb", "content.xml": ".ods"}


def _read(request: Request) -> Sheet:
    from pcadesk.formats.workbook.reading import read_workbook

    return read_workbook(request.path, request.options, request.progress)


FORMAT = Format(
    "workbook",
    tr("Excel and OpenDocument"),
    (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods"),
    starts_with(b"PK\x03\x04", b"PK\x05\x06", b"\xd0\xcf\x11\xe0"),
    _read,
    SHEET_OPTIONS | {"sheet", "skip_hidden"},
)
