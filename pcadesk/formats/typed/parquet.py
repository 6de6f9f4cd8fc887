"""Parquet files, with the index that pandas saves in them."""

import json
import re
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from pcadesk.base.errors import PcadeskError
from pcadesk.base.translation import tr
from pcadesk.data.table import Table
from pcadesk.formats.format import TABLE_OPTIONS, Format, Request
from pcadesk.formats.frames import from_polars
from pcadesk.formats.limits import check_size

if TYPE_CHECKING:
    import polars as pl

_UNNAMED_INDEX = re.compile(r"__index_level_\d+__")


def _is_parquet(request: Request) -> bool:
    """A text table can start with PAR1 too, as the name of a column. It has no control characters."""
    return request.head.startswith(b"PAR1") and bool(re.search(rb"[\x00-\x08\x0e-\x19]", request.head))


def _read(request: Request) -> Table:
    import polars as pl

    try:
        scan = pl.scan_parquet(request.path, glob=False)
        check_size(scan.select(pl.len()).collect().item(), len(scan.collect_schema()), bytes_a_cell=24)
        request.progress(0.1)
        return from_polars(
            _index_as_labels(scan.collect(), _index_names(request.path)), request.table_options
        )
    except (pl.exceptions.PolarsError, pl.exceptions.PanicException) as error:
        raise PcadeskError(tr("The Parquet file is damaged or incomplete.")) from error


def _index_names(path: Path) -> list[str]:
    """Of the columns that hold pandas' index. One that only counts from 0 is described, and has no column."""
    import polars as pl

    with path.open("rb") as file, suppress(ValueError, LookupError, TypeError):
        entries = json.loads(pl.read_parquet_metadata(file)["pandas"])["index_columns"]
        return [entry for entry in entries if isinstance(entry, str)]
    return []


def _index_as_labels(frame: "pl.DataFrame", named: list[str]) -> "pl.DataFrame":
    """pandas writes its index last. As in a data frame, unnamed whole numbers only count the rows."""
    import polars as pl

    index = [name for name in frame.columns if name in named or _UNNAMED_INDEX.fullmatch(name)]
    if not index:
        return frame
    labels = [
        frame[name].cast(pl.String).cast(pl.Categorical).alias(_label_name(name, frame.columns))
        for name in index
        if not (_UNNAMED_INDEX.fullmatch(name) and frame[name].dtype.is_integer())
    ]
    return pl.DataFrame([*labels, *frame.drop(index).get_columns()])


def _label_name(name: str, taken: list[str]) -> str:
    return "Index" if name == "__index_level_0__" and "Index" not in taken else name  # not shown


FORMAT = Format("parquet", "Parquet", (".parquet",), _is_parquet, _read, TABLE_OPTIONS)  # not shown
