"""The parts of a report that are no plot or table of a registry: the settings, the methods and so on."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace

import numpy as np

from pcadesk.analysis.result import Result
from pcadesk.base.arrays import Ints
from pcadesk.data.edits.shape import take
from pcadesk.data.roles import Role
from pcadesk.plots.parts.plot import Scene
from pcadesk.project.changes.new_samples import new_sample_rows
from pcadesk.report.document.blocks import Block, Bullets, Facts, Paragraph, PrintedTable
from pcadesk.report.document.comparison import compared
from pcadesk.report.document.exclusions import exclusion_tables, has_exclusions
from pcadesk.report.document.facts import facts, own_rows
from pcadesk.report.document.grids import MOST_ROWS, grid_of
from pcadesk.report.document.new_samples import new_samples_section
from pcadesk.report.groups import with_group_methods
from pcadesk.report.methods.paragraph import methods
from pcadesk.report.reduced import scores_table
from pcadesk.results import comparison
from pcadesk.results.sentences import sentences
from pcadesk.results.variable_kinds import are_lines_of_a_picture, are_pixels
from pcadesk.results.verdicts import worst_first

_MOST_SENTENCES = 10


@dataclass(frozen=True)
class Passage:
    title: str
    section: str
    blocks: Callable[[Scene], Iterable[Block]]  # none, if there is nothing to say
    applies: Callable[[Scene], bool] = lambda scene: True  # quick
    closes: bool = False  # it follows its section's plots and tables


def _settings(scene: Scene) -> Iterator[Block]:
    yield Facts(facts(scene.project, scene.result))


def _methods(scene: Scene) -> Iterator[Block]:
    yield Paragraph(with_group_methods(methods(scene.result, own_rows(scene.project)), scene))


def _notices(scene: Scene) -> Iterator[Block]:
    if scene.result.notices:
        yield Bullets(list(map(str, scene.result.notices)))


def _components(scene: Scene) -> Iterator[Block]:
    yield Bullets(sentences(scene.result)[: min(scene.result.k, _MOST_SENTENCES)])


def _has_samples(scene: Scene) -> bool:
    return scene.result.has_scores and not are_lines_of_a_picture(scene.result)


def _outliers(scene: Scene) -> Iterator[Block]:
    result = scene.result
    if len(rows := worst_first(result, own_rows(scene.project) & ~new_sample_rows(scene.project))):
        table = scores_table(result.table, [], result.status, ["T²", "Q"], result.t2, result.q)
        title = "Samples beyond the limits"
        yield _labelled(
            grid_of(title, table, rows, "The most unusual come first." * (len(rows) > 1)), result, rows
        )


def _labelled(grid: PrintedTable, result: Result, rows: Ints) -> PrintedTable:
    """With each row's label and number, and its first group, in front."""
    roles, table = result.recipe.roles, result.table
    rows, groups = rows[: len(grid.rows)], roles.columns(table, Role.GROUP)[:1].tolist()
    named = zip(rows.tolist(), roles.row_labels(table, rows.tolist()), grid.rows, strict=True)
    cells = [
        [label, *(table.text(row, c) for c in groups), f"{row + 1:,}", *own] for row, label, own in named
    ]
    header = ["Sample", *(table.names[column] for column in groups), "Row", *map(str.capitalize, grid.header)]
    return replace(
        grid, header=header, rows=cells, numeric=[False] * (1 + len(groups)) + [True, *grid.numeric]
    )


def _comparison(scene: Scene) -> Iterator[Block]:
    """The steps and the notes are too long for a table's columns, and follow it."""
    table = compared(scene.project, scene.result, scene.progress)
    rows, (names, *texts) = np.arange(table.n_rows), np.flatnonzero(~table.is_number).tolist()
    numbers = take(table, rows, np.delete(np.arange(table.n_columns), texts))
    yield grid_of(comparison.TITLE, numbers, rows, comparison.HELP)
    words = [". ".join(filter(None, (table.text(row, column) for column in texts))) for row in rows.tolist()]
    yield Facts(list(zip(table.texts(names).tolist(), words, strict=True))[:MOST_ROWS])


# By the id that projects and commands use.
PASSAGES = {
    "settings": Passage("The data and the settings", "Data and settings", _settings),
    "methods": Passage("The methods paragraph", "Methods", _methods),
    "notices": Passage("The notices, if there are any", "Notices", _notices),
    "components": Passage(
        "The components in words", "Components", _components, lambda scene: not are_pixels(scene.result)
    ),
    "outliers": Passage("The outliers, if there are any", "Outliers", _outliers, _has_samples, closes=True),
    "exclusions": Passage("What is left out, and why", "Exclusions", exclusion_tables, has_exclusions),
    "new_samples": Passage(
        "The verdicts and the control chart",
        "New samples",
        new_samples_section,
        lambda scene: len(scene.result.recipe.supplementary) > 0,
    ),
    "comparison": Passage(
        "The table that compares them",
        "All analyses",
        _comparison,
        lambda scene: len(scene.project.analyses) > 1,
    ),
}
