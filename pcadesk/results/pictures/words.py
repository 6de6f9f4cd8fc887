"""What the methods paragraph says of a table of pixels."""

from pcadesk.analysis.result import Result
from pcadesk.data.pixels import line_columns
from pcadesk.prepare.starting.pixels import pixel_grid


def about_pictures(result: Result) -> str:
    if (line := line_columns(result.table)) is not None:
        return f"Each row was one line of a picture of {len(line)} × {result.table.n_rows} pixels."
    if (grid := pixel_grid(result.table, result.recipe)) is not None:
        return f"Each row was a picture of {grid.shape[1]} × {grid.shape[0]} pixels."
    return ""
