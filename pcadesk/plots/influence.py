"""T² against Q, with their limits: how far out each row lies, and how badly the model fits it."""

import numpy as np

from pcadesk.analysis.projection import Projection
from pcadesk.analysis.result import Result
from pcadesk.base.arrays import Floats, Mask
from pcadesk.base.options import Option
from pcadesk.base.words import agreeing, counted, sentences
from pcadesk.figure.frame import drawable
from pcadesk.figure.marks import Dash, Figure, Mark, ReferenceLine
from pcadesk.plots.parts import printing
from pcadesk.plots.parts.distances import axes_from_zero, outlier_rings, unusual_labels, without_rounding
from pcadesk.plots.parts.look_options import FOLDED_LOOKS, LABELS
from pcadesk.plots.parts.looks import looks_of
from pcadesk.plots.parts.plot import Plot, Scene, Settings
from pcadesk.results.verdicts import new_rows, new_summary, outlier_summary, outside_rows
from pcadesk.statistics.outliers.limits import Limits


def draw(scene: Scene, settings: Settings) -> Figure:
    result, looks = scene.result, looks_of(scene, settings)
    new = new_rows(result) & looks.drawn
    as_new = result.outside if (outside_rows(result) & looks.drawn).any() else None
    usual = result.outside if new.any() and settings["limits"] == "auto" else result
    x, y = drawable(result.t2), drawable(without_rounding(result.q, result))
    rings, ring_entry = outlier_rings(looks, x, y)
    marks: list[Mark] = [*looks.points(x, y), *rings]
    lines = _lines(result, usual, as_new)
    right, top = (
        max((line.at for line in lines if line.vertical is side), default=0) for side in (True, False)
    )
    notable = result.outliers | (result.limits(0.99).beyond(x, y) & result.fitted & (len(x) <= 1000))
    notable |= result.screening.typical_of_group
    across = f"T²: distance within the model ({counted(result.k, 'component')})"
    return Figure(
        "Influence",
        *axes_from_zero(marks, right, top, across, "Q: squared distance from the model"),
        (*lines, *marks, *unusual_labels(looks, x, y, settings["labels"], notable)),
        (*looks.legend, *ring_entry),
        looks.colour_bar,
        caption=sentences(
            outlier_summary(result, in_view=looks.drawn & ~new_rows(result)),
            _masked(result),
            new_summary(result),
            _tallies(usual, result.fitted if usual is result else new),
            looks.caption,
        ),
    )


def _lines(result: Result, usual: Result | Projection, as_new: Projection | None) -> list[ReferenceLine]:
    kinds: list[tuple[Limits, str, str, Dash]] = [(usual.limits(0.95), "95%", "muted", "dotted")]
    if usual is result:
        kinds += [
            (result.limits(0.99), "99%", "muted", "dashed"),
            (result.outlier_limits(), "Outlier", "alarm", "solid"),
        ]
    if as_new:
        kinds.append((as_new.outlier_limits(), "New rows fail", "alarm", "dashed"))
    return [
        ReferenceLine(at, vertical, colour, 0.8, dash, label)
        for limits, label, colour, dash in reversed(kinds)
        for at, vertical in ((limits.t2, True), (limits.q, False))
        if at
    ]


def _masked(result: Result) -> str:
    """An outlier can pull the components towards itself, and so end up inside the lines."""
    count = int(
        np.count_nonzero(result.screening.outliers & ~result.outlier_limits().beyond(result.t2, result.q))
    )
    if not (count and result.fit.method.classical and result.fit.is_plain):
        return ""
    lies, it = agreeing(count, "lies", "lie"), agreeing(count, "it pulls", "they pull")
    return f"{count:,} {lies} inside the outlier lines because {it} the fit; Robust PCA shows how far."


def _tallies(usual: Result | Projection, rows: Mask) -> str:
    """How many rows lie beyond the grey lines, beside how many chance would put there."""
    whose, levels = ("Fitted rows", [0.95, 0.99]) if isinstance(usual, Result) else ("New samples", [0.95])
    t2, q = usual.t2[rows], usual.q[rows]
    counts = [words for level in levels if (words := _tally(t2, q, usual.limits(level)))]
    limits = usual.limits(0.95)
    return sentences(f"{whose} {'; '.join(counts)}." if counts else "", limits.t2_reason, limits.q_reason)


def _tally(t2: Floats, q: Floats, limits: Limits) -> str:
    sides = (("T²", t2, limits.t2), ("Q", q, limits.q))
    counts = [f"{np.count_nonzero(values > at):,} by {name}" for name, values, at in sides if at]
    expected = np.count_nonzero(~np.isnan(t2)) * (1 - limits.level)
    chance = f"{expected:.1f}" if expected < 10 else f"{expected:,.0f}"
    return f"beyond {limits.level:.0%}: {' and '.join(counts)} (chance gives {chance})" if counts else ""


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
    section="Outliers",
    printed=lambda scene: printing.of_samples(scene, limits="fitted"),
)
