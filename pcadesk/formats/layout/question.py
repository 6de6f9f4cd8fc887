"""The question of which way round a table is, with a corner of the table as each answer would read it."""

from dataclasses import dataclass

import numpy as np

from pcadesk.base.errors import Answer, Question
from pcadesk.base.words import counted, quoted, shortened
from pcadesk.data.table import number_text
from pcadesk.formats.layout.block import Block

_SHOWN = 3  # samples and variables
_LONGEST_NAME = 18


@dataclass(frozen=True)
class Reading(Answer):
    """`cells` has the variables' names in its first row, and the samples' names in its first column."""

    size: str
    cells: list[list[str]]


class OrientationQuestion(Question):
    """The window shows the `readings`. The message is for the command line and Python."""

    def __init__(self, block: Block) -> None:
        cells, rows, columns = _corner(block), len(block.rows), len(block.columns)
        swapped = [list(column) for column in zip(*cells, strict=True)]
        self.readings = (
            Reading("Samples are in rows", {"transpose": False}, _size(rows, columns), cells),
            Reading("Samples are in columns", {"transpose": True}, _size(columns, rows), swapped),
        )
        super().__init__(
            f"Are the samples the {counted(rows, 'row')} ({quoted(swapped[0][1:], rows, 2)}) or the "
            f"{counted(columns, 'column')} ({quoted(cells[0][1:], columns, 2)})?",
            *self.readings,
        )


def _size(samples: int, variables: int) -> str:
    return f"{counted(samples, 'sample')} of {counted(variables, 'variable')}"


def _corner(block: Block) -> list[list[str]]:
    labels = [f"Row {line}" for line in block.grid.lines[block.rows[:_SHOWN]]]
    if block.beside:
        labels = block.grid.column(block.label_column or block.beside[0], block.rows[:_SHOWN])
    columns = block.columns[:_SHOWN]
    names = [block.names[column] or f"Column {block.grid.places[column]}" for column in columns.tolist()]
    values = block.grid.values[np.ix_(block.rows[:_SHOWN], columns)].tolist()
    rows = [
        [shortened(label, _LONGEST_NAME), *(number_text(float(f"{value:.5g}")) for value in row)]
        for label, row in zip(labels, values, strict=True)
    ]
    return [["", *(shortened(name, _LONGEST_NAME) for name in names)], *rows]
