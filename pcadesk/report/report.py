"""Writes a whole analysis as one file: a report in any of its formats, or a workbook."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from pcadesk.base.atomic import replacing
from pcadesk.base.progress import Progress, part, silent
from pcadesk.base.translation import shown
from pcadesk.formats.writing.files import suffix_of
from pcadesk.formats.writing.xlsx import write_sheets
from pcadesk.plots.parts.plot import Scene
from pcadesk.project.report import Part
from pcadesk.report.document.contents import contents
from pcadesk.report.groups import with_selected_sets
from pcadesk.report.workbook import sheets
from pcadesk.results.tables.building import translated

SUFFIXES = (".docx", ".pptx", ".pdf", ".html", ".htm", ".xlsx")


def write_report(
    scene: Scene,
    name: str,
    path: str | Path,
    progress: Progress = silent,
    parts: Sequence[Part] | None = None,
    as_shown: bool = False,
) -> None:
    """In the format that the suffix names. `name` is its title, and `parts` replace the project's outline.

    A workbook's headings are English, for scripts to read, unless they are wanted `as_shown` in the window.
    """
    suffix, gathering, writing = suffix_of(path, SUFFIXES), part(progress, 0, 0.3), part(progress, 0.3, 1)
    scene = with_selected_sets(scene)
    with replacing(path) as temporary:
        if suffix == ".xlsx":
            tables = sheets(scene.project, scene.result, gathering)
            tables = {shown(title): translated(own) for title, own in tables.items()} if as_shown else tables
            write_sheets(tables, temporary, False, writing, rounded=True)
        else:
            temporary.write_bytes(_writer(suffix)(contents(scene, name, gathering, parts), writing))


def _writer(suffix: str) -> Any:
    """Each is imported only when it is wanted, with its library."""
    match suffix:
        case ".docx":
            from pcadesk.report.writers.word import write
        case ".pptx":
            from pcadesk.report.writers.slides import write
        case ".pdf":
            from pcadesk.report.writers.printed import write
        case _:
            from pcadesk.report.writers.web_page import write
    return write
