"""The formulas of an xlsx sheet that have no stored result, as when a script wrote the workbook."""

import re
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import IO
from xml.etree import ElementTree

from pcadesk.formats.grid import column_number

_FORMULA = re.compile(rb'<c ([^>]*\br="([A-Z]+)(\d+)"[^>]*)>\s*<f\b(?:[^>]*/>|[^<]*</f>)\s*(?:<v>([^<]*))?')


def uncomputed_cells(path: Path, sheet: str) -> list[tuple[int, int]]:
    """Each such cell's row, from 1, and column, from 0."""
    try:
        with zipfile.ZipFile(path) as archive:
            book = archive.read("xl/workbook.xml")
            with archive.open(_member(archive, book, sheet)) as xml:
                return _without_results(xml, stale=b'fullCalcOnLoad="1"' in book)
    except (
        KeyError,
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
        return []  # damage is for the reader process to report


def _member(archive: zipfile.ZipFile, book: bytes, sheet: str) -> str:
    entry = next(e for e in ElementTree.fromstring(book).iterfind(".//{*}sheet") if e.get("name") == sheet)
    link = next(value for key, value in entry.items() if key.endswith("}id"))
    links = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    target = next(e.attrib["Target"] for e in links if e.get("Id") == link)
    return target[1:] if target.startswith("/") else f"xl/{target}"


def _without_results(xml: IO[bytes], stale: bool) -> list[tuple[int, int]]:
    """XlsxWriter stores 0 for every result, and marks the workbook as `stale`."""
    blank, zero, computed = [], [], False
    for attributes, letters, line, result in _formulas(xml):
        cell = int(line), column_number(letters.decode()) - 1
        if not result and b't="str"' not in attributes:
            blank.append(cell)
        elif result == b"0" and not computed:
            zero.append(cell)
        else:
            computed = True
    return blank + (zero if stale and not computed else [])


def _formulas(xml: IO[bytes]) -> Iterator[tuple[bytes, ...]]:
    rest = b""
    while block := xml.read(1 << 20):
        whole, _, rest = (rest[-(1 << 20) :] + block).rpartition(b"</c>")
        if b"f" in whole and b"<f" in whole:
            yield from _FORMULA.findall(whole)
