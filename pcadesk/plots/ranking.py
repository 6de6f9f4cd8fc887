"""A ranking by composite score, and the weights of its indicators, as bars."""

import numpy as np

from pcadesk.base.arrays import Ints
from pcadesk.base.options import Option
from pcadesk.base.words import sentences
from pcadesk.figure.frame import spanning
from pcadesk.figure.marks import Axis, Bars, Figure, Ids, LegendEntry, Mark, ReferenceLine
from pcadesk.fitting.fit import NOT_FOR_CATEGORIES
from pcadesk.plots.parts.axes import named_axis
from pcadesk.plots.parts.groups import groups_of
from pcadesk.plots.parts.looks import column_of
from pcadesk.plots.parts.plot import Need, Plot, Scene, Settings
from pcadesk.plots.parts.variable_bars import BAR_OPTIONS, BARS_MOVE_AXES, captioned, per_variable
from pcadesk.results import ranking

_MOST = Option(
    "most", "Most bars", "integer", 30, "Of more rows, the first and the last are drawn.", low=1, high=500
)
_UPRIGHT = Option("upright", "Upright bars", "flag", False, "They suit a wide figure and short names.")
_BY_GROUP = Option(
    "bar_colour", "Colour", "column", "none", "A group column.", {"none": "By sign"}, columns="groups"
)
_NO_RANKING = "A ranking needs samples of numbers: a matrix has no rows, and categories do not add up."
_MOST_IN_FORMULA = 6  # components; more would crowd the caption


def _ranking(scene: Scene, settings: Settings) -> Figure:
    result = scene.result
    found = result.composite(progress=scene.progress)
    ranked = np.argsort(found.rank, kind="stable")[: np.count_nonzero(np.isfinite(found.rank))]
    first, last = (settings["most"] + 1) // 2, settings["most"] // 2
    is_cut = len(ranked) > settings["most"]
    rows = np.r_[ranked[:first], ranked[len(ranked) - last :]] if is_cut else ranked
    labels = result.recipe.roles.row_labels(result.table, rows.tolist())
    names = [f"{rank:,.0f}. {label}" for rank, label in zip(found.rank[rows], labels, strict=True)]
    at, scores, upright = np.arange(float(len(rows))), found.score[rows], settings["upright"]
    colours, legend = _colours(scene, settings, rows)
    marks: list[Mark] = [
        Bars(at, scores, colours, horizontal=not upright, ids=Ids("rows", result.table.row_ids[rows])),
        ReferenceLine(0, vertical=not upright),
        *([ReferenceLine(first - 0.5, vertical=upright, dash="dashed")] if is_cut and last else []),
    ]
    axes = Axis("Composite score, F", spanning(0.0, scores, margin=0.04)), named_axis(names, not upright)
    caption = sentences(
        ranking.version_sentence(found),
        f"{ranking.formula(found)}." if result.k <= _MOST_IN_FORMULA else "",
        f"The first {first} and the last {last} of {len(ranked):,} rows." if is_cut else "",
    )
    across, up = axes[::-1] if upright else axes
    return Figure("Ranking", across, up, tuple(marks), legend, caption=caption)


def _colours(scene: Scene, settings: Settings, rows: Ints) -> tuple[tuple[str, ...], tuple[LegendEntry, ...]]:
    if (column := column_of(scene.result.table, settings["bar_colour"])) is None:
        return tuple(
            "second" if score < 0 else "accent" for score in scene.result.composite().score[rows]
        ), ()
    groups = groups_of(scene, column)
    codes = groups.codes[rows].tolist()
    shown = sorted(set(codes) - {len(groups.levels)})
    entries = [LegendEntry(groups.levels[code], patch=groups.colours[code]) for code in shown]
    return tuple(groups.colours[code] for code in codes), (LegendEntry(groups.name), *entries)


def _weights(scene: Scene, settings: Settings) -> Figure:
    found = scene.result.composite(progress=scene.progress)
    label, values = (
        ("Weight", found.weights) if np.isfinite(found.weights).all() else ("Coefficient", found.coefficients)
    )
    figure = per_variable(
        scene.result, settings, "Indicator weights", f"{label} in the composite score", values
    )
    return captioned(figure, ranking.version_sentence(found))


RANKING = Plot(
    "ranking",
    "Ranking",
    "The rows from the highest composite score to the lowest.",
    _ranking,
    (_MOST, _UPRIGHT, _BY_GROUP),
    moves_axes=("most", "upright"),
    needs=Need(lambda result: result.has_scores and not result.fit.coded, _NO_RANKING),
)
WEIGHTS = Plot(
    "indicator_weights",
    "Indicator weights",
    "How much each variable counts in the composite score.",
    _weights,
    BAR_OPTIONS,
    moves_axes=BARS_MOVE_AXES,
    needs=Need(lambda result: not result.fit.coded, NOT_FOR_CATEGORIES),
)
