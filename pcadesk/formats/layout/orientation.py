"""Which way round a table is. Names, positions and values each count, and shape alone never decides."""

import re
import warnings
from collections import Counter
from dataclasses import dataclass

import numpy as np

from pcadesk.base.arrays import Floats
from pcadesk.data.guessing import vocabulary
from pcadesk.data.guessing.axis import SHORTEST_AXIS, is_ordered
from pcadesk.data.guessing.rules import Rule, holding
from pcadesk.data.parsing.numbers import parse_number
from pcadesk.formats.exports import GENERAL
from pcadesk.formats.layout import words
from pcadesk.formats.layout.block import Block, agreement, log_sizes, name_stem, narrowed
from pcadesk.formats.layout.curves import has_curves, has_peaks
from pcadesk.formats.layout.rows import are_units, names_in
from pcadesk.formats.layout.words import share
from pcadesk.linalg.matrix import drawn

# Most tables have their samples in rows. So one strong sign, or several weak ones, must say otherwise.
_SWAP, _ASK = 4, 3

_MOST = 0.6  # of the names or labels, for a rule about them to hold
_MANY_FEATURES = 1000  # rows
_MANY_RUNS = 6  # columns
_RANGE = re.compile(r"(?i)(?:age\w*\W*)?\d{1,3} ?(?:[-–]|to) ?\d{2,3}\D*")  # of ages or sizes
_WIDE_SPREAD = 1.0  # an interquartile range of natural logarithms: a factor of 2.7
_VARIABLE_STEM = re.compile(
    r"(?i)(?:[xvdfqy]|var|variable|feature|descriptor|item|pc|dim|column|col"
    r"|week|day|year|time|wave|test)[ _.]?#"
)


@dataclass(frozen=True)
class Verdict:
    """The rules that hold. A positive weight speaks for samples in columns."""

    rules: list[Rule[Block]]

    @property
    def score(self) -> int:
        return sum(rule.weight for rule in self.rules)

    @property
    def is_transposed(self) -> bool:
        return self.score >= _SWAP

    @property
    def is_split(self) -> bool:
        return _ASK <= self.score < _SWAP

    def __str__(self) -> str:  # not shown, except in English by `inspect`
        lines = [f"{rule.weight:+d} {rule}" for rule in self.rules] or ["nothing speaks against it"]
        side = "columns" if self.is_transposed else "rows"
        return f"Samples are in {side} (score {self.score}; columns need {_SWAP}): {'; '.join(lines)}."


def weigh(block: Block) -> Verdict:
    """Scores and second quantities can hide the samples, so a strong sign earns a look at the block alone."""
    verdict = _weighed(block)
    if verdict.is_transposed or all(rule.weight < _ASK for rule in verdict.rules):
        return verdict
    return max(verdict, _weighed(narrowed(block, GENERAL)), key=lambda each: each.score)


def _weighed(block: Block) -> Verdict:
    if len(block.rows) < 2 or not block.header.measured.any():
        return Verdict([])
    if block.axis_column is not None and len(block.labels) < len(block.some_rows) / 2:
        return Verdict([_AXIS])
    if len(block.columns) < 2 or _is_square_matrix(block):
        return Verdict([])
    with warnings.catch_warnings(action="ignore", category=RuntimeWarning):
        are_periods = _names(block, words.is_period) or _are_dated(block.some_names)
        are_periods = are_periods and _are_calendar(block)
        return Verdict(holding(_PERIOD_RULES if are_periods else _RULES, block))


def _is_square_matrix(block: Block) -> bool:
    """Correlations or distances: the same names down and across."""
    return (
        len(block.columns) <= len(block.rows)
        and share(block.some_names, set(block.labels).__contains__) > _MOST
    )


def _are_dated(names: list[str]) -> bool:
    """`pop_1990, pop_1995` or `1990, 1990 note`: the names' only numbers are years, and many years."""
    numbers = [re.findall(r"\d+", name) for name in names]
    years = [own[0] for own in numbers if len(own) == 1 and words.is_period(own[0])]
    return len(years) > 0.9 * len(names) and len(set(years)) >= max(3, len(names) / 4)


def _are_calendar(block: Block) -> bool:
    """Wavelengths can look like years, but go on beyond 2099."""
    return block.axis_column is None and all(
        words.is_period(name) for name in block.some_names if name.isdigit()
    )


def _corner(block: Block) -> str:
    return block.names[block.label_column or 0]


def _labels(block: Block, test: words.NameTest) -> bool:
    """Whether most rows have a label of this kind, and of their own."""
    labels = block.labels
    return 2 * len(set(labels)) > len(block.some_rows) and share(labels, test) >= _MOST


def _names(block: Block, test: words.NameTest) -> bool:
    return share(block.some_names, test) >= _MOST


# Names


def _lists_variables(block: Block) -> bool:
    corners = {block.names[column] for column in (0, block.label_column) if column in block.beside}
    if words.heads_measurements(_corner(block)) and _labels(block, bool):
        return True
    return any(vocabulary.names_variables(name) or words.names_features(name) for name in corners)


def _lists_samples(block: Block) -> bool:
    corner = _corner(block)
    is_general = set(vocabulary.tokens(corner)) <= {"id", "name", "names", "rownames", "unnamed", "0", "row"}
    is_named = vocabulary.names_id(corner) or vocabulary.names_group(corner) or words.names_places(corner)
    is_named = is_named or vocabulary.names_date(corner)
    return is_named and not (is_general or _lists_variables(block) or _has_abundances(block))


def _has_feature_ids(block: Block) -> bool:
    texts = (block.texts(column) for column in block.text_columns[:10])
    return any(2 * len(set(filter(words.is_feature_id, own))) > len(block.some_rows) for own in texts) or any(
        words.is_unassigned(block.grid.label(row)) for row in block.rows[[0, -1]]
    )


def _has_gene_symbols(block: Block) -> bool:
    """`TP53`, `Xkr4`: hundreds of short codes with many different stems, which samples' codes lack."""
    symbols = [label for label in block.labels if re.fullmatch(r"[A-Z][A-Za-z]{2,7}\d[\w.-]{0,5}", label)]
    stems = {re.sub(r"\d.*", "", symbol) for symbol in symbols}
    return len(block.rows) >= 100 and len(stems) > len(block.some_rows) / 4


def _has_analytes(block: Block) -> bool:
    """Stations B, C and F are no elements."""
    are_long = share(block.labels, lambda label: len(label) > 1) >= 0.5
    symbols = {re.split(r"[\W_]", label)[0] for label in block.labels}
    return len(symbols) >= 4 and are_long and _labels(block, vocabulary.is_analyte)


def _are_serial(block: Block) -> bool:
    """Whether the names are numbered in series, as samples are: S1, S2 or ctrl_1, ctrl_2, KO_1, KO_2."""
    names = block.some_names  # KO2 is an oxide, except after KO1
    stems = Counter(name_stem(n) for n in names if not vocabulary.is_analyte(n) or n[:-1] + "1" in names)
    series = [n for stem, n in stems.items() if n > 1 and "#" in stem and not _VARIABLE_STEM.fullmatch(stem)]
    return sum(series) >= 0.75 * len(names) and not _names(block, _RANGE.fullmatch)


def _has_controls(block: Block) -> bool:
    """A rating scale can be called Control too."""
    controls = share(block.some_names, lambda name: vocabulary.names_control(name.rstrip("0123456789")))
    return 0 < controls < 1 and _are_serial(block) and bool(np.any(block.values > 10))


def _describes_peaks(block: Block) -> bool:
    """RT alone may be a reaction time, and a mass alone an animal's."""
    mass, time = block.named(words.names_mass), block.named(words.names_retention)
    return mass is not None and (time is not None or "z" in block.names[mass].casefold())


def _has_no_labels(block: Block) -> bool:
    tests = (_lists_variables, _describes_peaks, has_curves)
    return not (_labels(block, bool) or any(test(block) for test in tests))


def _has_property_names(block: Block) -> bool:
    """`Density`, `Melting point`, `Price`. A word that most names share is the quantity that was measured."""
    names = block.some_names
    found = {word for name in names for word in vocabulary.tokens(name) if words.names_property(word)}
    return len(found) >= max(2, 0.25 * len(names))


def _has_measurement_labels(block: Block) -> bool:
    """`pH`, `Turbidity`, `Nitrate`: many labels, by different words. The columns must not be named so too."""
    found = [words.measurements_in(label) for label in set(block.labels)]
    count = min(sum(map(bool, found)), len(set().union(*found)))
    return (
        count >= max(4, 0.5 * len(block.some_rows)) and share(block.some_names, words.measurements_in) < 0.25
    )


def _has_retention_indices(block: Block) -> bool:
    """A report from gas chromatography identifies each peak by its time, and an index or a CAS number."""
    identifies = block.named(
        lambda name: vocabulary.tokens(name)[:1] in (("ri",), ("lri",), ("ki",), ("cas",))
    )
    return identifies is not None and block.named(words.names_retention) is not None


def _has_only_statistics(block: Block) -> bool:
    """The results of a test of each gene, without the samples that were tested."""
    names = block.some_names
    tests = sum(words.names_test(name) for name in {*names, *(block.names[c] for c in block.beside[:50])})
    are_statistics = all(words.names_test(name) or words.describes_features(name) for name in names)
    return tests > 1 and are_statistics and not _are_serial(block)


def _has_row_units(block: Block) -> bool:
    column = block.unit_column
    return _labels(block, words.has_unit) or (column is not None and len(set(block.texts(column))) > 1)


def _has_column_units(block: Block) -> bool:
    units, measured = block.header.units, block.header.measured
    differ = units is not None and len(set(names_in(block.grid, units, measured))) > 1
    return _names(block, words.has_unit) or (differ and are_units(block.grid, units or 0, measured))


def _has_site_names(block: Block) -> bool:
    """Under dates, sites are the variables of a time series."""
    leading = [block.names[column] for column in {0, *block.beside}]
    has_times = any(vocabulary.names_date(name) or vocabulary.names_clock(name) for name in leading)
    return _names(block, words.is_site) and not has_times


def _has_compounds(block: Block) -> bool:
    """Under `Compound` such names add nothing: a table of drugs' properties has them too."""
    count = len(set(filter(vocabulary.is_metabolite, block.labels)))
    return count >= max(4, 0.4 * len(block.some_rows)) and not _lists_variables(block)


def _has_abundances(block: Block) -> bool:
    """A species is absent from many sites, whereas each of its traits has a value."""
    are_species = _labels(block, words.is_binomial) or (
        words.names_taxa(_corner(block)) and _labels(block, bool)
    )
    absent = float(np.mean(~(block.values > 0)))
    return are_species and len(block.columns) > 3 and absent > 0.25 and not np.any(block.values < 0)


def _has_graded_traits(block: Block) -> bool:
    """Fuzzy coding: each row has a small grade in some column of every series, and zeros in many others."""
    values, stems = block.values, np.array([name_stem(name) for name in block.some_names])
    if not (np.nanmin(values) == 0 and np.nanmax(values) <= 5 and np.mean(values == 0) > 0.4):
        return False
    is_graded = [np.any(values[:, stems == stem] > 0, axis=1) for stem in set(stems)]
    return 3 <= len(is_graded) <= len(stems) / 2 and np.mean(is_graded) > 0.93


def _has_variable_names(block: Block) -> bool:
    names = block.some_names
    numbers = np.array([float(name) for name in names if re.fullmatch(r"\d+(\.\d+)?", name)])
    is_axis = len(numbers) >= max(SHORTEST_AXIS, _MOST * len(names)) and is_ordered(numbers)
    is_axis = (
        is_axis and bool(np.any(numbers % 1) or np.median(np.abs(np.diff(numbers))) > 1) and not block.labels
    )
    are_analytes = _names(block, vocabulary.is_analyte) and not _are_serial(block)
    are_features = _names(block, words.is_feature_id) and not _has_feature_ids(block)
    return is_axis or are_analytes or are_features or _names(block, vocabulary.is_metabolite)


def _lists_indicators(block: Block) -> bool:
    return words.names_indicators(_corner(block)) or _lists_variables(block)


def _lists_places(block: Block) -> bool:
    """A table of several places' indicators has no one name for each row, so it stays as it is too."""
    columns = [column for column in block.text_columns if words.names_places(block.names[column])]
    are_chinese_places = _labels(block, lambda label: label[-1] in "省市区县州")
    return are_chinese_places or any(len(_places(block, column)) > 1 for column in columns)


def _places(block: Block, column: int) -> set[str]:
    """Eurostat writes all of a row's keys in one cell, under `unit,sex,geo\\time`."""
    keys = block.names[column].partition("\\")[0].split(",")
    cells = [text.split(",") for text in block.texts(column)]
    if "geo" in keys and all(len(cell) == len(keys) for cell in cells):
        return {cell[keys.index("geo")] for cell in cells}
    return set(block.texts(column))


def _is_of_one_place(block: Block) -> bool:
    columns = [column for column in block.text_columns if words.names_places(block.names[column])]
    return _labels(block, bool) and any(len(_places(block, column)) == 1 for column in columns)


# Positions


def _has_group_row(block: Block) -> bool:
    rows = range(max(0, block.header.top - 3), block.rows[0] + 1)
    return any(_gives_groups(block, row) for row in rows if row != block.header.names)


def _gives_groups(block: Block, row: int) -> bool:
    """`Group, control, control, treated, treated`, or `Class, 0, 0, 1, 1` under numbered samples."""
    cells = block.grid.cells(row)
    label = next(filter(None, reversed(cells[: block.columns[0]])), "")
    groups = [cells[column] for column in block.columns.tolist()]
    if not all(groups) or not 1 < len(set(groups)) <= 0.7 * len(groups):
        return False
    if block.grid.numbers[row]:
        is_named = vocabulary.tokens(label) in (("group",), ("class",), ("label",))
        return is_named and _are_serial(block) and all(map(str.isdigit, groups))
    is_named = vocabulary.names_group(label) or label.casefold() in (
        "label",
        "labels",
        "phenotype",
        "factors",
    )
    return is_named and share(groups, vocabulary.is_unit) < 1


# Values


def _spreads(block: Block) -> tuple[float, float]:
    """How much the rows differ in size, and how much the columns do: a step of a median polish."""
    logs = log_sizes(block.values)
    columns = np.nanmedian(logs, axis=0)
    return _spread(np.nanmedian(logs - columns, axis=1)), _spread(columns)


def _spread(values: Floats) -> float:
    """Twice the median deviation: the interquartile range, unmoved by a few blanks among the samples."""
    return float(np.nan_to_num(2 * np.nanmedian(np.abs(values - np.nanmedian(values)))))


def _rows_differ_in_size(block: Block) -> bool:
    rows, columns = _spreads(block)
    return len(block.columns) > 2 and len(block.rows) > 5 and rows > max(_WIDE_SPREAD, 2 * columns)


def _columns_differ_in_size(block: Block) -> bool:
    """Runs and libraries can differ so too, so this says nothing of numbered columns of peaks or counts."""
    rows, columns = _spreads(block)
    are_runs = _are_serial(block) and (_describes_peaks(block) or _are_counts(block))
    return columns > max(_WIDE_SPREAD, rows) and not are_runs


def _are_libraries(block: Block) -> bool:
    """Counts of a thousand named things, under numbered names. They are sparse, or their totals are alike."""
    if len(block.rows) < _MANY_FEATURES or len(block.columns) < 4 or not _labels(block, bool):
        return False
    totals = _totals(block)
    are_alike = totals.max() < 10 * totals.min() or np.mean(block.values == 0) > 0.5
    return _are_serial(block) and _are_counts(block) and bool(are_alike)


def _are_counts(block: Block) -> bool:
    """Large ones, as of reads."""
    return bool(np.any(block.values > 200) and not np.any((block.values % 1 > 0) | (block.values < 0)))


def _totals(block: Block) -> Floats:
    """Of a few columns."""
    rows, columns = block.rows[: 20 * _MANY_FEATURES], drawn(block.columns, 10)
    return np.nansum(block.grid.values[np.ix_(rows, columns)], axis=0)


def _are_runs_of_one_kind(block: Block) -> bool:
    """Many columns that agree as runs of one assay do. Their names are codes, and not words or ranges."""
    names = block.some_names
    are_coded = len(set(names)) <= len(names) / 2 or _are_serial(block)
    if len(names) < _MANY_RUNS or not are_coded or not _labels(block, bool):
        return False
    is_one_series = len({re.sub(r"\d+$", "", name) for name in names}) == 1 and any(names)
    if is_one_series and len(block.rows) < 50:  # as the indicators of some provinces may be
        return False
    is_long = len(block.rows) >= 3 * len(block.columns) and not _names(block, parse_number)
    return _rows_differ_in_size(block) or (is_long and agreement(block.values) > 0.9 and _are_level(block))


def _rows_differ_in_kind(block: Block) -> bool:
    """Some rows are counts and others have decimals all along, as the variables of a table do."""
    known = np.isfinite(block.values) & (block.values != 0)
    fractions = np.sum(known & (block.values % 1 > 0), axis=1) / known.sum(axis=1)
    fractions = fractions[known.sum(axis=1) >= _MANY_RUNS - 1]
    fewest = min(np.sum(fractions == 0), np.sum(fractions > 0.6))
    return fewest >= max(2, len(fractions) / 8) and _labels(block, bool) and _rows_differ_in_size(block)


def _are_level(block: Block) -> bool:
    """Whether the columns' medians lie close together, for the spread of the rows'."""
    return 4 * _spread(np.nanmedian(block.values, axis=0)) < _spread(np.nanmedian(block.values, axis=1))


def _columns_are_wholes(block: Block) -> bool:
    """Shares of a sample, or counts that were rarefied, add up to the same. So do the ranks of a judge."""
    if len(block.columns) < 3 or len(block.rows) < 6 or np.nanmin(block.values, initial=1) < 0:
        return False
    totals, is_uneven = _totals(block), np.nanmax(block.values) > 3 * np.nanmean(block.values)
    return bool(np.ptp(totals) < 0.002 * totals.mean() and is_uneven)


def _are_many_and_alike(block: Block) -> bool:
    """Repeated measurements of thousands of named things agree, and a thousand samples' variables do not."""
    is_long = len(block.rows) >= max(_MANY_FEATURES, len(block.columns)) and len(block.columns) > 2
    return is_long and _labels(block, bool) and agreement(log_sizes(block.values)) > 0.8


_AXIS: Rule[Block] = Rule("axis", "an axis runs down the side", lambda block: True, 10)  # not shown
_RULES: tuple[Rule[Block], ...] = (  # not shown, except in English by `inspect`
    Rule("group row", "a row gives each column's group", _has_group_row, 8),
    Rule("run files", "the columns are named after data files", lambda b: _names(b, words.is_run_file), 6),
    Rule("sample names", "the columns are named as samples", lambda b: _names(b, words.is_sample_id), 4),
    Rule("sites", "the columns are numbered sites or plots", _has_site_names, 3),
    Rule("replicates", "the columns are named as replicates", lambda b: _names(b, words.is_replicate), 1),
    Rule("series", "the columns are numbered in series", _are_serial, 1),
    Rule("controls", "some of the series are controls", _has_controls, 3),
    Rule("variables in the corner", "the first column is headed as a list of variables", _lists_variables, 3),
    Rule("feature ids", "the rows have the ids of genes, proteins, taxa or peaks", _has_feature_ids, 4),
    Rule("gene symbols", "the rows are named like genes", _has_gene_symbols, 2),
    Rule("metabolites", "the rows are named like compounds", _has_compounds, 2),
    Rule("abundances", "the rows are species, each absent from many columns", _has_abundances, 3),
    Rule("analytes", "the rows are named after elements or oxides", _has_analytes, 3),
    Rule("measurements", "the rows are named after things that are measured", _has_measurement_labels, 3),
    Rule("retention", "columns give retention times and indices", _has_retention_indices, 2),
    Rule("oxides", "one row is SiO2", lambda block: "SiO2" in block.labels, 3),
    Rule("peaks", "a column gives m/z", _describes_peaks, 3),
    Rule("units by row", "each row has a unit", _has_row_units, 3),
    Rule("curves", "smooth and like curves run down the columns", has_curves, 3),
    Rule("smooth peaks", "the curves have smooth peaks", has_peaks, 2),
    Rule("rows differ in size", "the rows differ in size far more than the columns", _rows_differ_in_size, 2),
    Rule("kinds of row", "some rows are whole numbers and others are not", _rows_differ_in_kind, 2),
    Rule("runs", "many columns with codes for names agree as runs of one assay do", _are_runs_of_one_kind, 2),
    Rule("wholes", "every column adds up to the same", _columns_are_wholes, 3),
    Rule("libraries", "numbered columns hold counts of a thousand things", _are_libraries, 3),
    Rule("many rows", "a thousand or more named rows rank alike in every column", _are_many_and_alike, 2),
    Rule("samples in the corner", "the first column is headed as a list of samples", _lists_samples, -2),
    Rule("sample labels", "the rows are named as samples", lambda b: _labels(b, words.names_sample), -6),
    Rule("dates", "the rows are dates", lambda block: _labels(block, vocabulary.is_date), -4),
    Rule("variable names", "the columns are named as variables", _has_variable_names, -6),
    Rule("statistics", "the columns are the results of a test", _has_only_statistics, -12),
    Rule("graded traits", "each series of columns grades one trait", _has_graded_traits, -4),
    Rule("properties", "the columns are named after different properties", _has_property_names, -4),
    Rule("units by column", "each column has a unit", _has_column_units, -2),
    Rule("columns differ in size", "the columns differ in size", _columns_differ_in_size, -3),
    Rule("no labels", "nothing names the rows", _has_no_labels, -1),
)
# Years across: places stay samples however much they differ in size, and indicators become variables.
_PERIOD_RULES: tuple[Rule[Block], ...] = (  # not shown, except in English by `inspect`
    Rule("indicator corner", "the rows are headed as indicators", _lists_indicators, 4),
    Rule("units by row", "each row has a unit", _has_row_units, 4),
    Rule("indicators", "the rows are named like indicators", lambda b: _labels(b, words.is_indicator), 4),
    Rule("analytes", "the rows are named after elements or oxides", _has_analytes, 4),
    Rule("feature ids", "the rows have the ids of genes, proteins, taxa or peaks", _has_feature_ids, 4),
    Rule("kinds of row", "some rows are whole numbers and others are not", _rows_differ_in_kind, 3),
    Rule("one place", "all the rows are about one place", _is_of_one_place, 3),
    Rule("places", "the rows are places", _lists_places, -12),
)
