"""NumPy's npy files."""

import numpy as np

from pcadesk.base.errors import PcadeskError
from pcadesk.base.threads import blocks
from pcadesk.base.translation import tr
from pcadesk.data.categorical import Categorical
from pcadesk.data.table import Column, Table
from pcadesk.formats.format import TABLE_OPTIONS, Format, Request, starts_with
from pcadesk.formats.frames import as_floats, from_memory, joined_table
from pcadesk.formats.limits import check_size
from pcadesk.formats.picture_arrays import table_of_pictures


def _read(request: Request) -> Table:
    path, options, progress = request.path, request.table_options, request.progress
    try:
        stored = np.atleast_1d(np.load(path, mmap_mode="r", allow_pickle=False))
    except Exception as error:  # numpy parses the header as Python, so damage raises almost anything
        raise PcadeskError(
            tr("The npy file is damaged or incomplete, or it holds Python objects.")
        ) from error
    stored = stored[:, None] if stored.ndim == 1 else stored
    fields = len(stored.dtype.names) if stored.dtype.names else 1
    check_size(len(stored), stored[:1].size * fields)
    if stored.dtype.names:
        columns = [_record_field(stored[name]) for name in stored.dtype.names]
        return joined_table(np.empty((len(stored), 0)), dict(enumerate(columns)), stored.dtype.names, options)
    if stored.ndim > 2:
        return table_of_pictures(stored)
    values = np.empty((len(stored), as_floats(stored[:1]).shape[1]))
    for rows in blocks(*values.shape, 1):
        values[rows] = as_floats(stored[rows])
        progress(rows.stop / len(values))
    return from_memory(values, options)


def _record_field(cells: np.ndarray) -> Column:
    if cells.dtype.kind in "fiu" and cells.size == len(cells):
        return Column("", np.array(cells, float).ravel())
    return Column("", Categorical.of(str(row[0]) for row in cells.tolist()))


FORMAT = Format("npy", tr("NumPy"), (".npy",), starts_with(b"\x93NUMPY"), _read, TABLE_OPTIONS)
