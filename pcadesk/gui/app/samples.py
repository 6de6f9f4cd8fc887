"""Whether the current analysis has samples, which a correlation or covariance matrix has not."""

from pcadesk.gui.app.context import AppContext, has_project, has_result


def has_samples(context: AppContext) -> bool:
    return has_project(context) and context.session.project.recipe.has_rows


def has_scores(context: AppContext) -> bool:
    return has_result(context) and has_samples(context)
