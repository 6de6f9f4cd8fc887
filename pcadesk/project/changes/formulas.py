"""The changes that add a formula column, and that alter one."""

from pcadesk.data.edits import shape
from pcadesk.data.formulas import columns
from pcadesk.data.guessing.roles import guess_roles
from pcadesk.data.roles import Role
from pcadesk.prepare.starting import GENERAL, kind_of
from pcadesk.project.changes.editing import with_table
from pcadesk.project.project import Change, Project


def add_formula(name: str, formula: str) -> Change:
    """It joins the current fit, unless it is a total, or the variables are of one kind, as a spectrum is."""

    def change(project: Project) -> Project:
        table = columns.add_formula(project.table, name, formula)
        own, role = table.column_ids[-1:], guess_roles(table).of(table, table.n_columns - 1)
        joins = role is Role.VARIABLE and kind_of(project.table, project.recipe.roles) is GENERAL
        roles = {project.current: Role.VARIABLE if joins else Role.SUPPLEMENTARY}
        return with_table(project, table).with_analyses(
            lambda each: each.with_roles(each.recipe.roles.given(own, roles.get(each.id, Role.IGNORED)))
        )

    return change


def change_formula(column_id: int, name: str, formula: str) -> Change:
    """With no formula, the column keeps its numbers."""

    def change(project: Project) -> Project:
        table, column = project.table, int(project.table.columns_of(column_id))
        if column < 0:
            return project
        if formula != columns.formula_text(table, column):
            table = columns.change_formula(table, column, formula)
        return with_table(project, shape.rename_column(table, column, name, table.units[column]))

    return change
