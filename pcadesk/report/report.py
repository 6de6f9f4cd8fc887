"""Writes a whole analysis as one file: a web page, PDF or a workbook."""

from pathlib import Path

from pcadesk.base.atomic import replacing
from pcadesk.base.progress import Progress, part, silent
from pcadesk.formats.writing.files import suffix_of
from pcadesk.formats.writing.xlsx import write_sheets
from pcadesk.plots.parts.plot import Scene
from pcadesk.report.contents import contents
from pcadesk.report.groups import with_selected_sets
from pcadesk.report.workbook import sheets

SUFFIXES = (".html", ".htm", ".pdf", ".xlsx")


def write_report(scene: Scene, name: str, path: str | Path, progress: Progress = silent) -> None:
    """In the format that the suffix names. `name` is the report's title."""
    suffix, gathering, writing = suffix_of(path, SUFFIXES), part(progress, 0, 0.3), part(progress, 0.3, 1)
    scene = with_selected_sets(scene)
    with replacing(path) as temporary:
        if suffix == ".xlsx":
            write_sheets(
                sheets(scene.project, scene.result, gathering), temporary, False, writing, rounded=True
            )
        elif suffix == ".pdf":
            from pcadesk.report.printed import printed

            temporary.write_bytes(printed(contents(scene, name, gathering), writing))
        else:
            from pcadesk.report.web_page import web_page

            temporary.write_bytes(web_page(contents(scene, name, gathering), writing))
