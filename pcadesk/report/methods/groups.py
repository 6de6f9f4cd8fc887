"""What the methods paragraph says of the tests and clusters in use."""

from pcadesk.base import phrases
from pcadesk.base.translation import tr
from pcadesk.base.words import sentences
from pcadesk.plots import PLOTS
from pcadesk.plots.parts.plot import Scene
from pcadesk.report.groups import shown_tests, uses, uses_clusters
from pcadesk.results.groups.clusters import clusters
from pcadesk.results.groups.group_test import BLINDED, GroupTest
from pcadesk.results.tables import TABLES

_DIFFERENCES = tr(
    "Two sets of samples were compared in each variable by Welch’s t-test on the observed, pre-treated "
    "values, or, after a removal, by a linear model that included what was removed. False discovery "
    "rates are Benjamini and Hochberg’s."
)
_ASSOCIATIONS = tr(
    "Each component was related to the sample information by linear models, with F tests and Benjamini and "
    "Hochberg’s false discovery rates."
)
_ARROWS = tr(
    "Supplementary measurements were regressed on the scores of the two plotted components, and tested with "
    "999 permutations, or by an F test for more than 2,000 samples."
)


def group_methods(scene: Scene) -> str:
    result = scene.result
    if not result.has_scores:
        return ""
    has_arrows = PLOTS["scores"].settings_in(scene.project)["arrows"] and TABLES["arrows"].applies(result)
    added = sentences(
        *map(_of_test, shown_tests(scene)),
        _DIFFERENCES * uses(scene, "differences"),
        _ASSOCIATIONS * uses(scene, "associations"),
        _ARROWS * (has_arrows or uses(scene, "arrows")),
        _of_clusters(scene),
    )
    alike = tr("In these tests and clusters, every sample counted alike.")
    return sentences(added, alike if added and result.leading.is_weighted else "")


def _of_test(test: GroupTest) -> str:
    allowed = tr(
        "The model included {names}, and samples were permuted within any batches or blocks.",
        names=test.allowance.names,
    )
    return sentences(
        _permanova(test),
        allowed * bool(test.allowance.columns),
        BLINDED * test.is_blinded,
        tr("Estimated values took no part.") * bool(len(test.allowance.result.fit.estimated)),
        tr("The p-values of pairs of groups were adjusted by Holm’s method.") * (len(test.levels) > 2),
        tr(
            "Dispersions were compared by an analysis of variance of the distances from the group centroids, "
            "corrected for the sizes of the groups."
        ),
    )


def _permanova(test: GroupTest) -> str:
    fields = {"name": test.name, "permutations": test.overall.permutations}
    if test.overall.exact:
        return tr(
            "The groups of “{name}” were compared by PERMANOVA of the Euclidean distances between the "
            "scaled samples, with all {permutations:,} permutations.",
            **fields,
        )
    return tr(
        "The groups of “{name}” were compared by PERMANOVA of the Euclidean distances between the "
        "scaled samples, with {permutations:,} permutations.",
        **fields,
    )


def _of_clusters(scene: Scene) -> str:
    if not uses_clusters(scene):
        return ""
    found, components = clusters(scene.result), phrases.components(scene.result.k)
    judged = tr("The clusters were judged against 99 simulated uniform clouds with the same spreads.")
    return sentences(
        tr(
            "The samples were clustered by Ward’s method on the scores of {components}.",
            components=components,
        ),
        tr(
            "The tree was cut into {count} clusters, with a mean silhouette of {silhouette:.2f}.",
            count=found.count,
            silhouette=found.silhouette,
        ),
        tr("No other count had a higher one.") * (found.count == found.suggested),
        found.approximation,
        "" if scene.result.fit.coded else judged,
        found.verdict,
    )
