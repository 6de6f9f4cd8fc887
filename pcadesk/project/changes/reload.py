"""Putting a fresh reading of the source file under a Project, with its roles, plots and exclusions kept."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import TypeVar

import numpy as np

from pcadesk.base.arrays import Ints, Mask
from pcadesk.base.errors import PcadeskError
from pcadesk.base.words import counted, quoted
from pcadesk.data.edits import kinds, shape
from pcadesk.data.guessing.roles import guess_roles
from pcadesk.data.matching import same_names, same_rows
from pcadesk.data.roles import Role, Roles
from pcadesk.data.table import Table
from pcadesk.project.changes.editing import EDITS, NAMING, added_columns, positions, without_lost_rows
from pcadesk.project.project import Project

T = TypeVar("T")
_MOST_NAMED = 10


@dataclass(frozen=True, eq=False)
class Reloaded:
    project: Project
    unmatched: str  # names the old rows and columns that the file no longer has; "" if there are none


def reloaded(project: Project, fresh: Table) -> Reloaded:
    """Ids carry over, columns' by name and rows' by label, so every setting still means the same thing.
    Columns that the user added stay; typed changes to the file's own columns go."""
    old, recipe, own = project.table, project.recipe, added_columns(project)
    columns = same_names(fresh.names, old.names)
    columns[np.isin(columns, own)] = -1
    fresh = _with_measurements(project, fresh, columns)
    labels = np.flatnonzero(np.isin(columns, recipe.roles.columns(old, Role.LABEL)))
    rows = same_rows(fresh, old, columns, next(iter(labels.tolist()), None))
    table = shape.with_ids(
        fresh, np.append(old.row_ids, -1)[rows], np.append(old.column_ids, -1)[columns], old
    )
    roles = _roles(project, table, columns)
    for column in own.tolist():
        table = _with_own_column(table, old, column, rows)
    recipe = replace(without_lost_rows(recipe, table), roles=roles)
    after = replace(project, table=table, recipe=recipe, views=project.views if (columns >= 0).any() else {})
    after = after.with_view(EDITS, edited=None, added=old.column_ids[own].tolist() or None)
    return Reloaded(after, _unmatched(project, table))


def _with_measurements(project: Project, fresh: Table, columns: Ints) -> Table:
    """A variable that the reader takes for text is turned into numbers again, where it can be."""
    were_variables = np.isin(columns, project.recipe.roles.columns(project.table, Role.VARIABLE))
    decimal = (fresh.source and fresh.source.used.decimal) or "."
    for column in np.flatnonzero(were_variables & ~fresh.is_number).tolist():
        with suppress(PcadeskError):
            fresh = shape.replace_columns(fresh, {column: kinds.as_measurements(fresh, column, decimal)})
    return fresh


def _roles(project: Project, table: Table, columns: Ints) -> Roles:
    """The roles as they were. A column that is new, or whose role no longer suits it, gets a guessed one."""
    old, roles, guessed = project.table, project.recipe.roles, guess_roles(table)
    same = (columns >= 0) & (np.append(old.is_number, False)[columns] == table.is_number)
    for column in np.flatnonzero((columns >= 0) & ~same).tolist():
        same[column] = roles.of(old, columns[column]) in NAMING and kinds.could_name(table, column)
    kept = {*table.column_ids[same].tolist(), *old.column_ids[added_columns(project)].tolist()}
    return Roles(
        _merged(guessed.assigned, roles.assigned, kept), _merged(guessed.reasons, roles.reasons, kept)
    )


def _merged(guessed: Mapping[int, T], before: Mapping[int, T], kept: set[int]) -> dict[int, T]:
    new = {column: value for column, value in guessed.items() if column not in kept}
    return new | {column: value for column, value in before.items() if column in kept}


def _with_own_column(table: Table, old: Table, column: int, rows: Ints) -> Table:
    """Under its old id, after the column that it followed before."""
    earlier = positions(table.columns_of(old.column_ids[:column]))
    at = int(earlier[-1]) + 1 if len(earlier) else 0
    wider = shape.add_columns(table, at, [shape.looked_up(old, column, rows, table.row_ids)])
    return shape.with_ids(
        wider, wider.row_ids, np.insert(table.column_ids, at, old.column_ids[column]), table
    )


def _unmatched(project: Project, table: Table) -> str:
    old, recipe = project.table, project.recipe
    rows, places = table.rows_of(old.row_ids) < 0, table.columns_of(old.column_ids)
    variables = recipe.roles.columns(old, Role.VARIABLE)
    wordy = variables[~np.append(table.is_number, True)[places[variables]]]
    left_out = rows & (old.row_mask(recipe.excluded) | old.row_mask(recipe.supplementary))
    sentences = []
    if rows.any():
        sentences.append(f"{counted(int(rows.sum()), 'row')} could not be matched: {_named(project, rows)}.")
    if left_out.any():
        sentences.append(
            f"You had left {_named(project, left_out)} out of the fit. "
            "A row that the file now holds under another label is back in it."
        )
    for columns, fate in ((np.flatnonzero(places < 0), "could not be matched"), (wordy, "turned to text")):
        if len(columns):
            names = quoted([old.names[column] for column in columns.tolist()], most=_MOST_NAMED)
            sentences.append(f"{counted(len(columns), 'column')} {fate}: {names}.")
    return "\n\n".join(sentences)


def _named(project: Project, mask: Mask) -> str:
    rows = np.flatnonzero(mask)
    return quoted(project.recipe.roles.row_labels(project.table, rows[:_MOST_NAMED]), len(rows), _MOST_NAMED)
