"""Text files of any size: a small one is read whole, and a large one in pieces of whole lines."""

import io
import re
from collections.abc import Callable, Iterator
from itertools import islice
from typing import IO, Any

from pcadesk.base.translation import tr
from pcadesk.data.source import ReadOptions
from pcadesk.formats.format import SHEET_OPTIONS, Format, Request
from pcadesk.formats.grid import Sheet
from pcadesk.formats.limits import check_size
from pcadesk.formats.text.delimited import has_quoted_lines, text_sheet
from pcadesk.formats.text.encoding import decode
from pcadesk.formats.text.matrices import as_cells

SMALL = 1 << 19  # bytes; up to here, the text of every cell is kept
HEAD = 1 << 15  # characters of a large file that show how to read it
PIECE = 1 << 23  # the most bytes that are parsed at a time
_LEAST_PIECE = 1 << 20
_PIECES = 16  # of a file, where those limits allow: small ones stay in the cache, and reuse their memory
_LONGEST_LINE = 1 << 26
_MARKUP = re.compile(r"\s*<(?:[!?]|(?:html|head|body|meta|table|div|style|h\d|p)\b)", re.IGNORECASE)


def _read(request: Request) -> Sheet:
    path, options, progress = request.path, request.options, request.progress
    size = path.stat().st_size
    with path.open("rb") as file:
        start = file.read() if size <= SMALL else _whole_characters(file.read(4 * HEAD))
        text, encoding = decode(start, options.encoding)
        if size <= SMALL:
            return sheet_of(text, encoding, options)
        file.seek(0)
        if _MARKUP.match(text) or has_quoted_lines(text):
            check_size(size // 10, 1, bytes_a_cell=300)
            return sheet_of(*decode(file.read(), options.encoding), options)
        plain = "\n".encode(encoding) == b"\n" and "\r" not in text.replace("\r\n", "")[:-1]
        step = min(max(size // _PIECES, _LEAST_PIECE), PIECE)
        pieces = _pieces(file, step, encoding, plain, lambda: progress(min(1, file.tell() / size)))
        first = next(pieces).decode().removeprefix("\ufeff")
        head = text_sheet(first, options.delimiter, encoding)
        if not request.whole:
            return head
        from pcadesk.formats.text.bulk import with_rest

        lines = len(head.fields) * size / len(first.encode(encoding, "replace"))
        return with_rest(head, pieces, size, int(1.1 * lines) + 10, options)


def sheet_of(text: str, encoding: str | None, options: ReadOptions) -> Sheet:
    if _MARKUP.match(text):
        from pcadesk.formats.text.web import markup_sheet

        return markup_sheet(text)
    return text_sheet(text if options.delimiter else as_cells(text), options.delimiter, encoding)


def _whole_characters(data: bytes) -> bytes:
    """Up to the last delimiter or line end, so that no character is cut in two."""
    end = max(map(data.rfind, (b"\n", b"\r", b",", b";", b"\t", b" ")))
    return data[: end - end % 2 if b"\0" in data else end + 1] if end > 0 else data


def _pieces(
    file: IO[bytes], step: int, encoding: str, plain: bool, report: Callable[[], None]
) -> Iterator[bytes]:
    """In UTF-8, a short piece and then ones of `step` bytes. Lines of `plain` text are found undecoded."""
    stream: IO[Any] = file if plain else io.TextIOWrapper(file, encoding, errors="replace")
    size = HEAD
    try:
        while data := _whole_lines(stream, size):
            if plain and not data.isascii():
                text, encoding = decode(data, None if encoding == "ascii" else encoding)
                data = text.encode()
            report()
            yield data
            size = step
    finally:
        stream.close()


def _whole_lines(stream: IO[Any], size: int) -> bytes:
    """About `size` bytes, in at least three lines, that do not end inside quotation marks."""
    lines = (_as_bytes(stream.readline(_LONGEST_LINE)) for _ in range(100))  # a stray mark never closes
    if isinstance(stream, io.TextIOBase):
        parts = [_as_bytes(stream.read(size)), *islice(lines, 3)]
    else:  # finding the end first spares a copy of the whole
        start = stream.seek(size, io.SEEK_CUR) - size
        size += sum(map(len, islice(lines, 3)))
        stream.seek(start)
        parts = [stream.read(size)]
    quotes = sum(part.count(b'"') for part in parts if b'"' in part)
    while quotes % 2 and (line := next(lines, b"")):
        parts.append(line)
        quotes += line.count(b'"')
    return b"".join(parts)


def _as_bytes(data: bytes | str) -> bytes:
    return data if isinstance(data, bytes) else data.encode()


FORMAT = Format(
    "text",
    tr("Text and HTML"),
    (".csv", ".tsv", ".txt", ".tab", ".dat", ".prn", ".html", ".htm"),
    lambda request: True,
    _read,
    SHEET_OPTIONS | {"delimiter", "encoding"},
)
