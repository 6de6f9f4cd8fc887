"""Columns that look like numbers but name things: `007`, wells such as `3B`, doses such as `10 mg`."""

import re

import numpy as np

from pcadesk.base.arrays import Floats, Ints
from pcadesk.data.categorical import Categorical, Kind
from pcadesk.data.guessing import vocabulary
from pcadesk.data.parsing import units
from pcadesk.data.parsing.cells import Cells
from pcadesk.data.parsing.context import Context
from pcadesk.data.parsing.numbers import parse_number, tidy
from pcadesk.data.parsing.spelling import MAGNITUDE_LETTERS, MAGNITUDE_WORDS, Spelling, spelling

# Digits that may be a code, since as a number they would lose their zeros or their last places, or the
# well 1E2 would become 100.
CODE = re.compile(r"0\d+|\d{16,}|\d{1,3}E\d{1,2}")
LEADING = 5  # the columns in which a name alone can make numbers into ids

_SUFFIXED = re.compile(r"\d+[ ._/-]?[^\W\d]{1,3}\d?|\d+[_/-]\d+")
_WELL = re.compile(r"\d{1,3}[A-P]\d{1,2}")  # a plate, a row and a column
_SAMPLE = 300


def is_plainly_text(texts: Categorical) -> bool:
    """Whether a sample of a long column is nearly all different words, so that the rest need not be read."""
    if len(texts.levels) < _SAMPLE:
        return False
    sample = [tidy(text) for text in texts.take(slice(None, None, len(texts) // _SAMPLE + 1)).tolist()]
    sample = [text for text in sample if text]
    words = {text for text in sample if parse_number(text) is None and spelling(text).kind is Kind.WORD}
    return len(words) > 0.7 * len(sample) > 20


def are_labels(cells: Cells, context: Context) -> bool:
    """Whether the cells name rows or groups, although many of them hold a number."""
    are_names = _are_wells(cells, context) or _are_ids(cells, context)
    return are_names or _are_classes(cells) or _are_marked_labels(cells, context)


def _are_wells(cells: Cells, context: Context) -> bool:
    """`1E2` is a well beside `1F2`, or under a name such as `Well`. Otherwise it is a hundred."""
    if len(cells.rows) < np.count_nonzero(~np.isnan(cells.values[:1000])) or not len(cells.rows):
        return False
    if not _WELL.fullmatch(cells.texts[0]):
        return False
    written = cells.texts.take(slice(1000)).tolist()
    wells = [text for text in written if _WELL.fullmatch(text)]
    is_named = vocabulary.names_rows(context.name) or vocabulary.names_well(context.name)
    return len(wells) >= 0.8 * len(written) and (is_named or any("E" not in well for well in wells))


def _are_ids(cells: Cells, context: Context) -> bool:
    """`007`, `1, 2, 3a`, or samples `1.9, 1.10`."""
    has_words = not cells.kinds_present.isdisjoint((Kind.WORD, Kind.MARKED))
    if not has_words and context.position >= LEADING and len(cells.rows) == len(cells.others.rows):
        return False
    is_named = context.position < LEADING or has_words
    is_named = is_named and vocabulary.names_rows(context.name)
    levels = zip(cells.others.texts.levels, cells.spellings, strict=True)
    words = [level for level, found in levels if _could_label(found, is_named)]
    written = cells.texts.take(np.flatnonzero(~np.isnan(cells.values[cells.rows[:1000]]))).tolist()
    coded, is_first = sum(bool(CODE.fullmatch(text)) for text in written), context.position == 0
    if not words and not coded and not is_named:
        return False
    numbers = cells.values[np.isfinite(cells.values)]
    whole = bool(np.all(numbers == np.rint(numbers)))
    if is_named and (whole or is_first):
        return bool(words or coded or not whole or (len(cells.rows) and not len(numbers)))
    if coded and all(map(str.isdigit, written)) and (is_first or max(map(len, written)) > 2):
        return len(set(map(len, written))) == 1 or 2 * coded > len(written) or (is_first and coded > 1)
    return bool(words) and len(numbers) > 0 and _are_names(words, numbers, whole, is_first)


def _could_label(found: Spelling, is_named: bool) -> bool:
    is_lettered = found.is_attached and found.suffix.isalpha() and found.number.isdigit()
    return found.kind is Kind.WORD or (found.kind is Kind.MARKED and (is_named or is_lettered))


def _are_names(words: list[str], numbers: Floats, whole: bool, is_first: bool) -> bool:
    """Whether the words among these numbers are names, as `3a` or a `control` among doses, and not strays."""
    distinct = len(np.unique(numbers))
    if all(map(vocabulary.names_control, words)) and distinct <= len(numbers) / 2:
        return True
    rising = 2 < len(numbers) < 2 * distinct and _is_sorted(numbers)
    suffixed = all(map(_SUFFIXED.fullmatch, words))
    if is_first:
        return whole and (rising or (suffixed and distinct == len(numbers)))
    return whole and rising and suffixed and distinct > 5


def _are_classes(cells: Cells) -> bool:
    """`<50` and `>50`, `1+` and `2+`, or `0`, `1-19` and `20+`: limits with hardly a value among them."""
    if Kind.ABOVE not in cells.kinds_present or Kind.MARKED in cells.kinds_present:
        return False
    distinct = len(np.unique(cells.values[np.isfinite(cells.values)]))
    if distinct < 3 and Kind.WORD in cells.kinds_present:
        return True
    limits = sum(bool(found.number) for found in cells.spellings)
    return not distinct and (limits > 1 or Kind.BELOW in cells.kinds_present)


def _are_marked_labels(cells: Cells, context: Context) -> bool:
    """Whether a column that is largely numbers with marks is one of labels or groups."""
    if Kind.MARKED not in cells.kinds_present:
        return False
    codes = cells.others.texts.codes
    codes = codes[cells.kinds[codes] == Kind.MARKED]
    plain = cells.values[np.isfinite(cells.values)]
    has_non_detects = Kind.BELOW in cells.kinds_present and Kind.ABOVE not in cells.kinds_present
    if 3 * len(codes) < len(plain) or has_non_detects:
        return False
    sample = [cells.spellings[code] for code in codes[: 10 * _SAMPLE].tolist()]
    numbers = np.array([parse_number(found.number) for found in sample], float)
    suffixes = {found.suffix for found in sample} - {""}
    if len(np.unique(plain)) < 2 and _are_levels(np.bincount(codes), bool(suffixes) and not len(plain)):
        return True
    is_whole = all(found.number.isdigit() for found in sample)
    if len(codes) <= len(plain):
        capitals = {found.suffix for found in sample if found.is_attached and found.suffix.isupper()}
        return is_whole and len(capitals - MAGNITUDE_LETTERS.keys()) > 3  # courses such as 20, 20A and 91Z
    if context.position == 0 and _is_sorted(numbers) and (is_whole or bool(suffixes)):
        return True  # times such as 0 h, 2 h, 4 h
    return is_whole and _are_lettered(sample, numbers, suffixes, len(plain))


def _are_levels(counts: Ints, have_suffixes: bool) -> bool:
    """Whether texts with these counts are the few levels of a design, such as doses, and no measurements."""
    counts = counts[counts > 0]
    if len(counts) > counts.sum() / 2:
        return have_suffixes and len(counts) < 3  # too few to tell
    return len(counts) < 8 or (len(counts) < 20 and int(np.ptp(counts)) <= 1)


def _are_lettered(sample: list[Spelling], numbers: Floats, suffixes: set[str], plain: int) -> bool:
    """Whether whole numbers with marks are labels such as `12a` and `3B`, and not values such as `125 b`."""
    is_spaced = not any(found.is_attached and found.suffix for found in sample)
    is_clear = max(map(len, suffixes), default=0) > 1 or suffixes in ({"g"}, {"m"})
    if suffixes and all(map(units.is_unit, suffixes)) and (is_clear or (is_spaced and len(suffixes) == 1)):
        return False
    if suffixes & MAGNITUDE_WORDS.keys() or (suffixes & {"k", "K"} and suffixes <= MAGNITUDE_LETTERS.keys()):
        return False
    if not suffixes and plain > 1:  # ratings whose ends are named: 1 (bad), 2, 3, 4, 5 (good)
        return False
    distinct = np.unique(numbers)
    if (len(numbers) > 4 and _is_sorted(numbers)) or distinct[-1] <= 1.5 * len(distinct) + 2:
        return True  # they count up from 1, as seats, wells and stages do
    are_flags = all(suffix.islower() or suffix[0] == "J" for suffix in suffixes)
    return bool(suffixes) and int(is_spaced) + int(are_flags) + int(plain > 1) < 2


def _is_sorted(numbers: Floats) -> bool:
    return len(numbers) > 2 and bool(np.all(numbers[1:] >= numbers[:-1]))
