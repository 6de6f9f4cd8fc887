"""Writes Tables as the sheets of a workbook: exact numbers, literal text, frozen headers."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from pcadesk.base.errors import PcadeskError
from pcadesk.base.progress import Progress, part
from pcadesk.base.translation import tr
from pcadesk.base.words import sentences
from pcadesk.data.table import Table
from pcadesk.formats.writing import cell_values
from pcadesk.formats.writing.xlsx_style import looks

MOST_ROWS, MOST_COLUMNS, MOST_CHARACTERS = 1_048_576, 16_384, 32_767


class _Heading(str):
    """A key that equals no other: rows go to the library as dicts, and columns may share a name."""

    __hash__ = object.__hash__
    __eq__ = object.__eq__


def _check_fits(name: str, table: Table, transpose: bool = False) -> None:
    rows, columns = cell_values.shape(table, transpose)
    if rows > MOST_ROWS or columns > MOST_COLUMNS:
        fits_unturned = transpose and rows <= MOST_COLUMNS < columns <= MOST_ROWS
        size = tr(
            "“{name}” has {rows:,} rows and {columns:,} columns, and a sheet holds {most_rows:,} rows"
            " and {most_columns:,} columns at most.",
            name=name,
            rows=rows,
            columns=columns,
            most_rows=MOST_ROWS,
            most_columns=MOST_COLUMNS,
        )
        raise PcadeskError(
            sentences(
                size,
                tr("Write the table as CSV or Parquet, or without turning it.")
                if fits_unturned
                else tr("Write the table as CSV or Parquet."),
            )
        )


def write_sheets(
    sheets: Mapping[str, Table], path: Path, transpose: bool, progress: Progress, rounded: bool = False
) -> None:
    """Straight to `path`, which should be a temporary file. `rounded` changes only how numbers look."""
    from rustpy_xlsxwriter import write_worksheets

    records, done = [], 0.0
    total = sum(table.n_rows * table.n_columns + 1 for table in sheets.values())
    for name, table in sheets.items():
        _check_fits(name, table, transpose)
        start, done = done, done + 0.9 * (table.n_rows * table.n_columns + 1) / total
        records.append((name, _records(table, transpose, part(progress, start, done))))
    with _plain_failures():
        write_worksheets(records, path, inf_value="inf", **looks(sheets, transpose, rounded))


@contextmanager
def _plain_failures() -> Iterator[None]:
    """The library gives a failed write's cause only in words, and panics if its own temporary file fails."""
    try:
        yield
    except (OSError, RuntimeError, ValueError) as error:
        if not (found := re.search(r"os error (\d+)", str(error))):
            raise
        raise OSError(int(found[1]), str(error), None, int(found[1])) from error  # the last is for Windows
    except BaseException as error:
        if type(error).__name__ != "PanicException":
            raise
        raise PcadeskError(
            tr("The workbook could not be written: the disk for temporary files is full or read-only.")
        ) from error


def _records(table: Table, transpose: bool, progress: Progress) -> Iterator[dict[str, Any]]:
    rows = map(_checked, cell_values.rows(table, transpose, progress))
    keys = [_Heading(name) for name in next(rows)]
    # The library takes the header from the first record, so a table with no rows needs a blank one.
    yield dict(zip(keys, next(rows, [""] * len(keys)), strict=True))
    for row in rows:
        yield dict(zip(keys, row, strict=True))


def _checked(row: cell_values.Row) -> cell_values.Row:
    for cell in row:
        if type(cell) is str and len(cell) > MOST_CHARACTERS:
            raise PcadeskError(
                tr(
                    "The cell “{start}…” has {count:,} characters, and a sheet's cell holds {most:,} at most."
                    " Write the table as CSV or Parquet.",
                    start=cell[:20],
                    count=len(cell),
                    most=MOST_CHARACTERS,
                )
            )
    return row
