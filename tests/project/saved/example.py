"""A small simulated project that uses everything a project file can hold.

When the format gets a new version, run `python -m tests.project.saved.example` to add its file. The files of
earlier versions are never written again.
"""

import json
from dataclasses import replace
from pathlib import Path

import numpy as np

from pcadesk.analysis.analyse import analyse
from pcadesk.data.roles import Role
from pcadesk.formats.read import read_pasted
from pcadesk.prepare.treatments import parse_step
from pcadesk.project.archive.file import VERSION, save_project
from pcadesk.project.changes import assignments, editing

HERE = Path(__file__).parent


def _cells(count, seed, prefix):
    random = np.random.default_rng(seed)
    logs = random.normal(size=(count, 3)) @ np.random.default_rng(0).normal(size=(3, 8))
    values = np.exp(0.4 * logs + 0.05 * random.normal(size=(count, 8))).round(4).astype(str).astype(object)
    values[1, 2], values[2, 4], values[4, 0] = "", "<0.05", "n.a."
    rows = [
        [f"{prefix}{n + 1}", ("河", "=lake", "µ-sea")[n % 3], str(n % 5 + 0.5), *row]
        for n, row in enumerate(values)
    ]
    header = ["Sample", "Site", "Depth", "Ca", "Mg", "Na", "K", "Fe", "Mn", "Zn", "Cu"]
    return "\n".join(map("\t".join, [["Simulated waters"], header, ["", "", "m", *["mg/L"] * 8], *rows]))


def example_project():
    project = assignments.new_project(read_pasted(_cells(30, 1, "S")))
    for change in (
        assignments.set_role([2], Role.SUPPLEMENTARY),
        editing.delete_rows([6]),
        editing.set_cells([8], [5], "1.25"),
        assignments.exclude_rows([10, 20]),
        assignments.make_supplementary([11]),
    ):
        project = change(project)
    steps = tuple(map(parse_step, ["log:offset=3", "normalise:by=pqn"]))
    project = project.with_recipe(treatments=steps, scale="pareto", components=3, rotate="varimax")
    project = project.with_recipe(orientation=analyse(project.table, project.recipe).flipped("RC2"))
    project = project.with_settings(
        "overview_1", "scores", title="Waters", zoom=[0.1, 0.9, 0, 1], moved={"row 3": [0.05, 0.1]}
    )
    return replace(project, new_samples=(read_pasted(_cells(6, 2, "N")),))


if __name__ == "__main__":
    project, path = example_project(), HERE / f"format-{VERSION}.pcadesk"
    path.touch(exist_ok=False)
    result = analyse(project.table, project.recipe)
    save_project(path, project, {1: result.model})
    new = result.project(project.new_samples[0])
    numbers = {"scores": result.rotated_scores, "new_scores": new.rotated_scores, "new_q": new.q}
    path.with_suffix(".json").write_text(json.dumps({name: each.tolist() for name, each in numbers.items()}))
