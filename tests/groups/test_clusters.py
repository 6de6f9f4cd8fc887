"""Ward's clusters: against R and SciPy, with ties, approximated, and never tested as known groups."""

import json

import numpy as np
import pytest
from scipy.cluster.hierarchy import linkage

import pcadesk
from pcadesk import PcadeskError
from pcadesk.analysis.analyse import analyse
from pcadesk.project.archive.file import save_project
from pcadesk.project.changes import editing
from pcadesk.project.changes.assignments import new_project
from pcadesk.project.changes.clusters import add_clusters
from pcadesk.project.changes.reload import reloaded
from pcadesk.project.project import Project
from pcadesk.results.groups.clusters import cluster_cells
from pcadesk.statistics.clusters import ward
from tests.groups.made import EXPECTED, fitted, frame
from tests.places import case

RANDOM = np.random.default_rng(5)


def test_the_tree_its_cuts_and_their_silhouettes_are_rs():
    result = pcadesk.fit(frame("wine"), components=3)
    for count, expected in EXPECTED["cuts"].items():
        found = pcadesk.clusters(result, int(count))
        assert found.labels.tolist() == expected["labels"]
        assert found.silhouette == pytest.approx(expected["silhouette"])
    found = pcadesk.clusters(result)
    assert found.heights == pytest.approx(EXPECTED["heights"])
    assert (found.count, found.is_separated) == (3, True)
    assert found.marks[0].startswith("High in “proline”")


def test_a_further_case():
    expected = json.loads((case("boston") / "expected.json").read_text())["clustering"]
    result = pcadesk.fit(frame("boston").to_numpy(), components=expected["k"])
    for count, cut in expected["cuts"].items():
        found = pcadesk.clusters(result, int(count))
        assert found.labels.tolist() == cut["ward"]["labels"]
        assert found.silhouette == pytest.approx(cut["ward"]["mean_silhouette"])


@pytest.mark.parametrize(
    "points",
    [
        RANDOM.standard_normal((1500, 2)),
        RANDOM.standard_normal((600, 12)),
        RANDOM.standard_normal((40, 3))[RANDOM.integers(40, size=500)],
        RANDOM.standard_normal((900, 6)) + 1e7 * RANDOM.integers(3, size=(900, 1)),
        np.linspace(1, 2, 200)[:, None] ** 4,
        RANDOM.standard_normal((2, 1)),
    ],
    ids=["by the k-d tree", "by products", "duplicates", "far apart", "a chain", "two"],
)
def test_heights_are_scipys(points):
    expected = linkage(points, "ward")[:, 2]
    assert ward.ward(points).heights == pytest.approx(expected, rel=1e-6)
    assert ward.ward(points * 1e200).heights == pytest.approx(expected * 1e200, rel=1e-6)


def test_with_ties_each_merge_is_one_of_the_cheapest(monkeypatch):
    monkeypatch.setattr(ward, "_LEAST_TREE_QUERIES", 20)
    points = RANDOM.integers(5, size=(150, 3)).astype(float)
    tree, clusters = ward.ward(points), {at: [at] for at in range(150)}
    for node, ((first, second), height) in enumerate(zip(tree.children, tree.heights, strict=True), 150):
        centres = np.array([points[own].mean(axis=0) for own in clusters.values()])
        inverse = np.array([1 / len(own) for own in clusters.values()])
        costs = ((centres[:, None] - centres) ** 2).sum(axis=2) / np.add.outer(inverse, inverse)
        np.fill_diagonal(costs, np.inf)
        own = costs[list(clusters).index(first), list(clusters).index(second)]
        assert (own, height**2 / 2) == pytest.approx((costs.min(), costs.min()))
        clusters[node] = clusters.pop(first) + clusters.pop(second)


def test_many_rows_are_approximated_and_a_small_remote_cluster_survives():
    truth = np.repeat([0, 1, 2], [15_000, 10_000, 12])
    values = RANDOM.standard_normal((len(truth), 3)) + np.array([[0, 0, 0], [14, 0, 0], [0, 90, 0]])[truth]
    found = pcadesk.clusters(pcadesk.fit(values, scale="center", components=3), 3)
    assert np.array_equal(found.labels, truth)
    assert "approximate" in found.approximation


def test_one_cloud_is_not_called_clustered_and_rows_outside_the_fit_have_no_cluster():
    found = pcadesk.clusters(fitted(RANDOM.standard_normal((80, 5)), components=2, exclude=[0]))
    assert "no sign of real clustering" in found.sentence
    assert found.labels[:2].tolist() == [-1, 0]
    with pytest.raises(PcadeskError, match="at most 3 clusters"):
        pcadesk.clusters(fitted(np.eye(3)[[0, 1, 2, 2, 2]], components=2), 4)


def test_clusters_are_not_tested_even_as_a_renamed_column_of_a_saved_project(tmp_path):
    result = fitted(RANDOM.standard_normal((40, 4)), components=2, clusters=2)
    labels, column_id = pcadesk.clusters(result).labels, result.table.next_column_id
    assert np.isnan(pcadesk.differences(result, labels == 0).p).all()
    project = add_clusters(result.table.row_ids, cluster_cells(result))(
        Project.of(result.table, result.recipe)
    )
    pcadesk.write_table(project.table, tmp_path / "exported.csv")
    project = editing.rename_column(column_id, "Type")(project)
    project = editing.set_cells(np.flatnonzero(labels == 0), [column_id], "Responders")(project)
    project = project.with_recipe(components=1, clusters=None)
    save_project(tmp_path / "saved.pcadesk", project, {})
    exported = pcadesk.fit(pcadesk.read_table(tmp_path / "exported.csv"))
    for again in (analyse(project.table, project.recipe), pcadesk.load(tmp_path / "saved.pcadesk"), exported):
        with pytest.raises(PcadeskError, match="Clusters are not tested"):
            pcadesk.group_test(again, 0)
        assert np.isnan(pcadesk.differences(again, labels == 0).p).all()
        assert np.isnan(pcadesk.associations(again).p).all()
        assert np.isnan(pcadesk.categories(again)[0].v_test).all()
        assert "separates" not in " ".join(pcadesk.sentences(again))


def test_a_column_of_clusters_outlives_a_reload_and_excuses_no_outlier(tmp_path):
    values = np.random.default_rng(1).standard_normal((100, 4))
    values[:10] += 30
    np.savetxt(tmp_path / "lots.csv", values, delimiter=",", header="Iron,Zinc,Lead,Tin", comments="")
    project = new_project(pcadesk.read_table(tmp_path / "lots.csv")).with_recipe(components=2, clusters=2)
    result = analyse(project.table, project.recipe)
    project = add_clusters(result.table.row_ids, cluster_cells(result))(project)
    project = reloaded(project, pcadesk.read_table(tmp_path / "lots.csv")).project
    assert project.table.cluster_ids == {4}
    assert analyse(project.table, project.recipe).outliers[:10].all()


def finds_a_gap_among_sites(seed, habitats=None):
    random = np.random.default_rng(seed)
    optima, widths = random.uniform(-0.2, 1.2, 40), random.uniform(0.1, 0.3, 40)
    places = random.random(120)
    if habitats:
        places = np.linspace(0.1, 0.9, habitats)[random.integers(0, habitats, 120)] + (places - 0.5) / 8
    counts = random.poisson(20 * np.exp(-0.5 * ((places[:, None] - optima) / widths) ** 2))
    return (
        pcadesk.clusters(pcadesk.fit(counts * 1.0, treat=["hellinger"], scale="center")).evidence().gaps.any()
    )


def test_sites_along_a_gradient_seldom_seem_clustered_but_separate_habitats_do():
    assert sum(map(finds_a_gap_among_sites, range(8))) <= 2
    assert all(finds_a_gap_among_sites(seed, habitats=3) for seed in range(3))
