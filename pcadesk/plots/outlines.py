"""What is drawn around groups of points: ellipses, hulls and centroids, with the caption that names them."""

import numpy as np

from pcadesk.analysis.ellipses import ellipse
from pcadesk.analysis.result import Result
from pcadesk.analysis.supplementary import categories
from pcadesk.arrays import Floats
from pcadesk.data.roles import Role
from pcadesk.options import Option
from pcadesk.plots.figure import Labels, Line, Mark, Points, Symbol
from pcadesk.plots.looks import Looks, short_names
from pcadesk.plots.plot import Settings
from pcadesk.words import counted, quoted, sentences

_KINDS = {"data": "Ellipse of the data", "mean": "Ellipse of the mean", "hull": "Convex hull"}
OUTLINES = (
    Option(
        "outline",
        "Around groups",
        "choice",
        "auto",
        "A data ellipse holds most of a group's rows; a mean ellipse shows how well its centre is known.",
        {"auto": "Automatic", "none": "Nothing", **_KINDS},
    ),
    Option("level", "Level (%)", "number", 95.0, "Of the ellipses.", low=1, high=99.99),
    Option("centroids", "Mark each group's centre", "flag", False, "The mean of its scores, with its name."),
)
_MOST_ELLIPSES, _MOST_HULLS = 8, 40  # that are drawn unasked
_REPLICATES = 4  # an ellipse from so few points is enormous


def group_marks(looks: Looks, x: Floats, y: Floats, settings: Settings) -> tuple[list[Line], list[Mark], str]:
    """The outlines, what goes in front of the points, and the caption."""
    if looks.groups is None:
        return [], [], ""
    members = _members(looks)
    kind = _usual(members) if settings["outline"] == "auto" else settings["outline"]
    lines, absent = [], {}
    for group, rows in members.items() if kind != "none" else ():
        corners = _outline(kind, x[rows], y[rows], settings["level"] / 100)
        if isinstance(corners, str):
            absent[looks.groups.levels[group]] = corners
        else:
            lines.append(Line(*corners, looks.groups.colours[group], 0.9, fill=0.09))
    level, noun = f"{settings['level']:g}%", "hull" if kind == "hull" else "ellipse"
    drawn = {
        "data": f"Ellipses: {level} of each group's data.",
        "mean": f"Ellipses: {level} confidence region of each group's mean.",
    }.get(kind, "Outlines: each group's convex hull.")
    reasons = [f"No {noun} for {quoted([name])}: {why}." for name, why in absent.items()]
    reasons[2:] = [f"Nor for {counted(len(absent) - 2, 'more group')}."] * (len(absent) > 2)
    centres = _centroids(looks, members, x, y) if settings["centroids"] else []
    return lines, centres, sentences(drawn * bool(lines), *reasons)


def supplementary_groups(result: Result, first: int, second: int) -> list[Mark]:
    """The mean scores of the categories in the supplementary columns of text."""
    marks: list[Mark] = []
    extra = result.recipe.roles.columns(result.table, Role.SUPPLEMENTARY)
    for groups in categories(result) if not result.table.is_number[extra].all() else ():
        if groups.column in extra:
            x, y = groups.scores[:, first], groups.scores[:, second]
            keys = tuple(
                f"category {result.table.column_ids[groups.column]} {level}" for level in groups.levels
            )
            marks.append(Points(x, y, (Symbol("second", "square", hollow=True),), size=9.0))
            marks.append(Labels(x, y, short_names(groups.levels), ("second",) * len(x), keys=keys))
    return marks


def hull(x: Floats, y: Floats) -> tuple[Floats, Floats]:
    """The corners of the convex hull in order, with the first repeated at the end."""
    points = x + 1j * y
    start, end = points.min(), points.max()  # complex numbers sort by x, then by y
    corners = np.array([start, *_beyond(start, end, points), end, *_beyond(end, start, points), start])
    return corners.real, corners.imag


def _beyond(start: complex, end: complex, points: np.ndarray) -> list[complex]:
    """Quickhull: the corners to the left of the line from `start` to `end`."""
    heights = ((points - start) * np.conj(end - start)).imag
    outside = points[heights > 1e-12 * abs(end - start) ** 2]
    if not len(outside):
        return []
    corner = points[heights.argmax()]
    return [*_beyond(start, corner, outside), corner, *_beyond(corner, end, outside)]


def _members(looks: Looks) -> dict[int, np.ndarray]:
    """The fitted rows of each group that is shown."""
    assert looks.groups is not None
    count = len(looks.groups.levels)
    codes = np.where(looks.drawn & looks.scene.result.fitted, looks.groups.codes, count).astype(np.int16)
    parts = np.split(np.argsort(codes, kind="stable"), np.cumsum(np.bincount(codes, minlength=count + 1)))
    return {group: rows for group, rows in enumerate(parts[:count]) if len(rows)}


def _usual(members: dict[int, np.ndarray]) -> str:
    sizes = [len(rows) for rows in members.values()]
    if sizes and 1 < np.median(sizes) <= _REPLICATES and len(sizes) <= _MOST_HULLS:
        return "hull"
    return "data" if sizes and np.median(sizes) > _REPLICATES and len(sizes) <= _MOST_ELLIPSES else "none"


def _outline(kind: str, x: Floats, y: Floats, level: float) -> tuple[Floats, Floats] | str:
    """Or the reason that there is none."""
    if kind == "hull":
        return hull(x, y) if len(x) > 1 else "it has only one row"
    found = ellipse(x, y, kind, level)
    return found if isinstance(found, str) else found.outline()


def _centroids(looks: Looks, members: dict[int, np.ndarray], x: Floats, y: Floats) -> list[Mark]:
    assert looks.groups is not None
    across, up = (np.array([values[rows].mean() for rows in members.values()]) for values in (x, y))
    names = [looks.groups.levels[group] for group in members]
    symbols = tuple(Symbol(looks.groups.colours[group]) for group in members)
    return [
        Points(across, up, (Symbol("ink"),), size=12.5, opacity=1.0),
        Points(across, up, symbols, np.arange(len(names)), 10.0, 1.0),
        Labels(
            across,
            up,
            short_names(names),
            ("ink",) * len(names),
            keys=tuple(f"group {n}" for n in names),
            scale=1.0,
        ),
    ]
