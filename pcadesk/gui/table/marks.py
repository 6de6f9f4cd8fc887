"""What is special about a cell, a row or a column of the open table."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np

from pcadesk.analysis.result import Result
from pcadesk.base.arrays import Floats, Ints, Mask
from pcadesk.base.translation import tr
from pcadesk.data.categorical import Categorical, Kind
from pcadesk.data.formulas.columns import formulas_of
from pcadesk.data.roles import Role
from pcadesk.gui.widgets.numerals import aligned, exact, readable, usual_decimals
from pcadesk.prepare.stage import Status
from pcadesk.project.project import Project

Mark = Literal["", "flagged", "remark", "filled"]
_UNSCORED = Status.EMPTY, Status.INCOMPLETE, Status.INFINITE, Status.IMPOSSIBLE


@dataclass(slots=True)
class Cell:
    text: str
    is_number: bool = False
    mark: Mark = ""
    filled: float | None = None  # the value that the fit used in its place
    has_text: bool = False  # whether a number column shows it as it was written
    is_measured: bool = False  # whether that text also holds the number, as `4.1*` does
    value: float | None = None  # of a plain number


class Marks:
    """Of one Project and one Result, which may be older. Each is worked out when it is first needed."""

    def __init__(self, project: Project, result: Result | None) -> None:
        self._table, self._recipe, self._result = project.table, project.recipe, _if_it_marks(result)
        self._decimals: dict[int, int] = {}
        self._fills: dict[int, tuple[Ints, Floats]] = {}

    def are_of(self, project: Project, result: Result | None) -> bool:
        return (self._table, self._recipe, self._result) == (
            project.table,
            project.recipe,
            _if_it_marks(result),
        )

    @cached_property
    def excluded(self) -> Mask:
        return self._table.row_mask(self._recipe.excluded) | self._with_status(Status.BLANK)

    @cached_property
    def supplementary(self) -> Mask:
        return self._table.row_mask(self._recipe.supplementary) | self._with_status(Status.QC)

    @cached_property
    def unscored(self) -> Mask:
        """The rows that the fit could not use, as for their missing values."""
        return self._with_status(*_UNSCORED)

    @cached_property
    def formulas(self) -> dict[int, str]:
        return formulas_of(self._table)

    @cached_property
    def label_column(self) -> int | None:
        return next(iter(self._recipe.roles.columns(self._table, Role.LABEL).tolist()), None)

    def role(self, column: int) -> Role:
        return self._recipe.roles.of(self._table, column)

    def row_note(self, row: int) -> str:
        if self._controls[row]:
            return tr(
                "A QC or a blank, which the pre-treatments use. Under More settings it can join the fit."
            )
        if self.excluded[row]:
            return tr("Excluded from the fit.")
        if self.unscored[row]:
            return tr("Left out of the fit, for missing or impossible values.")
        if self.supplementary[row]:
            return tr("Supplementary: shown in the plots, without shaping the model.")
        return ""

    def cell(self, row: int, column: int) -> Cell:
        cells = self._table.cells(column)
        if isinstance(cells, Categorical):
            return Cell(cells[row])
        value, cell_text = float(cells[row]), self._table.cell_text_of(column)
        filled = None if value == value else self._filled(row, column)
        if cell_text and (place := cell_text.find(int(self._table.row_ids[row]))) is not None:
            mark: Mark = "flagged" if cell_text.kinds[place] == Kind.WORD else "remark"
            return Cell(cell_text.texts[place], True, mark, filled, True, is_measured=value == value)
        if value == value:
            text = aligned(value, self._decimals_of(column))
            return Cell(text, True, "flagged" if abs(value) == np.inf else "", value=value)
        return Cell("", True) if filled is None else Cell(readable(filled, 4), True, "filled", filled)

    def editable_text(self, row: int, column: int) -> str:
        cells = self._table.cells(column)
        if isinstance(cells, Categorical):
            return cells[row]
        return self._table.cell_text_of(column).at(int(self._table.row_ids[row])) or exact(cells[row])

    def cell_note(self, row: int, column: int) -> str:
        cell, text = self.cell(row, column), self.editable_text(row, column)
        if cell.mark == "filled":
            note = tr("This cell is blank.")
        elif cell.has_text:
            note = self._meaning(row, column)
        else:
            seen_whole = cell.text.startswith(text) and len(text) <= 12
            note = "" if seen_whole else text
        used = (
            ""
            if cell.filled is None
            else tr("The fit used {value} in its place.", value=readable(cell.filled))
        )
        return "\n".join(filter(None, [note, used, self.row_note(row)]))

    @cached_property
    def _controls(self) -> Mask:
        return self._with_status(Status.QC, Status.BLANK)

    def _with_status(self, *statuses: Status) -> Mask:
        result = self._result
        return self._table.row_mask(
            result.table.row_ids[np.isin(result.status.codes, statuses)] if result else []
        )

    def _meaning(self, row: int, column: int) -> str:
        cell_text = self._table.cell_text_of(column)
        place = cell_text.find(int(self._table.row_ids[row])) or 0
        limit, unit = float(cell_text.limits[place]), self._table.units[column]
        value = f"{exact(self._table.numbers(column)[row])} {unit}".strip()
        written_limit = f"{exact(limit)} {unit}".strip() if limit == limit else ""
        return _note(Kind(cell_text.kinds[place]), cell_text.texts[place], value, written_limit)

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


def _if_it_marks(result: Result | None) -> Result | None:
    return result if result and (len(result.filled) or result.status.counts[Status.EMPTY :].any()) else None


def _note(kind: Kind, text: str, value: str, limit: str) -> str:
    if limit and kind is Kind.BELOW:
        return tr("“{text}” is below the limit of detection, which is {limit}.", text=text, limit=limit)
    if limit and kind is Kind.ABOVE:
        return tr("“{text}” is above the upper limit, which is {limit}.", text=text, limit=limit)
    return {
        Kind.WORD: tr("“{text}” is not a number, so this cell counts as missing.", text=text),
        Kind.MISSING: tr("“{text}” marks a missing value.", text=text),
        Kind.CODE: tr("{text} is a code for a missing value. The import options can change that.", text=text),
        Kind.AMBIGUOUS: tr("“{text}” may mean not detected or not determined.", text=text),
        Kind.BELOW: tr("“{text}” is below the limit of detection.", text=text),
        Kind.ABOVE: tr("“{text}” is above the upper limit.", text=text),
        Kind.MARKED: tr("“{text}” is read as {value}.", text=text, value=value),
    }[kind]
