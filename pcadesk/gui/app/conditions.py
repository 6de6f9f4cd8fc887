"""The conditions under which commands and tabs apply: what the current analysis has."""

from pcadesk.data.roles import Role
from pcadesk.gui.app.context import AppContext, has_project, has_result


def has_samples(context: AppContext) -> bool:
    return has_project(context) and context.session.project.recipe.has_rows


def has_scores(context: AppContext) -> bool:
    return has_result(context) and has_samples(context)


def has_categories(context: AppContext) -> bool:
    return has_project(context) and _uses(context, Role.CATEGORY)


def has_plain_samples(context: AppContext) -> bool:
    """With neither categories nor weights."""
    return has_samples(context) and not (_uses(context, Role.CATEGORY) or _uses(context, Role.WEIGHT))


def _uses(context: AppContext, role: Role) -> bool:
    project = context.session.project
    return project.recipe.roles.uses(project.table, role)


def has_clusters(context: AppContext) -> bool:
    return has_samples(context) and context.session.project.recipe.clusters is not None


def has_ranking(context: AppContext) -> bool:
    return has_samples(context) and context.session.project.recipe.composite is not None
