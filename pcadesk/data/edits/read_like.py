"""The cells of new rows, read as the same texts would be in the table that a model was fitted to."""

from pcadesk.base.arrays import Ints
from pcadesk.base.errors import PcadeskError
from pcadesk.data.categorical import Kind
from pcadesk.data.edits import kinds
from pcadesk.data.edits.shape import replace_columns
from pcadesk.data.table import Table


def read_like(table: Table, columns: Ints, fitted: Table, fitted_columns: Ints) -> Table:
    """`table` with its `columns` as numbers, each read in the context of its match among `fitted_columns`."""
    read = {}
    for column in columns[~table.is_number[columns]].tolist():
        read[column] = kinds.as_numbers(table.column(column), table.row_ids, ".")
        if words := read[column].cell_text.of_kind(Kind.WORD):
            name, example = table.names[column], words.texts[0]
            raise PcadeskError(f"In the new rows, “{name}” holds text, such as “{example}”, and not numbers.")
    return replace_columns(table, read)
