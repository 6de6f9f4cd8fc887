"""NumPy's npy files."""

from pcadesk.data.table import Table
from pcadesk.formats.format import TABLE_OPTIONS, Format, Request, starts_with
from pcadesk.formats.frames import read_npy


def _read(request: Request) -> Table:
    return read_npy(request.path, request.table_options, request.progress)


FORMAT = Format("npy", "NumPy", (".npy",), starts_with(b"\x93NUMPY"), _read, TABLE_OPTIONS)
