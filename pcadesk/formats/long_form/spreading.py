"""A table in long form, spread so that each variable has a column."""

from collections.abc import Iterator

import numpy as np

from pcadesk.base.translation import tr
from pcadesk.base.values import replace
from pcadesk.data.annotations import annotated
from pcadesk.data.categorical import Categorical, CellText
from pcadesk.data.edits.shape import take
from pcadesk.data.names import distinct_names
from pcadesk.data.table import Table
from pcadesk.formats.layout import words
from pcadesk.formats.limits import check_size
from pcadesk.formats.long_form.columns import (
    FIRST_ROWS,
    counts_rows,
    value_column,
    variable_columns,
)
from pcadesk.formats.long_form.keys import codes_of, first_rows, follows
from pcadesk.formats.long_form.splits import Split, crossed_split, cycling_split, repeats_early, split_by
from pcadesk.notices import Notice

_MOST_COLUMNS = 100  # of a long table


def spread(table: Table) -> Table:
    """Any other table stays as it is, and so does one whose orientation the user gave."""
    if not table.source or table.source.asked.transpose is not None or table.source.used.transpose:
        return table
    if not 3 <= table.n_columns <= _MOST_COLUMNS:
        return table
    if (cycling := cycling_split(table)) is not None:
        return _spread(table, table.n_columns - 1, cycling)
    if (crossed := crossed_split(table)) is not None:
        return _spread(table, 2, crossed)
    if (value := value_column(table)) is None:
        return table
    if table.n_rows > FIRST_ROWS and repeats_early(table, value):
        return table
    splits = (split_by(table, value, column, is_named) for column, is_named in variable_columns(table, value))
    split = next(filter(None, splits), None)
    return table if split is None else _spread(table, value, split)


def _spread(table: Table, value: int, split: Split) -> Table:
    """A column that is the same throughout a sample stays, and one that follows the variable annotates it."""
    assert table.source
    used = (value, split.variable_column, split.unit_column)
    others = {c: codes_of(table, c) for c in range(table.n_columns) if c not in used}
    facts = [c for c, codes in others.items() if codes.any() and follows(codes, split.variables)]
    kept = [c for c, codes in others.items() if c not in facts and follows(codes, split.samples)]
    wide, notices = _wide(table, value, split, kept)
    if dropped := [table.names[c] for c in others if c not in facts + kept and not counts_rows(table, c)]:
        notices.append(Notice("unused_columns", {"names": dropped, "count": len(dropped)}))
    source = replace(
        table.source,
        summary=tr("{summary} · long form", summary=table.source.summary),
        notices=(*table.source.notices, *notices),
    )
    wide = annotated(wide, take(table, first_rows(split.variables), np.array(facts, int)))
    return replace(wide, source=source)


def _wide(table: Table, value: int, split: Split, kept: list[int]) -> tuple[Table, list[Notice]]:
    sample_rows, variable_rows = first_rows(split.samples), first_rows(split.variables)
    check_size(len(sample_rows), len(variable_rows))
    heading, values = table.names[split.variable_column], table.numbers(value)
    # A list of the species that were seen has no rows for those that were not.
    lists_finds = words.heads_taxa(heading) and not np.any(values <= 0)
    block = np.full((len(sample_rows), len(variable_rows)), 0.0 if lists_finds else np.nan)
    block[split.samples, split.variables] = values
    names = [name or "(blank)" for name in table.texts(split.variable_column).take(variable_rows).tolist()]
    units = split.units.take(variable_rows).tolist() if split.units else [table.units[value]] * len(names)
    cells = (table.cells(column) for column in kept)
    stores = [c.take(sample_rows) if isinstance(c, Categorical) else c[sample_rows, None] for c in cells]
    wide = Table.of_stores(
        [*stores, block],
        list(distinct_names([*(table.names[column] for column in kept), *names])),
        [*(table.units[column] for column in kept), *units],
    )
    notices = [Notice("long_form", {"name": heading, "unspread": list(wide.names[: len(kept)])})]
    if lists_finds and block.size > len(values):
        notices.append(Notice("unlisted_zeros", {"name": heading}))
    return replace(wide, cell_text=dict(_cell_texts(table, value, split, len(kept)))), notices


def _cell_texts(table: Table, value: int, split: Split, first: int) -> Iterator[tuple[int, CellText]]:
    """Non-detects and marked numbers go with their values."""
    cell_text = table.cell_text_by_position(value)
    variables = split.variables[cell_text.row_ids]
    order = np.argsort(variables, kind="stable")
    for cells in np.split(order, np.flatnonzero(np.diff(variables[order])) + 1) if cell_text else ():
        own = cell_text.take(cells)
        yield first + int(variables[cells[0]]), own.moved(split.samples[own.row_ids])
