"""Reading a table from a file, the clipboard or memory."""

import os
from pathlib import Path

from pcadesk.base.progress import Progress, part, silent
from pcadesk.base.values import replace
from pcadesk.data.answers.survey import with_answers_scored
from pcadesk.data.source import ReadOptions
from pcadesk.data.symmetric import tidied_matrix
from pcadesk.data.table import Table
from pcadesk.formats.folder.members import file_patterns, stamp_of
from pcadesk.formats.format import PastedText
from pcadesk.formats.frames import from_memory
from pcadesk.formats.grid import Sheet
from pcadesk.formats.long_form.spreading import spread
from pcadesk.formats.preview import Preview, preview
from pcadesk.formats.registry import FORMATS, SUFFIXES, TITLES
from pcadesk.formats.stages import AUTOMATIC, file_contents, finished, opening, pasted_contents
from pcadesk.formats.text.delimited import DELIMITERS, split_pasted
from pcadesk.formats.text.encoding import ENCODINGS

__all__ = [
    "DELIMITERS",
    "ENCODINGS",
    "FORMATS",
    "SUFFIXES",
    "TITLES",
    "PastedText",
    "Preview",
    "file_patterns",
    "from_memory",
    "preview",
    "read_from",
    "read_pasted",
    "read_table",
    "split_pasted",
    "stamp_of",
]


def read_table(
    path: str | os.PathLike[str], options: ReadOptions = AUTOMATIC, progress: Progress = silent
) -> Table:
    """The file's table, with its source. Raises PcadeskError, or Question if it can be read in two ways."""
    path = Path(path).absolute()
    with opening(path):
        stamp = stamp_of(path, options.files)
        data = file_contents(path, options, part(progress, 0, 0.95)).data
        table = _table(data, options)
    assert table.source
    source = replace(table.source, path=str(path), stamp=stamp)
    return replace(table, source=source)


def read_pasted(text: str, options: ReadOptions = AUTOMATIC) -> Table:
    """The table in text from the clipboard, found as a file's is."""
    table = _table(pasted_contents(text, options).data, options)
    assert table.source
    return replace(table, source=replace(table.source, pasted=text))


def read_from(origin: Path | PastedText, options: ReadOptions, progress: Progress) -> Table:
    if isinstance(origin, PastedText):
        return read_pasted(origin.text, options)
    return read_table(origin, options, progress)


def _table(data: Sheet | Table, options: ReadOptions) -> Table:
    table = data if isinstance(data, Table) else finished(data, options)[0]
    return tidied_matrix(with_answers_scored(spread(table), options.answers))
