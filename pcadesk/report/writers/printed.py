"""A Document as PDF."""

import io

from pcadesk.base.progress import Progress, part
from pcadesk.base.translation import tr_as
from pcadesk.figure.frame import Box
from pcadesk.report.document import blocks
from pcadesk.report.drawing.fonts import elided
from pcadesk.report.drawing.page import Page, drawing, write_pdf
from pcadesk.report.writers import a4
from pcadesk.report.writers.a4 import BODY
from pcadesk.report.writers.pagination import paginated
from pcadesk.report.writers.pictures import draw_picture
from pcadesk.report.writers.strips import Rule, Strip

_FOOTER = 26.0  # points below the body


def write(document: blocks.Document, progress: Progress) -> bytes:
    content, pages = io.BytesIO(), []
    with drawing():
        planned = paginated(document).pages
        for number, strips in enumerate(planned, 1):
            progress(0.5 * number / len(planned))
            pages.append(page := Page(*a4.SIZE, a4.DPI))
            _draw(page, strips)
            _draw_footer(page, document.title if number > 1 else "", number, len(planned))
        write_pdf(pages, content, document.title, part(progress, 0.5, 1))
    return content.getvalue()


def _draw(page: Page, strips: list[Strip]) -> None:
    bottom = BODY.top
    for strip in strips:
        top, bottom = bottom + strip.above, bottom + strip.above + strip.height
        if strip.picture:
            draw_picture(page, strip.picture, Box(BODY.left, top, BODY.right, bottom))
        for mark in strip.marks:
            if isinstance(mark, Rule):
                page.line([BODY.left, BODY.left + mark.length], [top + mark.y] * 2, "ink", mark.width)
            else:
                x, y = BODY.left + mark.x, top + mark.y + a4.LEADING * mark.size / 2
                page.text(x, y, mark.text, mark.size, mark.colour, mark.align, mark.bold)


def _draw_footer(page: Page, title: str, number: int, total: int) -> None:
    y, place = BODY.bottom + _FOOTER, tr_as("pages", "{number} of {total}", number=number, total=total)
    page.text(BODY.left, y, elided(title, a4.SMALL, 0.8 * BODY.width), a4.SMALL, "muted")
    page.text(BODY.right, y, place, a4.SMALL, "muted", "right")
