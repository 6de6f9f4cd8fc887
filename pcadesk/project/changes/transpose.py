"""Transposing a Project: labels become names, and what was left out of the fit stays out."""

from dataclasses import replace

import numpy as np

from pcadesk.base.arrays import frozen
from pcadesk.data.edits.transpose import transpose, unit_column
from pcadesk.data.roles import Role, Roles
from pcadesk.data.source import Source
from pcadesk.data.table import Table
from pcadesk.project.changes.editing import EDITS, added_columns, is_edited
from pcadesk.project.project import Project


def transposed(project: Project) -> Project:
    """Group columns become excluded rows of text, and rows of text become group columns. Plot settings go,
    since they speak of the old rows and columns."""
    table, roles = project.table, project.recipe.roles
    label = next(iter(roles.columns(table, Role.LABEL).tolist()), None)
    units = unit_column(table)
    heads = [label, units if units is not None and roles.of(table, units) is Role.IGNORED else None]
    body = np.delete(np.arange(table.n_columns), [column for column in heads if column is not None])
    turned = replace(transpose(table, label, body), source=_turned_source(table.source))
    extra = np.isin(body, roles.columns(table, Role.SUPPLEMENTARY)) & table.is_number[body]
    out = ~extra & ~np.isin(body, roles.columns(table, Role.VARIABLE))
    recipe = replace(
        project.recipe,
        roles=_turned_roles(project, turned),
        excluded=frozen(turned.row_ids[out]),
        supplementary=frozen(turned.row_ids[extra]),
        components=None,
        orientation=None,
    )
    edited = is_edited(project) or len(added_columns(project)) > 0
    return replace(project, table=turned, recipe=recipe, views={}).with_view(EDITS, edited=edited or None)


def _turned_roles(project: Project, turned: Table) -> Roles:
    table, recipe = project.table, project.recipe
    heads, body = np.split(turned.column_ids, [turned.n_columns - table.n_rows])
    return (
        Roles(dict(zip(heads.tolist(), (Role.LABEL, Role.IGNORED), strict=False)))
        .given(body[table.row_mask(recipe.excluded)], Role.IGNORED)
        .given(body[table.row_mask(recipe.supplementary)], Role.SUPPLEMENTARY)
        .given(body[~turned.is_number[len(heads) :]], Role.GROUP)
    )


def _turned_source(source: Source | None) -> Source | None:
    """So that a reload reads the file the way that the table now lies."""
    if source is None:
        return None
    turn = not source.used.transpose
    return replace(
        source, asked=replace(source.asked, transpose=turn), used=replace(source.used, transpose=turn)
    )
