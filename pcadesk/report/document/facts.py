"""The data, the settings and the limits of an analysis, as short named facts."""

from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np

from pcadesk.analysis.result import Result
from pcadesk.base import phrases
from pcadesk.base.arrays import Ints, Mask
from pcadesk.base.translation import tr, tr_as
from pcadesk.base.words import listed, sentences, shortened
from pcadesk.data.roles import Role
from pcadesk.data.table import Table
from pcadesk.prepare.stage import Status
from pcadesk.prepare.treatments import described
from pcadesk.project.changes.new_samples import has_new_samples, new_sample_paths, remove_new_samples
from pcadesk.project.project import Project
from pcadesk.recipe import SETTINGS
from pcadesk.report.methods.categories import method_name
from pcadesk.report.methods.left_out import rows_left_out
from pcadesk.report.methods.retention import kept_share
from pcadesk.results.variable_kinds import are_named, are_pixels

_ROLES = {
    Role.WEIGHT: tr("Row weights"),
    Role.LABEL: tr("Labels"),
    Role.GROUP: tr("Groups"),
    Role.SUPPLEMENTARY: tr("Supplementary columns"),
    Role.IGNORED: tr("Ignored columns"),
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
    yield tr("Analysis"), _analysis(project) if len(project.analyses) > 1 else ""
    yield tr_as("of the data", "Source"), _source(project, table)
    yield tr("New samples"), listed([_without_folder(path) for path in new_sample_paths(project)], most=20)
    yield tr("Locked"), tr("Yes") if project.analysis.locked else ""
    yield tr("Read as"), table.source.summary if table.source else ""
    yield tr("Rows"), _rows(result)
    variables = np.unique(result.variable_columns)  # the levels of a category share their column
    yield tr("Variables"), _variables(result, variables)
    for role, title in _ROLES.items():
        yield title, _names(table, roles.columns(table, role))


def _source(project: Project, table: Table) -> str:
    if not (name := file_name(table)):
        return tr("Typed or pasted")
    own = remove_new_samples(project) if has_new_samples(project) else project
    return tr("{name}, edited afterwards", name=name) if own.is_edited else name


def _rows(result: Result) -> str:
    if given := result.fit.given:
        if given.found.is_correlation:
            return tr("Those of a correlation matrix, so there are no scores")
        return tr("Those of a covariance matrix, so there are no scores")
    if left_out := rows_left_out(result):
        return sentences(tr("{count:,} in the fit.", count=result.count), left_out)
    return tr("{count:,} in the fit", count=result.count)


def _variables(result: Result, columns: Ints) -> str:
    table, count = result.table, len(columns)
    if are_named(result):
        return tr("{count:,} in the fit: {names}", count=count, names=_names(table, columns))
    if are_pixels(result):
        return tr_as("of variables", "{count:,} in the fit", count=count)
    first, last = (shortened(table.names[column], 40) for column in columns[[0, -1]].tolist())
    return tr("{count:,} in the fit, from {first} to {last}", count=count, first=first, last=last)


def _analysis(project: Project) -> str:
    name, subset, table = project.analysis.name, project.analysis.subset, project.table
    if subset is None:
        return name
    column = -1 if subset.column_id is None else int(table.columns_of(subset.column_id))
    if column < 0:
        return tr("{name}, which is of chosen rows. The other rows count as excluded.", name=name)
    return tr(
        "{name}, which is of the rows whose {column} is “{level}”. The other rows count as excluded.",
        name=name,
        column=table.names[column],
        level=subset.level,
    )


def _settings(result: Result) -> Iterator[tuple[str, str]]:
    yield (
        tr("Pre-treatments"),
        phrases.with_semicolons(map(described, result.recipe.treatments)) or tr("None"),
    )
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
    return tr("{choice} ({cells})", choice=choice, cells=phrases.cells(count)) if count else choice


def _missing(result: Result, choice: str) -> str:
    has_any = result.filled.estimated.any() or (result.status.codes == Status.INCOMPLETE).any()
    return _replaced(result.filled.estimated, choice) if has_any else ""


def _kept(result: Result, choice: str) -> str:
    return tr(
        "{count:,} kept ({share} of the variance), {reason}",
        count=result.k,
        reason=result.kept.reason,
        share=kept_share(result),
    )


# Settings that are told by what they did. Any other is told by its value.
_OUTCOMES: dict[str, Callable[[Result, str], str]] = {
    "non_detects": lambda result, choice: _replaced(result.filled.non_detect, choice),
    "above_limit": lambda result, choice: _replaced(result.filled.above_limit, choice),
    "missing": _missing,
    "components": _kept,
    "variance": lambda result, choice: "",  # the reason for the number of components has these two
    "keep": lambda result, choice: "",
    "method": lambda result, choice: method_name(result) if result.fit.coded else choice,
    "convention": lambda result, choice: choice if result.fit.is_plain or result.fit.given else "n",
    "undetected": lambda result, choice: (
        choice if len(result.fit.undetected) or result.recipe.undetected == "keep" else ""
    ),
}


def _names(table: Table, columns: Ints) -> str:
    most = 20 if len(columns) <= 20 else 8
    return listed(
        [shortened(table.names[column], 40) for column in columns[:most].tolist()], len(columns), most
    )
