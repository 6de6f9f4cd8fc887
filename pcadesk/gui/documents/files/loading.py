"""What goes into a project file and comes out of it, besides the Project."""

import logging
from dataclasses import dataclass
from pathlib import Path

from pcadesk.analysis.analyse import restore
from pcadesk.analysis.model import Model
from pcadesk.analysis.result import Result
from pcadesk.base.errors import PcadeskError
from pcadesk.base.progress import Progress, part
from pcadesk.gui.app.fitting import ready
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
        project, model = load_project(path, part(progress, 0, 0.6))
    except DamagedModel as damage:
        return Loaded(damage.project, stamp, damage=str(damage))
    if model is None:
        return Loaded(project, stamp)
    try:
        return Loaded(
            project, stamp, ready(restore(project.table, project.recipe, model, part(progress, 0.6, 1)))
        )
    except PcadeskError:
        return Loaded(project, stamp, damage=str(DamagedModel(path, project)))


def model_of(result: Result | None) -> Model | None:
    """A model can be made again, and must never stand in the way of saving the work."""
    try:
        return result.model if result else None
    except Exception:
        logging.getLogger("pcadesk").exception("The project is saved without its model")
        return None


def stamp_of(path: Path) -> str:
    """Changes whenever the file does. Empty if there is none."""
    try:
        status = path.stat()
    except OSError:
        return ""
    return f"{status.st_size} {status.st_mtime_ns}"
