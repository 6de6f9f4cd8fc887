"""What goes into the report, and in what order."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import date

import numpy as np

from pcadesk.analysis.projection import Projection
from pcadesk.analysis.result import Result
from pcadesk.base.arrays import Ints
from pcadesk.base.errors import PcadeskError
from pcadesk.base.progress import Progress
from pcadesk.base.words import counted, shortened
from pcadesk.data.roles import Role, Roles
from pcadesk.data.table import Table
from pcadesk.figure.ticks import number
from pcadesk.plots import figure_for
from pcadesk.plots.parts.axes import is_spectral
from pcadesk.plots.parts.new_samples import projected
from pcadesk.plots.parts.plot import Scene
from pcadesk.report.blocks import Block, Bullets, Document, Facts, Heading, Paragraph, Picture, PrintedTable
from pcadesk.report.facts import facts, file_name
from pcadesk.report.grids import MOST_ROWS, grid_of
from pcadesk.report.methods import methods, program
from pcadesk.report.reduced import projected_table, reduced_table, scores_table
from pcadesk.results.sentences import sentences
from pcadesk.results.tables import TABLES

_MOST_SENTENCES = 10
_MOST_CURVES = 4


def contents(scene: Scene, name: str, progress: Progress) -> Document:
    sections = (_summary, _components, _samples, _variables, _outliers, _new_samples)
    blocks: list[Block] = []
    for done, section in enumerate(sections):
        progress(done / len(sections))
        blocks += section(scene)
    subtitle = f"Principal component analysis · {program()} · {date.today().isoformat()}"
    return Document(shortened(name, 120), subtitle, blocks)


def _summary(scene: Scene) -> Iterator[Block]:
    result = scene.result
    yield from (Heading("Data and settings"), Facts(facts(scene.project, result)))
    yield from (Heading("Methods"), Paragraph(methods(result)))
    yield Heading("Notices")
    yield Bullets(list(map(str, result.notices))) if result.notices else Paragraph("There are none.")


def _components(scene: Scene) -> Iterator[Block]:
    result = scene.result
    yield from (Heading("Components"), Bullets(sentences(result)[: min(result.k, _MOST_SENTENCES)]))
    yield from _picture(scene, "scree", 66)
    yield _result_grid("eigenvalues", result, min(max(result.k + 3, 10), MOST_ROWS))


def _samples(scene: Scene) -> Iterator[Block]:
    yield Heading("Samples")
    yield from _picture(scene, "scores", 112)
    if scene.result.n_computed > 1 and not is_spectral(scene.result):
        yield from _picture(scene, "biplot", 124)
    if scene.result.table.n_rows <= MOST_ROWS:
        table = reduced_table(scene.result)
        yield grid_of("Scores", table, np.arange(table.n_rows))


def _variables(scene: Scene) -> Iterator[Block]:
    result = scene.result
    yield Heading("Variables")
    if is_spectral(result):
        for component in range(1, min(max(result.k, 2), result.n_computed, _MOST_CURVES) + 1):
            yield from _picture(scene, "loadings", 56, component=component)
    else:
        for component in range(1, min(result.n_computed, 2) + 1):
            height = min(45 + 3.2 * len(result.variable_ids), 112)
            yield from _picture(scene, "loadings", height, component=component)
        if result.n_computed > 1:
            yield from _picture(scene, "circle", 112)
        yield _result_grid("loadings" if result.recipe.rotate == "none" else "rotated", result)
    for key in ("component_correlations", "supplementary"):
        if TABLES[key].applies(result):
            yield _result_grid(key, result)


def _outliers(scene: Scene) -> Iterator[Block]:
    result = scene.result
    yield from (Heading("Outliers"), Paragraph(_verdict(result, result.count, "fitted row")))
    yield from _picture(replace(scene, project=replace(scene.project, new_samples=())), "influence", 100)
    if len(rows := _worst_first(result)):
        roles, table = result.recipe.roles, result.table
        grid = grid_of("Outliers", scores_table(table, [], None, ["T²", "Q"], result.t2, result.q), rows)
        yield _labelled(grid, roles, table, rows)
    if TABLES["excluded"].applies(result):
        yield _result_grid("excluded", result)


def _new_samples(scene: Scene) -> Iterator[Block]:
    if scene.project.new_samples:
        yield Heading("New samples")
        yield from _picture(scene, "influence", 90, limits=None)
    for table in scene.project.new_samples:
        yield from _projected(scene.result, table)


def _projected(result: Result, table: Table) -> Iterator[Block]:
    name = file_name(table) or "Pasted rows"
    try:
        new = projected(result, table)
    except PcadeskError as reason:
        yield Paragraph(f"{name} could not be projected. {reason}")
        return
    verdict = _verdict(new, int(np.isfinite(new.t2).sum()), "new row")
    yield Paragraph(" ".join([f"{name}.", verdict, *map(str, new.notices)]))
    rows = np.concatenate([_worst_first(new), np.flatnonzero(~new.outliers)])
    yield grid_of(name, projected_table(result, new), rows, "Any outliers come first.", keep_last=2)


def _verdict(rows: Result | Projection, count: int, noun: str) -> str:
    limits, found = rows.outlier_limits(), int(np.count_nonzero(rows.outliers))
    reasons = [limits.t2_reason, limits.q_reason]
    if not (values := [f"{name} = {number(at)}" for name, at in (("T²", limits.t2), ("Q", limits.q)) if at]):
        return " ".join(reasons)
    some = f"{found:,}" if found else "None"
    beyond = f"{some} of the {counted(count, noun)} {'lie' if found > 1 else 'lies'} beyond"
    named = "the limits" if len(values) > 1 else "the limit"
    adjusted = f"{named} adjusted for their number ({', '.join(values)})."
    return " ".join(filter(None, [beyond, adjusted, *reasons]))


def _worst_first(rows: Result | Projection) -> Ints:
    limits, beyond = rows.outlier_limits(), np.flatnonzero(rows.outliers)
    excess = np.maximum(rows.t2[beyond] / (limits.t2 or np.inf), rows.q[beyond] / (limits.q or np.inf))
    return beyond[np.argsort(-excess, kind="stable")]


def _picture(scene: Scene, plot_id: str, height: float, **settings: object) -> Iterator[Block]:
    """As the user styled it, but whole: a reader could not know of a zoom or of a hidden group."""
    project = scene.project.with_view(plot_id, zoom=None, hidden=None, **settings)
    figure = figure_for(plot_id, replace(scene, project=project))
    if figure.message:
        yield Paragraph(f"{figure.title}: {figure.message}", muted=True)
    else:
        yield Picture(figure, height)


def _result_grid(key: str, result: Result, most: int = MOST_ROWS) -> PrintedTable:
    kind, table = TABLES[key], TABLES[key].build(result)
    return grid_of(
        kind.title, table, np.arange(table.n_rows), kind.help, most, keep_last=int(key == "rotated")
    )


def _labelled(grid: PrintedTable, roles: Roles, table: Table, rows: Ints) -> PrintedTable:
    """With each row's label and number, and its first group, in front."""
    rows, groups = rows[: len(grid.rows)], roles.columns(table, Role.GROUP)[:1].tolist()
    named = zip(rows.tolist(), roles.row_labels(table, rows.tolist()), grid.rows, strict=True)
    cells = [
        [label, *(table.text(row, c) for c in groups), f"{row + 1:,}", *own] for row, label, own in named
    ]
    header = ["Sample", *(table.names[column] for column in groups), "Row", *grid.header]
    return replace(
        grid, header=header, rows=cells, numeric=[False] * (1 + len(groups)) + [True, *grid.numeric]
    )
