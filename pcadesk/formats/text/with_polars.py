"""Reads a piece of a large file with polars."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import pairwise
from typing import Any

import numpy as np
import polars as pl

from pcadesk.base.arrays import NO_IDS, Floats, Ints
from pcadesk.data.categorical import Categorical
from pcadesk.data.text_array import joined
from pcadesk.formats.text.piece import POINT, Parsed, Plan, cell_ends, count_bytes, with_texts

WIDE = 3000  # from this many columns on, polars is quicker with all the cells in one column
_MOST_APART = 5  # columns of text whose levels are each found by themselves


def parse(data: bytes, count: int, plan: Plan) -> Parsed | None:
    """Of `count` lines. None if polars refuses or misreads them."""
    try:
        parsed = _as_one_column(data, count, plan) if plan.width >= WIDE else None
        return parsed or _as_columns(data, count, plan)
    except pl.exceptions.PolarsError:
        return None


def _read(
    data: bytes, plan: Plan, types: Sequence[Any], only: list[int] | None = None, strict: bool = False
) -> pl.DataFrame:
    """A cell that is not of its column's type is null, or if `strict` an error."""
    return pl.read_csv(
        data,
        has_header=False,
        separator=plan.delimiter,
        schema={f"{column}": kind for column, kind in enumerate(types)},
        columns=only,
        decimal_comma=plan.decimal == ",",
        ignore_errors=not strict,
        missing_columns="insert",
    )


def _typed(data: bytes, plan: Plan) -> tuple[pl.DataFrame, bool]:
    """The columns, and whether every null among the numbers is known to be a blank cell."""
    types = [pl.String if column in plan.written else pl.Float64 for column in range(plan.width)]
    types.append(pl.String)  # a spare column, which shows any line that is too long
    if not plan.has_words:
        with suppress(pl.exceptions.PolarsError):
            return _read(data, plan, types, strict=True), True
    return _read(data, plan, types), False


def _as_columns(data: bytes, count: int, plan: Plan) -> Parsed | None:
    frame, nulls_are_blank = _typed(data, plan)
    if len(frame) != count or frame.drop_in_place(f"{plan.width}").null_count() < len(frame):
        return None
    texts = {column: frame.to_series(column) for column in plan.written}
    for column, cells in texts.items():
        frame.replace_column(column, pl.Series(cells.name, np.full(len(cells), np.nan)))
    values = frame.to_numpy(writable=True)
    odd = ~np.isfinite(values)
    # polars takes a point for a decimal mark even when it is told that the comma is.
    points = plan.decimal == "," and b"." in data
    points = points and count_bytes(data, POINT) > sum(_points(cells).sum() for cells in texts.values())
    has_odd = odd.any(axis=0)
    if nulls_are_blank:
        for column in np.flatnonzero(has_odd).tolist():
            has_odd[column] = np.count_nonzero(odd[:, column]) > frame.to_series(column).null_count()
    doubtful = np.flatnonzero(has_odd | points).tolist()
    if again := [column for column in doubtful if column not in texts]:
        texts |= dict(zip(again, _read(data, plan, [pl.String] * (plan.width + 1), again), strict=True))
    if not texts:
        return Parsed(values, NO_IDS, NO_IDS, Categorical.of(()))
    cells, columns = pl.concat(texts.values(), rechunk=False), np.array(list(texts))
    wanted = odd[:, columns].ravel("F")
    if points:
        wanted = wanted | (_points(cells) > 0)
    at = np.flatnonzero(wanted & cells.is_not_null().to_numpy())
    return _left_to_python(values, at % len(frame), columns[at // len(frame)], cells.gather(at), plan)


def _left_to_python(values: Floats, rows: Ints, columns: Ints, cells: pl.Series, plan: Plan) -> Parsed:
    """Numbers in common trimmings are read here, since Python would take minutes over millions of them."""
    loose, percents = np.flatnonzero(~np.isin(columns, plan.written)), None
    if plan.is_settled and len(loose) > 100 and (dressed := cells.gather(loose)).n_unique() > 20:
        values[rows[loose], columns[loose]] = _undressed(dressed, plan.decimal)
        if len(signed := loose[dressed.str.contains("%", literal=True).to_numpy()]):
            percents = np.zeros(values.shape, bool)
            percents[rows[signed], columns[signed]] = True
        left = np.flatnonzero(np.isnan(values[rows, columns]))
        rows, columns, cells = rows[left], columns[left], cells.gather(left)
    return Parsed(values, rows, columns, _by_column(cells, columns), percents)


def _by_column(cells: pl.Series, columns: Ints) -> Categorical:
    """Ids that are all different need no look-up, once they are apart from the groups beside them."""
    starts = np.flatnonzero(np.diff(columns))[:_MOST_APART] + 1
    parts = [Categorical.of_series(cells[start:stop]) for start, stop in pairwise([0, *starts, len(cells)])]
    firsts = np.cumsum([0, *(len(part.levels) for part in parts)]).tolist()
    codes = np.concatenate([part.codes + first for part, first in zip(parts, firsts, strict=False)])
    return Categorical(codes, joined(part.levels for part in parts))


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


def _as_one_column(data: bytes, count: int, plan: Plan) -> Parsed | None:
    """polars' cost grows with the number of columns, so each delimiter is made the end of a line."""
    if (ends := cell_ends(data, count, plan)) is None:
        return None
    long = b"0\n" + data.replace(plan.delimiter.encode(), b"\n")  # with a first line, in case a blank follows
    values = _read(long, plan, [pl.Float64]).to_series().to_numpy(writable=True)[1:]
    odd = ~np.isfinite(values)
    odd.reshape(-1, plan.width)[:, plan.written] = True
    if plan.decimal == ",":
        odd[np.searchsorted(ends, np.flatnonzero(np.frombuffer(data, np.uint8) == POINT))] = True
    return with_texts(values, np.flatnonzero(odd), data, ends, plan)
