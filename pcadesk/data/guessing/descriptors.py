"""Whole numbers that describe the rows, such as codes and ids. Place, values and name each count."""

from collections import Counter
from functools import cached_property
from itertools import takewhile

import numpy as np
from msgspec import Struct

from pcadesk.base.arrays import Ints
from pcadesk.data.guessing import head_words, respondents, vocabulary
from pcadesk.data.guessing.rules import Rule, holding
from pcadesk.data.guessing.signs import Signs
from pcadesk.data.table import Table

_ENOUGH = 8  # the weight of evidence that takes a column out of the fit
_ROWS = 1000  # that are looked at, at either end
_FEWEST_ROWS, _FEWEST_MEASURED = 8, 3


class _Suspect(Struct, frozen=True, eq=False, dict=True):
    """A column that may be no measurement, in its table."""

    own: Signs
    table: Table
    rows: Ints  # that are looked at
    columns: dict[int, Signs]  # all that could be variables, by position
    measured: Ints  # the positions of those that plainly are
    groups: list[int]
    stems: Counter[str]  # how many columns have each name, digits apart

    @cached_property
    def before(self) -> int:
        """How many measurements stand before it."""
        return int(np.searchsorted(self.measured, self.own.position))


def descriptors(table: Table, columns: list[int], groups: list[int]) -> list[int]:
    """Those of the number `columns` that are unlike the table's measurements."""
    return [
        suspect.own.position
        for suspect in _suspects(table, columns, groups)
        if sum(rule.weight for rule in holding(_RULES, suspect)) >= _ENOUGH
    ]


def _suspects(table: Table, columns: list[int], groups: list[int]) -> list[_Suspect]:
    if len(columns) <= _FEWEST_MEASURED or table.n_rows < _FEWEST_ROWS:
        return []
    rows = np.union1d(
        np.arange(min(_ROWS, table.n_rows)), np.arange(max(0, table.n_rows - _ROWS), table.n_rows)
    )
    found = {c: Signs(c, table.names[c], table.numbers(c)[rows]) for c in columns}
    enclosed = _enclosed(found)
    doubted = [own for own in found.values() if not own.is_measured or own.position in enclosed]
    measured = np.setdiff1d(columns, [own.position for own in doubted])
    if len(measured) < max(_FEWEST_MEASURED, len(columns) / 6):  # ratings or counts are the measurements
        doubted = list(takewhile(lambda own: own in doubted and not own.has_few_levels, found.values()))
        measured = np.array(columns[len(doubted) :])
    if len(measured) < _FEWEST_MEASURED:
        return []
    stems = Counter(vocabulary.without_digits(column.name) for column in found.values())
    return [_Suspect(own, table, rows, found, measured, groups, stems) for own in doubted]


def _enclosed(columns: dict[int, Signs]) -> set[int]:
    """Leading whole numbers that have text, an id or a coordinate after them, and so are doubted too."""
    enclosed, run = set[int](), list[Signs]()
    for own in columns.values():
        run.append(own)
        is_plain = own.is_measured and not own.may_be_code and not respondents.is_background(own.name)
        if is_plain or sum(each.is_measured for each in run) > 2:
            break
        if own.position + 1 not in columns:
            enclosed |= {each.position for each in run if each.may_be_code}
            run = []
    return enclosed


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
    is_response = own.is_grade and _is_alone_at_end(suspect)
    others = (each.is_key for each in suspect.columns.values() if each is not own)
    is_key = own.is_key and 2 * sum(others) <= len(suspect.columns)  # or else it is a table of ranks
    return own.is_designed or is_key or own.is_counter or is_response or (own.is_numbered and are_most)


def _is_alone_at_end(suspect: _Suspect) -> bool:
    return suspect.before == len(suspect.columns) - 1 >= 6


def _mirrors_group(suspect: _Suspect) -> bool:
    """Whether it only gives a number to each level of a group. Two classes can agree by nature."""
    own, table = suspect.own, suspect.table
    count = len(np.unique(own.values))
    if count < 3 or not own.tally[0].size or not own.repeats:
        return False
    if np.ptp(own.tally[0]) >= count and not head_words.names_setting(own.name):  # the week of each visit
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


def _is_among_counts(suspect: _Suspect) -> bool:
    """The rarest of some counts is never more than 1, and so looks like a flag."""

    def is_count(position: int) -> bool:
        if not (other := suspect.columns.get(position)):
            return False
        levels, counts = other.tally
        return len(levels) > 2 and bool(levels[0] == 0 and counts[0] == counts.max())

    own = suspect.own
    is_rare = own.is_flag and own.tally[1][0] > 2 * own.tally[1][1]
    return is_rare and sum(map(is_count, range(own.position - 3, own.position + 4))) > 1


def _is_in_series(suspect: _Suspect) -> bool:
    """`T1_ID` and `T2_ID` are one thing, measured twice. `V1` to `V9` may be anything."""
    count = suspect.stems[vocabulary.without_digits(suspect.own.name)]
    return 2 + suspect.own.is_flag <= count <= len(suspect.columns) / 2


def _is_named_as_quantity(suspect: _Suspect) -> bool:
    """A design may set a quantity to a few round levels."""
    own = suspect.own
    levels = own.tally[0]
    is_round = own.is_designed and np.ptp(levels) <= 24 * np.diff(levels).min()
    if (
        is_round
        or (own.is_flag and not vocabulary.is_analyte(own.name))
        or (own.is_designed and head_words.names_setting(own.name))
    ):
        return False
    if own.is_key and not own.position and own.name == "N":  # a number, and not nitrogen
        return False
    is_axis = vocabulary.names_clock(own.name) or vocabulary.names_depth(own.name)
    is_algebra = own.is_key and vocabulary.is_algebra(own.name)
    return is_algebra or is_axis or head_words.names_quantity(own.name)


def _is_unlike_measurements(suspect: _Suspect) -> bool:
    """Whether it has a few small numbers where the measurements do not. That only adds to other signs."""
    own = suspect.own
    if not own.is_compact or not (own.is_thing or own.is_named or _has_values_of_code(suspect)):
        return False
    return 3 * sum(column.is_compact for column in suspect.columns.values()) <= len(suspect.columns) + 2


_RULES: tuple[Rule[_Suspect], ...] = (  # not shown
    Rule("edge", "it stands before or after the measurements", _is_at_edge, 4),
    Rule("descriptors", "it stands among text and ids", _is_among_descriptors, 4),
    Rule("values", "its values are numbered classes, a design's levels or keys", _has_values_of_code, 4),
    Rule("compact", "it has a few small numbers, unlike the others", _is_unlike_measurements, 2),
    Rule("name", "it is named like a code", lambda suspect: suspect.own.is_named, 4),
    Rule("thing", "it is named after a thing", lambda suspect: suspect.own.is_thing, 2),
    Rule("rank", "it is a rank", lambda suspect: suspect.own.is_rank, 4),
    Rule("mirror", "it numbers the levels of a group", _mirrors_group, 8),
    Rule("battery", "its neighbours are on its scale", _is_in_battery, -4),
    Rule("counts", "it stands among counts that are mostly zero", _is_among_counts, -4),
    Rule("series", "it is one of a numbered series", _is_in_series, -4),
    Rule("quantity", "it is named as a count or a measurement", _is_named_as_quantity, -4),
)
