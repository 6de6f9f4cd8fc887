"""Columns whose numbers name, group, date or order the rows, judged one at a time."""

import re

import numpy as np

from pcadesk.base.arrays import Floats
from pcadesk.data.guessing import design_columns, head_words, vocabulary
from pcadesk.data.guessing.vocabulary import is_unnamed
from pcadesk.data.parsing.labels import LEADING
from pcadesk.data.roles import MOST_GROUPS, Role
from pcadesk.data.table import Table

# A column's role, and the id of the notice that explains it ("" when it needs none).
Guess = tuple[Role, str]

_ROWS = 1000  # that are looked at, where the rest cannot change much
_PARTS_OF_DATE = {"year": 2035, "month": 12, "day": 31}  # and the highest value of each; not shown
_WEIGHT = re.compile(
    r"(final|sampling|survey|design|person|per|poststrat\w*|psp|an|[dp])?(?:weight|wght|wgt)"
)
_EFFORT = re.compile(
    r"(?:plot|quadrat|transect)(?:width|length|size)|n?traps|trap(?:days|nights)|samplingeffort"
)
_HOUR = ("hour", "hora", "heure", "ora")
_MOST_IN_LEGEND = 30  # ids that repeat make groups, as long as a legend can list them


def code_role(table: Table, column: int, others: int) -> Guess | None:
    """The role of a column whose numbers name or order the rows. `others` counts the other number columns."""
    name, values = table.names[column], table.numbers(column)
    if name in vocabulary.bookkeeping(table.names[0]) or vocabulary.names_time_zone(name):
        return Role.IGNORED, "bookkeeping"
    if others > 5 and _weighs_respondents(name, values[:_ROWS]):
        return Role.IGNORED, "bookkeeping"
    if others > 5 and _EFFORT.fullmatch("".join(vocabulary.tokens(name))):
        return Role.SUPPLEMENTARY, "unlike_measurements"
    if table.value_labels_of(column) and vocabulary.is_question(name):
        return None
    if others > 2 and _may_be_counter(table, column) and design_columns.restarts(values):
        return Role.LABEL, "running_number"
    is_named = vocabulary.names_id(name) or (vocabulary.names_group(name) and others > 1)
    if is_named and (_among_ratings(table, column) or _among_scores(table, column)):
        return None
    if is_named and _whole(values) and (guess := _named_role(name, values, column == 0)):
        return guess
    is_first = others > 2 and not table.is_number[:column].any()
    is_date = vocabulary.names_date(name) and (_whole(values) or np.all(values > 20_000))
    is_date = (
        is_date
        or _is_unix_time(name, values[:_ROWS])
        or _are_days(values[:_ROWS])
        or _is_part_of_date(table, column)
    )
    is_year = _are_years(values, 1500) if vocabulary.has_year(name) else is_first and _are_years(values, 1900)
    if others > 1 and (is_date or is_year):
        return _date_role(name, values)
    is_index = _numbers_the_rows(table, column, others)
    is_counter = vocabulary.may_number(name) and _serial(values)
    if is_index or is_counter:
        return Role.LABEL, "running_number"
    is_leading, is_trailing = column < LEADING, table.n_columns - column <= 3
    is_at_edge = others > 2 and (is_leading or (is_trailing and len(values) >= 30))
    if is_at_edge and vocabulary.names_clock(name) and _is_clock(values[:_ROWS], is_leading):
        return Role.SUPPLEMENTARY, "numeric_date"
    is_ordered = is_leading and others > 2 and vocabulary.names_depth(name) and _mostly_rises(values[:_ROWS])
    is_ordered = is_ordered or (not column and others > 5 and _is_scan(name, values[:_ROWS]))
    if is_ordered or (others > 3 and vocabulary.names_place(name)):
        return Role.SUPPLEMENTARY, "numeric_place"
    return None


def _weighs_respondents(name: str, values: Floats) -> bool:
    """A sampling weight has a name of its own, or is called `weight` and averages 1."""
    if not (found := _WEIGHT.fullmatch("".join(vocabulary.tokens(name)))):
        return False
    return bool(found[1]) or (len(values) >= 100 and abs(np.nanmean(values) - 1) < 0.03)


def _may_be_counter(table: Table, column: int) -> bool:
    """`No.` and `序号`, or a first column with no name. `Plot no.` and `Subject` make groups instead."""
    name = table.names[column]
    is_index = column == 0 and (is_unnamed(name) or name == "X") and not is_unnamed(table.names[1])
    is_named = vocabulary.may_number(name) and (vocabulary.may_count(name) or not vocabulary.names_rows(name))
    return is_index or is_named


def _date_role(name: str, values: Floats) -> Guess | None:
    if 1 < len(np.unique(values)) <= min(12, len(values) / 2):
        return Role.GROUP, "numeric_date"
    if _rises(values):
        return Role.LABEL, "numeric_date"
    # `Flowering date`, in days, is a trait.
    is_trait = not all(map(vocabulary.names_date, vocabulary.tokens(name))) and np.nanmax(values) < 400
    return None if is_trait and "date" in vocabulary.tokens(name) else (Role.IGNORED, "numeric_date")


def _among_ratings(table: Table, column: int) -> bool:
    """Whether a column is on the scale of the survey items around it, and is not sorted as codes are."""

    def top(other: int) -> float:
        values = table.numbers(other)[:_ROWS]
        return np.nanmax(values) if _whole(values) and np.nanmin(values) >= 0 else np.inf

    near = [c for c in range(max(0, column - 3), min(table.n_columns, column + 4)) if table.is_number[c]]
    values = table.numbers(column)
    alike = [other for other in near if top(other) == top(column)]
    if not 4 <= top(column) <= 10 or len(alike) < 3 or np.all(values[1:] >= values[:-1]):
        return False
    is_enclosed = len(alike) > 3 and alike[0] < column < alike[-1]
    is_series = len({vocabulary.without_digits(table.names[other]) for other in alike}) == 1
    return is_enclosed or is_series or vocabulary.may_be_rated(table.names[column])


def _among_scores(table: Table, column: int) -> bool:
    """Whether a column is spread as the scores on both sides of it are: `Block` and `Object` are subtests."""
    near = np.arange(column - 2, column + 2)
    if near[0] < 0 or near[-1] >= table.n_columns or not table.is_number[near].all():
        return False
    cells = np.column_stack([table.numbers(each)[:_ROWS] for each in near.tolist()])
    if len(cells := cells[np.isfinite(cells).all(axis=1)]) < 30:
        return False
    quantiles = np.quantile(cells, [0.1, 0.5, 0.9], axis=0)
    spread = quantiles[2, 2] - quantiles[0, 2]
    is_alike = spread >= 5 and np.all(np.ptp(quantiles, axis=1) <= spread / 3)
    return bool(is_alike and np.ptp(cells[:, 2]) > 1.6 * spread)  # it has tails


def _named_role(name: str, values: Floats, is_first: bool) -> Guess | None:
    """The role of whole numbers that are named like an id or a group."""
    levels, counts = np.unique(values[~np.isnan(values)], return_counts=True)
    is_balanced = counts.min() == counts.max() > 2
    are_codes = vocabulary.names_group(name) and (is_balanced or (levels[0] in (0, 1) and _runs(levels)))
    if vocabulary.may_count(name) and not are_codes:
        is_serial = _runs(values) or (is_first and vocabulary.names_id(name) and len(levels) == len(values))
        return (Role.LABEL, "numeric_id") if is_serial else None
    if vocabulary.names_group(name) and len(levels) <= 0.7 * len(values):
        return role_of_codes(values)
    repeats = len(levels) <= min(len(values) / 2, _MOST_IN_LEGEND)
    return Role.GROUP if repeats else Role.LABEL, "numeric_id"


def _numbers_the_rows(table: Table, column: int, others: int) -> bool:
    """Whether a leading column of numbers is there to tell the rows apart, and is not a student's x."""
    name, values = table.names[column], table.numbers(column)
    if table.is_number[:column].any():
        return column < LEADING and others > 3 and len(values) >= 20 and values[0] == 1 and _runs(values)
    if not column and is_unnamed(name) and others and not is_unnamed(table.names[1]):  # a saved index
        return _whole(values) and (_runs(values) or _mostly_differ(values))
    if vocabulary.is_algebra(name) or table.n_rows < 8 or others < 3:
        return False
    return not column and values[0] in (0, 1) and _runs(values)


def _are_days(values: Floats) -> bool:
    """Dates written as 20230421."""
    if not 19_000_000 < values[0] < 21_000_000 or len(values) < 8:
        return False
    days = values[~np.isnan(values)]
    is_day = (days // 100 % 100 <= 12) & (days % 100 <= 31) & (np.abs(days - 20_000_000) < 1_000_000)
    return _whole(days) and bool(is_day.mean() > 0.95)


def _is_unix_time(name: str, values: Floats) -> bool:
    """Seconds or milliseconds since 1970, within a few years of each other."""
    seconds = values / (1000 if values[0] > 1e11 else 1)
    if not 1e9 < seconds[0] < 2.1e9 or len(values) < 8 or head_words.names_quantity(name):
        return False
    return _whole(values) and bool(np.nanmax(seconds) - np.nanmin(seconds) < 1e8)


def _is_part_of_date(table: Table, column: int) -> bool:
    """`end_month` beside `end_day`, `hour_of_max`, and `Sale date` as a year with a fraction."""
    words, values = vocabulary.tokens(table.names[column]), table.numbers(column)[:_ROWS]
    if words[-1:] == ("date",):
        return bool(np.nanmin(values, initial=np.inf) >= 1900 and np.nanmax(values, initial=0) <= 2035)
    if len(words) > 1 and words[0] in _HOUR:
        return _whole(values) and bool(np.nanmax(values) <= 24)
    if len(words) < 2 or words[-1] not in _PARTS_OF_DATE or "per" in words:
        return False
    near = map(vocabulary.tokens, table.names[max(0, column - 2) : column + 3])
    parts = {other[-1] for other in near if other[:-1] == words[:-1]} & _PARTS_OF_DATE.keys()
    return len(parts) > 1 and _whole(values) and bool(np.nanmax(values) <= _PARTS_OF_DATE[words[-1]])


def _is_clock(values: Floats, is_leading: bool) -> bool:
    """After the measurements, a time that rises may be the one that sorts them, but its steps are uneven."""
    steps = np.diff(values)
    is_even = len(steps) > 0 and np.mean(np.isclose(steps, np.median(steps)) & (steps != 0)) > 0.5
    return bool(is_even) or (is_leading and _mostly_rises(values))


def _is_scan(name: str, values: Floats) -> bool:
    """A position or a time under any name. A dose or a student's x has fewer steps, or a single letter."""
    steps = np.diff(values)
    is_even = len(values) >= 50 and steps[0] > 0 and np.allclose(steps, steps[0], rtol=0.02)
    return bool(is_even) and not (vocabulary.is_algebra(name) or is_unnamed(name))


def _are_years(values: Floats, earliest: int) -> bool:
    return (
        len(values) >= 8
        and _whole(values)
        and bool(np.nanmin(values) >= earliest and np.nanmax(values) <= 2035)
    )


def _whole(values: Floats) -> bool:
    if np.any(values[:8] % 1 > 0):  # which spares most measurements the rest
        return False
    present = values[~np.isnan(values)]
    return bool(len(present)) and bool(np.all(np.isfinite(present) & (present == np.rint(present))))


def _runs(values: Floats) -> bool:
    """Whether the values count upwards, allowing for a few deleted rows."""
    return _whole(values) and _rises(values) and bool(np.mean(np.diff(values) == 1) >= 0.8)


def _serial(values: Floats) -> bool:
    """Whether the values all differ yet lie close together, in any order, which counts do not."""
    if len(values) < 8 or not _whole(values) or len(np.unique(values)) < len(values):
        return False
    return bool(np.ptp(values) < max(2 * len(values), values.min() / 20))


def _mostly_differ(values: Floats) -> bool:
    """An index that was sampled or stacked has some repeats."""
    return len(values) > 2 and len(np.unique(values)) >= len(values) * (0.7 if len(values) >= 30 else 1)


def _mostly_rises(values: Floats) -> bool:
    """Times and depths start again with each batch or core."""
    steps = np.diff(values)
    return _rises(values) or (len(values) >= 20 and bool(np.mean(steps > 0) >= 0.85))


def _rises(values: Floats) -> bool:
    return len(values) > 1 and bool(np.all(values[1:] > values[:-1]))


def role_of_codes(values: Floats) -> Guess:
    """Codes that mostly differ are ids, and others make groups."""
    count = len(np.unique(values))
    if count > 0.7 * len(values):
        return Role.LABEL, "numeric_id"
    return (Role.GROUP, "numeric_group") if count <= MOST_GROUPS else (Role.IGNORED, "many_groups")
