"""Reading a table from a file, the clipboard or memory."""

import os
from dataclasses import replace
from pathlib import Path

from pcadesk.base.errors import PcadeskError
from pcadesk.base.progress import Progress, part, silent
from pcadesk.data.source import ReadOptions
from pcadesk.data.table import Table
from pcadesk.formats.frames import from_memory
from pcadesk.formats.preview import Preview, preview
from pcadesk.formats.stages import AUTOMATIC, checked, file_sheet, finished, opening, typed_file
from pcadesk.formats.text.delimited import DELIMITERS, ENCODINGS, split_pasted
from pcadesk.formats.text.reading import sheet_of

__all__ = [
    "DELIMITERS",
    "ENCODINGS",
    "SUFFIXES",
    "Preview",
    "from_memory",
    "preview",
    "read_pasted",
    "read_table",
    "split_pasted",
]

# For file dialogs only: a file's first bytes decide how it is read.
_WORKBOOKS = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")
SUFFIXES = (".csv", ".tsv", ".txt", ".tab", ".dat", ".prn", *_WORKBOOKS, ".html", ".htm", ".parquet", ".npy")


def read_table(
    path: str | os.PathLike[str], options: ReadOptions = AUTOMATIC, progress: Progress = silent
) -> Table:
    """The file's table, with its source. Raises PcadeskError, or Question if it can be read in two ways."""
    path = Path(path).absolute()
    with opening(path):
        status = path.stat()
        table = typed_file(path, options, progress)
        if table is None:
            sheet = file_sheet(path, options, part(progress, 0, 0.95))
            table = finished(sheet, options)[0]
    assert table.source
    source = replace(table.source, path=str(path), stamp=(status.st_size, status.st_mtime_ns))
    return replace(table, source=source)


def read_pasted(text: str, options: ReadOptions = AUTOMATIC) -> Table:
    """The table in text from the clipboard, found as a file's is."""
    if not text.strip():
        raise PcadeskError("The clipboard is empty, or holds no text.")
    return finished(replace(sheet_of(text, None, checked(options)), kind="pasted text"), options)[0]
