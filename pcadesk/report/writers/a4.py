"""The measures of a report on A4, in points. Word's styles and the PDF share them, so both break alike."""

from pcadesk.figure.frame import Box
from pcadesk.report.document.blocks import FIGURE_WIDTH
from pcadesk.report.drawing.page import MM

SIZE = (210 * MM, 297 * MM)
_SIDE = (210 - FIGURE_WIDTH) / 2 * MM
BODY = Box(_SIDE, 18 * MM, SIZE[0] - _SIDE, SIZE[1] - 20 * MM)
TITLE, HEADING, TEXT, CAPTION, SMALL = 20.0, 13.0, 10.0, 9.0, 8.5  # font sizes
LEADING = 1.35  # in font sizes

# Where two spaces meet, the larger one counts.
NARROW = 3.0  # between the parts of a block
GAP = 9.0  # after text
WIDE = 15.0  # after a figure or a table, and above a heading

INDENT = 14.0  # of a list
CELL_MARGINS = (1.75, 1.0, 2.5, 3.25)  # above and below; a report has the one that fills its pages best
FEWEST_ROWS = 5  # of a table, on either side of a page break
DPI = 300  # of the parts that are images
