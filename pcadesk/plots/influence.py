"""T² against Q, with their limits: how far out each row lies, and how badly the model fits it."""

import numpy as np

from pcadesk.analysis.projection import Projection
from pcadesk.analysis.result import Result
from pcadesk.base.arrays import Floats, Mask
from pcadesk.base.options import Option
from pcadesk.base.words import counted, sentences
from pcadesk.figure.marks import Axis, Dash, Figure, Mark, Points, ReferenceLine
from pcadesk.figure.raster import MOST_SYMBOLS
from pcadesk.plots.parts.look_options import FOLDED_LOOKS, LABELS
from pcadesk.plots.parts.looks import Looks, looks_of
from pcadesk.plots.parts.new_samples import new_marks, projections
from pcadesk.plots.parts.plot import Plot, Scene, Settings
from pcadesk.statistics.limits import Limits


def draw(scene: Scene, settings: Settings) -> Figure:
    result, looks = scene.result, looks_of(scene, settings)
    new, refused = projections(scene)
    judge = new[-1] if new and settings["limits"] == "auto" else result
    x, y = result.t2, _without_rounding(result.q, result)
    added, entries = new_marks(new, lambda rows: (rows.t2, _without_rounding(rows.q, result)))
    marks: list[Mark] = [*looks.points(x, y), *_stressed_outliers(looks, x, y), *added]
    notable = result.limits(0.99).beyond(x, y) if len(x) <= 1000 else result.outliers
    labels = looks.labels(x, y, settings["labels"], unusualness(result), notable)
    across, up = _axes(marks, judge.outlier_limits(), result.k)
    return Figure(
        "Influence",
        across,
        up,
        (*_rules(judge), *marks, *labels),
        (*looks.legend, *entries),
        looks.colour_bar,
        caption=sentences(_findings(judge, len(new)), looks.caption, refused),
    )


def is_rounding(q: Floats, result: Result) -> Mask:
    """With every component kept a fitted row's Q is, but a row outside the fit can have a real one."""
    return q <= 1e-12 * result.basis.total


def unusualness(result: Result) -> Floats:
    """How far each row has come towards the nearer of the two outlier limits."""
    limits = result.outlier_limits()
    return np.nan_to_num(np.fmax(result.t2 / (limits.t2 or np.inf), result.q / (limits.q or np.inf)))


def _without_rounding(q: Floats, result: Result) -> Floats:
    return np.where(is_rounding(q, result), 0.0, q) if result.k >= result.rank else q


def _stressed_outliers(looks: Looks, x: Floats, y: Floats) -> list[Mark]:
    """Among very many rows each is a mere dot, and these are the ones to be seen."""
    if len(x) <= MOST_SYMBOLS:
        return []
    rows = np.flatnonzero(looks.drawn & looks.scene.result.outliers)
    return [Points(x[rows], y[rows], looks.symbols, looks.symbol_of[rows], size=6.0, opacity=1.0)]


def _axes(marks: list[Mark], outer: Limits, k: int) -> tuple[Axis, Axis]:
    points = [mark for mark in marks if isinstance(mark, Points)]
    right = 1.1 * max(outer.t2 or 0, *(np.nanmax(mark.x, initial=0) for mark in points)) or 1.0
    top = (
        1.12 * max(outer.q or 0, *(np.nanmax(mark.y[~np.isnan(mark.x)], initial=0) for mark in points)) or 1.0
    )
    across = f"T²: distance within the model ({counted(k, 'component')})"
    up = "Q: squared distance from the model"
    return Axis(across, (-0.02 * right, right), grid=False), Axis(up, (-0.03 * top, top), grid=False)


def _rules(judge: Result | Projection) -> list[ReferenceLine]:
    kinds: list[tuple[Limits, str, str, Dash]] = [
        (judge.outlier_limits(), "Outlier", "alarm", "solid"),
        (judge.limits(0.99), "99%", "muted", "dashed"),
        (judge.limits(0.95), "95%", "muted", "dotted"),
    ]
    return [
        ReferenceLine(at, vertical, colour, 0.8, dash, label)
        for limits, label, colour, dash in kinds
        for at, vertical in ((limits.t2, True), (limits.q, False))
        if at
    ]


def _findings(judge: Result | Projection, tables: int) -> str:
    """`tables` is how many tables of new samples there are."""
    if isinstance(judge, Result):
        whose, t2, q = "", judge.t2[judge.fitted], judge.q[judge.fitted]
    else:
        which = counted(len(judge.t2), "new sample") + (" added last" if tables > 1 else "")
        whose = f"The limits are those for new rows, and the counts are of the {which}."
        t2, q = judge.t2, judge.q
    usual, verdict = judge.limits(0.95), _verdict(int(judge.outliers.sum()), judge.outlier_limits())
    tallies = _tally(t2, q, usual), _tally(t2, q, judge.limits(0.99))
    return sentences(whose, *tallies, verdict, usual.t2_reason, usual.q_reason)


def _tally(t2: Floats, q: Floats, limits: Limits) -> str:
    sides = (("T²", t2, limits.t2), ("Q", q, limits.q))
    counts = [f"{np.count_nonzero(values > at):,} by {name}" for name, values, at in sides if at]
    if not counts:
        return ""
    chance = f"{limits.expected:.1f}" if limits.expected < 10 else f"{limits.expected:,.0f}"
    return f"Beyond {limits.level:.0%}: {' and '.join(counts)} (chance gives {chance})."


def _verdict(count: int, limits: Limits) -> str:
    if not (limits.t2 or limits.q):
        return ""
    found = counted(count, "outlier") if count else "No outliers"
    return f"{found}, by the red limits, which allow for the number of rows."


_LIMITS = Option(
    "limits",
    "Limits for",
    "choice",
    "auto",
    "New rows did not shape the model, so their limits are wider.",
    {"auto": "New rows, if there are any", "fitted": "Fitted rows"},
)


PLOT = Plot(
    "influence",
    "Influence",
    "Rows to the right are extreme; rows high up break the usual pattern. Click one to see why.",
    draw,
    (*FOLDED_LOOKS, LABELS, _LIMITS),
)
