"""The comparison of a project's analyses, for the workbook and the report."""

from pcadesk.analysis.analyse import analyse
from pcadesk.analysis.result import Result
from pcadesk.base.errors import PcadeskError
from pcadesk.base.progress import Progress, nth_part, part, silent
from pcadesk.data.table import Table
from pcadesk.project.project import Project
from pcadesk.recipe import Recipe
from pcadesk.results.comparison import Summary, comparison_table, summarise


def compared(project: Project, current: Result, progress: Progress = silent) -> Table:
    """The other analyses are fitted one at a time, and are not kept."""
    recipes, summaries = [analysis.recipe for analysis in project.analyses], []
    for done, recipe in enumerate(recipes):
        own = nth_part(progress, done, len(recipes))
        is_current = recipe is project.recipe
        summaries.append(summarise(current, own) if is_current else _summary(project.table, recipe, own))
    return comparison_table([analysis.name for analysis in project.analyses], recipes, summaries)


def _summary(table: Table, recipe: Recipe, progress: Progress) -> Summary:
    try:
        return summarise(analyse(table, recipe, part(progress, 0, 0.5)), part(progress, 0.5, 1))
    except PcadeskError as problem:
        return Summary(note=str(problem))
