"""Parquet files."""

import re

from pcadesk.data.table import Table
from pcadesk.formats.format import TABLE_OPTIONS, Format, Request
from pcadesk.formats.frames import read_parquet


def _is_parquet(request: Request) -> bool:
    """A text table can start with PAR1 too, as the name of a column. It has no control characters."""
    return request.head.startswith(b"PAR1") and bool(re.search(rb"[\x00-\x08\x0e-\x19]", request.head))


def _read(request: Request) -> Table:
    return read_parquet(request.path, request.table_options, request.progress)


FORMAT = Format("parquet", "Parquet", (".parquet",), _is_parquet, _read, TABLE_OPTIONS)
