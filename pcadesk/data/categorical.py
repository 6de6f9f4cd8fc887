"""Cells of text, each distinct text stored once."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from pcadesk.base.arrays import NO_IDS, Ints, frozen


@dataclass(frozen=True, eq=False)
class Categorical:
    """A run of text cells. A blank cell is "". Levels are distinct, and edits may leave some unused."""

    codes: Ints  # int32, one a cell: a position in `levels`
    levels: tuple[str, ...]

    @classmethod
    def of(cls, cells: Iterable[str]) -> "Categorical":
        seen: dict[str, int] = {}
        codes = np.array([seen.setdefault(cell, len(seen)) for cell in cells], np.int32)
        return cls(frozen(codes), tuple(seen))

    def __len__(self) -> int:
        return len(self.codes)

    def __getitem__(self, position: int) -> str:
        return self.levels[self.codes[position]]

    def take(self, positions: Ints | slice) -> "Categorical":
        return Categorical(frozen(self.codes[positions]), self.levels)

    def tolist(self) -> list[str]:
        levels = self.levels
        return [levels[code] for code in self.codes.tolist()]

    @cached_property
    def counts(self) -> Ints:
        """How many cells hold each level."""
        return np.bincount(self.codes, minlength=len(self.levels))


@dataclass(frozen=True, eq=False)
class CellText:
    """The original text of a number column's cells that hold text and no number: `n.d.`, `<0.05`, a typo."""

    row_ids: Ints  # ascending
    texts: Categorical

    def __len__(self) -> int:
        return len(self.row_ids)

    def at(self, row_id: int) -> str:
        position = int(np.searchsorted(self.row_ids, row_id))
        found = position < len(self.row_ids) and self.row_ids[position] == row_id
        return self.texts[position] if found else ""


NO_CELL_TEXT = CellText(NO_IDS, Categorical.of(()))
