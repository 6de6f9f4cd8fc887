"""Transposing a Project: labels become names, and what was left out of the fit stays out."""

import re
from dataclasses import replace

import numpy as np

from pcadesk.base.arrays import Ints, frozen
from pcadesk.base.errors import PcadeskError
from pcadesk.data.categorical import Categorical
from pcadesk.data.edits import shape
from pcadesk.data.edits.transpose import transpose, unit_column
from pcadesk.data.matching import same_names, same_rows
from pcadesk.data.names import distinct_names
from pcadesk.data.roles import Role, Roles
from pcadesk.data.table import Column, Table
from pcadesk.project.analysis import Analysis
from pcadesk.project.changes.assignments import restarted
from pcadesk.project.edits import Edits, Transposition
from pcadesk.project.project import Project
from pcadesk.recipe import Recipe

_PLACE = re.compile(r"^Row \d+( \(\d+\))?$| \(\d+\)$")  # the part of a name that Transpose made up


def transposed(project: Project) -> Project:
    """Group columns become excluded rows of text, and rows of text become group columns. Plot settings go,
    since they speak of the old rows and columns."""
    table, roles = project.table, project.recipe.roles
    label = next(iter(roles.columns(table, Role.LABEL).tolist()), None)
    units = (column := unit_column(table)) is not None and roles.of(table, column) is Role.IGNORED
    body = _body(table, label, units)
    new, edits = _with_edits(project, transpose(table, label, body), label, units)
    after = project.unstyled().with_analyses(lambda each: _transposed_analysis(each, table, new, body))
    return restarted(project, replace(after, table=new, edits=edits))


def _transposed_analysis(analysis: Analysis, table: Table, new: Table, body: Ints) -> Analysis:
    roles = analysis.recipe.roles
    extra = np.isin(body, roles.columns(table, Role.SUPPLEMENTARY)) & table.is_number[body]
    out = ~extra & ~np.isin(body, roles.columns(table, Role.VARIABLE))
    recipe = replace(
        analysis.recipe,
        roles=_transposed_roles(analysis.recipe, table, new),
        excluded=frozen(new.row_ids[out]),
        supplementary=frozen(new.row_ids[extra]),
        components=None,
        orientation=None,
    )
    return replace(analysis, recipe=recipe, subset=None)


def transposed_like(fresh: Table, edits: Edits) -> Table:
    """A new reading of the source file, transposed as the Project's table has been."""
    for number, step in enumerate(edits.transpositions):
        label = fresh.names.index(step.label) if step.label in fresh.names else None
        if number == 0:
            fresh, label = _with_old_names(fresh, label, edits), label or 0
        fresh = transpose(fresh, label, _body(fresh, label, step.units))
    return fresh


def _with_old_names(fresh: Table, label: int | None, edits: Edits) -> Table:
    """With each row's label as Transpose made it before. A row whose label is absent or repeats was named
    by its place, “Row 7” or “a (2)”, and must keep that name when the file moves it."""
    old = edits.original
    if len(edits.transpositions) % 2:
        old = transpose(old, 0, _body(old, 0, units=True))
    if label is None:
        fresh, label = shape.add_columns(fresh, 0, [Column("", Categorical.of([""] * fresh.n_rows))]), 0
    names, labels = old.texts(0).tolist(), [text.strip() for text in fresh.texts(label).tolist()]
    known = set(labels)
    old_labels = [name if name in known else _PLACE.sub("", name) for name in names]
    columns = same_names(fresh.names, old.names)
    columns[columns == 0], columns[label] = -1, 0
    rows = same_rows(
        _relabelled(fresh, label, labels), _relabelled(old, 0, old_labels), columns, label
    ).tolist()
    kept = {
        row: names[place] for row, place in enumerate(rows) if place >= 0 and old_labels[place] == labels[row]
    }
    wanted = (text or f"Row {row + 1}" for row, text in enumerate(labels) if row not in kept)
    new_names = distinct_names(wanted, names)
    return _relabelled(fresh, label, [kept.get(row) or next(new_names) for row in range(fresh.n_rows)])


def _relabelled(table: Table, column: int, labels: list[str]) -> Table:
    return shape.replace_columns(table, {column: Column(table.names[column], Categorical.of(labels))})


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


def _transposed_roles(recipe: Recipe, table: Table, new: Table) -> Roles:
    heads, body = np.split(new.column_ids, [new.n_columns - table.n_rows])
    return (
        Roles(dict(zip(heads.tolist(), (Role.LABEL, Role.IGNORED), strict=False)))
        .given(body[table.row_mask(recipe.excluded)], Role.IGNORED)
        .given(body[table.row_mask(recipe.supplementary)], Role.SUPPLEMENTARY)
        .given(body[~new.is_number[len(heads) :]], Role.GROUP)
    )
