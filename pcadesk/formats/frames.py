"""Data that come with their types and have no layout to find: arrays, frames, npy and Parquet files."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from pcadesk.arrays import Floats
from pcadesk.data.guess import unnamed
from pcadesk.data.numbers import type_cells
from pcadesk.data.table import Column, Table
from pcadesk.data.texts import Texts
from pcadesk.errors import PcadeskError
from pcadesk.formats.columns import CODE, distinct_names, interleaved
from pcadesk.formats.grid import row_blocks
from pcadesk.formats.limits import check_size
from pcadesk.progress import Progress


def from_memory(data: Any) -> Table:
    """A 2-D array, which is not copied if it is float64, or a pandas or polars frame."""
    library = type(data).__module__.partition(".")[0]
    if hasattr(data, "iloc") and hasattr(data, "columns"):
        return _from_pandas(data)
    if library == "polars" and hasattr(data, "collect_schema"):
        return _from_polars(data.collect() if hasattr(data, "collect") else data)
    values = _floats(data)
    return Table.of_stores([values], [unnamed(column) for column in range(values.shape[1])])


def _floats(data: Any) -> Floats:
    try:
        if np.asarray(data).dtype.kind in "cmM":
            raise TypeError("they are complex numbers or dates")
        values = data.astype(float).filled(np.nan) if hasattr(data, "filled") else np.asarray(data, float)
    except (TypeError, ValueError) as error:
        raise PcadeskError(
            f"The data must be a table, a data frame or a 2-D array of numbers: {error}."
        ) from error
    if values.ndim != 2:
        raise PcadeskError(f"The array must have two dimensions, rows and columns. It has {values.ndim}.")
    return values


def _from_pandas(frame: Any) -> Table:
    labels = _index_labels(frame.index)
    is_number = np.array([dtype.kind in "fiu" for dtype in frame.dtypes], bool)
    others = dict(enumerate(labels))
    for at in np.flatnonzero(~is_number).tolist():
        series = frame.iloc[:, at]
        is_free_text = series.dtype.kind == "O" and series.dtype.name != "category"
        others[len(labels) + at] = _column(_pandas_cells(series), may_be_numbers=is_free_text)
    names = [label.name for label in labels] + [*map(_pandas_name, frame.columns)]
    numbers = frame if is_number.all() else frame.iloc[:, is_number]
    return _joined(numbers.astype(float).to_numpy(), others, names)


def _index_labels(index: Any) -> list[Column]:
    """An index of whole numbers only counts the rows, unless it has been given a name."""
    levels = map(index.get_level_values, range(index.nlevels))
    labels = [level for level in levels if level.name is not None or level.dtype.kind not in "iu"]
    return [Column(str(level.name or ""), Texts.of(_pandas_cells(level))) for level in labels]


def _pandas_name(name: Any) -> str:
    return " ".join(map(str, name)).strip() if isinstance(name, tuple) else str(name)


def _pandas_cells(series: Any) -> list[str]:
    return [
        "" if gap else str(cell) for cell, gap in zip(series.tolist(), series.isna().tolist(), strict=True)
    ]


def _from_polars(frame: Any) -> Table:
    import polars as pl

    others = {}
    for at, series in enumerate(frame):
        if not series.dtype.is_numeric():
            cells = ["" if cell is None else str(cell) for cell in series.to_list()]
            others[at] = _column(cells, may_be_numbers=series.dtype == pl.String)
    numbers = frame.select(pl.selectors.numeric().cast(pl.Float64))
    return _joined(numbers.to_numpy() if numbers.width else np.empty((len(frame), 0)), others, frame.columns)


def _column(cells: list[str], may_be_numbers: bool) -> Column:
    """One `n.d.` makes a frame's column one of text, so its cells are typed as a file's are."""
    if may_be_numbers and any(cells) and not any(map(CODE.fullmatch, cells[:1000])):
        return type_cells(cells)
    return Column("", Texts.of(cells))


def _joined(numbers: Floats, others: dict[int, Column], names: Iterable[str]) -> Table:
    """The `others` at their positions, and the columns of `numbers` in the positions that are left."""
    names = distinct_names(list(names))
    stores = [c.cells if isinstance(c.cells, Texts) else c.cells.reshape(-1, 1) for c in others.values()]
    table = interleaved([numbers, *stores], list(others), names)
    return replace(table, remarks={at: column.remarks for at, column in others.items() if column.remarks})


def read_npy(path: Path, progress: Progress) -> Table:
    try:
        stored = np.atleast_1d(np.load(path, mmap_mode="r", allow_pickle=False))
    except Exception as error:  # numpy parses the header as Python, so damage raises almost anything
        raise PcadeskError("The npy file is damaged or incomplete, or it holds Python objects.") from error
    stored = stored[:, None] if stored.ndim == 1 else stored
    check_size(len(stored), stored[:1].size * len(stored.dtype.names or "1"))
    if stored.dtype.names:
        columns = [_record_field(stored[name]) for name in stored.dtype.names]
        return _joined(np.empty((len(stored), 0)), dict(enumerate(columns)), stored.dtype.names)
    values = np.empty((len(stored), _floats(stored[:1]).shape[1]))
    for rows in row_blocks(*values.shape):
        values[rows] = _floats(stored[rows])
        progress(rows.stop / len(values))
    return from_memory(values)


def _record_field(cells: np.ndarray) -> Column:
    if cells.dtype.kind in "fiu" and cells.size == len(cells):
        return Column("", np.array(cells, float).ravel())
    return Column("", Texts.of(str(row[0]) for row in cells.tolist()))


def read_parquet(path: Path, progress: Progress) -> Table:
    import polars as pl

    try:
        scan = pl.scan_parquet(path, glob=False)
        check_size(scan.select(pl.len()).collect().item(), len(scan.collect_schema()), bytes_a_cell=24)
        progress(0.1)
        return _from_polars(scan.collect())
    except (pl.exceptions.PolarsError, pl.exceptions.PanicException) as error:
        raise PcadeskError("The Parquet file is damaged or incomplete.") from error
