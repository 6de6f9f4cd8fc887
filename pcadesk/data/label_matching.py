"""Labels that name the same samples with more around them: `X.mzML Peak area` and `X.mzML`."""

import re
from collections.abc import Collection, Iterator
from itertools import accumulate, product

from pcadesk.base.labels import shared_ends

_MOST_CUTS = 12  # that are tried at each end


def loosely(label: str) -> str:
    """Without case, spaces and the zeros that a spreadsheet drops from 007."""
    label = " ".join(label.casefold().split())
    return (label.lstrip("0") or "0") if label.isdecimal() else label


def matching_labels(ours: Collection[str], theirs: Collection[str]) -> dict[str, str]:
    """For each of our loose labels that has one, theirs.

    If none are the same, one side may drop what all its labels share. If both did, `WT_1` would be `KO_1`.
    """
    ours, theirs = {*ours} - {""}, {*theirs} - {""}
    if same := ours & theirs:
        return {label: label for label in same}
    ways = [{label: core for label, core in cores.items() if core in theirs} for cores in _cores(ours)]
    ways += [{core: label for label, core in cores.items() if core in ours} for cores in _cores(theirs)]
    most = max(map(len, ways), default=0)
    best = [way for way in ways if len(way) == most]
    return best[0] if best and all(way == best[0] for way in best) else {}


def _cores(labels: set[str]) -> Iterator[dict[str, str]]:
    """Each way of cutting shared words, and folders, from the labels that leaves them all different."""
    files = {label: re.split(r"[/\\]", label)[-1] for label in labels}
    for names in ({label: label for label in labels}, files)[: 1 if labels == {*files.values()} else 2]:
        head, tail = shared_ends(names.values())
        for start, end in product(_cuts(head), _cuts(tail[::-1])):
            cores = {label: loosely(name[start : len(name) - end]) for label, name in names.items()}
            if len(set(cores.values())) == len(labels):
                yield cores


def _cuts(words: list[str]) -> list[int]:
    return [0, *list(accumulate(map(len, words)))[-_MOST_CUTS:]]
