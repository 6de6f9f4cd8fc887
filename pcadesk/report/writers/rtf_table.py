"""A table as RTF, for the clipboard. Impress makes a table of no other form."""
# Nothing here is shown.

from array import array
from itertools import accumulate

from pcadesk.report.document.blocks import PrintedTable, rules_of, storable

_TWIPS = 20  # in a point
_LETTER, _MARGIN, _PAGE = 6.2, 5.0, 480.0  # points: a letter's width, at each side of a cell, and of a page
_MOST_LETTERS = 30  # for which a column is made wide enough
_OPENING = r"{\rtf1\ansi\deff0{\fonttbl{\f0\fswiss Arial;}}"


def as_rtf(table: PrintedTable, has_header: bool) -> str:
    """With a header it has three rules."""
    rows, edges = list(enumerate([table.header, *table.rows], -1))[not has_header :], _right_edges(table)
    return _OPENING + "\n".join(_row(table, row, cells, edges, has_header) for row, cells in rows) + r"\pard}"


def _right_edges(table: PrintedTable) -> list[int]:
    letters = [max(map(len, column)) for column in zip(table.header, *table.rows, strict=True)]
    widths = [_LETTER * min(count + 1, _MOST_LETTERS) + 2 * _MARGIN for count in letters]
    scale = max(min(_PAGE / sum(widths), 1), 0.85)
    return [round(_TWIPS * scale * edge) for edge in accumulate(widths)]


def _row(table: PrintedTable, row: int, cells: list[str], edges: list[int], is_ruled: bool) -> str:
    rules = rules_of(row < 0, row == len(table.rows) - 1) if is_ruled else {}
    borders = "".join(rf"\clbrdr{side[0]}\brdrs\brdrw{_TWIPS * width:.0f}" for side, width in rules.items())
    texts = []
    for at, (cell, is_number) in enumerate(zip(cells, table.numeric, strict=True)):
        align, weight = "r" if is_number else "l", r"\b" * (row < 0 or (row, at) in table.bold)
        texts.append(rf"\pard\plain\intbl\q{align}{{\f0\fs20{weight} {_escaped(cell)}}}\cell")
    columns = "".join(rf"{borders}\cellx{edge}" for edge in edges)
    return rf"\trowd\trgaph{_TWIPS * _MARGIN:.0f}{columns}{''.join(texts)}\row"


def _escaped(text: str) -> str:
    """RTF numbers a character by its signed units of UTF-16."""
    units = array("h", storable(" ".join(text.split())).encode("utf-16"))[1:]
    return "".join(
        chr(unit) if 32 <= unit < 127 and chr(unit) not in "\\{}" else rf"\u{unit}\'3f" for unit in units
    )
