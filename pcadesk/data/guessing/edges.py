"""Columns before or after a block of measurements that are unlike it: ids, factors and covariates."""

import re
from collections import Counter
from itertools import takewhile

import numpy as np

from pcadesk.base.arrays import Floats
from pcadesk.data.guessing import respondents, vocabulary
from pcadesk.data.table import Table

_ROWS, _COLUMNS = 2000, 200  # that are looked at
_MOST_LEADING = 20
_MOST_LEVELS = 12  # of a column of codes


def never_repeats(values: Floats) -> bool:
    """Whether whole numbers all differ, though so many measurements in their range would surely not."""
    if len(values) < 12 or not _are_whole(values) or len(np.unique(values)) < len(values):
        return False
    low, high = np.quantile(values, [0.25, 0.75])
    expected_ties = len(values) * (len(values) - 1) / (4 * (high - low))
    return bool(expected_ties > 6)


def factors(table: Table, columns: list[int]) -> list[int]:
    """The codes that lead a table of measurements, and a class in its last column."""
    if len(columns) < 4 or table.n_rows < 8:
        return []
    values = {c: table.numbers(c)[:_ROWS] for c in (*columns[:_COLUMNS], columns[-1])}
    named = {c for c in columns[:_MOST_LEADING] if _is_named_factor(table.names[c], values[c])}
    leading = list(takewhile(lambda c: c in named or _repeats(values[c]), columns[:_MOST_LEADING]))
    rest = [column for column in values if column not in leading]
    measured = sum(not _has_few_levels(values[column]) for column in rest)
    if measured < max(3, 0.75 * len(rest), len(leading)):
        return []
    width = measured if measured >= 0.9 * len(rest) else 0
    # Text, ids and coordinates come before the measurements, and so do the codes among them.
    last_other = max(set(range(rest[0])) - set(columns), default=-1)
    found = [
        c
        for c in leading
        if c < last_other or c in named or _is_designed(values[c]) or _is_class(values[c], width)
    ]
    trailing = list(takewhile(lambda c: c in values and _has_few_levels(values[c]), reversed(columns)))
    if measured + len(trailing) < len(rest):
        return found
    is_alone = len(trailing) == 1
    return found + [
        c for c in trailing if _is_sorted(values[c]) or (is_alone and _is_class(values[c], width))
    ]


def labelled_flags(table: Table, columns: list[int]) -> list[int]:
    """Columns that a file labels as two classes, such as no and yes, if they are the smaller part of it."""
    flags = [c for c in columns if len(table.value_labels_of(c)) == 2 and _has_only_labels(table, c)]
    return flags if 3 * len(flags) <= len(columns) else []


def _has_only_labels(table: Table, column: int) -> bool:
    values = table.numbers(column)[:_ROWS]
    return bool(np.isin(values[~np.isnan(values)], [code for _, code in table.value_labels_of(column)]).all())


def _are_whole(values: Floats) -> bool:
    return bool(np.all(np.isfinite(values) & (values == np.rint(values))))


def _is_named_factor(name: str, values: Floats) -> bool:
    if respondents.is_background(name):
        return _has_few_levels(values) and _are_numbered(np.unique(values[~np.isnan(values)]))
    return (
        vocabulary.may_name_factor(name) and _are_whole(values) and len(np.unique(values)) <= len(values) / 2
    )


def _repeats(values: Floats) -> bool:
    return _has_few_levels(values) or _is_designed(values)


def _has_few_levels(values: Floats) -> bool:
    values = values[~np.isnan(values)]
    return _are_whole(values) and len(np.unique(values)) <= min(_MOST_LEVELS, len(values) / 3)


def _is_designed(values: Floats) -> bool:
    """Whether the rows come in blocks of the levels, or have each equally often."""
    counts = np.unique(values, return_counts=True)[1]
    is_balanced = len(values) >= 12 and len(counts) > 1 and counts.min() == counts.max() > 1
    return _are_whole(values) and (is_balanced or _is_sorted(values))


def _is_sorted(values: Floats) -> bool:
    levels, counts = np.unique(values, return_counts=True)
    by_chance = len(values) * (1 - np.sum((counts / len(values)) ** 2))  # changes of level down the rows
    is_in_blocks = 0 < np.count_nonzero(np.diff(values)) <= max(len(levels) - 1, by_chance / 4)
    return bool(is_in_blocks and _are_numbered(levels) and np.median(counts) >= 3)


def _is_class(values: Floats, width: int) -> bool:
    """The more measurements lie beside it, the more levels a column may have and still be no count."""
    levels, counts = np.unique(values[~np.isnan(values)], return_counts=True)
    most = 0 if width < 8 else 2 if width < 20 else _MOST_LEVELS
    return bool(2 <= len(levels) <= most and _are_numbered(levels) and counts.max() < 0.95 * len(values))


def _are_numbered(levels: Floats) -> bool:
    return levels.tolist() == [-1, 1] or (
        levels[:1].tolist() in ([0], [1]) and bool(np.all(np.diff(levels) == 1))
    )


def covariates(table: Table, columns: list[int]) -> list[int]:
    """The few columns that come before many features of one kind, and are not named like them."""
    if len(columns) < 12:
        return []
    names = [table.names[column] for column in columns[:_COLUMNS]]
    if leading := _before_codes(names):
        return columns[:leading]
    about_site = list(takewhile(lambda name: _names_covariate(name) or vocabulary.names_habitat(name), names))
    if about_site and are_abundances(table, columns[len(about_site) : _COLUMNS]):
        return columns[: len(about_site)]
    leading = len(list(takewhile(_names_covariate, names)))
    return columns[:leading] if len(columns) >= 40 + 4 * leading else []


def _before_codes(names: list[str]) -> int:
    """How many words come before one numbered series, or before hundreds of codes of any pattern."""
    stems = [re.sub(r"\d+", "0", name) for name in names]
    stem, count = Counter(stems).most_common(1)[0]
    leading = next((place for place, each in enumerate(stems) if "0" in each), 0)
    if len(names) == _COLUMNS and all("0" in each for each in stems[leading:]):
        return leading if leading <= _MOST_LEADING else 0
    leading = stems.index(stem)
    is_series = count == len(names) - leading >= max(20, 4 * leading)
    return leading if is_series and leading <= _MOST_LEADING else 0


def _names_covariate(name: str) -> bool:
    return respondents.is_background(name) or vocabulary.names_covariate(name)


def are_abundances(table: Table, columns: list[int]) -> bool:
    """Most species are absent from many sites."""
    if len(columns) < 10:
        return False
    cells = np.nan_to_num(np.column_stack([table.numbers(column)[:100] for column in columns]))
    return bool(cells.min() == 0 and np.median(np.mean(cells == 0, axis=0)) >= 0.3)
