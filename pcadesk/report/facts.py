"""The data, the settings and the limits of an analysis, as short named facts."""

from collections.abc import Callable
from pathlib import Path

import numpy as np

from pcadesk.analysis.result import Result
from pcadesk.base.words import agreeing, counted, listed, percent, shortened
from pcadesk.data.roles import Role
from pcadesk.data.table import Table
from pcadesk.prepare.treatments import described
from pcadesk.project.changes.editing import is_edited
from pcadesk.project.project import Project
from pcadesk.recipe import SETTINGS
from pcadesk.report.methods import rows_left_out

_ROLES = {
    "Labels": Role.LABEL,
    "Groups": Role.GROUP,
    "Supplementary columns": Role.SUPPLEMENTARY,
    "Ignored columns": Role.IGNORED,
}


def file_name(table: Table) -> str:
    """Without its folder, which is private and tells a reader nothing."""
    return Path(table.source.path.replace("\\", "/")).name if table.source and table.source.path else ""


def facts(project: Project, result: Result) -> list[tuple[str, str]]:
    """Only those that apply."""
    found = _data(project, result) | _settings(result)
    return [(name, fact) for name, fact in found.items() if fact]


def _data(project: Project, result: Result) -> dict[str, str]:
    table, roles = result.table, result.recipe.roles
    left_out = [f"{count:,} {status}" for status, count in rows_left_out(result).items()]
    source = file_name(table) or "Typed or pasted"
    if file_name(table) and is_edited(project):
        source += ", edited afterwards"
    rows = f"{result.count:,} in the fit"
    if left_out:
        rows += f"; not in it: {', '.join(left_out)}"
    return {
        "Source": source,
        "Read as": table.source.summary if table.source else "",
        "Rows": rows,
        "Variables": f"{len(result.variable_ids):,}: {_names(table, result.variable_columns)}",
        **{title: _names(table, roles.columns(table, role)) for title, role in _ROLES.items()},
    }


def _settings(result: Result) -> dict[str, str]:
    found = {"Pre-treatments": "; ".join(map(described, result.recipe.treatments)) or "None"}
    for name, option in SETTINGS.items():
        value = getattr(result.recipe, name)
        if name in _OUTCOMES:
            found[option.label] = _OUTCOMES[name](result, option.in_words(value))
        elif value is not None and option.applies(result.table, result.recipe):
            found[option.label] = option.in_words(value)
    return found


def _non_detects(result: Result, choice: str) -> str:
    count = int(np.count_nonzero(result.filled.non_detect))
    return f"{counted(count, 'cell')}: {choice.lower()}" if count else ""


def _gaps(result: Result, choice: str) -> str:
    count = int(np.count_nonzero(~result.filled.non_detect))
    return f"{counted(count, 'cell')} filled in ({choice})" if count else ""


def _kept(result: Result, choice: str) -> str:
    share = percent(result.explained_ratio[: result.k].sum())
    return f"{result.k:,} kept, {result.kept.reason}; {agreeing(result.k, 'it holds', 'they hold')} {share}"


# Settings that are told by what they did. Any other is told by its value.
_OUTCOMES: dict[str, Callable[[Result, str], str]] = {
    "non_detects": _non_detects,
    "missing": _gaps,
    "components": _kept,
    "variance": lambda result, choice: "",
}


def _names(table: Table, columns: np.ndarray) -> str:
    most = 20 if len(columns) <= 20 else 8
    return listed(
        [shortened(table.names[column], 40) for column in columns[:most].tolist()], len(columns), most
    )
