"""The process that reads workbooks, and other files whose libraries can crash, for the main one.

calamine holds the GIL, cannot be cancelled, and aborts when a stray cell makes it ask for too much memory. In
a process of its own, none of that reaches the window. This file imports little, so that it starts at once.
"""

import marshal
import sys
from array import array
from collections.abc import Iterator
from typing import Any

from python_calamine import CalamineSheet, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum, ZipError

FLAG = "--read-workbook"  # with which a frozen program is started to run `serve`
CALL = "call"  # in the place of a path: the request is a pickled function to run

_BLOCK = 100_000  # cells in a message
_NAN = float("nan")


def serve() -> int:
    """Take a path and then sheet names on standard input, and answer each on standard output."""
    # By their numbers, since a windowed program has no sys.stdin.
    with open(0, "rb") as requests, open(1, "wb") as answers:
        sys.stdout = sys.stderr  # what a library prints must not get among the answers
        for message in _answers(iter(lambda: marshal.load(requests), None)):
            data = marshal.dumps(message)
            answers.write(len(data).to_bytes(8) + data)
            answers.flush()
    return 0


def _answers(requests: Iterator[Any]) -> Iterator[tuple[Any, ...]]:
    try:
        path, *details = next(requests)
        if path == CALL:
            yield "result", _call(*details)
            return
        (suffix,) = details
        try:
            book = _open(path, suffix)
        except ZipError:
            book = _repacked(path)
        sheets = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
        yield "sheets", [(sheet.name, sheet.visible == SheetVisibleEnum.Visible) for sheet in sheets]
        for name in requests:
            merges = suffix in (".xls", ".xlsb")  # it fails on ODS, and sheet_xml finds those of xlsx
            sheet = book.get_sheet_by_name(name, load_merged_cells=merges)
            yield "sheet", sheet.height, sheet.merged_cell_ranges if merges else []
            yield from _blocks(sheet)
            yield ("end",)
    except BaseException as error:  # a panic in Rust is no Exception
        yield "error", type(error).__name__, str(error)


def _call(search_path: list[str], function: bytes) -> bytes:
    import pickle

    sys.path[:] = search_path
    return pickle.dumps(pickle.loads(function)(), pickle.HIGHEST_PROTOCOL)


def _open(path: str, suffix: str) -> CalamineWorkbook:
    """calamine trusts a path's suffix. On an open file it tries every format, but cannot say what failed."""
    if path.lower().endswith(suffix):
        return CalamineWorkbook.from_path(path)
    with open(path, "rb") as file:  # noqa: PTH123 - importing pathlib would slow the start
        return CalamineWorkbook.from_filelike(file)


def _repacked(path: str) -> CalamineWorkbook:
    """SharePoint edits a workbook in place, and leaves two dates for a member, which calamine refuses."""
    import io
    import zipfile

    with zipfile.ZipFile(path) as archive, zipfile.ZipFile(packed := io.BytesIO(), "w") as copy:
        for name in archive.namelist():
            copy.writestr(name, archive.read(name))
    return CalamineWorkbook.from_filelike(io.BytesIO(packed.getvalue()))


def _blocks(sheet: CalamineSheet) -> Iterator[tuple[Any, ...]]:
    cells: list[Any] = []
    lines: list[int] = []
    if sheet.start is None:
        return
    rows: Iterator[list[Any]] = sheet.iter_rows(preserve_errors=True)
    for line, row in enumerate(rows, 1):
        if row[0] != "" or row.count("") < len(row):
            cells += row
            lines.append(line)
        if len(cells) >= _BLOCK:
            yield _block(cells, lines, sheet.start[1])
            cells, lines = [], []
    if lines:
        yield _block(cells, lines, sheet.start[1])


def _block(cells: list[Any], lines: list[int], left: int) -> tuple[Any, ...]:
    """The rows' numbers as bytes, and the position and text of each cell that holds something else."""
    positions, texts = [], []
    for at in [at for at, cell in enumerate(cells) if type(cell) is not float]:
        cell = cells[at]
        if type(cell) is not int:
            cells[at] = _NAN
            if cell != "":
                positions.append(at)
                texts.append(_text(cell))
    return "block", array("d", cells).tobytes(), positions, texts, lines, left


def _text(cell: Any) -> str:
    if type(cell) is bool:
        return str(cell).upper()
    return getattr(cell, "value", None) or str(cell)  # an error has its text as its value


if __name__ == "__main__":
    sys.exit(serve())
