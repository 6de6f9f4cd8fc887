"""The project's new samples, as points on the current model."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np

from pcadesk.analysis.projection import Projection
from pcadesk.analysis.result import Result
from pcadesk.base.arrays import Floats
from pcadesk.base.errors import PcadeskError
from pcadesk.base.progress import Progress, silent
from pcadesk.data.guessing.roles import guess_roles
from pcadesk.data.roles import Roles
from pcadesk.data.table import Table
from pcadesk.figure.marks import Ids, LegendEntry, Mark, Points, Symbol
from pcadesk.plots.parts.looks import name_labels
from pcadesk.plots.parts.plot import Scene

SYMBOL = Symbol("ink", "cross")
_MOST_NAMED = 20_000
_FEW = 15  # are all labelled


def projected(result: Result, table: Table, progress: Progress = silent) -> Projection:
    """Kept with the Result, since several plots and tables show it."""
    return result.cache.get(table, partial(result.project, table, progress))


def projections(scene: Scene) -> tuple[list[Projection], str]:
    """Those that the model can take, and why it cannot take the others."""
    found, reasons = [], []
    for table in scene.project.new_samples:
        try:
            found.append(projected(scene.result, table, scene.progress))
        except PcadeskError as error:
            path = table.source and table.source.path
            which = f"The new samples of “{Path(path).name}”" if path else "Some new samples"
            reasons.append(f"{which} are not shown. {error}")
    return found, " ".join(reasons)


def selected_sample(scene: Scene) -> tuple[Projection, int] | None:
    """The selected new sample's table, and its row there."""
    if (row := scene.new_sample) is not None:
        for projection in projections(scene)[0]:
            if row < projection.table.n_rows:
                return projection, row
            row -= projection.table.n_rows
    return None


def new_marks(
    found: list[Projection], place: Callable[[Projection], tuple[Floats, Floats]]
) -> tuple[list[Mark], list[LegendEntry]]:
    """A few samples are all labelled; of many, only the outliers."""
    marks: list[Mark] = []
    first = 0
    for number, projection in enumerate(found):
        table, (x, y) = projection.table, place(projection)
        roles = guess_roles(table)
        rows = np.arange(table.n_rows) if table.n_rows <= _FEW else np.flatnonzero(projection.outliers)[:200]
        names, keys = roles.row_labels(table, rows.tolist()), tuple(f"new {number} {row}" for row in rows)
        marks.append(Points(x, y, (SYMBOL,), size=7.0, ids=_ids(table, roles, first)))
        marks.append(name_labels(x[rows], y[rows], names, keys, scale=0.82))
        first += table.n_rows
    return marks, [LegendEntry("New samples", SYMBOL)] if found else []


def _ids(table: Table, roles: Roles, first: int) -> Ids | None:
    if table.n_rows > _MOST_NAMED:
        return None
    names = tuple(f"{name} (new sample)" for name in roles.row_labels(table, range(table.n_rows)))
    return Ids("new", first + np.arange(table.n_rows), names)
