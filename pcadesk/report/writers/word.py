"""A Document as a Word file, with real headings, numbered captions and tables that can be edited."""
# Nothing here is shown.

import re
from typing import Any

from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.opc.part import Part
from docx.shared import Pt, RGBColor
from docx.table import _Cell

from pcadesk.base.progress import Progress, nth_part
from pcadesk.figure.frame import Box
from pcadesk.report.document import blocks
from pcadesk.report.document.blocks import storable
from pcadesk.report.drawing.page import drawing
from pcadesk.report.writers import a4, office
from pcadesk.report.writers.columns import Columns, fitting
from pcadesk.report.writers.pagination import paginated
from pcadesk.report.writers.strips import holds_next_row
from pcadesk.report.writers.word_styles import add_field, blank_document, element

_TWIPS = 20  # in a point
_EIGHTHS = 8  # likewise, for the width of a rule
# Between Latin names it needs a space, or Writer takes the whole list for one word, and breaks that anywhere.
_CHINESE_COMMA = re.compile("(?<=[!-~])、(?=[!-~])")


def write(document: blocks.Document, progress: Progress) -> bytes:
    file, count = blank_document(document.title, office.east_asian(document)), len(document.blocks)
    office.describe(file.core_properties, document)
    file.add_paragraph(storable(document.title), "Title")
    file.add_paragraph(storable(document.subtitle), "Subtitle")
    with drawing():
        layout = paginated(document)
    heights, divided, margin = layout.figure_heights, layout.divided_tables, layout.cell_margin
    for at, block in enumerate(document.blocks):
        progress(at / count)
        match block:
            case blocks.Heading(text):
                file.add_paragraph(storable(text), "Heading 1")
            case blocks.Paragraph(text, muted):
                _end_with(file.add_paragraph(storable(text), "Table Note" if muted else "Normal"), a4.GAP)
            case blocks.Bullets(items) if items:
                _end_with([file.add_paragraph(storable(item), "List Bullet") for item in items][-1], a4.GAP)
            case blocks.Facts():
                _add_facts(file, Columns.of_facts(block, a4.CAPTION, a4.BODY.width), margin)
            case blocks.PrintedTable():
                _add_table(file, fitting(block, a4.SMALL, a4.BODY.width), margin, at not in divided)
            case blocks.Picture():
                _add_picture(file, block, heights[at], nth_part(progress, at, count))
    return office.saved(file)


def _end_with(paragraph: Any, space: float) -> None:
    """Its style is left to say so, where it does."""
    if paragraph.style.paragraph_format.space_after != Pt(space):
        paragraph.paragraph_format.space_after = Pt(space)


def _add_picture(file: Any, picture: blocks.Picture, height: float, progress: Progress) -> None:
    box, package = Box(0, 0, a4.BODY.width, height), file.part.package
    png, svg = office.images_of(picture, box, blocks.FIGURE_FONT, a4.DPI, progress)
    shape = file.add_paragraph(style="Figure").add_run().add_picture(png, Pt(box.width), Pt(box.height))
    shape._inline.attrib.update(dict.fromkeys(("distL", "distR"), "0"))  # or Writer shifts it into the margin
    shape._inline.docPr.set("descr", storable(picture.caption))
    vectors = Part(package.next_partname("/word/media/figure%d.svg"), office.SVG, svg, package)
    office.add_vectors(shape._inline, vectors, file.part)
    _add_caption(file, picture, r"SEQ Figure \* ARABIC", picture.caption)


def _add_caption(file: Any, block: blocks.Picture | blocks.PrintedTable, counter: str, text: str) -> Any:
    """Its number is a field, which Word keeps with the `counter`."""
    before, _, after = block.label.partition(str(block.number))
    caption = file.add_paragraph(style="Caption")
    caption.add_run(before).bold = True
    add_field(caption, counter, block.number, bold=True)
    caption.add_run(f"{after} ").bold = True
    caption.add_run(storable(text))
    return caption


def _add_table(file: Any, columns: Columns, margin: float, is_whole: bool) -> None:
    table, count = columns.table, len(columns.table.rows)
    counter = r"SEQ Table \* ARABIC" + r" \c" * table.continues
    caption = _add_caption(file, table, counter, table.title).paragraph_format
    caption.keep_with_next, caption.space_after = True, Pt(a4.NARROW)
    for row, cells in enumerate(_add_cells(file, columns, margin, [table.header, *table.rows])):
        for column, cell in enumerate(cells):
            _add_rules(cell, blocks.rules_of(row == 0, row == count))
            paragraph = cell.paragraphs[0]
            if row == 0:
                cell._tc.get_or_add_tcPr().append(element("vAlign", val="bottom"))
            if row == 0 or (row - 1, column) in table.bold:
                paragraph.runs[0].bold = True
            if holds_next_row(table, row - 1, is_whole):
                paragraph.paragraph_format.keep_with_next = True
    file.tables[-1].rows[0]._tr.get_or_add_trPr().append(element("tblHeader"))
    _add_note(file, table.note)


def _add_rules(cell: Any, rules: dict[str, float]) -> None:
    lines = [
        element(side, val="single", sz=int(_EIGHTHS * width), color="auto") for side, width in rules.items()
    ]
    if lines:
        cell._tc.get_or_add_tcPr().append(element("tcBorders", *lines))


def _add_note(file: Any, note: str) -> None:
    """Even an empty one keeps a table apart from what follows."""
    lines = [file.add_paragraph(storable(line), "Table Note") for line in note.splitlines() or [""]]
    lines[0].paragraph_format.space_before = Pt(a4.NARROW if note else 0)
    for line in lines[:-1]:
        line.paragraph_format.keep_with_next = True
    if not note:
        lines[0].paragraph_format.line_spacing = Pt(1)
    _end_with(lines[-1], a4.WIDE)


def _add_facts(file: Any, columns: Columns, margin: float) -> None:
    rows = [[_CHINESE_COMMA.sub("、 ", cell) for cell in row] for row in columns.table.rows]
    for name, _ in _add_cells(file, columns, margin, rows, -columns.padding):
        name.paragraphs[0].runs[0].font.color.rgb = RGBColor.from_string(office.colour("muted"))
    _add_note(file, "")


def _add_cells(
    file: Any, columns: Columns, margin: float, rows: list[list[str]], indent: float = 0
) -> list[list[Any]]:
    """A table without rules. Gives its cells."""
    table, style = _empty_table(file, columns, margin, len(rows), indent), file.styles["Table Text"].style_id
    cells = [[_Cell(each, table) for each in row.tc_lst] for row in table._tbl.tr_lst]
    for own, texts in zip(cells, rows, strict=True):
        for at, (cell, text) in enumerate(zip(own, texts, strict=True)):
            cell.width, paragraph = Pt(columns.widths[at]), cell.paragraphs[0]
            paragraph._p.style = style  # by name, it would be looked up afresh for each cell
            run = paragraph.add_run(storable(text))
            if columns.table.numeric[at]:
                paragraph.alignment = WD_ALIGN_PARAGRAPH.RIGHT
            elif columns.indent(at):
                paragraph.paragraph_format.left_indent = Pt(columns.indent(at))
            if columns.size != a4.SMALL:
                run.font.size = Pt(columns.size)
                paragraph.paragraph_format.line_spacing = Pt(a4.LEADING * columns.size)
    return cells


def _empty_table(file: Any, columns: Columns, margin: float, height: int, indent: float) -> Any:
    table = file.add_table(height, len(columns.widths))
    for column, width in zip(table.columns, columns.widths, strict=True):
        column.width = Pt(width)
    for row in table._tbl.tr_lst:
        row.get_or_add_trPr().append(element("cantSplit"))
    margins = {"top": margin, "left": columns.padding, "bottom": margin, "right": columns.padding}
    table._tbl.tblPr[:] = [
        _length("tblW", sum(columns.widths)),
        _length("tblInd", indent),
        element("tblLayout", type="fixed"),
        element("tblCellMar", *(_length(side, points) for side, points in margins.items())),
    ]
    return table


def _length(tag: str, points: float) -> Any:
    return element(tag, w=round(_TWIPS * points), type="dxa")
