"""Scans an xlsx sheet for merged cells, hidden rows and columns, and formulas with no stored result.

calamine would parse the whole sheet again for the first, and does not tell the others.
"""

import re
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import IO
from xml.etree import ElementTree

from pcadesk.formats.grid import column_number
from pcadesk.formats.workbook.extras import Cell, Extras, Span

_FORMULA = re.compile(rb'<c ([^>]*\br="([A-Z]+)(\d+)"[^>]*)>\s*<f\b(?:[^>]*/>|[^<]*</f>)\s*(?:<v>([^<]*))?')
_MERGE = re.compile(rb"<(?:\w+:)?mergeCell\s+ref=.([A-Z]+)(\d+):([A-Z]+)(\d+)")
_HIDDEN = re.compile(rb"<(?:\w+:)?(row|col)\s([^>]*\bhidden=.[1t][^>]*)")
_HIDES = re.compile(rb"hidden=.[1t]")  # quicker than the whole tag, which starts as every tag does
_ATTRIBUTE = re.compile(rb"\b(?:r|min|max)=.(\d+)")


def scan(path: Path, sheet: str) -> Extras:
    try:
        with zipfile.ZipFile(path) as archive:
            book = archive.read("xl/workbook.xml")
            with archive.open(_member(archive, book, sheet)) as xml:
                formulas, merges, hidden = _matches(xml)
        ranges = [(_cell(left, top), _cell(right, bottom)) for left, top, right, bottom in merges]
        uncomputed = _without_results(formulas, stale=b'fullCalcOnLoad="1"' in book)
        return Extras(ranges, uncomputed, _spans(hidden, b"row"), _spans(hidden, b"col"))
    except (
        StopIteration,
        zipfile.BadZipFile,
        zlib.error,
        ElementTree.ParseError,
        RuntimeError,
        EOFError,
        OSError,
        ValueError,
        LookupError,
    ):
        return Extras()  # damage is for the reader process to report


def _member(archive: zipfile.ZipFile, book: bytes, sheet: str) -> str:
    entry = next(e for e in ElementTree.fromstring(book).iterfind(".//{*}sheet") if e.get("name") == sheet)
    link = next(value for key, value in entry.items() if key.endswith("}id"))
    links = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    target = next(e.attrib["Target"] for e in links if e.get("Id") == link)  # not shown
    return target[1:] if target.startswith("/") else f"xl/{target}"


def _cell(letters: bytes, line: bytes) -> Cell:
    return int(line) - 1, column_number(letters.decode()) - 1


def _spans(hidden: list[tuple[bytes, ...]], tag: bytes) -> list[Span]:
    """A row gives its number as r, and a run of columns its ends as min and max."""
    numbers = ([*map(int, _ATTRIBUTE.findall(text))] for own, text in hidden if own == tag)
    return [(min(ends), max(ends)) for ends in numbers if ends]


def _without_results(formulas: list[tuple[bytes, ...]], stale: bool) -> list[Cell]:
    """XlsxWriter stores 0 for every result, and marks the workbook as `stale`."""
    blank, zero, computed = [], [], False
    for attributes, letters, line, result in formulas:
        cell = _cell(letters, line)
        if not result and b't="str"' not in attributes:
            blank.append(cell)
        elif result == b"0" and not computed:
            zero.append(cell)
        else:
            computed = True
    return blank + (zero if stale and not computed else [])


def _matches(xml: IO[bytes]) -> tuple[list[tuple[bytes, ...]], ...]:
    formulas, merges, hidden = [], [], []
    for piece in _pieces(xml):
        if b"f" in piece:  # a single letter is found quickest, and a sheet of numbers has none
            formulas += _FORMULA.findall(piece) if b"<f" in piece else []
            merges += _MERGE.findall(piece) if b"mergeCell" in piece else []
        hidden += _HIDDEN.findall(piece) if b"h" in piece and _HIDES.search(piece) else []
    return formulas, merges, hidden


def _pieces(xml: IO[bytes]) -> Iterator[bytes]:
    """Each ends before a cell or, where there are none, before a tag."""
    rest = b""
    while block := xml.read(1 << 20):
        data = rest + block
        cut = next((at for start in (b"<c ", b"<") if (at := data.rfind(start)) > 0), len(data))
        yield data[:cut]
        rest = data[cut:]
    yield rest
