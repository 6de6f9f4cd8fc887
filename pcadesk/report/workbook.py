"""The sheets of the workbook that holds a whole analysis."""

from pcadesk.analysis.result import Result
from pcadesk.base.errors import PcadeskError
from pcadesk.base.progress import Progress, part
from pcadesk.base.translation import keyword, keyword_as, tr
from pcadesk.base.words import sentences
from pcadesk.data.table import Table
from pcadesk.plots.parts.plot import Scene
from pcadesk.project.project import Project
from pcadesk.report.document.comparison import compared
from pcadesk.report.document.exclusions import reasons_in_words
from pcadesk.report.document.facts import facts, own_rows
from pcadesk.report.methods.groups import group_methods
from pcadesk.report.methods.paragraph import methods
from pcadesk.report.verdict_sheet import TITLE as VERDICTS
from pcadesk.report.verdict_sheet import class_sheet
from pcadesk.results import comparison
from pcadesk.results.tables import TABLES
from pcadesk.results.tables.table import saved_view
from pcadesk.results.verdicts import outside_rows, usual_limits

_FIRST = (
    "scores",
    "eigenvalues",
    "eigenvectors",
    "loadings",
    "rotated",
    "component_correlations",
    "diagnostics",
)


def sheets(project: Project, result: Result, progress: Progress) -> dict[str, Table]:
    keys = [key for key in dict.fromkeys([*_FIRST, *TABLES]) if _wanted(key, project, result)]
    found, index = dict[str, Table](), dict[str, str]()
    for done, key in enumerate(keys):
        title, share = (
            TABLES[key].heading(result),
            part(progress, done / len(keys) / 2, (done + 1) / len(keys) / 2),
        )
        found[title], index[title] = _sheet(key, project, result, share)
    if sheet := class_sheet(project, result, part(progress, 0.5, 0.5)):
        found[VERDICTS], index[VERDICTS] = sheet.table, sheet.caption
    if len(project.analyses) > 1:
        found[comparison.TITLE] = compared(project, result, part(progress, 0.5, 1))
        index[comparison.TITLE] = comparison.HELP
    if result.has_scores:
        found[keyword("Limits")] = _limits(result)
    return found | {keyword("Method"): _method(project, result, index)}


def _wanted(key: str, project: Project, result: Result) -> bool:
    kind = TABLES[key]
    if kind.in_workbook == "even if empty":  # not shown
        return kind.is_possible(result)
    return kind.in_workbook != "never" and kind.is_exported(result, saved_view(project.views, key))


def _sheet(key: str, project: Project, result: Result, progress: Progress) -> tuple[Table, str]:
    progress(0)
    try:
        table, caption = TABLES[key].make(result, saved_view(project.views, key), progress)
    except PcadeskError as reason:
        return Table.of({keyword("Not computed"): [str(reason)]}), TABLES[key].help
    return table, sentences(TABLES[key].help, caption)


def _limits(result: Result) -> Table:
    kinds = [
        keyword("Fitted rows, 95%"),
        keyword("Fitted rows, 99%"),
        keyword("Fitted rows, adjusted for their number"),
    ]
    limits = usual_limits(result)
    expected = [each.expected if each.t2 or each.q else None for each in limits]
    if outside_rows(result).any():
        level = 100 * result.outside.level
        kinds.append(keyword("Rows outside the fit: {level:.10g}% of good ones pass both", level=level))
        limits, expected = [*limits, result.outside.outlier_limits()], [*expected, None]
    t2, q = [each.t2 for each in limits], [each.q for each in limits]
    return Table.of(
        {keyword("Limit"): kinds, "T²": t2, "Q": q, keyword("Rows expected beyond each"): expected}
    )


def _method(project: Project, result: Result, index: dict[str, str]) -> Table:
    rows = [
        (tr("Methods"), sentences(methods(result, own_rows(project)), group_methods(Scene(project, result)))),
        *facts(project, result),
    ]
    rows += reasons_in_words(project, result)
    rows += [(tr("Notice"), str(notice)) for notice in result.notices]
    rows += [(keyword("Sheet “{title}”", title=title), words) for title, words in index.items()]
    return Table.of(
        {
            keyword_as("in a list of facts", "Item"): [item for item, _ in rows],
            keyword("Description"): [words for _, words in rows],
        }
    )
