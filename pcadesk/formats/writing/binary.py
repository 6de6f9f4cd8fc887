"""Writes the binary formats that scripts read: Parquet and npy."""

import io
from typing import TYPE_CHECKING, Any, BinaryIO, cast

import numpy as np

from pcadesk.base.errors import PcadeskError
from pcadesk.base.progress import Progress
from pcadesk.base.translation import tr
from pcadesk.data.categorical import Categorical
from pcadesk.data.names import distinct_names
from pcadesk.data.table import Table
from pcadesk.data.text_array import series_of

if TYPE_CHECKING:
    import polars as pl


def write_parquet(table: Table, stream: BinaryIO, transpose: bool, progress: Progress) -> None:
    import polars as pl

    if transpose:
        raise PcadeskError(
            tr("A Parquet column holds one kind of cell, so the table cannot be turned. Use CSV.")
        )
    columns = {}
    for column, name in enumerate(distinct_names(table.names)):  # Parquet allows no name twice
        progress(0.5 * column / table.n_columns)
        columns[name] = _series(table.cells(column))
    pieces = Pieces()
    pl.DataFrame(columns).write_parquet(cast(BinaryIO, pieces), compression="snappy")
    stream.writelines(pieces.written)


class Pieces(io.RawIOBase):
    """What polars writes to: given the stream itself, it would lose the cause of a failed write.

    Each write is kept apart. One buffer would be copied whole, with the GIL held, each time that it grew.
    """

    def __init__(self) -> None:
        self.written: list[bytes] = []

    def write(self, data: Any) -> int:
        self.written.append(bytes(data))
        return len(data)


def write_npy(table: Table, stream: BinaryIO, transpose: bool, progress: Progress) -> None:
    """The number columns alone. They go one after another, which is a row-major array when turned."""
    columns = np.flatnonzero(table.is_number).tolist()
    if not columns:
        raise PcadeskError(tr("An npy file holds only numbers, and this table has none. Use CSV."))
    shape = (len(columns), table.n_rows) if transpose else (table.n_rows, len(columns))
    np.lib.format.write_array_header_1_0(
        stream, {"descr": "<f8", "fortran_order": not transpose, "shape": shape}
    )
    for done, column in enumerate(columns):
        progress(done / len(columns))
        stream.write(np.ascontiguousarray(table.numbers(column), "<f8").data)


def _series(cells: np.ndarray | Categorical) -> "pl.Series":
    import polars as pl

    if isinstance(cells, Categorical):
        return series_of(cells.levels).gather(cells.codes)
    return pl.Series(np.ascontiguousarray(cells), nan_to_null=True)
