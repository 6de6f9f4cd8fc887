"""A table that was printed in halves or thirds to fit a page, side by side or one under the other."""

from itertools import chain

import numpy as np

from pcadesk.data.parsing.numbers import parse_number
from pcadesk.formats.grid import Grid
from pcadesk.formats.layout.header import Header

_MOST_CELLS = 20_000  # a larger table was never printed
_MOST_PARTS, _FEWEST_ROWS = 4, 3

_Rows = list[list[str]]


def joined_halves(grid: Grid, header: Header) -> Grid | None:
    """The grid with the parts of its table put together, or None if the table is in one piece."""
    if grid.values.size > _MOST_CELLS or len(grid) - header.start < _FEWEST_ROWS:
        return None
    rows = [grid.cells(row) for row in range(len(grid))]
    head, body = rows[header.top : header.start], rows[header.start :]
    joined = _side_by_side(head, body) or (_one_under_another(head[0], body) if len(head) == 1 else [])
    if not joined:
        return None
    lines = [[""]] * int(grid.lines[header.top] - 1)
    for row in range(header.top):
        lines[grid.lines[row] - 1] = rows[row]
    return Grid.of_rows(lines + joined)


def _side_by_side(head: _Rows, body: _Rows) -> _Rows:
    """Each part has the same header, and its first column goes on naming the rows."""
    used = [column for column, cells in enumerate(zip(*head, *body, strict=True)) if any(cells)]
    for count in range(2, _MOST_PARTS + 1):
        if len(used) % count or len(used) < 2 * count:
            continue
        spans = np.array_split(used, count)
        heads = [[[row[column] for column in span] for row in head] for span in spans]
        parts = [[cells for row in body if any(cells := [row[c] for c in span])] for span in spans]
        if heads.count(heads[0]) == count and all(parts) and _continue(parts, bool(head)):
            notes = [row for row in parts[0] if not any(row[1:])]
            return [*heads[0], *(row for row in chain(*parts) if any(row[1:])), *notes]
    return []


def _continue(parts: list[_Rows], has_header: bool) -> bool:
    """Whether the first cells count on from part to part or, under a repeated header, are all different."""
    labels = [row[0] for row in chain(*parts) if any(row[1:])]
    numbers = [parse_number(label) for label in labels]
    if len(labels) < 2 * _FEWEST_ROWS - 1:
        return False
    if None not in numbers:
        steps = np.diff(np.array(numbers, float))  # a row or two may have been struck out
        return bool(np.all(steps >= 1) and np.mean(steps == 1) >= (0.8 if has_header else 1))
    are_words = all(labels) and set(numbers) == {None}
    return has_header and are_words and len(set(labels)) == len(labels)


def _one_under_another(names: list[str], body: _Rows) -> _Rows:
    """Each part has new names above the same labels, in the same order."""
    starts = [at for at, row in enumerate(body) if row[0] == names[0] and any(row[1:])]
    size = starts[0] if starts else 0
    if size < _FEWEST_ROWS or len(body) + 1 != (size + 1) * (len(starts) + 1):
        return []
    rows = [names, *body]
    parts = [rows[start : start + size + 1] for start in range(0, len(rows), size + 1)]
    labels = [[row[0] for row in part] for part in parts]
    widths = [max(column for column, name in enumerate(part[0]) if name or not column) + 1 for part in parts]
    every_name = [name for part, width in zip(parts, widths, strict=True) for name in part[0][1:width]]
    is_cut = any(any(row[width:]) for part, width in zip(parts, widths, strict=True) for row in part)
    if labels.count(labels[0]) < len(parts) or len(set(every_name)) < len(every_name) or is_cut:
        return []
    pieces = [[row[1:width] for row in part] for part, width in zip(parts, widths, strict=True)]
    return [[label, *chain(*cells)] for label, *cells in zip(labels[0], *pieces, strict=True)]
