"""Users' names as a plot writes them."""

import re
from collections import Counter
from collections.abc import Iterable

from pcadesk.base.labels import shortened_apart
from pcadesk.base.translation import shown

_LONG_NUMBER = re.compile(r"-?\d{1,6}\.\d{5,}")
_RANK = re.compile(r"(?:^|[;|]) *([dkpcofgst])__([^;|]*[^;|_ ])")  # as in "k__Bacteria|p__Firmicutes"


def plot_names(names: Iterable[str], most: int) -> list[str]:
    """Each of at most `most` characters, and different from the others wherever it was."""
    whole = [shown(name) for name in names]
    concise = {name: _concise(name) for name in whole}
    uses = Counter(concise.values())
    return bare(
        shortened_apart([concise[name] if uses[concise[name]] == 1 else name for name in whole], most)
    )


def bare(names: list[str]) -> list[str]:
    """Without an ellipsis that they all begin or end with."""
    if len(names) > 1 and all(name.startswith("…") for name in names):
        names = [name[1:] or name for name in names]
    if len(names) > 1 and all(name.endswith("…") for name in names):
        names = [name[:-1] or name for name in names]
    return names


def _concise(name: str) -> str:
    """A position in a spectrum has six digits, and a lineage its lowest named rank."""
    if _LONG_NUMBER.fullmatch(name):
        return f"{float(name):.6g}"
    if len(ranks := _RANK.findall(name)) < 2:
        return name
    rank, lowest = ranks[-1]
    needs_parent = rank == "t" or (rank == "s" and lowest[0].islower())  # a strain, or a species' epithet
    return f"{ranks[-2][1]} {lowest}" if needs_parent else str(lowest)
