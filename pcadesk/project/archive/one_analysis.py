"""Loads a project for work on one of its analyses."""

from collections.abc import Callable
from pathlib import Path

from pcadesk.analysis.model import Model
from pcadesk.base.progress import Progress, silent
from pcadesk.project.archive.file import DamagedModel, load_project
from pcadesk.project.project import Project


def load_for(
    path: str | Path, needed: Callable[[Project], int | None], progress: Progress = silent
) -> tuple[Project, dict[int, Model]]:
    """A damaged model stops the work only if it is that of the `needed` analysis."""
    try:
        return load_project(path, progress)
    except DamagedModel as damage:
        if needed(damage.project) in damage.damaged:
            raise
        return damage.project, damage.models
