"""Lays a Document out on A4 pages. Word's styles have the same measures, so its pages break alike."""

from dataclasses import replace
from itertools import accumulate

from pcadesk.base.progress import Progress, silent
from pcadesk.figure.frame import Box
from pcadesk.report.document import blocks
from pcadesk.report.drawing.fonts import width_of, wrapped
from pcadesk.report.drawing.page import MM, Page, drawing
from pcadesk.report.writers.columns import Columns, fitting, line_count

# In points.
A4 = (210 * MM, 297 * MM)
_SIDE = (210 - blocks.FIGURE_WIDTH) / 2 * MM
BODY = Box(_SIDE, 18 * MM, A4[0] - _SIDE, A4[1] - 20 * MM)
TITLE, HEADING, TEXT, CAPTION, SMALL = 20.0, 13.0, 10.0, 9.0, 8.5
LEADING = 1.35  # in font sizes
GAP = 8.0  # after a block
NARROW = 3.0  # between the parts of one
ABOVE_HEADING = 14.0
INDENT = 14.0
CELL_MARGIN = 1.0  # above and below
WHOLE_ROWS, FIRST_ROWS = 14, 4  # a short table is kept whole, and a long one begins with some rows
DPI = 300  # of the parts that are images

_LEAST, _MOST = 0.68, 1.3  # of a figure's own height
_SCALES = (1.0, 0.92, 0.84, 0.76, 1.1, 1.2)
_LITTLE_WASTE = 0.22
_SLACK = 16.0  # left free on a page, for a word processor whose lines break otherwise


def fitted_to_pages(document: blocks.Document) -> blocks.Document:
    """Figures give way or grow a little, so that no page ends with much room unused."""
    flows: list[Flow] = []
    with drawing():
        while len(flows) < len(_SCALES) and all(each.waste > _LITTLE_WASTE for each in flows):
            flows.append(Flow(document, _SCALES[len(flows)]))
    flow = min(flows, key=lambda each: each.waste)
    fitted = [
        replace(block, height=flow.places[at][1].height / MM) if isinstance(block, blocks.Picture) else block
        for at, block in enumerate(document.blocks)
    ]
    return replace(document, blocks=fitted)


class Flow:
    """Fills pages from the top down with all but the figures, for which it leaves room."""

    def __init__(self, document: blocks.Document, scale: float = 0, progress: Progress = silent) -> None:
        """With a `scale` it is a trial, whose figures start from so much of their height and adjust."""
        self.pages, self.places = [Page(*A4, DPI)], dict[int, tuple[Page, Box]]()  # by the block's position
        self.waste = 0.0  # the largest share of a page that is left empty
        self._y, self._scale, self._adjusts, self._blocks = BODY.top, scale, scale > 0, document.blocks
        self._write(document.title, TITLE, bold=True)
        self._write(document.subtitle, TEXT, "muted")
        self._y += GAP
        for at, block in enumerate(document.blocks):
            progress(at / len(document.blocks))
            self._add(at, block)
            self._y += NARROW if isinstance(block, blocks.Heading) else GAP
        self.waste = max(
            self.waste, 0.5 * (BODY.bottom - self._y) / BODY.height
        )  # the last page matters less

    def _add(self, at: int, block: blocks.Block) -> None:
        match block:
            case blocks.Heading(text):
                self._y += ABOVE_HEADING - GAP
                following = self._blocks[at + 1 : at + 2]
                self._need(LEADING * HEADING + NARROW + sum(map(self._least_height, following)))
                self._write(text, HEADING, "accent", bold=True)
            case blocks.Paragraph(text, muted):
                self._write(text, SMALL if muted else TEXT, "muted" if muted else "ink")
            case blocks.Bullets(items):
                self._bullets(items)
            case blocks.Facts():
                self._facts(Columns.of_facts(block, CAPTION, BODY.width))
            case blocks.PrintedTable():
                self._table(fitting(block, SMALL, BODY.width))
            case blocks.Picture():
                self._picture(at, block)

    def _least_height(self, block: blocks.Block) -> float:
        """How much of a block should not be parted from its beginning."""
        if isinstance(block, blocks.Picture):
            own = _LEAST * block.height * MM + _SLACK if self._adjusts else block.height * MM
            return own + _caption_height(block.label, block.caption)
        if not isinstance(block, blocks.PrintedTable):
            return 2 * LEADING * TEXT
        columns, is_whole = fitting(block, SMALL, BODY.width), len(block.rows) <= WHOLE_ROWS
        rows = [columns.header_lines, *columns.row_lines[: None if is_whole else FIRST_ROWS]]
        note = min(len(wrapped(block.note.partition("\n")[0], SMALL, BODY.width)), 3) * LEADING * SMALL
        height = sum(_row_height(row, columns.size) for row in rows) + (NARROW + note) * is_whole
        return height + _caption_height(block.label, block.title)

    def _need(self, height: float) -> bool:
        """Turns the page unless there is this much room, and tells whether it did."""
        turns = self._y + height > BODY.bottom and self._y > BODY.top + ABOVE_HEADING
        if turns:
            if self._adjusts:
                self._share_out(BODY.bottom - self._y - _SLACK)
            self.pages.append(Page(*A4, DPI))
            self._y = BODY.top
        return turns

    def _share_out(self, spare: float) -> None:
        """Among the figures of the page that is ending."""
        own = {at: box for at, (page, box) in self.places.items() if page is self.pages[-1]}
        total = sum(box.height for box in own.values())
        gained = min(max(spare, 0), (_MOST / max(self._scale, 1) - 1) * total)
        for at, box in own.items():
            self.places[at] = self.pages[-1], box.inset(bottom=-gained * box.height / total)
        self.waste = max(self.waste, (spare + _SLACK - gained) / BODY.height)

    def _take(self, height: float) -> float:
        """The top of a strip this high."""
        self._need(height)
        self._y += height
        return self._y - height

    def _text(self, x: float, y: float, text: str, size: float, colour: str, align: str, bold: bool) -> None:
        if not self._adjusts:
            self.pages[-1].text(x, y + LEADING * size / 2, text, size, colour, align, bold)

    def _write(
        self, text: str, size: float, colour: str = "ink", bold: bool = False, indent: float = 0
    ) -> None:
        for line in wrapped(text, size, BODY.width - indent, bold):
            self._text(BODY.left + indent, self._take(LEADING * size), line, size, colour, "left", bold)

    def _bullets(self, items: list[str]) -> None:
        for item in items:
            self._need(2 * LEADING * TEXT)
            self._text(BODY.left, self._y, "•", TEXT, "ink", "left", False)
            self._write(item, TEXT, indent=INDENT)
            self._y += NARROW
        self._y -= NARROW

    def _caption(self, label: str, text: str) -> None:
        self._text(BODY.left, self._y, label, CAPTION, "ink", "left", True)
        indent = _label_width(label)
        for line in _caption_lines(label, text):
            self._text(BODY.left + indent, self._take(LEADING * CAPTION), line, CAPTION, "ink", "left", False)
            indent = 0

    def _picture(self, at: int, picture: blocks.Picture) -> None:
        self._need(self._least_height(picture))
        room = BODY.bottom - self._y - _caption_height(picture.label, picture.caption) - _SLACK
        top = self._take(
            min(self._scale * picture.height * MM, room) if self._adjusts else picture.height * MM
        )
        self.places[at] = self.pages[-1], Box(BODY.left, top, BODY.right, self._y)
        self._y += NARROW
        self._caption(picture.label, picture.caption)

    def _facts(self, columns: Columns) -> None:
        for cells in columns.row_lines:
            self._row(columns, cells, [False, False], ["muted", "ink"], BODY.left - columns.padding)

    def _table(self, columns: Columns) -> None:
        table, count = columns.table, len(columns.widths)
        self._need(self._least_height(table))
        self._caption(table.label, table.title)
        self._y += NARROW
        self._header(columns)
        for row, cells in enumerate(columns.row_lines):
            remaining = columns.row_lines[row:] if row == len(table.rows) - 2 else [cells]
            if self._need(sum(_row_height(each, columns.size) for each in remaining)):
                self._header(columns)
            self._row(columns, cells, [(row, at) in table.bold for at in range(count)], ["ink"] * count)
        self._rule(columns, 1.0)
        self._y += NARROW
        for line in table.note.splitlines():
            self._write(line, SMALL, "muted")

    def _header(self, columns: Columns) -> None:
        height = line_count(columns.header_lines)
        cells = [[""] * (height - len(lines)) + lines for lines in columns.header_lines]
        self._rule(columns, 1.0)
        self._row(columns, cells, [True] * len(cells), ["ink"] * len(cells))
        self._rule(columns, 0.5)

    def _rule(self, columns: Columns, width: float) -> None:
        self.pages[-1].line([BODY.left, BODY.left + sum(columns.widths)], [self._y, self._y], "ink", width)
        self._y += width

    def _row(
        self,
        columns: Columns,
        cells: list[list[str]],
        bold: list[bool],
        colours: list[str],
        left: float = BODY.left,
    ) -> None:
        size, edges = columns.size, list(accumulate(columns.widths, initial=left))
        top = self._take(_row_height(cells, size)) + CELL_MARGIN
        for at, (lines, right) in enumerate(zip(cells, columns.table.numeric, strict=True)):
            start, stop = edges[at] + columns.padding + columns.indent(at), edges[at + 1] - columns.padding
            x, align = (stop, "right") if right else (start, "left")
            for number, line in enumerate(lines):
                self._text(x, top + number * LEADING * size, line, size, colours[at], align, bold[at])


def _row_height(cells: list[list[str]], size: float) -> float:
    return line_count(cells) * LEADING * size + 2 * CELL_MARGIN


def _label_width(label: str) -> float:
    return width_of(label, CAPTION, True) + 0.3 * CAPTION


def _caption_lines(label: str, text: str) -> list[str]:
    """The first stands beside the label."""
    text = " ".join(text.split())
    first = "".join(wrapped(text, CAPTION, BODY.width - _label_width(label))[:1])
    return [first, *wrapped(text[len(first) :], CAPTION, BODY.width)]


def _caption_height(label: str, text: str) -> float:
    return NARROW + len(_caption_lines(label, text)) * LEADING * CAPTION
