"""Finds text that Excel would turn into a number or a date when it opens a text file."""

import re
from collections.abc import Iterator, Sequence

from pcadesk.data.categorical import Categorical
from pcadesk.data.table import Table
from pcadesk.data.text_array import TextArray

_MONTH = (
    "(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?"
    "|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)"
)
_FORMS = (
    r"0[0-9]+",  # 007 loses its zeros
    r"[0-9]{12,}",  # a bar code is shown, and saved again, as 1.23457E+11
    r"[0-9]+e[+-]?[0-9]{1,3}",  # the well 1E3 and the clone 2310009E13
    r"[0-9]+\.[0-9]*0",  # the item 1.10 becomes 1.1
    r"[0-9]{1,2}[-/](?:[0-9]{1,2}|[0-9]{4})|[0-9]{4}[-/][0-9]{1,2}",  # 1-2 and 2024-01 become dates
    r"[0-9]{1,2}[-/][0-9]{1,2}[-/][0-9]{1,2}",
    rf"{_MONTH}[-/ ]?[0-9]{{1,4}}|[0-9]{{1,2}}[-/ ]?{_MONTH}",  # and so do the genes SEPT2 and MARCH1
    r"[0-9]{1,2}:[0-9]{1,2}|[0-9]{1,2} [ap]m?",  # the fatty acid 18:1 becomes a time
)
_CHANGED = f"(?i)^(?:{'|'.join(_FORMS)})$"
_MOST_TEXTS = 300_000  # that are looked at, since the window waits for the answer


def changed_by_excel(table: Table) -> str:
    """The first such name or label, or "" if there is none."""
    left = _MOST_TEXTS
    for texts in _runs_of_text(table):
        if found := _first_changed(texts, left):
            return found
        if (left := left - len(texts)) <= 0:
            break
    return ""


def _runs_of_text(table: Table) -> Iterator[Sequence[str]]:
    # A name such as the wavelength 400.0 is a number, and loses nothing.
    yield [name for name in table.names if "." not in name]
    for store in table.stores:
        if isinstance(store, Categorical):
            yield store.levels
    if table.annotations:
        yield from _runs_of_text(table.annotations)


def _first_changed(texts: Sequence[str], most: int) -> str:
    if isinstance(texts, TextArray):
        series = texts.series.head(most)
        return str(series.filter(series.str.contains(_CHANGED)).first() or "")
    return next(filter(re.compile(_CHANGED).fullmatch, texts[:most]), "")
