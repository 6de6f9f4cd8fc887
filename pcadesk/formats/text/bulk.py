"""Large delimited text. Its first lines are read as a small file is, and show how to read the rest."""

from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import replace
from itertools import chain

import numpy as np

from pcadesk.base.arrays import Mask
from pcadesk.data.guessing.vocabulary import names_id
from pcadesk.data.parsing.decimals import COMMA, POINT, SILENT
from pcadesk.data.parsing.labels import CODE
from pcadesk.data.source import ReadOptions
from pcadesk.formats.grid import Grid, Sheet, stacked
from pcadesk.formats.layout import decimals
from pcadesk.formats.layout.header import find_header
from pcadesk.formats.text.delimited import split_rows
from pcadesk.formats.text.piece import Parsed, Plan, count_rows, single_spaced

SHORT = 1 << 23  # bytes; up to here, importing polars costs more than it saves
_SMALLEST = 1 << 18  # bytes that are worth halving
_AT_ONCE = 2  # pieces; polars spreads each over the cores, but not the work before and after it


def with_rest(
    head: Sheet, rest: Iterable[bytes], size: int, expected_rows: int, options: ReadOptions
) -> Sheet:
    """The sheet of a file of `size` bytes. `rest` follows `head`, in UTF-8 and in pieces of whole lines."""
    plan = _plan(head, size, options)
    percents: dict[int, Mask] = {}
    grid = stacked(chain([head.grid], _grids(rest, plan, len(head.fields) + 1, percents)), expected_rows)
    return replace(
        head, grid=grid, decimal=plan.decimal if plan.is_settled else None, percents=_joined(percents, grid)
    )


def _joined(percents: dict[int, Mask], grid: Grid) -> Mask | None:
    """The masks of some pieces, each by its first line, as one for the whole file."""
    if not percents:
        return None
    whole = np.zeros((max(grid.lines[-1], max(percents) + len(percents[max(percents)])), grid.width), bool)
    for line, piece in percents.items():
        whole[line - 1 : line - 1 + len(piece), : piece.shape[1]] = piece
    return whole


def _plan(head: Sheet, size: int, options: ReadOptions) -> Plan:
    grid = head.grid
    given = options.header_row if (options.header_row or 0) in grid.lines else None
    header = find_header(grid, given) if len(grid) else None
    cells, shows = decimals.evidence(grid, header.start if header else 0)
    mark = options.decimal or decimals.file_mark(grid, cells, shows, head.delimiter)
    odd = shows == (COMMA if mark == "." else POINT)
    whole = shows == SILENT  # as every code is
    odd[whole] = [bool(CODE.fullmatch(text)) for text in grid.texts.take(cells[whole]).tolist()]
    written = set(grid.text_columns[cells[odd]].tolist())
    words = grid.text_columns[grid.wordy & (grid.text_rows >= (header.start if header else 0))]
    if header:
        written |= set(words[~header.measured[words]].tolist())
        names = [] if header.names is None else grid.cells(header.names, 5)
        marked = set(grid.text_columns[cells[shows != SILENT]].tolist())
        written |= {column for column, name in enumerate(names) if names_id(name) and column in marked}
    width = max([1, *head.fields[-5:]])
    is_settled = bool(options.decimal or shows.any())
    inside = sorted(column for column in written if column < width)
    has_words = not written.issuperset(words.tolist())
    return Plan(head.delimiter or ",", mark, is_settled, width, inside, has_words, size <= SHORT)


def _grids(pieces: Iterable[bytes], plan: Plan, line: int, percents: dict[int, Mask]) -> Iterator[Grid]:
    """This also notes in `percents`, by its first line, where each piece had percent signs."""
    for data, parsed in _parsed_ahead(pieces, plan):
        if parsed:
            count = len(parsed.values)
            if parsed.percents is not None:
                percents[line] = parsed.percents
            yield Grid.of(*parsed[:4], np.arange(line, line + count), guarded=True)
        else:
            rows = split_rows(data.decode(), plan.delimiter)
            count = len(rows)
            yield Grid.of_rows(rows, line, guarded=True)
        line += count


def _parsed_ahead(pieces: Iterable[bytes], plan: Plan) -> Iterator[tuple[bytes, Parsed | None]]:
    """In the order of the file. While one piece is in use, other threads parse the next."""
    coming: deque[Future[list[tuple[bytes, Parsed | None]]]] = deque()
    with ThreadPoolExecutor(_AT_ONCE) as pool:
        for piece in pieces:
            coming.append(pool.submit(list, _parts(piece, plan)))
            if len(coming) > _AT_ONCE:
                yield from coming.popleft().result()
        while coming:
            yield from coming.popleft().result()


def _parts(data: bytes, plan: Plan) -> Iterator[tuple[bytes, Parsed | None]]:
    """A piece that polars cannot read is halved, so that only the lines near its fault go through Python."""
    parsed = _parse(data, plan)
    middle = data.find(b"\n", len(data) // 2) + 1
    if parsed or len(data) < _SMALLEST or not 0 < middle < len(data):
        yield data, parsed
    elif data.count(b'"', 0, middle) % 2 and data.count(b'"', middle) % 2:  # the middle is inside a field
        yield data, None
    else:
        yield from _parts(data[:middle], plan)
        yield from _parts(data[middle:], plan)


def _parse(data: bytes, plan: Plan) -> Parsed | None:
    """None for a piece that polars would refuse or misread, such as one with a stray quotation mark."""
    data = data if data.endswith(b"\n") else data + b"\n"
    data = single_spaced(data, plan.width) if plan.delimiter == " " else data
    if not data or not plan.delimiter.isascii() or not (count := count_rows(data, plan.delimiter)):
        return None
    if plan.is_short:
        from pcadesk.formats.text import without_polars

        if parsed := without_polars.parse(data, count, plan):
            return parsed
    from pcadesk.formats.text import with_polars

    return with_polars.parse(data, count, plan)
