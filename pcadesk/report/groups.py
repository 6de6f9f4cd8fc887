"""What the report, the methods paragraph and the script say of the tests and clusters in use."""

from contextlib import suppress
from dataclasses import replace

from pcadesk.base.errors import PcadeskError
from pcadesk.base.words import counted, sentences
from pcadesk.plots import PLOTS
from pcadesk.plots.groups.on_scores import shown_test
from pcadesk.plots.parts.plot import Scene
from pcadesk.results.groups.clusters import clusters
from pcadesk.results.groups.columns import column_of
from pcadesk.results.groups.group_test import BLINDED, GroupTest
from pcadesk.results.tables import TABLES
from pcadesk.results.tables.groups import tested
from pcadesk.results.tables.table import saved_view, view_name

_DIFFERENCES = (
    "Two sets of samples were compared in each variable by Welch’s t-test on the observed, pre-treated "
    "values, or, after a removal, by a linear model that included what was removed. False discovery "
    "rates are Benjamini and Hochberg’s."
)
_ASSOCIATIONS = (
    "Each component was related to the sample information by linear models, with F tests and Benjamini and "
    "Hochberg’s false discovery rates."
)
_ARROWS = (
    "Supplementary measurements were regressed on the scores of the two plotted components, and tested with "
    "999 permutations, or by an F test for more than 2,000 samples."
)


def with_selected_sets(scene: Scene) -> Scene:
    """So that the exported table of two sets is the one that the window shows."""
    view = view_name("differences")
    views = {
        **scene.project.views,
        view: {**scene.project.views.get(view, {}), "rows": scene.rows, "versus": scene.compared},
    }
    return replace(scene, project=replace(scene.project, views=views))


def with_group_methods(paragraph: str, scene: Scene) -> str:
    if not scene.result.has_scores:
        return paragraph
    has_arrows = PLOTS["scores"].settings_in(scene.project)["arrows"] and TABLES["arrows"].applies(
        scene.result
    )
    added = sentences(
        *map(_of_test, shown_tests(scene)),
        _DIFFERENCES * _uses(scene, "differences"),
        _ASSOCIATIONS * _uses(scene, "associations"),
        _ARROWS * (has_arrows or _uses(scene, "arrows")),
        _of_clusters(scene),
    )
    is_weighted = bool(added) and scene.result.leading.is_weighted
    return sentences(
        paragraph, added, "In these tests and clusters, every sample counted alike." * is_weighted
    )


def script_lines(scene: Scene) -> list[str]:
    """Statements that repeat the tests and the clusters in use, from the script's `result`."""
    if not scene.result.has_scores:
        return []
    names, lines = scene.result.table.names, []
    for test in shown_tests(scene):
        blocks = [f"within={names[column]!r}" for column in [test.allowance.within] if column is not None]
        arguments = ", ".join(["result", repr(test.name), *blocks, f"permutations={test.asked}"])
        lines += [f"test = pcadesk.group_test({arguments})", "print(test.sentence)"]
    for name in ("differences", "associations", "arrows"):
        if _uses(scene, name):
            lines.append(f"{name} = pcadesk.result_table({', '.join(_arguments(scene, name))})")
    return lines + ["clusters = pcadesk.clusters(result)", "print(clusters.sentence)"] * _uses_clusters(scene)


def _arguments(scene: Scene, name: str) -> list[str]:
    kind, table = TABLES[name], scene.result.table
    settings, given = kind.settings(saved_view(scene.project.views, name)), {}
    for option in kind.options:
        value = settings[option.name]
        if option.kind == "column" and value not in option.choices:
            value = None if (column := column_of(table, value)) is None else table.names[column]
        if value not in (None, option.default) and (
            not option.offered or value in option.offered(scene.result, settings)
        ):
            given[option.name] = value
    if kind.follows_selection and given.get("column", "selection") == "selection" and len(scene.rows):
        given |= {
            "rows": table.rows_of(scene.rows).tolist(),
            "versus": table.rows_of(scene.compared).tolist(),
        }
    return ["result", repr(name), *(f"{key}={value!r}" for key, value in given.items())]


def shown_tests(scene: Scene) -> list[GroupTest]:
    """Those of the scores plot and of the table. One that is refused was not made."""
    settings, found = PLOTS["scores"].settings_in(scene.project), []
    with suppress(PcadeskError):
        found += [shown_test(scene, settings)] if settings["test"] else []
    with suppress(PcadeskError):
        options = TABLES["group_test"].settings(saved_view(scene.project.views, "group_test"))
        found += (
            [tested(scene.result, **options, progress=scene.progress)] if _uses(scene, "group_test") else []
        )
    return list(dict.fromkeys(found))


def _uses(scene: Scene, name: str) -> bool:
    """Whether a table of that id was opened, or a panel shows a plot of that id."""
    is_plotted = any(panel.plot == name for panel in scene.project.panels.values())
    return is_plotted or TABLES[name].is_exported(scene.result, saved_view(scene.project.views, name))


def _uses_clusters(scene: Scene) -> bool:
    """A count was chosen, or the clusters of the suggested one are in a plot."""
    colour = PLOTS["scores"].settings_in(scene.project)["colour"]
    is_plotted = any(panel.plot == "dendrogram" for panel in scene.project.panels.values())
    return bool(scene.result.recipe.clusters) or colour == "cluster" or is_plotted


def _of_test(test: GroupTest) -> str:
    overall, result = test.overall, test.allowance.result
    count = f"{'all ' * overall.exact}{overall.permutations:,} permutations"
    allowed = (
        f"The model included {test.allowance.names}, and samples were permuted within any batches or blocks."
    )
    return sentences(
        f"The groups of “{test.name}” were compared by PERMANOVA of the Euclidean distances between the "
        f"scaled samples, with {count}.",
        allowed * bool(test.allowance.columns),
        BLINDED * test.is_blinded,
        "Estimated values took no part." * bool(len(result.fit.estimated)),
        "The p-values of pairs of groups were adjusted by Holm’s method." * (len(test.levels) > 2),
        "Dispersions were compared by an analysis of variance of the distances from the group centroids, "
        "corrected for the sizes of the groups.",
    )


def _of_clusters(scene: Scene) -> str:
    if not _uses_clusters(scene):
        return ""
    found, components = clusters(scene.result), counted(scene.result.k, "component")
    cut = f"The tree was cut into {found.count} clusters, with a mean silhouette of {found.silhouette:.2f}."
    return sentences(
        f"The samples were clustered by Ward’s method on the scores of {components}.",
        cut,
        "No other count had a higher one." * (found.count == found.suggested),
        found.approximation,
        "The clusters were judged against 99 simulated uniform clouds with the same spreads."
        * (not scene.result.fit.coded),
        found.verdict,
    )
