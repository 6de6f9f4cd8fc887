"""Turning a table, so that its rows become columns. Nothing is lost, and turning it again brings it back."""

from dataclasses import replace

import numpy as np

from pcadesk.base.arrays import Floats, Ints
from pcadesk.base.errors import PcadeskError
from pcadesk.data.categorical import Categorical, CellText
from pcadesk.data.edits import kinds
from pcadesk.data.edits.shape import add_columns, copy_block, distinct_names, replace_columns, with_ids
from pcadesk.data.parsing.numbers import holds_numbers, parse_number
from pcadesk.data.table import Column, Table, number_text

MOST_COLUMNS = 200_000
UNIT = "Unit"  # the column that holds the units of a turned table


def transpose(table: Table, label: int | None, body: Ints) -> Table:
    """The `body` columns as rows, under the names in the `label` column. Each old row gives one of the last
    columns, in order. All ids are new, so that no setting of an old row or column falls on another."""
    if table.n_rows > MOST_COLUMNS:
        raise PcadeskError(
            f"Transposing would make {table.n_rows:,} columns, and the limit is {MOST_COLUMNS:,}."
        )
    if not table.n_rows or not len(body):
        raise PcadeskError("There are no cells to transpose.")
    values, remarks = _turned_cells(table, body)
    turned = Table.of_stores([values], _names(table, label), _units(table, body))
    by_column = {row: _remarks(texts) for row, texts in remarks.items()}
    turned = replace(turned, cell_text=by_column, source=table.source)
    turned = with_ids(turned, np.full(turned.n_rows, -1), np.full(turned.n_columns, -1), table)
    wordy = [row for row, own in by_column.items() if not holds_numbers(values[:, row], own.texts)]
    turned = replace_columns(turned, {column: kinds.as_text(turned, column) for column in wordy})
    return add_columns(turned, 0, _headings(table, body))


def unit_column(table: Table) -> int | None:
    """The column in which an earlier turn left the units."""
    column = table.names.index(UNIT) if UNIT in table.names else None
    return None if column is None or table.is_number[column] else column


def _turned_cells(table: Table, body: Ints) -> tuple[Floats, dict[int, dict[int, str]]]:
    """The numbers, turned, and for each old row its texts by new row."""
    numeric = table.is_number[body]
    values = np.full((len(body), table.n_rows), np.nan)
    values[numeric] = copy_block(table, body[numeric]).T
    texts: dict[int, dict[int, str]] = {}
    for place, column in enumerate(body.tolist()):
        remarks = table.cell_text_of(column)
        if numeric[place] and not remarks:
            continue
        rows = table.rows_of(remarks.row_ids).tolist() if remarks else range(table.n_rows)
        for row, text in zip(rows, (remarks.texts if remarks else table.texts(column)).tolist(), strict=True):
            number = parse_number(text)
            if number is not None and number_text(number) == text:
                values[place, row] = number
            elif text:
                texts.setdefault(row, {})[place] = text
    return values, texts


def _remarks(texts: dict[int, str]) -> CellText:
    return kinds.cell_text_from(np.array(list(texts)), Categorical.of(texts.values()))


def _names(table: Table, label: int | None) -> list[str]:
    labels = [""] * table.n_rows if label is None else table.texts(label).tolist()
    return list(distinct_names(text.strip() or f"Row {row}" for row, text in enumerate(labels, 1)))


def _units(table: Table, body: Ints) -> list[str]:
    column = unit_column(table)
    return [] if column is None or column in body else table.texts(column).tolist()


def _headings(table: Table, body: Ints) -> list[Column]:
    names = [table.names[column] for column in body.tolist()]
    units = [table.units[column] for column in body.tolist()]
    headings = [Column("Name", Categorical.of(names))]
    if any(units):
        headings.append(Column(UNIT, Categorical.of(units)))
    return headings
