"""Draws a Picture of the report, at the size that its format has room for."""

from pcadesk.base.progress import Progress, silent
from pcadesk.figure.frame import Box
from pcadesk.figure.panels import fitting_font
from pcadesk.report.document.blocks import FIGURE_FONT, Picture
from pcadesk.report.drawing.figure import draw_figure
from pcadesk.report.drawing.page import MM, Page

_MARGIN = 0.2  # in font sizes, so that no line is cut at the edge of an image


def draw_picture(
    page: Page, picture: Picture, box: Box, font: float = FIGURE_FONT, progress: Progress = silent
) -> None:
    """Without its title and caption, which the report has as text."""
    font = fitting_font(picture.figure, box.width / MM, box.height / MM, font)
    draw_figure(page, picture.drawn, box.inset(*[_MARGIN * font] * 4), font, progress)
