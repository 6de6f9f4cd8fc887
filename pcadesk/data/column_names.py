"""Finds a fitted table's columns among those of new rows, by name."""

from collections import defaultdict, deque
from collections.abc import Sequence

import numpy as np

from pcadesk.base.arrays import Ints
from pcadesk.base.errors import PcadeskError
from pcadesk.base.translation import tr_count
from pcadesk.base.words import quoted
from pcadesk.data.parsing.numbers import parse_number
from pcadesk.data.table import Table


def matching_columns(names: Sequence[str], table: Table) -> Ints:
    """The table's column for each name, or −1. Case and spacing count only to tell names apart."""
    exact = set(names) & set(table.names)

    def key(name: str) -> str:
        if name in exact:
            return name
        number = parse_number(name)  # one program's wavelength 900 is another's 900.0
        return " ".join(name.casefold().split()) if number is None else f"\0{number}"

    waiting: dict[str, deque[int]] = defaultdict(deque)  # a name that comes twice is matched in order
    for column, name in enumerate(table.names):
        waiting[key(name)].append(column)
    return np.array([queue.popleft() if (queue := waiting[key(name)]) else -1 for name in names], np.int64)


def refuse_absent(absent: Sequence[str]) -> None:
    """Raises if new rows lack any of the columns that a model needs."""
    if absent:
        raise PcadeskError(
            tr_count(
                "The new rows lack {count:,} column that the model needs: {names}.",
                "The new rows lack {count:,} columns that the model needs: {names}.",
                len(absent),
                names=quoted(absent),
            )
        )
