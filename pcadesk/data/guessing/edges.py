"""Columns before or after a block of measurements that are unlike it: flags and covariates."""

import re
from collections import Counter
from itertools import takewhile

import numpy as np

from pcadesk.data.guessing import vocabulary
from pcadesk.data.guessing.head_words import names_quantity
from pcadesk.data.guessing.respondents import is_background
from pcadesk.data.guessing.signs import Signs
from pcadesk.data.table import Table

_ROWS, _COLUMNS = 2000, 200  # that are looked at
_MOST_LEADING, _MOST_TRAILING, _FEWEST_COUNTS, _FEWEST_ANALYTES = 20, 5, 40, 10  # columns
_FEWEST_OF_KIND = 20  # columns
_FATTY_ACID = re.compile(r"C ?\d\d?[:._]\d(?!\d)")
_READING_RECORD = re.compile(
    r"(?:duration|(?:elapsed|live|real|dead|test|acquisition|measurement) ?time"
    r"|dilution(?: factor)?|(?:sample )?vol(?:ume)?(?: filtered)?|sample (?:dry|wet)? ?(?:weight|mass))"
    r"(?: \w{1,5})?"
)


def labelled_flags(table: Table, columns: list[int]) -> list[int]:
    """Columns that a file labels as two classes, such as no and yes, if they are the smaller part of it."""
    flags = [c for c in columns if len(table.value_labels_of(c)) == 2 and _has_only_labels(table, c)]
    return flags if 3 * len(flags) <= len(columns) else []


def _has_only_labels(table: Table, column: int) -> bool:
    values = table.numbers(column)[:_ROWS]
    return bool(np.isin(values[~np.isnan(values)], [code for _, code in table.value_labels_of(column)]).all())


def covariates(table: Table, columns: list[int]) -> list[int]:
    """The few columns that come before or after many features of one kind, and are not named like them."""
    if len(columns) < 12:
        return []
    names = [table.names[column] for column in columns[:_COLUMNS]]
    if leading := _before_codes(names):
        return columns[:leading]
    if trailing := _before_codes(
        [table.names[column] for column in columns[::-1][:_COLUMNS]], _MOST_TRAILING
    ):
        return columns[-trailing:]
    if unlike := _beside_kind(table, columns):
        return unlike
    about_site = list(takewhile(lambda name: is_background(name) or vocabulary.names_habitat(name), names))
    rest = columns[len(about_site) : _COLUMNS]
    if (
        about_site
        and are_abundances(table, rest)
        and not any(map(names_quantity, names[len(about_site) :][:2]))
    ):
        return columns[: len(about_site)]
    leading = len(list(takewhile(is_background, names)))
    return columns[:leading] if len(columns) >= 40 + 4 * leading else []


def _beside_kind(table: Table, columns: list[int]) -> list[int]:
    """Those outside a long run of names that are all lineages, or that start with one word."""
    names = [table.names[column] for column in columns]
    marks = [";" * (";" in name or "__" in name) for name in names]
    marks = marks if any(marks) else ["".join(vocabulary.tokens(name)[:1]) for name in names]
    mark, count = Counter(marks).most_common(1)[0]
    start, stop = marks.index(mark), len(marks) - marks[::-1].index(mark)
    is_run = mark and stop - start == count >= max(_FEWEST_OF_KIND, 6 * (len(marks) - count))
    return columns[:start] + columns[stop:] if is_run else []


def beside_counts(table: Table, columns: list[int]) -> list[int]:
    """The few measurements before or after many abundances or presences, which are whole numbers."""
    if len(columns) < _FEWEST_COUNTS or table.numbers(columns[len(columns) // 2])[0] % 1 > 0:
        return []
    counts = np.flatnonzero([not np.any(table.numbers(column)[:100] % 1 > 0) for column in columns])
    if len(counts) < 0.85 * len(columns) or np.ptp(counts) >= len(counts):
        return []
    block = columns[counts[0] : counts[-1] + 1]
    return sorted({*columns} - {*block}) if len(block) < len(columns) and are_abundances(table, block) else []


def answers_beside_assay(table: Table, columns: list[int]) -> list[int]:
    """Ratings that columns of text part from a long run of measurements."""
    run = max(np.split(np.array(columns), np.flatnonzero(np.diff(columns) > 1) + 1), key=len).tolist()
    if run == columns or len(run) < max(_FEWEST_COUNTS, 3 * (len(columns) - len(run))):
        return []
    rated = [c for c in columns if Signs(c, table.names[c], table.numbers(c)[:_ROWS]).has_few_levels]
    if 10 * len({*rated} & {*run}) > len(run):
        return []
    return [c for c in rated if not table.is_number[min(c, run[0]) : max(c, run[-1])].all()]


def _before_codes(names: list[str], most: int = _MOST_LEADING) -> int:
    """How many words come before one numbered series, or before hundreds of codes of any pattern."""
    stems = [re.sub(r"\d+(?: \(\d+\)$)?", "0", name) for name in names]
    stem, count = Counter(stems).most_common(1)[0]
    leading = next((place for place, each in enumerate(stems) if "0" in each), 0)
    if len(names) == _COLUMNS and all("0" in each for each in stems[leading:]):
        return leading if leading <= most else 0
    leading = stems.index(stem)
    is_series = count == len(names) - leading >= max(20, 4 * leading)
    return leading if is_series and leading <= most else 0


def are_abundances(table: Table, columns: list[int]) -> bool:
    """Most species are absent from many sites."""
    if len(columns) < 10:
        return False
    cells = np.column_stack([table.numbers(column)[:100] for column in columns])
    if not np.any(cells % 1 > 0) or np.mean(np.isnan(cells)) > 0.6:  # a blank then means absent
        cells = np.nan_to_num(cells)
    cells = np.nan_to_num(cells, nan=1)
    return bool(cells.min() == 0 and np.median(np.mean(cells == 0, axis=0)) >= 0.3)


def are_sparse_counts(table: Table, columns: list[int]) -> bool:
    """Rare species look like ratings from 0, but each has a highest value of its own."""
    cells = [table.numbers(column)[:_ROWS] for column in columns]
    tops = {float(np.nanmax(own)) for own in cells if np.mean(own == 0) >= 0.3}
    return not table.value_labels and len(tops) >= 10 and are_abundances(table, columns)


def readings_records(table: Table, columns: list[int]) -> list[int]:
    """How long an analyser measured, and how much of the sample, which it writes before the analytes."""
    tests = (vocabulary.names_substance, _FATTY_ACID.match)
    analytes = [column for column in columns if any(test(table.names[column]) for test in tests)]
    leading = columns[: columns.index(analytes[0])] if len(analytes) >= _FEWEST_ANALYTES else []
    return [c for c in leading if _READING_RECORD.fullmatch(" ".join(vocabulary.tokens(table.names[c])))]
