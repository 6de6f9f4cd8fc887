"""The data, the settings and the limits of an analysis, as short named facts."""

from pathlib import Path

import numpy as np

from pcadesk.analysis.result import Result
from pcadesk.base.words import counted, listed, percent, shortened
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
    recipe, low = result.recipe, int(np.count_nonzero(result.filled.non_detect))
    gaps, share = len(result.filled) - low, percent(result.explained_ratio[: result.k].sum())
    stand_in, filling = (
        SETTINGS["non_detects"].choices[recipe.non_detects].lower(),
        SETTINGS["missing"].choices[recipe.missing],
    )
    return {
        "Non-detects": f"{counted(low, 'cell')}: {stand_in}" if low else "",
        "Missing values": f"{counted(gaps, 'cell')} filled in ({filling})" if gaps else "",
        "Pre-treatments": "; ".join(map(described, recipe.treatments)) or "None",
        "Scaling": SETTINGS["scale"].choices[recipe.scale],
        "Convention": SETTINGS["convention"].choices[recipe.convention],
        "Components kept": f"{result.k:,}, with {share} of the variance",
        "Rotation": "" if recipe.rotate == "none" else SETTINGS["rotate"].choices[recipe.rotate],
    }


def _names(table: Table, columns: np.ndarray) -> str:
    most = 20 if len(columns) <= 20 else 8
    return listed(
        [shortened(table.names[column], 40) for column in columns[:most].tolist()], len(columns), most
    )
