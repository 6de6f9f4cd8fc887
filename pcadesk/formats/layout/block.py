"""The block of like measurements in a table, and the columns beside it that would describe its rows."""

import re
from functools import cached_property

import numpy as np
from msgspec import Struct

from pcadesk.base.arrays import Floats, Ints
from pcadesk.base.values import replace
from pcadesk.data.guessing import vocabulary
from pcadesk.data.guessing.axis import SHORTEST_AXIS, is_ordered
from pcadesk.data.guessing.head_words import names_quantity
from pcadesk.data.parsing.spelling import could_name
from pcadesk.formats.exports import Export
from pcadesk.formats.grid import Grid
from pcadesk.formats.layout import words
from pcadesk.formats.layout.header import Header
from pcadesk.formats.layout.names import row_texts
from pcadesk.formats.layout.numeric_header import is_even
from pcadesk.formats.layout.rows import indent
from pcadesk.linalg.matrix import drawn

LONG_CURVE = 50  # points
MOST = 0.6  # of the names or labels, for a rule about them to hold

_FEWEST_STEPS = 30  # of an axis that is named like a measurement
_DETECTOR_STEPS = 0.3  # the share by which they change from one end of a detector to the other
_LEADING = 3  # columns, among which an axis stands
_FEWEST_ROWS, _ROWS, _COLUMNS = 20, 300, 100  # that are looked at
_CELLS = 100_000  # likewise, of a wide table
_EDGE = 50  # describing columns stand within so many of either end


class Block(Struct, frozen=True, eq=False, dict=True):
    """The samples are `columns`, if the table has its samples in columns."""

    grid: Grid
    header: Header
    names: list[str]  # of all the grid's columns
    rows: Ints  # all that hold data
    columns: Ints

    @cached_property
    def some_rows(self) -> Ints:
        return drawn(self.rows, int(np.clip(_CELLS // self.grid.width, _FEWEST_ROWS, _ROWS)))

    @cached_property
    def some_names(self) -> list[str]:
        return [self.names[column] for column in drawn(self.columns, _COLUMNS).tolist()]

    @cached_property
    def values(self) -> Floats:
        """Some of the block's rows and columns."""
        return self.grid.values[np.ix_(self.some_rows, drawn(self.columns, _COLUMNS))]

    @cached_property
    def rank_shares(self) -> tuple[float, float]:
        """The shares of the variance of the cells' ranks that their rows and their columns explain."""
        known = np.isfinite(self.values)
        _, levels, counts = np.unique(self.values[known], return_inverse=True, return_counts=True)
        if len(counts) < 2:
            return 0, 0
        ranks = np.full(known.shape, np.nan)
        ranks[known] = (np.cumsum(counts) - counts / 2)[levels]
        rows, columns = (np.nanvar(np.nanmean(ranks, axis)) / np.nanvar(ranks) for axis in (1, 0))
        return float(rows - (1 - rows) / max(1, known.shape[1] - 1)), float(columns)  # less what chance gives

    @cached_property
    def beside(self) -> list[int]:
        """The grid's other columns."""
        return np.setdiff1d(np.arange(self.grid.width), self.columns, assume_unique=True).tolist()

    @cached_property
    def text_columns(self) -> list[int]:
        """Those with more words than numbers. Marks of gaps and non-detects are no words."""
        rows, unmeasured = self.some_rows, np.flatnonzero(~self.header.measured)
        counts = {c: sum(map(could_name, self.texts(c))) for c in drawn(unmeasured, 10 * _EDGE).tolist()}
        return [c for c, count in counts.items() if count > np.isfinite(self.grid.values[rows, c]).sum()]

    @cached_property
    def _words(self) -> dict[int, list[str]]:
        return self.grid.words_by_column(self.some_rows)

    def texts(self, column: int) -> list[str]:
        """Some of a column's cells that are not numbers."""
        return self._words.get(column, [])

    @cached_property
    def label_column(self) -> int | None:
        """The first column of text that tells the rows apart about as well as any."""
        distinct = {column: len(set(self.texts(column))) for column in self.text_columns}
        most = max(distinct.values(), default=0)
        return next((column for column, count in distinct.items() if count >= 0.9 * most), None)

    @cached_property
    def labels(self) -> list[str]:
        return [] if self.label_column is None else self.texts(self.label_column)

    @property
    def corner(self) -> str:
        """The name above the labels."""
        return self.names[self.label_column or 0]

    def most_names(self, test: words.NameTest) -> bool:
        return words.share(self.some_names, test) >= MOST

    def most_labels(self, test: words.NameTest) -> bool:
        """Whether most rows have a label of this kind, and of their own."""
        return 2 * len(set(self.labels)) > len(self.some_rows) and words.share(self.labels, test) >= MOST

    @cached_property
    def unit_column(self) -> int | None:
        """The column that is named for units, or an unnamed one that mostly holds them."""
        unnamed = (column for column in self.text_columns if column and not self.names[column])
        holding = (column for column in unnamed if words.share(self.texts(column), vocabulary.is_unit) >= 0.5)
        named = self.named(lambda name: vocabulary.names_units(name) and "," not in name)
        return named or next(holding, None)

    @cached_property
    def axis_column(self) -> int | None:
        """A leading column that is named as an axis, and whose numbers are in order."""
        return next(filter(self.is_axis, range(min(_LEADING, self.grid.width))), None)

    def is_axis(self, column: int) -> bool:
        """`WL` and `RT` have other meanings too, so under those the steps must be many and even."""
        name, count = self.names[column], len(self.rows)
        if vocabulary.names_axis(name):
            return count >= SHORTEST_AXIS and is_ordered(self.grid.values[self.rows, column])
        if words.may_name_axis(name):
            return count >= LONG_CURVE and is_even(self.grid.values[self.rows, column], _DETECTOR_STEPS)
        return not column and words.may_name_scan(name) and self._is_scan()

    def _is_scan(self) -> bool:
        """Whether the first column is in order with no ties, and no other is named as a measurement."""
        positions = self.grid.values[self.rows, 0]
        if len(positions) < _FEWEST_STEPS or self.grid.width <= 5 or not is_ordered(positions):
            return False
        return bool(np.diff(positions).all()) and not any(map(names_quantity, self.names[1:_EDGE]))

    def named(self, test: words.NameTest) -> int | None:
        return next((column for column in self.beside if test(self.names[column])), None)

    def summarises(self, column: int, export: Export) -> bool:
        """Whether the program heads the column as a mean or a deviation of samples."""
        return self.headings[column] in export.summary_headings

    @cached_property
    def headings(self) -> list[str]:
        """The cell above each column's name."""
        return row_texts(self.grid, self.header.upper)

    def without(self, columns: list[int]) -> "Block":
        """Unless no column would be left."""
        kept = self.columns[~np.isin(self.columns, columns)]
        if len(kept) in (0, len(self.columns)):
            return self
        smaller = replace(self, columns=kept)
        vars(smaller).update({name: getattr(self, name) for name in ("some_rows", "_words", "text_columns")})
        return smaller


def find_block(grid: Grid, header: Header, names: list[str], rows: Ints) -> Block:
    """All the columns of numbers but an index, an axis and those that are named as descriptions."""
    block = Block(grid, header, names, rows, np.arange(grid.width))
    block = block.without(block.text_columns + _empty_edges(block))
    return block.without(_indices(block) + _before_indent(block) + _axes(block) + _named_descriptions(block))


def _edges(block: Block) -> list[int]:
    return sorted({*block.columns[:_EDGE].tolist(), *block.columns[-_EDGE:].tolist()})


def _empty_edges(block: Block) -> list[int]:
    """The columns with no number, and not full of non-detects, outside those with numbers."""
    grid, measured = block.grid, np.flatnonzero(block.header.measured)
    if not len(measured):
        return []
    outside = [*range(measured[0])[:_EDGE], *range(measured[-1] + 1, grid.width)[-_EDGE:]]
    empty = [column for column in outside if np.isnan(grid.values[block.rows, column]).all()]
    return [column for column in empty if not any(text[0] == "<" for text in block.texts(column))]


def _indices(block: Block) -> list[int]:
    """A first column that names or counts the rows, though it holds numbers."""
    name, values = block.names[0], block.grid.values[block.some_rows, 0]
    if block.header.names is None or 0 in block.text_columns:
        return []
    is_named = vocabulary.names_id(name) or vocabulary.names_variables(name) or vocabulary.names_date(name)
    is_named = (is_named or words.names_features(name)) and not any(map(str.isdigit, name))
    are_ids = not np.any(np.nan_to_num(values, posinf=0, neginf=0) % 1) and len(set(values)) == len(values)
    counts_rows = len(values) >= SHORTEST_AXIS and np.all(
        values - block.some_rows == values[0] - block.some_rows[0]
    )
    return [0] if not name or (is_named and are_ids) or counts_rows else []


def _before_indent(block: Block) -> list[int]:
    """Several rows of a header may be indented, with their labels just left of the block."""
    grid = block.grid
    indents = {row: indent(grid, row) for row in range(block.header.start)[-_EDGE:]}
    full = [left for row, left in indents.items() if left and grid.filled[row] > 0.9 * (grid.width - left)]
    if len(full) < 2 or len(set(full)) > 1 or full[0] not in block.beside:
        return []
    return block.columns[block.columns < full[0]].tolist()


def _axes(block: Block) -> list[int]:
    """The axis, and its repeats: some instruments write it again before each spectrum."""
    if block.axis_column is None:
        return []
    return list(filter(block.is_axis, block.columns.tolist()))


def _named_descriptions(block: Block) -> list[int]:
    found = [column for column in _edges(block) if words.describes_features(block.names[column])]
    are_times = {block.names[column].casefold() for column in found} <= {"start", "end"}
    return [] if are_times else found


def name_stem(name: str) -> str:
    """What the names of a series share: `WT_1.bam` and `WT_2.bam`, or `leaf A` and `leaf B`."""
    return re.sub(r"\d+|(?<=[ _.-])(?:[A-Za-z]|[IV]{2,3})$|(?<=[a-z]{2})[A-E]$", "#", name)


def log_sizes(values: Floats) -> Floats:
    """Natural logarithms of the absolute values, with NaN for zero."""
    return np.log(np.where(np.isfinite(values) & (values != 0), np.abs(values), np.nan))


def agreement(values: Floats) -> float:
    """The typical correlation of a column with the rows' medians."""
    return float(np.nanmedian(correlations(values, np.nanmedian(values, axis=1))))


def correlations(columns: Floats, other: Floats) -> Floats:
    """Of each column with `other`, over the rows in which both are known."""
    known = ~np.isnan(columns + other[:, None])
    x, y = np.where(known, columns, np.nan), np.where(known, other[:, None], np.nan)
    x, y = x - np.nanmean(x, axis=0), y - np.nanmean(y, axis=0)
    return np.nansum(x * y, axis=0) / np.sqrt(np.nansum(x * x, axis=0) * np.nansum(y * y, axis=0))
