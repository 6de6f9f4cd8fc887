"""Whether the open table holds pictures, and the tooltip that shows one."""

from base64 import b64encode
from io import BytesIO

from pcadesk.analysis.result import Result
from pcadesk.data.pixels import is_one_picture
from pcadesk.figure.picking import Hit
from pcadesk.gui.app.context import AppContext, has_project
from pcadesk.prepare.starting.pixels import pixel_grid
from pcadesk.results.pictures import sets
from pcadesk.results.pictures.shades import on_screen

_THUMBNAIL = 112  # pixels along the longer side


def has_one_picture(context: AppContext) -> bool:
    return has_project(context) and is_one_picture(context.session.project.table)


def has_pictures(context: AppContext) -> bool:
    session = context.session
    return session.is_open and pixel_grid(session.project.table, session.project.recipe) is not None


def thumbnail(result: Result | None, hit: Hit) -> str:
    """HTML for the picture of a row, or "" where the hit is none."""
    if result is None or hit.ids.kind != "rows" or not sets.has_pictures(result):
        return ""
    from PIL import Image, ImageOps

    pictures, png = sets.picture_set(result), BytesIO()
    picture = Image.fromarray(
        on_screen(pictures.original(int(result.table.rows_of(hit.id))), pictures.shades)
    )
    sampling = Image.Resampling.NEAREST if max(picture.size) < _THUMBNAIL else Image.Resampling.HAMMING
    ImageOps.contain(picture, (_THUMBNAIL, _THUMBNAIL), sampling).save(png, "PNG", compress_level=1)
    return f"<img src='data:image/png;base64,{b64encode(png.getvalue()).decode()}'><br>"
