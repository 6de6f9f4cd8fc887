"""A Document as PDF."""

import io

from pcadesk.base.progress import Progress, part
from pcadesk.base.translation import tr_as
from pcadesk.figure.panels import fitting_font
from pcadesk.report.document import blocks
from pcadesk.report.drawing.figure import draw_figure
from pcadesk.report.drawing.fonts import elided
from pcadesk.report.drawing.page import MM, Page, drawing, write_pdf
from pcadesk.report.writers.flow import BODY, SMALL, Flow, fitted_to_pages


def write(document: blocks.Document, progress: Progress) -> bytes:
    content, document = io.BytesIO(), fitted_to_pages(document)
    with drawing():
        flow = Flow(document, progress=part(progress, 0, 0.1))
        for at, block in enumerate(document.blocks):
            progress(0.1 + 0.4 * at / len(document.blocks))
            if isinstance(block, blocks.Picture):
                page, box = flow.places[at]
                font = fitting_font(block.figure, box.width / MM, box.height / MM, blocks.FIGURE_FONT)
                draw_figure(page, block.drawn, box, font)
        _number(flow.pages, document.title)
        write_pdf(flow.pages, content, document.title, part(progress, 0.5, 1))
    return content.getvalue()


def _number(pages: list[Page], title: str) -> None:
    y = BODY.bottom + 9 * MM
    for number, page in enumerate(pages, 1):
        if number > 1:
            page.text(BODY.left, y, elided(title, SMALL, 0.8 * BODY.width), SMALL, "muted")
        place = tr_as("pages", "{number} of {total}", number=number, total=len(pages))
        page.text(BODY.right, y, place, SMALL, "muted", "right")
