"""Tidies the texts of a file and reads their numbers, sparing Python the labels that plainly need neither."""

import re
from collections.abc import Sequence

import numpy as np

from pcadesk.base.arrays import Floats, Mask
from pcadesk.data.parsing.numbers import parse_number, tidy
from pcadesk.data.text_array import TextArray, Texts, picked
from pcadesk.formats.guard import unguarded

# Printable ASCII with no outer space, which starts as a word, a date or a time does.
_LABEL = r"^(?:[A-Za-z]|[0-9]+(?::|[-/][0-9]+[-/])[0-9])(?:[ -~]*[!-~])?$"
_MAY_BE_NUMBER = r"^(?i:inf)|^[A-Z]{1,2}\$|^(?:[A-Z]{3}|kr\.?) "  # an infinity, or money
_COMMON = re.compile(r"-?[0-9]++\.?+[0-9]*+").fullmatch  # most cells of most files


def tidied(texts: Texts, guarded: bool) -> tuple[Texts, Floats, Mask]:
    """The texts tidied, the number that each shows or NaN, and which are not blank.

    `guarded` texts lose their formula guard.
    """
    if not isinstance(texts, TextArray):
        texts = tuple(map(tidy, texts))
        if guarded:
            texts = tuple([unguarded(text) if text[:1] == "'" else text for text in texts])
        return texts, unsettled_numbers(texts), np.array([*map(bool, texts)], bool)
    numbers, written = np.full(len(texts), np.nan), np.ones(len(texts), bool)
    others = np.flatnonzero(~texts.matching(_LABEL) | texts.matching(_MAY_BE_NUMBER))
    if 2 * len(others) > len(texts):
        return tidied(tuple(texts), guarded)
    if len(others):
        mended, numbers[others], written[others] = tidied(tuple(picked(texts, others)), guarded)
        texts = TextArray(texts.series.clone().scatter(others, list(mended)))
    return texts, numbers, written


def unsettled_numbers(texts: Sequence[str]) -> Floats:
    """Until the decimal mark is settled, `1,234` and `1.234` both have the value 1.234."""
    numbers = [
        float(text) if _COMMON(text) else parse_number(text, "," if "," in text else ".") for text in texts
    ]
    return np.array(numbers, float)
