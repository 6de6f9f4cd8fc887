"""Writes Tables as the sheets of a workbook: exact numbers, literal text, frozen headers."""

import io
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from itertools import islice
from typing import Any

from pcadesk.data.table import Table
from pcadesk.errors import PcadeskError
from pcadesk.formats import write_cells
from pcadesk.progress import Progress, part, silent

MOST_ROWS, MOST_COLUMNS, MOST_CHARACTERS = 1_048_576, 16_384, 32_767
_PROSE_WIDTH = 100


class _Heading(str):
    """A key that equals no other: rows go to the library as dicts, and columns may share a name."""

    __hash__ = object.__hash__
    __eq__ = object.__eq__


def _check_fits(name: str, table: Table, transpose: bool = False) -> None:
    rows, columns = write_cells.shape(table, transpose)
    if rows > MOST_ROWS or columns > MOST_COLUMNS:
        turned = (
            ", or without turning it" if transpose and rows <= MOST_COLUMNS < columns <= MOST_ROWS else ""
        )
        raise PcadeskError(
            f"“{name}” has {rows:,} rows and {columns:,} columns, and a sheet holds {MOST_ROWS:,} rows and "
            f"{MOST_COLUMNS:,} columns at most. Write the table as CSV or Parquet{turned}."
        )


def workbook(sheets: Mapping[str, Table], transpose: bool = False, progress: Progress = silent) -> memoryview:
    """The bytes of the file."""
    from rustpy_xlsxwriter import write_worksheets

    records, done = [], 0.0
    total = sum(table.n_rows * table.n_columns + 1 for table in sheets.values())
    for name, table in sheets.items():
        _check_fits(name, table, transpose)
        start, done = done, done + 0.9 * (table.n_rows * table.n_columns + 1) / total
        records.append((name, _records(table, transpose, part(progress, start, done))))
    content = io.BytesIO()
    with _scratch_failures():
        write_worksheets(records, content, inf_value="inf", **_looks(sheets, transpose))
    return content.getbuffer()


@contextmanager
def _scratch_failures() -> Iterator[None]:
    """The library keeps rows in a temporary file, and panics if it cannot. A panic is no Exception."""
    try:
        yield
    except BaseException as error:
        if type(error).__name__ != "PanicException":
            raise
        raise PcadeskError(
            "The workbook could not be written: the disk for temporary files is full or read-only."
        ) from error


def _looks(sheets: Mapping[str, Table], transpose: bool) -> dict[str, Any]:
    from rustpy_xlsxwriter import Format

    widths = {name: _widths(table, transpose) for name, table in sheets.items()}
    wrapped, plain = Format().set_text_wrap().set_align("top"), Format().set_align("top")
    header = Format().set_bold().set_background_color("#E8EDF2").set_border_bottom("thin")
    return {
        "freeze_panes": {name: _frozen(table, transpose) for name, table in sheets.items()},
        "column_widths": widths,
        "column_formats": {
            name: [wrapped if width == _PROSE_WIDTH else plain for width in each]
            for name, each in widths.items()
            if _PROSE_WIDTH in each
        },
        "header_format": {"general": header},
    }


def _records(table: Table, transpose: bool, progress: Progress) -> Iterator[dict[str, Any]]:
    rows = map(_checked, write_cells.rows(table, transpose, progress))
    keys = [_Heading(name) for name in next(rows)]
    # The library takes the header from the first record, so a table with no rows needs a blank one.
    yield dict(zip(keys, next(rows, [""] * len(keys)), strict=True))
    for row in rows:
        yield dict(zip(keys, row, strict=True))


def _checked(row: write_cells.Row) -> write_cells.Row:
    for cell in row:
        if type(cell) is str and len(cell) > MOST_CHARACTERS:
            raise PcadeskError(
                f"The cell “{cell[:20]}…” has {len(cell):,} characters, and a sheet's cell holds "
                f"{MOST_CHARACTERS:,} at most. Write the table as CSV or Parquet."
            )
    return row


def _frozen(table: Table, transpose: bool) -> dict[str, int]:
    if transpose:
        return {"row": 1, "col": 1}
    return {"row": len(write_cells.headings(table)), "col": int(not table.is_number[:1].all())}


def _widths(table: Table, transpose: bool) -> list[float]:
    """From the first rows. A number gets room for ten digits."""
    first = islice(write_cells.rows(table, transpose, silent), 16 if table.n_columns > 200 else 200)
    return [min(max(map(_width, column)) + 2, _PROSE_WIDTH) for column in zip(*first, strict=True)]


def _width(cell: write_cells.Cell) -> float:
    return (
        1.05 * len(cell.encode("gb18030", "replace")) if isinstance(cell, str) else 11
    )  # Chinese counts twice
