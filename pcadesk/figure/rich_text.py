"""Italics, subscripts and superscripts in the texts that the user types.

Only `parsed` reads tags, so a name from the data is never taken for markup. It puts a code after each
letter that is not upright. The codes are Unicode's noncharacters, which are reserved for a program's own
use, so the text is still a `str` that can be wrapped and shortened.
"""

import re
from html import escape
from itertools import groupby
from typing import NamedTuple

_TAG = re.compile(r"<(/?(?:i|sub|sup))>")
_FIRST_CODE = 0xFDD0
_CODES = re.compile("[\ufdd1-\ufdd5]")
_LETTER = re.compile("([^\ufdd1-\ufdd5])([\ufdd1-\ufdd5]?)")
_SHIFTS = ("", "sub", "sup")
_LONE_SPACE = 6  # upright like 0, but not joined to the letters after it
_LOOKALIKES = {
    "": {},
    "sub": str.maketrans("0123456789+-−", "₀₁₂₃₄₅₆₇₈₉₊₋₋"),
    "sup": str.maketrans("0123456789+-−", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻"),
}


class Run(NamedTuple):
    text: str
    italic: bool
    shift: str  # "sub", "sup" or ""

    @property
    def scale(self) -> float:
        return 0.7 if self.shift else 1.0

    @property
    def rise(self) -> float:
        """Of its baseline, in font sizes."""
        return {"sub": -0.18, "sup": 0.36}.get(self.shift, 0.0)


def parsed(typed: str) -> str:
    """From a text with <i>, <sub> and <sup>. Any other tag is literal, and &lt; is always “<”."""
    italic, shift, letters = False, "", list[str]()
    for place, piece in enumerate(_TAG.split(typed)):
        if place % 2 == 0:
            number = italic + 2 * _SHIFTS.index(shift)
            code = chr(_FIRST_CODE + number) if number else ""
            letters += [each if each.isspace() else each + code for each in piece.replace("&lt;", "<")]
        elif piece.endswith("i"):
            italic = piece == "i"
        else:
            shift = piece if piece in _SHIFTS else ""
    return "".join(letters)


def as_typed(literal: str) -> str:
    """What the user would type to get this very text."""
    return _TAG.sub(r"&lt;\1>", literal)


def is_rich(text: str) -> bool:
    return bool(_CODES.search(text))


def runs(text: str) -> list[Run]:
    """A space ends the run before it. After small letters it is a run of its own, to keep its full width."""
    if not is_rich(text):
        return [Run(text, False, "")]
    number, numbered = 0, []
    for letter, code in _LETTER.findall(text):
        if not letter.isspace():
            number = ord(code) - _FIRST_CODE if code else 0
        elif number > 1:
            number = _LONE_SPACE
        numbered.append((number, letter))
    return [
        Run("".join(letter for _, letter in same), bool(number % 2), _SHIFTS[number // 2 % 3])
        for number, same in groupby(numbered, key=lambda each: each[0])
    ]


def plain(text: str) -> str:
    """For places that take only plain text. Raised and lowered digits keep their look, as in CO₂."""
    return "".join(run.text.translate(_LOOKALIKES[run.shift]) for run in runs(text))


def as_html(text: str) -> str:
    def tagged(run: Run) -> str:
        inner = f"<i>{escape(run.text)}</i>" if run.italic else escape(run.text)
        return f"<{run.shift}>{inner}</{run.shift}>" if run.shift else inner

    return "".join(map(tagged, runs(text)))
