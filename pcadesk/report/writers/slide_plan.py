"""Divides a Document among slides of 16:9: a figure or a table on each, with the words that go with it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np

from pcadesk.figure.frame import Box
from pcadesk.report import blocks
from pcadesk.report.drawing.fonts import wrapped
from pcadesk.report.writers.columns import Columns, fitting, line_count

# In points.
SIZE = (960.0, 540.0)
TITLE_BOX, BODY = Box(48, 22, 912, 76), Box(48, 84, 912, 508)
LEAD, NOTE = 16.0, 12.0  # the sizes of the words above a figure or a table, and below it
LEADING, GAP, CELL_MARGIN, INDENT = 1.2, 0.6, 0.18, 1.1  # in font sizes

_TEXT_SIZES, _TABLE_SIZES = (22.0, 20.0, 18.0, 16.0), (18.0, 16.0, 14.0, 13.0, 12.0)
_MOST_LEAD, _MOST_NOTE = 72.0, 66.0  # heights; more than this gets a slide of its own


class Line(NamedTuple):
    """A paragraph."""

    text: str
    is_bullet: bool = False
    is_heading: bool = False


@dataclass
class Slide:
    title: str
    lines: list[Line] = field(default_factory=list)  # all that it holds, or what stands above the rest
    size: float = LEAD  # of those lines
    picture: blocks.Picture | None = None
    columns: Columns | None = None
    rows: range = range(0)  # those of the table that are on this slide
    note: list[Line] = field(default_factory=list)

    @property
    def box(self) -> Box:
        """What is left for its figure or table."""
        return BODY.inset(top=height_of(self.lines, self.size), bottom=height_of(self.note, NOTE))


def height_of(lines: list[Line], size: float) -> float:
    rooms = (0.98 * BODY.width - INDENT * size * line.is_bullet for line in lines)
    counts = [len(wrapped(line.text, size, room)) for line, room in zip(lines, rooms, strict=True)]
    return size * (LEADING * sum(counts) + GAP * len(counts))


def row_height(cells: list[list[str]], size: float) -> float:
    return size * (LEADING * line_count(cells) + 2 * CELL_MARGIN)


def planned(document: blocks.Document) -> list[Slide]:
    slides: list[Slide] = []
    heading, waiting = document.title, list[Line]()
    for block in [*document.blocks, blocks.Heading("")]:
        match block:
            case blocks.Heading(text):
                _end_section(slides, heading, waiting)
                heading, waiting = text, []
            case blocks.Paragraph(text):
                waiting.append(Line(text))
            case blocks.Bullets(items):
                waiting += [Line(item, is_bullet=True) for item in items]
            case _:
                if height_of(waiting, LEAD) > _MOST_LEAD:
                    slides, waiting = [*slides, *_text_slides(heading, waiting)], []
                slides += _shown(block, heading, waiting)
                waiting = []
    return slides


def _end_section(slides: list[Slide], heading: str, lines: list[Line]) -> None:
    """A few last words join the slide before them, where it has room."""
    last = slides[-1] if slides else None
    if last and lines and height_of(lines, LEAD) <= _MOST_LEAD + LEAD and not (last.picture or last.columns):
        joined = _text_slides(last.title, [*last.lines, Line(heading, is_heading=True), *lines])
        if len(joined) == 1:
            slides[-1] = joined[0]
            return
    slides += _text_slides(heading, lines)


def _text_slides(title: str, lines: list[Line]) -> list[Slide]:
    if len(lines) == 1 and len(sentences := re.split(r"(?<=[^.\s]{2}\.) (?=[A-Z])", lines[0].text)) > 2:
        lines = [Line(sentence, is_bullet=True) for sentence in sentences]  # nobody reads a wall of text
    for size in _TEXT_SIZES:
        if height_of(lines, size) <= BODY.height:
            return [Slide(title, lines, size)] if lines else []
    most = int(BODY.height / LEADING / size) - 2
    lines = [piece for line in lines for piece in _pieces(line, size, most)]
    parts = _divided([height_of([line], size) for line in lines], BODY.height)
    return _counted([Slide(title, lines[own.start : own.stop], size) for own in parts])


def _pieces(line: Line, size: float, most: int) -> list[Line]:
    """A paragraph that no slide can hold, as several of at most so many lines."""
    texts = wrapped(line.text, size, 0.9 * BODY.width)
    if len(texts) <= most:
        return [line]
    return [line._replace(text=" ".join(texts[at : at + most])) for at in range(0, len(texts), most)]


def _shown(block: blocks.Block, heading: str, lead: list[Line]) -> Iterator[Slide]:
    if isinstance(block, blocks.Picture):
        note = [Line(block.figure.caption)] if block.figure.caption else []
        yield Slide(block.figure.title, lead, picture=block, note=note)
    elif isinstance(block, blocks.Facts):
        yield from _table_slides(Slide(heading, lead), Columns.of_facts(block, 0, 0).table)
    elif isinstance(block, blocks.PrintedTable):
        note = [Line(text) for text in block.note.splitlines()]
        kept = len(note) if height_of(note, NOTE) <= _MOST_NOTE else 1
        title = block.title + " (continued)" * block.continues
        yield from _table_slides(Slide(title, lead, note=note[:kept]), block)
        yield from _text_slides(f"{block.title}: notes", note[kept:])


def _table_slides(slide: Slide, table: blocks.PrintedTable) -> list[Slide]:
    """In the largest font that needs no more slides than the smallest does."""
    plans = []
    for size in _TABLE_SIZES:
        columns = fitting(table, size, BODY.width)
        header = row_height(columns.header_lines, columns.size) * any(table.header)
        heights = [row_height(cells, columns.size) for cells in columns.row_lines]
        plans.append((columns, _divided(heights, slide.box.height - header - NOTE)))
    columns, parts = min(plans, key=lambda plan: len(plan[1]))
    return _counted([replace(slide, columns=columns, rows=rows) for rows in parts])


def _divided(heights: list[float], room: float) -> list[range]:
    """As few runs as fit in the room, and as even as they can be."""

    def runs(most: float) -> list[range]:
        starts, used = [0], 0.0
        for at, height in enumerate(heights):
            if used + height > most and at > starts[-1]:
                starts, used = [*starts, at], 0.0
            used += height
        return [range(start, stop) for start, stop in zip(starts, [*starts[1:], len(heights)], strict=True)]

    return min(map(runs, np.linspace(room / 2, room, 40).tolist()), key=len)


def _counted(slides: list[Slide]) -> list[Slide]:
    if len(slides) == 1:
        return slides
    return [replace(each, title=f"{each.title} ({at} of {len(slides)})") for at, each in enumerate(slides, 1)]
