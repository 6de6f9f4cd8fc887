"""An empty presentation of 16:9, with the report's fonts and layouts. Changing its master restyles it."""
# Nothing here is shown.

import copy
import re
from typing import Any

import pptx
from pptx.enum.shapes import PP_PLACEHOLDER
from pptx.enum.text import MSO_ANCHOR, MSO_AUTO_SIZE
from pptx.opc.constants import RELATIONSHIP_TYPE
from pptx.util import Pt

from pcadesk.figure.frame import Box
from pcadesk.report.writers.office import FONT, EastAsian, colour
from pcadesk.report.writers.slide_plan import BODY, SIZE, TITLE_BOX

FIRST, TEXT, TITLED = "Title Slide", "Title and Content", "Title Only"  # the names of the layouts
TITLE_SIZE = 28.0

_FOOT = BODY.bottom + 4, SIZE[1] - 8
_PLACES = {
    PP_PLACEHOLDER.TITLE: TITLE_BOX,
    PP_PLACEHOLDER.BODY: BODY,
    PP_PLACEHOLDER.DATE: Box(BODY.left, _FOOT[0], 240, _FOOT[1]),
    PP_PLACEHOLDER.FOOTER: Box(260, _FOOT[0], 700, _FOOT[1]),
    PP_PLACEHOLDER.SLIDE_NUMBER: Box(720, _FOOT[0], BODY.right, _FOOT[1]),
}


def place(shape: Any, box: Box) -> None:
    shape.left, shape.top, shape.width, shape.height = map(Pt, (box.left, box.top, box.width, box.height))


def blank_presentation(asian: EastAsian) -> Any:
    file: Any = pptx.Presentation()
    file.slide_width, file.slide_height = map(Pt, SIZE)
    file.element.sldSz.attrib.pop("type")  # which says 4:3
    for layout in [each for each in file.slide_layouts if each.name not in (FIRST, TEXT, TITLED, "Blank")]:
        file.slide_layouts.remove(layout)
    master = file.slide_master
    for shape in master.placeholders:
        place(shape, _PLACES[shape.placeholder_format.type])
        frame = shape.text_frame
        frame.margin_left = frame.margin_right = frame.margin_top = frame.margin_bottom = 0
        frame.auto_size = MSO_AUTO_SIZE.NONE
    _set_titles(master, file.slide_layouts.get_by_name(FIRST))
    _set_theme(master.part.part_related_by(RELATIONSHIP_TYPE.THEME), asian)
    return file


def _set_titles(master: Any, first: Any) -> None:
    (look,) = master.element.xpath("p:txStyles/p:titleStyle/a:lvl1pPr")
    look.set("algn", "l")
    master.element.xpath("//p:titleStyle//a:defRPr")[0].attrib.update(
        {"sz": f"{100 * TITLE_SIZE:.0f}", "b": "1"}
    )
    master.element.xpath("//p:titleStyle//a:schemeClr")[0].set("val", "accent1")
    title, subtitle = first.placeholders[0], first.placeholders[1]
    place(title, Box(BODY.left, 110, BODY.right, 285))
    place(subtitle, Box(BODY.left, 300, BODY.right, 380))
    title.text_frame.vertical_anchor = MSO_ANCHOR.BOTTOM
    subtitle.element.xpath(".//a:lvl1pPr")[0].set("algn", "l")
    subtitle.element.xpath(".//a:lvl1pPr/a:defRPr")[0].set("sz", "2000")
    title.element.xpath(".//a:lstStyle")[0].append(larger := copy.deepcopy(look))
    larger[-1].set("sz", "4000")


def _set_theme(theme: Any, asian: EastAsian) -> None:
    """python-pptx holds this part as bytes."""
    text = re.sub('<a:latin typeface="[^"]*"', f'<a:latin typeface="{FONT}"', theme.blob.decode())
    text = text.replace('<a:ea typeface=""', f'<a:ea typeface="{asian.font}"')
    theme._blob = re.sub(r'(<a:accent1>\s*<a:srgbClr val=")\w+', rf"\g<1>{colour('accent')}", text).encode()
