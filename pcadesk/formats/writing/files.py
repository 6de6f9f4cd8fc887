"""Writes a Table in the format that the file's suffix names."""

from collections.abc import Iterable
from pathlib import Path
from typing import BinaryIO

from pcadesk.base.atomic import flushed_stream, replacing
from pcadesk.base.errors import PcadeskError
from pcadesk.base.progress import Progress, silent
from pcadesk.base.translation import tr
from pcadesk.data.table import Table
from pcadesk.formats.writing.binary import write_npy, write_parquet
from pcadesk.formats.writing.delimited import Dialect, byte_order_mark, write_text

SUFFIXES = {
    ".csv": "CSV",
    ".xlsx": tr("Excel workbook"),
    ".tsv": tr("Tab-separated text"),
    ".txt": tr("Plain text"),
    ".parquet": tr("Parquet"),
    ".npy": tr("NumPy array"),
}
_BINARY = {".parquet": write_parquet, ".npy": write_npy}
_SHEET = "Data"  # not shown
_DELIMITERS = {".tsv": "\t", ".txt": " "}


def suffix_of(path: str | Path, allowed: Iterable[str] = SUFFIXES) -> str:
    """The suffix of an output, which has to name a format."""
    suffix = Path(path).suffix.lower()
    if suffix not in allowed:
        raise PcadeskError(
            tr(
                "The name “{name}” must end in one of: {suffixes}.",
                name=Path(path).name,
                suffixes=", ".join(allowed),
            )
        )
    return suffix


def write_table(
    table: Table,
    target: str | Path | BinaryIO,
    *,
    transpose: bool = False,
    delimiter: str | None = None,
    decimal: str = ".",
    sheet: str = _SHEET,
    progress: Progress = silent,
) -> None:
    """Write a table at full precision, to a file whole or not at all, or as CSV to a binary stream.

    `transpose` puts each column in a row. With a `decimal` comma, CSV is separated by semicolons.
    """
    if not isinstance(target, str | Path):
        write_text(table, target, _dialect(".csv", delimiter, decimal), transpose, progress)
        return
    suffix = suffix_of(target)
    with replacing(target) as temporary:
        if suffix == ".xlsx":
            from pcadesk.formats.writing.xlsx import write_sheets

            write_sheets({sheet: table}, temporary, transpose, progress)
            return
        with flushed_stream(temporary) as stream:
            if suffix in _BINARY:
                _BINARY[suffix](table, stream, transpose, progress)
            else:
                stream.write(byte_order_mark(table))
                write_text(table, stream, _dialect(suffix, delimiter, decimal), transpose, progress)


def _dialect(suffix: str, delimiter: str | None, decimal: str) -> Dialect:
    delimiter = delimiter or _DELIMITERS.get(suffix, ";" if decimal == "," else ",")
    if decimal not in (".", ",") or delimiter not in set(",;\t |") - {decimal}:
        raise PcadeskError(
            tr(
                "Numbers with the decimal mark “{decimal}” cannot be separated by “{delimiter}”.",
                decimal=decimal,
                delimiter=delimiter,
            )
        )
    return Dialect(delimiter, decimal)
