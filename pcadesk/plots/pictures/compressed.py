"""One picture beside what k components make of it."""

import numpy as np

from pcadesk.base.options import Option
from pcadesk.base.words import counted, sentences
from pcadesk.data.pixels import is_one_picture
from pcadesk.figure.marks import Figure
from pcadesk.plots.parts.plot import Need, Plot, Scene, Settings
from pcadesk.plots.pictures.tiles import tiled
from pcadesk.results.pictures.compression import NO_PICTURE, compression
from pcadesk.results.pictures.shades import on_screen

_MAGNIFIED = 4  # times, for the difference


def draw(scene: Scene, settings: Settings, k: int = 0, is_draft: bool = False, ahead: int = 0) -> Figure:
    """Of the kept components, unless `k` is given. A draft has no more pixels than a screen needs."""
    found = compression(scene.result, k or scene.result.k, scene.progress, ahead)
    original, factors = found.original, found.factors.shrunk() if is_draft else found.factors
    rebuilt, note = factors.rebuilt(found.k), ""
    tiles = [(f"From {counted(found.k, 'component')}", on_screen(rebuilt, original.shades))]
    if settings["beside"] == "original":
        tiles.insert(0, ("Original", original.shown))
    elif settings["beside"] == "difference":
        reach = (original.shades[1] - original.shades[0]) / 2 / _MAGNIFIED
        whole = original.shrunk() if is_draft else original.pixels
        tiles.append(("Difference", on_screen(np.subtract(whole, rebuilt), (-reach, reach))))
        note = f"The difference is magnified {_MAGNIFIED} times."
    return tiled("The compressed picture", tiles, original.pixels.shape, sentences(str(found), note))


PLOT = Plot(
    "compression",
    "Compressed picture",
    "The picture as the kept components rebuild it, with the error and the saving.",
    draw,
    (
        Option(
            "beside",
            "Beside it",
            "choice",
            "original",
            "What is shown beside the rebuilt picture.",
            {"original": "The original", "difference": "The difference", "nothing": "Nothing"},
            common=True,
        ),
    ),
    moves_axes=("beside",),
    needs=Need(lambda result: is_one_picture(result.table), NO_PICTURE),
)
