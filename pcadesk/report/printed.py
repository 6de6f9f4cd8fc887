"""A Document laid out on A4 pages, as PDF."""

import io
from itertools import accumulate

from pcadesk.base.progress import Progress, part
from pcadesk.figure.frame import Box
from pcadesk.report import blocks
from pcadesk.report.drawing.figure import draw_figure
from pcadesk.report.drawing.fonts import elided, width_of, wrapped
from pcadesk.report.drawing.page import MM, Page, drawing, write_pdf

_A4 = (210 * MM, 297 * MM)
_SIDE = (210 - blocks.FIGURE_WIDTH) / 2 * MM
_BODY = Box(_SIDE, 18 * MM, _A4[0] - _SIDE, _A4[1] - 20 * MM)
_DPI = 300  # of the parts that are images
_TEXT, _SMALL = 9.5, 8.2  # points
_LEADING = 1.42
_ROW = 12.4  # the height of a table's row
_PADDING = 6.0  # at each side of a cell


def printed(document: blocks.Document, progress: Progress) -> bytes:
    content = io.BytesIO()
    with drawing():
        flow = _Flow()
        flow.write(document.title, 19, bold=True)
        flow.write(document.subtitle, _TEXT, "muted")
        for number, block in enumerate(document.blocks):
            progress(0.5 * number / len(document.blocks))
            flow.add(block, document.blocks[number + 1 : number + 3])
        flow.number_pages(document.title)
        write_pdf(flow.pages, content, document.title, part(progress, 0.5, 1))
    return content.getvalue()


class _Flow:
    """Fills pages from the top down."""

    def __init__(self) -> None:
        self.pages = [Page(*_A4, _DPI)]
        self._y = _BODY.top

    def add(self, block: blocks.Block, following: list[blocks.Block]) -> None:
        match block:
            case blocks.Heading(text):
                # A sentence that only introduces a figure goes to the figure's page.
                introduces = [type(each) for each in following] == [blocks.Paragraph, blocks.Picture]
                self._heading(text, sum(map(_least_height, following if introduces else following[:1])))
            case blocks.Paragraph(text, muted):
                self.write(text, _SMALL if muted else _TEXT, "muted" if muted else "ink")
            case blocks.Bullets(items):
                self._hang([("•", item) for item in items], 12, gap=2.5)
            case blocks.Facts(pairs):
                self._hang(pairs, max(width_of(name, _TEXT) for name, _ in pairs) + 16, gap=1)
            case blocks.PrintedTable():
                self._grid(block)
            case blocks.Picture(figure, height):
                top = self._take(height * MM + 6) + 6
                draw_figure(
                    self.pages[-1], figure, Box(_BODY.left, top, _BODY.right, self._y), blocks.FIGURE_FONT
                )
        self._y += 7

    def write(
        self, text: str, size: float, colour: str = "ink", bold: bool = False, indent: float = 0
    ) -> None:
        for line in wrapped(text, size, _BODY.width - indent, bold):
            middle = self._take(_LEADING * size) + _LEADING * size / 2
            self.pages[-1].text(_BODY.left + indent, middle, line, size, colour, bold=bold)

    def number_pages(self, title: str) -> None:
        y = _BODY.bottom + 9 * MM
        for number, page in enumerate(self.pages, 1):
            page.text(_BODY.left, y, elided(title, 7.5, 0.8 * _BODY.width), 7.5, "muted")
            page.text(_BODY.right, y, f"{number} of {len(self.pages)}", 7.5, "muted", "right")

    def _need(self, height: float) -> bool:
        """Turns the page unless there is this much room, and tells whether it did."""
        turns = self._y + height > _BODY.bottom and self._y > _BODY.top
        if turns:
            self.pages.append(Page(*_A4, _DPI))
            self._y = _BODY.top
        return turns

    def _take(self, height: float) -> float:
        """The top of a strip this high."""
        self._need(height)
        self._y += height
        return self._y - height

    def _rule(self, colour: str, width: float, right: float = _BODY.right) -> None:
        self.pages[-1].line([_BODY.left, right], [self._y, self._y], colour, width)

    def _heading(self, text: str, kept_with: float) -> None:
        self._y += 11
        self._need(27 + kept_with)
        self.write(text, 12.5, "accent", bold=True)
        self._y += 1
        self._rule("faint", 0.6)

    def _hang(self, pairs: list[tuple[str, str]], indent: float, gap: float) -> None:
        for mark, text in pairs:
            self._need(2 * _LEADING * _TEXT)
            self.pages[-1].text(_BODY.left, self._y + _LEADING * _TEXT / 2, mark, _TEXT, "muted")
            self.write(text, _TEXT, indent=indent)
            self._y += gap

    def _grid(self, grid: blocks.PrintedTable) -> None:
        edges = list(accumulate(_column_widths(grid), initial=_BODY.left))
        self._need(_least_height(grid))
        self._y += 4
        self.write(grid.title, _TEXT, bold=True)
        for number, cells in enumerate(grid.rows):
            if self._need(_ROW) or number == 0:
                self._header(grid, edges)
            if number % 2:
                self.pages[-1].shapes(
                    [Box(edges[0], self._y, edges[-1], self._y + _ROW).corners], ["#f4f6f8"]
                )
            self._row(cells, grid.numeric, edges)
        self._rule("ink", 0.7, edges[-1])
        self._y += 3
        self.write(grid.note, _SMALL, "muted")

    def _header(self, grid: blocks.PrintedTable, edges: list[float]) -> None:
        self._y += 2
        self._rule("ink", 0.7, edges[-1])
        self._y += 1.5
        self._row(grid.header, grid.numeric, edges, bold=True)
        self._y += 1
        self._rule("muted", 0.5, edges[-1])
        self._y += 0.5

    def _row(self, cells: list[str], numeric: list[bool], edges: list[float], bold: bool = False) -> None:
        middle = self._take(_ROW) + _ROW / 2
        for cell, right, start, stop in zip(cells, numeric, edges, edges[1:], strict=False):
            room = stop - start - 2 * _PADDING + 0.01
            text = cell if right and not bold else elided(cell, _SMALL, room, bold)
            x = stop - _PADDING if right else start + _PADDING
            self.pages[-1].text(x, middle, text, _SMALL, align="right" if right else "left", bold=bold)


def _least_height(block: blocks.Block) -> float:
    """How much of a block should not be parted from its beginning. A short table is kept whole."""
    if isinstance(block, blocks.Picture):
        return block.height * MM + 6
    if isinstance(block, blocks.PrintedTable):
        return 52 + _ROW * (len(block.rows) + 1 if len(block.rows) <= 16 else 6)
    return 3 * _LEADING * _TEXT


def _column_widths(grid: blocks.PrintedTable) -> list[float]:
    """Numbers get the room that they need. If the page is too narrow, the widest texts give way."""
    widths = [
        2 * _PADDING + max(width_of(name, _SMALL, True), *(width_of(cell, _SMALL) for cell in cells))
        for name, *cells in zip(grid.header, *grid.rows, strict=True)
    ]
    texts = [column for column, numeric in enumerate(grid.numeric) if not numeric]
    room = _BODY.width - sum(width for width, numeric in zip(widths, grid.numeric, strict=True) if numeric)
    for done, column in enumerate(sorted(texts, key=widths.__getitem__)):
        widths[column] = min(widths[column], max(room / (len(texts) - done), 40))
        room -= widths[column]
    spare = min(max(room, 0) / len(widths), 22)
    return [width + spare for width in widths]
