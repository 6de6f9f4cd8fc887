"""Large delimited text. Its first lines are read as a small file is, and show polars how to read the rest."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain
from typing import Any, NamedTuple

import numpy as np
import polars as pl

from pcadesk.base.arrays import NO_IDS, Floats, Ints, Mask
from pcadesk.base.threads import ahead, spans
from pcadesk.data.categorical import Categorical
from pcadesk.data.guessing.vocabulary import names_id
from pcadesk.data.parsing.decimals import COMMA, POINT, SILENT
from pcadesk.data.parsing.labels import CODE
from pcadesk.data.source import ReadOptions
from pcadesk.formats.grid import Grid, Sheet, stacked
from pcadesk.formats.layout import decimals
from pcadesk.formats.layout.header import find_header
from pcadesk.formats.text.delimited import split_rows

WIDE = 1000  # from this many columns on, polars is quicker with all the cells in one column

_SMALLEST = 1 << 18  # bytes that are worth halving
_NEWLINE, _RETURN, _SPACE, _POINT, _QUOTE = b'\n\r ."'


class _Parsed(NamedTuple):
    """A piece of the file."""

    values: Floats
    rows: Ints  # of the cells that polars leaves to Python
    columns: Ints
    texts: Categorical
    percents: Mask | None = None  # which of the values had a percent sign


@dataclass(frozen=True)
class _Plan:
    delimiter: str
    decimal: str
    is_settled: bool  # not if the first lines hold only whole numbers
    width: int
    written: list[int]  # the columns whose text matters: labels, codes, and numbers with another decimal mark


def with_rest(head: Sheet, rest: Iterable[bytes], expected_rows: int, options: ReadOptions) -> Sheet:
    """The whole file's sheet. `rest` gives what follows `head`, in UTF-8 and in pieces of whole lines."""
    plan = _plan(head, options)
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


def _plan(head: Sheet, options: ReadOptions) -> _Plan:
    grid = head.grid
    given = options.header_row if (options.header_row or 0) in grid.lines else None
    header = find_header(grid, given) if len(grid) else None
    cells, shows = decimals.evidence(grid, header.start if header else 0)
    mark = options.decimal or decimals.file_mark(grid, cells, shows, head.delimiter)
    odd = shows == (COMMA if mark == "." else POINT)
    odd |= np.array([bool(CODE.fullmatch(text)) for text in grid.texts.take(cells).tolist()], bool)
    written = set(grid.text_columns[cells[odd]].tolist())
    if header:
        words = grid.text_columns[grid.wordy & (grid.text_rows >= header.start)]
        written |= set(words[~header.measured[words]].tolist())
        names = [] if header.names is None else grid.cells(header.names, 5)
        marked = set(grid.text_columns[cells[shows != SILENT]].tolist())
        written |= {column for column, name in enumerate(names) if names_id(name) and column in marked}
    width = max([1, *head.fields[-5:]])
    is_settled = bool(options.decimal or shows.any())
    inside = sorted(column for column in written if column < width)
    return _Plan(head.delimiter or ",", mark, is_settled, width, inside)


def _grids(pieces: Iterable[bytes], plan: _Plan, line: int, percents: dict[int, Mask]) -> Iterator[Grid]:
    """This also notes in `percents`, by its first line, where each piece had percent signs."""
    for data, parsed in ahead(chain.from_iterable(_parts(piece, plan) for piece in pieces)):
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


def _parts(data: bytes, plan: _Plan) -> Iterator[tuple[bytes, _Parsed | None]]:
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


def _parse(data: bytes, plan: _Plan) -> _Parsed | None:
    """None for a piece that polars would refuse or misread, such as one with a stray quotation mark."""
    data = data if data.endswith(b"\n") else data + b"\n"
    data = _single_spaced(data, plan.width) if plan.delimiter == " " else data
    if not data or not plan.delimiter.isascii() or not (rows := _count_rows(data, plan.delimiter)):
        return None
    try:
        parsed = _as_one_column(data, rows, plan) if plan.width >= WIDE else None
        return parsed or _as_columns(data, rows, plan)
    except pl.exceptions.PolarsError:
        return None


def _count_rows(data: bytes, delimiter: str) -> int:
    """0 if a quotation mark neither starts nor ends a field, or a line ends in a lone carriage return."""
    codes = np.frombuffer(data, np.uint8)
    if b"\r" in data and np.any(codes[np.flatnonzero(codes == _RETURN) + 1] != _NEWLINE):
        return 0
    if b'"' not in data:
        return _count(data, _NEWLINE)
    quotes = np.flatnonzero(codes == _QUOTE)
    outside = np.r_[codes[quotes[::2] - 1], codes[quotes[1::2] + 1]]
    if len(quotes) % 2 or not np.isin(outside, [ord(delimiter), _NEWLINE, _RETURN, _QUOTE]).all():
        return 0
    return int(np.sum(np.searchsorted(quotes, np.flatnonzero(codes == _NEWLINE)) % 2 == 0))


def _count(data: bytes, byte: int) -> int:
    """Several times quicker than bytes.count, as long as each mask stays in the processor's cache."""
    codes = np.frombuffer(data, np.uint8)
    return sum(int(np.count_nonzero(codes[span] == byte)) for span in spans(len(codes), 1 << 16))


def _single_spaced(data: bytes, width: int) -> bytes:
    """With one space between fields and none around them, or nothing if the lines are ragged."""
    codes = np.frombuffer(data.replace(b"\t", b" ").replace(b"\r", b""), np.uint8)
    codes = codes[(codes != _SPACE) | np.r_[False, (codes[:-1] != _SPACE) & (codes[:-1] != _NEWLINE)]]
    data = codes.tobytes().replace(b" \n", b"\n").rstrip(b"\n") + b"\n"
    fields = _count(data, _SPACE) + _count(data, _NEWLINE)
    return data if fields == width * _count(data, _NEWLINE) or b'"' in data else b""


def _read(data: bytes, plan: _Plan, types: Sequence[Any], only: list[int] | None = None) -> pl.DataFrame:
    """A cell that is not of its column's type is null."""
    return pl.read_csv(
        data,
        has_header=False,
        separator=plan.delimiter,
        schema={f"{column}": kind for column, kind in enumerate(types)},
        columns=only,
        decimal_comma=plan.decimal == ",",
        ignore_errors=True,
        missing_columns="insert",
    )


def _as_columns(data: bytes, count: int, plan: _Plan) -> _Parsed | None:
    types = [pl.String if column in plan.written else pl.Float64 for column in range(plan.width)]
    frame = _read(data, plan, [*types, pl.String])  # the spare column shows any line that is too long
    if len(frame) != count or frame.drop_in_place(f"{plan.width}").null_count() < len(frame):
        return None
    texts = {column: frame.to_series(column) for column in plan.written}
    for column, cells in texts.items():
        frame.replace_column(column, pl.Series(cells.name, np.full(len(cells), np.nan)))
    values = frame.to_numpy(writable=True)
    odd = ~np.isfinite(values)
    # polars takes a point for a decimal mark even when it is told that the comma is.
    points = plan.decimal == "," and b"." in data
    points = points and _count(data, _POINT) > sum(_points(cells).sum() for cells in texts.values())
    doubtful = np.flatnonzero(odd.any(axis=0) | points).tolist()
    if again := [column for column in doubtful if column not in texts]:
        texts |= dict(zip(again, _read(data, plan, [pl.String] * (plan.width + 1), again), strict=True))
    if not texts:
        return _Parsed(values, NO_IDS, NO_IDS, Categorical.of(()))
    cells, columns = pl.concat(texts.values(), rechunk=False), np.array(list(texts))
    wanted = odd[:, columns].ravel("F")
    if points:
        wanted = wanted | (_points(cells) > 0)
    at = np.flatnonzero(wanted & cells.is_not_null().to_numpy())
    return _left_to_python(values, at % len(frame), columns[at // len(frame)], cells.gather(at), plan)


def _left_to_python(values: Floats, rows: Ints, columns: Ints, cells: pl.Series, plan: _Plan) -> _Parsed:
    """Numbers in common trimmings are read here, since Python would take minutes over millions of them."""
    loose, percents = np.flatnonzero(~np.isin(columns, plan.written)), None
    if plan.is_settled and len(loose) > 100 and (dressed := cells.gather(loose)).n_unique() > 20:
        values[rows[loose], columns[loose]] = _undressed(dressed, plan.decimal)
        if len(signed := loose[dressed.str.contains("%", literal=True).to_numpy()]):
            percents = np.zeros(values.shape, bool)
            percents[rows[signed], columns[signed]] = True
        left = np.flatnonzero(np.isnan(values[rows, columns]))
        rows, columns, cells = rows[left], columns[left], cells.gather(left)
    return _Parsed(values, rows, columns, Categorical.of_series(cells), percents)


def _points(cells: pl.Series) -> Ints:
    return cells.str.count_matches(".", literal=True).fill_null(0).to_numpy()


def _undressed(cells: pl.Series, mark: str) -> Floats:
    """The values of cells with the commonest trimmings: spaces, currencies, thousands marks and per cent."""
    thousands = ", " if mark == "." else ". \xa0"
    text = pl.first().str.strip_chars(" \xa0$€£").str.replace("−", "-", literal=True)
    whole = rf"([0-9]+|[1-9][0-9]{{0,2}}([{thousands}][0-9]{{3}})+)"
    fits = text.str.contains(rf"^-?{whole}([{mark}][0-9]+)?( ?%)?$")
    plain = text.str.replace_many([*thousands, mark, "%"], [""] * len(thousands) + [".", "e-2"])
    numbers = pl.when(fits).then(plain).cast(pl.Float64, strict=False)
    return cells.to_frame().select(numbers).to_series().to_numpy()


def _as_one_column(data: bytes, count: int, plan: _Plan) -> _Parsed | None:
    """polars' cost grows with the number of columns, so each delimiter is made the end of a line."""
    codes = np.frombuffer(data, np.uint8)
    ends = np.flatnonzero((codes == ord(plan.delimiter)) | (codes == _NEWLINE))
    if len(ends) != count * plan.width or np.any(codes[ends[plan.width - 1 :: plan.width]] != _NEWLINE):
        return None
    if b'"' in data and np.any(np.searchsorted(np.flatnonzero(codes == _QUOTE), ends) % 2):
        return None
    long = codes.copy()
    long[ends] = _NEWLINE
    # A first line, in case the first cell is blank.
    values = _read(b"0\n" + long.data, plan, [pl.Float64]).to_series().to_numpy(writable=True)[1:]
    odd = ~np.isfinite(values)
    odd.reshape(-1, plan.width)[:, plan.written] = True
    if plan.decimal == ",":
        odd[np.searchsorted(ends, np.flatnonzero(codes == _POINT))] = True
    at = np.flatnonzero(odd)
    places = zip(np.where(at, ends[at - 1] + 1, 0).tolist(), ends[at].tolist(), strict=True)
    raw = Categorical.of(data[start:stop].decode() for start, stop in places)
    levels = [split_rows(cell, plan.delimiter)[0][0] if '"' in cell else cell for cell in raw.levels]
    rows, columns = np.divmod(at, plan.width)
    return _Parsed(values.reshape(-1, plan.width), rows, columns, Categorical(raw.codes, tuple(levels)))
