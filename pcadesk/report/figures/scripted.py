"""The figure that a script asks for."""

import warnings
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

import numpy as np

from pcadesk.analysis.choices import Name, rows_named
from pcadesk.analysis.result import Result
from pcadesk.base.arrays import NO_IDS, Ints
from pcadesk.base.atomic import spare_inputs
from pcadesk.plots.parts.plot import Scene
from pcadesk.project.archive.paths import source_paths
from pcadesk.report.figure_file import write_figure
from pcadesk.report.figures.typed import Request
from pcadesk.report.font_notices import watching_fonts
from pcadesk.report.scripted import project_and_result


def write_for_script(
    source: Result | str | Path, path: str | Path, kinds: str | Iterable[str], options: Mapping[str, Any]
) -> None:
    given = {name: value for name, value in options.items() if value is not None}
    given |= {
        name: [given[name]] for name in ("hide", "rows", "versus") if isinstance(given.get(name), str | int)
    }
    request = Request(kinds.split(",") if isinstance(kinds, str) else list(kinds), given)
    request.check()
    project, result = project_and_result(source)
    spare_inputs(Path(path), *source_paths(project))
    rows, compared = (_row_ids(result, list(given.get(name, ()))) for name in ("rows", "versus"))
    figure, paper = request.figure(Scene(project, result, rows, compared))
    with watching_fonts() as lacking:
        write_figure(figure, path, paper)
    for sentence in lacking.sentences:
        warnings.warn(sentence, stacklevel=3)


def _row_ids(result: Result, rows: list[Name]) -> Ints:
    table = result.table
    return np.unique(table.row_ids[rows_named(table, result.recipe.roles, rows)]) if rows else NO_IDS
