"""Which column of a long table holds the values, and which may name the variables."""

import numpy as np

from pcadesk.base.arrays import Floats
from pcadesk.data.categorical import Categorical
from pcadesk.data.edits.shape import take
from pcadesk.data.guessing import head_words, vocabulary
from pcadesk.data.table import Table
from pcadesk.formats.layout import words
from pcadesk.formats.layout.block import log_sizes
from pcadesk.formats.long_form.keys import codes_of, follows

FIRST_ROWS = 2000  # that are looked at
FEWEST_ITEMS = 8  # in a list that is known only by its repeats; a factor of a design has fewer levels
MOST_NUMBERS = 12  # columns, unless one is plainly named as the values
_MOST_VALUES = 3  # columns that give the amount of a species; more of them give its traits
_FEWEST_VARIABLES = 3


def value_column(table: Table) -> int | None:
    """The only column of numbers that is no id or date, or else the one that is named as values."""
    numbers = np.flatnonzero(table.is_number).tolist()
    numbers = [c for c in numbers if not (names_key(table.names[c]) or counts_rows(table, c))]
    numbers = [c for c in numbers if not _is_axis(table, c)]
    if len(numbers) < 2 or not any(map(words.heads_variables, table.names)):
        return numbers[0] if len(numbers) == 1 else None
    numbers = [column for column in numbers if not _describes_value(table, column)]
    named = [column for column in numbers if words.heads_values(table.names[column])]
    plainly = [column for column in named if len(vocabulary.tokens(table.names[column])) == 1]
    if len(numbers) > MOST_NUMBERS:
        return plainly[0] if len(plainly) == 1 else None
    named = plainly or (named if len(numbers) <= MOST_NUMBERS / 2 else [])  # `Litter cover` is one of many
    named = named or [
        c for c in numbers if vocabulary.statistics_named(table.names[c]) == ["mean"] and len(numbers) < 5
    ]
    named = named or _not_describing(table, numbers)
    if 1 < len(named) <= _MOST_VALUES and _lists_taxa(table):  # their numbers, and then their biomass
        return next((column for column in named if words.heads_abundances(table.names[column])), None)
    # Two rounds of some indicators are too few columns to analyse as they are.
    is_pair = len(named) == 2 and any(map(words.names_indicators, table.names))
    return named[0] if len(named) == 1 or is_pair else None


def _lists_taxa(table: Table) -> bool:
    """A `family` of people is numbered."""
    named = (column for column in text_columns(table) if words.heads_taxa(table.names[column]))
    lists = (table.texts(column).representative().levels for column in named)
    return any(sum(text[:3].isalpha() for text in texts[:100]) >= FEWEST_ITEMS for texts in lists)


def _describes_value(table: Table, column: int) -> bool:
    """Its deviation, or the time or dose that a design sets for it."""
    name = table.names[column]
    is_set = head_words.names_setting(name) and len(np.unique(table.numbers(column)[:FIRST_ROWS])) <= 12
    return is_set or not {"sd", "se"}.isdisjoint(vocabulary.statistics_named(name))


def _not_describing(table: Table, columns: list[int]) -> list[int]:
    """Those that do more than repeat a fact about each sample, or about each variable."""
    first = take(table, np.arange(min(table.n_rows, 10 * FIRST_ROWS)), np.arange(table.n_columns))
    keys = [codes_of(first, other) for other in text_columns(first)]
    repeating = [key for key in keys if 3 * key.max() < len(key)]
    coded = ((column, codes_of(first, column)) for column in columns)
    return [column for column, own in coded if not any(follows(own, key) for key in repeating)]


def _is_axis(table: Table, column: int) -> bool:
    """Wavelengths, or years under the name `TIME`."""
    return vocabulary.names_axis(table.names[column]) or _holds_periods(table, column)


def _holds_periods(table: Table, column: int) -> bool:
    name, first = table.names[column], range(min(table.n_rows, 1000))
    is_named = vocabulary.names_clock(name) or vocabulary.has_year(name)
    return is_named and all(words.is_period(table.text(row, column)) for row in first)


def counts_rows(table: Table, column: int) -> bool:
    return bool(table.is_number[column] and np.all((own := table.numbers(column)[:1000])[1:] == own[:-1] + 1))


def names_key(name: str) -> bool:
    tests = (vocabulary.names_rows, vocabulary.names_date, vocabulary.names_place)
    return any(test(name) for test in tests) or head_words.may_name_code(name, repeats=False)


def variable_columns(table: Table, value: int) -> list[tuple[int, bool]]:
    """The columns that may name the variables, likeliest first, and whether their names say so."""
    others = [c for c, name in enumerate(table.names) if c != value and not vocabulary.names_units(name)]
    cells = {
        column: table.texts(column).representative() for column in others if not counts_rows(table, column)
    }
    counts = {column: np.count_nonzero(own.counts) for column, own in cells.items()}
    columns = [c for c, count in counts.items() if _FEWEST_VARIABLES <= count <= table.n_rows / 2]
    if named := [column for column in columns if words.heads_variables(table.names[column])]:
        # A code comes second to a name, and an order to its species.
        named.sort(key=lambda column: (-counts[column], vocabulary.names_id(table.names[column])))
        named.sort(key=lambda column: not words.heads_measurements(table.names[column]))  # species' traits
        return [(column, True) for column in named[:2]]
    if not columns or words.heads_frequencies(table.names[value]):  # categories, and how often each occurs
        return []
    # Without names, only their sizes tell variables from the levels of a factor in a design.
    sizes = np.nan_to_num(log_sizes(table.numbers(value)))
    if words.heads_any_value(table.names[value]):  # then another column must say what each value is
        open_columns = [c for c in columns if not (table.is_number[c] or names_place_or_time(table.names[c]))]
        times = [column for column in columns if _holds_periods(table, column)]
        if times and not open_columns:  # one indicator, by place and year
            return [(times[0], True)]
        if len(columns) > len(open_columns) > 0:
            return [(min(open_columns, key=lambda c: _variance_within(table.texts(c), sizes)), True)]
    sized = [column for column in columns if _variance_within(table.texts(column), sizes) < 0.1]
    return [(column, False) for column in sorted(sized, key=counts.__getitem__)[:1] if sizes.std() > 1]


def names_place_or_time(name: str) -> bool:
    tests = (words.names_places, vocabulary.names_date, vocabulary.names_clock)
    return any(test(name) for test in tests) or name.casefold() in ("location", "ref_area")


def text_columns(table: Table) -> list[int]:
    return np.flatnonzero(~table.is_number).tolist()


def _variance_within(texts: Categorical, values: Floats) -> float:
    """The share of the variance that the levels leave unexplained."""
    means = np.bincount(texts.codes, values, len(texts.levels)) / np.maximum(texts.counts, 1)
    return float(np.var(values - means[texts.codes]) / (np.var(values) or 1))
