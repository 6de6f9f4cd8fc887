"""The rows and the variables that are left out of the fit, each with its reason."""

from collections.abc import Iterable, Iterator

import numpy as np

from pcadesk.analysis.result import Result
from pcadesk.base.arrays import Ints
from pcadesk.base.translation import keyword, keyword_as, tr
from pcadesk.base.words import listed
from pcadesk.data.categorical import Categorical
from pcadesk.data.roles import Role
from pcadesk.data.table import Table
from pcadesk.plots.parts.plot import Scene
from pcadesk.project.changes.new_samples import new_sample_rows
from pcadesk.project.project import Project
from pcadesk.project.report import reasons
from pcadesk.report.document.blocks import Block
from pcadesk.report.document.facts import own_rows
from pcadesk.report.document.grids import MOST_ROWS, grid_of
from pcadesk.results.tables.building import naming_columns, table_of

_MOST_NAMED = 12  # samples that share a reason
_MOST_REASONS = 1000


def left_out_rows(project: Project, result: Result) -> Ints:
    own = own_rows(project) & ~new_sample_rows(project)
    return np.flatnonzero(~result.fitted & own) if result.has_scores else np.arange(0)


def left_out_columns(project: Project) -> Ints:
    """Those that could have been variables."""
    table, roles = project.table, project.recipe.roles
    columns = np.union1d(roles.columns(table, Role.IGNORED), roles.columns(table, Role.SUPPLEMENTARY))
    return columns[table.is_number[columns]]


def has_exclusions(scene: Scene) -> bool:
    return bool(len(left_out_rows(scene.project, scene.result)) or _explained_columns(scene.project))


def exclusion_tables(scene: Scene) -> Iterator[Block]:
    project, result = scene.project, scene.result
    if len(rows := left_out_rows(project, result)):
        table = (_by_row if len(rows) <= MOST_ROWS else _by_reason)(project, result, rows)
        title = tr("Samples outside the fit")
        yield grid_of(title, table, np.arange(table.n_rows), most=_MOST_REASONS, last_texts=3)
    if explained := _explained_columns(project):
        table = Table.of(
            {
                keyword("Variable"): [name for name, _ in explained],
                keyword("Reason"): [r for _, r in explained],
            }
        )
        yield grid_of(tr("Variables outside the fit"), table, np.arange(table.n_rows), most=_MOST_REASONS)


def reasons_in_words(project: Project, result: Result) -> list[tuple[str, str]]:
    """For the workbook's list of facts."""
    by_reason = _grouped(project, result, left_out_rows(project, result))
    named = [(_names(result, rows), reason) for (_, reason), rows in by_reason.items() if reason]
    return [
        (tr("Left out"), tr("{names}: {reason}", names=names, reason=reason))
        for names, reason in named + _explained_columns(project)
    ]


def _explained_columns(project: Project) -> list[tuple[str, str]]:
    given, table = reasons(project, "columns"), project.table
    columns = left_out_columns(project).tolist() if given else []
    return [(table.names[at], given[each]) for at in columns if (each := int(table.column_ids[at])) in given]


def _by_row(project: Project, result: Result, rows: Ints) -> Table:
    given = reasons(project, "rows")
    texts = [given.get(each, "") for each in result.table.row_ids[rows].tolist()]
    why = {keyword("Status"): result.status.take(rows)} | (
        {keyword("Reason"): Categorical.of(texts)} if any(texts) else {}
    )
    names = {
        f"{name} " if name in why else name: cells for name, cells in naming_columns(result, rows).items()
    }
    return table_of(names | why)


def _by_reason(project: Project, result: Result, rows: Ints) -> Table:
    groups = _grouped(project, result, rows)
    columns: dict[str, Iterable[object]] = {
        keyword("Samples"): [_names(result, own) for own in groups.values()],
        keyword_as("a count", "Number"): [len(own) for own in groups.values()],
        keyword("Status"): [status for status, _ in groups],
    }
    given = [reason for _, reason in groups]
    return Table.of(columns | ({keyword("Reason"): given} if any(given) else {}))


def _grouped(project: Project, result: Result, rows: Ints) -> dict[tuple[str, str], list[int]]:
    """By status and reason."""
    given, groups = reasons(project, "rows"), dict[tuple[str, str], list[int]]()
    ids, statuses = result.table.row_ids[rows].tolist(), result.status.take(rows).tolist()
    for row, each, status in zip(rows.tolist(), ids, statuses, strict=True):
        groups.setdefault((status, given.get(each, "")), []).append(row)
    return groups


def _names(result: Result, rows: list[int]) -> str:
    return listed(result.recipe.roles.row_labels(result.table, rows[:_MOST_NAMED]), len(rows), _MOST_NAMED)
