"""Rows of totals, means and the like. One is known by its values together with its name or its position."""

import re
import warnings
from collections.abc import Callable, Iterable
from itertools import takewhile

import numpy as np

from pcadesk.base.arrays import Floats, Ints, Mask
from pcadesk.data.guessing.vocabulary import in_series, statistics_named
from pcadesk.data.table import number_text
from pcadesk.data.text_array import picked
from pcadesk.formats.grid import Grid

_LONGEST_BLOCK = 12  # of summary rows under a table
_LONGEST_LABEL = 60  # of a subtotal, in characters
_CODE = re.compile(r"(?=.*\d)[^\W_]+(?:[-_][^\W_]+){2,}")  # such as that of the plot `N21-SE-10`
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
_LEADING = ("sum", "mean")  # a block of summaries that has no names starts with one of these


def summary_rows(grid: Grid, rows: Ints, measured: Mask) -> list[int]:
    """Which of the `rows` summarise the others: subtotals among them, or a block at their foot or head."""
    with warnings.catch_warnings(action="ignore", category=RuntimeWarning):
        subtotals = _subtotals(grid, rows, measured) if len(rows) <= _MOST_SEARCHED else []
        rows = rows[~np.isin(rows, subtotals)] if subtotals else rows
        found = max(_block(grid, rows, measured), _enclosed(grid, rows, measured), key=len)
        if len(rows) > 3 and _named(grid, rows[0], rows[1:]):
            found += _block(grid, rows[: len(rows) - len(found)][::-1], measured)
    return sorted(subtotals + found)


def _first_words(grid: Grid, row: int) -> list[str]:
    return list(grid.words(row).values())[:3]


def _in_series(grid: Grid, row: int, samples: Ints) -> bool:
    """Whether the row's label is numbered as the samples' are, like the well `MW-3`."""
    return in_series(grid.label(row), [grid.label(other) for other in samples[:3]])


def _named(grid: Grid, row: int, samples: Ints) -> list[str]:
    """The statistics that a row is named for. A word that samples have too, such as `Average`, is a group."""
    words = [word for word in _first_words(grid, row) if statistics_named(word) and not _CODE.fullmatch(word)]
    if not words or _in_series(grid, row, samples):
        return []
    shared = set().union(*grid.words_by_column(samples[-200:]).values())
    return [statistic for word in words if word not in shared for statistic in statistics_named(word)]


def _block(grid: Grid, rows: Ints, measured: Mask) -> list[int]:
    """The longest run at the end of `rows` that summarises the rest."""
    most = 0
    while most < min(_LONGEST_BLOCK, len(rows) - 2) and _is_suspect(grid, rows, len(rows) - 1 - most):
        most += 1
    for count in range(most, 0, -1):
        if _summarises(grid, rows[-count:].tolist(), rows[:-count], measured):
            return rows[-count:].tolist()
    return []


def _enclosed(grid: Grid, rows: Ints, measured: Mask) -> list[int]:
    """The foot from its first sure summary to its last. Between them stand `Q1`, `IQR` and the like."""
    for top in range(max(3, len(rows) - _LONGEST_BLOCK), len(rows) - 1):
        body, foot = rows[:top], rows[top:].tolist()
        if _named(grid, foot[0], body):
            sure = {
                at: tuple(named)
                for at, row in enumerate(foot)
                if (named := _named(grid, row, body)) and _statistic(grid, row, body, measured, named)
            }
            if len(set(sure.values())) > 1 and 0 in sure:
                return foot[: max(sure) + 1]
    return []


def _is_suspect(grid: Grid, rows: Ints, at: int) -> bool:
    """A quick test, which spares a large table the statistics."""
    row, above = rows[at], rows[:at]
    if _in_series(grid, row, above):
        return False
    if _named(grid, row, above) or (grid.label(row) and len(rows) <= _MOST_SEARCHED):
        return True
    towers = _towers(grid.values[row], grid.values[above[-100:]]).sum() > 0.6 * grid.numbers[row]
    return towers or any(_is_set_apart(grid, rows[top], rows[:top]) for top in range(max(2, at - 3), at + 1))


def _towers(own: Floats, cells: Floats) -> Mask:
    return np.abs(own) > 1.5 * np.nanmax(np.abs(cells), axis=0)


def _is_set_apart(grid: Grid, row: int, body: Ints) -> bool:
    """Whether the row follows the only blank line, or lacks the first cell that all the others have."""
    unbroken = grid.lines[body[-1]] - grid.lines[body[0]] == body[-1] - body[0]
    unlabelled = not grid.cells(row, 1)[0] and all(0 in grid.words(other) for other in body[-20:])
    is_worded = 0 in grid.words(row) and not np.isnan(grid.values[body[-20:], 0]).any()  # under numeric ids
    return bool(grid.after_gap(row) and unbroken) or unlabelled or is_worded


def _summarises(grid: Grid, block: list[int], body: Ints, measured: Mask) -> bool:
    apart = _is_set_apart(grid, block[0], body)
    if not (apart or all(map(grid.label, block))):  # only values are left to go by
        return (
            len(block) == 1
            and len(body) > 5
            and _statistic(grid, block[0], body, measured, [], _LEADING) == "sum"
        )
    names = [_named(grid, row, body) for row in block]
    if len(block) > 1 and not apart and len(set(map(grid.label, block))) == 1:  # `SD` is a state too
        return False
    found: list[str] = []
    for row, named in zip(block, names, strict=True):
        found.append(_statistic(grid, row, body, measured, named, _FORMS if found else _LEADING))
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
    return sum(len(np.unique(grid.values[body[:200], column])) > 5 for column in columns) >= 3


def _statistic(
    grid: Grid, row: int, body: Ints, measured: Mask, named: list[str], others: Iterable[str] = ()
) -> str:
    """The statistic of `body` that the row equals, or "": one of those `named`, or else of the `others`."""
    columns = np.flatnonzero(measured & np.isfinite(grid.values[row]))
    nonzero = columns[grid.values[row, columns] != 0]  # zeros agree with most statistics of rare species
    columns = nonzero if 2 * len(nonzero) < len(columns) else columns
    columns = columns[:: len(columns) // (_COLUMNS + 1) + 1]
    if len(columns) < (1 if named else 2):
        return ""
    own = grid.values[row, columns]
    slack = _slack(own, grid.values[np.ix_(body[:1000], columns)], bool(named))

    def agreement(statistic: str, cells: Floats) -> Mask:
        first = slice(cells.shape[1])
        return np.any(
            [np.abs(form - own[first]) <= slack[first] for form in _FORMS[statistic](cells)], axis=0
        )

    # Without a name every column must agree, so the first spares most rows the others.
    tried = named or [each for each in others if agreement(each, grid.values[body, columns[0]][:, None])[0]]
    if not tried:
        return ""
    cells = grid.values[np.ix_(body, columns)]
    for statistic in tried:
        agree = agreement(statistic, cells)
        if statistic == "sum" and named:
            is_mean = np.abs(np.nanmean(cells, 0) - own) <= slack  # a row of totals may average some columns
            agree |= _nearly_totals(own, cells) | (agree.any() & is_mean)
            # A spreadsheet's sum of a whole column takes in a header of wavelengths or years.
            agree |= len(columns) > 2 and np.all(_towers(own, cells) & (own > np.nansum(cells, axis=0)))
        elif statistic == "mean" and named and len(columns) > 2:  # gone stale, as a total does
            spread = np.fmin(_sd(cells), np.ptp(np.nanquantile(cells, [0.1, 0.9], axis=0), axis=0) / 2)
            agree |= np.all(np.abs(np.nanmean(cells, 0) - own) < 0.2 * spread)
        elif statistic == "sum" and (len(body) < 4 or _towers(own, cells).mean() < 0.6):
            continue
        if agree.all() or (named and statistic not in _WEAK and agree.mean() >= 0.6):
            return statistic
    return ""


def _slack(own: Floats, cells: Floats, is_named: bool) -> Floats:
    """The digits that are shown set the tolerance, but a survey's 3 is not the mean 3.4 rounded.

    Nor is every reading the mean, where the readings differ only in their last digits.
    """
    near, size = 0.2 * _sd(cells), np.abs(own)
    rounding = np.fmin([_half_digit(value) for value in own.tolist()], near)
    if is_named:
        return rounding + 2e-3 * size
    return rounding + np.where(_towers(own, cells), 1e-4 * size, np.fmin(1e-4 * size, near + 1e-12 * size))


def _nearly_totals(own: Floats, cells: Floats) -> Mask:
    """A typed total goes stale when a row is corrected."""
    return _towers(own, cells) & (np.abs(own - np.nansum(cells, axis=0)) < 0.25 * np.abs(own))


def _half_digit(value: float) -> float:
    """How far a value may be from the one that it was rounded from."""
    text = number_text(value)
    return 0.0 if "e" in text else 0.5001 * 10.0 ** -len(text.partition(".")[2])


def _subtotals(grid: Grid, rows: Ints, measured: Mask) -> list[int]:
    """The rows that are named for a statistic and equal it over the rows just above, if all such rows do."""
    words = np.unique(grid.texts.codes[grid.wordy & np.isin(grid.text_rows, rows)])
    texts = zip(words.tolist(), picked(grid.texts.levels, words), strict=True)
    labels = {code: text for code, text in texts if len(text) <= _LONGEST_LABEL}
    if not statistics_named("\n".join(labels.values())):  # one search, in place of one for each label
        return []
    named = [code for code, text in labels.items() if statistics_named(text)]
    is_named = np.isin(rows, grid.text_rows[np.isin(grid.texts.codes, named)])
    last_sample = np.flatnonzero(~is_named).max(initial=0)
    found: list[int] = []
    start, group = 0, rows[:0]
    for at in np.flatnonzero(is_named).tolist():
        if at > last_sample and not found:
            return []
        if found and _is_numbered(grid, group[-1]):  # reference values follow the means of numbered spots
            notes = list(takewhile(lambda row: not _is_numbered(grid, row), rows[start : at + 1].tolist()))
            notes = notes if len(notes) < _LONGEST_BLOCK and _are_notes(grid, notes) else []
            found, start = found + notes, start + len(notes)
            if start > at:
                continue
        group = rows[start:at] if at > start else group
        tried = _named(grid, rows[at], group) if len(group) > 1 else []
        if at > start:  # only a firm statistic starts a block
            tried = [statistic for statistic in tried if statistic not in _WEAK]
        if tried and _statistic(grid, rows[at], group, measured, tried):
            found.append(int(rows[at]))
            start = at + 1
        elif at < last_sample and at > start:
            return []
    # One mean in the middle of a table may be chance, and a block at its foot is for `_block` to judge.
    is_firm = len(found) > 1 or any("sum" in _named(grid, row, rows[:1]) for row in found)
    return found if is_firm and found[0] < rows[last_sample] else []


def _is_numbered(grid: Grid, row: int) -> bool:
    return grid.label(row)[-1:].isdigit()


def _are_notes(grid: Grid, rows: list[int]) -> bool:
    """Samples with words for names may follow a subtotal too, but they have their first cell."""
    return all(
        not grid.cells(row, 1)[0] or statistics_named(grid.label(row)) or not grid.numbers[row]
        for row in rows
    )
