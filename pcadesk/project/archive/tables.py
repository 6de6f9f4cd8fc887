"""A Table as the members of one folder of a project file, and back."""

# Nothing here is shown.
# What is wrong with a file is only quoted in English, as a technical detail.
# ruff: noqa: RUF012 (msgspec copies a default that is empty)

from collections.abc import Iterator, Sequence
from itertools import chain, islice
from typing import Any

import numpy as np

from pcadesk.base.arrays import Floats, Ints, frozen
from pcadesk.base.errors import PcadeskError
from pcadesk.data.annotations import annotations_of
from pcadesk.data.categorical import Categorical, CellText, Kind
from pcadesk.data.formulas.arithmetic import calculated
from pcadesk.data.formulas.columns import formulas_of
from pcadesk.data.table import Store, Table
from pcadesk.project.archive.container import Damage, Reader, Writer, require
from pcadesk.project.archive.format1_cells import format1_meanings, with_format1_non_detects
from pcadesk.project.archive.schema import Count, Entry, require_known
from pcadesk.project.archive.sources import SourceEntry, source_entry, source_of

_TEXTS_A_LINE = 20_000  # parsing a line holds the GIL
_CELLS_AT_ONCE = 1 << 17
# Looking up an id takes memory for every id ever issued. No work deletes this many rows.
_MOST_RETIRED_IDS = 100_000_000
_ID, _IS_TEXT, _LEVELS, _CELL_TEXTS = range(4)  # the columns of columns.npy


class ValueLabelEntry(Entry):
    label: str
    number: float


class TableEntry(Entry):
    rows: Count
    names: tuple[str, ...]
    units: tuple[str, ...]
    ids_are_positions: bool  # of the rows, which then need no row_ids.npy
    next_row_id: Count
    next_column_id: Count
    source: SourceEntry | None = None
    percent_ids: tuple[Count, ...] = ()
    cluster_ids: tuple[Count, ...] = ()
    is_settled: bool = False
    annotations: "TableEntry | None" = None  # a row for each of this table's columns
    value_labels: dict[Count, tuple[ValueLabelEntry, ...]] = {}
    formulas: dict[Count, str] = {}


def write_table(table: Table, writer: Writer, folder: str) -> TableEntry:
    text_columns = np.flatnonzero(~table.is_number)
    texts = {column: table.texts(column) for column in text_columns.tolist()}
    with_text = sorted(
        c for c in table.columns_of(list(table.cell_text)).tolist() if c >= 0 and c not in texts
    )
    cell_text = {column: table.cell_text_of(column) for column in with_text}
    levels = dict(sorted((texts | {column: each.texts for column, each in cell_text.items()}).items()))

    columns = np.zeros((table.n_columns, 4), np.int64)
    columns[:, _ID], columns[:, _IS_TEXT] = table.column_ids, ~table.is_number
    columns[list(levels), _LEVELS] = [len(each.levels) for each in levels.values()]
    columns[with_text, _CELL_TEXTS] = [len(each) for each in cell_text.values()]
    writer.array(f"{folder}/columns.npy", columns)
    counts_up = _counts_up(table.row_ids)
    if not counts_up:
        writer.array(f"{folder}/row_ids.npy", table.row_ids)
    _write_numbers(table, writer, f"{folder}/numbers.npy")
    codes = (each.codes for each in texts.values())
    writer.parts(f"{folder}/codes.npy", "<i4", (table.n_rows, len(texts)), True, codes)
    pairs = (np.column_stack([each.row_ids, each.texts.codes]) for each in cell_text.values())
    count = int(columns[:, _CELL_TEXTS].sum())
    writer.parts(f"{folder}/remarks.npy", "<i8", (count, 2), False, pairs)
    writer.parts(f"{folder}/kinds.npy", "<i4", (count,), False, (each.kinds for each in cell_text.values()))
    writer.parts(f"{folder}/limits.npy", "<f8", (count,), False, (each.limits for each in cell_text.values()))
    every = chain.from_iterable(each.levels for each in levels.values())
    writer.lines(f"{folder}/levels.jsonl", iter(lambda: list(islice(every, _TEXTS_A_LINE)), []))
    return TableEntry(
        rows=table.n_rows,
        names=table.names,
        units=table.units,
        ids_are_positions=counts_up,
        next_row_id=table.next_row_id,
        next_column_id=table.next_column_id,
        source=source_entry(table.source) if table.source else None,
        percent_ids=tuple(sorted(table.percent_ids)),
        cluster_ids=tuple(sorted(table.cluster_ids.intersection(table.column_ids.tolist()))),
        is_settled=table.is_settled,
        formulas=formulas_of(table),
        annotations=write_table(annotations_of(table), writer, f"{folder}/annotations")
        if table.annotations
        else None,
        value_labels={
            column_id: tuple(ValueLabelEntry(*pair) for pair in pairs)
            for column_id, pairs in table.value_labels.items()
        },
    )


def _counts_up(ids: Ints) -> bool:
    return not len(ids) or bool(ids[-1] == len(ids) - 1 and (ids[1:] > ids[:-1]).all())


def _write_numbers(table: Table, writer: Writer, name: str) -> None:
    """All number columns as one block, in the memory order of most of them, so that little is copied."""
    runs = _runs(table)
    width = sum(run.shape[1] for run in runs)
    by_row = 2 * sum(run.shape[1] for run in runs if abs(run.strides[0]) > abs(run.strides[1])) > width
    parts = _row_parts(runs, table.n_rows, width) if by_row else _column_parts(runs)
    writer.parts(name, "<f8", (table.n_rows, width), not by_row, parts)


def _runs(table: Table) -> list[Floats]:
    """The number columns in order, as views of neighbours in one store."""
    stores, slots = table.store_of[table.is_number], table.slot_of[table.is_number]
    starts = np.flatnonzero((np.diff(stores, prepend=-1) != 0) | (np.diff(slots, prepend=-1) != 1))
    widths = np.diff(starts, append=len(stores))
    blocks: Sequence[Any] = table.stores
    places = zip(stores[starts].tolist(), slots[starts].tolist(), widths.tolist(), strict=True)
    return [blocks[store][:, slot : slot + width] for store, slot, width in places]


def _row_parts(runs: list[Floats], rows: int, width: int) -> Iterator[Floats]:
    # Each run costs a call for each part, so thousands of runs need taller parts.
    step = max(max(_CELLS_AT_ONCE, 1000 * len(runs)) // width, 1)
    for start in range(0, rows, step):
        parts = [run[start : start + step] for run in runs]
        if len(parts) == 1:
            yield parts[0]
        else:
            yield np.concatenate(parts, axis=1, out=np.empty((len(parts[0]), width)))


def _column_parts(runs: list[Floats]) -> Iterator[Floats]:
    for run in runs:
        step = max(_CELLS_AT_ONCE // max(len(run), 1), 1)
        for start in range(0, run.shape[1], step):
            yield run[:, start : start + step].T


def read_table(
    entry: TableEntry, reader: Reader, folder: str, version: int, fitted: Table | None = None
) -> Table:
    """`version` is the format of the file. A table of new samples is given the project's as `fitted`."""
    require(len(entry.units) == len(entry.names), f"{folder} has not one unit for each name")
    columns = reader.array(f"{folder}/columns.npy", "i", (len(entry.names), 4)).astype(np.int64)
    in_range = (columns >= 0).all() and (columns < 2**31).all() and (columns[:, _IS_TEXT] < 2).all()
    require(in_range, f"{folder} has an impossible count")
    is_text = columns[:, _IS_TEXT] == 1
    numbers = reader.array(f"{folder}/numbers.npy", "f", (entry.rows, int((~is_text).sum())))
    codes = reader.array(f"{folder}/codes.npy", "i", (entry.rows, int(is_text.sum())))
    levels = _read_levels(reader, f"{folder}/levels.jsonl", columns[:, _LEVELS])
    stores: list[Store] = [numbers]
    for slot, column in enumerate(np.flatnonzero(is_text).tolist()):
        stores.append(_texts(codes[:, slot], levels.get(column, ()), folder))
    cell_text: dict[int, CellText] = {}
    table = Table(
        row_ids=_read_row_ids(entry, reader, folder),
        column_ids=_ids(columns[:, _ID].copy(), entry.next_column_id, reader, f"{folder}’s column ids"),
        names=entry.names,
        units=entry.units,
        stores=tuple(stores),
        store_of=frozen(np.where(is_text, np.cumsum(is_text), 0)),
        slot_of=frozen(np.where(is_text, 0, np.cumsum(~is_text) - 1)),
        next_row_id=entry.next_row_id,
        next_column_id=entry.next_column_id,
        cell_text=cell_text,
        source=source_of(entry.source) if entry.source else None,
        percent_ids=frozenset(entry.percent_ids).intersection(columns[~is_text, _ID].tolist()),
        cluster_ids=frozenset(entry.cluster_ids),
        is_settled=entry.is_settled,
        formulas=entry.formulas,
        annotations=_read_annotations(entry, columns[:, _ID], reader, f"{folder}/annotations", version),
        value_labels={
            column_id: tuple((pair.label, pair.number) for pair in pairs)
            for column_id, pairs in entry.value_labels.items()
        },
    )
    cell_text.update(_read_cell_text(table, columns[:, _CELL_TEXTS], levels, reader, folder, version))
    _check_formulas(table)
    return with_format1_non_detects(table, fitted) if version == 1 else table


def _check_formulas(table: Table) -> None:
    """Their numbers are saved too, so they are only tried, on no rows."""
    try:
        for formula in formulas_of(table).values():
            calculated(formula, lambda _: np.empty(0))
    except PcadeskError as error:
        raise Damage("a formula cannot be read") from error


def _read_annotations(
    entry: TableEntry, ids: Ints, reader: Reader, folder: str, version: int
) -> Table | None:
    if not entry.annotations:
        return None
    annotations = read_table(entry.annotations, reader, folder, version)
    require(np.array_equal(annotations.row_ids, ids), f"{folder} has not one row for each column")
    return annotations


def _read_row_ids(entry: TableEntry, reader: Reader, folder: str) -> Ints:
    name, what = f"{folder}/row_ids.npy", f"{folder}’s row ids"
    if not entry.ids_are_positions:
        return _ids(reader.array(name, "i", (entry.rows,)), entry.next_row_id, reader, what)
    require(entry.names or entry.rows <= _MOST_RETIRED_IDS, f"{folder} has an impossible count")
    _check_issued(entry.rows, entry.next_row_id, reader, what)
    return frozen(np.arange(entry.rows))


def _ids(ids: Ints, issued: int, reader: Reader, what: str) -> Ints:
    _check_issued(len(ids), issued, reader, what)
    require(ids.min(initial=0) >= 0 and ids.max(initial=-1) < issued, f"{what} are out of range")
    seen = np.zeros(issued, bool)
    seen[ids] = True
    require(np.count_nonzero(seen) == len(ids), f"{what} repeat")
    return frozen(ids.astype(np.int64, copy=False))


def _check_issued(count: int, issued: int, reader: Reader, what: str) -> None:
    require(count <= issued <= count + _MOST_RETIRED_IDS, f"{what} are out of range")
    reader.reserve(8 * issued)


def _read_levels(reader: Reader, name: str, counts: Ints) -> dict[int, tuple[str, ...]]:
    """The levels of each column that has any, by its position."""
    lines, hashes = [], [np.empty(0, np.int64)]
    for line in reader.lines(name):
        lines.append(line)
        hashes.append(np.fromiter(map(hash, line), np.int64, len(line)))
    keys, texts, levels = np.concatenate(hashes), chain.from_iterable(lines), {}
    require(len(keys) == counts.sum(), f"{name} has the wrong length")
    for column, run in _shares(counts):
        own = levels[column] = tuple(islice(texts, counts[column]))
        # A set of a million texts would hold the GIL too long, so it is made only if two hashes agree.
        suspect = len(own) < _TEXTS_A_LINE or not np.diff(np.sort(keys[run])).all()
        require(not suspect or len(set(own)) == len(own), f"{name} repeats a text")
    return levels


def _shares(counts: Ints) -> Iterator[tuple[int, slice]]:
    """Each column that has any entries, and where they lie when all the columns' follow each other."""
    ends = np.cumsum(counts)
    for column in np.flatnonzero(counts).tolist():
        yield column, slice(ends[column] - counts[column], ends[column])


def _texts(codes: Ints, levels: tuple[str, ...], folder: str) -> Categorical:
    known = codes.min(initial=0) >= 0 and codes.max(initial=-1) < len(levels)
    require(known, f"{folder} refers to a text that it does not hold")
    return Categorical(frozen(np.ascontiguousarray(codes, np.int32)), levels)


def _read_cell_text(
    table: Table, counts: Ints, levels: dict[int, tuple[str, ...]], reader: Reader, folder: str, version: int
) -> Iterator[tuple[int, CellText]]:
    pairs = reader.array(f"{folder}/remarks.npy", "i", (int(counts.sum()), 2))
    if not len(pairs):
        return
    row_ids, columns = frozen(pairs[:, 0].astype(np.int64)), np.repeat(np.arange(len(counts)), counts)
    rows, ascending = table.rows_of(row_ids), (np.diff(row_ids) > 0) | (np.diff(columns) > 0)
    placed = (rows >= 0).all() and ascending.all() and table.is_number[columns].all()
    require(placed, f"{folder} has a misplaced cell text")
    saved = _read_meanings(len(pairs), reader, folder) if version > 1 else None
    for column, run in _shares(counts):
        texts = _texts(pairs[run, 1], levels.get(column, ()), folder)
        kinds, limits = (saved[0][run], saved[1][run]) if saved else format1_meanings(texts)
        in_gaps = np.isnan(table.numbers(column)[rows[run]])
        require(np.array_equal(in_gaps, kinds != Kind.MARKED), f"{folder} has a misplaced cell text")
        yield int(table.column_ids[column]), CellText(row_ids[run], texts, kinds, limits)


def _read_meanings(count: int, reader: Reader, folder: str) -> tuple[Ints, Floats]:
    kinds = reader.array(f"{folder}/kinds.npy", "i", (count,))
    limits = reader.array(f"{folder}/limits.npy", "f", (count,))
    require(kinds.min() >= 0 and not np.isinf(limits).any(), f"{folder} gives a cell an impossible meaning")
    require_known("kind of cell", np.unique(kinds).tolist(), set(Kind))
    return frozen(kinds.astype(np.int8)), limits
