"""Rows of totals, means and the like. One is known by its values together with its name or its position."""

import warnings
from collections.abc import Callable

import numpy as np

from pcadesk.arrays import Floats, Ints, Mask
from pcadesk.data.table import number_text
from pcadesk.data.vocabulary import shape, statistics_named
from pcadesk.formats.grid import Grid

_LONGEST_BLOCK = 12  # of summary rows under a table
_COLUMNS = 8  # that are compared
_MOST_SEARCHED = 20_000  # rows that are searched for subtotals


def _sd(cells: Floats, ddof: int = 1) -> Floats:
    return np.nanstd(cells, axis=0, ddof=ddof)


def _count(cells: Floats) -> Floats:
    return np.sum(~np.isnan(cells), axis=0, dtype=float)


# Each statistic in every form that spreadsheets give it.
_FORMS: dict[str, Callable[[Floats], list[Floats]]] = {
    "sum": lambda cells: [np.nansum(cells, axis=0)],
    "mean": lambda cells: [np.nanmean(cells, axis=0)],
    "sd": lambda cells: [_sd(cells), _sd(cells, 0), 2 * _sd(cells)],
    "median": lambda cells: [np.nanmedian(cells, axis=0)],
    "se": lambda cells: [_sd(cells) / np.sqrt(_count(cells))],
    "cv": lambda cells: [scale * _sd(cells) / np.nanmean(cells, axis=0) for scale in (1, 100)],
    "variance": lambda cells: [_sd(cells) ** 2, _sd(cells, 0) ** 2],
    "min": lambda cells: [np.nanmin(cells, axis=0)],
    "max": lambda cells: [np.nanmax(cells, axis=0)],
    "range": lambda cells: [np.nanmax(cells, axis=0) - np.nanmin(cells, axis=0)],
    "count": lambda cells: [_count(cells)],
}
# A real sample can equal these, and be called Max or N too.
_WEAK = {"min", "max", "count", "range", "median"}


def summary_rows(grid: Grid, rows: Ints, measured: Mask) -> list[int]:
    """Which of the `rows` summarise the others: subtotals among them, or a block at their foot or head."""
    with warnings.catch_warnings(action="ignore", category=RuntimeWarning):
        subtotals = _subtotals(grid, rows, measured) if len(rows) <= _MOST_SEARCHED else []
        rows = rows[~np.isin(rows, subtotals)] if subtotals else rows
        found = _block(grid, rows, measured)
        if len(rows) > 3 and statistics_named(_label(grid, rows[0])):
            found += _block(grid, rows[: len(rows) - len(found)][::-1], measured)
    return sorted(subtotals + found)


def _label(grid: Grid, row: int) -> str:
    return " ".join(list(grid.words(row).values())[:3])


def _block(grid: Grid, rows: Ints, measured: Mask) -> list[int]:
    """The longest run at the end of `rows` that summarises the rest."""
    most = 0
    while most < min(_LONGEST_BLOCK, len(rows) - 2) and _is_suspect(grid, rows, len(rows) - 1 - most):
        most += 1
    for count in range(most, 0, -1):
        if _summarises(grid, rows[-count:].tolist(), rows[:-count], measured):
            return rows[-count:].tolist()
    return []


def _is_suspect(grid: Grid, rows: Ints, at: int) -> bool:
    """A quick test that spares a large table the statistics. A label from the samples' own series clears a row."""
    label = grid.label(rows[at])
    if statistics_named(_label(grid, rows[at])):
        return True
    if label:
        series = "9" in shape(label) and any(shape(label) == shape(grid.label(row)) for row in rows[:at][:3])
        return not series and (len(rows) <= _MOST_SEARCHED or label != grid.label(rows[at - 1]))
    sample = np.nanmax(np.abs(grid.values[rows[:at][-100:]]), axis=0)
    towers = np.sum(np.abs(grid.values[rows[at]]) > 1.5 * sample) > 0.6 * grid.numbers[rows[at]]
    return bool(towers) or any(
        _is_set_apart(grid, rows[top], rows[:top]) for top in range(max(2, at - 3), at + 1)
    )


def _is_set_apart(grid: Grid, row: int, body: Ints) -> bool:
    """Whether the row follows the only blank line, or lacks the label that all the others have."""
    only_gap = grid.after_gap(row) and grid.lines[body[-1]] - grid.lines[body[0]] == body[-1] - body[0]
    return bool(only_gap) or (
        not grid.cells(row, 1)[0] and all(grid.cells(other, 1)[0] for other in body[-20:])
    )


def _summarises(grid: Grid, block: list[int], body: Ints, measured: Mask) -> bool:
    apart = _is_set_apart(grid, block[0], body)
    if not (apart or all(map(grid.label, block))):  # only values are left to go by
        return (
            len(block) == 1
            and len(body) > 5
            and bool(_statistic_of(grid, block[0], body, measured, ["sum"], False))
        )
    names = [statistics_named(_label(grid, row)) for row in block]
    found: list[str] = []
    for row, named in zip(block, names, strict=True):
        # A name that is not in the vocabulary leaves the values to say which statistic it is.
        found.append(_statistic_of(grid, row, body, measured, named or list(_FORMS), bool(named)))
        if not found[0] or not (found[-1] or named):
            return False
    telling = _beyond_chance(grid, block[0], body)
    if names[0]:
        return bool(set(found) - _WEAK - {""}) or apart or len(block) > 1 or telling
    # A centre point equals the means, and is a sample, even just above a row of totals.
    return found[0] == "sum" or (telling and found[0] == "mean" and (apart or "sd" in found))


def _beyond_chance(grid: Grid, row: int, body: Ints) -> bool:
    """Whether the columns take so many values that no sample would equal a statistic in all of them."""
    columns = np.flatnonzero(~np.isnan(grid.values[row]))[:_COLUMNS]
    return len(columns) >= 3 and all(len(np.unique(grid.values[body[:200], c])) > 5 for c in columns[-3:])


def _statistic_of(grid: Grid, row: int, body: Ints, measured: Mask, tried: list[str], named: bool) -> str:
    """The first of the statistics `tried` that the row's values equal, to the digits shown, or ""."""
    columns = np.flatnonzero(measured & np.isfinite(grid.values[row]))
    columns = columns[:: len(columns) // (_COLUMNS + 1) + 1]
    if len(columns) < (1 if named else 2):
        return ""
    own, cells = grid.values[row, columns], grid.values[np.ix_(body, columns)]
    slack = np.array([_half_digit(value) for value in own.tolist()]) + np.abs(own) * (2e-3 if named else 1e-4)

    def equals(statistic: str) -> Mask:
        return np.any([np.abs(form - own) <= slack for form in _FORMS[statistic](cells)], axis=0)

    for statistic in tried:
        agree = equals(statistic)
        if statistic == "sum":
            towers = np.abs(own) > 1.5 * np.nanmax(np.abs(cells), axis=0)
            if not named and (towers.mean() < 0.6 or len(body) < 4):
                continue
            # A total may have gone stale, and may average some of its columns.
            stale = towers & (np.abs(own - np.nansum(cells, axis=0)) < 0.25 * np.abs(own))
            agree |= named & (stale | (agree.any() & equals("mean")))
        if agree.all() or (named and statistic not in _WEAK and agree.mean() >= 0.6):
            return statistic
    return ""


def _half_digit(value: float) -> float:
    """How far a value may be from the one that it was rounded from."""
    text = number_text(value)
    return 0.0 if "e" in text else 0.5001 * 10.0 ** -len(text.partition(".")[2]) if value else 1e-9


def _subtotals(grid: Grid, rows: Ints, measured: Mask) -> list[int]:
    """The rows that are named as a statistic, and equal it over the run of rows just above them."""
    words = np.unique(grid.texts.codes[grid.wordy]).tolist()
    named = [code for code in words if statistics_named(grid.texts.levels[code])]
    candidates = np.flatnonzero(np.isin(rows, grid.text_rows[np.isin(grid.texts.codes, named)])).tolist()
    if len(candidates) > min(len(rows) / 2, 1000):
        return []
    found: list[int] = []
    start, group = 0, rows[:0]
    for at in candidates:
        if at > start:
            group = rows[start:at]
        tried = statistics_named(_label(grid, rows[at]))
        follows = bool(found) and found[-1] == rows[at - 1]
        tried = tried if follows else [statistic for statistic in tried if statistic not in _WEAK]
        if len(group) > 1 and _statistic_of(grid, rows[at], group, measured, tried, named=True):
            found.append(int(rows[at]))
            start = at + 1
    return found
