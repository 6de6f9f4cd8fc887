"""What goes into the report, and in what order."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import date

import numpy as np

from pcadesk.analysis.result import Result
from pcadesk.base.arrays import Ints
from pcadesk.base.errors import PcadeskError
from pcadesk.base.progress import Progress, part
from pcadesk.base.words import shortened
from pcadesk.data.edits.kinds import as_text
from pcadesk.data.edits.shape import add_columns, delete_columns, take
from pcadesk.data.roles import Role
from pcadesk.data.table import Table
from pcadesk.plots import PLOTS, figure_for
from pcadesk.plots.parts.axes import is_spectral
from pcadesk.plots.parts.plot import Scene
from pcadesk.project.changes.new_samples import new_sample_rows
from pcadesk.report.blocks import Block, Bullets, Document, Facts, Heading, Paragraph, Picture, PrintedTable
from pcadesk.report.comparison import compared
from pcadesk.report.facts import facts, own_rows
from pcadesk.report.grids import MOST_ROWS, grid_of
from pcadesk.report.groups import with_group_methods
from pcadesk.report.methods import methods, program
from pcadesk.report.new_samples import new_samples_section
from pcadesk.report.reduced import reduced_table, scores_table
from pcadesk.results import comparison
from pcadesk.results.sentences import sentences
from pcadesk.results.tables import TABLES
from pcadesk.results.tables.table import saved_view
from pcadesk.results.variable_labels import naming_annotation
from pcadesk.results.verdicts import outlier_summary, worst_first

_MOST_SENTENCES = 10
_MOST_CURVES = 4
_MOST_ANNOTATIONS = 2


def contents(scene: Scene, name: str, progress: Progress) -> Document:
    sections = [_summary, _components, _samples, _variables, _outliers, new_samples_section]
    if not scene.result.has_scores:
        sections = [_summary, _components, _variables]
    blocks: list[Block] = []
    for done, section in enumerate(sections):
        progress(done / (len(sections) + 1))
        blocks += section(scene)
    blocks = _with_declared_tables(blocks, scene)
    blocks += _comparison(scene, part(progress, len(sections) / (len(sections) + 1), 1))
    subtitle = f"Principal component analysis · {program()} · {date.today().isoformat()}"
    return Document(shortened(name, 120), subtitle, blocks)


def _with_declared_tables(blocks: list[Block], scene: Scene) -> list[Block]:
    """Each table that names a section goes at the end of it. A section that is not there yet comes last."""
    sections: dict[Heading, list[Block]] = {}
    for block in blocks:
        if isinstance(block, Heading):
            current = sections.setdefault(block, [])
        else:
            current.append(block)
    for key, kind in TABLES.items():
        if kind.section and kind.is_exported(scene.result, saved_view(scene.project.views, key)):
            own = sections.setdefault(Heading(kind.section), [])
            own += _picture(scene, kind.plot, 150) if kind.plot else ()
            own += _result_grid(key, scene, kind.printed_rows or MOST_ROWS)
    return [block for heading, own in sections.items() for block in (heading, *own)]


def _summary(scene: Scene) -> Iterator[Block]:
    result = scene.result
    yield from (Heading("Data and settings"), Facts(facts(scene.project, result)))
    yield from (
        Heading("Methods"),
        Paragraph(with_group_methods(methods(result, own_rows(scene.project)), scene)),
    )
    yield Heading("Notices")
    yield Bullets(list(map(str, result.notices))) if result.notices else Paragraph("There are none.")


def _components(scene: Scene) -> Iterator[Block]:
    result = scene.result
    yield from (Heading("Components"), Bullets(sentences(result)[: min(result.k, _MOST_SENTENCES)]))
    yield from _picture(scene, "scree", 66)
    yield from _result_grid("eigenvalues", scene, min(max(result.k + 3, 10), MOST_ROWS))


def _samples(scene: Scene) -> Iterator[Block]:
    yield Heading("Samples")
    yield from _picture(scene, "scores", 112)
    if scene.result.n_computed > 1 and not is_spectral(scene.result):
        yield from _picture(scene, "biplot", 124)
    if scene.result.table.n_rows <= MOST_ROWS:
        table = reduced_table(scene.result)
        yield grid_of(TABLES["scores"].heading(scene.result), table, np.arange(table.n_rows))


def _variables(scene: Scene) -> Iterator[Block]:
    result = scene.result
    yield Heading("Variables")
    if shown := [plot_id for plot_id in ("images", "compression") if PLOTS[plot_id].needs.is_met(result)]:
        yield from _picture(scene, shown[0], 90)
    elif is_spectral(result):
        for component in range(1, min(max(result.k, 2), result.n_computed, _MOST_CURVES) + 1):
            yield from _picture(scene, "loadings", 56, component=component)
    else:
        for component in range(1, min(result.n_computed, 2) + 1):
            height = min(45 + 3.2 * len(result.variable_ids), 112)
            yield from _picture(scene, "loadings", height, component=component)
        if result.n_computed > 1:
            yield from _picture(scene, "circle", 112)
        yield from _result_grid("loadings" if result.recipe.rotate == "none" else "rotated", scene)


def _outliers(scene: Scene) -> Iterator[Block]:
    result, own = scene.result, own_rows(scene.project) & ~new_sample_rows(scene.project)
    yield from (Heading("Outliers"), Paragraph(outlier_summary(result, in_view=own)))
    for plot_id in ("outlier_map", "influence"):
        if PLOTS[plot_id].needs.is_met(result):
            yield from _picture(scene, plot_id, 100, limits="fitted")
    if len(rows := worst_first(result, own)):
        table = scores_table(result.table, [], result.status, ["T²", "Q"], result.t2, result.q)
        yield _labelled(grid_of("Outliers", table, rows, "The most unusual come first."), result, rows)
    if len(rows := np.flatnonzero((~result.fitted & own)[~result.fitted])):
        kind = TABLES["excluded"]
        yield grid_of(kind.title, kind.make(result).table, rows, kind.help)


def _comparison(scene: Scene, progress: Progress) -> Iterator[Block]:
    """The steps and the notes are too long for a table's columns, and follow it."""
    if len(scene.project.analyses) > 1:
        table = compared(scene.project, scene.result, progress)
        rows, (names, *texts) = np.arange(table.n_rows), np.flatnonzero(~table.is_number).tolist()
        numbers = take(table, rows, np.delete(np.arange(table.n_columns), texts))
        yield from (Heading("All analyses"), grid_of(comparison.TITLE, numbers, rows, comparison.HELP))
        words = [
            ". ".join(filter(None, (table.text(row, column) for column in texts))) for row in rows.tolist()
        ]
        yield Facts(list(zip(table.texts(names).tolist(), words, strict=True))[:MOST_ROWS])


def _picture(scene: Scene, plot_id: str, height: float, **settings: object) -> Iterator[Block]:
    """As the user styled it, but whole: a reader could not know of a zoom or of a hidden group."""
    figure = figure_for(plot_id, scene, zoom=None, hidden=None, **settings)
    if figure.message:
        yield Paragraph(f"{figure.title}: {figure.message}", muted=True)
    else:
        yield Picture(figure, height)


def _result_grid(key: str, scene: Scene, most: int = MOST_ROWS) -> Iterator[Block]:
    kind, result = TABLES[key], scene.result
    try:
        table, caption = kind.make(result, saved_view(scene.project.views, key), scene.progress)
    except PcadeskError as reason:
        yield Paragraph(f"{kind.title}: {reason}", muted=True)
        return
    rows, note = np.arange(table.n_rows), kind.help
    table = _with_few_annotations(table, kind.annotation_count(result), naming_annotation(result))
    if kind.links == "columns" and kind.shade != "none" and table.n_rows > most:
        sizes = np.abs([table.numbers(at) for at in np.flatnonzero(table.is_number)[: result.k].tolist()])
        rows = np.argsort(-np.nan_to_num(sizes).max(axis=0), kind="stable")
        note += " The largest come first."
    yield grid_of(kind.heading(result), table, rows, note, most, kind.summaries, kind.percentages)
    yield from map(Paragraph, caption.splitlines())


def _with_few_annotations(table: Table, count: int, naming: int | None) -> Table:
    """Of the annotations in its last `count` columns, the one that names the variables and the first others.

    They follow the variable's own name, as text, so that they are not rounded as results are.
    """
    first = table.n_columns - count
    wanted = sorted(range(count), key=lambda annotation: annotation != naming)[:_MOST_ANNOTATIONS]
    texts = [as_text(table, first + annotation) for annotation in wanted]
    return add_columns(delete_columns(table, np.arange(first, table.n_columns)), 1, texts)


def _labelled(grid: PrintedTable, result: Result, rows: Ints) -> PrintedTable:
    """With each row's label and number, and its first group, in front."""
    roles, table = result.recipe.roles, result.table
    rows, groups = rows[: len(grid.rows)], roles.columns(table, Role.GROUP)[:1].tolist()
    named = zip(rows.tolist(), roles.row_labels(table, rows.tolist()), grid.rows, strict=True)
    cells = [
        [label, *(table.text(row, c) for c in groups), f"{row + 1:,}", *own] for row, label, own in named
    ]
    header = ["Sample", *(table.names[column] for column in groups), "Row", *grid.header]
    return replace(
        grid, header=header, rows=cells, numeric=[False] * (1 + len(groups)) + [True, *grid.numeric]
    )
