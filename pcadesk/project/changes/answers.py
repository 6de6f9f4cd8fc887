"""The change that gives columns of answers a scale, or takes it from them."""

import numpy as np
from numpy.typing import ArrayLike

from pcadesk.data.answers.scale import Scale, answers_in, is_scored, with_scales
from pcadesk.data.roles import Role
from pcadesk.data.table import Table
from pcadesk.project.changes.assignments import with_role_everywhere
from pcadesk.project.changes.editing import positions, with_table
from pcadesk.project.project import Change, Project


def set_scale(column_ids: ArrayLike, scale: Scale | None) -> Change:
    """Text that is scored joins the current analysis. None turns the scores back into words."""

    def change(project: Project) -> Project:
        before = project.table
        columns = [c for c in positions(before.columns_of(column_ids)).tolist() if _differs(before, c, scale)]
        table = with_scales(before, dict.fromkeys(columns, scale))
        project = with_table(project, table)
        if not (ids := table.column_ids[table.is_number & ~before.is_number].tolist()):
            return project
        project = with_role_everywhere(project, ids, Role.IGNORED)
        return project.with_recipe(roles=project.recipe.roles.given(ids, Role.VARIABLE))

    return change


def _differs(table: Table, column: int, scale: Scale | None) -> bool:
    if not scale:
        return is_scored(table, column)
    if not table.is_number[column] or table.value_labels_of(column) != scale.labels:
        return True
    read = scale.read("", answers_in(table, column)).with_row_ids(table.row_ids)
    is_same = np.array_equal(read.numbers, table.numbers(column), equal_nan=True)
    return not is_same or not read.cell_text.equals(table.cell_text_of(column))
