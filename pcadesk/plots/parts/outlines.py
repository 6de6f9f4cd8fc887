"""What is drawn around groups of points: ellipses, hulls and centroids, with the caption that names them."""

import numpy as np

from pcadesk.analysis.result import Result
from pcadesk.base.arrays import Floats, Mask, positions_by_label
from pcadesk.base.options import Option
from pcadesk.base.translation import shown, tr, tr_as, tr_count
from pcadesk.base.words import sentences
from pcadesk.data.roles import Role
from pcadesk.figure.marks import Line, Mark, Points, Symbol
from pcadesk.plots.parts.groups import Groups
from pcadesk.plots.parts.looks import Looks, name_labels
from pcadesk.plots.parts.outline_looks import SMALL_GROUP, squashes, unmuddied
from pcadesk.plots.parts.plot import Settings
from pcadesk.results.supplementary import categories
from pcadesk.statistics.ellipses import ellipse

_KINDS = {"data": tr("Ellipse of the data"), "mean": tr("Ellipse of the mean"), "hull": tr("Convex hull")}

OUTLINES = (
    Option(
        "outline",
        tr("Around groups"),
        "choice",
        "auto",
        tr("A data ellipse holds most of a group's rows; a mean ellipse shows how well its centre is known."),
        {"auto": tr("Automatic"), "none": tr("Nothing"), **_KINDS},
    ),
    Option(
        "level",
        tr_as("of confidence", "Level (%)"),
        "number",
        95.0,
        tr("Of the ellipses."),
        low=1,
        high=99.99,
    ),
    Option(
        "centroids",
        tr("Mark each group's centre"),
        "flag",
        False,
        tr("The mean of its scores, with its name."),
    ),
)
_MOST_ELLIPSES, _MOST_HULLS = 8, 40  # that are drawn unasked
_MOST_BESIDE_LEVELS = 10  # supplementary levels, beside those in the fit
_REPLICATES = 4  # an ellipse from so few points is enormous


def group_marks(
    looks: Looks, x: Floats, y: Floats, settings: Settings, with_hulls: bool
) -> tuple[list[Line], list[Mark], str]:
    """The outlines, what goes in front of the points, and the caption."""
    groups = looks.groups
    if groups is None:
        return [], [], ""
    members = _members(groups, looks.drawn & looks.scene.result.fitted)
    centres = _centroids(groups, members, x, y) if settings["centroids"] else []
    kind = _usual(members) if settings["outline"] == "auto" else settings["outline"]
    small = _too_small(members, x, y, settings) if settings["outline"] == "auto" and kind == "data" else []
    if small and np.median([len(rows) for rows in members.values()]) < SMALL_GROUP:
        kind, small = "hull", []
    if kind == "none" or (kind == "hull" and settings["outline"] == "auto" and not with_hulls):
        return [], centres, ""
    lines, absent = [], {}
    for group, rows in members.items():
        corners = _outline("hull" if group in small else kind, x[rows], y[rows], settings["level"] / 100)
        if isinstance(corners, str):
            absent[groups.levels[group]] = corners
        else:
            lines.append(Line(*corners, groups.colours[group], 0.9, fill=0.09))
    caption = _caption(kind, settings["level"]) if lines else ""
    if small:
        caption = sentences(caption, tr("A group too small for a useful ellipse has its convex hull."))
    if ((lines and kind != "hull") or centres) and looks.scene.result.leading.is_weighted:
        caption = sentences(caption, tr("Each group is described as drawn, without the weights."))
    return unmuddied(lines), centres, sentences(caption, *_excuses(kind, absent))


def supplementary_groups(result: Result, first: int, second: int, units: Floats | None = None) -> list[Mark]:
    """The mean scores of the categories in the supplementary columns of text, then their names."""
    extra = result.recipe.roles.columns(result.table, Role.SUPPLEMENTARY)
    if result.table.is_number[extra].all():
        return []
    if not (found := [groups for groups in categories(result) if groups.column in extra]):
        return []
    levels = [(result.table.column_ids[groups.column], level) for groups in found for level in groups.levels]
    x, y = (
        np.vstack([groups.scores[:, [first, second]] for groups in found]) / (1 if units is None else units)
    ).T
    sizes = np.nan_to_num(np.hypot(*np.vstack([groups.v_test[:, [first, second]] for groups in found]).T))
    named = np.sort(np.argsort(-sizes)[:_MOST_BESIDE_LEVELS]) if result.fit.coded else np.arange(len(levels))
    chosen = [levels[at] for at in named]
    keys = tuple(f"category {column_id} {level}" for column_id, level in chosen)
    return [
        Points(x[named], y[named], (Symbol("second", "square", hollow=True),), size=9.0),
        name_labels(x[named], y[named], [level for _, level in chosen], keys, "second"),
    ]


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


def _caption(kind: str, level: float) -> str:
    if kind == "hull":
        return tr("Outlines: each group's convex hull.")
    if kind == "mean":
        return tr("Ellipses: {level:g}% confidence region of each group's mean.", level=level)
    return tr("Ellipses: {level:g}% of each group's data.", level=level)


def _excuses(kind: str, absent: dict[str, str]) -> list[str]:
    reasons = [
        tr("No hull for “{name}”: it has only one row.", name=shown(name))
        if kind == "hull"
        else tr("No ellipse for “{name}”: {reason}.", name=shown(name), reason=why)
        for name, why in absent.items()
    ]
    if len(reasons) > 2:
        reasons[2:] = [
            tr_count("Nor for {count:,} more group.", "Nor for {count:,} more groups.", len(reasons) - 2)
        ]
    return reasons


def _members(groups: Groups, counts: Mask) -> dict[int, np.ndarray]:
    """For each group that has some, its rows among those that count."""
    count = len(groups.levels)
    parts = positions_by_label(np.where(counts, groups.codes, count))
    return {group: rows for group, rows in enumerate(parts[:count]) if len(rows)}


def _usual(members: dict[int, np.ndarray]) -> str:
    sizes = [len(rows) for rows in members.values()]
    if sizes and 1 < np.median(sizes) <= _REPLICATES and len(sizes) <= _MOST_HULLS:
        return "hull"
    return "data" if sizes and np.median(sizes) > _REPLICATES and len(sizes) <= _MOST_ELLIPSES else "none"


def _too_small(members: dict[int, np.ndarray], x: Floats, y: Floats, settings: Settings) -> list[int]:
    """The groups whose ellipses would squash the points."""
    few = {group: rows for group, rows in members.items() if len(rows) < SMALL_GROUP}
    if not few:
        return []
    every, level = np.concatenate(list(members.values())), settings["level"] / 100
    found = {group: _outline("data", x[rows], y[rows], level) for group, rows in few.items()}
    return [
        group
        for group, corners in found.items()
        if not isinstance(corners, str) and squashes(corners, x[every], y[every])
    ]


def _outline(kind: str, x: Floats, y: Floats, level: float) -> tuple[Floats, Floats] | str:
    """Or the reason that there is none. A hull can have only one, which `_excuses` gives."""
    if kind == "hull":
        return hull(x, y) if len(x) > 1 else ""
    found = ellipse(x, y, kind, level)
    return found if isinstance(found, str) else found.outline()


def _centroids(groups: Groups, members: dict[int, np.ndarray], x: Floats, y: Floats) -> list[Mark]:
    across, up = (np.array([values[rows].mean() for rows in members.values()]) for values in (x, y))
    names = [groups.levels[group] for group in members]
    symbols = tuple(Symbol(groups.colours[group]) for group in members)
    return [
        Points(across, up, (Symbol("ink"),), size=12.5, opacity=1.0),
        Points(across, up, symbols, np.arange(len(names)), 10.0, 1.0),
        name_labels(across, up, names, tuple(f"group {name}" for name in names), scale=1.0),
    ]
