"""The one parser: the cells of a column become numbers, and its other texts are given their meanings.

Files, data frames, typing, pasting, Replace, transposing and new rows all come through here.
"""

from functools import lru_cache

import numpy as np

from pcadesk.base.arrays import Floats, Ints, Mask
from pcadesk.data.categorical import NO_CELL_TEXT, Categorical, CellText, Kind
from pcadesk.data.guessing import vocabulary
from pcadesk.data.parsing import decimals, labels, units
from pcadesk.data.parsing.cells import Cells
from pcadesk.data.parsing.context import Context
from pcadesk.data.parsing.numbers import parse_number
from pcadesk.data.parsing.percents import TO_FRACTION, PercentStyle, percent_style
from pcadesk.data.parsing.spelling import says_absent, spelling
from pcadesk.data.parsing.suffixes import Suffixes
from pcadesk.data.parsing.units import UNCHANGED, Conversion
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
    kinds = _kinds(cells, context)
    amounts = _amounts(cells, kinds, context)
    suffixes = Categorical.of(found.suffix for found in cells.spellings)
    style = _percent_style(cells, amounts, kinds, suffixes, context)
    values, rescaled = _rescaled(cells, style, context)
    amounts, unit, is_plain = _converted(cells, values, amounts, kinds, suffixes, style, context)
    is_refused = (kinds == Kind.MARKED) & ~np.isfinite(amounts)
    if context.options.marked_numbers == "missing":
        is_refused |= (kinds == Kind.MARKED) & ~is_plain
    kinds[is_refused], amounts[is_refused | np.isinf(amounts)] = Kind.WORD, np.nan
    codes, is_marked = others.texts.codes, kinds == Kind.MARKED
    values[others.rows] = np.where(is_marked, amounts, np.nan)[codes]
    cell_text = CellText(others.rows, others.texts, kinds[codes], np.where(is_marked, np.nan, amounts)[codes])
    if rescaled or is_plain.any():
        cell_text = CellText.joined([cell_text.take(~(is_plain & is_marked)[codes]), rescaled])
    return Column(context.name, values, unit, cell_text, style.is_percent)


def fixed_meanings(texts: tuple[str, ...]) -> tuple[Ints, Floats] | None:
    """The kind and limit of each text, if no column could change them. Wide tables repeat `NA` and `<0.5`."""
    return _fixed_meanings(texts) if len(texts) < 100 else None


@lru_cache(maxsize=4096)
def _fixed_meanings(texts: tuple[str, ...]) -> tuple[Ints, Floats] | None:
    found = [spelling(text) for text in texts]
    for text, (kind, number, suffix, *_) in zip(texts, found, strict=True):
        is_two_way = parse_number(number, ".") != parse_number(number, ",")
        if kind is Kind.MARKED or suffix or is_two_way or says_absent(text) or _ends_in_u(text):
            return None
    limits = np.array([parse_number(each.number) for each in found], float)
    return np.array([each.kind for each in found], np.int8), np.where(np.isinf(limits), np.nan, limits)


def _ends_in_u(text: str) -> bool:
    return text[-1] == "U" and text[0].isdigit()


def _kinds(cells: Cells, context: Context) -> Ints:
    """Of each level. The column's name overrules two spellings."""
    kinds, levels = cells.kinds.copy(), cells.others.texts.levels
    for code in np.flatnonzero(kinds == Kind.BELOW).tolist():
        if says_absent(levels[code]) and vocabulary.names_examination(context.name):
            kinds[code] = Kind.MISSING
        elif _ends_in_u(levels[code]) and _is_in_enzyme_units(context):
            kinds[code] = Kind.MARKED
    return kinds


def _is_in_enzyme_units(context: Context) -> bool:
    return context.stated_unit.partition("/")[0] in ("U", "IU") or vocabulary.names_activity(context.name)


def _amounts(cells: Cells, kinds: Ints, context: Context) -> Floats:
    """The value or limit that each level states, in the unit that it is written with."""
    numbers = [found.number for found in cells.spellings]
    mark = _decimal_mark(cells, numbers, context)
    amounts = np.array([parse_number(number, mark) if number else None for number in numbers], float)
    for code in np.flatnonzero((kinds == Kind.BELOW) & (amounts >= 1000)).tolist():
        small = parse_number(numbers[code], decimals.other_mark(mark))
        if decimals.are_slips(1, np.r_[context.numbers, cells.values, amounts[code]]):
            amounts[code] = small  # a limit of <1,250 among values such as 1.5
    is_bracketed = np.array([found.is_bracketed for found in cells.spellings], bool)
    if is_bracketed.any() and not _is_concentration(kinds, context):
        amounts[is_bracketed] = 0 - amounts[is_bracketed]
    return amounts


def _is_concentration(kinds: Ints, context: Context) -> bool:
    """A laboratory puts brackets around an uncertain value, where an accountant means a negative one."""
    has_non_detects = Kind.BELOW in kinds or Kind.BELOW in context.cell_text.kinds
    return has_non_detects or units.is_concentration(context.stated_unit)


def _decimal_mark(cells: Cells, numbers: list[str], context: Context) -> str:
    """For the numbers inside texts. The column's own numbers outrank the file's mark."""
    if context.options.decimal:
        return context.decimal
    plain = cells.texts.take(np.flatnonzero(~np.isnan(cells.values[cells.rows]))[:1000]).trimmed()
    counts = np.r_[plain.counts, cells.others.texts.counts]
    return decimals.likely_mark([*plain.levels, *numbers], context.decimal, counts)


def _percent_style(
    cells: Cells, amounts: Floats, kinds: Ints, suffixes: Categorical, context: Context
) -> PercentStyle:
    codes, is_percent = cells.others.texts.codes, cells.is_percent
    is_signed = _has_suffix(suffixes, "%")
    if is_percent is None and not is_signed.any() and not context.is_percent:
        return PercentStyle(False, TO_FRACTION, UNCHANGED)
    is_percent = np.zeros(len(cells.values), bool) if is_percent is None else is_percent
    is_unsigned = _has_suffix(suffixes, "") & (kinds == Kind.MARKED)
    signed = np.r_[100 * cells.values[is_percent], amounts[codes[is_signed[codes]]]]
    return percent_style(
        signed, np.r_[cells.values[~is_percent], amounts[codes[is_unsigned[codes]]]], context
    )


def _has_suffix(suffixes: Categorical, suffix: str) -> Mask:
    return suffixes.codes == (suffixes.levels.index(suffix) if suffix in suffixes.levels else -1)


def _rescaled(cells: Cells, style: PercentStyle, context: Context) -> tuple[Floats, CellText]:
    """The plain numbers on the column's scale, and the text of those that this changed."""
    values = cells.values.copy()
    is_percent = np.zeros(len(values), bool) if cells.is_percent is None else cells.is_percent
    if style.unsigned != UNCHANGED:
        rows = np.flatnonzero(
            ~is_percent & np.isfinite(values) & (values != 0) & ~np.isin(values, context.codes)
        )
        texts, values[rows] = (
            [f"{cells.number_at(row)}%" for row in rows.tolist()],
            style.unsigned(values[rows]),
        )
    elif style.signed != TO_FRACTION:
        rows = np.flatnonzero(is_percent)
        texts, values[rows] = (
            [*map(cells.number_at, rows.tolist())],
            Conversion(100 * style.signed.factor)(values[rows]),
        )
    else:
        return values, NO_CELL_TEXT
    kinds = np.full(len(rows), Kind.MARKED, np.int8)
    return values, CellText(rows, Categorical.of(texts), kinds, np.full(len(rows), np.nan))


def _converted(
    cells: Cells,
    values: Floats,
    amounts: Floats,
    kinds: Ints,
    suffixes: Categorical,
    style: PercentStyle,
    context: Context,
) -> tuple[Floats, str, Mask]:
    """The amounts in the column's unit, that unit, and the levels that are only a number and that unit."""
    groups = {suffix: np.flatnonzero(suffixes.codes == code) for code, suffix in enumerate(suffixes.levels)}
    lettered = {suffix: levels for suffix, levels in groups.items() if suffix not in ("", "%")}
    counts, bare = cells.others.texts.counts, _has_suffix(suffixes, "") & (kinds == Kind.MARKED)
    reading = Suffixes(
        {suffix: np.repeat(amounts[levels], counts[levels]) for suffix, levels in lettered.items()},
        {suffix: cells.spellings[levels[0]] for suffix, levels in lettered.items()},
        np.r_[values, style.unsigned(amounts[bare])] if lettered else values,
        context,
    )
    converted, is_plain = np.full(len(amounts), np.nan), np.zeros(len(amounts), bool)
    unit = reading.adopted_unit if lettered else context.unit
    for suffix, levels in groups.items():
        conversion = (
            reading.conversion(suffix) if suffix in lettered else style.signed if suffix else style.unsigned
        )
        converted[levels] = conversion(amounts[levels]) if conversion else np.nan
        if suffix and suffix == (unit or context.stated_unit) != "%":
            is_plain[levels] = [not any(cells.spellings[level][-2:]) for level in levels.tolist()]
    return converted, unit, is_plain
