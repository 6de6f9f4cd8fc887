"""Makes a workbook's sheets easy to read: widths, frozen headers, wrapped prose and even decimals."""

import math
from collections.abc import Mapping, Sequence
from itertools import islice
from statistics import median
from typing import Any

from pcadesk.base.progress import silent
from pcadesk.base.wide_text import width_in_letters
from pcadesk.data.table import Table
from pcadesk.formats.writing import cell_values
from pcadesk.formats.writing.cell_values import Cell

_WIDEST = 100  # characters; longer text is wrapped
_LINE, _TALLEST = 15, 409  # points


def looks(sheets: Mapping[str, Table], transpose: bool, rounded: bool) -> dict[str, Any]:
    """The keywords for the library, each a dict by sheet."""
    from rustpy_xlsxwriter import Format

    header = Format().set_bold().set_align("center").set_background_color("#E8EDF2").set_border_bottom("thin")
    found: dict[str, Any] = {"header_format": {"general": header}}
    for name, table in sheets.items():
        for keyword, value in _of_sheet(table, transpose, rounded).items():
            found.setdefault(keyword, {})[name] = value
    return found


def _of_sheet(table: Table, transpose: bool, rounded: bool) -> dict[str, Any]:
    """Judged from its first rows."""
    wide = transpose or table.n_columns > 200
    rows = list(islice(cell_values.rows(table, transpose, silent), 16 if wide else 200))
    columns = list(zip(*rows, strict=True))
    lines = {number: math.ceil(max(map(_width, row), default=0) / _WIDEST) for number, row in enumerate(rows)}
    heights = {number: min(count * _LINE, _TALLEST) for number, count in lines.items() if count > 1}
    found = {
        "freeze_panes": _frozen(table, transpose),
        "column_widths": [min(max(map(_width, column)), _WIDEST) + 2 for column in columns],
        "row_heights": heights,  # LibreOffice does not fit rows to wrapped text by itself
    }
    if rounded or heights:
        found["column_formats"] = [_format(column, rounded) for column in columns]
    return found


def _frozen(table: Table, transpose: bool) -> dict[str, int]:
    if transpose:
        return {"row": 1, "col": 1}
    return {"row": len(cell_values.headings(table)), "col": int(not table.is_number[:1].all())}


def _width(cell: Cell) -> float:
    return 1.05 * width_in_letters(cell) if isinstance(cell, str) else 11


def _format(column: Sequence[Cell], rounded: bool) -> Any:
    from rustpy_xlsxwriter import Format

    form = Format().set_align("top")
    sizes = [abs(cell) for cell in column if isinstance(cell, float) and math.isfinite(cell)]
    if rounded and not all(size.is_integer() for size in sizes):
        return form.set_num_format("0.0000" if median(sizes) >= 0.005 and max(sizes) < 1e6 else "0.000E+00")
    return form.set_text_wrap() if max(map(_width, column)) > _WIDEST else form
