"""Which of the rows under a header are samples, and which are notes, summaries or another table."""

import re
from collections import defaultdict

import numpy as np

from pcadesk.base.arrays import Ints, Mask
from pcadesk.data.categorical import Kind
from pcadesk.data.guessing import vocabulary
from pcadesk.data.guessing.vocabulary import shape
from pcadesk.data.parsing.spelling import spelling
from pcadesk.formats.grid import Grid
from pcadesk.formats.layout.body import appendices
from pcadesk.formats.layout.body.aggregates import aggregate_rows
from pcadesk.formats.layout.body.column_facts import column_fact_rows
from pcadesk.formats.layout.body.summaries import summary_rows
from pcadesk.formats.layout.header import Header
from pcadesk.formats.layout.rows import is_comment, is_heading, names_in

# The rows that were left out, under the id of the notice that says why.
Skipped = dict[str, list[int]]

_RULE = re.compile(r"[-=_:+ ]{3,}|([^\w?]|¾)\1{2,}")  # ¾ is a dash in the Symbol font
_YEAR_AND_MONTH = re.compile(r"(?:19|20)\d\d[01]\d(?:[0-3]\d)?")
_MOST_EXAMINED = 5000  # rows without numbers; a table with more of them has gaps, not notes


def find_body(grid: Grid, header: Header) -> tuple[Ints, Skipped]:
    """The rows of samples."""
    skipped: Skipped = defaultdict(list)
    is_sample = np.arange(len(grid)) >= header.start
    for find in _FINDERS if header.measured.any() else ():
        for reason, rows in find(grid, header, np.flatnonzero(is_sample)).items():
            skipped[reason] += rows
            is_sample[rows] = False
    return np.flatnonzero(is_sample), skipped


def _limits(grid: Grid, header: Header, rows: Ints) -> Skipped:
    """The limits, methods and least significant differences that a report puts first or last."""
    labels = {row: grid.words(row).get(0, "") for row in sorted({*rows[:5].tolist(), *rows[-5:].tolist()})}
    found = [
        row for row, label in labels.items() if grid.filled[row] > 1 and vocabulary.names_reference(label)
    ]
    if header.measured[0]:  # there `LOD` is a non-detect
        found = [row for row in found if spelling(labels[row]).kind is Kind.WORD]
    is_group = len({labels[row] for row in found}) < len(found) > 2  # `Guideline` as a treatment
    return {"limit_rows": [] if is_group else found}


def _interruptions(grid: Grid, header: Header, rows: Ints) -> Skipped:
    """Comments, repeats of the header, and everything from another table's header on."""
    skipped: Skipped = defaultdict(list)
    heads = [grid.cells(row) for row in range(header.top, header.start)]
    head_numbers = 0 if header.names is None else grid.numbers[header.names]
    wordy = rows[(grid.numbers[rows] == 0) | _repeats_corner(grid, header, rows, head_numbers)]
    for row in wordy[:_MOST_EXAMINED].tolist():
        is_note = grid.cells(row) in heads or _is_remark(grid, row, header.measured)
        if _restarts_months(grid, row, header) or (not is_note and _starts_table(grid, row, header)):
            is_titled = grid.filled[row - 1] == 1 and not grid.numbers[row - 1] and not grid.after_gap(row)
            skipped["second_table"] = np.setdiff1d(
                rows[rows >= row - is_titled], skipped["note_rows"]
            ).tolist()
            break
        skipped["note_rows"] += [row] if is_note else []
    return skipped


def _repeats_corner(grid: Grid, header: Header, rows: Ints, head_numbers: int) -> Mask:
    """A header of wavelengths is itself a row of numbers, so its repeats are found by one of them."""
    if header.names is None or not head_numbers:
        return np.zeros(len(rows), bool)
    column = int(np.argmax(~np.isnan(grid.values[header.names])))
    starts_alike = grid.values[rows, column] == grid.values[header.names, column]
    return starts_alike & (grid.numbers[rows] == head_numbers)


def _is_remark(grid: Grid, row: int, measured: Mask) -> bool:
    words = grid.words(row)
    if grid.numbers[row]:
        return False
    is_rule = all(map(_RULE.fullmatch, words.values())) and 0 in words
    lone_word = len(words) == 1 and measured.sum() > 1 and bool(names_in(grid, row, measured))
    return is_rule or lone_word or is_comment(grid, row) or (len(words) == 1 and _heads_section(grid, row))


def _heads_section(grid: Grid, row: int) -> bool:
    """Whether a lone label is unlike the numbered labels around it: `Upper field` among S1, S2, S3."""
    around = [other for other in range(max(0, row - 3), min(len(grid), row + 4)) if grid.numbers[other]]
    shapes = {shape(grid.label(other)) for other in around}
    return len(shapes) == 1 and "9" in min(shapes) and "9" not in shape(grid.label(row))


def _restarts_months(grid: Grid, row: int, header: Header) -> bool:
    """Under a new title and the same names, the same months give another quantity, and not more samples."""
    if row + 1 == len(grid) or row < header.start + 2 or grid.filled[row - 1] > 1 or grid.filled[row] < 2:
        return False
    first = grid.cells(header.start, 1)[0]
    return bool(_YEAR_AND_MONTH.fullmatch(first)) and grid.cells(row + 1, 1)[0] == first


def _starts_table(grid: Grid, row: int, header: Header) -> bool:
    """Whether a row of names stands after a blank line or a title, and has numbers under it."""
    is_narrow = 2 * grid.filled[row] < header.measured.sum()
    titled = grid.filled[row - 1] == 1 and (grid.after_gap(row - 1) or is_narrow)
    if grid.numbers[row] or not (grid.after_gap(row) or titled) or not grid.numbers[row + 1 : row + 3].any():
        return False
    below = row + 1 + int(np.argmax(grid.numbers[row + 1 : row + 3] > 0))
    measured = ~np.isnan(grid.values[below])
    has_corner = header.names is not None and grid.label(row) == grid.label(header.names)
    return row > header.start + 1 and (measured.sum() > 1 or has_corner) and is_heading(grid, row, measured)


def _footnotes(grid: Grid, header: Header, rows: Ints) -> Skipped:
    """The rows at the foot that have too few numbers to be samples, and do not look like samples either."""
    usual = float(np.median(grid.numbers[rows[:1000]])) if len(rows) else 0
    end = len(rows)
    while end > max(0, len(rows) - 200) and _is_thin(grid, rows[end - 1], usual):
        end -= 1
    if not end:
        return {}
    labels = [grid.label(row) for row in rows[max(0, end - 50) : end]]
    for at in range(end, len(rows)):
        if not _is_bare_sample(grid, rows[at], header.measured, labels):
            return {"note_rows": rows[at:].tolist()}
    return {}


def _is_thin(grid: Grid, row: int, usual: float) -> bool:
    """Whether a row has few numbers, or is a sum without a label that was left under the notes."""
    if grid.after_gap(row) and not grid.label(row) and not grid.numbers[row - 2 : row].any():
        return True
    return not grid.numbers[row] or (grid.numbers[row] <= 2 and 2 * grid.numbers[row] <= usual)


def _is_bare_sample(grid: Grid, row: int, measured: Mask, labels: list[str]) -> bool:
    """Whether a row with few numbers or none is a sample whose measurements are missing."""
    label, words = grid.label(row), grid.words(row)
    if vocabulary.in_series(label, labels):
        return True
    if is_comment(grid, row) or (not grid.numbers[row] and vocabulary.statistics_named(label)):
        return False
    gap_marks = sum(measured[column] for column in words) - len(names_in(grid, row, measured))
    if gap_marks or (label and label in labels):
        return True
    is_apart = grid.after_gap(row) or not grid.numbers[row - 1]
    if is_apart and measured[0] and list(words) == [0] and not any(labels):
        return False  # a setting such as `Scan rate, 600` under a column of wavelengths
    fits = len(label) <= max(map(len, labels)) + 4 and not re.search("[:：]|[.。]$", label)
    if grid.numbers[row]:
        is_count = vocabulary.statistics_named(label) == ["count"]
        in_table = bool(np.any(measured & ~np.isnan(grid.values[row])))
        return not is_count and (not grid.after_gap(row) or (fits and in_table))
    return fits and label[:1].isalnum() and not grid.after_gap(row) and not measured[min(words)]


def _column_facts(grid: Grid, header: Header, rows: Ints) -> Skipped:
    return {"note_rows": [] if header.names is None else column_fact_rows(grid, rows, header.measured)}


def _summaries(grid: Grid, header: Header, rows: Ints) -> Skipped:
    return {"summary_rows": summary_rows(grid, rows, header.measured)}


def _aggregates(grid: Grid, header: Header, rows: Ints) -> Skipped:
    return {"summary_rows": aggregate_rows(grid, rows, header.measured)}


def _appendices(grid: Grid, header: Header, rows: Ints) -> Skipped:
    summaries = appendices.totals_apart(grid, rows) or appendices.unnumbered_means(grid, rows)
    return {
        "summary_rows": summaries,
        "note_rows": [] if summaries else appendices.workings(grid, rows, header.measured),
    }


def _stray(grid: Grid, header: Header, rows: Ints) -> Skipped:
    return {"summary_rows": appendices.stray_summary(grid, rows)}


# Each looks among the rows that the ones before it have left.
_FINDERS = (_limits, _interruptions, _column_facts, _footnotes, _summaries, _appendices, _aggregates, _stray)
