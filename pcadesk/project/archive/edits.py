"""Saves a Project's Edits as the few cells in which the original differs from the table."""

from dataclasses import asdict, replace
from typing import Any

import numpy as np

from pcadesk.base.arrays import Ints
from pcadesk.data.differences import aligned, differing_cells, with_cells_of
from pcadesk.data.table import Table
from pcadesk.project.archive.container import Reader, Writer, require
from pcadesk.project.archive.tables import read_table, write_table
from pcadesk.project.edits import Edits, Transposition

_FOLDER = "edits"
_DAMAGED = "the record of edits does not fit the table"


def write_edits(edits: Edits, table: Table, writer: Writer) -> dict[str, Any]:
    """Nothing is kept for a table that came from no file, since it cannot be reloaded."""
    if not (table.source and table.source.path):
        return {}
    original = edits.original
    plain = {"untracked": edits.untracked, "transpositions": [asdict(step) for step in edits.transpositions]}
    if original is table:
        return plain
    deleted_rows = np.flatnonzero(table.rows_of(original.row_ids) < 0)
    deleted = aligned(original, original.row_ids[deleted_rows], original.column_ids)
    return plain | {
        "added_rows": table.row_ids[original.rows_of(table.row_ids) < 0].tolist(),
        "deleted_rows": deleted_rows.tolist(),  # their positions in the original
        "deleted_cells": _write_part(deleted, writer, "deleted"),  # which also gives the original's columns
        "changed_cells": _write_part(_changed_part(original, table), writer, "changed"),
    }


def read_edits(plain: Any, table: Table, reader: Reader, version: int) -> Edits:
    """Every entry may be absent. Format 1 recorded only "untracked" and the ids of the "added_columns"."""
    require(type(plain) is dict and type(plain.get("transpositions", [])) is list, _DAMAGED)
    steps = tuple(map(_transposition, plain.get("transpositions", [])))
    if "deleted_cells" in plain:
        original = _read_original(plain, table, reader, version)
    else:
        own_columns = table.column_ids[~np.isin(table.column_ids, _integers(plain, "added_columns"))]
        original = aligned(table, table.row_ids, own_columns)
    return Edits(original, steps, plain.get("untracked") is True)


def _changed_part(original: Table, table: Table) -> Table:
    """The original's cells in the rows and the columns that hold a change."""
    kept = aligned(original, original.row_ids[table.rows_of(original.row_ids) >= 0], original.column_ids)
    now = aligned(table, kept.row_ids, kept.column_ids)
    changed = differing_cells(kept, now) | (kept.is_number != now.is_number)
    return aligned(kept, kept.row_ids[changed.any(axis=1)], kept.column_ids[changed.any(axis=0)])


def _write_part(part: Table, writer: Writer, name: str) -> dict[str, Any]:
    """Without the source, and without the texts that only other rows hold."""
    stores = tuple(store if isinstance(store, np.ndarray) else store.trimmed() for store in part.stores)
    cell_text = {
        column: replace(own, texts=own.texts.trimmed()) for column, own in part.cell_text.items() if own
    }
    return write_table(
        replace(part, stores=stores, cell_text=cell_text, source=None), writer, f"{_FOLDER}/{name}"
    )


def _read_original(plain: dict[str, Any], table: Table, reader: Reader, version: int) -> Table:
    deleted = read_table(plain["deleted_cells"], reader, f"{_FOLDER}/deleted", version)
    changed = read_table(plain.get("changed_cells"), reader, f"{_FOLDER}/changed", version)
    kept, places = (
        table.row_ids[~table.row_mask(_integers(plain, "added_rows"))],
        _integers(plain, "deleted_rows"),
    )
    require(len(places) == deleted.n_rows and not table.row_mask(deleted.row_ids).any(), _DAMAGED)
    require((np.diff(places) > 0).all() and (places < len(kept) + len(places)).all(), _DAMAGED)
    require(
        (deleted.row_ids < table.next_row_id).all() and (deleted.column_ids < table.next_column_id).all(),
        _DAMAGED,
    )
    original = aligned(
        table, np.insert(kept, places - np.arange(len(places)), deleted.row_ids), deleted.column_ids
    )
    for part in (changed, deleted):
        taken = np.outer(part.rows_of(original.row_ids) >= 0, part.columns_of(original.column_ids) >= 0)
        cells = aligned(part, original.row_ids, original.column_ids) if part.n_rows else original
        original = with_cells_of(original, cells, taken, deleted.is_number)
    return replace(original, names=deleted.names, units=deleted.units, percent_ids=deleted.percent_ids)


def _integers(plain: dict[str, Any], key: str) -> Ints:
    values = plain.get(key, [])
    require(type(values) is list and all(type(n) is int and 0 <= n < 2**62 for n in values), _DAMAGED)
    return np.array(values, np.int64)


def _transposition(plain: Any) -> Transposition:
    require(type(plain) is dict and isinstance(plain.get("label"), str | None), _DAMAGED)
    return Transposition(plain.get("label"), plain.get("units") is True)
