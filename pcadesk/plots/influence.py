"""T² against Q, with their limits: how far out each row lies, and how badly the model fits it."""

from dataclasses import replace

import numpy as np

from pcadesk.analysis.limits import Limits
from pcadesk.analysis.result import Result
from pcadesk.arrays import Floats
from pcadesk.options import Option
from pcadesk.plots.axes import extent
from pcadesk.plots.figure import Axis, Dash, Figure, Mark, Rule
from pcadesk.plots.looks import LABELS, LOOKS, looks_of
from pcadesk.plots.new_samples import new_marks, projections
from pcadesk.plots.plot import Plot, Scene, Settings
from pcadesk.words import counted, sentences


def draw(scene: Scene, settings: Settings) -> Figure:
    result, looks, (new, refused) = scene.result, looks_of(scene, settings), projections(scene)
    for_new = bool(new) and settings["limits"] == "auto"
    judge = new[-1] if for_new else result
    usual, strict, outer = judge.limits(0.95), judge.limits(0.99), judge.outlier_limits()
    flat = result.k >= result.rank and not for_new  # Q is then only rounding
    x, y = result.t2, result.q * (not flat)
    added, entries = new_marks(new, lambda rows: (rows.t2, rows.q))
    marks: list[Mark] = [*looks.points(x, y), *added]
    (_, right), (_, top) = extent(marks, margin=0)
    right, top = 1.1 * max(right, outer.t2 or 0), 1.0 if flat and not new else 1.12 * max(top, outer.q or 0)
    rules = [
        *_rules(outer, "Outlier", "alarm", "solid"),
        *_rules(strict, "99%", "muted", "dashed"),
        *_rules(usual, "95%", "muted", "dotted"),
    ]
    notable = result.limits(0.99).beyond(x, y) if len(x) <= 1000 else result.outliers
    t2, q = (
        (np.concatenate([getattr(rows, name) for rows in new[-1:]]) for name in ("t2", "q"))
        if for_new
        else (x[result.fitted], y[result.fitted])
    )
    return Figure(
        "Influence",
        Axis(
            f"T²: distance within the model ({counted(result.k, 'component')})",
            (-0.02 * right, right),
            grid=False,
        ),
        Axis("Q: squared distance from the model", (-0.03 * top, top), grid=False),
        (*rules, *marks, *looks.labels(x, y, settings["labels"], unusualness(result), notable)),
        (*looks.legend, *entries),
        looks.colour_bar,
        caption=sentences(
            "The limits are those for new rows." * for_new,
            _tally(t2, q, usual, strict),
            _verdict(int(judge.outliers.sum()), outer),
            usual.t2_reason,
            usual.q_reason,
            looks.caption,
            refused,
        ),
    )


def unusualness(result: Result) -> Floats:
    """How far each row has come towards the nearer of the two outlier limits."""
    limits = result.outlier_limits()
    return np.nan_to_num(np.fmax(result.t2 / (limits.t2 or np.inf), result.q / (limits.q or np.inf)))


def _rules(limits: Limits, label: str, colour: str, dash: Dash) -> list[Rule]:
    sides = ((limits.t2, True), (limits.q, False))
    return [Rule(at, vertical, colour, 0.8, dash, label) for at, vertical in sides if at]


def _tally(t2: Floats, q: Floats, *levels: Limits) -> str:
    parts = []
    for limits in levels:
        sides = (("T²", t2, limits.t2), ("Q", q, limits.q))
        counts = " and ".join(
            f"{np.count_nonzero(values > at):,} by {name}" for name, values, at in sides if at
        )
        chance = f"{limits.expected:,.{int(limits.expected < 10)}f}"
        parts += [f"Beyond {limits.level:.0%}: {counts} (chance gives {chance})."] * bool(counts)
    return sentences(*parts)


def _verdict(count: int, limits: Limits) -> str:
    found = counted(count, "outlier") if count else "No outliers"
    return f"{found}, by the red limits, which allow for the number of rows." * bool(limits.t2 or limits.q)


PLOT = Plot(
    "influence",
    "Influence",
    "Rows to the right are extreme; rows high up break the usual pattern. Click one to see why.",
    draw,
    (
        *(replace(option, common=False) for option in LOOKS),
        LABELS,
        Option(
            "limits",
            "Limits for",
            "choice",
            "auto",
            "New rows did not shape the model, so their limits are wider.",
            {"auto": "New rows, if there are any", "fitted": "Fitted rows"},
        ),
    ),
)
