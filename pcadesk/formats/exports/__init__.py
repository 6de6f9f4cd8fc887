"""Programs whose files have a fixed layout. A new one is an `Export` in one of these files."""

from collections import Counter

import numpy as np

from pcadesk.formats.exports import mass_spectrometry, official_statistics, sequencing, surveys
from pcadesk.formats.exports.export import Export
from pcadesk.formats.grid import Grid

EXPORTS = (*mass_spectrometry.EXPORTS, *sequencing.EXPORTS, *official_statistics.EXPORTS, *surveys.EXPORTS)
GENERAL = Export("", ())  # any other file

_TOP = 5  # rows, in which a header may be mostly years
_MOST_WORDS = 300_000  # that are looked through
_HEAD = 300  # rows; a GEO series describes itself in about a hundred


def recognise(grid: Grid, header_row: int | None) -> tuple[Export, int | None]:
    """The program that wrote the grid, and the file's row of its header: `header_row`, if that is given."""
    for row in _wordy_rows(grid):
        line = int(grid.lines[row])
        cells = Counter(grid.words(row).values()) if header_row in (None, line) else Counter()
        for export in EXPORTS:
            is_in_place = export.line is None or (export.line == line and not grid.numbers[row])
            if is_in_place and any(_is_among(signature, cells) for signature in export.signatures):
                return export, line
    return GENERAL, header_row


def _wordy_rows(grid: Grid) -> list[int]:
    """The first few rows, and the later ones that are mostly words."""
    numbers = grid.numbers[:_HEAD]
    words = grid.filled[:_HEAD] - numbers
    are_wordy = (words > numbers) & (np.cumsum(words) <= _MOST_WORDS)
    return np.flatnonzero(are_wordy | (np.arange(len(words)) < _TOP)).tolist()


def _is_among(signature: tuple[str, ...], cells: Counter[str]) -> bool:
    return signature[0] in cells and all(cells[cell] >= signature.count(cell) for cell in signature)
