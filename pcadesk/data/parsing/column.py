"""The one parser: the cells of a column become numbers, and its other texts are given their meanings.

Files, data frames, typing, pasting, Replace, transposing and new rows all come through here.
"""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from pcadesk.base.arrays import Floats, Ints
from pcadesk.data.categorical import Categorical, CellText, Kind
from pcadesk.data.parsing import labels
from pcadesk.data.parsing.cells import Cells
from pcadesk.data.parsing.context import Context
from pcadesk.data.parsing.numbers import parse_number
from pcadesk.data.parsing.reading import Reading, is_overruled_by_name
from pcadesk.data.parsing.spelling import spelling
from pcadesk.data.table import Column


def read_texts(texts: Categorical, context: Context) -> Column:
    """A column that is all text, as numbers or as text."""
    if labels.is_plainly_text(texts):
        return Column(context.name, texts, context.unit)
    return read_column(Cells.of(texts, context), context)


def read_column(cells: Cells, context: Context) -> Column:
    """The column as numbers if it is one of measurements, and otherwise as text. Row ids are positions."""
    is_long_text = 2 * len(cells.others.rows) > len(cells.values) and labels.is_plainly_text(
        cells.others.texts
    )
    if not is_long_text and not labels.are_labels(cells, context):
        column = read_numbers(cells, context)
        if holds_numbers(column.numbers, column.cell_text):
            return column
    return Column(context.name, cells.as_text(), context.unit)


def holds_numbers(values: Floats, cell_text: CellText) -> bool:
    """Whether a column has enough numbers beside its stray words."""
    words = cell_text.texts.codes[cell_text.kinds == Kind.WORD.value]
    if not len(words) or len(words) <= np.count_nonzero(np.isfinite(values)):
        return True
    # One word, such as "lost", may outnumber the measurements that it stands among.
    return len(np.unique(values[np.isfinite(values)])) > 2 * len(np.unique(words))


def read_numbers(cells: Cells, context: Context) -> Column:
    """The column as numbers, whatever it holds. Row ids are positions. Missing codes are left as numbers."""
    others = cells.others
    is_unscaled = cells.is_percent is None and not context.is_percent
    if is_unscaled and (fixed := fixed_meanings(others.texts.levels)):
        kinds, limits = fixed[0][others.texts.codes], fixed[1][others.texts.codes]
        return Column(
            context.name, cells.values, context.unit, CellText(others.rows, others.texts, kinds, limits)
        )
    with np.errstate(over="ignore", invalid="ignore"):  # a cell that overflows is flagged
        return Reading(cells, context).column()


def fixed_meanings(texts: Sequence[str]) -> tuple[Ints, Floats] | None:
    """The kind and limit of each text, if no column could change them. Wide tables repeat `NA` and `<0.5`."""
    return _fixed_meanings(tuple(texts)) if len(texts) < 100 else None


@lru_cache(maxsize=4096)
def _fixed_meanings(texts: tuple[str, ...]) -> tuple[Ints, Floats] | None:
    found = [spelling(text) for text in texts]
    for text, (kind, number, suffix, *_) in zip(texts, found, strict=True):
        is_two_way = parse_number(number, ".") != parse_number(number, ",")
        if kind is Kind.MARKED or suffix or is_two_way or is_overruled_by_name(text):
            return None
    limits = np.array([parse_number(each.number) for each in found], float)
    return np.array([each.kind for each in found], np.int8), np.where(np.isinf(limits), np.nan, limits)
