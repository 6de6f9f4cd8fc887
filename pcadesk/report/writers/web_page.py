"""A Document as one HTML file that needs no other, runs no script and asks the network for nothing."""
# Nothing here is shown.

from html import escape
from string import Template

from pcadesk.base.assets import asset
from pcadesk.base.progress import Progress
from pcadesk.report.document import blocks
from pcadesk.report.drawing.page import MM, Page, drawing, font_css
from pcadesk.report.writers.pictures import draw_picture

_DPI = 200  # of the parts that are images


def write(document: blocks.Document, progress: Progress) -> bytes:
    pages: list[Page] = []
    parts = []
    for number, block in enumerate(document.blocks):
        progress(number / len(document.blocks))
        parts.append(_picture(block, pages) if isinstance(block, blocks.Picture) else _text(block, number))
    headings = [
        (at, block.text) for at, block in enumerate(document.blocks) if isinstance(block, blocks.Heading)
    ]
    page = Template(asset("report", "page.html").read_text("utf-8")).substitute(
        language=blocks.language_tag(),
        title=escape(document.title),
        subtitle=escape(document.subtitle),
        contents=" ".join(f'<a href="#part-{number}">{escape(text)}</a>' for number, text in headings),
        fonts=font_css(pages),
        body="\n".join(parts),
    )
    return blocks.storable(page).encode()


def _picture(picture: blocks.Picture, pages: list[Page]) -> str:
    with drawing():
        page = Page(blocks.FIGURE_WIDTH * MM, picture.height * MM, _DPI)
        draw_picture(page, picture, page.box)
        pages.append(page)
        caption = f"<figcaption>{_labelled(picture.label, picture.caption)}</figcaption>"
        return f"<figure>{page.svg()}{caption}</figure>"


def _labelled(label: str, text: str) -> str:
    return f"<strong>{label}</strong> {escape(text)}"


def _text(
    block: blocks.Heading | blocks.Paragraph | blocks.Bullets | blocks.Facts | blocks.PrintedTable,
    number: int = 0,
) -> str:
    match block:
        case blocks.Heading(text):
            return f'<h2 id="part-{number}">{escape(text)}</h2>'
        case blocks.Paragraph(text, muted):
            return f'<p class="muted">{escape(text)}</p>' if muted else f"<p>{escape(text)}</p>"
        case blocks.Bullets(items):
            return f"<ul>{''.join(f'<li>{escape(item)}</li>' for item in items)}</ul>"
        case blocks.Facts(pairs):
            facts = (f"<dt>{escape(name)}</dt><dd>{escape(fact)}</dd>" for name, fact in pairs)
            return f"<dl>{''.join(facts)}</dl>"
        case blocks.PrintedTable():
            return _grid(block)


def _grid(grid: blocks.PrintedTable) -> str:
    looks = [' class="number"' if numeric else "" for numeric in grid.numeric]

    def row(tag: str, cells: list[str], number: int = -1) -> str:
        texts = [escape(cell) for cell in cells]
        texts = [
            f"<strong>{text}</strong>" if (number, at) in grid.bold else text for at, text in enumerate(texts)
        ]
        tagged = (f"<{tag}{look}>{text}</{tag}>" for text, look in zip(texts, looks, strict=True))
        return f"<tr>{''.join(tagged)}</tr>\n"

    body = "".join(row("td", cells, number) for number, cells in enumerate(grid.rows))
    head = f"<caption>{_labelled(grid.label, grid.title)}</caption>\n<thead>{row('th', grid.header)}</thead>"
    note = "".join(_text(blocks.Paragraph(line, muted=True)) for line in grid.note.splitlines())
    return f'<div class="table"><table>{head}<tbody>{body}</tbody></table></div>{note}'
