"""The data, the settings and the limits of an analysis, as short named facts."""

from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np

from pcadesk.analysis.result import Result
from pcadesk.base.arrays import Mask
from pcadesk.base.words import agreeing, counted, listed, shortened
from pcadesk.data.roles import Role
from pcadesk.data.table import Table
from pcadesk.prepare.stage import Status
from pcadesk.prepare.treatments import described
from pcadesk.project.changes.new_samples import has_new_samples, new_sample_paths, remove_new_samples
from pcadesk.project.project import Project
from pcadesk.recipe import SETTINGS
from pcadesk.report.methods.paragraph import kept_share, rows_left_out

_ROLES = {
    Role.WEIGHT: "Row weights",
    Role.LABEL: "Labels",
    Role.GROUP: "Groups",
    Role.SUPPLEMENTARY: "Supplementary columns",
    Role.IGNORED: "Ignored columns",
}


def file_name(table: Table) -> str:
    return _without_folder(table.source.path) if table.source and table.source.path else ""


def _without_folder(path: str) -> str:
    """The folder is private, and tells a reader nothing."""
    return Path(path.replace("\\", "/")).name


def own_rows(project: Project) -> Mask | bool:
    """Those that the current analysis is about. The other groups are no outliers of one group's analysis."""
    subset = project.analysis.subset
    table = project.table
    return subset is None or table.row_mask(subset.row_ids) | table.row_mask(project.recipe.supplementary)


def facts(project: Project, result: Result) -> list[tuple[str, str]]:
    """Only those that apply."""
    return [(name, fact) for name, fact in (*_data(project, result), *_settings(result)) if fact]


def _data(project: Project, result: Result) -> Iterator[tuple[str, str]]:
    table, roles = result.table, result.recipe.roles
    own = remove_new_samples(project) if has_new_samples(project) else project
    edited = ", edited afterwards" if file_name(table) and own.is_edited else ""
    yield "Analysis", _analysis(project) if len(project.analyses) > 1 else ""
    yield "Source", (file_name(table) or "Typed or pasted") + edited
    yield "New samples", listed([_without_folder(path) for path in new_sample_paths(project)], most=20)
    yield "Locked", "Yes" if project.analysis.locked else ""
    yield "Read as", table.source.summary if table.source else ""
    if given := result.fit.given:
        yield "Rows", f"Those of a {given.found.noun}, so there are no scores"
    else:
        yield "Rows", "; ".join([f"{result.count:,} in the fit", *rows_left_out(result)])
    variables = np.unique(result.variable_columns)  # the levels of a category share their column
    yield "Variables", f"{len(variables):,} in the fit: {_names(table, variables)}"
    for role, title in _ROLES.items():
        yield title, _names(table, roles.columns(table, role))


def _analysis(project: Project) -> str:
    name, subset, table = project.analysis.name, project.analysis.subset, project.table
    if subset is None:
        return name
    column = -1 if subset.column_id is None else int(table.columns_of(subset.column_id))
    rows = "chosen rows" if column < 0 else f"the rows whose {table.names[column]} is “{subset.level}”"
    return f"{name}, which is of {rows}. The other rows count as excluded."


def _settings(result: Result) -> Iterator[tuple[str, str]]:
    yield "Pre-treatments", "; ".join(map(described, result.recipe.treatments)) or "None"
    for name, option in SETTINGS.items():
        value = getattr(result.recipe, name)
        if not option.applies(result.table, result.recipe):
            continue
        if name in _OUTCOMES:
            yield option.label, _OUTCOMES[name](result, option.in_words(value))
        elif value is not None:
            yield option.label, option.in_words(value)


def _replaced(cells: Mask, choice: str) -> str:
    count = int(np.count_nonzero(cells))
    return f"{choice} ({counted(count, 'cell')})" if count else choice


def _gaps(result: Result, choice: str) -> str:
    has_any = result.filled.estimated.any() or (result.status.codes == Status.INCOMPLETE).any()
    return _replaced(result.filled.estimated, choice) if has_any else ""


def _kept(result: Result, choice: str) -> str:
    hold = agreeing(result.k, "it holds", "they hold")
    return f"{result.k:,} kept, {result.kept.reason}; {hold} {kept_share(result)} of the variance"


# Settings that are told by what they did. Any other is told by its value.
_OUTCOMES: dict[str, Callable[[Result, str], str]] = {
    "non_detects": lambda result, choice: _replaced(result.filled.non_detect, choice),
    "above_limit": lambda result, choice: _replaced(result.filled.above_limit, choice),
    "missing": _gaps,
    "components": _kept,
    "variance": lambda result, choice: "",
}


def _names(table: Table, columns: np.ndarray) -> str:
    most = 20 if len(columns) <= 20 else 8
    return listed(
        [shortened(table.names[column], 40) for column in columns[:most].tolist()], len(columns), most
    )
