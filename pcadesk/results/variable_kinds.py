"""Whether a reader knows the variables by name, or only by their place in a curve or a picture."""

from pcadesk.analysis.result import Result
from pcadesk.data.guessing.axis import axis_positions
from pcadesk.data.pixels import is_one_picture
from pcadesk.results.pictures.sets import has_pictures


def are_lines_of_a_picture(result: Result) -> bool:
    """Whether the rows are, which then are no samples."""
    return is_one_picture(result.table)


def are_pixels(result: Result) -> bool:
    return has_pictures(result) or are_lines_of_a_picture(result)


def are_named(result: Result) -> bool:
    return not are_pixels(result) and axis_positions(result.variable_names) is None
