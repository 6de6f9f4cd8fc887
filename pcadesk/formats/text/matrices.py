"""Numbers as books and code write them, and with full-width commas, rewritten as tab-separated cells."""

import re

from pcadesk.base.errors import PcadeskError
from pcadesk.base.translation import tr
from pcadesk.data.parsing.numbers import parse_number, plain_signs

_Rows = list[list[str]]

_COMMENT = re.compile(r"(?m)(?:#|//|(?<![\d\\])%).*$")
# `A =`, `double a[3][2] =`, `np.array(`, and what closes them.
_OPENING = re.compile(
    r"\s*(?:[^=\n\t]{1,60}(?:=|<-)\s*)?(?:new \w+(?:\[,?\])*\s*)?(?:[A-Za-z_][\w.]*\(\s*(?=\[))*"
)
_CLOSING = re.compile(r"(?:,\s*(?:dtype\s*=\s*)?[A-Za-z'\"][\w.'\"]*\s*)?[\s);,.]*")
_INNERMOST = re.compile(r"[\[{(]([^\[\]{}()]*)[\]})]")
_BIG_BRACKETS = str.maketrans("⎡⎢⎣⎛⎜⎝⎤⎥⎦⎞⎟⎠【】", "[[[[[[]]]]]][]")
_GAPS = ("nan", "np.nan", "na", "none", "null")
_LATEX_FRAME = re.compile(
    r"(?s).*\\begin\{(?:\w*matrix\*?|array|tabular)\}(?:\{[^{}]*\})?|\\end\{.*|\\(?:hline|\w+rule)|\$"
)


def as_cells(text: str) -> str:
    """The text itself, unless it is a matrix or has full-width commas between its numbers."""
    start = text[:2000]
    rows = _latex_rows(text) if "&" in start and "\\\\" in start else None
    rows = rows or (_bracketed_rows(text) if _opens_a_matrix(start) else None)
    rows = rows or (_full_width_rows(text) if "，" in start and "\t" not in start else None)
    return "".join("\t".join(row) + "\n" for row in rows) if rows else text


def _plain(text: str) -> str:
    return _COMMENT.sub("", plain_signs(text.translate(_BIG_BRACKETS))).strip()


def _body(text: str) -> str:
    """From the first bracket of the matrix."""
    opening = _OPENING.match(text)
    return text[opening.end() if opening else 0 :]


def _opens_a_matrix(start: str) -> bool:
    return _body(_plain(start))[:1] in ("[", "{", "(")


def _bracketed_rows(text: str) -> _Rows | None:
    """The innermost brackets hold a row each. A single pair holds them all, between semicolons or lines."""
    body = _body(_plain(text))
    parts = _INNERMOST.split(body)
    groups, between, after = parts[1::2], "".join(parts[:-1:2]), parts[-1].lstrip("]}, \t\r\n")
    is_spreadsheet = any(gap.strip(" ") == "\t" for gap in parts[2:-1:2])
    if not groups or is_spreadsheet or not _CLOSING.fullmatch(re.sub(r"^(?=[A-Za-z])", ",", after)):
        return None
    if all(re.fullmatch(r"\d{1,3}(?:,\d{3})+(?:\.\d+)?", group) for group in groups) and not between.strip():
        return None  # an accountant's (1,234)
    is_one = len(groups) == 1 and not between.strip()
    lines = re.split(r"[;\r\n]+", re.sub(r"\.\.\.\s*\n", " ", groups[0])) if is_one else groups
    rows = [_entries(line) for line in lines if line.strip()]
    is_numbers = all(_is_entry(entry) or entry == "..." for row in rows for entry in row)
    if not rows or not is_numbers or re.search(r"[^\[\]{}(),;.\s]", between):
        return None
    if max(map(len, rows)) < 2 and not between.strip() and not (is_one and len(rows) > 1):
        return None  # uncertain values, such as (1.22)
    _check_whole(rows, between)
    return [[_cell(entry) for entry in row] for row in rows]


def _check_whole(rows: _Rows, between: str) -> None:
    if "..." in between or any("..." in row for row in rows):
        raise PcadeskError(
            tr("The matrix was printed with “...” in place of some numbers. Copy all of them.")
        )
    if odd := [place for place, row in enumerate(rows) if len(row) != len(rows[0])]:
        raise PcadeskError(
            tr(
                "The rows of the matrix differ in length: row 1 has {first:,} and row {row:,} has {count:,}.",
                first=len(rows[0]),
                row=odd[0] + 1,
                count=len(rows[odd[0]]),
            )
        )


def _entries(line: str) -> list[str]:
    has_decimal_commas = re.search(r"\d[\s;]+-?\d", line) and not re.search(r",\s|\.", line)
    return re.split(r"[\s;]+" if has_decimal_commas else r"[\s,;]+", line.strip(" \t\r\n,;"))


def _is_entry(entry: str) -> bool:
    return entry.casefold() in _GAPS or parse_number(_cell(entry)) is not None


def _cell(entry: str) -> str:
    """A fraction is worked out, and the `f` of a float is dropped."""
    if fraction := re.fullmatch(r"([+-]?\d{1,15})/([1-9]\d{0,14})", entry):
        return repr(int(fraction[1]) / int(fraction[2]))
    return "NA" if entry.casefold() in _GAPS else re.sub(r"(?<=[\d.])[fF]$", "", entry)


def _latex_rows(text: str) -> _Rows | None:
    lines = [line for line in re.split(r"\\\\(?:\[\w+\])?", _LATEX_FRAME.sub("", text)) if line.strip()]
    rows = [[_latex_cell(cell) for cell in re.split(r"(?<!\\)&", line)] for line in lines]
    is_table = rows and len({*map(len, rows)}) == 1 < len(rows[0]) and "\\\\" in text
    return rows if is_table and any(parse_number(cell) is not None for cell in rows[-1]) else None


def _latex_cell(cell: str) -> str:
    cell = re.sub(r"\\[dt]?frac\{(-?\d+)\}\{(\d+)\}", r"\1/\2", cell).replace(r"\times", "×")
    cell = re.sub(r"\\(?:text\w*|math\w+|emph)|\\[,;! ]|[{}]|\\(?=[%&_])", "", cell)
    return _cell(" ".join(cell.split()))


def _full_width_rows(text: str) -> _Rows | None:
    """Chinese input methods type them for commas, so the two kinds may be mixed."""
    lines = [line for line in text.splitlines() if line.strip()]
    before_numbers = sum(bool(re.search(r"， *[-−+.]?\d", line)) for line in lines)
    if 2 * before_numbers < len(lines) or 2 * text.count("，") < text.count(",") or '"' in text:
        return None
    if not re.search(r"(?<!\d)，|，(?!\d{3}(?!\d))", text) and re.search(r"\S[ ,;]\S", text):
        return None  # they mark thousands, in cells that something else parts
    lines = [part for line in lines for part in re.split("[；;]", line) if part.strip()]
    rows = [[cell.strip() for cell in re.split("[，,]", line.strip().rstrip("，,。"))] for line in lines]
    return rows if 4 * sum(len(row) == len(rows[-1]) for row in rows) > 2 * len(rows) else None
