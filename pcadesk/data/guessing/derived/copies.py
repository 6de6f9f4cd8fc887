"""Columns that repeat another in a different form: reversed, rescaled, logged, squared or ranked."""

import re

import numpy as np

from pcadesk.base.arrays import Floats
from pcadesk.data.guessing.head_words import has_rank_word
from pcadesk.data.table import Table

_ROWS, _FEWEST_RANKED = 200, 50  # that are compared; and that show ranks under any name
_FEWEST_RESPONDENTS = 20
_RECODED = r"(?:reversed?|recoded?|rev|rec|inv|ln|log(?:2|10)?|sqrt|squared|sq|norm|scaled|cent[er]*d|[rz])"
_MARKS = [  # that a copy's name adds to its original's
    re.compile(pattern)
    for pattern in (
        rf"^{_RECODED}[ _.(]?|\)$",
        "^[lr]",
        rf"(?:[ _.]?{_RECODED}|\^2|²|(?<=[a-z]{3})2)$",
        "(?<=..)_[a-z]{1,3}$",
    )
]


def recoded_copies(table: Table, columns: list[int]) -> list[int]:
    """Those that are named after their originals: `Q7r`, `Zheight`, `log(Zn)` and `agesq`."""
    by_name = {table.names[column].casefold(): column for column in columns}
    pairs = ((column, by_name.get(form)) for name, column in by_name.items() for form in _originals(name))
    return [copy for copy, original in pairs if original is not None and _is_recoded(table, copy, original)]


def _originals(name: str) -> set[str]:
    return {mark.sub("", name) for mark in _MARKS} - {name}


def _is_recoded(table: Table, copy: int, original: int) -> bool:
    cells = np.column_stack([table.numbers(column)[:_ROWS] for column in (copy, original)])
    own, source = cells[(np.abs(cells) < 1e50).all(axis=1)].T
    if len(own) < 8 or np.count_nonzero(own != np.median(own)) < 3:  # rare counts agree by chance
        return False
    forms = (source, np.log(source), np.log1p(source), source**2, np.sqrt(source))
    return any(_is_rescaled(own, form) for form in forms)


def _is_rescaled(own: Floats, source: Floats) -> bool:
    """One wild row makes any two columns correlate, and two energies may differ only in their last digits."""
    if not abs(np.corrcoef(own, source)[0, 1]) > 0.99999:
        return False
    slope = np.cov(own, source)[0, 1] / np.var(source, ddof=1)
    misses = np.abs((rest := own - slope * source) - np.median(rest))
    usual = np.median(np.abs(own - np.median(own))) or own.std()
    return bool(np.median(misses) < (1e-6 if abs(slope - 1) < 1e-3 else 0.01) * usual)


def ranks_of_neighbours(table: Table, columns: list[int]) -> list[int]:
    """`Rank of income` beside `Income`. Under another name, it has to use nearly every place."""

    def may_rank(column: int) -> bool:
        own = table.numbers(column)[:_ROWS]
        if has_rank_word(table.names[column]):
            return True
        if len(own) < _FEWEST_RANKED or own[0] % 1 or np.any(own % 1) or np.all(np.diff(own) > 0):
            return False
        are_places = own.min() >= 1 and own.max() <= 1.1 * table.n_rows
        return bool(are_places) and len(np.unique(table.numbers(column))) > 0.9 * table.n_rows

    def ranks(column: int, other: int) -> bool:
        own, values = (table.numbers(each)[:_ROWS] for each in (column, other))
        steps = np.diff(own[np.argsort(values)])[np.diff(np.sort(values)) > 0]
        is_in_order = len(steps) > 8 and max(np.mean(steps >= 0), np.mean(steps <= 0)) > 0.95
        return bool(is_in_order) and not may_rank(other)

    suspects = ((column, columns[max(at - 2, 0) : at + 2]) for at, column in enumerate(columns))
    return [c for c, near in suspects if may_rank(c) and any(ranks(c, other) for other in near)]


def copies_of_codes(table: Table, columns: list[int], codes: list[int]) -> list[int]:
    """An id that a merge of two tables has left a second time, under another name."""
    if not (known := {table.numbers(column)[:_ROWS].tobytes() for column in codes}):
        return []
    are_copies = (c for c in columns if table.numbers(c)[:_ROWS].tobytes() in known)
    return [column for column in are_copies if len(np.unique(table.numbers(column)[:_ROWS])) > 8]


def repeated_items(table: Table, columns: list[int]) -> list[int]:
    """Ratings that repeat or reverse some with shorter names, as when questions were also saved as codes."""
    seen, found = set[bytes](), []
    for column in sorted(columns, key=lambda column: len(table.names[column])):
        values = table.numbers(column)[:_ROWS]
        if len(values) and values[0] % 1 > 0:  # which spares most measurements the rest
            continue
        known = values[np.isfinite(values)]
        if len(known) < _FEWEST_RESPONDENTS or np.any(known[:8] % 1) or not 2 <= np.ptp(known) <= 10:
            continue
        forms = [np.nan_to_num(np.abs(values - end), nan=-1).tobytes() for end in (known.min(), known.max())]
        is_telling = np.count_nonzero(known != np.median(known)) > 10  # rare counts agree by chance
        found += [column] if is_telling and not seen.isdisjoint(forms) else []
        seen.add(forms[0])
    return found if len(found) > 2 else []
