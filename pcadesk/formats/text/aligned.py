"""Text whose columns are kept apart by spaces, where a label may hold a space and a cell may be blank."""

import re
from bisect import bisect
from collections import Counter
from collections.abc import Iterable
from itertools import groupby

import numpy as np

from pcadesk.base.errors import PcadeskError
from pcadesk.base.translation import tr
from pcadesk.data.parsing.numbers import parse_number
from pcadesk.data.parsing.spelling import could_name

_FIELD = re.compile(r'"(?:[^"]|"")*"(?!\S)|\S+')
_PHRASE = re.compile(r"\S+(?: \S+)*")  # a name may hold single spaces


def spaced_fields(line: str) -> list[str]:
    return line.split() if '"' not in line else [_unquoted(field) for field in _FIELD.findall(line)]


def _unquoted(field: str) -> str:
    return field[1:-1].replace('""', '"') if len(field) > 1 and field[0] == field[-1] == '"' else field


def aligned_rows(lines: list[str]) -> list[list[str]]:
    rows = [spaced_fields(line) for line in lines]
    values = [0 if _is_remark(row) else sum(map(_is_value, row)) for row in rows]
    if triangle := _padded_triangle(rows, values):
        return triangle
    usual = max(Counter(values).items(), key=lambda item: item[0] * item[1], default=(0, 0))[0]
    data = [at for at, count in enumerate(values) if count >= max(1, usual / 2)]
    if not data:
        return rows
    if data[0] and rows[data[0] - 1][:1] == ["#"] and len(rows[data[0] - 1]) > len(rows[data[0]]):
        rows[data[0] - 1].pop(0)  # numpy's savetxt writes its header as a comment
    data = _without_titles(rows, data)
    width, header = len(rows[data[0]]), rows[data[0] - 1] if data[0] else []
    header_fits = len(header) in (0, width) or '"' in lines[data[0] - 1]
    if not header_fits or any(len(rows[at]) != width for at in data):
        spans = _spans([lines[at] for at in data])
        cut = _cut(lines, spans, data) if len(spans) >= usual else None
        rows = cut or _with_joined_labels(rows, data)
    return _with_whole_notes(rows, lines, data)


def _padded_triangle(rows: list[list[str]], values: list[int]) -> list[list[str]] | None:
    """Half of a symmetric matrix, in which each line has one value more than the last, or one fewer."""
    data = [at for at, count in enumerate(values) if count]
    counts = [values[at] for at in data]
    if len(data) < 3 or list(range(1, len(data) + 1)) not in (counts, counts[::-1]):
        return None
    padded = list(rows)
    for at, count in zip(data, counts, strict=True):
        words, numbers, blanks = rows[at][:-count], rows[at][-count:], [""] * (len(data) - count)
        label = [" ".join(words)] if words else []
        padded[at] = label + (numbers + blanks if counts[0] == 1 else blanks + numbers)
    return padded


def _is_remark(fields: list[str]) -> bool:
    is_setting = any(field.endswith((":", "=")) for field in fields[:3])
    return not fields or fields[0] in ("#", "%", "//") or is_setting


def _without_titles(rows: list[list[str]], data: list[int]) -> list[int]:
    """A title or a note may hold a number, but is mostly words, and stands apart from the other lines."""

    def is_prose(at: int, neighbour: int) -> bool:
        words = sum(not _is_value(field) for field in rows[at])
        return neighbour not in data[:50] + data[-50:] and (2 * words >= len(rows[at]) or len(data) > 3)

    while len(data) > 2 and is_prose(data[0], data[0] + 1) and len(rows[data[0]]) != len(rows[data[-2]]):
        data = data[1:]
    while len(data) > 2 and is_prose(data[-1], data[-1] - 1) and len(rows[data[-1]]) != len(rows[data[1]]):
        data = data[:-1]
    return data


def _is_value(field: str) -> bool:
    return parse_number(field) is not None or not could_name(field)


def _with_whole_notes(rows: list[list[str]], lines: list[str], data: list[int]) -> list[list[str]]:
    """A title or a footnote is one cell, however many words it has."""
    width, top = len(rows[data[0]]), data[0]
    while top and data[0] - top < 3 and rows[top - 1]:
        slack = 1 if top == data[0] else 0  # the header may lack its corner
        if abs(len(rows[top - 1]) - width) > slack:
            break
        top -= 1
    for at in [*range(top), *range(data[-1] + 1, len(rows))]:
        rows[at] = [lines[at]]
    return rows


def _spans(lines: list[str]) -> list[tuple[int, int]]:
    """The stretches between the gutters that run down all the lines. One space between words is no gutter."""
    inked = np.zeros(max(map(len, lines)) + 2, bool)
    for line in lines:
        for field in _FIELD.finditer(line):
            inked[field.start() + 1 : field.end() + 1] = True
    spans: list[tuple[int, int]] = []
    for start, stop in np.flatnonzero(np.diff(inked)).reshape(-1, 2).tolist():
        is_close = bool(spans) and start == spans[-1][1] + 1
        if is_close and _are_words(lines, *spans[-1]) and _are_words(lines, start, stop):
            start = spans.pop()[0]
        spans.append((start, stop))
    return spans


def _are_words(lines: list[str], start: int, stop: int) -> bool:
    return not any(parse_number(line[start:stop]) is not None for line in lines[:20])


def _cut(lines: list[str], spans: list[tuple[int, int]], data: list[int]) -> list[list[str]] | None:
    """Each word in the column that it stands nearest to, or None if the lines are not aligned after all."""
    if not any("  " in line for line in lines[max(0, data[0] - 1) : data[-1] + 1]):
        return None
    rows = []
    for at, line in enumerate(lines):
        has_phrases = at < data[0] and "  " in line.strip() and len(spaced_fields(line)) > len(spans)
        cells = _in_spans((_PHRASE if has_phrases else _FIELD).finditer(line), spans)
        crowded = any(len(cell) > 1 and all(map(_is_value, cell[-2:])) for cell in cells)
        if crowded and data[0] <= at <= data[-1]:
            return None
        rows.append([" ".join(cell) for cell in cells] if line.strip() else [])
    return rows


def _in_spans(fields: Iterable[re.Match[str]], spans: list[tuple[int, int]]) -> list[list[str]]:
    cells: list[list[str]] = [[] for _ in spans]
    for field in fields:
        after = bisect(spans, field.span())
        overlaps = {
            at: min(spans[at][1], field.end()) - max(spans[at][0], field.start())
            for at in range(max(0, after - 1), min(len(spans), after + 1))
        }
        cells[max(overlaps, key=overlaps.__getitem__)].append(_unquoted(field[0]))
    return cells


def _with_joined_labels(rows: list[list[str]], data: list[int]) -> list[list[str]]:
    """Unaligned lines, in which neighbouring words are one label: `New York 11.1 254`."""
    if len({len(rows[at]) for at in data}) > 1:
        for at in data:
            runs = [(is_value, list(run)) for is_value, run in groupby(rows[at], _is_value)]
            rows[at] = [cell for is_value, run in runs for cell in (run if is_value else [" ".join(run)])]
    width = Counter(len(rows[at]) for at in data).most_common(1)[0][0]
    for at in data:
        if len(rows[at]) != width and not (at == data[0] and len(rows[at]) == width - 1):
            raise PcadeskError(
                tr(
                    "Row {row} has {count} values where the others have {width}. Spaces alone do not show "
                    "which column is meant: write NA for each missing value, or save the table with tabs.",
                    row=at + 1,
                    count=len(rows[at]),
                    width=width,
                )
            )
    return rows
