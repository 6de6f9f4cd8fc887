"""Columns that share one distribution, as samples do, under rows that differ in level, as features do."""

import re

import numpy as np

from pcadesk.data.parsing.numbers import parse_number
from pcadesk.formats.layout import words
from pcadesk.formats.layout.block import Block
from pcadesk.formats.layout.orientation import by_columns, by_labels, by_sizes

_FEWEST_COLUMNS, _MANY_COLUMNS = 4, 6
_MANY_ROWS = 500
_MOST_RATINGS = 11  # different values on a scale


def are_alike(block: Block) -> bool:
    """Whether a cell's rank depends on its row far more than on its column. So it does among ratings too."""
    by_rows, by_column = block.rank_shares
    return len(block.columns) > 2 and len(block.rows) > 3 and by_rows > max(0.1, 3 * by_column)


def are_unlike(block: Block) -> bool:
    """Columns with words for names, each on a level of its own."""
    by_rows, by_column = block.rank_shares
    return len(block.columns) > 2 and by_column > max(0.3, 2 * by_rows) and not by_columns.are_coded(block)


def are_records(block: Block) -> bool:
    """A table in long form lists each variable again and again, beside a few columns that are no samples."""
    repeat = len(block.labels) > 20 and 2 * len(set(block.labels)) < len(block.labels)
    return repeat and (len(block.columns) < 3 or are_unlike(block))


def _are_ratings(block: Block) -> bool:
    """Or marks out of 100, which unlike counts are not mostly small."""
    known = block.values[np.isfinite(block.values)]
    are_marks = not np.any(known % 1) and known.max(initial=0) <= min(100, 4 * np.median(known))
    return len(np.unique(known)) <= _MOST_RATINGS or bool(are_marks)


def _is_one_series(names: list[str]) -> bool:
    return len({re.sub(r"\d+$", "", name) for name in names}) == 1 and any(names)


def _are_both_counted(block: Block) -> bool:
    """`P1, P2` down and `T1, T2` across could be either way round."""
    return _is_one_series(block.some_names) and _is_one_series(block.labels)


def are_runs_of_one_kind(block: Block) -> bool:
    """Columns that agree as runs of one assay do. Their names are codes, and not words or ranges."""
    names = block.some_names
    are_coded = len(set(names)) <= len(names) / 2 or by_columns.are_coded(block)
    fewest = _FEWEST_COLUMNS if len(block.rows) >= 100 else _MANY_COLUMNS
    if len(names) < fewest or not are_coded or not by_labels.names_rows(block) or _are_ratings(block):
        return False
    if _are_both_counted(block) or (_is_one_series(names) and len(block.rows) < 50):  # provinces' indicators
        return False
    is_long = len(block.rows) >= 3 * len(block.columns) and not block.most_names(parse_number)
    by_rows, by_column = block.rank_shares
    are_level = by_rows > max(0.6, 15 * by_column)
    return by_sizes.rows_differ_in_size(block) or are_sparse(block) or (is_long and are_level)


def are_sparse(block: Block) -> bool:
    """Most taxa are rare and a few are everywhere, whereas each sample holds some."""
    values = np.nan_to_num(block.values, posinf=0, neginf=0)
    if min(values.shape) < _MANY_COLUMNS or values.min() < 0 or np.mean(values == 0) < 0.5:
        return False
    totals = np.sort(values.sum(axis=1))
    few_hold_most = totals[-len(totals) // 5 :].sum() > 0.55 * totals.sum()
    return bool(few_hold_most) and by_labels.names_rows(block) and are_alike(block)


def are_many_under_codes(block: Block) -> bool:
    """Ratios and standard scores leave the rows no level of their own, so only the columns count."""
    is_long = len(block.rows) >= max(_MANY_ROWS, 3 * len(block.columns)) and len(block.columns) > 3
    if not (is_long and by_columns.are_coded(block) and by_labels.names_rows(block)):
        return False
    if _are_both_counted(block):
        return False
    is_sparse = np.mean(block.values == 0) > 0.8
    return block.rank_shares[1] < (0.15 if is_sparse else 0.05) and (is_sparse or not _are_ratings(block))


def have_level_rows(block: Block) -> bool:
    """A short list of words, each on a level of its own, as measurements in different units are."""
    by_rows, by_column = block.rank_shares
    is_list = len(block.rows) <= 100 and block.most_labels(lambda label: not label[-1].isdigit())
    are_level = len(block.columns) >= _FEWEST_COLUMNS and by_rows > 0.85 and by_column < 0.02
    are_words = block.most_names(lambda name: not (words.is_month(name) or re.search(r"\d", name)))
    return is_list and are_level and are_words and by_sizes.rows_differ_in_size(block)


def bear_out_labels(block: Block) -> bool:
    """A table of genes' or compounds' properties has the same labels, but its columns are not alike."""
    signs = (
        by_labels.lists_variables,
        by_labels.has_gene_symbols,
        by_labels.has_compounds,
        by_labels.has_taxa,
        by_labels.has_abundances,
        by_labels.has_analytes,
        by_labels.has_some_measurements,
        by_labels.describes_peaks,
        by_labels.has_row_units,
        by_columns.has_site_names,
    )
    by_rows, by_column = block.rank_shares
    are_runs = by_rows > by_column and len(block.columns) >= _MANY_COLUMNS and by_columns.are_coded(block)
    are_like = (are_runs or are_alike(block)) and not by_columns.has_property_names(block)
    return are_like and any(sign(block) for sign in signs)
