"""Workbooks (xlsx, xlsm, xlsb, xls, ods): the choice of sheet, and its cells from the reader process."""

import zipfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np

from pcadesk.base.errors import PcadeskError
from pcadesk.base.memory import free_memory
from pcadesk.base.progress import Progress
from pcadesk.base.translation import tr
from pcadesk.base.words import quoted
from pcadesk.data.categorical import Categorical
from pcadesk.data.source import ReadOptions
from pcadesk.formats.grid import Grid, Sheet, stacked
from pcadesk.formats.layout.words import heads_pivot_table, names_documentation
from pcadesk.formats.reader_process import ReaderProcess
from pcadesk.formats.workbook import ods_xml, sheet_xml, xls_records
from pcadesk.formats.workbook.extras import Extras, with_extras
from pcadesk.formats.workbook.format import MEMBERS
from pcadesk.notices import Notice

_DAMAGED = tr("The workbook is damaged or incomplete. Save or download it again.")
_LOCKED = tr(
    "The workbook is protected by a password. Save a copy without one from your spreadsheet program."
)
_TOO_LARGE = tr(
    "The sheet spans too many cells to be read. A stray cell far from the table causes this, "
    "and so can damage. Ctrl+End in your spreadsheet program finds the last cell; or copy the"
    " table to a new workbook."
)
_SCANNERS = {".xlsx": sheet_xml.scan, ".ods": ods_xml.scan, ".xls": xls_records.scan}
_GIGABYTE = 1 << 30
_FEWEST_ROWS = 7  # with the header
_MORE, _FAR_MORE = 5, 20  # times the numbers of another sheet


def read_workbook(path: Path, options: ReadOptions, progress: Progress) -> Sheet:
    """The sheet that the options name, or else the first visible one that holds a table of numbers."""
    suffix, unpacked = _look_inside(path)
    with ReaderProcess(progress, partial(_cause, path, suffix), _GIGABYTE + 30 * unpacked) as reader:
        book = _Workbook(reader, path, suffix, bool(options.skip_hidden))
        names = tuple(sheet for sheet, _ in book.sheets)
        visible = [sheet for sheet, shown in book.sheets if shown] or list(names)
        candidates = visible if options.sheet is None else [_named(options.sheet, names)]
        name, grid = _first_table(book, candidates)
        if name != candidates[0] and names_documentation(candidates[0]):  # `Metadata` may hold it all
            first = book.grid(candidates[0])
            if first.numbers.sum() > max(_MORE * grid.numbers.sum(), first.filled.sum() / 2):
                name, grid = candidates[0], first
    kind = tr("OpenDocument spreadsheet") if suffix == ".ods" else tr("Excel workbook")
    notices = () if name == candidates[0] else (Notice("later_sheet", {"sheet": name}),)
    return Sheet(grid, kind, name, names, notices=(*notices, *book.notices[name]))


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
            tr(
                "The workbook is too large: it unpacks to {size:.1f} GB. Save the table as CSV.",
                size=unpacked / _GIGABYTE,
            )
        )
    suffix = next((suffix for member, suffix in MEMBERS.items() if member in members), None)
    if suffix is None:
        raise PcadeskError(_DAMAGED)
    return suffix, unpacked


def _named(name: str, names: tuple[str, ...]) -> str:
    """A sheet by its name, in any case, or else by its number."""
    known = {str(number): sheet for number, sheet in enumerate(names, 1)} | {s.casefold(): s for s in names}
    if name.casefold() not in known:
        raise PcadeskError(
            tr("The workbook has no sheet “{name}”. It has {names}.", name=name, names=quoted(names, most=20))
        )
    return known[name.casefold()]


def _first_table(book: "_Workbook", names: list[str]) -> tuple[str, Grid]:
    if not names:
        raise PcadeskError(tr("The workbook is empty: it has no sheet of cells."))
    lesser, pivots, times = [], [], _FAR_MORE
    slight: tuple[str, Grid] | None = None  # a codebook or a few rows, which give way to far more numbers
    for name in sorted(names, key=names_documentation):  # `Sample metadata` may have numbers too
        grid = book.grid(name)
        if slight and grid.numbers.sum() < times * slight[1].numbers.sum():
            continue
        if np.sum(grid.numbers > 1) < 3 or 5 * grid.numbers.sum() < grid.filled.sum():
            lesser.append((name, grid))
        elif any(heads_pivot_table(grid.label(row)) for row in range(3)):
            pivots.append((name, grid))
        elif not slight and not pivots and np.median(grid.numbers) < min(4, np.median(grid.filled) / 2):
            slight = name, grid
        elif len(grid) < _FEWEST_ROWS and not slight and not pivots:
            slight, times = (name, grid), _MORE
        else:  # Excel puts a pivot table before its data. It is the better table only if it spreads them out.
            return max([(name, grid), *pivots], key=lambda sheet: sheet[1].width)
    return slight or max(pivots or lesser, key=lambda sheet: (sheet[1].numbers.sum(), len(sheet[1]) > 0))


class _Workbook:
    """A workbook that is open in the reader process."""

    def __init__(self, reader: ReaderProcess, path: Path, suffix: str, skip_hidden: bool) -> None:
        self._reader, self._path, self._suffix, self._skip_hidden = reader, path, suffix, skip_hidden
        self.sheets: list[tuple[str, bool]] = reader.ask((str(path), suffix))[1]  # name, and whether visible
        self.notices: dict[str, list[Notice]] = {}  # of each sheet that has been read

    def grid(self, name: str) -> Grid:
        scanner = _SCANNERS.get(self._suffix)
        scan = self._reader.threads.submit(scanner, self._path, name) if scanner else None
        _, height, merges = self._reader.ask(name)
        grid = stacked(self._pieces(height), height)
        extras = scan.result() if scan else Extras()
        extras.merges += merges
        grid, self.notices[name] = with_extras(grid, extras, self._skip_hidden)
        return grid

    def _pieces(self, height: int) -> Iterator[Grid]:
        while (message := self._reader.receive())[0] == "block":
            _, data, positions, texts, lines, left = message
            numbers = np.frombuffer(data).reshape(len(lines), -1)
            values = np.hstack([np.full((len(lines), left), np.nan), numbers])
            rows, columns = np.divmod(np.array(positions, int), numbers.shape[1])
            self._reader.share = 0.6 + 0.4 * min(1, lines[-1] / height)
            yield Grid.of(values, rows, columns + left, Categorical.of(texts), np.array(lines))


def _cause(path: Path, suffix: str, error: str, detail: str) -> str:
    if error == "PasswordError":
        return _LOCKED
    if suffix == ".xls":
        with path.open("rb") as file:
            if "EncryptionInfo".encode("utf-16-le") in file.read(1 << 26):
                return _LOCKED
    too_large = error in ("MemoryError", "Crash") or "limit exceeded" in detail  # not shown
    return _TOO_LARGE if too_large else _DAMAGED
