"""Which columns of a table of features are samples, and not scores, summaries or second quantities."""

import re
import warnings
from collections import Counter, defaultdict

import numpy as np

from pcadesk.base.arrays import Floats, Mask
from pcadesk.data.guessing import vocabulary
from pcadesk.formats.exports import Export
from pcadesk.formats.layout import words
from pcadesk.formats.layout.block import MOST, Block, correlations, log_sizes, name_stem
from pcadesk.formats.layout.names import row_texts
from pcadesk.linalg.matrix import drawn

_COLUMNS = 100  # that are looked at
_FEWEST_ROWS = 20  # for values to show that a column is unlike the others
_FOLLOWS, _STRAYS = 0.6, 0.3  # correlations with the block's typical column
_FAR = np.log(100)  # between the levels of a column and of the block


def narrowed(block: Block, export: Export) -> Block:
    """The samples of a table that is known to have them in columns. This may look at every name."""
    for find in _FINDERS:
        block = block.without(find(block, export))
    return block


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


def _side_table(block: Block, _: Export) -> list[int]:
    """Unnamed columns at the right that only the first few rows fill, such as an instrument's settings."""
    last = max((column for column in block.columns.tolist() if block.names[column]), default=block.grid.width)
    unnamed, later = block.columns[block.columns > last], block.rows[len(block.rows) // 4 :]
    return unnamed.tolist() if np.isnan(block.grid.values[np.ix_(later, unnamed)]).all() else []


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
    are_blocks = len(quantities) > 1 and sum(map(len, found.values())) > MOST * len(block.columns)
    quantities = [*filter(words.is_quantity, quantities)] or (quantities if are_blocks else [])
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
    is_second = any(headings) and (headings[:half] == headings[half:] or words.names_scale(headings[half]))
    return block.columns[half:].tolist() if is_repeated and is_second else []


def _suffixed_copies(block: Block, _: Export) -> list[int]:
    """The same samples again, as `S1 (norm)` after `S1`."""
    names, half = [block.names[column] for column in block.columns.tolist()], len(block.columns) // 2
    suffix, second = names[-1].removeprefix(names[half - 1]), set(names[half:])
    is_repeated = len(second) == half > 3 and words.share(names[:half], lambda n: n + suffix in second) > 0.9
    return block.columns[half:].tolist() if is_repeated and words.names_quantity_alone(suffix) else []


def _overall(block: Block, _: Export) -> list[int]:
    """A bare `Total` or `Intensity` at either end, which names no sample."""
    ends = [int(column) for column in block.columns[[0, -1]] if len(block.columns) > 4]
    bare = [column for column in ends if words.names_quantity_alone(block.names[column])]
    return [column for column in bare if not any(map(str.isdigit, block.headings[column]))]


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
    unlike = outside[_are_unlike(values[:, outside], values[:, drawn(sure, _COLUMNS)])]
    left = unlike[unlike < sure[0]].max(initial=-1)
    right = unlike[unlike > sure[0]].min(initial=block.grid.width)
    # Samples stand side by side, so the few columns beyond an unlike one are none either.
    is_beyond = ((outside < left) | (outside > right)) & (len(outside) < len(sure))
    return np.union1d(unlike, outside[is_beyond]).tolist()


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


# Each finds columns that are no samples, among those that the ones before it have left.
_FINDERS = (
    _undeclared,
    _side_table,
    _beyond_text,
    _beside_files,
    _overall,
    _suffixed_copies,
    _other_quantities,
    _errors,
    _derived,
    _limits,
    _unlike_edges,
    _second_block,
)
