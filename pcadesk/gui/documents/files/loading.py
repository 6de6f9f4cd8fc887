"""Reads a project file, with its Result if the saved model is sound."""

from dataclasses import dataclass
from pathlib import Path

from pcadesk.analysis.analyse import restore
from pcadesk.analysis.result import Result
from pcadesk.base.atomic import stamp_of
from pcadesk.base.errors import PcadeskError
from pcadesk.base.progress import Progress, part
from pcadesk.gui.app.fitting import precomputed
from pcadesk.project.archive.file import DamagedModel, load_project
from pcadesk.project.project import Project


@dataclass(frozen=True)
class Loaded:
    project: Project
    stamp: str  # of the file
    result: Result | None = None
    damage: str = ""  # what was wrong with the model, if anything


def load(path: Path, progress: Progress) -> Loaded:
    stamp = stamp_of(path)
    try:
        project, models = load_project(path, part(progress, 0, 0.6))
    except DamagedModel as damage:
        return Loaded(damage.project, stamp, damage=str(damage))
    if (model := models.get(project.current)) is None:
        return Loaded(project, stamp)
    try:
        return Loaded(
            project, stamp, precomputed(restore(project.table, project.recipe, model, part(progress, 0.6, 1)))
        )
    except PcadeskError:
        return Loaded(project, stamp, damage=str(DamagedModel(path, project)))
