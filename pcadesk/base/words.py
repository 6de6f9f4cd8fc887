"""Lists and numbers as they are written in sentences and labels."""

import re
from collections.abc import Iterable, Sequence

from pcadesk.base.translation import tr, tr_as

MOST_LISTED = 5  # items that a sentence names, and so all that a notice need hold
_SPACE_AFTER_STOP = re.compile("(?<=[。？！]) ")  # a full-width stop has its own space


def listed(items: Sequence[str], total: int | None = None, most: int = MOST_LISTED) -> str:
    """`a, b and c`, or `a, b and 7 more`. `total` is the full count when `items` holds only the first."""
    shown = list(items[:most])
    rest = (len(items) if total is None else total) - len(shown)
    if rest > 0:
        return (
            tr("{items} and {count:,} more", items=with_commas(shown), count=rest) if shown else f"{rest:,}"
        )
    if len(shown) < 2:
        return "".join(shown)
    return tr("{items} and {last}", items=with_commas(shown[:-1]), last=shown[-1])


def with_commas(items: Iterable[str]) -> str:
    return tr_as("between the items of a list", ", ").join(items)


def quoted(names: Sequence[str], total: int | None = None, most: int = MOST_LISTED) -> str:
    """The same list for users' own names, each in quotation marks."""
    return listed(
        [tr("“{name}”", name=name) for name in names[:most]], len(names) if total is None else total, most
    )


def percent(share: float) -> str:
    """`36.2%`. A share that is not nothing is never rounded to nothing."""
    return "<0.1%" if 0 < share < 0.0005 else f"{100 * share:.1f}%"


def rounds_up_to_all(share: float, count: int, rank: int) -> bool:
    """Whether the share of `count` components would read as 100.0% although some are left out."""
    return share >= 0.9995 and count < rank


def shortened(text: str, most: int) -> str:
    """One line of at most `most` characters. The middle goes, since long names often differ at the end."""
    text = " ".join(text.split())
    if len(text) <= most:
        return text
    tail = (most - 1) // 3
    return text[: most - 1 - tail] + "…" + text[len(text) - tail :]


def sentences(*parts: str) -> str:
    """Those that are not empty, as one paragraph."""
    return _SPACE_AFTER_STOP.sub("", " ".join(filter(None, parts)))
