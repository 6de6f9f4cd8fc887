"""Data that come with their types and have no layout to find: arrays, frames, npy and Parquet files."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from pcadesk.base.arrays import Floats, Ints
from pcadesk.base.errors import PcadeskError
from pcadesk.base.progress import Progress
from pcadesk.data.categorical import Categorical, LazyCategorical
from pcadesk.data.edits.codes import with_codes_found
from pcadesk.data.edits.shape import with_percent_styles
from pcadesk.data.guessing.roles import unnamed
from pcadesk.data.parsing.column import read_texts
from pcadesk.data.parsing.context import Context
from pcadesk.data.source import ReadOptions
from pcadesk.data.table import Column, Table
from pcadesk.formats.columns import complete_names, interleaved
from pcadesk.formats.grid import row_blocks
from pcadesk.formats.limits import check_size

if TYPE_CHECKING:
    import polars as pl


_AUTOMATIC = ReadOptions()
_LEAST_LAZY_ROWS = 20_000


def from_memory(data: Any, options: ReadOptions = _AUTOMATIC) -> Table:
    """A pandas or polars frame, or a 2-D array. An array is not copied if it is float64, and no missing
    codes are guessed in it."""
    library = type(data).__module__.partition(".")[0]
    if hasattr(data, "iloc") and hasattr(data, "columns"):
        return _from_pandas(data, options)
    if library == "polars" and hasattr(data, "collect_schema"):
        return _from_polars(data.collect() if hasattr(data, "collect") else data, options, lazily=True)
    values = _floats(data)
    table = Table.of_stores([values], [unnamed(column) for column in range(values.shape[1])])
    return with_codes_found(table, options.missing_codes) if options.missing_codes else table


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


def _from_pandas(frame: Any, options: ReadOptions) -> Table:
    labels = _index_labels(frame.index)
    is_number = np.array([dtype.kind in "fiu" for dtype in frame.dtypes], bool)
    others = dict(enumerate(labels))
    for at in np.flatnonzero(~is_number).tolist():
        series = frame.iloc[:, at]
        is_free_text = series.dtype.kind == "O" and series.dtype.name != "category"
        context = Context(_pandas_name(series.name), position=len(labels) + at, options=options)
        others[context.position] = _column(_pandas_cells(series), is_free_text, context)
    names = [label.name for label in labels] + [*map(_pandas_name, frame.columns)]
    numbers = frame if is_number.all() else frame.iloc[:, is_number]
    return _joined(numbers.astype(float).to_numpy(), others, names, options)


def _index_labels(index: Any) -> list[Column]:
    """An index of whole numbers only counts the rows, unless it has been given a name."""
    levels = map(index.get_level_values, range(index.nlevels))
    labels = [level for level in levels if level.name is not None or level.dtype.kind not in "iu"]
    return [Column(str(level.name or ""), _pandas_cells(level)) for level in labels]


def _pandas_name(name: Any) -> str:
    return " ".join(map(str, name)).strip() if isinstance(name, tuple) else str(name)


def _pandas_cells(series: Any) -> Categorical:
    """Of a column or an index."""
    return _on_demand(len(series), lambda rows: _pandas_texts(getattr(series, "iloc", series)[rows]))


def _on_demand(length: int, read: Callable[[Ints | slice], Categorical]) -> Categorical:
    """Finding a long column's levels takes longer than the fit, which has no use for them."""
    return LazyCategorical(length, read) if length >= _LEAST_LAZY_ROWS else read(slice(None))


def _pandas_texts(series: Any) -> Categorical:
    # In a column of objects, 1, 1.0 and True would count as one, and a list cannot be looked up.
    codes, levels = (series.map(str, na_action="ignore") if series.dtype == object else series).factorize()
    blank = [""] if (codes < 0).any() else []  # last, where the code of a gap, −1, finds it
    return Categorical.of([*map(str, levels.tolist()), *blank]).take(codes)


def _polars_texts(series: "pl.Series") -> Categorical:
    import polars as pl

    if series.dtype in (pl.String, pl.Categorical, pl.Enum, pl.Date):
        return Categorical.of_series(series.cast(pl.String).fill_null(""))
    return Categorical.of("" if cell is None else str(cell) for cell in _listed(series))


def _listed(cells: "pl.Series") -> Iterator[Any]:
    """A few at a time, since making them holds the GIL."""
    return chain.from_iterable(cells[rows].to_list() for rows in row_blocks(len(cells), 8))


def _from_polars(frame: Any, options: ReadOptions, lazily: bool = False) -> Table:
    import polars as pl

    def cells_of(series: pl.Series) -> Categorical:
        if not lazily:
            return _polars_texts(series)
        return _on_demand(len(series), lambda rows: _polars_texts(series[rows]))

    others = {}
    for at, (name, dtype) in enumerate(frame.schema.items()):
        if not dtype.is_numeric():
            context = Context(name, position=at, options=options)
            others[at] = _column(cells_of(frame.to_series(at)), dtype == pl.String, context)
    numbers = frame.select(pl.selectors.numeric().cast(pl.Float64))
    return _joined(
        numbers.to_numpy() if numbers.width else np.empty((len(frame), 0)), others, frame.columns, options
    )


def _column(cells: Categorical, may_be_numbers: bool, context: Context) -> Column:
    """One `n.d.` makes a frame's column one of text, so its cells are read as a file's are."""
    if not may_be_numbers or (isinstance(cells, LazyCategorical) and _is_text(cells.sample, context)):
        return Column("", cells)
    return read_texts(cells, context) if any(cells.levels) else Column("", cells)


def _is_text(sample: Categorical, context: Context) -> bool:
    """Whether a sample is of words that reading would leave as they are."""
    found = read_texts(sample, context).cells if all(sample.levels) else None
    return isinstance(found, Categorical) and tuple(found.levels) == tuple(sample.levels)


def _joined(numbers: Floats, others: dict[int, Column], names: Iterable[str], options: ReadOptions) -> Table:
    """The `others` at their positions, and the columns of `numbers` in the positions that are left."""
    names = complete_names(names)
    stores = [
        c.cells if isinstance(c.cells, Categorical) else c.cells.reshape(-1, 1) for c in others.values()
    ]
    units = [others[at].unit if at in others else "" for at in range(len(names))]
    table = with_percent_styles(interleaved([numbers, *stores], list(others), names, units), others)
    cell_text = {at: column.cell_text for at, column in others.items() if column.cell_text}
    return with_codes_found(replace(table, cell_text=cell_text), options.missing_codes)


def read_npy(path: Path, options: ReadOptions, progress: Progress) -> Table:
    try:
        stored = np.atleast_1d(np.load(path, mmap_mode="r", allow_pickle=False))
    except Exception as error:  # numpy parses the header as Python, so damage raises almost anything
        raise PcadeskError("The npy file is damaged or incomplete, or it holds Python objects.") from error
    stored = stored[:, None] if stored.ndim == 1 else stored
    fields = len(stored.dtype.names) if stored.dtype.names else 1
    check_size(len(stored), stored[:1].size * fields)
    if stored.dtype.names:
        columns = [_record_field(stored[name]) for name in stored.dtype.names]
        return _joined(np.empty((len(stored), 0)), dict(enumerate(columns)), stored.dtype.names, options)
    values = np.empty((len(stored), _floats(stored[:1]).shape[1]))
    for rows in row_blocks(*values.shape):
        values[rows] = _floats(stored[rows])
        progress(rows.stop / len(values))
    return from_memory(values, options)


def _record_field(cells: np.ndarray) -> Column:
    if cells.dtype.kind in "fiu" and cells.size == len(cells):
        return Column("", np.array(cells, float).ravel())
    return Column("", Categorical.of(str(row[0]) for row in cells.tolist()))


def read_parquet(path: Path, options: ReadOptions, progress: Progress) -> Table:
    import polars as pl

    try:
        scan = pl.scan_parquet(path, glob=False)
        check_size(scan.select(pl.len()).collect().item(), len(scan.collect_schema()), bytes_a_cell=24)
        progress(0.1)
        return _from_polars(scan.collect(), options)
    except (pl.exceptions.PolarsError, pl.exceptions.PanicException) as error:
        raise PcadeskError("The Parquet file is damaged or incomplete.") from error
