"""Scans an OpenDocument sheet for its merged cells, and its hidden rows and columns."""

import re
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import IO
from xml.parsers import expat

from pcadesk.formats.workbook.extras import Extras

_TABLE = "urn:oasis:names:tc:opendocument:xmlns:table:1.0 "  # the namespace, as expat puts it before a name
_WORTH_PARSING = re.compile(rb"rows-spanned=.(?!1\D)|:visibility=.[cf]")
_OVERLAP = 32  # bytes, so that no match is lost between two blocks


def scan(path: Path, sheet: str) -> Extras:
    scanner = _Scanner(sheet)
    try:
        with zipfile.ZipFile(path) as archive, archive.open("content.xml") as xml:
            if any(map(_WORTH_PARSING.search, _blocks(xml))):
                xml.seek(0)
                parser = expat.ParserCreate(namespace_separator=" ")
                parser.StartElementHandler = scanner.start
                parser.ParseFile(xml)
    except (
        zipfile.BadZipFile,
        zlib.error,
        expat.ExpatError,
        RuntimeError,
        EOFError,
        OSError,
        ValueError,
        KeyError,
    ):
        return Extras()  # damage is for the reader process to report
    return scanner.extras


def _blocks(xml: IO[bytes]) -> Iterator[bytes]:
    block = b""
    while more := xml.read(1 << 20):
        yield (block := block[-_OVERLAP:] + more)


class _Scanner:
    """Counts rows and columns, since OpenDocument gives a cell no address."""

    def __init__(self, sheet: str) -> None:
        self.extras, self._sheet, self._is_inside = Extras(), sheet, False
        self._rows = self._columns = self._cells = 0  # how many came before

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        def count(name: str) -> int:
            return int(attributes.get(f"{_TABLE}number-{name}", 1))

        tag, is_hidden = (
            tag.removeprefix(_TABLE),
            attributes.get(f"{_TABLE}visibility", "visible") != "visible",
        )
        if tag == "table":
            self._is_inside = attributes.get(f"{_TABLE}name") == self._sheet
        elif not self._is_inside:
            return
        elif tag == "table-column":
            first, self._columns = self._columns + 1, self._columns + count("columns-repeated")
            self.extras.hidden_columns += [(first, self._columns)] * is_hidden
        elif tag == "table-row":
            first, self._rows, self._cells = self._rows + 1, self._rows + count("rows-repeated"), 0
            self.extras.hidden_rows += [(first, self._rows)] * is_hidden
        elif tag in ("table-cell", "covered-table-cell"):
            if (height := count("rows-spanned")) > 1:
                top, left = self._rows - 1, self._cells
                self.extras.merges.append(
                    ((top, left), (top + height - 1, left + count("columns-spanned") - 1))
                )
            self._cells += count("columns-repeated")
