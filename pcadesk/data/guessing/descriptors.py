"""Whole numbers that describe the rows, such as codes and ids. Place, values and name each count."""

import re
from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from itertools import takewhile

import numpy as np

from pcadesk.base.arrays import NO_IDS, Floats, Ints
from pcadesk.data.guessing import respondents, vocabulary
from pcadesk.data.guessing.rules import Rule, holding
from pcadesk.data.table import Table

_ENOUGH = 4  # so no one sign takes a column out of the fit
_ROWS = 1000  # that are looked at, at either end
_FEWEST_ROWS, _FEWEST_MEASURED, _LEADING = 8, 3, 3
_MOST_LEVELS, _MOST_CLASSES = 12, 8  # of a column of codes; and of one whose numbering alone shows it


@dataclass(frozen=True, eq=False)
class _Column:
    """What a column shows by itself."""

    position: int
    name: str
    values: Floats

    @cached_property
    def tally(self) -> tuple[Floats, Ints]:
        """The levels and their counts. There are none unless all the values are whole."""
        if self.values[0] % 1 > 0:  # which spares most measurements the rest
            return self.values[:0], NO_IDS
        known = self.values[~np.isnan(self.values)]
        is_whole = np.all((known == np.rint(known)) & (np.abs(known) < 1e18))
        return np.unique(known if is_whole else known[:0], return_counts=True)

    @cached_property
    def has_few_levels(self) -> bool:
        levels, counts = self.tally
        return 0 < len(levels) <= min(_MOST_LEVELS, counts.sum() / 3)

    @cached_property
    def is_numbered(self) -> bool:
        """Classes are numbered from 0 or 1 with no gap. Counts are too, but their highest are rare."""
        levels, counts = self.tally
        if not self.has_few_levels or len(levels) < 2:
            return False
        if len(levels) == 2:
            return levels.tolist() in ([0, 1], [1, 2], [-1, 1])
        is_rare = counts[-1] < (0.25 if levels[0] or len(levels) == 3 else 0.75) * counts.mean()
        tails_off = is_rare and (counts[-3] >= counts[-2] or not levels[0])
        return _count_up(levels) and len(levels) <= _MOST_CLASSES and not tails_off

    @cached_property
    def is_designed(self) -> bool:
        """Whether the rows have each level equally often, or come in blocks of the levels."""
        (levels, counts), rows = self.tally, len(self.values)
        if len(counts) < 2 or np.median(counts) < (2 if _count_up(levels) and not np.ptp(counts) else 3):
            return False
        by_chance = rows * (1 - np.sum((counts / rows) ** 2))  # changes of level down the rows
        is_in_blocks = np.count_nonzero(np.diff(self.values)) <= max(len(counts) - 1, by_chance / 4)
        return bool((rows >= 12 and not np.ptp(counts)) or (is_in_blocks and _count_up(levels)))

    @cached_property
    def is_key(self) -> bool:
        """Whether the values all differ, though so many measurements in their range would surely not.

        Ranks count too, though they have ties, and so does a first column that rises or is named as a number.
        """
        levels, rows = self.tally[0], len(self.values)
        if (
            rows >= 30
            and 0.9 * rows <= self.values.max() <= rows
            and np.all(np.abs(np.sort(self.values) - np.arange(1, rows + 1)) <= rows / 20)
        ):
            return True
        if rows < 12 or len(levels) < 0.9 * rows:
            return False
        if self.position < _LEADING and vocabulary.ends_in_serial(self.name):
            return True
        if not self.position and np.all(np.diff(self.values) >= 0):
            return True
        expected_ties = rows * (rows - 1) / (4 * np.ptp(np.quantile(levels, [0.25, 0.75])))
        return bool(len(levels) == rows and expected_ties > 6)

    @cached_property
    def is_named(self) -> bool:
        if not len(self.tally[0]):
            return False
        is_background = self.has_few_levels and self.is_numbered and respondents.is_background(self.name)
        return is_background or vocabulary.may_name_code(self.name, repeats=self.repeats)

    @property
    def repeats(self) -> bool:
        return 3 * len(self.tally[0]) <= len(self.values)

    @property
    def is_measured(self) -> bool:
        is_doubted = len(self.tally[0]) and vocabulary.may_number(self.name)
        return not (is_doubted or self.has_few_levels or self.is_designed or self.is_key or self.is_named)


@dataclass(frozen=True, eq=False)
class _Suspect:
    """A column that may be no measurement, in its table."""

    own: _Column
    table: Table
    rows: Ints  # that are looked at
    columns: dict[int, _Column]  # all that could be variables, by position
    measured: Ints  # the positions of those that plainly are
    groups: list[int]
    stems: Counter[str]  # how many columns have each name, digits apart

    @cached_property
    def before(self) -> int:
        """How many measurements stand before it."""
        return int(np.searchsorted(self.measured, self.own.position))


def descriptors(table: Table, columns: list[int], groups: list[int]) -> list[int]:
    """Those of the number `columns` that are unlike the table's measurements."""
    if len(columns) <= _FEWEST_MEASURED or table.n_rows < _FEWEST_ROWS:
        return []
    rows = np.union1d(
        np.arange(min(_ROWS, table.n_rows)), np.arange(max(0, table.n_rows - _ROWS), table.n_rows)
    )
    found = {c: _Column(c, table.names[c], table.numbers(c)[rows]) for c in columns}
    # Whole numbers that repeat are doubted too if an id or a coordinate comes directly after them.
    keyed = [c for c in columns[:_LEADING] if c + 1 not in found and table.is_number[c + 1 : c + 2].any()]
    keyed = [c for c in keyed if len(found[c].tally[0]) and found[c].repeats]
    doubted = [own for own in found.values() if not own.is_measured or own.position in keyed]
    measured = np.setdiff1d(columns, [own.position for own in doubted])
    if len(measured) < max(_FEWEST_MEASURED, len(columns) / 6):  # ratings or counts are the measurements
        doubted = list(takewhile(lambda own: not own.is_measured and not own.has_few_levels, found.values()))
        measured = np.array(columns[len(doubted) :])
    if len(measured) < _FEWEST_MEASURED:
        return []
    stems = Counter(_stem(column.name) for column in found.values())
    suspects = (_Suspect(own, table, rows, found, measured, groups, stems) for own in doubted)
    return [s.own.position for s in suspects if sum(rule.weight for rule in holding(_RULES, s)) >= _ENOUGH]


def _count_up(levels: Floats) -> bool:
    return bool(levels[0] in (0, 1) and np.ptp(levels) < len(levels))


def _is_at_edge(suspect: _Suspect) -> bool:
    """A few measurements, such as age, may stand among the descriptors that lead a table."""
    return suspect.before <= min(3, len(suspect.measured) // 8) or suspect.before == len(suspect.measured)


def _is_among_descriptors(suspect: _Suspect) -> bool:
    """Whether text, ids or coordinates lie between a leading column and the measurements."""
    if suspect.before:
        return False
    return not all(map(suspect.columns.__contains__, range(suspect.own.position, suspect.measured[0])))


def _has_values_of_code(suspect: _Suspect) -> bool:
    """Where most columns hold small numbers, those are the data. One after all the others is a grade."""
    own, are_most = suspect.own, 2 * len(suspect.measured) >= len(suspect.columns)
    is_response = own.has_few_levels and len(own.tally[0]) <= _MOST_CLASSES and _is_alone_at_end(suspect)
    return own.is_designed or own.is_key or is_response or (own.is_numbered and are_most)


def _is_alone_at_end(suspect: _Suspect) -> bool:
    return suspect.before == len(suspect.columns) - 1 >= 6


def _mirrors_group(suspect: _Suspect) -> bool:
    """Whether it only gives a number to each level of a group. Two classes can agree by nature."""
    own, table = suspect.own, suspect.table
    count = len(np.unique(own.values))
    if count < 3 or not own.tally[0].size or np.ptp(own.tally[0]) >= count or not own.repeats:
        return False
    for group in suspect.groups:
        codes = table.texts(group).take(suspect.rows).codes
        if len(np.unique(codes)) == len(np.unique(codes + 1j * np.nan_to_num(own.values, nan=-1))) == count:
            return True
    return False


def _is_in_battery(suspect: _Suspect) -> bool:
    """Whether it is one of three neighbours on the same scale, as ratings are."""

    def top(position: int) -> float:
        column = suspect.columns.get(position)
        return column.tally[0][-1] if column and column.has_few_levels and not column.is_designed else np.nan

    at = suspect.own.position
    return top(at) > 2 and any(top(left) == top(left + 1) == top(left + 2) for left in range(at - 2, at + 1))


def _is_in_series(suspect: _Suspect) -> bool:
    """`T1_ID` and `T2_ID` are one thing, measured twice. `V1` to `V9` may be anything."""
    return 2 <= suspect.stems[_stem(suspect.own.name)] <= len(suspect.columns) / 2


def _stem(name: str) -> str:
    return re.sub(r"\d+", "", name)


def _is_named_as_amount(suspect: _Suspect) -> bool:
    own = suspect.own
    is_amount = vocabulary.names_count(own.name) and not vocabulary.may_number(own.name)
    is_axis = vocabulary.names_clock(own.name) or vocabulary.names_depth(own.name)
    is_algebra = own.is_key and vocabulary.is_algebra(own.name)
    return is_algebra or (not own.is_designed and (is_amount or is_axis or vocabulary.has_unit(own.name)))


_RULES: tuple[Rule[_Suspect], ...] = (  # not shown
    Rule("edge", "it stands before or after the measurements", _is_at_edge, 2),
    Rule("descriptors", "it stands among text and ids", _is_among_descriptors, 2),
    Rule("values", "its values are numbered classes, a design's levels or keys", _has_values_of_code, 2),
    Rule("name", "it is named like a code", lambda suspect: suspect.own.is_named, 2),
    Rule("rank", "it is a rank", lambda s: s.own.is_named and vocabulary.names_rank(s.own.name), 2),
    Rule("mirror", "it numbers the levels of a group", _mirrors_group, 4),
    Rule("battery", "its neighbours are on its scale", _is_in_battery, -2),
    Rule("series", "it is one of a numbered series", _is_in_series, -2),
    Rule("amount", "it is named as a count or a measurement", _is_named_as_amount, -2),
)
