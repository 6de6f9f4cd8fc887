"""Finds a fitted table's columns among those of new rows, by name, and keeps the names in step."""

from collections import defaultdict, deque
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from pcadesk.base.arrays import Ints
from pcadesk.data.new_rows import with_blank_columns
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


def renamed_like(new_rows: Table, before: Table, after: Table) -> Table:
    """The new rows, with their columns renamed as the fitted table's were between `before` and `after`."""
    if after.names == before.names:
        return new_rows
    table, now = with_blank_columns(new_rows), after.columns_of(before.column_ids).tolist()
    pairs = zip(matching_columns(before.names, table).tolist(), before.names, now, strict=True)
    renames = {own: after.names[at] for own, old, at in pairs if min(own, at) >= 0 and after.names[at] != old}
    taken = set(renames.values())  # another column of that name must not pass for the renamed one
    names = [
        renames.get(own, f"{name} (other)" if name in taken else name) for own, name in enumerate(table.names)
    ]
    return replace(table, names=tuple(names)) if renames else new_rows
