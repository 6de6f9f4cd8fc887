"""The report that a script asks for."""

import warnings
from pathlib import Path

from pcadesk.analysis.analyse import analyse, restore
from pcadesk.analysis.result import Result
from pcadesk.base.atomic import spare_inputs
from pcadesk.base.translation import tr
from pcadesk.plots.parts.plot import Scene
from pcadesk.project.archive.one_analysis import load_for
from pcadesk.project.archive.paths import source_paths
from pcadesk.project.project import Project
from pcadesk.project.report import saved_title, with_remaining_reason
from pcadesk.report.document.facts import file_name
from pcadesk.report.document.outline import named_parts
from pcadesk.report.font_notices import watching_fonts
from pcadesk.report.report import write_report


def write_for_script(
    source: Result | str | Path, path: str | Path, title: str, parts: list[str], reason: str
) -> None:
    project, result = project_and_result(source)
    spare_inputs(Path(path), *source_paths(project))
    scene = Scene(with_remaining_reason(project, reason), result)
    title = title or saved_title(project) or Path(file_name(project.table)).stem or tr("Untitled")
    with watching_fonts() as lacking:
        write_report(scene, title, path, parts=named_parts(scene, parts) if parts else None)
    for sentence in lacking.sentences:
        warnings.warn(sentence, stacklevel=3)


def project_and_result(source: Result | str | Path) -> tuple[Project, Result]:
    if isinstance(source, Result):
        return Project.of(source.table, source.recipe), source
    project, models = load_for(source, lambda saved: saved.current)
    table, recipe, model = project.table, project.recipe, models.get(project.current)
    return project, restore(table, recipe, model) if model else analyse(table, recipe)
