"""Long labels that are shown together: they lose what they share, and keep what tells them apart."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from itertools import takewhile

from pcadesk.base.words import shortened

_WORD = re.compile(r"[^\W_\u2e80-\ud7af]+(?:\.\d+)?|.", re.DOTALL)  # each Chinese character counts as one
_SHORTEST_CUT = 4  # characters that are worth an ellipsis
_NEIGHBOURS = 500
_SEPARATORS = " …_-–—.,:;/\\[]、：，"


def shared_ends(labels: Iterable[str]) -> tuple[list[str], list[str]]:
    """The words and marks that all the labels begin with, and those that they end with."""
    words = [_WORD.findall(label) for label in set(labels)]
    if len(words) < 2:
        return [], []
    room = min(map(len, words)) - 1  # something is left of each
    head = _shared_start(words)[: max(room, 0)]
    tail = _shared_start([own[::-1] for own in words])[: max(room - len(head), 0)]
    return head, tail[::-1]


def _shared_start(words: list[list[str]]) -> list[str]:
    pairs = zip(min(words), max(words), strict=False)
    return [word for word, _ in takewhile(lambda pair: pair[0] == pair[1], pairs)]


def shortened_apart(labels: Iterable[str], most: int) -> list[str]:
    """Each on one line of at most `most` characters."""
    return [shortened(label, most) for label in told_apart(labels, most)]


def told_apart_at(labels: tuple[str, ...], place: int, most: int) -> str:
    """One of `told_apart`, for a header that is painted a section at a time. Only neighbours are compared."""
    start = place - place % _NEIGHBOURS
    return _told_apart(labels[start : start + _NEIGHBOURS], most)[place - start]


@lru_cache(maxsize=16)
def _told_apart(labels: tuple[str, ...], most: int) -> list[str]:
    return told_apart(labels, most)


def told_apart(labels: Iterable[str], most: int) -> list[str]:
    """Without what they share, if any has more than `most` characters. They may still be longer than that."""
    labels = [" ".join(label.split()) for label in labels]
    if max(map(len, labels), default=0) <= most:
        return labels
    cores = _without_shared(labels)
    # The questions of one block begin alike, and some labels differ only in the middle.
    for look in (lambda core: core[: most // 2], lambda core: shortened(core, most)):
        groups = _alike([core for core in set(cores.values()) if len(core) > most], look)
        rests = {core: rest for group in groups for core, rest in _without_shared(group, most // 4).items()}
        cores = {label: rests.get(core, core) for label, core in cores.items()}
    return [cores[label] for label in labels]


def _alike(texts: Iterable[str], look: Callable[[str], str]) -> list[list[str]]:
    groups = defaultdict(list)
    for text in texts:
        groups[look(text)].append(text)
    return [group for group in groups.values() if len(group) > 1]


def _without_shared(labels: Sequence[str], kept: int = 0) -> dict[str, str]:
    """An ellipsis stands for each shared end. The words within about `kept` characters stay."""
    head, tail = (len("".join(words)) for words in shared_ends(labels))
    head, tail = head if head - kept >= _SHORTEST_CUT else 0, tail if tail >= _SHORTEST_CUT else 0

    return {label: _core(label, head, tail, kept) for label in labels}


def _core(label: str, head: int, tail: int, kept: int) -> str:
    middle = label[head : len(label) - tail].strip(_SEPARATORS)
    if not middle or not (head or tail):  # a question beside its own "Other" has nothing of its own
        return label
    if not head:
        return f"{label[: len(label) - tail].rstrip(_SEPARATORS)}…"
    middle += "]" * (middle.count("[") - middle.count("]"))
    first, space, _ = label[: min(2 * kept + 1, head)].partition(" ")
    opening = label[: kept + 1].rpartition(" ")[0] or (first if space else label[:kept])
    return f"{opening.rstrip(_SEPARATORS)}…{middle}{'…' if tail else ''}"
