"""What Word and PowerPoint files share: text that XML can hold, fonts, pictures and properties."""
# Nothing here is shown.

import io
import re
from datetime import UTC, datetime
from typing import Any, NamedTuple

from pcadesk.base.progress import Progress
from pcadesk.figure.palette import LIGHT
from pcadesk.figure.panels import fitting_font
from pcadesk.report.document.blocks import Document, Picture, language_tag, storable
from pcadesk.report.figure_file import Paper, render

FONT = "Arial"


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


def picture_file(
    picture: Picture, width: float, height: float, font: float, dpi: int, progress: Progress
) -> io.BytesIO:
    """A PNG of this size in millimetres, which every version of both programs shows."""
    font = fitting_font(picture.figure, width, height, font)
    return io.BytesIO(render(picture.drawn, ".png", Paper(width, height, font, dpi, False), progress))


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
