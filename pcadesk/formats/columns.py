"""From the cells of a layout to the typed, named columns of a Table."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from pcadesk.base.arrays import Floats, Ints, Mask, frozen
from pcadesk.base.words import shortened
from pcadesk.data.categorical import Categorical, CellText
from pcadesk.data.guessing import vocabulary
from pcadesk.data.guessing.roles import unnamed
from pcadesk.data.parsing.numbers import cell_text_of, holds_numbers, meaning
from pcadesk.data.table import Store, Table, number_text
from pcadesk.formats.cell_formats import gap_codes, revalue, without_code
from pcadesk.formats.grid import Grid, packed
from pcadesk.formats.layout.finding import Layout
from pcadesk.notices import Notice

# Digits that are a code, since as a number they would lose their zeros or their last places.
CODE = re.compile(r"0\d+|\d{16,}")
_SUFFIXED = re.compile(r"\d+[ ._/-]?[^\W\d]{1,3}\d?|\d+[_/-]\d+")
_QUOTED = 5
_LEADING = 5  # the columns in which a name alone can make numbers into ids


@dataclass(frozen=True, eq=False)
class _Cells:
    """One column of a grid: its values, and the rows that were written as text."""

    values: Floats
    rows: Ints
    texts: Categorical

    def others(self) -> tuple[Ints, Categorical]:
        """The rows that have text and no number, and that text."""
        found = np.flatnonzero(np.isnan(self.values[self.rows]))
        return self.rows[found], _compact(self.texts.take(found))

    def as_text(self) -> Categorical:
        if len(self.rows) == len(self.values):
            return _compact(self.texts)
        written = dict(zip(self.rows.tolist(), self.texts.tolist(), strict=True))
        return Categorical.of(
            written.get(row) or number_text(value) for row, value in enumerate(self.values.tolist())
        )


def _compact(texts: Categorical) -> Categorical:
    """With only the levels that are used, each once, in the order in which they first appear."""
    if len(texts) < 200:
        return Categorical.of(texts.tolist())
    used, first, codes = np.unique(texts.codes, return_index=True, return_inverse=True)
    order = np.argsort(first)
    distinct = Categorical.of(map(texts.levels.__getitem__, used[order].tolist()))
    return Categorical(frozen(distinct.codes[np.argsort(order)][codes]), distinct.levels)


def typed_table(layout: Layout) -> tuple[Table, list[Notice], Ints]:
    """The table, what was done to make it, and the grid's columns that it has. This uses the layout up."""
    grid, units = layout.body, list(layout.units)
    texts: dict[int, Categorical] = {}
    remarks: dict[int, CellText] = {}
    kept, notices = _kept_columns(grid, layout.names)
    coded = gap_codes(grid.values)
    recast: dict[str, list[int]] = {"gap_codes": [], "qualified": [], "owed": []}
    for column, cells in _written_columns(grid, layout.names, coded):
        name = layout.names[column]
        rows, others = cells.others()
        if column and not _is_naming(name):
            unit, how = revalue(cells.values, rows, others, cells.texts, layout.decimal)
            units[column] = units[column] or unit
            if how:
                recast[how].append(column)
            if unit or how:
                rows, others = cells.others()
        if not holds_numbers(cells.values, others) or _holds_ids(cells, others, name, column):
            texts[column] = others if len(others) == len(cells.values) else cells.as_text()
        elif column in coded:
            remarks[column] = without_code(cells.values, rows, others, coded[column])
            recast["gap_codes"].append(column)
        else:
            remarks[column] = cell_text_of(rows, others)
    written_names = [layout.names[column] for column in kept]
    names = distinct_names(written_names)
    notices += _repeat_notices(written_names) + _recast_notices(recast, kept, names)
    notices += _fill_merged(texts, kept, names)
    table = _assembled(grid, texts, kept, names, [units[column] for column in kept])
    by_id = {at: remarks[column] for at, column in enumerate(kept.tolist()) if remarks.get(column)}
    return replace(table, cell_text=by_id), notices, kept


def _recast_notices(recast: dict[str, list[int]], kept: Ints, names: list[str]) -> list[Notice]:
    notices = []
    for how, columns in recast.items():
        if found := [names[at] for at in np.flatnonzero(np.isin(kept, columns))]:
            notices.append(Notice(how, {"names": found[:_QUOTED], "count": len(found)}))
    return notices


def _fill_merged(texts: dict[int, Categorical], kept: Ints, names: list[str]) -> list[Notice]:
    """Fill down, in `texts`, the groups left of the numbers that are written once for each block."""
    notices = []
    first_number = next((column for column in kept.tolist() if column not in texts), 0)
    for position, column in enumerate(kept[kept < first_number].tolist()):
        if _is_merged(texts[column], names[position]):
            texts[column] = _filled_down(texts[column])
            notices.append(Notice("filled_down", {"name": names[position]}))
    return notices


def _assembled(
    grid: Grid, texts: dict[int, Categorical], kept: Ints, names: list[str], units: list[str]
) -> Table:
    is_text = np.isin(kept, list(texts))
    stores: list[Store] = [packed(grid.values, np.arange(len(grid)), kept[~is_text])]
    stores += [texts[column] for column in kept[is_text]]
    return interleaved(stores, np.flatnonzero(is_text).tolist(), names, units)


def interleaved(
    stores: list[Store], positions: list[int], names: list[str], units: Sequence[str] = ()
) -> Table:
    """A table with the later stores, a column each, at `positions` among the first one's columns."""
    table = Table.of_stores(stores, names, units)
    order = np.argsort(np.argsort(np.isin(table.column_ids, positions), kind="stable"))
    return replace(table, store_of=frozen(table.store_of[order]), slot_of=frozen(table.slot_of[order]))


def _written_columns(grid: Grid, names: list[str], coded: Iterable[int]) -> Iterator[tuple[int, _Cells]]:
    """The columns that may hold more than numbers. The others need no work, however many there are."""
    used = np.unique(grid.texts.codes[~grid.wordy]).tolist()
    codes = [code for code in used if CODE.fullmatch(grid.texts.levels[code])]
    wanted = grid.wordy | np.isin(grid.texts.codes, codes)
    special = set(np.flatnonzero(np.bincount(grid.text_columns[wanted])).tolist())
    special |= {column for column in range(min(_LEADING, grid.width)) if vocabulary.names_id(names[column])}
    order = np.argsort(grid.text_columns.astype(np.min_scalar_type(grid.width)), kind="stable")  # by radix
    bounds = np.r_[0, np.bincount(grid.text_columns, minlength=grid.width).cumsum()]
    for column in sorted(special.union(coded)):
        own = order[bounds[column] : bounds[column + 1]]
        yield column, _Cells(grid.values[:, column], grid.text_rows[own], grid.texts.take(own))


def _is_naming(name: str) -> bool:
    return vocabulary.names_id(name) or vocabulary.names_group(name)


def _holds_ids(cells: _Cells, others: Categorical, name: str, column: int) -> bool:
    """Whether a column of mostly numbers names its rows: `007`, `1, 2, 3a`, or samples `1.9, 1.10`."""
    words = [level for level in others.levels if meaning(level).kind == "word"]
    written = cells.texts.take(np.flatnonzero(~np.isnan(cells.values[cells.rows[:1000]]))).tolist()
    coded = sum(bool(CODE.fullmatch(text)) for text in written)
    if not words and not coded and column >= _LEADING:
        return False
    numbers = cells.values[np.isfinite(cells.values)]
    whole = bool(np.all(numbers == np.rint(numbers)))
    if _is_naming(name) and not vocabulary.may_count(name) and (whole or column == 0):
        return bool(words or coded or not whole)
    if coded and all(map(str.isdigit, written)) and (column == 0 or max(map(len, written)) > 2):
        return len(set(map(len, written))) == 1 or 2 * coded > len(written) or (column == 0 and coded > 1)
    return bool(words) and _are_names(words, numbers, whole, column == 0)


def _are_names(words: list[str], numbers: Floats, whole: bool, is_first: bool) -> bool:
    """Whether the words among these numbers are names, as `3a` or a `control` among doses, and not strays."""
    distinct = len(np.unique(numbers))
    if all(map(vocabulary.names_control, words)) and distinct <= len(numbers) / 2:
        return True
    rising = 2 < len(numbers) < 2 * distinct and bool(np.all(numbers[1:] >= numbers[:-1]))
    suffixed = all(map(_SUFFIXED.fullmatch, words))
    if is_first:
        return whole and (rising or (suffixed and distinct == len(numbers)))
    return whole and rising and suffixed and distinct > 5


def _kept_columns(grid: Grid, names: list[str]) -> tuple[Ints, list[Notice]]:
    """The columns that hold data: not the empty ones, nor unnamed notes that stand apart from the table."""
    filled = _filled_counts(grid)
    named = np.array([*map(bool, names)])
    core = np.flatnonzero(named & (filled > 0) | (2 * filled > len(grid)))
    spacers = np.flatnonzero(~named & (filled == 0))
    edge = min(spacers[spacers > core.max(initial=0)], default=grid.width)
    aside = (np.arange(grid.width) > edge) & (filled > 0)
    empty = [names[column] for column in np.flatnonzero(named & (filled == 0))]
    notices = [Notice("blank_columns", {"names": empty, "count": len(empty)})] if empty else []
    if aside.any():
        notes = _first_notes(grid, aside, edge)
        notices.append(Notice("side_notes", {"texts": notes, "count": int(filled[aside].sum())}))
    return np.flatnonzero((filled > 0) & ~aside), notices


def _filled_counts(grid: Grid) -> Ints:
    """How many cells of each column are not blank. One that starts with 50 numbers is taken to be full."""
    filled = np.bincount(grid.text_columns[grid.wordy], minlength=grid.width)
    starts_full = ~np.isnan(grid.values[:50]).any(axis=0)
    filled[starts_full] += len(grid)
    for column in np.flatnonzero(~starts_full):
        filled[column] += np.count_nonzero(~np.isnan(grid.values[:, column]))
    return filled


def _first_notes(grid: Grid, aside: Mask, edge: int) -> list[str]:
    with_text = grid.text_rows[aside[grid.text_columns]]
    with_numbers = np.nonzero(~np.isnan(grid.values[:, aside]))[0]
    rows = np.union1d(with_text, with_numbers)[:_QUOTED]
    return [shortened(cell, 40) for row in rows for cell in grid.cells(row)[edge:] if cell][:_QUOTED]


def distinct_names(names: list[str]) -> list[str]:
    """A name for every column, and no name twice."""
    names = [name or unnamed(position) for position, name in enumerate(names)]
    taken, seen = set(names), Counter[str]()
    if len(taken) == len(names):
        return names
    for position, name in enumerate(names):
        seen[name] += 1
        while seen[name] > 1 and names[position] in taken:
            names[position] = f"{name} ({seen[name]})"
            if names[position] in taken:
                seen[name] += 1
        taken.add(names[position])
    return names


def _repeat_notices(names: list[str]) -> list[Notice]:
    repeated = [name for name, count in Counter(names).items() if name and count > 1]
    if not repeated:
        return []
    return [Notice("repeated_names", {"names": repeated[:_QUOTED], "count": len(repeated)})]


def _is_merged(texts: Categorical, name: str) -> bool:
    """Whether a group is written only at the top of each block of rows, as merged cells are saved."""
    if "" not in texts.levels or not texts[0] or vocabulary.names_notes(name):
        return False
    written = np.flatnonzero(texts.codes != texts.levels.index(""))
    sizes = np.diff(np.r_[written, len(texts)])
    repeats = np.any(np.diff(texts.codes[written]) == 0)
    return len(written) > 1 and not repeats and np.mean(sizes > 1) >= 0.7 and 2 * len(written) <= len(texts)


def _filled_down(texts: Categorical) -> Categorical:
    written = texts.codes != texts.levels.index("")
    return Categorical.of(
        texts.take(np.maximum.accumulate(np.where(written, np.arange(len(texts)), 0))).tolist()
    )
