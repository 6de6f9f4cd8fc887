"""The block of like measurements in a table, and the columns beside it that would describe its rows."""

import re
import warnings
from collections import Counter, defaultdict
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from pcadesk.base.arrays import Floats, Ints, Mask
from pcadesk.data.guessing import vocabulary
from pcadesk.data.guessing.axis import SHORTEST_AXIS, is_ordered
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

_LEADING = 3  # columns, among which an axis stands
_ROWS, _COLUMNS = 300, 100  # that are looked at
_CELLS = 100_000  # likewise, of a wide table
_EDGE = 50  # describing columns stand within so many of either end
_FEWEST_ROWS = 20  # for values to show that a column is unlike the others
_FOLLOWS, _STRAYS = 0.6, 0.3  # correlations with the block's typical column
_FAR = np.log(100)  # between the levels of a column and of the block


@dataclass(frozen=True, eq=False)
class Block:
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
        return (
            count >= LONG_CURVE and words.may_name_axis(name) and is_even(self.grid.values[self.rows, column])
        )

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


def narrowed(block: Block, export: Export) -> Block:
    """The samples of a table that is known to have them in columns. This may look at every name."""
    finders = (_undeclared, _beyond_text, _beside_files, _other_quantities, _errors, _derived, _limits)
    for find in (*finders, _unlike_edges, _second_block):
        block = block.without(find(block, export))
    return block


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


def _undeclared(block: Block, export: Export) -> list[int]:
    """The columns that the program's entry says are no samples."""
    names, columns = block.names, block.columns.tolist()
    last = max((column for column, name in enumerate(names) if name in export.samples_after), default=-1)
    headed = [column for column in columns if export.summary_headings and block.headings[column]]
    samples = {c for c in headed or [c for c in columns if c > last] if not block.summarises(c, export)}
    blocks = [{c for c in samples if re.fullmatch(pattern, names[c])} for pattern in export.blocks]
    samples = max(blocks, key=lambda found: min(len(found), 2), default=samples) or samples
    return [column for column in columns if column not in samples]


def _beyond_text(block: Block, _: Export) -> list[int]:
    """Samples stand side by side, so a few columns that descriptions part from all the others are none."""
    named = [column for column in block.beside if words.describes_features(block.names[column])]
    runs = np.searchsorted(sorted({*block.text_columns, *named}), block.columns)
    outside = block.columns[runs != np.bincount(runs).argmax()].tolist()
    are_few = 4 * len(outside) < len(block.columns)
    return [column for column in outside if are_few and not _may_be_sample(block.names[column])]


def _beside_files(block: Block, _: Export) -> list[int]:
    """Where samples are named after their files, the columns before the first and after the last."""
    columns = block.columns.tolist()
    files = [column for column in columns if words.is_run_file(block.names[column])]
    if len(files) < 2:
        return []
    outside = [column for column in columns if not files[0] <= column <= files[-1]]
    return [column for column in outside if not _may_be_sample(block.names[column])]


def _may_be_sample(name: str) -> bool:
    return any(map(str.isdigit, name.replace("MS2", ""))) or words.names_blank(name)


def _other_quantities(block: Block, _: Export) -> list[int]:
    """Where each sample has a count and an FPKM, or an area and a height, all columns but those of one."""
    found: dict[tuple[str, ...], dict[tuple[str, ...], int]] = defaultdict(dict)
    for column in block.columns.tolist():
        quantity, sample = words.quantity_and_sample(block.names[column])
        if quantity and sample:
            found[quantity][sample] = column
    quantities = [quantity for quantity in found if len(found[quantity]) > 1]
    if not quantities:
        return []
    best = found[min(quantities, key=lambda quantity: words.preference(quantity, len(found[quantity])))]
    others = sorted(set(block.columns.tolist()) - set(best.values()))
    shared = set.intersection(*map(set, best))  # `Main` of `MainArea[s1]` tells no sample from another
    elsewhere = {word for column in others for word in vocabulary.tokens(block.names[column])}
    return others if all(set(sample) - shared <= elsewhere for sample in best) else []


def _second_block(block: Block, _: Export) -> list[int]:
    """The same samples again, as raw values after normalised ones."""
    half, written = len(block.columns) // 2, row_texts(block.grid, block.header.names)
    names = [written[column] for column in block.columns.tolist()]
    is_repeated = names[:half] == names[half:] and len(set(names)) == half > 3
    headings = [block.headings[column] for column in block.columns.tolist()]  # `WT` and `KO` would part them
    return (
        block.columns[half:].tolist()
        if is_repeated and any(headings) and headings[:half] == headings[half:]
        else []
    )


def _errors(block: Block, _: Export) -> list[int]:
    """A deviation after each sample."""
    named = [column for column in block.columns.tolist() if block.names[column]]
    are_errors = [vocabulary.without_error(block.names[column]) is not None for column in named[:20]]
    return named[1::2] if all(are_errors[1::2]) and not any(are_errors[::2]) else []


def _derived(block: Block, _: Export) -> list[int]:
    """Means and ratios of groups of samples, where they are the fewer and stand apart from the samples."""
    names = [block.names[column] for column in block.columns.tolist()]
    is_derived = np.array([words.names_derived(name) for name in names])
    if not is_derived.any():
        return []
    is_derived |= [words.names_spread(name) for name in names]
    is_apart = np.count_nonzero(np.diff(is_derived)) == 1
    return block.columns[is_derived].tolist() if is_apart and is_derived.mean() < 0.5 else []


def _limits(block: Block, _: Export) -> list[int]:
    """Two columns at either end that are named as a range, of which one is lower in every row."""
    for pair in (block.columns[:2], block.columns[-2:]) if len(block.columns) > 4 else ():
        if all(words.names_limit(block.names[column]) for column in pair):
            low, high = block.grid.values[np.ix_(block.some_rows, pair)].T
            if np.sum(low < high) >= 4 and not np.any(low > high):
                return pair.tolist()
    return []


def _unlike_edges(block: Block, _: Export) -> list[int]:
    """The columns at either end that differ from the block in their names and in their values too."""
    stems = Counter(name_stem(block.names[column]) for column in block.columns.tolist())
    is_serial = np.array([stems[name_stem(block.names[column])] > 1 for column in block.columns.tolist()])
    is_sure = is_serial | [_may_be_sample(block.names[column]) for column in block.columns.tolist()]
    if is_sure.sum() < 3 or len(block.rows) < _FEWEST_ROWS:
        return []
    sure = block.columns[is_sure]
    outside = block.columns[(block.columns < sure[0]) | (block.columns > sure[-1])]
    values = block.grid.values[block.some_rows]
    return outside[_are_unlike(values[:, outside], values[:, drawn(sure, _COLUMNS)])].tolist()


def name_stem(name: str) -> str:
    """What the names of a series share: `WT_1.bam` and `WT_2.bam`, or `leaf A` and `leaf B`."""
    return re.sub(r"\d+|(?<=[ _.-])(?:[A-Za-z]|[IV]{2,3})$", "#", name)


def _are_unlike(suspects: Floats, samples: Floats) -> Mask:
    """For each suspect, whether it is a code, is far from the samples' level, or does not follow them."""
    with warnings.catch_warnings(action="ignore", category=RuntimeWarning):
        levels = [np.array([len(np.unique(column)) for column in each.T]) for each in (suspects, samples)]
        is_code = (levels[0] <= 5) & (np.median(levels[1]) > 50)
        suspects, samples = log_sizes(suspects), log_sizes(samples)
        typical = np.nanmedian(samples, axis=1)
        is_far = ~(np.abs(np.nanmedian(suspects, axis=0) - np.nanmedian(typical)) <= _FAR)
        samples_follow = np.nanmedian(correlations(samples, typical)) > _FOLLOWS
        return is_code | is_far | (samples_follow & ~(correlations(suspects, typical) >= _STRAYS))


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
