"""One component's scores against the order of the rows, or against a column such as time."""

import numpy as np

from pcadesk.base.arrays import Floats
from pcadesk.base.options import Option
from pcadesk.base.words import sentences
from pcadesk.figure.dates import date_axis, days_of
from pcadesk.figure.frame import drawable, spanning
from pcadesk.figure.marks import Axis, Figure, Line, Mark, ReferenceLine
from pcadesk.figure.ticks import round_ticks
from pcadesk.plots.parts.axes import COMPONENT, chosen, component_label, extent, named_axis
from pcadesk.plots.parts.look_options import FOLDED_LOOKS, LABELS
from pcadesk.plots.parts.looks import column_of, looks_of
from pcadesk.plots.parts.new_samples import new_marks, projections
from pcadesk.plots.parts.plot import Plot, Scene, Settings

_MOST_JOINED = 1500  # points; more would turn the line into a grey band


def draw(scene: Scene, settings: Settings) -> Figure:
    (component,) = chosen(scene.result, settings, "component")
    return along_rows(scene, settings, component, column_of(scene.result.table, settings["against"]))


def along_rows(scene: Scene, settings: Settings, component: int, column: int | None) -> Figure:
    result, looks = scene.result, looks_of(scene, settings)
    x, axis, note = _positions(scene, column)
    y = result.components.scores[:, component]
    marks: list[Mark] = looks.points(x, y)
    if settings.get("join") and len(x) <= _MOST_JOINED:
        order = np.flatnonzero(looks.drawn)[np.argsort(x[looks.drawn], kind="stable")]
        marks.insert(0, Line(x[order], y[order], "faint", 0.8))
    new, refused = projections(scene) if column is None else ([], "")
    ends = dict(zip(new, len(x) + np.cumsum([rows.table.n_rows for rows in new]), strict=True))
    added, entries = new_marks(
        new, lambda rows: (ends[rows] - np.arange(len(rows.t2))[::-1], rows.components.scores[:, component])
    )
    across, up = extent([*marks, *added])
    return Figure(
        "Scores in sequence",
        _row_axis(across) if column is None else axis,
        Axis(component_label(result, component), up),
        (
            ReferenceLine(0, colour="faint"),
            *marks,
            *added,
            *looks.labels(x, y, settings["labels"], np.abs(y)),
        ),
        (*looks.legend, *entries),
        looks.colour_bar,
        caption=sentences(note, looks.caption, refused),
    )


def _row_axis(span: tuple[float, float]) -> Axis:
    whole = tuple((at, f"{at:.0f}") for at, _ in round_ticks(span, 10) if at.is_integer() and at > 0)
    return Axis("Row", span, whole if span[1] < 30 else None)


def _positions(scene: Scene, column: int | None) -> tuple[Floats, Axis, str]:
    table = scene.result.table
    if column is None:
        return np.arange(1.0, table.n_rows + 1), Axis(), ""
    name = table.names[column]
    if table.is_number[column]:
        values = drawable(table.numbers(column))
        return values, Axis(name, spanning(values)), ""
    texts = table.texts(column)
    if dated := days_of(texts.levels):
        days, note = dated
        return days[texts.codes], date_axis(name, spanning(days[texts.codes])), note
    used = np.flatnonzero(texts.counts)
    places = np.cumsum(texts.counts > 0, dtype=float) - 1
    if len(used) > _MOST_JOINED:
        return places[texts.codes], Axis(f"{name}, in order", spanning(0, len(used))), ""
    return places[texts.codes], named_axis([texts.levels[level] for level in used], label=name), ""


_AGAINST = Option(
    "against",
    "Against",
    "column",
    "order",
    "Row order, a date or a number.",
    {"order": "Row order"},
    columns="all",
    common=True,
)
_JOIN = Option("join", "Join the points", "flag", True, "With a line, unless there are thousands.")

PLOT = Plot(
    "sequence",
    "Scores in sequence",
    "One component against the order of the rows or a time column, to show drift and runs.",
    draw,
    (COMPONENT, _AGAINST, _JOIN, *FOLDED_LOOKS, LABELS),
    moves_axes=("against",),
)
