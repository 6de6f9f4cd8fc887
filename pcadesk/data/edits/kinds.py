"""Whether a column holds numbers or text, and turning one into the other."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from pcadesk.base.arrays import Floats, Ints, Mask, frozen
from pcadesk.base.errors import PcadeskError
from pcadesk.data.categorical import NO_CELL_TEXT, Categorical, CellText
from pcadesk.data.parsing.numbers import cell_text_of, holds_numbers, marks_of, meaning, parse_number
from pcadesk.data.table import Column, Table

# Codes that a number would change: 007, a 16-digit barcode, the plate well 1E2.
_CODE = re.compile(r"0\d+|\d{16,}|\dE\d\d?")
_SAMPLE = 200


@dataclass(frozen=True, eq=False)
class Parsed:
    """What each of some distinct texts is."""

    values: Floats  # NaN for no number
    is_remark: Mask  # neither a number nor blank
    is_word: Mask  # a remark that is no missing marker or non-detect either
    is_code: Mask

    @classmethod
    def of(cls, texts: Sequence[str], decimal: str) -> "Parsed":
        values = np.array([parse_number(text, decimal) for text in texts], float)
        is_remark, is_word = np.zeros((2, len(texts)), bool)
        for place in np.flatnonzero(np.isnan(values)).tolist():
            is_remark[place], is_word[place] = bool(texts[place].strip()), is_stray(texts[place])
        return cls(values, is_remark, is_word, np.array([bool(_CODE.fullmatch(t)) for t in texts], bool))

    @property
    def is_number(self) -> Mask:
        return ~np.isnan(self.values)


def likely_mark(texts: Sequence[str], decimal: str) -> str:
    """The user's decimal mark, unless the texts show the other: 1.234 beside 12.5 is never a thousand."""
    other = "," if decimal == "." else "."
    if not any(other in text for text in texts):
        return decimal
    marks = {marks_of(text) for text in texts if parse_number(text) is not None}
    return other if other in marks and decimal not in marks else decimal


def is_stray(text: str) -> bool:
    """Whether a text that holds no number is out of place among numbers."""
    return bool(text.strip()) and meaning(text).kind == "word"


def reads_as_numbers(cells: Categorical, decimal: str, strictly: bool = False) -> bool:
    """Whether numbers are at least as many as words. `strictly` allows no word at all."""
    # A sample turns away a million labels without reading them all.
    filled = np.flatnonzero(cells.codes != cells.levels.index("")) if "" in cells.levels else slice(None)
    cells = cells.take(filled)
    numbers, words = _tally(cells.take(slice(None, None, len(cells) // _SAMPLE + 1)), decimal)
    if len(cells) >= _SAMPLE and words <= (0 if strictly else 3 * numbers):
        numbers, words = _tally(cells, decimal)
    return numbers > 0 and words <= (0 if strictly else numbers)


def could_name(table: Table, column: int) -> bool:
    """Whether a column holds text or whole numbers, as labels and groups do."""
    cells = table.cells(column)
    return isinstance(cells, Categorical) or not (np.floor(cells) < cells).any()


def as_numbers(column: Column, row_ids: Ints, decimal: str) -> Column:
    """A text column as numbers. Whatever is no number stays as a remark."""
    assert isinstance(column.cells, Categorical)
    cells = trimmed(column.cells)
    parsed = Parsed.of(cells.levels, likely_mark(cells.levels, decimal))
    remarked = np.flatnonzero(parsed.is_remark[cells.codes])
    remarks = cell_text_from(row_ids[remarked], cells.take(remarked))
    return replace(column, cells=parsed.values[cells.codes], cell_text=remarks)


def as_text(table: Table, column: int) -> Column:
    return replace(table.column(column), cells=table.texts(column), cell_text=NO_CELL_TEXT)


def as_measurements(table: Table, column: int, decimal: str) -> Column:
    """A text column as numbers, at the user's wish. Refuses one that holds mostly words."""
    converted = as_numbers(table.column(column), table.row_ids, decimal)
    assert not isinstance(converted.cells, Categorical)
    if not holds_numbers(converted.cells, converted.cell_text.texts):
        example = next(filter(is_stray, converted.cell_text.texts.levels))
        raise PcadeskError(
            f"“{table.names[column]}” cannot be a variable: it holds text, such as “{example}”, and only "
            "numbers can be analysed. As a group, it can colour the points."
        )
    return converted


def cell_text_from(row_ids: Ints, texts: Categorical) -> CellText:
    """CellText from row ids in any order."""
    return cell_text_of(row_ids, trimmed(texts))


def trimmed(cells: Categorical) -> Categorical:
    """The same cells, without the levels that none of them holds."""
    used, codes = np.unique(cells.codes, return_inverse=True)
    return Categorical(frozen(codes.astype(np.int32)), tuple(cells.levels[code] for code in used.tolist()))


def _tally(cells: Categorical, decimal: str) -> tuple[int, int]:
    """How many cells are numbers, and how many are words or codes."""
    cells = trimmed(cells)
    parsed = Parsed.of(cells.levels, decimal)
    numbers, words = parsed.is_number & ~parsed.is_code, parsed.is_word | parsed.is_code
    return int(cells.counts[numbers].sum()), int(cells.counts[words].sum())
