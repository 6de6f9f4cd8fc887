"""Annotations: what a Table knows of its columns, such as a peak's m/z, a gene's symbol or a question."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from pcadesk.base.arrays import Ints
from pcadesk.data.categorical import Categorical
from pcadesk.data.edits import shape
from pcadesk.data.table import Column, Table

DESCRIPTION = "Description"  # the annotation that holds an SPSS variable label or a survey's question


def annotated(table: Table, facts: Table, columns: Ints | None = None) -> Table:
    """With each column of `facts` as one more annotation. It has a row for each of these columns, in order.

    By default they are the last columns, which leaves out the labels and groups before a block.
    """
    columns = np.arange(table.n_columns - facts.n_rows, table.n_columns) if columns is None else columns
    if not facts.n_columns or not facts.n_rows:
        return table
    rows = np.full(table.n_columns, -1)
    rows[columns] = np.arange(facts.n_rows)
    added = [shape.looked_up(facts, column, rows, table.column_ids) for column in range(facts.n_columns)]
    known = annotations_of(table)
    return replace(table, annotations=shape.add_columns(known, known.n_columns, added))


def described(table: Table, descriptions: Sequence[str]) -> Table:
    """With one description for each column, "" for a column that has none."""
    if not any(descriptions):
        return table
    return annotated(table, Table.of_stores([Categorical.of(descriptions)], [DESCRIPTION]))


def annotation_names(table: Table) -> tuple[str, ...]:
    return table.annotations.names if table.annotations else ()


def annotations_of(table: Table, columns: Ints | None = None) -> Table:
    """A row for each of these columns, or of all, and a column for each annotation. Unknowns are blank."""
    ids = table.column_ids if columns is None else table.column_ids[columns]
    known = table.annotations
    if known and np.array_equal(known.row_ids, ids):
        return replace(known, next_row_id=table.next_column_id)
    empty = replace(Table.of_stores([], []), row_ids=ids, next_row_id=table.next_column_id)
    return shape.add_columns(empty, 0, _columns(known, ids)) if known else empty


def _columns(annotations: Table, ids: Ints) -> list[Column]:
    rows = annotations.rows_of(ids)
    return [shape.looked_up(annotations, column, rows, ids) for column in range(annotations.n_columns)]


def annotation_lines(table: Table, column: int) -> list[str]:
    """What is known of one column, for a tooltip: `m/z: 301.14`."""
    known = table.annotations
    if not known or (row := int(known.rows_of(table.column_ids[column]))) < 0:
        return []
    texts = ((name, known.text(row, place)) for place, name in enumerate(known.names))
    return [text if name == DESCRIPTION else f"{name}: {text}" for name, text in texts if text]
