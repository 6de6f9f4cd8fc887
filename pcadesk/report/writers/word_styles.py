"""An empty Word document with the report's page, styles and footer. Changing a style restyles the report."""
# Nothing here is shown.

from typing import Any

import docx
from docx.enum.style import WD_STYLE_TYPE
from docx.enum.text import WD_ALIGN_PARAGRAPH, WD_TAB_ALIGNMENT
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from docx.shared import Pt, RGBColor

from pcadesk.base.words import shortened
from pcadesk.report.document.blocks import language_tag, storable
from pcadesk.report.writers import a4
from pcadesk.report.writers.office import FONT, EastAsian, colour

# The size, the colour, whether it is bold, and the space after it.
_STYLES = {
    "Normal": (a4.TEXT, "", False, a4.GAP),
    "Title": (a4.TITLE, "", True, 0),
    "Subtitle": (a4.TEXT, "muted", False, a4.GAP),
    "Heading 1": (a4.HEADING, "accent", True, a4.NARROW),
    "List Bullet": (a4.TEXT, "", False, a4.NARROW),
    "Caption": (a4.CAPTION, "", False, a4.WIDE),
    "Footer": (a4.SMALL, "muted", False, 0),
    "Figure": (a4.TEXT, "", False, a4.NARROW),
    "Table Text": (a4.SMALL, "", False, 0),
    "Table Note": (a4.SMALL, "muted", False, 0),
}


def element(tag: str, *children: Any, **attributes: object) -> Any:
    made = OxmlElement(f"w:{tag}", {qn(f"w:{name}"): str(value) for name, value in attributes.items()})
    made.extend(children)
    return made


def add_field(paragraph: Any, code: str, value: object, bold: bool | None = None) -> None:
    """A number that Word keeps up to date."""
    instruction = element("instrText")
    instruction.text = code
    for inside in ("begin", instruction, "separate", None, "end"):
        run = paragraph.add_run(str(value) if inside is None else "")
        run.bold = bold
        if inside is not None:
            run.element.append(element("fldChar", fldCharType=inside) if isinstance(inside, str) else inside)


def blank_document(title: str, asian: EastAsian) -> Any:
    document = docx.Document()
    _set_fonts(document, asian)
    for name, look in _STYLES.items():
        _set_style(document.styles, name, *look)
    styles = document.styles
    styles["Heading 1"].paragraph_format.space_before = Pt(a4.WIDE)
    figure, bullet = styles["Figure"].paragraph_format, styles["List Bullet"].paragraph_format
    figure.line_spacing, figure.keep_with_next, figure.alignment = 1.0, True, WD_ALIGN_PARAGRAPH.CENTER
    bullet.left_indent, bullet.first_line_indent = Pt(a4.INDENT), Pt(-a4.INDENT)
    for name in ("Caption", "Table Note"):
        styles[name].paragraph_format.keep_together = True
    _set_page(document.sections[0])
    _set_footer(document, title)
    for setting in document.settings.element.xpath("//w:compatSetting[@w:name='compatibilityMode']"):
        setting.set(qn("w:val"), "15")  # or Word says "Compatibility Mode" in its title bar
    return document


def _set_fonts(document: Any, asian: EastAsian) -> None:
    """Once, for all styles. The template's own name the fonts of its theme, which would take precedence."""
    styles = document.styles.element
    for own in styles.xpath("w:style//w:rFonts"):
        own.getparent().remove(own)
    (fonts,), (language,) = (styles.xpath(f"w:docDefaults//w:{tag}") for tag in ("rFonts", "lang"))
    fonts.getparent().replace(fonts, element("rFonts", ascii=FONT, hAnsi=FONT, cs=FONT, eastAsia=asian.font))
    # Latin words and numbers that are said to be Chinese get broken at any letter.
    latin = "en-GB" if language_tag() == asian.language else language_tag()
    language.getparent().replace(language, element("lang", val=latin, eastAsia=asian.language))


def _set_style(styles: Any, name: str, size: float, ink: str, bold: bool, after: float) -> None:
    if name not in styles:
        styles.add_style(name, WD_STYLE_TYPE.PARAGRAPH).base_style = styles["Normal"]
    style = styles[name]
    for unwanted in style.element.xpath("w:rPr|w:pPr/w:pBdr|w:pPr/w:contextualSpacing|w:pPr/w:tabs"):
        unwanted.getparent().remove(unwanted)
    style.font.size, style.font.bold = Pt(size), bold
    if ink:
        style.font.color.rgb = RGBColor.from_string(colour(ink))
    spacing = style.paragraph_format
    spacing.space_before, spacing.space_after, spacing.widow_control = Pt(0), Pt(after), True
    spacing.line_spacing = Pt(a4.LEADING * size)  # exactly, or an East Asian font would spread the lines


def _set_page(section: Any) -> None:
    (width, height), body = a4.SIZE, a4.BODY
    section.page_width, section.page_height = Pt(width), Pt(height)
    section.left_margin, section.right_margin = Pt(body.left), Pt(width - body.right)
    section.top_margin, section.bottom_margin = Pt(body.top), Pt(height - body.bottom)
    section.header_distance = section.footer_distance = Pt(26)


def _set_footer(document: Any, title: str) -> None:
    section = document.sections[0]
    document.styles["Footer"].paragraph_format.tab_stops.add_tab_stop(
        Pt(a4.BODY.width), WD_TAB_ALIGNMENT.RIGHT
    )
    section.different_first_page_header_footer = True
    for footer, text in ((section.first_page_footer, ""), (section.footer, storable(shortened(title, 50)))):
        paragraph = footer.paragraphs[0]
        paragraph.add_run(f"{text}\t")
        add_field(paragraph, "PAGE", 1)
