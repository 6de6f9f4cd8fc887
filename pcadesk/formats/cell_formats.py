"""Cells whose value only their whole column tells: `12.5 mg`, `4.1 ± 0.2`, `(1,200)`, `-999`."""

import re

import numpy as np

from pcadesk.base.arrays import Floats, Ints
from pcadesk.data.categorical import Categorical, CellText
from pcadesk.data.guessing import vocabulary
from pcadesk.data.parsing.numbers import GAP_CODES, cell_text_of, parse_number
from pcadesk.data.table import number_text

_FOLLOWED = re.compile(r"([^\sa-zA-Z°µμ]*\d) ?([^\d\s].*)")
_LETTERS = r"(?:[a-hA-Hᵃ-ᵍ]{1,4}|\*{1,3})"  # of significance
_QUALIFIED = re.compile(rf"([-−]?[\d.,]+) ?(?:±|\+/-) ?[\d.,]+ ?{_LETTERS}?|([-−]?\d+[.,]\d+) ?{_LETTERS}")
_THOUSANDS = re.compile(r"\(?[1-9]\d{0,2}[,.' \xa0]\d{3}")


def revalue(
    values: Floats, rows: Ints, others: Categorical, written: Categorical, decimal: str
) -> tuple[str, str]:
    """Give values to the `others` at `rows`. Returns their unit, and the id of a notice if one is due."""
    unit, notice = _shared_unit(others.levels, len(values)), ""
    if unit:
        numbers = [part[1] if (part := _FOLLOWED.fullmatch(level)) else "" for level in others.levels]
    elif _are_qualified(others.levels, len(values)):
        parts = map(_QUALIFIED.fullmatch, others.levels)
        numbers, notice = [part[1] or part[2] if part else "" for part in parts], "qualified"
    elif numbers := _owed(values, others.levels, written, decimal):
        notice = "owed"
    else:
        return "", ""
    if any("," in text and "." not in text and text[-4:-3] != "," for text in numbers):
        decimal = ","
    values[rows] = np.array([parse_number(text, decimal) for text in numbers], float)[others.codes]
    return unit, notice


def _are_many(levels: tuple[str, ...], rows: int, pattern: re.Pattern[str]) -> bool:
    """A few doses, such as `5 mg` and `10 mg`, stay groups."""
    return len(levels) >= max(3, min(20, rows / 2)) and any(map(pattern.fullmatch, levels[:3]))


def _shared_unit(levels: tuple[str, ...], rows: int) -> str:
    if not _are_many(levels, rows, _FOLLOWED):
        return ""
    unit, *more = {part[2] for part in map(_FOLLOWED.fullmatch, levels) if part}
    return unit if not more and vocabulary.is_unit(unit) and not (unit.isupper() and len(unit) == 1) else ""


def _are_qualified(levels: tuple[str, ...], rows: int) -> bool:
    if not _are_many(levels, rows, _QUALIFIED):
        return False
    return sum(bool(_QUALIFIED.fullmatch(level)) for level in levels) >= 0.7 * len(levels)


def _owed(values: Floats, levels: tuple[str, ...], written: Categorical, decimal: str) -> list[str]:
    """Brackets are an accountant's minus among amounts with thousands marks and no other minus."""
    if not any(level[0] + level[-1] == "()" for level in levels[:1000]) or np.any(values < 0):
        return []
    amounts = [text.strip("()") for text in written.take(slice(1000)).tolist() if _THOUSANDS.match(text)]
    numbers = [f"-{level[1:-1]}" if level[0] + level[-1] == "()" else "" for level in levels]
    is_money = any((parse_number(text, decimal) or 0) >= 1000 for text in amounts)
    return numbers if is_money and any(parse_number(text, decimal) for text in numbers) else []


def gap_codes(values: Floats) -> dict[int, float]:
    """The columns whose least value is a logger's code for a gap, far below all their others."""
    least = np.fmin.reduce(values, axis=0)
    found = {column: float(least[column]) for column in np.flatnonzero(np.isin(least, GAP_CODES)).tolist()}
    return {column: code for column, code in found.items() if _is_far_below(code, values[:, column])}


def _is_far_below(code: float, values: Floats) -> bool:
    """A handful of values cannot show what is far."""
    others = values[values > code]
    return len(others) >= 10 and bool(others.min() > code / 10)


def without_code(values: Floats, rows: Ints, others: Categorical, code: float) -> CellText:
    """Clear the code from `values`, and keep it as a remark beside the `others`."""
    coded = np.flatnonzero(values == code)
    values[coded] = np.nan
    every = np.r_[rows, coded].astype(np.int64)
    order = np.argsort(every)
    texts = Categorical.of(others.tolist() + [number_text(code)] * len(coded))
    return cell_text_of(every[order], texts.take(order))
