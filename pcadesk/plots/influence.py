"""T² against Q, with their limits: how far out each row lies, and how badly the model fits it."""

import numpy as np

from pcadesk.analysis.projection import Projection
from pcadesk.analysis.result import Result
from pcadesk.base.arrays import Mask
from pcadesk.base.options import Option
from pcadesk.base.translation import keyword, tr, tr_count
from pcadesk.base.words import sentences
from pcadesk.figure.frame import drawable
from pcadesk.figure.marks import Dash, Figure, Mark, ReferenceLine
from pcadesk.plots.parts import printing
from pcadesk.plots.parts.counts import by_chance, components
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
    across = keyword("T²: distance within the model ({components})", components=components(result.k))
    return Figure(
        keyword("Influence"),
        *axes_from_zero(marks, right, top, across, keyword("Q: squared distance from the model")),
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
        hint=tr("Click a point to see why."),
    )


def _lines(result: Result, usual: Result | Projection, as_new: Projection | None) -> list[ReferenceLine]:
    kinds: list[tuple[Limits, str, str, Dash]] = [(usual.limits(0.95), "95%", "muted", "dotted")]
    if usual is result:
        kinds += [
            (result.limits(0.99), "99%", "muted", "dashed"),
            (result.outlier_limits(), keyword("Outlier"), "alarm", "solid"),
        ]
    if as_new:
        kinds.append((as_new.outlier_limits(), keyword("New rows fail"), "alarm", "dashed"))
    lines = {  # of two that coincide, the later stays
        (at, vertical): ReferenceLine(at, vertical, colour, 0.8, dash, label)
        for limits, label, colour, dash in kinds
        for at, vertical in ((limits.q, False), (limits.t2, True))
        if at
    }
    return list(reversed(lines.values()))


def _masked(result: Result) -> str:
    """An outlier can pull the components towards itself, and so end up inside the lines."""
    count = int(
        np.count_nonzero(result.screening.outliers & ~result.outlier_limits().beyond(result.t2, result.q))
    )
    if not (count and result.fit.method.classical and result.fit.is_plain):
        return ""
    return tr_count(
        "{count:,} lies inside the outlier lines because it pulls the fit; Robust PCA shows how far.",
        "{count:,} lie inside the outlier lines because they pull the fit; Robust PCA shows how far.",
        count,
    )


def _tallies(usual: Result | Projection, rows: Mask) -> str:
    """How many rows lie beyond the dotted lines, beside how many chance would put there."""
    t2, q, limits = usual.t2[rows], usual.q[rows], usual.limits(0.95)
    chance = by_chance(np.count_nonzero(~np.isnan(t2)) * (1 - limits.level))
    pairs = (("T²", t2, limits.t2), ("Q", q, limits.q))
    counts = {name: np.count_nonzero(values > at) for name, values, at in pairs if at}
    words = ""
    if len(counts) == 2:
        fields = {"t2": counts["T²"], "q": counts["Q"], "chance": chance}
        words = (
            tr("Beyond 95%: {t2:,} by T² and {q:,} by Q (chance gives {chance}).", **fields)
            if isinstance(usual, Result)
            else tr("New samples beyond 95%: {t2:,} by T² and {q:,} by Q (chance gives {chance}).", **fields)
        )
    elif counts:
        fields = {"count": sum(counts.values()), "chance": chance}
        words = (
            tr("Beyond 95%: {count:,} (chance gives {chance}).", **fields)
            if isinstance(usual, Result)
            else tr("New samples beyond 95%: {count:,} (chance gives {chance}).", **fields)
        )
    return sentences(words, limits.t2_reason, limits.q_reason)


_LIMITS = Option(
    "limits",
    tr("Limits for"),
    "choice",
    "auto",
    tr("New rows did not shape the model, so their limits are wider."),
    {"auto": tr("New rows, if there are any"), "fitted": tr("Fitted rows")},
)


PLOT = Plot(
    "influence",
    tr("Influence"),
    tr("Rows to the right are extreme; rows high up break the usual pattern."),
    draw,
    (*FOLDED_LOOKS, LABELS, _LIMITS),
    section=keyword("Outliers"),
    printed=lambda scene: [] if scene.result.fit.is_mca else printing.of_samples(scene, limits="fitted"),
)
