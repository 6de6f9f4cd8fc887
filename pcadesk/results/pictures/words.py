"""What the methods paragraph says of a table of pixels."""

from pcadesk.analysis.result import Result
from pcadesk.base.translation import tr
from pcadesk.data.pixels import line_columns
from pcadesk.prepare.starting.pixels import pixel_grid


def about_pictures(result: Result) -> str:
    if (line := line_columns(result.table)) is not None:
        return tr(
            "Each row was one line of a picture of {width} × {height} pixels.",
            width=len(line),
            height=result.table.n_rows,
        )
    if (grid := pixel_grid(result.table, result.recipe)) is not None:
        return tr(
            "Each row was a picture of {width} × {height} pixels.", width=grid.shape[1], height=grid.shape[0]
        )
    return ""
