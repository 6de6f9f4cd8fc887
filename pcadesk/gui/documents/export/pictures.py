"""Saves a compressed picture as an image."""

from pathlib import Path

from pcadesk.base.progress import Progress
from pcadesk.base.translation import tr, tr_as
from pcadesk.gui.app.context import AppContext, Command
from pcadesk.gui.app.pictures import has_one_picture
from pcadesk.gui.documents.choosing import FileKind, choose_output
from pcadesk.gui.documents.export.current import export_scene
from pcadesk.plots.parts.plot import Scene
from pcadesk.report.picture_file import write_picture
from pcadesk.results.pictures.compression import compression

_KINDS = (FileKind("png", "PNG", ".png"), FileKind("tif", "TIFF", ".tif"), FileKind("jpg", "JPEG", ".jpg"))


def _export(context: AppContext) -> None:
    def chosen(path: Path, kind: FileKind) -> None:
        def write(scene: Scene, progress: Progress) -> None:
            write_picture(compression(scene.result, scene.result.k, progress), path)

        export_scene(context, path, write)

    choose_output(context, tr("Save as Image"), tr_as("in the name of a file", "compressed"), _KINDS, chosen)


COMMAND = Command(
    "export_picture", tr("Compressed &Picture…"), _export, has_one_picture, tip=tr("At its full size")
)
