"""A ranking by composite score, and the weights of its indicators, as bars."""

import numpy as np

from pcadesk.base.arrays import Ints
from pcadesk.base.options import Option
from pcadesk.base.translation import keyword, tr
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
    "most",
    tr("Most bars"),
    "integer",
    30,
    tr("Of more rows, the first and the last are drawn."),
    low=1,
    high=500,
)
_UPRIGHT = Option(
    "upright", tr("Upright bars"), "flag", False, tr("They suit a wide figure and short names.")
)
_BY_GROUP = Option(
    "bar_colour",
    tr("Colour"),
    "column",
    "none",
    tr("A group column."),
    {"none": tr("By sign")},
    columns="groups",
)
_NO_RANKING = tr("A ranking needs samples of numbers: a matrix has no rows, and categories do not add up.")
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
    axes = (
        Axis(keyword("Composite score, F"), spanning(0.0, scores, margin=0.04)),
        named_axis(names, not upright),
    )
    caption = sentences(
        ranking.version_sentence(found),
        f"{ranking.formula(found)}." if result.k <= _MOST_IN_FORMULA else "",
        tr(
            "The first {first} and the last {last} of {count:,} rows.",
            first=first,
            last=last,
            count=len(ranked),
        )
        if is_cut
        else "",
    )
    across, up = axes[::-1] if upright else axes
    return Figure(keyword("Ranking"), across, up, tuple(marks), legend, caption=caption)


def _colours(scene: Scene, settings: Settings, rows: Ints) -> tuple[tuple[str, ...], tuple[LegendEntry, ...]]:
    if (column := column_of(scene.result.table, settings["bar_colour"])) is None:
        return tuple(
            "second" if score < 0 else "accent" for score in scene.result.composite().score[rows]
        ), ()
    groups = groups_of(scene, column)
    codes = groups.codes[rows].tolist()
    used = sorted(set(codes) - {len(groups.levels)})
    entries = [LegendEntry(groups.levels[code], patch=groups.colours[code]) for code in used]
    return tuple(groups.colours[code] for code in codes), (LegendEntry(groups.name), *entries)


def _weights(scene: Scene, settings: Settings) -> Figure:
    found = scene.result.composite(progress=scene.progress)
    if np.isfinite(found.weights).all():
        label, values = keyword("Weight in the composite score"), found.weights
    else:
        label, values = keyword("Coefficient in the composite score"), found.coefficients
    figure = per_variable(scene.result, settings, keyword("Indicator weights"), label, values)
    return captioned(figure, ranking.version_sentence(found))


RANKING = Plot(
    "ranking",
    tr("Ranking"),
    tr("The rows from the highest composite score to the lowest."),
    _ranking,
    (_MOST, _UPRIGHT, _BY_GROUP),
    moves_axes=("most", "upright"),
    needs=Need(lambda result: result.has_scores and not result.fit.coded, _NO_RANKING),
)
WEIGHTS = Plot(
    "indicator_weights",
    tr("Indicator weights"),
    tr("How much each variable counts in the composite score."),
    _weights,
    BAR_OPTIONS,
    moves_axes=BARS_MOVE_AXES,
    needs=Need(lambda result: not result.fit.coded, NOT_FOR_CATEGORIES),
)
