"""The groups of a column, and the colour that each has in every plot."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import islice

import numpy as np

from pcadesk.analysis.result import Result
from pcadesk.base.arrays import NO_IDS, Ints
from pcadesk.data.categorical import Categorical
from pcadesk.data.roles import Role
from pcadesk.figure.palette import group_colour
from pcadesk.plots.parts.plot import Scene
from pcadesk.project.project import Change
from pcadesk.results.derived import DERIVED, Derived
from pcadesk.results.supplementary import Categories, categories

MOST_GROUPS = 500  # the rest share one grey symbol
_TOLD_APART = 12
GROUPS = "groups"  # the view that holds the colours that the user chose


@dataclass(frozen=True, eq=False)
class Groups:
    column_id: int | str  # a text is the id of a Derived
    name: str
    levels: tuple[str, ...]
    codes: Ints  # for each row a position in `levels`, or len(levels) for a blank cell or a group too many
    colours: tuple[str, ...]  # one more than there are levels
    styles: Ints  # likewise: the number of each one's shape, and of its colour in the palette


def groups_of(scene: Scene, column: int) -> Groups:
    """Styles go by the order in the table as it was read, so that no edit restyles another group."""
    table, original = scene.result.table, scene.project.edits.original
    column_id, texts = int(table.column_ids[column]), table.texts(column)
    place = int(original.columns_of(column_id))
    first = texts if original is table or place < 0 else original.texts(place)
    order = [*(first.levels[code] for code in _used(first)), *islice(texts.levels, MOST_GROUPS)]
    return _groups(scene, column_id, table.names[column], texts, {}, order)


def derived_groups(scene: Scene, derived: Derived) -> Groups:
    cells = derived.cells(scene.result)
    assert isinstance(cells, Categorical)
    return _groups(scene, derived.id, derived.title, cells, derived.colours, [])


def _used(texts: Categorical) -> list[int]:
    return [code for code in np.flatnonzero(texts.counts)[:MOST_GROUPS].tolist() if texts.levels[code]]


def _groups(
    scene: Scene,
    column_id: int | str,
    name: str,
    texts: Categorical,
    own: Mapping[int, str],
    order: list[str],
) -> Groups:
    """The user's colours come first, then the groups' `own`, and then the palette's."""
    used = _used(texts)
    places = np.full(len(texts.levels), len(used), np.int32)
    places[used] = np.arange(len(used))
    levels = tuple(texts.levels[code] for code in used)
    numbers = {level: n for n, level in enumerate(dict.fromkeys(filter(None, (*order, *levels))))}
    styles = np.array([*(numbers[level] for level in levels), len(numbers)], np.int32)
    chosen = scene.project.views.get(GROUPS, {})
    picks = [str(chosen.get(group_key(column_id, level))) for level in levels]
    colours = [
        pick if re.fullmatch("#[0-9a-f]{6}", pick) else own.get(code, group_colour(style))
        for style, code, pick in zip(styles[:-1].tolist(), used, picks, strict=True)
    ]
    return Groups(column_id, name, levels, places[texts.codes], (*colours, "muted"), styles)


def usual_group_column(scene: Scene) -> int | None:
    """Of the columns with few enough groups to tell apart, the one that the first components show best."""
    table = scene.result.table
    columns = scene.result.recipe.roles.columns(table, Role.GROUP)[:20].tolist()
    sizes = {column: np.count_nonzero(table.texts(column).counts) for column in columns}
    columns = [column for column in columns if sizes[column] > 1]
    columns = [column for column in columns if sizes[column] <= _TOLD_APART] or columns[:1]
    if len(columns) < 2:
        return next(iter(columns), None)
    shown = {groups.column: _beyond_chance(scene.result, groups) for groups in categories(scene.result)}
    return max(columns, key=lambda column: shown.get(column, 0))


def _beyond_chance(result: Result, groups: Categories) -> float:
    """The share of the variance that lies between the groups in the first two components, in steps of 5%."""
    chance = (len(groups.levels) - 1) / max(result.count - 1, 1)
    return round(20 * float(np.maximum(groups.eta2[:2] - chance, 0) @ result.components.shares[:2]))


def group_key(column_id: int | str, level: str) -> str:
    return f"{column_id}:{level}"


def with_colour(column_id: int | str, level: str, colour: str) -> Change:
    return lambda project: project.with_view(GROUPS, **{group_key(column_id, level): colour})


def rows_of_group(result: Result, column_id: int | str, level: str) -> Ints:
    """The row ids of a group."""
    table = result.table
    if isinstance(column_id, str):
        texts = DERIVED[column_id].cells(result)
    elif (column := int(table.columns_of(column_id))) >= 0:
        texts = table.texts(column)
    else:
        return NO_IDS
    if not isinstance(texts, Categorical) or level not in texts.levels:
        return NO_IDS
    return table.row_ids[texts.codes == texts.levels.index(level)]
