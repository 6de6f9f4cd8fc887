"""Transposing a Project: labels become names, and what was left out of the fit stays out."""

from dataclasses import replace

import numpy as np

from pcadesk.base.arrays import Ints, frozen
from pcadesk.base.errors import PcadeskError
from pcadesk.data.categorical import Categorical
from pcadesk.data.edits import shape
from pcadesk.data.edits.transpose import transpose, unit_column
from pcadesk.data.matching import same_names, same_rows
from pcadesk.data.roles import Role, Roles
from pcadesk.data.table import Column, Table
from pcadesk.project.edits import Edits, Transposition
from pcadesk.project.project import WINDOW_VIEW, Project


def transposed(project: Project) -> Project:
    """Group columns become excluded rows of text, and rows of text become group columns. Plot settings go,
    since they speak of the old rows and columns."""
    table, roles = project.table, project.recipe.roles
    label = next(iter(roles.columns(table, Role.LABEL).tolist()), None)
    units = (column := unit_column(table)) is not None and roles.of(table, column) is Role.IGNORED
    body = _body(table, label, units)
    new, edits = _with_edits(project, transpose(table, label, body), label, units)
    extra = np.isin(body, roles.columns(table, Role.SUPPLEMENTARY)) & table.is_number[body]
    out = ~extra & ~np.isin(body, roles.columns(table, Role.VARIABLE))
    recipe = replace(
        project.recipe,
        roles=_transposed_roles(project, new),
        excluded=frozen(new.row_ids[out]),
        supplementary=frozen(new.row_ids[extra]),
        components=None,
        orientation=None,
    )
    views = {view: settings for view, settings in project.views.items() if view == WINDOW_VIEW}
    return replace(project, table=new, recipe=recipe, views=views, edits=edits)


def transposed_like(fresh: Table, edits: Edits) -> Table:
    """A new reading of the source file, transposed as the Project's table has been."""
    for number, step in enumerate(edits.transpositions):
        label = fresh.names.index(step.label) if step.label in fresh.names else None
        if step.label is None and number == 0:
            fresh, label = _with_row_numbers(fresh, edits), 0
        fresh = transpose(fresh, label, _body(fresh, label, step.units))
    return fresh


def _with_row_numbers(fresh: Table, edits: Edits) -> Table:
    """Rows without labels were named by their number. Each keeps that name if the file has moved it."""
    old = edits.original
    if len(edits.transpositions) % 2:
        old = transpose(old, 0, _body(old, 0, units=True))
    rows, names = same_rows(fresh, old, same_names(fresh.names, old.names), None), old.texts(0).tolist()
    new_names = shape.distinct_names((f"Row {row + 1}" for row in np.flatnonzero(rows < 0)), names)
    labels = Categorical.of(names[row] if row >= 0 else next(new_names) for row in rows.tolist())
    return shape.add_columns(fresh, 0, [Column("Row", labels)])


def _body(table: Table, label: int | None, units: bool) -> Ints:
    """The columns that become rows."""
    heads = [label, unit_column(table) if units else None]
    return np.delete(np.arange(table.n_columns), [column for column in heads if column is not None])


def _with_edits(project: Project, new: Table, label: int | None, units: bool) -> tuple[Table, Edits]:
    """Transposes the original too, giving each of its rows and columns the id that it has in `new`."""
    table, edits, original = project.table, project.edits, project.edits.original
    place = -1 if label is None else int(original.columns_of(table.column_ids[label]))
    own_label = place if place >= 0 else None
    steps = (*edits.transpositions, Transposition(original.names[place] if place >= 0 else None, units))
    if original is table:
        return new, Edits(new, steps, edits.untracked)
    body = _body(original, own_label, units)
    try:
        own = transpose(original, own_label, body)
    except PcadeskError:  # it has no cells, or too many rows
        return new, Edits(new, steps, untracked=True)
    row_of_column = np.full(table.n_columns + 1, -1)
    row_of_column[_body(table, label, units)] = new.row_ids
    heads, columns = np.split(new.column_ids, [new.n_columns - table.n_rows])
    own_heads = np.append(heads, -1)[: own.n_columns - original.n_rows]
    own = shape.with_ids(
        own,
        row_of_column[table.columns_of(original.column_ids[body])],
        np.append(own_heads, np.append(columns, -1)[table.rows_of(original.row_ids)]),
        new,
    )
    new = replace(new, next_row_id=own.next_row_id, next_column_id=own.next_column_id)
    return new, Edits(own, steps, edits.untracked)


def _transposed_roles(project: Project, new: Table) -> Roles:
    table, recipe = project.table, project.recipe
    heads, body = np.split(new.column_ids, [new.n_columns - table.n_rows])
    return (
        Roles(dict(zip(heads.tolist(), (Role.LABEL, Role.IGNORED), strict=False)))
        .given(body[table.row_mask(recipe.excluded)], Role.IGNORED)
        .given(body[table.row_mask(recipe.supplementary)], Role.SUPPLEMENTARY)
        .given(body[~new.is_number[len(heads) :]], Role.GROUP)
    )
