"""`fit` beside scikit-learn, a refit after an edit, and the costly statistics."""

from dataclasses import replace
from functools import partial

import numpy as np
from sklearn.decomposition import PCA
from sklearn.preprocessing import StandardScaler

import pcadesk
from pcadesk.analysis.analyse import analyse
from pcadesk.project.editing import set_cells
from pcadesk.project.project import Project
from tests.benchmarks.data import generated
from tests.benchmarks.timing import best, difference, extra_memory, heading, line

SHAPES = [(1_000_000, 50), (100_000, 500), (1000, 20_000), (200, 20_000), (5000, 3000), (150, 4)]


def ours(values):
    return pcadesk.fit(values, components=min(10, values.shape[1]), convention="sklearn").scores


def theirs(values, solver):
    scaled = StandardScaler().fit_transform(values)
    return PCA(min(10, values.shape[1]), svd_solver=solver, random_state=0, copy=False).fit_transform(scaled)


def fits():
    heading("fit: standardised, 10 components, scores")
    for shape in SHAPES:
        _compare("{:,}×{:,}".format(*shape), generated(*shape), "auto", 200 if shape[0] < 200 else 5)
    _compare("5,000×3,000 of noise", generated(5000, 3000, factors=0), "full", 1)


def _compare(name, values, solver, repeats):
    own, peer = partial(ours, values), partial(theirs, values, solver)
    seconds, scores = best(own, repeats)
    line(name, seconds, memory=extra_memory(own))
    slower, others = best(peer, repeats)
    line(f"  scikit-learn ({solver})", slower, seconds, extra_memory(peer), difference(scores, others))


def edits():
    heading("Refit, given the last result")
    for rows in (10_000, 1_000_000):
        result = pcadesk.fit(generated(rows, 50), components=10)
        project = Project(result.table, result.recipe)
        changes = {
            "edit a cell": set_cells([rows // 2], [7], "1.5")(project),
            "exclude a row": replace(project, recipe=replace(result.recipe, excluded=np.array([rows // 2]))),
            "move the cut": project.with_recipe(components=4),
        }
        for name, changed in changes.items():
            refit = partial(analyse, changed.table, changed.recipe, previous=result)
            line(f"{rows:,}×50: {name}", best(refit, 5)[0])


def statistics():
    heading("Statistics, with the fit")
    values = generated(100_000, 50)
    values[np.random.default_rng(1).random(values.shape) < 0.05] = np.nan
    line("100,000×50, 5% missing", best(partial(pcadesk.fit, values), 3)[0])
    values = generated(20_000, 50)
    for name in ("parallel_analysis", "cross_validation", "adequacy", "bootstrap"):
        line(f"20,000×50: {name}", best(lambda name=name: getattr(pcadesk.fit(values), name)(), 3)[0])
