"""Where a grid's data start, and what the rows above them say: titles, names, group headings and units."""

from collections import Counter
from dataclasses import dataclass, replace

import numpy as np

from pcadesk.base.arrays import Floats, Mask
from pcadesk.base.errors import PcadeskError
from pcadesk.data.guessing import vocabulary
from pcadesk.data.guessing.axis import is_ordered, typical_step
from pcadesk.data.guessing.vocabulary import shape
from pcadesk.data.parsing.spelling import could_name
from pcadesk.formats.grid import Grid

_HEAD = 1000  # the rows in which a header is looked for


@dataclass(frozen=True, eq=False)
class Header:
    """Rows are positions in the grid, or None where there is no such row."""

    measured: Mask  # the columns that mostly hold numbers
    start: int  # the first row under the header
    names: int | None = None
    upper: int | None = None  # group headings or long names, above the names
    units: int | None = None
    index: int | None = None  # where pandas puts the name of the first column

    @property
    def top(self) -> int:
        return next(row for row in (self.upper, self.names, self.start) if row is not None)


def find_header(grid: Grid, header_row: int | None = None) -> Header:
    """The header, with its names in the file's row `header_row` if that is given. 0 means none."""
    if header_row:
        return _given_header(grid, header_row)
    core = _core_rows(grid, 0)
    if not core.any():
        top = int(np.argmax(grid.filled[:_HEAD] > np.median(grid.filled[:_HEAD]) / 2))
        nowhere = np.zeros(grid.width, bool)
        return Header(nowhere, 0) if header_row == 0 else Header(nowhere, top + 1, top)
    measured = _measured(grid, core)
    first = _first_data_row(grid, core, measured)
    names = None if header_row == 0 else _names_row(grid, first, measured)
    if names is None:
        while first and not grid.after_gap(first) and _has_data(grid, first - 1, measured):
            first -= 1  # a row with many gaps is data too
        while header_row == 0 and first and 2 * grid.filled[first - 1] > grid.filled[first]:
            first -= 1
        return Header(measured, first)
    return _around(grid, names, measured)


def _has_data(grid: Grid, row: int, measured: Mask) -> bool:
    """Whether a row has numbers or marks of gaps in the columns of numbers, and no words there."""
    marks = any(measured[column] for column in grid.words(row))
    has_values = bool(grid.numbers[row] or marks)
    return has_values and not names_in(grid, row, measured) and not is_comment(grid, row)


def _given_header(grid: Grid, header_row: int) -> Header:
    names = int(np.searchsorted(grid.lines, header_row))
    if names == len(grid) or grid.lines[names] != header_row:
        raise PcadeskError(f"Row {header_row} is empty or outside the table, so it cannot be the header row.")
    return _around(grid, names, _measured(grid, _core_rows(grid, names + 1)))


def is_comment(grid: Grid, row: int) -> bool:
    """Whether the row is a remark or a setting: `# calibrated`, `Dilution: 10`."""
    label = grid.words(row).get(0, "")
    is_remark = label.startswith(("# ", "##", "//", "% ")) or (label[:1] == "#" and label[1:2].isalpha())
    return (is_remark and could_name(label)) or label.endswith((":", "=", "："))


def _core_rows(grid: Grid, start: int) -> Mask:
    """Which of the first rows hold about as many numbers as the table's rows do."""
    counts = grid.numbers[: start + _HEAD].copy()
    counts[:start] = 0
    ordered = np.sort(counts)
    typical = ordered[np.searchsorted(np.cumsum(ordered), ordered.sum() / 2)]  # the row of the median number
    core = counts >= max(1, typical / 2)
    for row in np.flatnonzero(core)[:100]:
        if not is_comment(grid, row) or grid.filled[row] > 3:
            break
        core[row] = False
    return core if core.any() else counts > 0


def _measured(grid: Grid, core: Mask) -> Mask:
    rows = np.flatnonzero(core)
    counts = np.sum(~np.isnan(grid.values[rows[:: len(rows) // 40 + 1]]), axis=0)
    return counts > counts.max(initial=0) / 3


def names_in(grid: Grid, row: int, measured: Mask) -> list[str]:
    """The words that a row has over the columns of numbers, without the marks of gaps."""
    return [word for column, word in grid.words(row).items() if measured[column] and could_name(word)]


def is_heading(grid: Grid, row: int, measured: Mask, alike: bool = False) -> bool:
    """Whether a row names the columns of numbers. Unless `alike`, it may not give them all the same word."""
    wanted = int(measured.sum())
    if 2 * (grid.filled[row] - grid.numbers[row]) < wanted:
        return False
    names = names_in(grid, row, measured)
    has_several_words = grid.filled[row] > 1 + grid.numbers[row]
    enough = 2 * len(names) > wanted or (2 * len(names) == wanted and has_several_words)
    return enough and (alike or len(set(names)) > 1 or wanted == 1)


def _first_data_row(grid: Grid, core: Mask, measured: Mask) -> int:
    """The first row of numbers, passing over settings or a small table above a larger table's header."""
    first = int(np.argmax(core))
    for row in range(first + 1, min(len(core), first + 100)):
        if core[row] or row < first or not is_heading(grid, row, measured):
            continue
        earlier = first + np.flatnonzero(core[first:row])
        apart = grid.lines[row] - grid.lines[earlier[-1]] > row - earlier[-1]
        repeated = any(grid.words(row) == grid.words(above) for above in range(first))
        # Settings are fewer to a row than the table's columns, or have their words where it has numbers.
        narrow = grid.filled[:row].max() < 0.75 * grid.filled[row]
        narrow |= measured.sum() > 1 and all(names_in(grid, other, measured) for other in earlier.tolist())
        if not repeated and (narrow or apart) and len(earlier) * (1 if narrow else 2) < core[row:].sum():
            first = row + int(np.argmax(core[row:]))
    return first


def _names_row(grid: Grid, first: int, measured: Mask) -> int | None:
    above = range(first - 1, -1, -1)
    row = next((row for row in above if is_heading(grid, row, measured)), None)
    if row is None:
        row = next((row for row in above if is_heading(grid, row, measured, alike=True)), None)
    if row is not None and grid.filled[row] >= 0.6 * grid.filled[first]:
        while row and not grid.after_gap(row) and _is_beneath_names(grid, row, measured):
            row -= 1
        return row
    if _numbers_are_names(grid, first, measured):
        return first
    # Size classes such as `<2 µm` look like non-detects, but all differ.
    is_full = first > 0 and len(set(grid.words(first - 1).values())) >= max(2, grid.filled[first])
    return first - 1 if row is None and is_full and not is_comment(grid, first - 1) else row


def _is_beneath_names(grid: Grid, row: int, measured: Mask) -> bool:
    """Whether a row of words has the real names above it: it gives units or descriptions, or is a sample."""
    own, upper = names_in(grid, row, measured), names_in(grid, row - 1, measured)
    if len(upper) < len(own) or not is_heading(grid, row - 1, measured, alike=True):
        return False
    if _are_units(grid, row, measured):
        return True
    label = "" if measured[0] else grid.words(row).get(0, "")
    is_sample = len(own) <= 2 and bool(label) and not vocabulary.names_id(label)
    describes = len(set(own)) <= 0.7 * len(own) or len("".join(own)) > 1.5 * len("".join(upper)) + 10
    describes |= all(word.startswith('{"') for word in own)  # a survey tool's own ids, in JSON
    return len(set(upper)) == len(upper) and not is_comment(grid, row - 1) and (is_sample or describes)


def _are_units(grid: Grid, row: int, measured: Mask) -> bool:
    # A lone capital could be a unit or a name: K, N, V, W.
    words = [word for word in names_in(grid, row, measured) if len(word) > 1 or not word.isupper()]
    is_labelled = vocabulary.names_units(grid.label(row)) and grid.filled[row] > 1
    return is_labelled or 2 * sum(map(vocabulary.is_unit, words)) >= len(words) > 0


def _numbers_are_names(grid: Grid, row: int, measured: Mask) -> bool:
    """Whether the first row of numbers is a header of wavelengths, years or sample numbers."""
    own, below = grid.values[row], grid.values[row + 1 : row + 51]
    numbers, names = own[np.isfinite(own)], names_in(grid, row, measured)
    repeats = len(np.unique(numbers)) < 0.8 * len(numbers) and not names
    if not len(below) or (repeats and not (is_ordered(numbers) and _stands_apart(own, below))):
        return False
    corner = grid.cells(row, 1)[0]
    labelled = all(0 in grid.words(other) for other in range(row + 1, min(row + 4, len(grid))))
    whole = bool(np.all(numbers % 1 == 0))
    has_corner = 0 in grid.words(row) and _names_the_rows(corner)
    if len(set(names)) > 1:
        return True
    if has_corner and (whole or is_ordered(numbers) or (len(below) > 1 and _stands_apart(own, below))):
        return True
    if not corner and (labelled or (len(below) > 1 and np.all(np.diff(below[:, 0]) == 1))):
        return True
    if labelled and _heads_items(grid, row, numbers):
        return True
    unlike = bool(names) or not corner or (labelled and shape(corner) != shape(grid.label(row + 1)))
    if unlike and len(numbers) >= 4 and _is_even(numbers) and not _is_even(below[0][np.isfinite(below[0])]):
        return True
    ordered = is_ordered(numbers) and len(numbers) >= (3 if unlike or labelled else 5)
    rounder = labelled and whole and _count_fractions(below) > 0.7 * len(numbers) * len(below)
    has_rows = unlike or len(below) > 1
    return (ordered or rounder or bool(names)) and has_rows and _stands_apart(own, below)


def _count_fractions(values: Floats) -> int:
    return int(np.sum(values[np.isfinite(values)] % 1 > 0))


def _heads_items(grid: Grid, row: int, numbers: Floats) -> bool:
    """Whether the row numbers a survey's items, or holds percentiles over values that are no percentages."""
    own, under = grid.cells(row, 4), grid.cells(row + 1, 4)
    if all(cell.endswith("%") for cell in own[1:]) and not any(cell.endswith("%") for cell in under):
        return True
    counts = len(numbers) >= 5 and np.array_equal(numbers, np.arange(len(numbers)) + 1)
    return counts and len(own[0]) > 3 and len(grid) > row + 3 and not vocabulary.in_series(own[0], under[:1])


def _names_the_rows(corner: str) -> bool:
    if any(map(str.isdigit, corner)):
        return False
    return (
        vocabulary.names_id(corner)
        or vocabulary.names_axis(corner)
        or vocabulary.names_variables(corner)
        or vocabulary.names_date(corner)
        or vocabulary.names_group(corner)
    )


def _is_even(numbers: Floats) -> bool:
    """Whether the numbers rise or fall, and nearly all of their steps are alike."""
    if not is_ordered(numbers):
        return False
    usual = typical_step(numbers)
    return bool(np.mean(np.abs(np.abs(np.diff(numbers)) - usual) <= 0.05 * usual) > 0.9)


def _stands_apart(own: Floats, below: Floats) -> bool:
    """Whether most of a row's numbers lie far outside those under them."""
    low, high = np.fmin.reduce(below), np.fmax.reduce(below)
    with np.errstate(invalid="ignore", over="ignore"):
        margin = 2 * (high - low) + 0.25 * np.fmax(np.abs(low), np.abs(high))
        apart = (own > high + margin) | (own < low - margin)
    return bool(apart.sum() > 0.6 * np.sum(~np.isnan(own)))


def _around(grid: Grid, names: int, measured: Mask) -> Header:
    """The header that has its names in this row, with the rows above and beneath that belong to it."""
    header = Header(measured, names + 1, names)
    if names and not grid.after_gap(names) and _heads_groups(grid, names - 1, names):
        header = replace(header, upper=names - 1)
    for row in range(names + 1, min(names + 4, len(grid) - 1)):
        if _is_second_line(grid, row, measured):
            is_better = header.units is None or _are_units(grid, row, measured)
            header = replace(header, start=row + 1, units=row if is_better else header.units)
        elif header.upper is not None and _names_index(grid, row, names):
            header = replace(header, start=row + 1, index=row)
        else:
            break
    return header


def _names_index(grid: Grid, row: int, names: int) -> bool:
    return grid.filled[row] == 1 and 0 in grid.words(row) and not grid.cells(names, 1)[0]


def _heads_groups(grid: Grid, row: int, names: int) -> bool:
    """Whether the row above the names heads their columns, which `Operator, Ann` does not."""
    own, under = grid.cells(row), grid.cells(names)
    is_pair = all(own[:2]) and grid.filled[row] == 2 and len(set(under)) == len(under) and all(under[1:])
    return any(own[1:]) and not is_pair and not is_comment(grid, row)


def _is_second_line(grid: Grid, row: int, measured: Mask) -> bool:
    """Whether a row under the names gives their units, or says something else of each column."""
    label = grid.cells(row, 1)[0]
    if grid.numbers[row] > measured.sum() / 2:
        return vocabulary.names_axis(label) and is_ordered(grid.values[row, measured])
    words = names_in(grid, row, measured)
    if _are_units(grid, row, measured):
        is_sample = not measured[0] and vocabulary.in_series(label, [grid.label(row + 1)])
        return grid.numbers[row] < max(1, len(words)) and not is_sample
    if grid.numbers[row]:
        return False
    if not words:  # a dash under each name says that it has no unit
        return all(word in ("-", "–", "[-]", "(-)") for word in grid.words(row).values())
    above = grid.cells(row - 1)
    unlabelled = measured[0] or not label or label == above[0]
    unlabelled |= sum(not above[column] for column in grid.words(row)) > 1  # it names the columns of text
    return len(words) > 1 and (unlabelled or len(set(words)) > 1) and measured.sum() > 2


def column_names(grid: Grid, header: Header) -> tuple[list[str], list[str]]:
    """Each column's name ("" for none) and unit. A group heading joins only the names that need it."""
    names, upper, units, index = (
        [" ".join(cell.split()) for cell in grid.cells(row)] if row is not None else [""] * grid.width
        for row in (header.names, header.upper, header.units, header.index)
    )
    counts, heading = Counter(names), ""
    for column, name in enumerate(names):
        heading = upper[column] or heading
        if not name:
            is_name = not header.measured[column] and not vocabulary.names_units(units[column])
            names[column] = index[column] or upper[column] or (units[column] if is_name else "")
        elif counts[name] > 1 and heading not in ("", name):
            names[column] = f"{heading} {name}"
    if header.measured[0]:
        names[0] = names[0].removeprefix("# ")
    return names, [_bare_unit(unit, name) for unit, name in zip(units, names, strict=True)]


def _bare_unit(unit: str, name: str) -> str:
    if unit == name or len(unit) > 20 or not unit.strip("-–—[]()"):
        return ""
    if vocabulary.names_units(unit) and " " not in unit:  # the row's own label
        return ""
    return unit[1:-1] if unit[0] + unit[-1] in ("()", "[]") else unit
