"""A survey's batteries of items, and the columns around them that are unlike them."""

import re
from collections import Counter, defaultdict
from itertools import takewhile

import numpy as np

from pcadesk.data.guessing.vocabulary import is_question, without_digits
from pcadesk.data.table import Table

Span = tuple[float, float] | None  # the least and the greatest rating, or None for other numbers
Ranges = dict[int, Span]  # by column


def split_by_battery(table: Table, ranges: Ranges, items: list[int]) -> tuple[list[int], list[int]]:
    """The `items` that are in batteries, and the columns that are no items at all."""
    in_batteries = [column for battery in _batteries(table, ranges) for column in battery]
    if not (rated := sorted({*in_batteries} & {*items})):
        return [], []
    if 2 * len(rated) > len(in_batteries):  # a short series of fractions holds the scales' means
        in_batteries = [column for column in in_batteries if not _has_fractions(table, column)]
    stems = {_stem(table.names[column]) for column in in_batteries} | _subscales(table, ranges)
    patterns = {without_digits(table.names[column]) for column in in_batteries}
    tops = {_top(ranges[column]) for column in rated}

    uses = Counter(table.value_labels.values())

    def has_own_answers(column: int) -> bool:
        return uses[table.value_labels_of(column)] == 1 and column not in in_batteries

    def is_item(column: int) -> bool:
        span, name = ranges[column], table.names[column]
        is_between = rated[0] < column < rated[-1] and not has_own_answers(column)
        # `DASS21_stress` has the stem of its items, but neither their scale nor the rest of their names.
        is_of_stem = _stem(name) in stems if span else without_digits(name) in patterns
        return is_of_stem or bool(span and (is_between or (span[1] > 2 and is_question(name))))

    def adjoins(column: int) -> bool:
        top = _top(ranges[column])  # among numbered items, the name shows one that never got the top answer
        is_near = len(patterns) > len(rated) / 2 and 0.75 * max(tops) <= top < max(tops)
        is_on_scale = (top in tops or is_near) and _steps(ranges[column]) > 1
        return is_item(column) or (is_on_scale and not has_own_answers(column))

    # Single items lie next to the batteries. Beyond the first other column, the scale is no evidence.
    before = takewhile(adjoins, (column for column in reversed(ranges) if column < rated[0]))
    after = takewhile(adjoins, (column for column in ranges if column > rated[-1]))
    single = {*before, *after}
    # A measurement among the opening questions shows that they ask about the respondent.
    numbered = [c for c in ranges if c < rated[0] and _stem(table.names[c]) == _stem(table.names[rated[0]])]
    opening = [column for column in numbered if _is_measured(table, ranges, column)]
    is_off_scale = len(rated) > 4 * len(opening) and all(
        np.nanmax(table.numbers(c)) > 2 * max(tops) for c in opening
    )
    last = max(opening, default=-1) if is_off_scale or any(_has_fractions(table, c) for c in opening) else -1
    while is_off_scale and opening and last + 1 < rated[0] and last + 1 in ranges and not ranges[last + 1]:
        last += 1
    return rated, [c for c in ranges if c <= last or (c not in single and not is_item(c))]


def _has_fractions(table: Table, column: int) -> bool:
    return bool(np.count_nonzero(table.numbers(column)[:100] % 1 > 0) > 2)


def _is_measured(table: Table, ranges: Ranges, column: int) -> bool:
    return not ranges[column] and len(np.unique(table.numbers(column)[:100])) > 12


def _batteries(table: Table, ranges: Ranges) -> list[list[int]]:
    """Runs of columns with the same answers. Numbered names vouch for a scale that the values do not show."""

    def are_alike(one: int, other: int) -> bool:
        if (labels := table.value_labels_of(one)) and labels == table.value_labels_of(other):
            return True
        names = table.names[one], table.names[other]
        is_series = len({_stem(name) if ranges[one] else without_digits(name) for name in names}) == 1
        return _top(ranges[one]) == _top(ranges[other]) and (is_series or _steps(ranges[one]) > 2)

    runs: list[list[int]] = []
    for column in ranges:
        if runs and are_alike(runs[-1][-1], column):
            runs[-1].append(column)
        else:
            runs.append([column])
    return [run for run in runs if len(run) >= 3]


def _subscales(table: Table, ranges: Ranges) -> set[str]:
    """The stems whose items could share a scale, though some never got its highest answers."""
    tops, points = defaultdict(list), defaultdict(set)
    for column in filter(ranges.get, ranges):
        stem = _stem(table.names[column])
        tops[stem].append(_top(ranges[column]))
        points[stem].add(len(table.value_labels_of(column)))
    return {
        stem
        for stem, own in tops.items()
        if len(own) > 1 and 2 * min(own) >= max(own) and len(points[stem]) == 1
    }


def _stem(name: str) -> str:
    """What comes before the item's own number: `A16_` of `A16_3`, and `BFI` of `BFI12r`."""
    return re.sub(r"\d.*" if is_question(name) else r"\d+\D*$", "", name)


def _top(span: Span) -> float:
    return span[1] if span else 0


def _steps(span: Span) -> float:
    return span[1] - span[0] if span else 0
