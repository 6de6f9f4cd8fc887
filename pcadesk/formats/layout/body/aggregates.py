"""Rows for a whole country or union among its parts. Such a row sums some columns and averages others."""

import warnings

import numpy as np

from pcadesk.base.arrays import Ints, Mask
from pcadesk.formats.grid import Grid
from pcadesk.formats.layout import words

_MOST_ROWS, _FEWEST_PARTS = 5000, 5
_MOST_NESTED, _MOST_PARTS = 1000, 100  # rows of a table with several levels, and parts of one region
_HEADER_ROWS = 4  # that may say what the rows are
_COLUMNS = _LABELS = 100  # that are looked at
# Official totals take in parts that are not listed, so one with a name may be this far from the sum.
_NAMED_SLACK, _UNNAMED_SLACK = 0.15, 0.005


def aggregate_rows(grid: Grid, rows: Ints, measured: Mask) -> list[int]:
    """Unions such as `EU27` and `South Asia`, and a first or last row that stands for all the others."""
    wholes = _wholes_of_panel(grid, rows, measured)
    if wholes or not _FEWEST_PARTS < len(rows) <= _MOST_ROWS:
        return wholes
    unions = _unions(grid, rows)
    rows = np.setdiff1d(rows, unions)
    with warnings.catch_warnings(action="ignore", category=RuntimeWarning):
        if levels := _upper_levels(grid, rows, measured):
            return unions + levels
        ends = [(rows[0], rows[1:]), (rows[-1], rows[:-1])]
        return unions + [int(row) for row, parts in ends if _is_whole(grid, row, parts, measured)]


def _wholes_of_panel(grid: Grid, rows: Ints, measured: Mask) -> list[int]:
    """A row for the whole country in each year, which may tower over its provinces in some column."""
    if len(grid.texts.levels) > 4 * _MOST_ROWS or len(rows) > 20 * _MOST_ROWS:
        return []
    named = [code for code, text in enumerate(grid.texts.levels) if words.names_whole_territory(text)]
    named = [code for code in named if grid.texts.counts[code] > 1]
    is_whole = np.isin(rows, grid.text_rows[np.isin(grid.texts.codes, named)] if named else [])
    if not 1 < is_whole.sum() < len(rows) / _FEWEST_PARTS:
        return []
    cells = np.nan_to_num(grid.values[np.ix_(rows, np.flatnonzero(measured)[:_COLUMNS])])
    own, parts = cells[is_whole], cells[~is_whole]
    towers = (own.max(axis=0) > 2 * parts.max(axis=0)) & (own.min(axis=0) > 0)
    is_sure = towers.any() or _is_whole(grid, rows[is_whole][0], rows[~is_whole], measured)
    return rows[is_whole].tolist() if is_sure else []


def _unions(grid: Grid, rows: Ints) -> list[int]:
    """Only among countries: elsewhere `EA12` is a sample's code. A label that repeats is a group."""
    texts = grid.words_by_column(rows[:_LABELS])
    column = next((at for at in sorted(texts)[:2] if _are_countries(texts[at])), None)
    if column is None:
        return []
    is_label = grid.wordy & (grid.text_columns == column)
    codes = np.unique(grid.texts.codes[is_label]).tolist()
    named = [code for code in codes if words.names_union(grid.texts.levels[code])]
    found = np.intersect1d(rows, grid.text_rows[np.isin(grid.texts.codes, named) & is_label])
    return found.tolist() if len(found) <= min(len(named), len(rows) / 4) else []


def _are_countries(labels: list[str]) -> bool:
    """Those of Europe by their names or codes, or those of the world, among which many are of Europe."""
    named = {label for label in labels if len(label) > 5 and words.is_european_country(label)}
    return len(named) > 7 or words.share(labels, words.is_european_country) > 0.3


def _upper_levels(grid: Grid, rows: Ints, measured: Mask) -> list[int]:
    """A country above its regions, each above its provinces: rows that are the sums of those that follow."""
    values = grid.values[np.ix_(rows[:_MOST_NESTED], np.flatnonzero(measured)[:_COLUMNS])]
    values = values[:, values[0] > np.nanmax(values[1:], axis=0)]  # the other columns are rates
    if len(rows) > _MOST_NESTED or values.shape[1] < 3:
        return []
    found: list[int] = []
    following: list[int] = []  # nearest first, without those that a later sum has taken in
    for at in reversed(range(len(rows))):
        sums = np.nancumsum(values[following[:_MOST_PARTS]], axis=0)
        agreeing = np.sum(np.abs(sums / values[at] - 1) < _UNNAMED_SLACK, axis=1)[1:]
        if agreeing.max(initial=0) >= max(3, 0.6 * np.isfinite(values[at]).sum()) and grid.label(rows[at]):
            found.append(int(rows[at]))
            following = following[int(np.argmax(agreeing)) + 2 :]
        following.insert(0, at)
    is_headed = rows[0] in found or words.names_whole_territory(grid.label(rows[0]))
    return sorted({*found, int(rows[0])}) if is_headed and len(found) > 2 else []


def _is_whole(grid: Grid, row: int, parts: Ints, measured: Mask) -> bool:
    """Whether each value is the parts' sum or lies among them. Without a name, two must be exact sums."""
    label, columns = grid.label(row), np.flatnonzero(measured & np.isfinite(grid.values[row]))[:_COLUMNS]
    if not label or not len(columns) or label in map(grid.label, parts[[0, 1, -2, -1]]):
        return False
    own, cells = grid.values[row, columns], grid.values[np.ix_(parts, columns)]
    heading = " ".join(grid.label(above) for above in range(min(row, parts[0]))[-_HEADER_ROWS:])
    is_central = np.mean(np.abs(own - np.nanmean(cells, axis=0)) < 0.8 * np.nanstd(cells, axis=0)) > 0.7
    are_regions = words.names_subdivision(heading) or (is_central and len(columns) > 4 and len(parts) > 9)
    is_country = words.names_country(label) and are_regions and _is_only_country(grid, parts)
    is_named = bool(words.names_whole_territory(label) or is_country)
    off = np.abs(np.nansum(cells, axis=0) / own - 1)
    is_sum = (off < (_NAMED_SLACK if is_named else _UNNAMED_SLACK)) & (own > np.nanmax(cells, axis=0))
    is_mean = (own >= np.nanmin(cells, axis=0)) & (own <= np.nanmax(cells, axis=0))
    if np.mean(is_sum | is_mean) < 0.8:
        return False
    if is_named:  # National and World can also be a team's or a newspaper's name
        is_spelled_out = not label.isascii() or sum(map(str.isalpha, label.split())) > 1
        return bool(is_sum.any() or is_spelled_out or is_country or words.names_places(heading))
    is_large = own > 1.5 * np.nanmax(cells, axis=0)
    return not any(map(str.isdigit, label)) and np.sum(is_sum & is_large) >= max(2, len(columns) / 4)


def _is_only_country(grid: Grid, parts: Ints) -> bool:
    """A table of countries may call them states too."""
    labels = [grid.label(row) for row in parts[:_LABELS]]
    return not any(words.names_country(label) or words.is_european_country(label) for label in labels)
