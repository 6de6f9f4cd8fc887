"""What the values show: variables differ in size and in kind, and samples are alike."""

import numpy as np

from pcadesk.base.arrays import Floats
from pcadesk.formats.layout.block import Block, agreement, log_sizes, name_stem
from pcadesk.formats.layout.orientation import by_columns, by_labels
from pcadesk.linalg.matrix import drawn

_MANY_FEATURES = 1000  # rows
_MANY_RUNS, _MOST_STANDARDISED = 6, 60  # columns
_WIDE_SPREAD = 1.0  # an interquartile range of natural logarithms: a factor of 2.7


def _spreads(block: Block) -> tuple[float, float]:
    """How much the rows differ in size, and how much the columns do: a step of a median polish."""
    logs = log_sizes(block.values)
    columns = np.nanmedian(logs, axis=0)
    return _spread(np.nanmedian(logs - columns, axis=1)), _spread(columns)


def _spread(values: Floats) -> float:
    """Twice the median deviation: the interquartile range, unmoved by a few blanks among the samples."""
    return float(np.nan_to_num(2 * np.nanmedian(np.abs(values - np.nanmedian(values)))))


def rows_differ_in_size(block: Block) -> bool:
    rows, columns = _spreads(block)
    return len(block.columns) > 2 and len(block.rows) > 5 and rows > max(_WIDE_SPREAD, 2 * columns)


def columns_differ_in_size(block: Block) -> bool:
    """Runs and libraries can differ so too, so this says nothing of numbered columns of peaks or counts."""
    rows, columns = _spreads(block)
    are_runs = by_columns.are_serial(block) and (by_labels.describes_peaks(block) or _are_counts(block))
    return columns > max(_WIDE_SPREAD, rows) and not are_runs and not columns_are_wholes(block)


def are_libraries(block: Block) -> bool:
    """Counts of a thousand named things, under numbered names. They are sparse, or their totals are alike."""
    if len(block.columns) < 4 or not _lists_features(block):
        return False
    totals = _totals(block)
    are_alike = totals.max() < 10 * totals.min() or np.mean(block.values == 0) > 0.5
    return by_columns.are_serial(block) and _are_counts(block) and bool(are_alike)


def _lists_features(block: Block) -> bool:
    return len(block.rows) >= _MANY_FEATURES and (by_labels.names_rows(block) or _are_bare_replicates(block))


def _are_bare_replicates(block: Block) -> bool:
    """Several numbered series above thousands of rows, whose names were not saved."""
    is_long = len(block.rows) >= 5 * _MANY_FEATURES and not block.beside
    return is_long and by_columns.are_serial(block) and len({*map(name_stem, block.some_names)}) > 2


def _are_counts(block: Block) -> bool:
    """Large ones, as of reads. One column of years beside ratings is not enough."""
    are_large = np.count_nonzero(np.any(block.values > 200, axis=0)) > 1
    return bool(are_large and not np.any((block.values % 1 > 0) | (block.values < 0)))


def _totals(block: Block) -> Floats:
    """Of a few columns."""
    rows, columns = block.rows[: 20 * _MANY_FEATURES], drawn(block.columns, 10)
    return np.nansum(block.grid.values[np.ix_(rows, columns)], axis=0)


def rows_differ_in_kind(block: Block) -> bool:
    """Some rows are counts and others have decimals all along, as the variables of a table do."""
    known = np.isfinite(block.values) & (block.values != 0)
    fractions = np.sum(known & (block.values % 1 > 0), axis=1) / known.sum(axis=1)
    fractions = fractions[known.sum(axis=1) >= _MANY_RUNS - 1]
    fewest = min(np.sum(fractions == 0), np.sum(fractions > 0.6))
    return fewest >= max(2, len(fractions) / 8) and block.most_labels(bool) and rows_differ_in_size(block)


def columns_are_wholes(block: Block) -> bool:
    """Shares of a sample, or counts that were rarefied, add up to the same. So do the ranks of a judge."""
    if len(block.columns) < 3 or len(block.rows) < 6 or np.nanmin(block.values, initial=1) < 0:
        return False
    totals, is_uneven = _totals(block), np.nanmax(block.values) > 3 * np.nanmean(block.values)
    return bool(np.ptp(totals) < 0.002 * totals.mean() and is_uneven)


def are_many_and_alike(block: Block) -> bool:
    """Repeated measurements of thousands of named things agree, and a thousand samples' variables do not."""
    is_long = len(block.rows) >= max(_MANY_FEATURES, len(block.columns)) and len(block.columns) > 2
    is_named = block.most_labels(bool) or _are_bare_replicates(block)
    return is_long and is_named and agreement(log_sizes(block.values)) > 0.8


def has_graded_traits(block: Block) -> bool:
    """Fuzzy coding: each row has a small grade in some column of every series, and zeros in many others."""
    values, stems = block.values, np.array([name_stem(name) for name in block.some_names])
    if not (np.nanmin(values) == 0 and np.nanmax(values) <= 5 and np.mean(values == 0) > 0.4):
        return False
    is_graded = [np.any(values[:, stems == stem] > 0, axis=1) for stem in set(stems)]
    return 3 <= len(is_graded) <= len(stems) / 2 and np.mean(is_graded) > 0.93


def rows_are_standardised(block: Block) -> bool:
    """Features are scaled one by one before a heat map. Spectra are too, but have far more columns."""
    if not 3 < len(block.columns) <= min(len(block.rows) / 10, _MOST_STANDARDISED):
        return False
    means, spreads = np.nanmean(block.values, axis=1), np.nanstd(block.values, axis=1)
    return bool(np.mean((np.abs(means) < 0.01) & (np.abs(spreads - 0.93) < 0.08)) > 0.9)
