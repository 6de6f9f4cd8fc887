"""Keeps a spreadsheet from taking text for a formula, in text files and on the clipboard."""

import re

# Apostrophes in front count too, so that every text has one guarded form, and comes back as it was.
_FORMULA = re.compile(r"'*\s*[=+\-@].", re.DOTALL)
_NUMBER = re.compile(r"[+-](\d+[.,]?\d*|[.,]\d+)([eE][+-]?\d+)?%?")


def guarded(text: str) -> str:
    """With an apostrophe in front of `=1+1`, `@x` or `-a`. `-5` and a lone `-` are left alone."""
    return "'" + text if _is_formula(text) else text


def unguarded(text: str) -> str:
    """The inverse of `guarded`."""
    return text[1:] if text.startswith("'") and _is_formula(text[1:]) else text


def _is_formula(text: str) -> bool:
    return bool(_FORMULA.match(text)) and not _NUMBER.fullmatch(text)
