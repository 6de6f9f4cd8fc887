"""Ways to read a column of texts, and to say what its cells have become."""

import numpy as np

from pcadesk.data.categorical import Kind
from pcadesk.data.source import ReadOptions
from pcadesk.formats.read import read_pasted

COLUMN = 3  # where `file_text` puts the texts


def file_text(texts, name="y"):
    rows = [f"S{n}\t{n % 3}.5\t{n * n % 7}.25\t{text}" for n, text in enumerate(texts)]
    return "\n".join([f"Sample\tu\tv\t{name}", *rows])


def table_of(texts, name="y", **options):
    texts = texts.split("|") if isinstance(texts, str) else texts
    return read_pasted(file_text(texts, name), ReadOptions(**options))


def described(table, column=COLUMN):
    """A plain number as itself, a blank as None, and any other cell as its kind with its value or limit."""
    if not table.is_number[column]:
        return table.texts(column).tolist()
    cells = [None if np.isnan(value) else value for value in table.numbers(column).tolist()]
    cell_text = table.cell_text_by_position(column)
    for row, kind, limit in zip(cell_text.row_ids, cell_text.kinds, cell_text.limits.tolist(), strict=True):
        number = cells[row] if np.isnan(limit) else limit
        cells[row] = Kind(kind).name.lower() if number is None else (Kind(kind).name.lower(), number)
    return cells


def read(texts, name="y", **options):
    return described(table_of(texts, name, **options))
