"""What one row of a grid may be: a comment, a row of names or a row of units."""

import numpy as np

from pcadesk.base.arrays import Mask
from pcadesk.data.guessing import vocabulary
from pcadesk.data.parsing.spelling import could_name
from pcadesk.formats.grid import Grid
from pcadesk.linalg.matrix import drawn

_MOST_JUDGED = 1000  # names, of a row that has more


def is_comment(grid: Grid, row: int) -> bool:
    """Whether the row is a remark or a setting: `# calibrated`, `Dilution: 10`."""
    label = grid.words(row).get(0, "")
    is_remark = label.startswith(("# ", "##", "//", "% ")) or (
        label[:1] in ("#", "!") and label[1:2].isalpha()
    )
    return (is_remark and could_name(label)) or label.endswith((":", "=", "："))


def indent(grid: Grid, row: int) -> int:
    """How many blank cells stand before the row's label. A row that starts with a number has none."""
    left = min(grid.words(row), default=0)
    return 0 if any(grid.cells(row, left)) else left


def names_in(grid: Grid, row: int, measured: Mask) -> list[str]:
    """The words that a row has over the columns of numbers, without the marks of gaps."""
    return [word for column, word in grid.words(row).items() if measured[column] and could_name(word)]


def is_heading(grid: Grid, row: int, measured: Mask, alike: bool = False) -> bool:
    """Whether a row names most columns of numbers. Unless `alike`, it may not give them all the same word."""
    wanted = int(measured.sum())
    if 2 * (grid.filled[row] - grid.numbers[row]) < wanted:
        return False
    if wanted > _MOST_JUDGED:
        wanted = _MOST_JUDGED
        measured = np.isin(np.arange(len(measured)), drawn(np.flatnonzero(measured), wanted))
    names = names_in(grid, row, measured)
    has_several_words = grid.filled[row] > 1 + grid.numbers[row]
    enough = 2 * len(names) > wanted or (2 * len(names) == wanted and has_several_words)
    return enough and (alike or len(set(names)) > 1 or wanted == 1)


def are_units(grid: Grid, row: int, measured: Mask) -> bool:
    """Whether a row is labelled as units, or at least half of its words are units."""
    # A lone capital could be a unit or a name: K, N, V, W.
    words = [word for word in names_in(grid, row, measured) if len(word) > 1 or not word.isupper()]
    is_labelled = vocabulary.names_units(grid.label(row)) and grid.filled[row] > 1
    return is_labelled or 2 * sum(map(vocabulary.is_unit, words)) >= len(words) > 0


def are_import_ids(grid: Grid, row: int) -> bool:
    """Whether the row holds a survey tool's own ids, in JSON."""
    return row < len(grid) and grid.label(row).startswith(('{"', "{'"))
