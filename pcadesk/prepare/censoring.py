"""Gives a value to censored cells, known only to be low (`<0.05`, `ND`) or high (`>500`, `TNTC`)."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from pcadesk.base.arrays import Floats, Ints, Mask
from pcadesk.data.categorical import CellText, Kind
from pcadesk.data.table import Table
from pcadesk.linalg.matrix import NO_CELLS, Cells, Matrix
from pcadesk.recipe import Recipe

_SHARES = {"half": 0.5, "limit": 1.0, "zero": 0.0}  # of the limit


@dataclass(frozen=True, eq=False)
class Censoring:
    """The first four are the Recipe's settings of those names. The arrays have one entry a column."""

    non_detects: str
    above_limit: str
    nd: str
    blanks: str
    floors: Floats  # the limit of a non-detect that states none; NaN where that is not known
    ceilings: Floats  # likewise of a cell above the range

    @classmethod
    def learn(cls, table: Table, columns: Ints, active: Mask, recipe: Recipe) -> "Censoring":
        floors, ceilings = np.full((2, len(columns)), np.nan)
        if recipe.blanks == "absent":
            floors = _floors(Matrix.of_table(table, columns), active)
        for place, text in with_cell_text(table, columns):
            numbers = Matrix.of_table(table, columns[[place]])
            text = text.take(active[table.rows_of(text.row_ids)])
            floor = _floors(numbers, active)[0]
            floors[place] = _least(text.of_kind(Kind.BELOW).limits) if np.isnan(floor) else floor
            ceilings[place] = -_least(-np.r_[numbers.read()[active, 0], text.of_kind(Kind.ABOVE).limits])
        nd, blanks = recipe.nd or "non_detect", recipe.blanks or "missing"
        return cls(recipe.non_detects, recipe.above_limit, nd, blanks, floors, ceilings)

    def of_columns(self, places: Ints) -> "Censoring":
        return replace(self, floors=self.floors[places], ceilings=self.ceilings[places])

    def for_new_rows(self, numbers: Matrix, rows: Mask) -> "Censoring":
        """With a floor and a ceiling for the columns in which the fit needed none."""
        floors, ceilings = _floors(numbers, rows), numbers.extremes(rows)[1]
        return replace(
            self,
            floors=np.where(np.isnan(self.floors), floors, self.floors),
            ceilings=np.where(np.isnan(self.ceilings) & np.isfinite(ceilings), ceilings, self.ceilings),
        )

    def low_cells(self, table: Table, columns: Ints) -> Cells:
        """The stand-ins for non-detects, by place among `columns`."""
        if self.non_detects not in _SHARES:
            return NO_CELLS
        kinds = (Kind.BELOW, Kind.AMBIGUOUS) if self.nd == "non_detect" else (Kind.BELOW,)
        limits = stated_limits(table, columns, *kinds)
        if self.blanks == "absent":
            limits = Cells.joined([limits, blank_cells(table, columns)])
        values = np.where(np.isnan(limits.values), self.floors[limits.columns], limits.values)
        if self.non_detects == "zero":
            values = np.nan_to_num(values)
        # Half of a negative limit, as on a scale of logarithms, would lie above it.
        return _known(limits, np.minimum(values * _SHARES[self.non_detects], values))

    def high_cells(self, table: Table, columns: Ints) -> Cells:
        """The stand-ins for cells above the range, by place among `columns`."""
        if self.above_limit == "missing":
            return NO_CELLS
        limits = stated_limits(table, columns, Kind.ABOVE)
        return _known(limits, np.where(np.isnan(limits.values), self.ceilings[limits.columns], limits.values))


def with_cell_text(table: Table, columns: Ints) -> Iterator[tuple[int, CellText]]:
    """The place among `columns` of each one that has cells with text, and those cells."""
    if table.cell_text:
        for place in np.flatnonzero(np.isin(table.column_ids[columns], list(table.cell_text))).tolist():
            yield place, table.cell_text_of(columns[place])


def blank_cells(table: Table, columns: Ints) -> Cells:
    """The cells that say nothing, or only `NA`. A row with nothing else in it was not measured at all."""
    width = len(columns)
    empty = Matrix.of_table(table, columns).find(np.isnan)
    said = stated_limits(table, columns, *(kind for kind in Kind if kind is not Kind.MISSING))
    blank = empty[~np.isin(empty.rows * width + empty.columns, said.rows * width + said.columns)]
    return blank[np.bincount(blank.rows)[blank.rows] < width]


def undetected_columns(matrix: Matrix, low: Cells, active: Mask) -> Ints:
    """The columns that are mostly non-detects, and vary by their limits more than by anything measured.

    `matrix` holds the stand-ins. Such a column would sort the rows by the laboratory that set the limit.
    """
    low, found = low[active[low.rows]], []
    counts = np.bincount(low.columns, minlength=matrix.width)
    order = np.argsort(low.columns, kind="stable")
    stand_ins = np.split(low.values[order], counts.cumsum()[:-1])
    for column in np.flatnonzero(4 * counts >= np.count_nonzero(active)).tolist():
        values, own = matrix.select(slice(column, column + 1)).read()[active, 0], stand_ins[column]
        values = values[np.isfinite(values)]
        by_limits = 2 * len(own) > len(values) and 2 * own.var() * len(own) > values.var() * len(values)
        if len(own) == len(values) or by_limits:
            found.append(column)
    return np.array(found, int)


def stated_limits(table: Table, columns: Ints, *kinds: Kind) -> Cells:
    """The cells of these kinds, with the limits that they state, or NaN."""
    found = ((place, text.of_kind(*kinds)) for place, text in with_cell_text(table, columns))
    cells = Cells.joined(
        [Cells(table.rows_of(text.row_ids), np.full(len(text), place), text.limits) for place, text in found]
    )
    return cells[np.argsort(cells.rows, kind="stable")]


def _known(cells: Cells, values: Floats) -> Cells:
    return replace(cells, values=values)[~np.isnan(values)]


def _floors(numbers: Matrix, rows: Mask) -> Floats:
    """Each column's smallest positive value or, if it has negative ones, the least of those; else NaN."""
    floors = np.full(numbers.width, np.nan)
    for span in numbers.spans():
        values = numbers.read_active(span, rows)
        floors = np.fmin(floors, _least(np.where(np.isfinite(values) & (values != 0), values, np.nan)))
    return floors


def _least(values: Floats) -> Floats:
    return np.fmin.reduce(values, axis=0, initial=np.nan)
