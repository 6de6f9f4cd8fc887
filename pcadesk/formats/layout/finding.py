"""The layout of a sheet: its range, header, rows of samples and orientation."""

import re
from dataclasses import dataclass

import numpy as np

from pcadesk.base.arrays import Ints
from pcadesk.base.errors import PcadeskError
from pcadesk.base.words import shortened
from pcadesk.data.guessing.vocabulary import statistics_named, tokens
from pcadesk.data.source import ReadOptions
from pcadesk.formats.grid import Grid, Sheet, column_number
from pcadesk.formats.layout.body import Skipped, find_body
from pcadesk.formats.layout.decimals import settle_decimals
from pcadesk.formats.layout.header import Header, column_names, names_in
from pcadesk.formats.layout.marked_rows import header_above_marked_rows
from pcadesk.formats.layout.orientation import annotation_rows, has_samples_in_columns
from pcadesk.notices import Notice

_RANGE = re.compile(r"([A-Z]{0,4})(\d{0,12}):([A-Z]{0,4})(\d{0,12})")
_QUOTED = 5  # rows that a notice names


@dataclass(frozen=True, eq=False)
class Layout:
    """`lines` and `places` of the grids count the file's rows and columns, or the reverse when transposed."""

    body: Grid  # the samples alone
    names: list[str]
    units: list[str]
    header_lines: list[int]
    units_line: int | None
    header_row: int  # as ReadOptions has it
    decimal: str
    transposed: bool
    notices: list[Notice]


def find_layout(sheet: Sheet, options: ReadOptions) -> Layout:
    """This uses the sheet's grid up. Given a range, every row of it under the header is a sample."""
    grid = _within(sheet.grid, options.cell_range)
    header = header_above_marked_rows(grid, options.header_row)
    _check_fields(sheet, grid, header)
    decimal = settle_decimals(grid, header.start, sheet.delimiter, options.decimal, sheet.decimal)
    header_row = 0 if header.names is None else int(grid.lines[header.names])
    rows, skipped = _body(grid, header, options)
    transposed = options.transpose
    if transposed is None:
        transposed = has_samples_in_columns(grid, header, rows)
    if not transposed and not options.header_row and _is_title(grid, header):
        skipped["title_rows"].append(header.top)
    notices = _skip_notices(grid, skipped)
    if transposed and len(rows):
        grid = grid.take(np.r_[header.top : header.start, rows]).transposed()
        grid = grid.take(np.flatnonzero(grid.filled))
        header, grid = (
            header_above_marked_rows(grid, None),
            grid.unsettled(),
        )  # a variable's own numbers settle its decimal mark
        settle_decimals(grid, header.start, sheet.delimiter, options.decimal, decimal)
        rows, skipped = _body(grid, header, options)
        skipped["annotations"] = annotation_rows(grid, rows)
        rows = np.setdiff1d(rows, skipped["annotations"])
        notices += _skipped_columns(grid, skipped)
        if options.transpose is None:
            notices.append(Notice("transposed"))
    if not len(rows):
        raise PcadeskError("The table has a header but no rows of data.")
    notices += _doubts(grid, header, rows)
    names, units = column_names(grid, header)
    header_lines = grid.lines[header.top : header.start].tolist()
    units_line = None if header.units is None else int(grid.lines[header.units])
    return Layout(
        grid.take(rows), names, units, header_lines, units_line, header_row, decimal, transposed, notices
    )


def _body(grid: Grid, header: Header, options: ReadOptions) -> tuple[Ints, Skipped]:
    rows: Ints
    skipped: Skipped
    if options.cell_range and options.cell_range[-1].isdigit():
        rows, skipped = np.arange(header.start, len(grid)), {}
    else:
        rows, skipped = find_body(grid, header)
    # Rows above a header that the user chose were not skipped unasked.
    return rows, {"title_rows": [] if options.header_row else list(range(header.top)), **skipped}


def _is_title(grid: Grid, header: Header) -> bool:
    """Whether the row above the names starts with words of its own, and adds nothing to them."""
    if header.upper is None or header.names is None:
        return False
    names = grid.cells(header.names)
    return grid.cells(header.upper, 1)[0] not in ("", names[0]) and column_names(grid, header)[0] == names


def _within(grid: Grid, cell_range: str | None) -> Grid:
    if cell_range:
        corners = _RANGE.fullmatch(cell_range.upper().replace("$", "").replace(" ", ""))
        if not corners:
            raise PcadeskError(f"“{cell_range}” is not a range of cells. Write one such as B3:F40.")
        left, top, right, bottom = corners.groups()
        columns = (grid.places >= column_number(left)) & (grid.places <= (column_number(right) or np.inf))
        rows = (grid.lines >= int(top or 0)) & (grid.lines <= float(bottom or "inf"))
        grid = grid.take(np.flatnonzero(rows), np.flatnonzero(columns))
        grid = grid.take(np.flatnonzero(grid.filled))
    if not len(grid):
        raise PcadeskError(f"The range {cell_range} is empty." if cell_range else "The table is empty.")
    return _without_margin(grid)


def _without_margin(grid: Grid) -> Grid:
    """Without the columns at the left that are blank, so that the first column is the table's first."""
    left = 0
    while not (grid.text_columns == left).any() and np.isnan(grid.values[:, left]).all():
        left += 1
    return grid.take(np.arange(len(grid)), np.arange(left, grid.width)) if left else grid


def _check_fields(sheet: Sheet, grid: Grid, header: Header) -> None:
    """Refuse delimited text in which a line has more fields than the header, and its values have shifted."""
    if header.names is None or grid.lines[header.names] > len(sheet.fields):
        return
    fields = sheet.fields[grid.lines[header.names] - 1]
    beyond = int(np.searchsorted(grid.places, fields, side="right"))
    numbered = header.start + np.flatnonzero(~np.isnan(grid.values[header.start :, beyond:]).all(axis=1))
    worded = grid.text_rows[(grid.text_columns >= beyond) & (grid.text_rows >= header.start)]
    shifted = [row for row in worded[:100] if grid.numbers[row] > 1 and names_in(grid, row, header.measured)]
    extra = np.nan_to_num(grid.values[numbered[:50]], posinf=0, neginf=0)
    whole = sheet.delimiter == "," and not np.any(np.fmod(extra, 1))  # as decimal commas would leave them
    if 2 * len(numbered) > len(grid) - header.start and not whole:
        return  # the header has left whole columns unnamed
    if suspects := [*numbered[:1], *shifted[:1]]:
        raise PcadeskError(
            f"Row {grid.lines[min(suspects)]} has more fields than the header's {fields}, so its values "
            "cannot be matched to columns. Put quotation marks around any cell that holds the delimiter."
        )


def _skip_notices(grid: Grid, skipped: Skipped) -> list[Notice]:
    return [_skip_notice(grid, reason, sorted(rows)) for reason, rows in skipped.items() if rows]


def _skip_notice(grid: Grid, reason: str, rows: list[int]) -> Notice:
    texts = [_first_words(grid, row) for row in rows[:_QUOTED]]
    return Notice(reason, {"rows": grid.lines[rows[:_QUOTED]].tolist(), "texts": texts, "count": len(rows)})


def _skipped_columns(grid: Grid, skipped: Skipped) -> list[Notice]:
    rows = sorted(row for rows in skipped.values() for row in rows)
    texts = [_first_words(grid, row) for row in rows[:_QUOTED]]
    return [Notice("side_notes", {"texts": texts, "count": len(rows)})] if rows else []


def _first_words(grid: Grid, row: int) -> str:
    return shortened(grid.label(row) or next(filter(None, grid.cells(row))), 40)


def _doubts(grid: Grid, header: Header, rows: Ints) -> list[Notice]:
    """What was kept, though a reader might have judged otherwise."""
    label = grid.label(rows[-1])
    named = len(tokens(label)) == 1 and statistics_named(label) in (["sum"], ["mean"])
    is_word = len(label) > (2 if label.isascii() else 1)
    alone = len(rows) > 2 and label != grid.label(rows[-2])
    if named and is_word and alone and header.measured.any():
        return [Notice("summary_kept", {"label": label})]
    return []
