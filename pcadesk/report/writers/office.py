"""What Word and PowerPoint files share: text that XML can hold, fonts, pictures and properties."""
# Nothing here is shown.

import io
import re
from datetime import UTC, datetime
from typing import Any, NamedTuple

import matplotlib
from docx.opc.constants import RELATIONSHIP_TYPE
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from PIL import Image

from pcadesk.base.progress import Progress
from pcadesk.figure.frame import Box
from pcadesk.figure.palette import LIGHT
from pcadesk.report.document.blocks import Document, Picture, language_tag, storable
from pcadesk.report.drawing.page import Page, drawing
from pcadesk.report.writers.pictures import draw_picture

FONT = "Arial"
SVG = "image/svg+xml"
_SVG_EXTENSION = (
    f"<a:extLst {nsdecls('a', 'r')}>"
    '<a:ext uri="{{96DAC541-7B7A-43D3-8B79-37D633B846F1}}">'
    '<asvg:svgBlip xmlns:asvg="http://schemas.microsoft.com/office/drawing/2016/SVG/main" '
    'r:embed="{relation}"/>'
    "</a:ext></a:extLst>"
)


class EastAsian(NamedTuple):
    font: str
    language: str


_CHINESE = EastAsian("Microsoft YaHei", "zh-CN")


def east_asian(document: Document) -> EastAsian:
    """The three languages draw the characters that they share differently."""
    if language_tag() == _CHINESE.language:
        return _CHINESE
    text = (
        " ".join(str(block) for block in document.blocks if not isinstance(block, Picture)) + document.title
    )
    if re.search("[\uac00-\ud7a3]", text):
        return EastAsian("Malgun Gothic", "ko-KR")
    if re.search("[\u3041-\u30fa]", text):
        return EastAsian("Yu Gothic", "ja-JP")
    return _CHINESE


def colour(name: str) -> str:
    """Six hexadecimal digits."""
    return LIGHT.colour(name).removeprefix("#").upper()


class Images(NamedTuple):
    """Of one figure. Office shows the vectors from version 2016 on, and an older program the pixels."""

    png: io.BytesIO
    svg: bytes


def images_of(picture: Picture, box: Box, font: float, dpi: int, progress: Progress) -> Images:
    """The SVG has its letters as outlines, since an office program ignores the fonts inside one."""
    png = io.BytesIO()
    with drawing(), matplotlib.rc_context({"svg.fonttype": "path"}):
        page = Page(box.width, box.height, dpi)
        draw_picture(page, picture, page.box, font, progress)
        Image.fromarray(page.pixels()).save(png, "PNG", dpi=(dpi, dpi))
        return Images(png, page.svg().encode())


def add_vectors(shape: Any, svg_part: Any, owner: Any) -> None:
    """Puts an SVG beside the PNG of a picture's element. `owner` is the part that holds the picture."""
    relation = owner.relate_to(svg_part, RELATIONSHIP_TYPE.IMAGE)
    shape.xpath(".//a:blip")[0].append(parse_xml(_SVG_EXTENSION.format(relation=relation)))


def describe(properties: Any, document: Document) -> None:
    """In place of those that the library's template came with."""
    properties.title, properties.created = storable(document.title), datetime.now(UTC)
    properties.modified, properties.language = properties.created, language_tag()
    properties.author = properties.last_modified_by = properties.comments = ""


def saved(file: Any) -> bytes:
    """Without the template's thumbnail, which file managers would show."""
    relations = file.part.package._rels if hasattr(file, "slides") else file.part.package.rels
    for key in [key for key, each in relations.items() if each.reltype.endswith("thumbnail")]:
        relations.pop(key)
    content = io.BytesIO()
    file.save(content)
    return content.getvalue()
