"""The layout of a sheet: its range, header, rows of samples and orientation."""

import re

import numpy as np

from pcadesk.base.arrays import Ints
from pcadesk.base.errors import PcadeskError
from pcadesk.base.translation import shown, tr
from pcadesk.base.values import replace
from pcadesk.base.words import MOST_LISTED, sentences, shortened
from pcadesk.data.guessing.vocabulary import statistics_named, tokens
from pcadesk.data.source import ReadOptions
from pcadesk.formats.exports import Export, recognise
from pcadesk.formats.grid import Grid, Sheet, column_number
from pcadesk.formats.layout import words
from pcadesk.formats.layout.block import Block, find_block
from pcadesk.formats.layout.body.appendices import tally_rows
from pcadesk.formats.layout.body.samples import Skipped, find_body
from pcadesk.formats.layout.decimals import settle_decimals
from pcadesk.formats.layout.halves import joined_halves
from pcadesk.formats.layout.header import Header
from pcadesk.formats.layout.layout import Layout
from pcadesk.formats.layout.marked_rows import header_above_marked_rows
from pcadesk.formats.layout.names import column_names, column_units, header_annotations
from pcadesk.formats.layout.orientation.weighing import weigh
from pcadesk.formats.layout.question import OrientationQuestion
from pcadesk.formats.layout.rows import names_in
from pcadesk.formats.layout.swapping.features import swapped
from pcadesk.formats.layout.swapping.sample_columns import narrowed
from pcadesk.formats.layout.swapping.sample_rows import sample_information
from pcadesk.notices import Notice

__all__ = ["Layout", "find_layout"]

_RANGE = re.compile(r"([A-Z]{0,4})(\d{0,12}):([A-Z]{0,4})(\d{0,12})")
_END_ROWS = 5  # at the top and at the bottom, where rows of unassigned counts are looked for


def find_layout(sheet: Sheet, options: ReadOptions) -> Layout:
    """This uses the sheet's grid up. Given a range, every row of it under the header is a sample."""
    grid = _within(sheet.grid, options.cell_range)
    tallies = [] if _keeps_all(options) else tally_rows(grid)
    notices = [_skip_notice(grid, "summary_rows", tallies)] if tallies else []
    grid = grid.take(np.arange(tallies[0])) if tallies else grid
    export, names_line = recognise(grid, options.header_row)
    header = header_above_marked_rows(grid, names_line)
    _check_fields(sheet, grid, header)
    if not options.cell_range and sheet.percents is None and (joined := joined_halves(grid, header)):
        grid, header = joined, header_above_marked_rows(joined, names_line)
        notices.append(Notice("joined_halves"))
    decimal = settle_decimals(grid, header.start, sheet.delimiter, options.decimal, sheet.decimal)
    header_row = 0 if header.names is None else int(grid.lines[header.names])
    names = column_names(grid, header, export.placeholders)
    rows, skipped = _body(grid, header, options)
    if not _keeps_all(options):
        rows, dropped = _without_declared_rows(grid, names, rows, export)
        notices += dropped
    if not len(rows) or (export.if_empty and not grid.numbers[rows].any()):
        raise PcadeskError(sentences(tr("The table has a header but no rows of data."), export.if_empty))
    block = find_block(grid, header, names, rows)
    transposed, why = _orientation(block, export, options)
    if transposed:
        layout = _swapped(block, skipped, export, options)
        layout = replace(layout, body=layout.body.unsettled())  # a variable's own numbers settle its mark
        settle_decimals(layout.body, 0, sheet.delimiter, options.decimal, decimal)
    else:
        layout = _unswapped(block, skipped, options)
    return replace(
        layout,
        header_row=header_row,
        decimal=decimal,
        notices=notices + layout.notices,
        reasons=(_header_reason(header, header_row, export, options), why),
        program=export.program,
    )


def _orientation(block: Block, export: Export, options: ReadOptions) -> tuple[bool, str]:
    """Whether the samples are in columns, and why. It asks when the evidence is split."""
    if options.transpose is not None:
        return options.transpose, tr("The options say which way round the table is.")
    if export.samples_in_columns is not None and not export.lacks_block(block.names):
        why = tr(
            "The table is the way round that {program} writes it.",
            program=shown(export.program),
        )
        return export.samples_in_columns, why
    verdict = weigh(block)
    if verdict.is_split:
        raise OrientationQuestion(block)
    return verdict.is_transposed, str(verdict)


def _header_reason(header: Header, line: int, export: Export, options: ReadOptions) -> str:
    where = tr("The names are in row {row}.", row=line) if line else tr("There is no header.")
    if options.header_row is not None:
        return sentences(where, tr("The options say so."))
    if export.program:
        return sentences(
            where, tr("It is the header of a file from {program}.", program=shown(export.program))
        )
    return sentences(where, header.reason)


def _unswapped(block: Block, skipped: Skipped, options: ReadOptions) -> Layout:
    grid, header, names = block.grid, block.header, block.names
    if not options.header_row and _is_title(grid, header, names):
        skipped["title_rows"].append(header.top)
    notices = _skip_notices(grid, skipped) + _doubts(grid, header, block.rows)
    units, annotations = column_units(grid, header, names), header_annotations(grid, header)
    header_lines = grid.lines[header.top : header.start].tolist()
    units_line = None if header.units is None else int(grid.lines[header.units])
    body = grid.take(block.rows)
    return Layout(body, names, units, header_lines, units_line, notices=notices, annotations=annotations)


def _swapped(block: Block, skipped: Skipped, export: Export, options: ReadOptions) -> Layout:
    grid, keeps_all = block.grid, _keeps_all(options)
    if not keeps_all:
        ends = {*block.rows[:_END_ROWS].tolist(), *block.rows[-_END_ROWS:].tolist()}
        skipped["unassigned_rows"] = [row for row in ends if words.is_unassigned(grid.label(row))]
        rows = np.setdiff1d(block.rows, skipped["unassigned_rows"])
        if not len(rows):
            raise PcadeskError(tr("The table only counts reads that belong to no gene."))
        block = narrowed(replace(block, rows=rows), export)
    above, used = skipped["title_rows"], {row for row, _, _ in sample_information(block)}
    notices = _skip_notices(grid, skipped | {"title_rows": [row for row in above if row not in used]})
    layout = swapped(block, export, keeps_all)
    if not len(layout.body):
        raise PcadeskError(tr("The table has names but no columns of data."))
    notices += [Notice("transposed")] if options.transpose is None else []
    return replace(layout, notices=notices + layout.notices)


def _keeps_all(options: ReadOptions) -> bool:
    return bool(options.cell_range and options.cell_range[-1].isdigit())


def _without_declared_rows(
    grid: Grid, names: list[str], rows: Ints, export: Export
) -> tuple[Ints, list[Notice]]:
    """Without the rows that the program marks as no measurements, unless they are most of the table."""
    is_dropped = np.zeros(len(rows), bool)
    for name, pattern in export.dropped_rows.items():
        if name in names:
            cells = grid.column(names.index(name), rows)
            is_dropped |= np.array([bool(re.fullmatch(pattern, cell)) for cell in cells], bool)
    if not 0 < is_dropped.sum() <= 0.75 * len(rows):
        return rows, []
    notice = _skip_notice(grid, "declared_rows", rows[is_dropped].tolist())
    return rows[~is_dropped], [Notice(notice.id, {**notice.params, "what": export.dropped_as})]


def _body(grid: Grid, header: Header, options: ReadOptions) -> tuple[Ints, Skipped]:
    rows: Ints
    skipped: Skipped
    if _keeps_all(options):
        rows, skipped = np.arange(header.start, len(grid)), {}
    else:
        rows, skipped = find_body(grid, header)
    # Rows above a header that the user chose were not skipped unasked.
    return rows, {"title_rows": [] if options.header_row else list(range(header.top)), **skipped}


def _is_title(grid: Grid, header: Header, names: list[str]) -> bool:
    """Whether the row above the names starts with words of its own, and adds nothing to them."""
    if header.upper is None or header.names is None:
        return False
    return grid.cells(header.upper, 1)[0] not in ("", names[0]) and grid.cells(header.names) == names


def _within(grid: Grid, cell_range: str | None) -> Grid:
    if cell_range:
        corners = _RANGE.fullmatch(cell_range.upper().replace("$", "").replace(" ", ""))
        if not corners:
            raise PcadeskError(
                tr("“{range}” is not a range of cells. Write one such as B3:F40.", range=cell_range)
            )
        left, top, right, bottom = corners.groups()
        columns = (grid.places >= column_number(left)) & (grid.places <= (column_number(right) or np.inf))
        rows = (grid.lines >= int(top or 0)) & (grid.lines <= float(bottom or "inf"))
        grid = grid.take(np.flatnonzero(rows), np.flatnonzero(columns))
        grid = grid.take(np.flatnonzero(grid.filled))
    if not len(grid):
        raise PcadeskError(
            tr("The range {range} is empty.", range=cell_range) if cell_range else tr("The table is empty.")
        )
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
            tr(
                "Row {row} has more fields than the header's {fields}, so its values "
                "cannot be matched to columns. Put quotation marks around any cell that holds the delimiter.",
                row=grid.lines[min(suspects)],
                fields=fields,
            )
        )


def _skip_notices(grid: Grid, skipped: Skipped) -> list[Notice]:
    return [_skip_notice(grid, reason, sorted(rows)) for reason, rows in skipped.items() if rows]


def _skip_notice(grid: Grid, reason: str, rows: list[int]) -> Notice:
    texts = [_first_words(grid, row) for row in rows[:MOST_LISTED]]
    return Notice(
        reason, {"rows": grid.lines[rows[:MOST_LISTED]].tolist(), "texts": texts, "count": len(rows)}
    )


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
