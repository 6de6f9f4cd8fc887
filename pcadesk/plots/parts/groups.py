"""The groups of a column, and the colour that each has in every plot."""

import re
from dataclasses import dataclass

import numpy as np

from pcadesk.analysis.result import Result
from pcadesk.base.arrays import NO_IDS, Ints
from pcadesk.data.roles import Role
from pcadesk.data.table import Table
from pcadesk.figure.palette import group_colour
from pcadesk.plots.parts.plot import Scene
from pcadesk.project.project import Change
from pcadesk.results.supplementary import Categories, categories

MOST_GROUPS = 500  # the rest share one grey symbol
_TOLD_APART = 12
GROUPS = "groups"  # the view that holds the colours that the user chose


@dataclass(frozen=True, eq=False)
class Groups:
    column_id: int
    name: str
    levels: tuple[str, ...]
    codes: Ints  # for each row a position in `levels`, or len(levels) for a blank cell or a group too many
    colours: tuple[str, ...]  # one more than there are levels


def groups_of(scene: Scene, column: int) -> Groups:
    table = scene.result.table
    texts, column_id = table.texts(column), int(table.column_ids[column])
    used = [code for code in np.flatnonzero(texts.counts)[:MOST_GROUPS].tolist() if texts.levels[code]]
    places = np.full(len(texts.levels), len(used), np.int32)
    places[used] = np.arange(len(used))
    levels = tuple(texts.levels[code] for code in used)
    chosen = scene.project.views.get(GROUPS, {})
    picks = [str(chosen.get(group_key(column_id, level))) for level in levels]
    colours = [
        pick if re.fullmatch("#[0-9a-f]{6}", pick) else group_colour(n) for n, pick in enumerate(picks)
    ]
    return Groups(column_id, table.names[column], levels, places[texts.codes], (*colours, "muted"))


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


def group_key(column_id: int, level: str) -> str:
    return f"{column_id}:{level}"


def with_colour(column_id: int, level: str, colour: str) -> Change:
    return lambda project: project.with_view(GROUPS, **{group_key(column_id, level): colour})


def rows_of_group(table: Table, column_id: int, level: str) -> Ints:
    """The row ids of a group."""
    column = int(table.columns_of(column_id))
    if column < 0 or level not in (texts := table.texts(column)).levels:
        return NO_IDS
    return table.row_ids[texts.codes == texts.levels.index(level)]
