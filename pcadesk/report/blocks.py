"""What a report is made of, whether it becomes a web page or PDF. All text is literal."""

from dataclasses import dataclass

from pcadesk.figure.marks import Figure

FIGURE_WIDTH = 174.0  # millimetres: A4 within its margins
FIGURE_FONT = 8.5  # points


@dataclass(frozen=True)
class Heading:
    text: str


@dataclass(frozen=True)
class Paragraph:
    text: str
    muted: bool = False


@dataclass(frozen=True)
class Bullets:
    items: list[str]


@dataclass(frozen=True)
class Facts:
    pairs: list[tuple[str, str]]


@dataclass(frozen=True)
class PrintedTable:
    title: str
    header: list[str]
    rows: list[list[str]]
    numeric: list[bool]  # for each column, whether it is aligned on the right
    note: str = ""


@dataclass(frozen=True)
class Picture:
    figure: Figure
    height: float  # millimetres


Block = Heading | Paragraph | Bullets | Facts | PrintedTable | Picture


@dataclass(frozen=True)
class Document:
    title: str
    subtitle: str
    blocks: list[Block]
