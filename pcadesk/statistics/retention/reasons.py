"""Why so many components are kept. A project saves the English, which is worded anew in any language."""

import re

from pcadesk.base.translation import Keyword, keyword

CHOSEN = keyword("as chosen")
ABOVE_ONE = keyword("the number with an eigenvalue above 1")
ABOVE_MEAN = keyword("the number with an eigenvalue above the mean")
CLEAR = keyword("the number that stands clearly above the noise")
ABOVE_NOISE = keyword("the number above the noise")
ONLY_FIRST = keyword("enough for a plot, though only the first stands above the noise")
NONE_ABOVE = keyword("enough for a plot, though none stands above the noise")
_FIXED = (CHOSEN, ABOVE_ONE, ABOVE_MEAN, CLEAR, ABOVE_NOISE, ONLY_FIRST, NONE_ABOVE)
_NUMBER = re.compile(r"\d[\d.]*")


def reaching(percent: str) -> Keyword:
    return keyword("the fewest that reach {percent}% of the variance", percent=percent)


def short_of(percent: str, count: str) -> Keyword:
    return keyword(
        "the number above the noise ({percent}% of the variance would take {count})",
        percent=percent,
        count=count,
    )


def in_trial(reason: str) -> Keyword:
    return keyword("{reason}, in a first fit to the most typical rows", reason=reason)


def worded(english: str) -> str:
    """In the user's language. A reason that only another version gives stays as it was saved."""
    percent, count, *_ = *_NUMBER.findall(english), "", ""
    reasons = [*_FIXED, reaching(percent), short_of(percent, count)]
    return next((each.translated for each in [*reasons, *map(in_trial, reasons)] if each == english), english)
