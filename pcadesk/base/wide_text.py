"""Chinese text: how wide it is, and where its lines may break."""

from unicodedata import combining, east_asian_width

_CLOSING = "，。、；：？！）】》〉」』〕］｝”’…％%,.;:?!)]}"
_OPENING = "（【《〈「『〔［｛“‘([{"


def is_wide(letter: str) -> bool:
    return east_asian_width(letter) in ("W", "F")


def width_in_letters(text: str) -> int:
    """As a terminal shows it: a Chinese character is as wide as two Latin letters."""
    return len(text) if text.isascii() else sum(1 + is_wide(each) for each in text if not combining(each))


def may_break(before: str, after: str) -> bool:
    """At a space, or beside a Chinese character, but never between punctuation and what it belongs to."""
    return after == " " or ((is_wide(before) or is_wide(after)) and not is_bound(before, after))


def is_bound(before: str, after: str) -> bool:
    return before in _OPENING or after in _CLOSING
