"""A column read as categories: its levels, and which cells are gaps."""

import numpy as np

from pcadesk.base.arrays import Ints, Mask
from pcadesk.base.errors import PcadeskError
from pcadesk.base.translation import tr
from pcadesk.data.categorical import Categorical, Kind
from pcadesk.data.table import Table, number_text

MOST_LEVELS = 1000  # of one column
_MOST_LONE = 20  # levels, beyond which a column with one for every other row is a list of names
_GAPS = frozenset({"", "NA", "#N/A", "NaN", "nan", "NULL", "?"})


def level_cells(table: Table, column: int) -> Categorical:
    """The cells as text, with "" for every gap. Coded answers have their words. Levels may repeat."""
    texts, is_number = table.texts(column), table.is_number[column]
    if is_number and (missing := table.cell_text_of(column).of_kind(Kind.MISSING, Kind.CODE)):
        codes = texts.codes.copy()
        codes[table.rows_of(missing.row_ids)] = len(texts.levels)
        texts = Categorical(codes, (*texts.levels, ""))
    words = {number_text(float(value)): word for word, value in table.value_labels_of(column)}
    levels = tuple("" if level in _GAPS else words.get(level, level) for level in texts.levels)
    return texts if levels == texts.levels else Categorical(texts.codes, levels)  # its counts are known


def blank_rows(cells: Categorical) -> Mask:
    is_blank = np.array([not level for level in cells.levels], bool)
    return is_blank.take(cells.codes) if is_blank.any() else np.zeros(len(cells), bool)


def levels_in(cells: Categorical, rows: Mask) -> tuple[str, ...]:
    """Those that these rows hold, sorted."""
    counts = cells.counts if rows.all() else np.bincount(cells.codes[rows], minlength=len(cells.levels))
    found = {cells.levels[code] for code in np.flatnonzero(counts).tolist()} - {""}
    if all(map(str.isdecimal, found)):
        return tuple(sorted(found, key=lambda level: (len(level), level)))
    return tuple(sorted(found))


def places_among(cells: Categorical, levels: tuple[str, ...]) -> Ints:
    """Each cell's place among the levels: −1 for a gap, and −2 for any other level."""
    places = {"": -1} | {level: place for place, level in enumerate(levels)}
    return np.array([places.get(level, -2) for level in cells.levels], np.int32).take(cells.codes)


def check_levels(table: Table, column: int) -> None:
    """Refuses ids, free text and measurements, whose every level would be a component of its own."""
    count, name = int(np.count_nonzero(table.texts(column).counts)), table.names[column]
    if count > MOST_LEVELS or count > max(_MOST_LONE, table.n_rows / 2):
        raise PcadeskError(
            tr(
                "“{name}” has {count:,} different entries in {rows:,} rows, which is too many to be "
                "categories. A column of categories has at most {most:,} levels, and on average at "
                "least two rows for each. Make it a label, or merge its rare levels.",
                name=name,
                count=count,
                rows=table.n_rows,
                most=MOST_LEVELS,
            )
        )
    if table.names.count(name) > 1:
        raise PcadeskError(
            tr("Two columns are called “{name}”. Rename one, to use it as categories.", name=name)
        )
