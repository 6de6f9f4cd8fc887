"""The outlier map of a robust fit: score distance against orthogonal distance, with ROBPCA's cutoffs."""

import numpy as np

from pcadesk.base.translation import keyword, tr, tr_count
from pcadesk.base.words import sentences
from pcadesk.figure.marks import Figure, ReferenceLine
from pcadesk.methods.mcd import CUTOFF_LEVEL
from pcadesk.plots.parts.counts import components
from pcadesk.plots.parts.distances import axes_from_zero, outlier_rings, unusual_labels, without_rounding
from pcadesk.plots.parts.look_options import FOLDED_LOOKS, LABELS
from pcadesk.plots.parts.looks import looks_of
from pcadesk.plots.parts.plot import Need, Plot, Scene, Settings
from pcadesk.results.verdicts import outlier_summary


def draw(scene: Scene, settings: Settings) -> Figure:
    result, looks = scene.result, looks_of(scene, settings)
    x, y = np.sqrt(result.t2), np.sqrt(without_rounding(result.q, result))
    limits = result.limits(CUTOFF_LEVEL)
    right, top = np.sqrt(limits.t2 or 0), np.sqrt(limits.q or 0)
    rings, ring_entry = outlier_rings(looks, x, y)
    marks = [*looks.points(x, y), *rings]
    cutoffs = [
        ReferenceLine(at, vertical, "muted", 0.8, "dashed", f"{CUTOFF_LEVEL:.1%}")
        for at, vertical in ((right, True), (top, False))
        if at
    ]
    far, off = x[result.fitted] > (right or np.inf), y[result.fitted] > (top or np.inf)
    good, away, bad = (int(np.count_nonzero(rows)) for rows in (far & ~off, ~far & off, far & off))
    kinds = tr(
        "{good}, {away} and {bad}; chance puts 5% of rows beyond a cutoff.",
        good=tr_count("{count:,} good leverage point", "{count:,} good leverage points", good),
        away=tr_count("{count:,} row off the plane", "{count:,} rows off the plane", away),
        bad=tr_count("{count:,} bad leverage point", "{count:,} bad leverage points", bad),
    )
    names = (
        keyword("Score distance ({components})", components=components(result.k)),
        keyword("Orthogonal distance"),
    )
    return Figure(
        keyword("Outlier map"),
        *axes_from_zero(marks, right, top, *names),
        (*cutoffs, *marks, *unusual_labels(looks, x, y, settings["labels"], result.outliers)),
        (*looks.legend, *ring_entry),
        looks.colour_bar,
        caption=sentences(outlier_summary(result, in_view=looks.drawn), kinds, looks.caption),
    )


PLOT = Plot(
    "outlier_map",
    tr("Outlier map"),
    tr("Rows to the right are extreme within the robust components; rows high up lie far from them."),
    draw,
    (*FOLDED_LOOKS, LABELS),
    needs=Need(
        lambda result: not result.fit.method.classical, tr("The outlier map needs the method Robust PCA.")
    ),
    section=keyword("Outliers"),
)
