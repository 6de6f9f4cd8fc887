"""Users' names as a plot writes them."""

import re
from collections import Counter
from collections.abc import Iterable

from pcadesk.base.labels import shortened_apart
from pcadesk.base.translation import shown

_LONG_NUMBER = re.compile(r"-?\d{1,6}\.\d{5,}")
_RANK = re.compile(r"(?:^|[;|]) ?[dkpcofgs]__?([^;|]+)")  # of a lineage, as in "k__Bacteria|p__Firmicutes"
_FEWEST_RANKS = 3


def plot_names(names: Iterable[str], most: int) -> list[str]:
    """Each of at most `most` characters, and different from the others wherever it was."""
    whole = [shown(name) for name in names]
    concise = {name: _concise(name) for name in whole}
    uses = Counter(concise.values())
    return shortened_apart([concise[name] if uses[concise[name]] == 1 else name for name in whole], most)


def _concise(name: str) -> str:
    """A position in a spectrum has six digits, and a lineage its lowest named rank."""
    if _LONG_NUMBER.fullmatch(name):
        return f"{float(name):.6g}"
    ranks = [rank for rank in _RANK.finditer(name) if rank[1].strip("_ ")]
    if len(ranks) < _FEWEST_RANKS:
        return name
    is_epithet = ranks[-1][0].lstrip(";| ")[0] == "s" and ranks[-1][1][0].islower()
    return " ".join(rank[1].strip() for rank in ranks[-1 - is_epithet :])
