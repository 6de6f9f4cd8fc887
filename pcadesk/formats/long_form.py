"""A table in long form, with one value to a row, spread so that each variable has a column."""

from collections.abc import Iterator
from functools import reduce

import numpy as np
from msgspec import Struct

from pcadesk.base.arrays import Floats, Ints
from pcadesk.base.translation import tr
from pcadesk.base.values import replace
from pcadesk.data.annotations import annotated
from pcadesk.data.categorical import Categorical, CellText
from pcadesk.data.edits.shape import take
from pcadesk.data.guessing import head_words, vocabulary
from pcadesk.data.names import distinct_names
from pcadesk.data.table import Table
from pcadesk.formats.layout import words
from pcadesk.formats.layout.block import log_sizes
from pcadesk.formats.limits import check_size
from pcadesk.notices import Notice

_MOST_COLUMNS, _FIRST_ROWS = 100, 2000  # of a long table
_FEWEST_VARIABLES, _FEWEST_SAMPLES = 3, 3
# The least share of the spread table's cells that have a value, with and without names to vouch for it.
_FILLED_IF_NAMED, _FILLED = 0.03, 0.8
_MOST_REPEATS = 0.15  # the share of rows that may give a sample's variable a second time
_MOST_SHARED_NAMES = 0.25  # the share of variables that may come several times for every sample
_FEWEST_ITEMS = 8  # in a list that is known only by its repeats; a factor of a design has fewer levels
_MOST_NUMBERS = 12  # columns, unless one is plainly named as the values
_MOST_VALUES = 3  # columns that give the amount of a species; more of them give its traits
_MOST_KEYS = 3  # columns that tell the samples apart, unless names vouch for it


class _Split(Struct, frozen=True, eq=False):
    """Each row's number among the samples, and among the variables. Both count in order of appearance."""

    variable_column: int
    unit_column: int | None
    units: Categorical | None  # of each row
    samples: Ints
    variables: Ints


def spread(table: Table) -> Table:
    """Any other table stays as it is, and so does one whose orientation the user gave."""
    if not table.source or table.source.asked.transpose is not None or table.source.used.transpose:
        return table
    if not 3 <= table.n_columns <= _MOST_COLUMNS:
        return table
    if (cycling := _cycling_split(table)) is not None:
        return _spread(table, table.n_columns - 1, cycling)
    if (crossed := _crossed_split(table)) is not None:
        return _spread(table, 2, crossed)
    if (value := _value_column(table)) is None:
        return table
    if table.n_rows > _FIRST_ROWS and _repeats_early(table, value):
        return table
    splits = (_split(table, value, column, is_named) for column, is_named in _variable_columns(table, value))
    split = next(filter(None, splits), None)
    return table if split is None else _spread(table, value, split)


def _cycling_split(table: Table) -> _Split | None:
    """Under any names or none: one list of items comes again and again, before the only value that varies."""
    items = table.n_columns - 2
    if table.is_number[items] or not table.is_number[-1] or table.n_rows > 100 * _FIRST_ROWS:
        return None
    if any(map(words.heads_variables, table.names)) or words.heads_frequencies(table.names[-1]):
        return None
    count = np.count_nonzero(table.texts(items).counts)
    if not _FEWEST_ITEMS <= count <= table.n_rows / _FEWEST_ITEMS or _names_place_or_time(table.names[items]):
        return None
    samples, variables = np.divmod(np.arange(table.n_rows), count)
    is_cycle = np.array_equal(_codes(table, items), variables) and not _names_key(table.names[items])
    if not is_cycle or not all(_follows(_codes(table, column), samples) for column in range(items)):
        return None
    return _Split(items, None, None, samples, variables)


def _crossed_split(table: Table) -> _Split | None:
    """Two long lists and a value for each pair, as of products by consumers. The shorter is spread."""
    if table.n_columns != 3 or not table.is_number[2] or table.n_rows > 100 * _FIRST_ROWS:
        return None
    if any(map(words.heads_variables, table.names)) or words.heads_frequencies(table.names[2]):
        return None
    if any(_names_place_or_time(name) or head_words.names_quantity(name) for name in table.names[:2]):
        return None
    codes = [_codes(table, column) for column in (0, 1)]
    sizes = [int(own.max()) + 1 for own in codes]
    is_crossed = _pairs(*codes).max() + 1 == table.n_rows >= _FILLED * sizes[0] * sizes[1]
    if not is_crossed or min(sizes) < _FEWEST_ITEMS or table.is_number[:2].all():
        return None
    items = int(np.argmin(sizes))
    return _Split(items, None, None, codes[1 - items], codes[items])


def _value_column(table: Table) -> int | None:
    """The only column of numbers that is no id or date, or else the one that is named as values."""
    numbers = np.flatnonzero(table.is_number).tolist()
    numbers = [c for c in numbers if not (_names_key(table.names[c]) or _counts_rows(table, c))]
    numbers = [c for c in numbers if not _is_axis(table, c)]
    if len(numbers) < 2 or not any(map(words.heads_variables, table.names)):
        return numbers[0] if len(numbers) == 1 else None
    numbers = [column for column in numbers if not _describes_value(table, column)]
    named = [column for column in numbers if words.heads_values(table.names[column])]
    plainly = [column for column in named if len(vocabulary.tokens(table.names[column])) == 1]
    if len(numbers) > _MOST_NUMBERS:
        return plainly[0] if len(plainly) == 1 else None
    named = plainly or (named if len(numbers) <= _MOST_NUMBERS / 2 else [])  # `Litter cover` is one of many
    named = named or [
        c for c in numbers if vocabulary.statistics_named(table.names[c]) == ["mean"] and len(numbers) < 5
    ]
    named = named or _not_describing(table, numbers)
    if 1 < len(named) <= _MOST_VALUES and _lists_taxa(table):  # their numbers, and then their biomass
        return next((column for column in named if words.heads_abundances(table.names[column])), None)
    is_pair = len(named) == 2 and any(
        map(words.names_indicators, table.names)
    )  # too few to analyse as they are
    return named[0] if len(named) == 1 or is_pair else None


def _lists_taxa(table: Table) -> bool:
    """A `family` of people is numbered."""
    named = (column for column in _text_columns(table) if words.heads_taxa(table.names[column]))
    lists = (table.texts(column).representative().levels for column in named)
    return any(sum(text[:3].isalpha() for text in texts[:100]) >= _FEWEST_ITEMS for texts in lists)


def _describes_value(table: Table, column: int) -> bool:
    """Its deviation, or the time or dose that a design sets for it."""
    name = table.names[column]
    is_set = head_words.names_setting(name) and len(np.unique(table.numbers(column)[:_FIRST_ROWS])) <= 12
    return is_set or not {"sd", "se"}.isdisjoint(vocabulary.statistics_named(name))


def _not_describing(table: Table, columns: list[int]) -> list[int]:
    """Those that do more than repeat a fact about each sample, or about each variable."""
    first = take(table, np.arange(min(table.n_rows, 10 * _FIRST_ROWS)), np.arange(table.n_columns))
    keys = [_codes(first, other) for other in _text_columns(first)]
    repeating = [key for key in keys if 3 * key.max() < len(key)]
    coded = ((column, _codes(first, column)) for column in columns)
    return [column for column, own in coded if not any(_follows(own, key) for key in repeating)]


def _is_axis(table: Table, column: int) -> bool:
    """Wavelengths, or years under the name `TIME`."""
    return vocabulary.names_axis(table.names[column]) or _holds_periods(table, column)


def _holds_periods(table: Table, column: int) -> bool:
    name, first = table.names[column], range(min(table.n_rows, 1000))
    is_named = vocabulary.names_clock(name) or vocabulary.has_year(name)
    return is_named and all(words.is_period(table.text(row, column)) for row in first)


def _repeats_early(table: Table, value: int) -> bool:
    """A quick look at the first rows, which spares a long table of replicates the search."""
    first = take(table, np.arange(_FIRST_ROWS), np.delete(np.arange(table.n_columns), value))
    keys = reduce(_pairs, (_codes(first, column) for column in range(first.n_columns)))
    return bool(keys.max() < _FIRST_ROWS / 2)


def _counts_rows(table: Table, column: int) -> bool:
    return bool(table.is_number[column] and np.all((own := table.numbers(column)[:1000])[1:] == own[:-1] + 1))


def _names_key(name: str) -> bool:
    tests = (vocabulary.names_rows, vocabulary.names_date, vocabulary.names_place)
    return any(test(name) for test in tests) or head_words.may_name_code(name, repeats=False)


def _variable_columns(table: Table, value: int) -> list[tuple[int, bool]]:
    """The columns that may name the variables, likeliest first, and whether their names say so."""
    others = [c for c, name in enumerate(table.names) if c != value and not vocabulary.names_units(name)]
    cells = {
        column: table.texts(column).representative() for column in others if not _counts_rows(table, column)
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
        open_columns = [
            c for c in columns if not (table.is_number[c] or _names_place_or_time(table.names[c]))
        ]
        times = [column for column in columns if _holds_periods(table, column)]
        if times and not open_columns:  # one indicator, by place and year
            return [(times[0], True)]
        if len(columns) > len(open_columns) > 0:
            return [(min(open_columns, key=lambda c: _variance_within(table.texts(c), sizes)), True)]
    sized = [column for column in columns if _variance_within(table.texts(column), sizes) < 0.1]
    return [(column, False) for column in sorted(sized, key=counts.__getitem__)[:1] if sizes.std() > 1]


def _names_place_or_time(name: str) -> bool:
    tests = (words.names_places, vocabulary.names_date, vocabulary.names_clock)
    return any(test(name) for test in tests) or name.casefold() in ("location", "ref_area")


def _text_columns(table: Table) -> list[int]:
    return np.flatnonzero(~table.is_number).tolist()


def _variance_within(texts: Categorical, values: Floats) -> float:
    """The share of the variance that the levels leave unexplained."""
    means = np.bincount(texts.codes, values, len(texts.levels)) / np.maximum(texts.counts, 1)
    return float(np.var(values - means[texts.codes]) / (np.var(values) or 1))


def _split(table: Table, value: int, variable_column: int, is_named: bool) -> _Split | None:
    """None, unless the rows fall into samples that have each variable once."""
    variables = _codes(table, variable_column)
    unit_column, units = _units(table, variables)
    variables = variables if units is None else _pairs(variables, units.codes)
    if words.names_taxon_rank(table.names[variable_column]):  # `unidentified` may be of several orders
        ranks = (column for column in _text_columns(table) if words.names_taxon_rank(table.names[column]))
        variables = reduce(_pairs, (_codes(table, column) for column in ranks), variables)
    others = {c: _codes(table, c) for c in range(table.n_columns) if c not in (value, unit_column)}
    keys = {c: own for c, own in others.items() if 2 * own.max() < len(own) and not _follows(own, variables)}
    samples = _samples(list(keys.values()), variables, len(keys) if is_named else _MOST_KEYS)
    for column, codes in keys.items():  # two sites of one day stay apart, though they share no variable
        finer = _pairs(samples, codes) if _names_key(table.names[column]) else samples
        samples = finer if finer.max() < 1.5 * samples.max() else samples
    repeats = _occurrences(_pairs(samples, variables))
    is_repeated = np.bincount(variables, repeats == 1) > 0.9 * np.bincount(variables, repeats == 0)
    if is_named and 0 < is_repeated.mean() <= _MOST_SHARED_NAMES:  # such as the peaks of one compound
        variables = _pairs(variables, repeats * is_repeated[variables])
        repeats = _occurrences(_pairs(samples, variables))
    if np.mean(repeats > 0) > (_MOST_REPEATS if is_named else 0):
        return None
    samples = _pairs(samples, repeats)
    height, width = samples.max() + 1, variables.max() + 1
    is_narrow = np.count_nonzero(table.is_number) <= _MOST_NUMBERS or words.heads_any_value(
        table.names[value]
    )
    is_filled = table.n_rows >= (_FILLED_IF_NAMED if is_named and is_narrow else _FILLED) * height * width
    if not is_filled or not _FEWEST_SAMPLES <= height <= table.n_rows / 2.5:
        return None
    return _Split(variable_column, unit_column, units, samples, variables)


def _units(table: Table, variables: Ints) -> tuple[int | None, Categorical | None]:
    """A variable in two units gives two columns. A blank, as beside a non-detect, is no other unit."""
    named = (column for column in _text_columns(table) if vocabulary.names_units(table.names[column]))
    if (column := next(named, None)) is None:
        return None, None
    units, rows = table.texts(column), _first_rows(variables)
    is_given = np.array([*map(bool, units.levels)])[units.codes]
    rows[variables[is_given]] = np.flatnonzero(is_given)
    return column, units.take(np.where(is_given, np.arange(len(units)), rows[variables]))


def _samples(keys: list[Ints], variables: Ints, most: int) -> Ints:
    """Keys are added, the most telling first, until each sample has each variable once."""
    samples = np.zeros(len(variables), int)
    for _ in range(most):
        tried = [samples, *(_pairs(samples, codes) for codes in keys if not _follows(codes, samples))]
        best = max(tried, key=lambda each: (_pairs(each, variables).max(), -each.max()))
        if best is samples:
            break
        samples = best
    return samples


def _codes(table: Table, column: int) -> Ints:
    cells = table.cells(column)
    return _numbered(cells.codes if isinstance(cells, Categorical) else cells)


def _numbered(values: np.ndarray) -> Ints:
    _, first, codes = np.unique(values, return_index=True, return_inverse=True)
    return np.argsort(np.argsort(first))[codes]


def _pairs(one: Ints, other: Ints) -> Ints:
    return _numbered(one * (other.max() + 1) + other)


def _first_rows(codes: Ints) -> Ints:
    rows = np.empty(codes.max() + 1, int)
    rows[codes[::-1]] = np.arange(len(codes))[::-1]
    return rows


def _follows(codes: Ints, leader: Ints) -> bool:
    """Whether each level of `leader` has just one of the `codes`."""
    return np.array_equal(codes[_first_rows(leader)][leader], codes)


def _occurrences(codes: Ints) -> Ints:
    """How many earlier rows have the same code. A repeat thus gets a row of its own, and is not averaged."""
    order = np.argsort(codes, kind="stable")
    counts = np.empty(len(codes), int)
    counts[order] = np.arange(len(codes)) - np.searchsorted(codes[order], codes[order])
    return counts


def _spread(table: Table, value: int, split: _Split) -> Table:
    """A column that is the same throughout a sample stays, and one that follows the variable annotates it."""
    assert table.source
    used = (value, split.variable_column, split.unit_column)
    others = {c: _codes(table, c) for c in range(table.n_columns) if c not in used}
    facts = [c for c, codes in others.items() if codes.any() and _follows(codes, split.variables)]
    kept = [c for c, codes in others.items() if c not in facts and _follows(codes, split.samples)]
    wide, notices = _wide(table, value, split, kept)
    if dropped := [table.names[c] for c in others if c not in facts + kept and not _counts_rows(table, c)]:
        notices.append(Notice("unused_columns", {"names": dropped, "count": len(dropped)}))
    source = replace(
        table.source,
        summary=tr("{summary} · long form", summary=table.source.summary),
        notices=(*table.source.notices, *notices),
    )
    wide = annotated(wide, take(table, _first_rows(split.variables), np.array(facts, int)))
    return replace(wide, source=source)


def _wide(table: Table, value: int, split: _Split, kept: list[int]) -> tuple[Table, list[Notice]]:
    sample_rows, variable_rows = _first_rows(split.samples), _first_rows(split.variables)
    check_size(len(sample_rows), len(variable_rows))
    heading, values = table.names[split.variable_column], table.numbers(value)
    # A list of the species that were seen has no rows for those that were not.
    lists_finds = words.heads_taxa(heading) and not np.any(values <= 0)
    block = np.full((len(sample_rows), len(variable_rows)), 0.0 if lists_finds else np.nan)
    block[split.samples, split.variables] = values
    names = [name or "(blank)" for name in table.texts(split.variable_column).take(variable_rows).tolist()]
    units = split.units.take(variable_rows).tolist() if split.units else [table.units[value]] * len(names)
    cells = (table.cells(column) for column in kept)
    stores = [c.take(sample_rows) if isinstance(c, Categorical) else c[sample_rows, None] for c in cells]
    wide = Table.of_stores(
        [*stores, block],
        list(distinct_names([*(table.names[column] for column in kept), *names])),
        [*(table.units[column] for column in kept), *units],
    )
    notices = [Notice("long_form", {"name": heading, "unspread": list(wide.names[: len(kept)])})]
    if lists_finds and block.size > len(values):
        notices.append(Notice("unlisted_zeros", {"name": heading}))
    return replace(wide, cell_text=dict(_cell_texts(table, value, split, len(kept)))), notices


def _cell_texts(table: Table, value: int, split: _Split, first: int) -> Iterator[tuple[int, CellText]]:
    """Non-detects and marked numbers go with their values."""
    cell_text = table.cell_text_by_position(value)
    variables = split.variables[cell_text.row_ids]
    order = np.argsort(variables, kind="stable")
    for cells in np.split(order, np.flatnonzero(np.diff(variables[order])) + 1) if cell_text else ():
        own = cell_text.take(cells)
        yield first + int(variables[cells[0]]), own.moved(split.samples[own.row_ids])
