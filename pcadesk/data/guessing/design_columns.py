"""Number columns that say where a row belongs: flags of groups, counters and coordinates."""

import re
from itertools import pairwise

import numpy as np

from pcadesk.base.arrays import Floats
from pcadesk.data.categorical import Categorical
from pcadesk.data.guessing.vocabulary import tokens
from pcadesk.data.table import Table

_ROWS, _FEWEST_CODED = 5000, 40  # that are compared; and that show dummies by their values
_FLAG_WORDS = frozenset(  # not shown
    tokens(
        """is flag dummy indicator binary bin bool code coded encoded enc num numeric int label target class
        group treated treat treatment trt case control ctrl y"""
    )
)
_MAP = (
    r"(?:[ck]oo(?:rd\w*)?|utm\w*|grid|gps|pos|position|point|map|loc|location|site|station|plot|geo|gk"
    r"|lambert\w*|wgs\w*|rd|坐标)"
)
_COORDINATE = re.compile(
    rf"(?:{_MAP} ?[xy]|[xy] ?{_MAP}|(?:utm\w*|gps|[ck]oord\w*) ?(?:[en]|east\w*|north\w*)"
    r"|rechtswert|hochwert)(?: \w{1,3})?"
)
_LATITUDE = re.compile(r"lat|latt?itud\w*|lintang")
_LONGITUDE = re.compile(r"lo?ng?|longt?itud\w*|bujur")
_PAIRS = (("x", "y"), ("e", "n"), ("east", "north"), ("este", "norte"), ("x m", "y m"))
_DEPTH_WORDS = frozenset(tokens("depth sample interval layer m cm mm ft mbsf"))  # not shown
_STRATA = frozenset(tokens("depth depths mbsf mcd strat tiefe profondeur profundidad"))  # not shown
_WITH_DEPTH = frozenset(tokens("age ages offset level year bp"))  # not shown
_BOUNDS = (("top", "bottom"), ("top", "base"), ("top", "bot"), ("from", "to"), ("upper", "lower"))
_GRIDS = (("x", "y"), ("row", "col"), ("row", "column"), ("row", "range"))


def repeats_group(table: Table, column: int, groups: list[int]) -> bool:
    """Whether a column of 0 and 1 only marks some levels of a group, and its name says so.

    A trait that one species has and the others lack marks that species too, but is real data.
    """
    values = table.numbers(column)[:_ROWS]
    if len(values) < 6 or not _is_flag(values):
        return False
    words = {*tokens(table.names[column])}
    named = (group for group in groups if words & _FLAG_WORDS or _is_named_after(words, table, group))
    return any(_marks_levels(values, table.texts(group).take(slice(_ROWS)).trimmed()) for group in named)


def _is_named_after(words: set[str], table: Table, group: int) -> bool:
    levels = table.texts(group).representative().levels[:100]
    own = {word for text in (table.names[group], *levels) for word in tokens(text)}
    return any(_are_alike(word, other) for word in words for other in own)


def _marks_levels(flags: Floats, groups: Categorical) -> bool:
    ones = np.bincount(groups.codes, flags)
    return len(ones) <= len(flags) / 3 and not np.any((ones > 0) & (ones < groups.counts))


def _are_alike(word: str, other: str) -> bool:
    """`smoker` and `smoking`."""
    return not word.isdigit() and (word == other or (len(word) > 2 and other.startswith(word[:4])))


def dummies(table: Table, columns: list[int]) -> list[int]:
    """Neighbouring columns of 0 and 1 that spell out a category beside measurements: a row has only one 1."""
    flags = [column for column in columns if _is_flag(table.numbers(column)[:_ROWS])]
    if table.n_rows < _FEWEST_CODED or len(flags) < 3:
        return []
    if sum(len(np.unique(table.numbers(column)[:200])) > 10 for column in columns) < 3:
        return []  # a table of traits is coded so throughout
    runs: list[tuple[list[int], Floats]] = []  # each with its sum
    for column in flags:
        own = table.numbers(column)[:_ROWS]
        if runs and runs[-1][0][-1] == column - 1 and np.all(runs[-1][1] + own <= 1):
            runs[-1] = [*runs[-1][0], column], runs[-1][1] + own
        else:
            runs.append(([column], own))
    # One level may have no column.
    return [column for run, ones in runs if len(run) > 2 and ones.mean() > 0.6 for column in run]


def _is_flag(values: Floats) -> bool:
    return {*values[:6].tolist()} <= {0, 1} and set(np.unique(values).tolist()) == {0, 1}


def restarts(values: Floats) -> bool:
    """Whether the values count up from 0 or 1 and then start again, as when two batches were stacked."""
    if len(values) < 8 or values[0] not in (0, 1):
        return False
    steps, is_start = np.diff(values), values[1:] == values[0]
    is_counting = np.all((steps > 0) | is_start) and not np.any(values % 1)
    return bool(
        is_counting and is_start.any() and values.max() >= 4 and np.mean(steps[~is_start] == 1) >= 0.9
    )


def coordinates(table: Table, columns: list[int]) -> list[int]:
    """`coord_x` and `UTM N` by their names. A plain `x` and `y` only if they lie on a map or a grid."""
    named = {" ".join(tokens(table.names[column])): column for column in columns}
    found = [column for name, column in named.items() if _COORDINATE.fullmatch(name)]
    found = found if len(found) in (2, 3) else []  # more of them are landmarks or joints, which are data
    found += [c for pair in pairwise(columns) if _are_degrees(table, pair) for c in pair]
    found += [c for pair in pairwise(columns) if _bound_a_layer(table, pair) for c in pair]
    found += [named[name] for name in ("ra", "dec") if named.keys() >= {"ra", "dec"}]  # on the sky
    if len(columns) > 5 and not found:
        ends = [(columns[0], columns[1]), (columns[-2], columns[-1])]
        ends += [pair for pair in pairwise(columns) if _are_named_as_axes(table, pair)]
        found += [column for pair in ends if _lie_on_map(table, pair, columns) for column in pair]
    if len(columns) > 5 and {table.names[column].casefold() for column in columns[:2]} == {"x", "y"}:
        found += columns[:2] if all(len(table.names[column]) > 1 for column in columns[2:4]) else []
    for pairs, lie_so in ((_PAIRS, _are_projected), (_GRIDS, _are_grid)):
        for pair in ([named[name] for name in pair] for pair in pairs if named.keys() >= {*pair}):
            found += pair if lie_so(*(table.numbers(column)[:_ROWS] for column in pair)) else []
    return found


def down_core(table: Table, columns: list[int]) -> list[int]:
    """Depths that order the rows of a core or a section, and the ages and offsets that follow them."""

    def named(words: frozenset[str]) -> list[int]:
        return [column for column in columns if not words.isdisjoint(tokens(table.names[column]))]

    def orders(column: int) -> bool:
        steps = np.diff(table.numbers(column)[:_ROWS])
        return bool(max(np.mean(steps > 0), np.mean(steps < 0)) >= 0.85)

    depths = list(filter(orders, named(_STRATA))) if table.n_rows >= 15 and len(columns) > 5 else []
    return depths and depths + list(filter(orders, named(_WITH_DEPTH)))


def _are_degrees(table: Table, pair: tuple[int, int]) -> bool:
    """`Long` and `Longitud` are lengths, except beside a latitude."""
    for north, east in (pair, pair[::-1]):
        if any(map(_LATITUDE.fullmatch, tokens(table.names[north]))):
            is_named = any(map(_LONGITUDE.fullmatch, tokens(table.names[east])))
            return is_named and not np.any(np.abs(table.numbers(north)[:_ROWS]) > 90)
        if table.names[north].casefold().startswith("lat") and table.names[east].casefold().startswith("lon"):
            cells = np.abs([table.numbers(column)[:200] for column in (north, east)])
            cells = cells[:, np.isfinite(cells).all(axis=0)]  # lateral and longitudinal forces vary more
            return cells.size > 0 and bool(np.all(np.ptp(cells, axis=1) < 0.2 * cells.min(axis=1)))
    return False


def _are_named_as_axes(table: Table, pair: tuple[int, int]) -> bool:
    """`xl93` and `yl93`, or `UTM1` and `UTM2`."""
    one, other = sorted(table.names[column].casefold() for column in pair)
    return (one[:1] + other[:1] == "xy" and one[1:] == other[1:]) or ("utm" in one and "utm" in other)


def _bound_a_layer(table: Table, pair: tuple[int, int]) -> bool:
    """`Top depth` and `Bottom depth` of a slice of a core, or just `From` and `To`."""
    upper, lower = ({*tokens(table.names[column])} - _DEPTH_WORDS for column in pair)
    is_named = (" ".join(upper), " ".join(lower)) in _BOUNDS
    return is_named and not np.any(table.numbers(pair[0])[:_ROWS] > table.numbers(pair[1])[:_ROWS])


def _lie_on_map(table: Table, pair: tuple[int, int], columns: list[int]) -> bool:
    """Under any names: a UTM easting and northing, or leading degrees with more digits than the data have."""
    cells = np.column_stack([table.numbers(column)[:200] for column in pair])
    cells = cells[np.isfinite(cells).all(axis=1)]
    if (
        len(cells) < 10
        or pair[1] != pair[0] + 1
        or np.all(np.abs(np.sign(np.diff(cells, axis=0)).mean(axis=0)) > 0.8)
    ):
        return False  # two series that grow are no map
    low, high = np.sort(np.abs(cells).min(axis=0)), np.sort(np.abs(cells).max(axis=0))
    if low[0] > 1.6e5:
        return bool(high[0] < max(8.4e5, low[1] / 5) and 1e6 < low[1] < high[1] < min(1e7, 1.1 * low[1]))
    if pair[0] != columns[0] or low[0] < 2 or high[0] > 80 or high[1] > 180 or np.any(high - low > 5):
        return False
    data = np.concatenate([table.numbers(column)[:20] for column in columns[2:12]])
    return _share_precise(cells) > 0.7 and _share_precise(data) < 0.2


def _share_precise(values: Floats) -> float:
    """Of numbers with more than four decimals."""
    return float(np.mean(np.abs(values - values.round(4)) > 1e-9))


def _are_projected(east: Floats, north: Floats) -> bool:
    """Metres on a national grid: large numbers that differ little for their size."""
    sides = [values[np.isfinite(values)] for values in (east, north)]
    return all(len(values) and values.min() > max(20_000, np.ptp(values) / 2) for values in sides)


def _are_grid(x: Floats, y: Floats) -> bool:
    """Each place once, on evenly spaced lines."""
    if not np.isfinite(x + y).all() or len(np.unique(x + 1j * y)) < len(x):
        return False
    lines = np.unique(x), np.unique(y)
    is_filled = min(map(len, lines)) > 2 and len(lines[0]) * len(lines[1]) <= 2 * len(x)
    return is_filled and all(np.allclose(np.diff(line), line[1] - line[0], rtol=0.01) for line in lines)
