"""A Document as a PowerPoint file, with real titles, and text and tables that can be edited."""
# Nothing here is shown.

import copy
from typing import Any

from pptx.dml.color import RGBColor
from pptx.enum.shapes import PP_PLACEHOLDER
from pptx.enum.text import MSO_ANCHOR, MSO_AUTO_SIZE, PP_ALIGN
from pptx.opc.package import Part
from pptx.oxml import parse_xml
from pptx.oxml.ns import nsdecls
from pptx.util import Pt

from pcadesk.base.progress import Progress, nth_part
from pcadesk.figure.frame import Box
from pcadesk.figure.panels import rows_of
from pcadesk.report.document.blocks import Document, Picture, language_tag, rules_of, storable
from pcadesk.report.drawing.fonts import width_of
from pcadesk.report.drawing.page import drawing
from pcadesk.report.writers import office
from pcadesk.report.writers import slide_plan as plan
from pcadesk.report.writers.columns import Columns
from pcadesk.report.writers.slide_master import FIRST, TEXT, TITLE_SIZE, TITLED, blank_presentation, place

_FIGURE_FONT, _DPI = 14.0, 200
_WIDEST_CELL = 1.5  # of a panel, against its height
_NO_STYLE = "{2D5ABB26-0587-4C30-8999-92F81FD0307C}"  # PowerPoint's "No Style, No Grid"
_RULES = {"top": "lnT", "bottom": "lnB"}


def write(document: Document, progress: Progress) -> bytes:
    file = blank_presentation(office.east_asian(document))
    office.describe(file.core_properties, document)
    with drawing():
        slides = plan.planned(document)
    first = file.slides.add_slide(file.slide_layouts.get_by_name(FIRST))
    first.shapes.title.text = storable(document.title)
    first.placeholders[1].text = storable(document.subtitle)
    for at, slide in enumerate(slides):
        progress(at / len(slides))
        _add(file, slide, nth_part(progress, at, len(slides)))
    _set_language(file)
    return office.saved(file)


def _set_language(file: Any) -> None:
    """PowerPoint checks spelling and breaks lines by the language of each run."""
    for slide in file.slides:
        for run in slide.element.xpath("//a:r"):
            run.get_or_add_rPr().set("lang", language_tag())


def _add(file: Any, slide: plan.Slide, progress: Progress) -> None:
    is_text = not (slide.picture or slide.columns)
    layout = file.slide_layouts.get_by_name(TEXT if is_text else TITLED)
    shapes = file.slides.add_slide(layout).shapes
    _set_title(shapes.title.text_frame, slide.title)
    if is_text:
        _fill(shapes.placeholders[1].text_frame, slide.lines, slide.size)
    else:
        _add_content(shapes, slide, progress)
    _add_number(shapes, layout)


def _add_content(shapes: Any, slide: plan.Slide, progress: Progress) -> None:
    if slide.lines:
        _add_words(shapes, slide.lines, slide.size, slide.area)
    bottom = slide.box.bottom
    if slide.picture:
        _add_picture(shapes, slide.picture, slide.box, progress)
    elif slide.columns:
        heights = {row: slide.stretch * height for row, height in slide.row_heights.items()}
        _add_table(shapes, slide.columns, heights, slide.box)
        bottom = slide.box.top + sum(heights.values())
    if slide.note:
        below = bottom + plan.GAP * plan.NOTE
        _add_words(shapes, slide.note, plan.NOTE, slide.area.inset(top=below - slide.area.top), "muted")
    for other in slide.others:
        _add_content(shapes, other, progress)


def _set_title(frame: Any, title: str) -> None:
    frame.text = storable(title)
    if width_of(title, TITLE_SIZE, True) > plan.TITLE_BOX.width:
        frame.paragraphs[0].runs[0].font.size = Pt(0.7 * TITLE_SIZE)


def _add_number(shapes: Any, layout: Any) -> None:
    """python-pptx leaves this placeholder out of a new slide."""
    (number,) = (
        each for each in layout.placeholders if each.placeholder_format.type == PP_PLACEHOLDER.SLIDE_NUMBER
    )
    own = copy.deepcopy(number.element)
    own.nvSpPr.cNvPr.set("id", str(1 + max(shape.shape_id for shape in shapes)))
    shapes.element.append(own)


def _add_words(shapes: Any, lines: list[plan.Line], size: float, area: Box, ink: str = "") -> None:
    """At the top of the area."""
    shape = shapes.add_textbox(0, 0, 0, 0)
    place(shape, area.inset(bottom=area.height - plan.height_of(lines, size, area.width)))
    frame = shape.text_frame
    frame.margin_left = frame.margin_right = frame.margin_top = frame.margin_bottom = 0
    frame.word_wrap, frame.auto_size = True, MSO_AUTO_SIZE.NONE
    _fill(frame, lines, size, ink)


def _fill(frame: Any, lines: list[plan.Line], size: float, ink: str = "") -> None:
    for at, line in enumerate(lines):
        paragraph = frame.add_paragraph() if at else frame.paragraphs[0]
        paragraph.space_before, paragraph.space_after = Pt(0), Pt(plan.GAP * size)
        _write(paragraph, line.text, size, line.is_heading, "accent" if line.is_heading else ink)
        indent, look = Pt(plan.INDENT * size * line.is_bullet), paragraph._p.get_or_add_pPr()
        look.attrib.update({"marL": str(indent), "indent": str(-indent)})
        look.append(_drawing('buChar char="•"' if line.is_bullet else "buNone"))


def _write(paragraph: Any, text: str, size: float, bold: bool = False, ink: str = "") -> None:
    paragraph.line_spacing = Pt(plan.LEADING * size)
    if not text:  # an empty cell would be as high as the default font
        paragraph._p.get_or_add_endParaRPr().set("sz", str(round(100 * size)))
        return
    run = paragraph.add_run()
    run.text, run.font.size, run.font.bold = storable(" ".join(text.split())), Pt(size), bold
    if ink:
        run.font.color.rgb = RGBColor.from_string(office.colour(ink))


def _add_picture(shapes: Any, picture: Picture, box: Box, progress: Progress) -> None:
    if (figure := picture.figure).panels:
        spare = max(box.width - _WIDEST_CELL * box.height * figure.columns / len(rows_of(figure)), 0) / 2
        box = box.inset(left=spare, right=spare)
    png, svg = office.images_of(picture, box, _FIGURE_FONT, _DPI, progress)
    shape, package = shapes.add_picture(png, 0, 0), shapes.part.package
    vectors = Part(package.next_partname("/ppt/media/figure%d.svg"), office.SVG, package, svg)
    office.add_vectors(shape.element, vectors, shapes.part)
    place(shape, box)
    shape.element.nvPicPr.cNvPr.set("descr", storable(picture.caption))


def _add_table(shapes: Any, columns: Columns, heights: dict[int, float], box: Box) -> None:
    """`heights` are by row, the header being row -1."""
    table, size, has_header, last = columns.table, columns.size, -1 in heights, max(heights)
    widths, left = columns.widths, box.left - columns.padding * (not has_header)
    grid = shapes.add_table(len(heights), len(widths), Pt(left), Pt(box.top), 0, 0).table
    grid.first_row, grid.horz_banding, grid._tbl.tblPr[0].text = has_header, False, _NO_STYLE
    for column, width in zip(grid.columns, widths, strict=True):
        column.width = Pt(width)
    for line, (row, height) in zip(grid.rows, heights.items(), strict=True):
        line.height = Pt(height)
        rules = rules_of(row < 0, row == last) if has_header else {}
        for at, (cell, text) in enumerate(
            zip(line.cells, table.rows[row] if row >= 0 else table.header, strict=True)
        ):
            ink = "" if has_header or at else "muted"
            _write(cell.text_frame.paragraphs[0], text, size, row < 0 or (row, at) in table.bold, ink)
            _format_cell(cell, columns, at, rules)


def _format_cell(cell: Any, columns: Columns, at: int, rules: dict[str, float]) -> None:
    cell.text_frame.paragraphs[0].alignment = PP_ALIGN.RIGHT if columns.table.numeric[at] else PP_ALIGN.LEFT
    cell.margin_left, cell.margin_right = Pt(columns.padding + columns.indent(at)), Pt(columns.padding)
    cell.margin_top = cell.margin_bottom = Pt(plan.CELL_MARGIN * columns.size)
    cell.vertical_anchor = MSO_ANCHOR.MIDDLE if any(columns.table.header) else MSO_ANCHOR.TOP
    for side, width in rules.items():
        rule = _drawing(f'{_RULES[side]} w="{Pt(1.5 * width)}"')
        rule.append(fill := _drawing("solidFill"))
        fill.append(_drawing('schemeClr val="tx1"'))
        cell._tc.get_or_add_tcPr().append(rule)


def _drawing(tag: str) -> Any:
    """An element of DrawingML, from its name and attributes."""
    return parse_xml(f"<a:{tag} {nsdecls('a')}/>")
