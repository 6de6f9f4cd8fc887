"""R² beside the cross-validated Q², as each component is added."""

import numpy as np

from pcadesk.base.translation import keyword, tr
from pcadesk.base.words import sentences
from pcadesk.figure.marks import Axis, Bars, Figure, Ids, LegendEntry, ReferenceLine
from pcadesk.plots.parts.plot import Need, Plot, Scene, Settings
from pcadesk.results.tables.validation import prediction_in_words, r2_and_q2

_LOWEST = -0.25  # Q² has no floor, and one far below zero says no more than this
_CUT = tr("Bars that reach the bottom are cut off.")
_NEEDS = tr("Q² needs samples, with no categories and no weights.")


def draw(scene: Scene, settings: Settings) -> Figure:
    result = scene.result
    r2, q2 = r2_and_q2(result, scene.progress)
    at, ids = np.arange(1.0, len(q2) + 1), Ids("components", np.arange(len(q2)))
    marks = (
        Bars(at - 0.2, r2, ("accent",) * len(at), width=0.38, ids=ids),
        Bars(at + 0.2, np.maximum(q2, 2 * _LOWEST), ("second",) * len(at), width=0.38),
        ReferenceLine(0),
        ReferenceLine(result.k + 0.5, True, "ink", 0.9, "dashed", keyword("Kept"), is_cut=True),
    )
    return Figure(
        keyword("R² and Q²"),
        Axis(
            keyword("Components"),
            (0.4, len(at) + 0.6),
            tuple((x, f"{x:.0f}") for x in at.tolist()),
            grid=False,
        ),
        Axis(keyword("Cumulative share of the variance"), (float(np.clip(1.1 * q2.min(), _LOWEST, 0)), 1.1)),
        marks,
        (
            LegendEntry(keyword("R², described"), patch="accent"),
            LegendEntry(keyword("Q², predicted"), patch="second"),
        ),
        caption=sentences(prediction_in_words(result, scene.progress), _CUT * bool(q2.min() < _LOWEST)),
    )


PLOT = Plot(
    "validation",
    tr("R² and Q²"),
    tr("R² always grows with more components. Q² grows only while they help to predict left-out cells."),
    draw,
    needs=Need(lambda result: result.has_scores and result.fit.is_plain, _NEEDS),
)
