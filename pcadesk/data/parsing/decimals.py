"""Which mark is the decimal one in a column, for the numbers such as `1,234` that can be read both ways."""

import re
from collections.abc import Sequence

import numpy as np

from pcadesk.base.arrays import Floats, Ints
from pcadesk.data.parsing.numbers import marks_of, parse_number

# What a number's text shows: nothing, that one mark is the decimal one, or a mark that could be either kind.
SILENT, POINT, COMMA, EITHER_POINT, EITHER_COMMA = range(5)

_SURELY_POINT = re.compile(r"-?(?:0\.\d+|\d+\.(?:\d\d?|\d{4,}))")
_SURELY_COMMA = re.compile(_SURELY_POINT.pattern.replace(r"\.", ","))
_THREE_PLACES = re.compile(r"-?[1-9][0-9]{0,2}[.,][0-9]{3}")  # the commonest that can be read both ways


def evidence_of(number: str) -> int:
    if _SURELY_POINT.fullmatch(number):
        return POINT
    if _THREE_PLACES.fullmatch(number):
        return EITHER_POINT if "." in number else EITHER_COMMA
    if _SURELY_COMMA.fullmatch(number):
        return COMMA
    if number.isascii() and "." not in number and "," not in number:
        return SILENT
    if (marks := marks_of(number)) != ".,":
        return {".": POINT, ",": COMMA}.get(marks, SILENT)
    point, comma = parse_number(number, "."), parse_number(number, ",")
    if point == comma:
        return SILENT
    return EITHER_POINT if abs(point or 0) < abs(comma or 0) else EITHER_COMMA


def proven_mark(counts: Ints | Floats) -> str:
    """The mark that these counts of evidence prove, or "". One typing error does not outvote a column."""
    mark, votes = (",", counts[COMMA]) if counts[COMMA] > counts[POINT] else (".", counts[POINT])
    against = counts[EITHER_POINT if mark == "," else EITHER_COMMA]
    return mark if votes >= max(1, against) or votes > max(1, against / 50) else ""


def likely_mark(texts: Sequence[str], decimal: str, counts: Ints | None = None) -> str:
    """`decimal`, unless the texts, each `counts` times, show the other: 1.234 beside 12.5 is no thousand."""
    if not any(other_mark(decimal) in text for text in texts):
        return decimal
    found = [evidence_of(text) if parse_number(text) is not None else SILENT for text in texts]
    return proven_mark(np.bincount(found, counts, minlength=5)) or decimal


def other_mark(decimal: str) -> str:
    return "," if decimal == "." else "."


def are_slips(count: int, column: Floats) -> bool:
    """Whether the `count` cells read as thousands stand alone among values such as 1.5, as wrong marks do."""
    sizes = np.abs(column)
    is_alone = 0 < count <= 2 and np.sum(sizes >= 100) == count
    return bool(is_alone and np.sum(sizes[sizes < 100] % 1 > 0) > 2 * count)
