"""How the rows of a long table fall into samples and variables."""

from functools import reduce

import numpy as np
from msgspec import Struct

from pcadesk.base.arrays import Ints
from pcadesk.data.categorical import Categorical
from pcadesk.data.edits.shape import take
from pcadesk.data.guessing import head_words, vocabulary
from pcadesk.data.table import Table
from pcadesk.formats.layout import words
from pcadesk.formats.long_form.columns import (
    FEWEST_ITEMS,
    FIRST_ROWS,
    MOST_NUMBERS,
    names_key,
    names_place_or_time,
    text_columns,
)
from pcadesk.formats.long_form.keys import codes_of, first_rows, follows, occurrences, pairs

_FEWEST_SAMPLES = 3
# The least share of the spread table's cells that have a value, with and without names to vouch for it.
_FILLED_IF_NAMED, _FILLED = 0.03, 0.8
_MOST_REPEATS = 0.15  # the share of rows that may give a sample's variable a second time
_MOST_SHARED_NAMES = 0.25  # the share of variables that may come several times for every sample
_MOST_KEYS = 3  # columns that tell the samples apart, unless names vouch for it


class Split(Struct, frozen=True, eq=False):
    """Each row's number among the samples, and among the variables. Both count in order of appearance."""

    variable_column: int
    unit_column: int | None
    units: Categorical | None  # of each row
    samples: Ints
    variables: Ints


def cycling_split(table: Table) -> Split | None:
    """Under any names or none: one list of items comes again and again, before the only value that varies."""
    items = table.n_columns - 2
    if table.is_number[items] or not _may_split_by_shape(table):
        return None
    count = np.count_nonzero(table.texts(items).counts)
    if not FEWEST_ITEMS <= count <= table.n_rows / FEWEST_ITEMS or names_place_or_time(table.names[items]):
        return None
    samples, variables = np.divmod(np.arange(table.n_rows), count)
    is_cycle = np.array_equal(codes_of(table, items), variables) and not names_key(table.names[items])
    if not is_cycle or not all(follows(codes_of(table, column), samples) for column in range(items)):
        return None
    return Split(items, None, None, samples, variables)


def crossed_split(table: Table) -> Split | None:
    """Two long lists and a value for each pair, as of products by consumers. The shorter is spread."""
    if table.n_columns != 3 or not _may_split_by_shape(table):
        return None
    if any(names_place_or_time(name) or head_words.names_quantity(name) for name in table.names[:2]):
        return None
    codes = [codes_of(table, column) for column in (0, 1)]
    sizes = [int(own.max()) + 1 for own in codes]
    is_crossed = pairs(*codes).max() + 1 == table.n_rows >= _FILLED * sizes[0] * sizes[1]
    if not is_crossed or min(sizes) < FEWEST_ITEMS or table.is_number[:2].all():
        return None
    items = int(np.argmin(sizes))
    return Split(items, None, None, codes[1 - items], codes[items])


def _may_split_by_shape(table: Table) -> bool:
    """The last column holds values that are no frequencies, and no name says where the variables stand."""
    if not table.is_number[-1] or table.n_rows > 100 * FIRST_ROWS:
        return False
    return not (any(map(words.heads_variables, table.names)) or words.heads_frequencies(table.names[-1]))


def split_by(table: Table, value: int, variable_column: int, is_named: bool) -> Split | None:
    """None, unless the rows fall into samples that have each variable once."""
    variables = codes_of(table, variable_column)
    unit_column, units = _units(table, variables)
    variables = variables if units is None else pairs(variables, units.codes)
    if words.names_taxon_rank(table.names[variable_column]):  # `unidentified` may be of several orders
        ranks = (column for column in text_columns(table) if words.names_taxon_rank(table.names[column]))
        variables = reduce(pairs, (codes_of(table, column) for column in ranks), variables)
    others = {c: codes_of(table, c) for c in range(table.n_columns) if c not in (value, unit_column)}
    keys = {c: own for c, own in others.items() if 2 * own.max() < len(own) and not follows(own, variables)}
    samples = _samples(list(keys.values()), variables, len(keys) if is_named else _MOST_KEYS)
    for column, codes in keys.items():  # two sites of one day stay apart, though they share no variable
        finer = pairs(samples, codes) if names_key(table.names[column]) else samples
        samples = finer if finer.max() < 1.5 * samples.max() else samples
    repeats = occurrences(pairs(samples, variables))
    is_repeated = np.bincount(variables, repeats == 1) > 0.9 * np.bincount(variables, repeats == 0)
    if is_named and 0 < is_repeated.mean() <= _MOST_SHARED_NAMES:  # such as the peaks of one compound
        variables = pairs(variables, repeats * is_repeated[variables])
        repeats = occurrences(pairs(samples, variables))
    if np.mean(repeats > 0) > (_MOST_REPEATS if is_named else 0):
        return None
    samples = pairs(samples, repeats)
    height, width = samples.max() + 1, variables.max() + 1
    is_narrow = table.is_number.sum() <= MOST_NUMBERS or words.heads_any_value(table.names[value])
    is_filled = table.n_rows >= (_FILLED_IF_NAMED if is_named and is_narrow else _FILLED) * height * width
    if not is_filled or not _FEWEST_SAMPLES <= height <= table.n_rows / 2.5:
        return None
    return Split(variable_column, unit_column, units, samples, variables)


def _units(table: Table, variables: Ints) -> tuple[int | None, Categorical | None]:
    """A variable in two units gives two columns. A blank, as beside a non-detect, is no other unit."""
    named = (column for column in text_columns(table) if vocabulary.names_units(table.names[column]))
    if (column := next(named, None)) is None:
        return None, None
    units, rows = table.texts(column), first_rows(variables)
    is_given = np.array([*map(bool, units.levels)])[units.codes]
    rows[variables[is_given]] = np.flatnonzero(is_given)
    return column, units.take(np.where(is_given, np.arange(len(units)), rows[variables]))


def _samples(keys: list[Ints], variables: Ints, most: int) -> Ints:
    """Keys are added, the most telling first, until each sample has each variable once."""
    samples = np.zeros(len(variables), int)
    for _ in range(most):
        tried = [samples, *(pairs(samples, codes) for codes in keys if not follows(codes, samples))]
        best = max(tried, key=lambda each: (pairs(each, variables).max(), -each.max()))
        if best is samples:
            break
        samples = best
    return samples


def repeats_early(table: Table, value: int) -> bool:
    """A quick look at the first rows, which spares a long table of replicates the search."""
    first = take(table, np.arange(FIRST_ROWS), np.delete(np.arange(table.n_columns), value))
    keys = reduce(pairs, (codes_of(first, column) for column in range(first.n_columns)))
    return bool(keys.max() < FIRST_ROWS / 2)
