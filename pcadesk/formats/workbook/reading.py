"""Workbooks (xlsx, xlsm, xlsb, xls, ods): the choice of sheet, and its cells from the reader process."""

import marshal
import subprocess
import sys
import zipfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from pcadesk.base.errors import PcadeskError
from pcadesk.base.progress import Progress
from pcadesk.base.words import quoted
from pcadesk.data.categorical import Categorical
from pcadesk.formats.grid import UNCOMPUTED, Grid, Sheet, stacked
from pcadesk.formats.limits import free_memory
from pcadesk.formats.workbook import process, sheet_xml
from pcadesk.notices import Notice

_DAMAGED = "The workbook is damaged or incomplete. Save or download it again."
_LOCKED = "The workbook is protected by a password. Save a copy without one from your spreadsheet program."
_TOO_LARGE = (
    "The sheet spans too many cells to be read. A stray cell far from the table causes this, and so can "
    "damage. Ctrl+End in your spreadsheet program finds the last cell; or copy the table to a new workbook."
)
_MEMBERS = {"xl/workbook.xml": ".xlsx", "xl/workbook.bin": ".xlsb", "content.xml": ".ods"}
_GIGABYTE = 1 << 30


def read_workbook(path: Path, name: str | None, progress: Progress) -> Sheet:
    """The sheet of this name, or else the first visible one that holds a table of numbers."""
    suffix, unpacked = _look_inside(path)
    with _Reader(path, suffix, unpacked, progress) as reader:
        names = tuple(sheet for sheet, _ in reader.sheets)
        visible = [sheet for sheet, shown in reader.sheets if shown] or list(names)
        candidates = visible if name is None else [_named(name, names)]
        name, grid = _first_table(reader, candidates)
    kind = "OpenDocument spreadsheet" if suffix == ".ods" else "Excel workbook"
    notices = () if name == candidates[0] else (Notice("later_sheet", {"sheet": name}),)
    return Sheet(grid, kind, name, names, notices=notices)


def _look_inside(path: Path) -> tuple[str, int]:
    """The suffix that the workbook should have, and its unpacked size."""
    with path.open("rb") as file:
        if file.read(2) != b"PK":
            return ".xls", path.stat().st_size
    try:
        with zipfile.ZipFile(path) as archive:
            members = {member.filename.lower(): member.file_size for member in archive.infolist()}
    except (zipfile.BadZipFile, ValueError, NotImplementedError) as error:
        raise PcadeskError(_DAMAGED) from error
    unpacked = sum(members.values())
    if unpacked > _GIGABYTE / 4 and (unpacked > free_memory() / 2 or unpacked > 200 * path.stat().st_size):
        raise PcadeskError(
            f"The workbook is too large: it unpacks to {unpacked / _GIGABYTE:.1f} GB. Save the table as CSV."
        )
    suffix = next((suffix for member, suffix in _MEMBERS.items() if member in members), None)
    if suffix is None:
        raise PcadeskError(
            "The file is damaged, or is a zip archive and no workbook. Unpack it, or save it as xlsx."
        )
    return suffix, unpacked


def _named(name: str, names: tuple[str, ...]) -> str:
    """A sheet by its name, in any case, or else by its number."""
    known = {str(number): sheet for number, sheet in enumerate(names, 1)} | {s.casefold(): s for s in names}
    if name.casefold() not in known:
        raise PcadeskError(f"The workbook has no sheet “{name}”. It has {quoted(names, most=20)}.")
    return known[name.casefold()]


def _first_table(reader: "_Reader", names: list[str]) -> tuple[str, Grid]:
    if not names:
        raise PcadeskError("The workbook is empty: it has no sheet of cells.")
    lesser = []
    for name in names:
        grid = reader.grid(name)
        if np.sum(grid.numbers > 1) >= 3 and 5 * grid.numbers.sum() >= grid.filled.sum():
            return name, grid
        lesser.append((name, grid))
    return max(lesser, key=lambda sheet: (sheet[1].numbers.sum(), len(sheet[1]) > 0))


class _Reader:
    """The reader process, which is stopped if it takes more memory than its file accounts for."""

    def __init__(self, path: Path, suffix: str, unpacked: int, progress: Progress) -> None:
        self._path, self._suffix, self._progress = path, suffix, progress
        self._allowed = _GIGABYTE + 30 * unpacked
        self._share = 0.0

    def __enter__(self) -> "_Reader":
        frozen = getattr(sys, "frozen", False)
        self._process = subprocess.Popen(
            [sys.executable, *([process.FLAG] if frozen else ["-P", process.__file__])],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )
        self._threads = ThreadPoolExecutor(2)
        return self

    def __exit__(self, *exception: object) -> None:
        self._process.kill()
        self._threads.shutdown()
        with suppress(OSError):
            self._process.__exit__(None, None, None)

    @cached_property
    def sheets(self) -> list[tuple[str, bool]]:
        """Each sheet's name, and whether it is visible."""
        return self._ask((str(self._path), self._suffix))[1]

    def grid(self, name: str) -> Grid:
        scan = self._threads.submit(sheet_xml.scan, self._path, name) if self._suffix == ".xlsx" else None
        _, height, merges = self._ask(name)
        grid = stacked(self._pieces(height), height)
        formulas, merges = scan.result() if scan else ([], merges)
        uncomputed = [(row + 1, column, UNCOMPUTED) for row, column in formulas]
        return _with_cells(_with_merges(grid, merges), uncomputed)

    def _pieces(self, height: int) -> Iterator[Grid]:
        while (message := self._receive())[0] == "block":
            _, data, positions, texts, lines, left = message
            numbers = np.frombuffer(data).reshape(len(lines), -1)
            values = np.hstack([np.full((len(lines), left), np.nan), numbers])
            rows, columns = np.divmod(np.array(positions, int), numbers.shape[1])
            self._share = 0.6 + 0.4 * min(1, lines[-1] / height)
            yield Grid.of(values, rows, columns + left, Categorical.of(texts), np.array(lines))

    def _ask(self, request: Any) -> tuple[Any, ...]:
        assert self._process.stdin
        with suppress(OSError):  # a process that has ended is reported by `_receive`
            self._process.stdin.write(marshal.dumps(request))
            self._process.stdin.flush()
        return self._receive()

    def _receive(self) -> tuple[Any, ...]:
        self._progress(self._share)
        reading = self._threads.submit(self._read)
        while not wait([reading], timeout=0.05).done:
            self._share += max(0, 0.6 - self._share) / 30  # calamine cannot say how far it is
            self._progress(self._share)
            self._check_memory()
        message = reading.result()
        if message[0] == "error":
            raise PcadeskError(self._cause(*message[1:]))
        return message

    def _read(self) -> tuple[Any, ...]:
        assert self._process.stdout
        size = int.from_bytes(self._process.stdout.read(8))
        data = self._process.stdout.read(size)
        return marshal.loads(data) if size and len(data) == size else ("error", "MemoryError", "")

    def _check_memory(self) -> None:
        import psutil

        with suppress(psutil.Error):
            # On Windows a virtual environment's python starts the real one as its child.
            family = [process := psutil.Process(self._process.pid), *process.children()]
            used = sum(member.memory_info().rss for member in family)
            if used > self._allowed or used > 2 * free_memory():
                raise PcadeskError(_TOO_LARGE)

    def _cause(self, error: str, detail: str) -> str:
        if error == "PasswordError":
            return _LOCKED
        if self._suffix == ".xls":
            with self._path.open("rb") as file:
                if "EncryptionInfo".encode("utf-16-le") in file.read(1 << 26):
                    return _LOCKED
        return _TOO_LARGE if error == "MemoryError" or "limit exceeded" in detail else _DAMAGED


def _with_merges(grid: Grid, merges: list[Any]) -> Grid:
    """A cell that is merged down a column belongs to each of its rows."""
    cells = []
    for (top, left), (bottom, _) in merges:
        first, stop = np.searchsorted(grid.lines, [top + 1, bottom + 2]).tolist()
        if stop - first > 1 and grid.lines[first] == top + 1 and left < grid.width:
            text = grid.cells(first, left + 1)[left]
            if np.isnan(value := grid.values[first, left]):
                cells += [(int(line), left, text) for line in grid.lines[first + 1 : stop] if text]
            else:
                grid.values[first:stop, left] = value
    return _with_cells(replace(grid), cells) if merges else grid


def _with_cells(grid: Grid, cells: list[tuple[int, int, str]]) -> Grid:
    """With texts put in by line and column. A cell in a row that has nothing else is of no table."""
    rows = {line: row for row, line in enumerate(grid.lines.tolist())} if cells else {}
    found = [
        (rows[line], column, text) for line, column, text in cells if line in rows and column < grid.width
    ]
    if not found:
        return grid
    at_rows, at_columns, texts = zip(*found, strict=True)
    return grid.with_cells(np.array(at_rows), np.array(at_columns), texts)
