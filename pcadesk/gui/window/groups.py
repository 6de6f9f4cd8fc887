"""The commands of Analysis ▸ Groups and Clusters, and the automatic colour that stays with its column."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from pcadesk.analysis.result import Result
from pcadesk.base.options import Option
from pcadesk.base.progress import Progress
from pcadesk.base.translation import tr
from pcadesk.data.categorical import Categorical
from pcadesk.gui.app import edits
from pcadesk.gui.app.context import AppContext, Command
from pcadesk.gui.window.pages import Pages
from pcadesk.plots.groups.on_scores import ARROWS, TEST
from pcadesk.plots.heat_maps import ASSOCIATIONS
from pcadesk.plots.parts.groups import pinned_column, usual_group_column, with_pin
from pcadesk.project.changes.clusters import add_clusters
from pcadesk.project.panel import MAIN_PANEL
from pcadesk.project.project import Project
from pcadesk.results.groups.clusters import cluster_cells, clusters
from pcadesk.results.groups.columns import group_columns
from pcadesk.results.tables.table import view_name
from pcadesk.session.session import scene_of

T = TypeVar("T")
MENU = "test_groups compare_sets associations supplementary_arrows - find_clusters keep_clusters no_clusters"


def group_commands(pages: Pages) -> list[Command]:
    return [
        Command(
            "test_groups",
            tr("&Test the Groups"),
            partial(_show_on_scores, pages, TEST, "group_test"),
            _where(lambda result: TEST.applies(result.table, result.recipe)),
            tip=TEST.help,
        ),
        Command("compare_sets", tr("Compare Two &Sets"), partial(_show_differences, pages), _where(bool)),
        Command(
            "associations",
            tr("Components Against Sample &Information"),
            partial(_show_associations, pages),
            _where(ASSOCIATIONS.needs.is_met),
            tip=ASSOCIATIONS.help,
        ),
        Command(
            "supplementary_arrows",
            tr("Supplementary &Arrows"),
            partial(_show_on_scores, pages, ARROWS, "arrows"),
            _where(lambda result: ARROWS.applies(result.table, result.recipe)),
            tip=ARROWS.help,
        ),
        Command("find_clusters", tr("&Find Clusters"), partial(_find_clusters, pages), _where(bool)),
        Command("keep_clusters", tr("Make the Clusters a &Group"), _keep_clusters, _where(bool)),
        Command(
            "no_clusters",
            tr("&Remove the Clusters"),
            lambda context: context.apply(
                tr("Remove the Clusters"), lambda now: now.with_recipe(clusters=None)
            ),
            _where(lambda result: result.recipe.clusters is not None),
        ),
    ]


def _where(holds: Callable[[Result], bool]) -> Callable[[AppContext], bool]:
    return lambda context: bool((result := context.session.current) and result.has_scores and holds(result))


def _show_on_scores(pages: Pages, option: Option, table_id: str, context: AppContext) -> None:
    """The table of the same numbers then goes into the workbook and the report too."""

    def change(project: Project) -> Project:
        colour = project.panel(MAIN_PANEL).settings.get("scores", {}).get("colour")
        column = pinned_column(project)
        coloured = (
            colour if isinstance(colour, int) or column is None else int(project.table.column_ids[column])
        )
        own = {"column": coloured} if option is TEST and isinstance(coloured, int) else {}
        project = project.with_view(view_name(table_id), opened=True, **own).with_panel(MAIN_PANEL, plot=None)
        return project.with_settings(MAIN_PANEL, "scores", **{option.name: True})

    context.apply(option.label, change)
    pages.show_page("overview")


def _show_associations(pages: Pages, context: AppContext) -> None:
    context.session.adjust_view(lambda project: project.with_view(view_name("associations"), opened=True))
    pages.show_plot(ASSOCIATIONS.id)


def _show_differences(pages: Pages, context: AppContext) -> None:
    def change(project: Project) -> Project:
        project = project.with_view("tables", table="differences", sort_column=3, descending=None)  # by p
        return project.with_view(view_name("differences"), opened=True)

    context.session.adjust_view(change)
    pages.show_page("tables")


def _with_result(
    context: AppContext, work: Callable[[Result, Progress], T], done: Callable[[Result, T], object]
) -> None:
    if result := context.session.current:
        context.runner.run("clusters", tr("Clustering"), partial(work, result), partial(done, result))


def _find_clusters(pages: Pages, context: AppContext) -> None:
    analysis_id = context.session.project.current

    def show(result: Result, count: int) -> None:
        def change(project: Project) -> Project:
            return project.with_recipe(clusters=count).with_settings("clusters_1", "scores", colour="cluster")

        context.apply_in(analysis_id, tr("Find Clusters"), change)
        if context.session.project.current == analysis_id and context.session.project.recipe.clusters:
            pages.show_page("clusters")

    _with_result(context, lambda result, progress: clusters(result, progress=progress).suggested, show)


def _keep_clusters(context: AppContext) -> None:
    def write(result: Result, cells: Categorical) -> None:
        change = add_clusters(result.table.row_ids, cells)
        edits.apply(context, tr("Make the Clusters a Group"), change, copies=3 * result.table.n_rows)

    _with_result(context, lambda result, progress: cluster_cells(result), write)


def pin_automatic_colour(context: AppContext) -> None:
    """The first fit chooses the column. It is saved like a zoom, so that no later fit chooses another."""
    session, result = context.session, context.session.current
    if not (result and result.has_scores and group_columns(result.table, result.recipe)):
        return
    scene = scene_of(session, result)

    def pin(column: int | None) -> None:
        if column is not None:
            session.adjust_view(with_pin(int(result.table.column_ids[column])))

    if pinned_column(session.project) is None:
        context.runner.run("automatic_colour", tr("Scores"), lambda progress: usual_group_column(scene), pin)
