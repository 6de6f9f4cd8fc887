"""Puts a low number in the place of a cell such as `<0.05`."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from pcadesk.base.arrays import Floats, Ints, Mask
from pcadesk.data.parsing.numbers import Meaning, meaning
from pcadesk.data.table import Table
from pcadesk.linalg.matrix import NO_CELLS, Cells

_SHARES = {"half": 0.5, "limit": 1.0, "zero": 0.0}  # of the limit


@dataclass(frozen=True, eq=False)
class NonDetects:
    policy: str
    censored: Mask  # the columns that hold `<` values, in which a bare n.d. is one too
    limits: Floats  # for a non-detect that states none: its column's smallest positive value, or NaN

    @classmethod
    def learn(cls, table: Table, columns: Ints, active: Mask, policy: str) -> "NonDetects":
        censored, limits = np.zeros(len(columns), bool), np.full(len(columns), np.nan)
        for place, meanings in _meanings(table, columns):
            censored[place] = any(found.kind == "below" for found in meanings.values())
            if censored[place]:
                stated = [found.limit for found in meanings.values() if found.limit]
                own = smallest_positive(table.numbers(columns[place])[active])
                limits[place] = min(stated) if stated and np.isnan(own) else own
        return cls(policy, censored, limits)

    def of_columns(self, places: Ints) -> "NonDetects":
        return NonDetects(self.policy, self.censored[places], self.limits[places])

    def cells(self, table: Table, columns: Ints) -> Cells:
        """The stand-ins, by place among `columns`."""
        if self.policy not in _SHARES:
            return NO_CELLS
        return Cells.joined(
            [self._of_column(table, columns[at], at, found) for at, found in _meanings(table, columns)]
        )

    def _of_column(self, table: Table, column: int, place: int, meanings: dict[int, Meaning]) -> Cells:
        remarks = table.cell_text_of(column)
        censored = self.censored[place] or any(found.kind == "below" for found in meanings.values())
        limits = np.full(len(remarks.texts.levels), np.nan)
        for level, found in meanings.items():
            if found.kind == "below" or (found.kind == "nd" and censored):
                limits[level] = found.limit or (0.0 if self.policy == "zero" else self.limits[place])
        values = limits[remarks.texts.codes] * _SHARES[self.policy]
        rows = table.rows_of(remarks.row_ids)
        cells = Cells(rows, np.full(len(rows), place), values)[~np.isnan(values)]
        return cells[np.argsort(cells.rows)]


def smallest_positive(values: Floats) -> Floats:
    """Of each column; NaN where there is none."""
    return np.fmin.reduce(np.where(values > 0, values, np.nan), axis=0, initial=np.nan)


def remarked_places(table: Table, columns: Ints) -> list[int]:
    """The places among `columns` of those that have remarks."""
    if not table.cell_text:
        return []
    return np.flatnonzero(np.isin(table.column_ids[columns], list(table.cell_text))).tolist()


def _meanings(table: Table, columns: Ints) -> Iterator[tuple[int, dict[int, Meaning]]]:
    """The place of each column that has remarks, and the meaning of each text that is in use there."""
    for place in remarked_places(table, columns):
        texts = table.cell_text_of(columns[place]).texts
        yield place, {level: meaning(texts.levels[level]) for level in np.flatnonzero(texts.counts).tolist()}
