"""Fitted projects to write out."""

from functools import cache

from pcadesk.analysis.analyse import analyse
from pcadesk.base.assets import asset
from pcadesk.formats.read import read_table
from pcadesk.plots.parts.plot import Scene
from pcadesk.project.changes.assignments import new_project


def scene_of(project, **settings):
    project = project.with_recipe(**settings)
    return Scene(project, analyse(project.table, project.recipe))


@cache
def wine_scene():
    return scene_of(new_project(read_table(asset("samples", "wine.xlsx"))))
