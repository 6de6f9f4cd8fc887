"""What one answer says by itself: of which quality it speaks, and how strongly."""

import re
from collections.abc import Iterable
from functools import cache, lru_cache
from math import prod
from typing import NamedTuple

from pcadesk.data.answers import lexicon
from pcadesk.data.answers.lexicon import ANY, answer_key

_LETTER = re.compile(r"^[A-G][.)、．:] ?(?=\w)")  # of a choice, as in `A. Agree`
_WORDS = r"(?P<words>[^\W\d].*?)"
_NUMBERED = (
    re.compile(rf"[(\[]?(?P<number>[+-]?\d{{1,2}})[)\]分]?(?:[\s=.:,、．：(（–—-]*{_WORDS}[)）]?)?"),
    re.compile(rf"{_WORDS} ?(?:[(（\[]|[=:–-] ?)(?P<number>-?\d{{1,2}})分?[)）\]]?"),
)


class Meaning(NamedTuple):
    family: str  # one of the lexicon's, or else the word that the modifiers describe: "familiar"
    strength: float


def numbered(answer: str) -> tuple[int | None, str]:
    """The number and the words of `1 - Never` or `Always (5)`. Either may be absent."""
    for pattern in _NUMBERED:
        if parts := pattern.fullmatch(answer):
            return int(parts["number"]), parts["words"] or ""
    return None, _LETTER.sub("", answer)


def is_no_answer(answer: str) -> bool:
    """`Don't know`, `Not applicable (8)` and a blank."""
    number, words = numbered(answer)
    if number is not None and not words:
        return False
    key = answer_key(words).removeprefix("i ")
    return key in lexicon.NO_ANSWERS or key.startswith(lexicon.NO_ANSWER_OPENINGS)


def is_unsure(answer: str) -> bool:
    return answer_key(numbered(answer)[1]) in lexicon.UNSURE


@lru_cache(maxsize=4096)
def meaning(answer: str) -> Meaning:
    answer = re.sub(r"(?<=[^\d ]) ?[(（].*", "", answer)  # without an explanation in brackets
    if rate := _times_a_year(answer_key(answer)):
        return Meaning("rate", rate)
    key = answer_key(numbered(answer)[1])
    if key in lexicon.UNSURE or lexicon.NEITHER.fullmatch(key):
        return Meaning(ANY, 0)
    if key in lexicon.QUALITIES:
        return Meaning(*lexicon.QUALITIES[key])
    parts = _modifiers().split(key)
    quality = " ".join("".join(parts[::2]).split())
    family, strength = lexicon.QUALITIES.get(quality, (quality, 1))
    return Meaning(family, strength * prod(lexicon.MODIFIERS[modifier] for modifier in parts[1::2]))


def _times_a_year(key: str) -> float:
    """Of `Weekly`, `2-3 times a month` or `Less than once a year`, and 0 for any other answer."""
    if key in lexicon.QUALITIES or len(periods := _periods().findall(key)) != 1:
        return 0
    counts = [lexicon.TIMES[word] for word in _times().findall(key)]
    numbers = [int(digits) for digits in re.findall(r"\d{1,2}", key)]
    if not (counts or key in lexicon.PERIODS or re.search("times|veces|vezes|fois|mal|kali|次|回", key)):
        return 0
    count = sum(numbers) / len(numbers) if numbers else max(counts, default=1)
    is_interval = key.startswith(("every", "once every"))  # not shown; as in every 2 weeks
    shift = 0.7 if re.search("less|menos|moins|weniger|реже", key) else 1.2 if "more" in key else 1
    return lexicon.PERIODS[periods[0]] * shift * (1 / count if is_interval and count else count)


def _any_of(phrases: Iterable[str]) -> re.Pattern[str]:
    """The longest first. Chinese and Japanese put no spaces between their words."""
    ordered = sorted(phrases, key=len, reverse=True)
    either = (re.escape(p) if p[0] > "\u2e80" else rf"\b{re.escape(p)}\b" for p in ordered)
    return re.compile(f"({'|'.join(either)})")


@cache
def _modifiers() -> re.Pattern[str]:
    return _any_of(lexicon.MODIFIERS)


@cache
def _periods() -> re.Pattern[str]:
    return _any_of(lexicon.PERIODS)


@cache
def _times() -> re.Pattern[str]:
    return _any_of(lexicon.TIMES)
