"""Each component's share of the variance, as a pie."""

import math

import numpy as np

from pcadesk.base.translation import keyword, shown, tr, tr_count
from pcadesk.base.words import percent
from pcadesk.figure.marks import Axis, Figure, Labels, LegendEntry, Line, Mark
from pcadesk.figure.palette import group_colour
from pcadesk.plots.parts.plot import NOTHING, Plot, Scene, Settings

_MOST_WEDGES = 10
_LEAST_DRAWN = 0.001
_LEAST_NAMED = 0.02  # a thinner wedge is named in the legend alone


def draw(scene: Scene, settings: Settings) -> Figure:
    result = scene.result
    shares = result.explained_ratio[: min(result.rank, _MOST_WEDGES)].tolist()
    shares = [share for share in shares if share >= _LEAST_DRAWN] or shares
    names = result.unrotated_names(len(shares))
    colours = [group_colour(number) for number in range(len(shares))]
    if result.rank > len(shares):
        shares, names, colours = (
            [*shares, 1 - sum(shares)],
            [*names, keyword("The rest")],
            [*colours, "faint"],
        )
    edges = 2 * math.pi * np.cumsum([0, *shares])  # clockwise from the top
    marks: list[Mark] = [_wedge(edges[n], edges[n + 1], colour) for n, colour in enumerate(colours)]
    kept = result.explained_ratio[: result.k].sum()
    arc = np.linspace(0, 2 * math.pi * kept, 200)
    middles = (edges[1:] + edges[:-1]) / 2
    texts = tuple(f"{shown(name)} {percent(share)}" for name, share in zip(names, shares, strict=True))
    wide = [n for n, share in enumerate(shares) if share >= _LEAST_NAMED]
    x, y, keys = (
        1.06 * np.sin(middles[wide]),
        1.06 * np.cos(middles[wide]),
        tuple(str(names[n]) for n in wide),
    )
    marks += [
        Line(1.05 * np.sin(arc), 1.05 * np.cos(arc), "ink", 1.6),
        Labels(x, y, tuple(texts[n] for n in wide), ("ink",) * len(wide), "outward", keys),
    ]
    legend = [LegendEntry(text, patch=colour) for text, colour in zip(texts, colours, strict=True)]
    return Figure(
        keyword("Share of variance"),
        Axis(range=(-1.6, 1.6), hidden=True),
        Axis(range=(-1.3, 1.3), hidden=True),
        tuple(marks),
        tuple(legend),
        equal=True,
        caption=tr_count(
            "The arc spans what is kept: {count:,} component, {share}.",
            "The arc spans what is kept: {count:,} components, {share}.",
            result.k,
            share=percent(kept),
        ),
    )


def _wedge(start: float, stop: float, colour: str) -> Line:
    angles = np.linspace(start, stop, 2 + int(30 * (stop - start)))
    return Line(
        np.r_[0, np.sin(angles), 0], np.r_[0, np.cos(angles), 0], colour, 0.8, fill=1.0, outline="paper"
    )


PLOT = Plot(
    "pie",
    tr("Share of variance"),
    tr("Each component's share of the total variance, as a pie."),
    draw,
    needs=NOTHING,
)
