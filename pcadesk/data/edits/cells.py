"""Writing text into cells, as typing and pasting do. A column's kind follows what it then holds."""

from collections.abc import Container, Sequence
from dataclasses import dataclass, replace

import numpy as np

from pcadesk.base.arrays import Ints, frozen
from pcadesk.data.categorical import Categorical, CellText
from pcadesk.data.edits import kinds
from pcadesk.data.edits.kinds import Parsed
from pcadesk.data.edits.shape import copy_block, replace_block, replace_columns
from pcadesk.data.parsing.numbers import holds_numbers
from pcadesk.data.table import Column, Table

LEAVE = -1  # the code of a cell that is not written
_CELLS_AT_ONCE = 8_000_000  # which bounds the working memory of clearing a whole large table


@dataclass(frozen=True, eq=False)
class Entries:
    """A rectangle of texts. A single row or column of it is repeated over the cells that it is written to."""

    codes: Ints  # rows × columns: positions in `levels`, or LEAVE
    levels: tuple[str, ...]
    decimal: str = "."

    @classmethod
    def of(cls, rows: Sequence[Sequence[str]], decimal: str = ".") -> "Entries":
        width = max(map(len, rows), default=0)
        texts = Categorical.of(cell for row in rows for cell in (*row, *[""] * (width - len(row))))
        return cls(texts.codes.reshape(len(rows), width), texts.levels, decimal)

    def row(self, row: int) -> list[str]:
        return [self.levels[code] for code in self.codes[row].tolist()]


BLANK = Entries.of([[""]])


def write(table: Table, rows: Ints, columns: Ints, entries: Entries, naming: Container[int] = ()) -> Table:
    """With the entries at these positions. `naming` holds the columns that name rows or groups: they stay
    text while any word is left in them."""
    if not len(rows) or not len(columns):
        return table
    codes = np.broadcast_to(entries.codes, (len(rows), len(columns)))
    # A blank comes last, where LEAVE finds it.
    parsed = Parsed.of((*entries.levels, ""), entries.decimal)
    numeric = table.is_number[columns]
    for place in np.flatnonzero(numeric & (parsed.is_word | parsed.is_code)[codes].any(axis=0)).tolist():
        typed = Categorical(codes[:, place], entries.levels)
        numeric[place] = _stays_numeric(table, rows, int(columns[place]), typed, parsed)
    texts = {}
    for place in np.flatnonzero(~numeric).tolist():
        column = int(columns[place])
        if written := _text_column(table, rows, column, codes[:, place], entries.levels):
            has_number = parsed.is_number[codes[:, place]].any()
            assert isinstance(written.cells, Categorical)
            turns = has_number and kinds.reads_as_numbers(written.cells, entries.decimal, column in naming)
            texts[column] = kinds.as_numbers(written, table.row_ids, entries.decimal) if turns else written
    places = np.flatnonzero(numeric)
    step = max(_CELLS_AT_ONCE // table.n_rows, 1)
    for start in range(0, len(places), step):
        some = places[start : start + step]
        table = _write_numbers(table, rows, columns[some], codes[:, some], entries.levels, parsed)
    return replace_columns(table, texts)


def write_text(table: Table, rows: Ints, column: int, text: str) -> Table:
    """With one text in these rows, kept as text even if it reads as a number."""
    written = _text_column(table, rows, column, np.zeros(len(rows), np.int32), (text,))
    return replace_columns(table, {column: written} if written else {})


def fill_down(table: Table, rows: Ints, columns: Ints, naming: Container[int] = ()) -> Table:
    """With the first of the rows copied into the others."""
    first = Entries.of([[table.text(int(rows[0]), column) for column in columns.tolist()]])
    return write(table, rows[1:], columns, first, naming)


def _stays_numeric(table: Table, rows: Ints, column: int, entries: Categorical, parsed: Parsed) -> bool:
    written = np.flatnonzero(entries.codes != LEAVE)
    rows, entries = rows[written], entries.take(written)
    values = table.numbers(column).copy()
    values[rows] = np.nan
    if np.isnan(values).all() and parsed.is_code[entries.codes].any():
        return False
    values[rows] = parsed.values[entries.codes]
    remarks = _remarked(table.cell_text_of(column), table.row_ids[rows], entries, parsed)
    return holds_numbers(values, remarks.texts)


def _text_column(
    table: Table, rows: Ints, column: int, codes: Ints, levels: tuple[str, ...]
) -> Column | None:
    """The column as text with the entries written, or None if that changes nothing."""
    before = kinds.as_text(table, column)
    assert isinstance(before.cells, Categorical)
    after = _overwritten(before.cells, rows[codes != LEAVE], Categorical(codes[codes != LEAVE], levels))
    same = not table.is_number[column] and np.array_equal(after.codes, before.cells.codes)
    return None if same else replace(before, cells=after)


def _overwritten(cells: Categorical, rows: Ints, new: Categorical) -> Categorical:
    new = kinds.trimmed(new)
    wanted = set(new.levels)
    known = {text: code for code, text in enumerate(cells.levels) if text in wanted}
    fresh = tuple(text for text in new.levels if text not in known)
    known |= {text: code for code, text in enumerate(fresh, len(cells.levels))}
    codes = cells.codes.copy()
    codes[rows] = np.array([known[text] for text in new.levels], np.int32)[new.codes]
    return Categorical(frozen(codes), cells.levels + fresh)


def _write_numbers(
    table: Table, rows: Ints, columns: Ints, codes: Ints, levels: tuple[str, ...], parsed: Parsed
) -> Table:
    old = copy_block(table, columns, rows)
    new = np.where(codes == LEAVE, old, parsed.values[codes])
    changed = ((new != old) & ~(np.isnan(new) & np.isnan(old))).any(axis=0)
    if changed.any():
        block = copy_block(table, columns[changed])
        block[rows] = new[:, changed]
        table = replace_block(table, columns[changed], block)
    had_remarks = np.isin(table.column_ids[columns], list(table.cell_text))
    remarks = {}
    for place in np.flatnonzero(had_remarks | parsed.is_remark[codes].any(axis=0)).tolist():
        before, written = table.cell_text_of(int(columns[place])), codes[:, place] != LEAVE
        after = _remarked(
            before, table.row_ids[rows[written]], Categorical(codes[written, place], levels), parsed
        )
        if not np.array_equal(before.row_ids, after.row_ids) or before.texts.tolist() != after.texts.tolist():
            remarks[int(table.column_ids[columns[place]])] = after
    merged = {column: kept for column, kept in {**table.cell_text, **remarks}.items() if kept}
    return replace(table, cell_text=merged) if remarks else table


def _remarked(remarks: CellText, row_ids: Ints, written: Categorical, parsed: Parsed) -> CellText:
    """A column's remarks once these rows of it are written."""
    kept = np.flatnonzero(~np.isin(remarks.row_ids, row_ids))
    added = np.flatnonzero(parsed.is_remark[written.codes])
    texts = Categorical.of([*remarks.texts.take(kept).tolist(), *written.take(added).tolist()])
    return kinds.cell_text_from(np.concatenate([remarks.row_ids[kept], row_ids[added]]), texts)
