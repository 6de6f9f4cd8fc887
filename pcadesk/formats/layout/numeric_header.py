"""Whether a first row of numbers is a header of wavelengths, years or sample numbers, and not a sample."""

from functools import cached_property
from itertools import dropwhile

import numpy as np
from msgspec import Struct

from pcadesk.base.arrays import Floats, Mask
from pcadesk.base.translation import tr
from pcadesk.data.guessing import vocabulary
from pcadesk.data.guessing.axis import is_ordered, typical_step
from pcadesk.data.guessing.rules import Rule
from pcadesk.data.guessing.vocabulary import shape
from pcadesk.formats.grid import Grid
from pcadesk.formats.layout.rows import indent, names_in

_COMPARED_ROWS = 50
_DISTINCT_NAMES = 0.8  # the least share of a header's numbers that differ; rounding repeats a few
_STEP_TOLERANCE, _EVEN_STEPS = 0.05, 0.9  # an even axis has this share of its steps so near the usual one
_OUTLYING = 0.6  # the share of a row's numbers that must lie far outside their columns
_FRACTIONS = 0.7  # the share of the cells under whole numbers that must have decimals
_FIRST_YEAR, _LAST_YEAR = 1800, 2100
# Fewer numbers than these are in order by chance too often: 1 row in 3, and 1 in 60.
_ORDERED_WITH_LABEL, _ORDERED_ALONE = 3, 5
_LONG_AXIS = 40  # numbers in strict order, above rows that go up and down
_EVEN_ALONE = 12  # no sample takes more even steps than these


class FirstRow(Struct, frozen=True, eq=False, dict=True):
    grid: Grid
    row: int
    measured: Mask

    @cached_property
    def numbers(self) -> Floats:
        own = self.grid.values[self.row]
        return own[np.isfinite(own)]

    @cached_property
    def below(self) -> Floats:
        return self.grid.values[self.row + 1 : self.row + 1 + _COMPARED_ROWS]

    @cached_property
    def names(self) -> list[str]:
        return names_in(self.grid, self.row, self.measured)

    @cached_property
    def corner(self) -> str:
        return self.grid.cells(self.row, 1)[0]

    @cached_property
    def has_labels_below(self) -> bool:
        """Under any further rows that are indented as this one is."""
        rows, left = range(len(self.grid))[self.row + 1 : self.row + 8], indent(self.grid, self.row)
        below = list(dropwhile(lambda row: 0 < left == indent(self.grid, row), rows))[:3] or rows[:1]
        return all(0 in self.grid.words(row) for row in below)

    @cached_property
    def is_whole(self) -> bool:
        return bool(np.all(self.numbers % 1 == 0))

    @cached_property
    def is_outlying(self) -> bool:
        return stands_apart(self.grid.values[self.row], self.below)

    @cached_property
    def starts_differently(self) -> bool:
        """Whether its words, or the lack of them, set it off from the next row."""
        next_label = self.grid.label(self.row + 1)
        is_other_shape = self.has_labels_below and shape(self.corner) != shape(next_label)
        return bool(self.names) or not self.corner or is_other_shape


def numeric_header_rule(grid: Grid, row: int, measured: Mask) -> Rule[FirstRow] | None:
    """The first rule by which the row is a header, if there is one."""
    first = FirstRow(grid, row, measured)
    if not len(first.below) or _repeats_itself(first):
        return None
    return next((rule for rule in _RULES if rule.holds(first)), None)


def _repeats_itself(first: FirstRow) -> bool:
    repeats = len(np.unique(first.numbers)) < _DISTINCT_NAMES * len(first.numbers) and not first.names
    return repeats and not (is_ordered(first.numbers) and first.is_outlying)


def _has_naming_corner(first: FirstRow) -> bool:
    if 0 not in first.grid.words(first.row) or not _names_the_rows(first.corner):
        return False
    return first.is_whole or is_ordered(first.numbers) or (len(first.below) > 1 and first.is_outlying)


def _names_the_rows(corner: str) -> bool:
    tests = (
        vocabulary.names_id,
        vocabulary.names_axis,
        vocabulary.names_variables,
        vocabulary.names_date,
        vocabulary.names_group,
    )
    return not any(map(str.isdigit, corner)) and any(test(corner) for test in tests)


def _has_blank_corner(first: FirstRow) -> bool:
    is_index = len(first.below) > 1 and bool(np.all(first.below[1:, 0] == first.below[:-1, 0] + 1))
    return not first.corner and (first.has_labels_below or is_index)


def _are_percentiles(first: FirstRow) -> bool:
    own, under = first.grid.cells(first.row, 4), first.grid.cells(first.row + 1, 4)
    are_percentages = all(cell.endswith("%") for cell in own[1:])
    return first.has_labels_below and are_percentages and not any(cell.endswith("%") for cell in under)


def _numbers_items(first: FirstRow) -> bool:
    """A student's `x, 1, 2, 3, 4, 5` is data, so the corner must be a word, over several rows."""
    count, next_label = len(first.numbers), first.grid.cells(first.row + 1, 1)
    counts_up = count >= _ORDERED_ALONE and np.array_equal(first.numbers, np.arange(count) + 1)
    is_word = len(first.corner) > 3 and not vocabulary.in_series(first.corner, next_label)
    return first.has_labels_below and counts_up and is_word and len(first.below) > 2


def _are_years(first: FirstRow) -> bool:
    years = first.numbers
    if len(years) < _ORDERED_WITH_LABEL or not (first.is_whole and first.has_labels_below):
        return False
    is_unbroken = np.all(np.abs(np.diff(years)) == 1) and is_ordered(years)
    return bool(is_unbroken and years.min() >= _FIRST_YEAR and years.max() <= _LAST_YEAR)


def _is_even_axis(first: FirstRow) -> bool:
    under = first.below[0][np.isfinite(first.below[0])]
    fewest = _ORDERED_WITH_LABEL if first.starts_differently else _EVEN_ALONE
    return len(first.numbers) > fewest and is_even(first.numbers) and not is_even(under)


def _is_long_axis(first: FirstRow) -> bool:
    """A detector's wavelengths take uneven steps, and may be of the size of its counts."""
    if len(first.numbers) < _LONG_AXIS or not np.all(
        np.diff(first.numbers) * np.sign(np.diff(first.numbers[:2])) > 0
    ):
        return False
    rises = np.mean(np.diff(first.below[:, first.measured]) > 0, axis=1)
    return len(rises) > 2 and bool(np.all((rises > 0.1) & (rises < 0.9)))


def _is_unlike_the_data(first: FirstRow) -> bool:
    """Outlying values alone could be an outlier's, so their order, their roundness or a name must agree."""
    has_label = first.starts_differently or first.has_labels_below
    fewest = _ORDERED_WITH_LABEL if has_label else _ORDERED_ALONE
    is_axis = len(first.numbers) >= fewest and is_ordered(first.numbers)
    fractions = np.sum(first.below[np.isfinite(first.below)] % 1 > 0) / len(first.below)
    is_rounder = first.has_labels_below and first.is_whole and fractions > _FRACTIONS * len(first.numbers)
    has_rows = first.starts_differently or len(first.below) > 1
    return bool(is_axis or is_rounder or first.names) and has_rows and first.is_outlying


_RULES: tuple[Rule[FirstRow], ...] = (
    Rule("some_names", tr("It has names among its numbers."), lambda first: len(set(first.names)) > 1),
    Rule("naming_corner", tr("Its first cell says what the rows are."), _has_naming_corner),
    Rule("blank_corner", tr("Its first cell is blank, above labels."), _has_blank_corner),
    Rule("percentiles", tr("It alone holds percentages."), _are_percentiles),
    Rule("numbered_items", tr("It counts from 1."), _numbers_items),
    Rule("years", tr("It holds consecutive years."), _are_years),
    Rule("even_axis", tr("Its numbers take even steps, and those of the next row do not."), _is_even_axis),
    Rule("long_axis", tr("Its many numbers are in order, and those under them are not."), _is_long_axis),
    Rule("unlike_the_data", tr("Its numbers are unlike those under them."), _is_unlike_the_data),
)


def is_even(numbers: Floats, tolerance: float = _STEP_TOLERANCE) -> bool:
    """Whether the numbers rise or fall, and nearly all of their steps are alike."""
    if not is_ordered(numbers):
        return False
    usual = typical_step(numbers)
    return bool(np.mean(np.abs(np.abs(np.diff(numbers)) - usual) <= tolerance * usual) > _EVEN_STEPS)


def stands_apart(own: Floats, below: Floats) -> bool:
    """Whether most of a row's numbers miss those below by twice their range and a quarter of their size."""
    low, high = np.fmin.reduce(below), np.fmax.reduce(below)
    with np.errstate(invalid="ignore", over="ignore"):
        margin = 2 * (high - low) + 0.25 * np.fmax(np.abs(low), np.abs(high))
        apart = (own > high + margin) | (own < low - margin)
    return bool(apart.sum() > _OUTLYING * np.sum(~np.isnan(own)))
