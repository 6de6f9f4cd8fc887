"""What is special about a cell, a row or a column of the open table."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np

from pcadesk.analysis.result import Result
from pcadesk.base.arrays import Floats, Ints, Mask
from pcadesk.data.categorical import Categorical
from pcadesk.data.parsing.numbers import meaning
from pcadesk.data.roles import Role
from pcadesk.gui.widgets.numerals import aligned, exact, readable, usual_decimals
from pcadesk.project.project import Project

_REMARKS = {
    "word": "“{}” is not a number, so this cell counts as missing.",
    "missing": "“{}” marks a missing value.",
    "nd": "“{}” may mean not detected or not determined.",
    "below": "“{}” is below the limit of detection.",
}


@dataclass(slots=True)
class Cell:
    text: str
    is_number: bool = False
    mark: Literal["", "flagged", "remark", "filled"] = ""
    filled: float | None = None  # the value that the fit used in its place


class Marks:
    """Of one Project and one Result, which may be older. Each is worked out when it is first needed."""

    def __init__(self, project: Project, result: Result | None) -> None:
        self._table, self._recipe, self._result = project.table, project.recipe, result
        self._decimals: dict[int, int] = {}
        self._fills: dict[int, tuple[Ints, Floats]] = {}

    @cached_property
    def excluded(self) -> Mask:
        return self._table.row_mask(self._recipe.excluded)

    @cached_property
    def supplementary(self) -> Mask:
        return self._table.row_mask(self._recipe.supplementary)

    @cached_property
    def label_column(self) -> int | None:
        return next(iter(self._recipe.roles.columns(self._table, Role.LABEL).tolist()), None)

    def role(self, column: int) -> Role:
        return self._recipe.roles.of(self._table, column)

    def row_note(self, row: int) -> str:
        if self.excluded[row]:
            return "Excluded from the fit."
        if self.supplementary[row]:
            return "Supplementary: shown in the plots, without shaping the model."
        return ""

    def cell(self, row: int, column: int) -> Cell:
        cells = self._table.cells(column)
        if isinstance(cells, Categorical):
            return Cell(cells[row])
        value = float(cells[row])
        if value == value:
            return Cell(
                aligned(value, self._decimals_of(column)), True, "flagged" if abs(value) == np.inf else ""
            )
        remark, filled = self._table.text(row, column), self._filled(row, column)
        if remark:
            return Cell(remark, True, "flagged" if meaning(remark).kind == "word" else "remark", filled)
        return Cell("", True) if filled is None else Cell(readable(filled, 4), True, "filled", filled)

    def editable_text(self, row: int, column: int) -> str:
        cells = self._table.cells(column)
        return ("" if isinstance(cells, Categorical) else exact(cells[row])) or self._table.text(row, column)

    def cell_note(self, row: int, column: int) -> str:
        cell, text = self.cell(row, column), self.editable_text(row, column)
        if cell.mark == "filled":
            note = "This cell is blank."
        elif cell.mark and np.isnan(self._table.numbers(column)[row]):
            note = _REMARKS[meaning(text).kind].format(text)
        else:
            seen_whole = cell.text.startswith(text) and len(text) <= 12
            note = "" if seen_whole else text
        used = "" if cell.filled is None else f"The fit used {readable(cell.filled)} in its place."
        return "\n".join(filter(None, [note, used, self.row_note(row)]))

    def _decimals_of(self, column: int) -> int:
        if column not in self._decimals:
            self._decimals[column] = usual_decimals(self._table.numbers(column)[:200])
        return self._decimals[column]

    def _filled(self, row: int, column: int) -> float | None:
        if self._result is None:
            return None
        if column not in self._fills:
            self._fills[column] = self._column_fills(self._result, column)
        rows, values = self._fills[column]
        place = int(np.searchsorted(rows, row))
        return float(values[place]) if place < len(rows) and rows[place] == row else None

    def _column_fills(self, result: Result, column: int) -> tuple[Ints, Floats]:
        filled, fitted = result.filled, result.table
        found = np.flatnonzero(filled.columns == fitted.columns_of(self._table.column_ids[column]))
        rows = self._table.rows_of(fitted.row_ids[filled.rows[found]])
        order = np.argsort(rows, kind="stable")
        return rows[order], filled.values[found[order]]
