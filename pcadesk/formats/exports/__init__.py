"""Programs whose files have a fixed layout. A new one is an `Export` in one of these files."""

from collections import Counter

import numpy as np

from pcadesk.formats.exports import mass_spectrometry, official_statistics, sequencing, surveys
from pcadesk.formats.exports.export import Export
from pcadesk.formats.grid import Grid

EXPORTS = (*mass_spectrometry.EXPORTS, *sequencing.EXPORTS, *official_statistics.EXPORTS, *surveys.EXPORTS)
GENERAL = Export("", ())  # any other file

_HEAD = 300  # rows; a GEO series describes itself in about a hundred


def recognise(grid: Grid, header_row: int | None) -> tuple[Export, int | None]:
    """The program that wrote the grid, and the file's row of its header: `header_row`, if that is given."""
    numbers, filled = grid.numbers[:_HEAD], grid.filled[:_HEAD]
    rows = np.flatnonzero((filled - numbers > 1) | ((filled > numbers) & (np.arange(len(filled)) < 3)))
    for row in rows.tolist():
        cells = Counter(grid.words(row).values()) if header_row in (None, grid.lines[row]) else Counter()
        for export in EXPORTS:
            if any(_is_among(signature, cells) for signature in export.signatures):
                return export, int(grid.lines[row])
    return GENERAL, header_row


def _is_among(signature: tuple[str, ...], cells: Counter[str]) -> bool:
    return signature[0] in cells and all(cells[cell] >= signature.count(cell) for cell in signature)
