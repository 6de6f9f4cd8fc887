"""Tables with years across, whose rows are either places or indicators."""

import re

from pcadesk.data.guessing import vocabulary
from pcadesk.formats.layout import words
from pcadesk.formats.layout.block import Block
from pcadesk.formats.layout.orientation import by_labels


def run_across(block: Block) -> bool:
    return (block.most_names(words.is_period) or _are_dated(block.some_names)) and _are_calendar(block)


def _are_dated(names: list[str]) -> bool:
    """`pop_1990, pop_1995` or `1990, 1990 note`: the names' only numbers are years, and many years."""
    numbers = [re.findall(r"\d+", name) for name in names]
    years = [own[0] for own in numbers if len(own) == 1 and words.is_period(own[0])]
    return len(years) > 0.9 * len(names) and len(set(years)) >= max(3, len(names) / 4)


def _are_calendar(block: Block) -> bool:
    """Wavelengths can look like years, but go on beyond 2099."""
    return block.axis_column is None and all(
        words.is_period(name) for name in block.some_names if name.isdigit()
    )


def lists_indicators(block: Block) -> bool:
    return words.names_indicators(block.corner) or by_labels.lists_variables(block)


def lists_places(block: Block) -> bool:
    """A table of several places' indicators has no one name for each row, so it stays as it is too."""
    columns = [column for column in block.text_columns if words.names_places(block.names[column])]
    are_chinese_places = block.most_labels(lambda label: label[-1] in "省市区县州")
    return are_chinese_places or any(len(_places(block, column)) > 1 for column in columns)


def _places(block: Block, column: int) -> set[str]:
    """Eurostat writes all of a row's keys in one cell, under `unit,sex,geo\\time`."""
    keys = block.names[column].partition("\\")[0].split(",")
    cells = [text.split(",") for text in block.texts(column)]
    if "geo" in keys and all(len(cell) == len(keys) for cell in cells):
        return {cell[keys.index("geo")] for cell in cells}
    return set(block.texts(column))


def is_of_one_place(block: Block) -> bool:
    columns = [column for column in block.text_columns if words.names_places(block.names[column])]
    return block.most_labels(bool) and any(len(_places(block, column)) == 1 for column in columns)


def are_headed_days(block: Block) -> bool:
    """`Date` in the corner heads the days beside it. `Year` may do so above provinces, which stay samples."""
    return vocabulary.names_date(block.corner) and block.most_names(vocabulary.is_date)
