"""Writes the data table with what is known of its columns: in a second sheet, or in a second file."""

from itertools import count
from pathlib import Path

import numpy as np

from pcadesk.base.atomic import replacing
from pcadesk.base.progress import Progress, part
from pcadesk.base.translation import keyword, tr_as
from pcadesk.data.annotations import column_facts
from pcadesk.data.categorical import Categorical
from pcadesk.data.edits.shape import add_columns
from pcadesk.data.table import Column, Table
from pcadesk.formats.writing.files import suffix_of, write_table
from pcadesk.formats.writing.xlsx import write_sheets


def write_data(table: Table, path: Path, decimal: str, progress: Progress) -> Path | None:
    """Gives the second file, if one was written. It never replaces a file, since nobody chose its name."""
    facts = column_facts(table, np.arange(table.n_columns))
    if not facts.n_columns:
        write_table(table, path, decimal=decimal, progress=progress)
        return None
    facts = add_columns(facts, 0, [Column(keyword("Column"), Categorical.of(table.names))])
    if suffix_of(path) == ".xlsx":
        with replacing(path) as temporary:
            write_sheets({keyword("Data"): table, keyword("Annotations"): facts}, temporary, False, progress)
        return None
    write_table(table, path, decimal=decimal, progress=part(progress, 0, 0.9))
    second = _free_path(path)
    write_table(facts, second, decimal=decimal, progress=part(progress, 0.9, 1))
    return second


def _free_path(path: Path) -> Path:
    suffix = ".csv" if suffix_of(path) == ".npy" else path.suffix  # an array holds no text
    ending = tr_as("in the name of a file", "annotations")
    names = (f"{path.stem} {ending}{f' ({n})' if n > 1 else ''}{suffix}" for n in count(1))
    return next(free for free in map(path.with_name, names) if not free.exists())
