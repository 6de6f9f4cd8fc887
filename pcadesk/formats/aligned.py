"""Text whose columns are kept apart by spaces, where a label may hold a space and a cell may be blank."""

import re
from collections import Counter
from itertools import groupby

import numpy as np

from pcadesk.data.numbers import meaning, parse_number
from pcadesk.errors import PcadeskError

_FIELD = re.compile(r'"(?:[^"]|"")*"(?!\S)|\S+')


def spaced_fields(line: str) -> list[str]:
    return line.split() if '"' not in line else [_unquoted(field) for field in _FIELD.findall(line)]


def _unquoted(field: str) -> str:
    return field[1:-1].replace('""', '"') if len(field) > 1 and field[0] == field[-1] == '"' else field


def aligned_rows(lines: list[str]) -> list[list[str]]:
    rows = [
        [line]
        if line.startswith(("#", "%")) and at + 1 < len(lines) and lines[at + 1][:1] in "#%"
        else spaced_fields(line)
        for at, line in enumerate(lines)
    ]
    values = [sum(map(_is_value, row)) for row in rows]
    usual = max(Counter(values).items(), key=lambda item: item[0] * item[1])[0]
    data = [
        at for at, count in enumerate(values) if count >= max(1, usual / 2) and not rows[at][0].endswith(":")
    ]
    if not data:
        return rows
    above = range(max(0, data[0] - 1), data[0])
    if rows[data[0]][0] == "#" or (
        above and rows[above[0]][:1] == ["#"] and len(rows[above[0]]) > len(rows[data[0]])
    ):
        rows[above[0] if above else data[0]].pop(0)  # numpy's savetxt writes its header as a comment
    widths = {len(rows[at]) for at in data}
    header_fits = all(len(rows[at]) in (0, len(rows[data[0]])) for at in above) or any(
        '"' in lines[at] for at in above
    )
    if len(widths) == 1 and header_fits:
        return _with_whole_notes(rows, lines, data)
    spans = _spans([lines[at] for at in data])
    if len(spans) >= usual and (cut := _cut(lines, spans, data)):
        return _with_whole_notes(cut, lines, data)
    return _with_whole_notes(_with_joined_labels(rows, lines, data), lines, data)


def _is_value(field: str) -> bool:
    return parse_number(field) is not None or (
        meaning(field).kind != "word" and field not in ("Na", "Nd", "Nb")
    )


def _with_whole_notes(rows: list[list[str]], lines: list[str], data: list[int]) -> list[list[str]]:
    """A title or a footnote is one cell, however many words it has."""
    width, top = len(rows[data[0]]), data[0]
    while top and data[0] - top < 3 and abs(len(rows[top - 1]) - width) <= (top == data[0]) and rows[top - 1]:
        top -= 1
    for at in [*range(top), *range(data[-1] + 1, len(rows))]:
        rows[at] = [lines[at]]
    return rows


def _spans(lines: list[str]) -> list[tuple[int, int]]:
    """The stretches between the gutters that run down all the lines. One space inside a label is no gutter."""
    inked = np.zeros(max(map(len, lines)) + 2, bool)
    for line in lines:
        for field in _FIELD.finditer(line):
            inked[field.start() + 1 : field.end() + 1] = True
    spans: list[tuple[int, int]] = []
    for start, stop in np.flatnonzero(np.diff(inked)).reshape(-1, 2).tolist():
        if (
            spans
            and start - spans[-1][1] == 1
            and not _is_value(lines[-1][spans[-1][0] : spans[-1][1]].strip() or "x")
            and any("  " in line.strip() for line in lines[:5])
        ):
            start = spans.pop()[0]
        spans.append((start, stop))
    return spans


def _cut(lines: list[str], spans: list[tuple[int, int]], data: list[int]) -> list[list[str]] | None:
    """Each word in the column that it stands in or nearest to, or None if the lines are not aligned after all."""
    starts, stops = np.array(spans).T
    rows = []
    for at, line in enumerate(lines):
        cells: list[list[str]] = [[] for _ in spans]
        pattern = (
            _FIELD
            if at >= data[0] or "  " not in line.strip() or len(spaced_fields(line)) <= len(spans)
            else re.compile(r"\S+(?: \S+)*")
        )
        for field in pattern.finditer(line):
            overlap = np.minimum(stops, field.end()) - np.maximum(starts, field.start())
            cells[int(np.argmax(overlap))].append(_unquoted(field[0]))
        if data[0] <= at <= data[-1] and any(
            len(cell) > 1 and all(map(_is_value, cell[-2:])) for cell in cells
        ):
            return None
        rows.append([" ".join(cell) for cell in cells] if line.strip() else [])
    return rows if "  " in "".join(lines[max(0, data[0] - 1) : data[-1] + 1]) else None


def _with_joined_labels(rows: list[list[str]], lines: list[str], data: list[int]) -> list[list[str]]:
    """Unaligned lines, in which neighbouring words are one label: `New York 11.1 254`."""
    if len({len(rows[at]) for at in data}) > 1:
        for at in data:
            runs = [(is_value, list(run)) for is_value, run in groupby(rows[at], _is_value)]
            rows[at] = [cell for is_value, run in runs for cell in (run if is_value else [" ".join(run)])]
    width = Counter(len(rows[at]) for at in data).most_common(1)[0][0]
    for at in data:
        if len(rows[at]) != width and not (at == data[0] and len(rows[at]) == width - 1):
            raise PcadeskError(
                f"Row {at + 1} has {len(rows[at])} values where the others have {width}. Spaces alone do not show "
                "which column is meant: write NA in each gap, or save the table with tabs or commas."
            )
    return rows
