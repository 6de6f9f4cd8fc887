"""What the rows above a block say of the samples in its columns: their names, classes, batches and so on."""

from typing import NamedTuple

from pcadesk.data.guessing import vocabulary
from pcadesk.formats.layout import words
from pcadesk.formats.layout.block import Block
from pcadesk.formats.layout.names import row_texts

_SAMPLE, _GROUP = "Sample", "Group"  # not shown, except as data
_MOST_ROWS = 300
# GEO's own records of each sample, which say nothing of the study's design.
_RECORDS = ("!Sample_geo_accession", "!Sample_supplementary", "!Sample_relation", "!Sample_data_row_count")


class SampleRow(NamedTuple):
    row: int
    name: str
    cells: list[str]  # one for each sample


def sample_information(block: Block) -> list[SampleRow]:
    """The samples' names, then the other rows of the header, then the rows above it that vary by sample."""
    header = block.header
    if header.names is None:
        return []
    names = _names(block, header.names)
    above = [_sample_row(block, row) for row in _rows_above(block, header.names) if row != names.row]
    under = [
        _sample_row(block, row)
        for row in range(header.names, header.start)
        if row not in (names.row, header.index)
    ]
    found = [row for row in above if len(set(row.cells)) > 1] + [row for row in under if any(row.cells)]
    titles = [row for row in found if row.name == "title"]  # easier to read than GEO's accessions
    return [*titles, names, *(row for row in found if row not in titles)]


def _names(block: Block, row: int) -> SampleRow:
    """Where the header's row repeats itself under one that does not, it gives groups, and that one names."""
    names, count = _sample_row(block, row), len(block.columns)
    if len(set(names.cells) - {""}) == count:
        return names._replace(name=_heading(block))
    for upper in [block.header.upper, *_rows_above(block, row)]:
        if upper is not None and len(set((found := _sample_row(block, upper)).cells) - {""}) == count:
            return found
    return SampleRow(row, _heading(block), [block.names[column] for column in block.columns.tolist()])


def _heading(block: Block) -> str:
    """The corner may head the samples beside it, or the features under it."""
    leading = [name for name in block.names[: block.columns[0]] if name and block.axis_column is None]
    tests = (
        vocabulary.names_variables,
        vocabulary.is_unit,
        words.names_features,
        words.heads_measurements,
        words.names_indicators,
        words.describes_features,
    )
    return leading[0] if len(leading) == 1 and not any(test(leading[0]) for test in tests) else _SAMPLE


def _rows_above(block: Block, names: int) -> list[int]:
    """Those with a cell above every sample, and group headings, which may be merged."""
    grid, columns = block.grid, block.columns.tolist()
    wide = [row for row in range(names)[-_MOST_ROWS:] if grid.filled[row] >= len(columns)]
    rows = [row for row in wide if all(map(grid.cells(row).__getitem__, columns))]
    upper = block.header.upper
    if upper is not None and upper not in rows and grid.cells(upper)[columns[0]]:
        rows += [upper] if sum(column in columns for column in grid.words(upper)) > 1 else []
    return [row for row in rows if not grid.label(row).startswith(_RECORDS)]


def _sample_row(block: Block, row: int) -> SampleRow:
    """GEO writes `tissue: liver` in each cell, under a label that says nothing."""
    texts = row_texts(block.grid, row)
    name = next(filter(None, reversed(texts[: block.columns[0]])), _GROUP).removeprefix("!Sample_")
    cells = [texts[column] for column in block.columns.tolist()]
    keys = {cell.partition(": ")[0] if ": " in cell else "" for cell in cells}
    if len(keys) == 1 and (key := keys.pop()) and name.startswith("characteristics"):
        name, cells = key, [cell.partition(": ")[2] for cell in cells]
    return SampleRow(row, name, cells)
