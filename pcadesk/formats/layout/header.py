"""Where a grid's data start, and which of the rows above them hold names, headings, units or descriptions."""

import numpy as np
from msgspec import Struct

from pcadesk.base.arrays import Mask
from pcadesk.base.errors import PcadeskError
from pcadesk.base.translation import tr
from pcadesk.base.values import replace
from pcadesk.data.guessing import vocabulary
from pcadesk.data.guessing.axis import SHORTEST_AXIS, is_ordered
from pcadesk.formats.grid import Grid
from pcadesk.formats.layout import words
from pcadesk.formats.layout.numeric_header import numeric_header_rule, stands_apart
from pcadesk.formats.layout.rows import are_import_ids, are_units, indent, is_comment, is_heading, names_in

LONGEST_UNIT = 20  # characters; a longer text under a name describes its column

_HEAD = 1000  # the rows in which a header is looked for
_PREAMBLE = 100  # rows of settings with numbers in them, at most
_SAMPLED_ROWS = 40  # that show which columns hold numbers
_SECOND_LINES = 3  # under the names, at most
_SETTING_CELLS = 3  # `Range:, 400, 700` is a setting, and a longer row that starts so is a sample
_SETTINGS_WIDTH = 0.75  # settings fill less than this share of the width of a table's header
_HEADER_WIDTH = 0.6  # a header fills at least this share of the width of the data
_DISTINCT_NAMES = 0.7  # a row with a smaller share of different words gives methods or groups, not names
_FORM_NUMBERS = 0.25  # a form's export has numbers in less than this share of its cells
_FORM_ROWS = 20  # and at least so many rows
_ORANGE_TYPES = {"c", "d", "s", "t", "continuous", "discrete", "string", "time"}


class Header(Struct, frozen=True, eq=False):
    """Rows are positions in the grid, or None where there is no such row."""

    measured: Mask  # the columns that mostly hold numbers
    start: int  # the first row under the header
    names: int | None = None
    upper: int | None = None  # group headings or long names, above the names
    units: int | None = None
    index: int | None = None  # a row of its own for the names of the first columns, as pandas writes
    descriptions: int | None = None  # such as a survey's questions
    second_axis: int | None = None  # such as wavenumbers under wavelengths
    reason: str = ""  # why the names are in that row, or why there are none, as a sentence

    @property
    def top(self) -> int:
        return next(row for row in (self.upper, self.names, self.start) if row is not None)


def find_header(grid: Grid, header_row: int | None = None) -> Header:
    """The header, with its names in the file's row `header_row` if that is given. 0 means none."""
    if header_row:
        return _given_header(grid, header_row)
    core = _core_rows(grid, 0)
    top = int(np.argmax(grid.filled[:_HEAD] > np.median(grid.filled[:_HEAD]) / 2))
    if not core.any() and header_row == 0:
        return Header(np.zeros(grid.width, bool), 0)
    if header_row is None and (not core.any() or _heads_form(grid, top)):
        reason = tr("It is the first full row of a table of words.")
        return replace(_given_header(grid, int(grid.lines[top])), reason=reason)
    measured = _measured(grid, core)
    first = _first_data_row(grid, core, measured)
    names, reason = (None, "") if header_row == 0 else _names_row(grid, first, measured)
    if names is None:
        return Header(measured, _start_without_names(grid, first, measured, header_row == 0), reason=reason)
    return replace(_around(grid, names, measured), reason=reason)


def _given_header(grid: Grid, header_row: int) -> Header:
    names = int(np.searchsorted(grid.lines, header_row))
    if names == len(grid) or grid.lines[names] != header_row:
        raise PcadeskError(
            tr("Row {row} is empty or outside the table, so it cannot be the header row.", row=header_row)
        )
    return _around(grid, names, _measured(grid, _core_rows(grid, names + 1)))


def _heads_form(grid: Grid, row: int) -> bool:
    """Whether a row names every column of a table whose few numbers say little about where it starts."""
    below = slice(row + 1, _HEAD)
    if len(grid) - row < _FORM_ROWS or grid.numbers[below].sum() >= _FORM_NUMBERS * grid.filled[below].sum():
        return False
    names = list(grid.words(row).values())
    is_full = len(names) >= grid.filled[below].max() and not grid.after_gap(row + 1)
    return is_full and len(set(names)) > max(_SETTING_CELLS, _DISTINCT_NAMES * len(names))


def _start_without_names(grid: Grid, first: int, measured: Mask, is_asked: bool) -> int:
    while first and not grid.after_gap(first) and _has_data(grid, first - 1, measured):
        first -= 1  # a row with many gaps is data too
    while is_asked and first and 2 * grid.filled[first - 1] > grid.filled[first]:
        first -= 1
    return first


def _has_data(grid: Grid, row: int, measured: Mask) -> bool:
    """Whether a row has numbers or marks of gaps in the columns of numbers, and no words there."""
    marks = any(measured[column] for column in grid.words(row))
    has_values = bool(grid.numbers[row] or marks)
    return has_values and not names_in(grid, row, measured) and not is_comment(grid, row)


def _core_rows(grid: Grid, start: int) -> Mask:
    """Which of the first rows hold at least half as many numbers as a typical row of the table."""
    counts = grid.numbers[: start + _HEAD].copy()
    counts[:start] = 0
    ordered = np.sort(counts)
    typical = ordered[np.searchsorted(np.cumsum(ordered), ordered.sum() / 2)]  # the row of the median number
    core = counts >= max(1, typical / 2)
    for row in np.flatnonzero(core)[:_PREAMBLE]:
        if not is_comment(grid, row) or grid.filled[row] > _SETTING_CELLS:
            break
        core[row] = False
    return core if core.any() else counts > 0


def _measured(grid: Grid, core: Mask) -> Mask:
    """The columns that have over a third as many numbers as the fullest one."""
    rows = np.flatnonzero(core)
    counts = np.sum(~np.isnan(grid.values[rows[:: len(rows) // _SAMPLED_ROWS + 1]]), axis=0)
    return counts > counts.max(initial=0) / 3


def _first_data_row(grid: Grid, core: Mask, measured: Mask) -> int:
    """The first row of numbers, passing over settings or a small table above a larger table's header."""
    first = int(np.argmax(core))
    for row in range(first + 1, min(len(core), first + _PREAMBLE)):
        if core[row] or row < first or not is_heading(grid, row, measured):
            continue
        earlier = first + np.flatnonzero(core[first:row])
        apart = any(map(grid.after_gap, range(earlier[-1] + 1, row + 1)))
        repeated = any(grid.words(row) == grid.words(above) for above in range(first))
        # Settings are fewer to a row than the table's columns, or have their words where it has numbers.
        narrow = grid.filled[:row].max() < _SETTINGS_WIDTH * grid.filled[row]
        narrow |= measured.sum() > 1 and all(names_in(grid, other, measured) for other in earlier.tolist())
        narrow |= len(earlier) <= _SECOND_LINES and all(
            _describes_samples(grid, int(other), row) for other in earlier
        )
        if not repeated and (narrow or apart) and len(earlier) * (1 if narrow else 2) < core[row:].sum():
            first = row + int(np.argmax(core[row:]))
    return first


def _describes_samples(grid: Grid, row: int, names: int) -> bool:
    """Whether numbers above a row of names give batches or the like: they are named so, or indented."""
    label, numbers = grid.label(row), grid.values[row][~np.isnan(grid.values[row])]
    counts_columns = len(numbers) > _SETTING_CELLS and np.mean(np.diff(numbers) == 1) > 0.7
    is_indented = (bool(label) or counts_columns) and not grid.cells(row, 1)[0] and 0 in grid.words(names)
    return is_indented or (
        not label[-1:].isdigit() and (vocabulary.names_group(label) or vocabulary.may_number(label))
    )


def _names_row(grid: Grid, first: int, measured: Mask) -> tuple[int | None, str]:
    """The row of names for data that start in row `first`, and the reason."""
    above = range(first - 1, -1, -1)
    headings = (row for alike in (False, True) for row in above if is_heading(grid, row, measured, alike))
    row, by_words = next(headings, None), tr("It has words above the columns of numbers.")
    if row is not None and grid.filled[row] >= _HEADER_WIDTH * grid.filled[first]:
        while row and not grid.after_gap(row) and _is_beneath_names(grid, row, measured):
            row -= 1
        return row, by_words
    if rule := numeric_header_rule(grid, first, measured):
        return first, rule.reason
    if row is not None:
        return row, by_words
    is_full = first > 0 and len(set(grid.words(first - 1).values())) >= max(2, grid.filled[first])
    if is_full and not is_comment(grid, first - 1):  # size classes such as `<2 µm` look like non-detects
        return first - 1, tr("It has a different text above every column.")
    return None, tr("The first row of numbers is like the others.")


def _is_beneath_names(grid: Grid, row: int, measured: Mask) -> bool:
    """Whether a row of words has the real names above it: it gives units or descriptions, or is a sample."""
    own, upper = names_in(grid, row, measured), names_in(grid, row - 1, measured)
    if len(upper) < len(own) or not is_heading(grid, row - 1, measured, alike=True):
        return False
    if are_units(grid, row, measured) or are_import_ids(grid, row) or are_import_ids(grid, row + 1):
        return True
    label = "" if measured[0] else grid.words(row).get(0, "")
    is_sample = len(own) <= 2 and bool(label) and not vocabulary.names_id(label)
    is_sample &= grid.filled[row - 1] >= grid.filled[row] - 1  # a few headings name no columns
    repeats = len(set(own)) <= _DISTINCT_NAMES * len(own)
    is_much_longer = len("".join(own)) > 1.5 * len("".join(upper)) + 10
    are_names = len(set(upper)) == len(upper) and not is_comment(grid, row - 1)
    return are_names and (is_sample or repeats or is_much_longer)


def _around(grid: Grid, names: int, measured: Mask) -> Header:
    """The header that has its names in this row, with the rows above and beneath that belong to it."""
    header = Header(measured, names + 1, names)
    if names and not grid.after_gap(names) and _heads_groups(grid, names - 1, names):
        header = replace(header, upper=names - 1)
    for row in range(names + 1, min(names + 1 + _SECOND_LINES, len(grid) - 1)):
        if not (longer := _with_line(grid, header, row)):
            break
        header = replace(longer, start=row + 1)
    return _with_indented_rows(grid, header, indent(grid, names))


def _with_indented_rows(grid: Grid, header: Header, left: int) -> Header:
    """Indented rows may go on down to one that names the columns on their left, and leaves the rest blank."""
    if not left:
        return header
    below = range(header.start, min(header.start + _SAMPLED_ROWS, len(grid) - 1))
    row = next((row for row in below if indent(grid, row) != left), None)
    if row is None or grid.numbers[row] or not all(grid.cells(row, left + 1)):
        return header
    is_blank = 2 * (grid.filled[row] - left - 1) < header.measured[left + 1 :].sum()
    names_numbers = header.measured[:left].any() or row > header.start  # or it is a sample without values
    return replace(header, index=row, start=row + 1) if is_blank and names_numbers else header


def _with_line(grid: Grid, header: Header, row: int) -> Header | None:
    """The header with the row under it, or None if that row is no part of it."""
    measured = header.measured
    if are_import_ids(grid, row) or _declares_columns(grid, row):
        return header
    if are_import_ids(grid, row + 1) or _respells_names(grid, row):
        return replace(header, descriptions=row)
    if _is_second_axis(grid, row, measured):
        return replace(header, second_axis=row)
    if not _is_second_line(grid, row, measured):
        return replace(header, index=row) if _names_index(grid, row, header) else None
    if are_units(grid, row, measured):
        return replace(header, units=row)
    if words.share(names_in(grid, row, measured), lambda word: len(word) > LONGEST_UNIT) > 1 / 3:
        return replace(header, descriptions=row)
    return replace(header, units=row) if header.units is None else header


def _declares_columns(grid: Grid, row: int) -> bool:
    """Orange writes each column's type under its name, and its role under that."""
    own = set(grid.words(row).values())
    are_types = grid.filled[row] > _SETTING_CELLS and bool(own & {"c", "continuous"}) and own <= _ORANGE_TYPES
    return not grid.numbers[row] and (are_types or own <= {"class", "meta", "ignore"})


def _respells_names(grid: Grid, row: int) -> bool:
    """Whether a row repeats some names, as `Start Date` does `StartDate`, and spells others out."""
    own, above = grid.words(row), grid.words(row - 1)
    if grid.numbers[row] or own == above:
        return False
    pairs = [(word, above[column]) for column, word in own.items() if column in above]
    alike = sum(vocabulary.tokens(word) == vocabulary.tokens(name) for word, name in pairs)
    return alike > 2 and any(len(word) > max(LONGEST_UNIT, len(name)) for word, name in pairs)


def _is_second_axis(grid: Grid, row: int, measured: Mask) -> bool:
    """Whether a row is in order, and is named as an axis or lies under one and far from the data."""
    own, above = grid.values[row, measured], grid.values[row - 1, measured]
    on_axis = np.isfinite(own)
    if 2 * on_axis.sum() <= len(own) or not is_ordered(own[on_axis]):
        return False
    if vocabulary.names_axis(grid.cells(row, 1)[0]):
        return True
    below = grid.values[row + 1 : row + _SAMPLED_ROWS][:, measured]
    is_under_axis = on_axis.sum() >= SHORTEST_AXIS and is_ordered(above[on_axis])
    is_serial = vocabulary.in_series(grid.label(row), [grid.label(row + 1)])
    return is_under_axis and len(below) > 1 and not is_serial and stands_apart(own, below)


def _names_index(grid: Grid, row: int, header: Header) -> bool:
    """Whether a row only names the first column, as pandas and Eurostat write it."""
    assert header.names is not None
    if grid.filled[row] != 1 or 0 not in grid.words(row):
        return False
    corner = grid.cells(header.names, 1)[0]
    is_under_time = vocabulary.names_clock(corner) and words.names_places(grid.label(row))
    return is_under_time or (header.upper is not None and not corner)


def _heads_groups(grid: Grid, row: int, names: int) -> bool:
    """Whether the row above the names heads their columns, which `Operator, Ann` does not."""
    own, under = grid.cells(row), grid.cells(names)
    is_pair = all(own[:2]) and grid.filled[row] == 2 and len(set(under)) == len(under) and all(under[1:])
    return any(own[1:]) and not is_pair and not is_comment(grid, row)


def _is_second_line(grid: Grid, row: int, measured: Mask) -> bool:
    """Whether a row of words under the names gives their units, or says something else of each column."""
    label, names = grid.cells(row, 1)[0], names_in(grid, row, measured)
    if grid.numbers[row] > measured.sum() / 2:
        return False
    if are_units(grid, row, measured):
        is_sample = not measured[0] and vocabulary.in_series(label, [grid.label(row + 1)])
        return grid.numbers[row] < max(1, len(names)) and not is_sample
    if grid.numbers[row]:
        return False
    if not names:  # a dash under each name says that it has no unit
        return all(word in ("-", "–", "[-]", "(-)") for word in grid.words(row).values())
    above = grid.cells(row - 1)
    unlabelled = measured[0] or not label or label == above[0]
    unlabelled |= sum(not above[column] for column in grid.words(row)) > 1  # it names the columns of text
    return len(names) > 1 and (unlabelled or len(set(names)) > 1) and measured.sum() > 2
