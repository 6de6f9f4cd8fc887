"""One picture beside what k components make of it."""

from functools import partial

from pcadesk.base.options import Option
from pcadesk.base.translation import keyword, tr, tr_as
from pcadesk.data.pixels import is_one_picture
from pcadesk.figure.marks import Figure
from pcadesk.plots.parts.counts import components
from pcadesk.plots.parts.plot import Need, Plot, Scene, Settings
from pcadesk.plots.pictures.tiles import tiled
from pcadesk.results.pictures.compression import NO_PICTURE, compression
from pcadesk.results.pictures.shades import in_blocks

_MAGNIFIED = 4  # times, for the difference


def draw(scene: Scene, settings: Settings, k: int = 0, is_draft: bool = False) -> Figure:
    """Of the kept components, unless `k` is given. A draft has no more pixels than a screen needs."""
    found, show = compression(scene.result, k or scene.result.k, scene.progress), settings["show"]
    original = found.original.shrunk() if is_draft else found.original
    factors = found.factors.shrunk() if is_draft else found.factors
    shape, rebuilt, tiles = original.pixels.shape, partial(factors.rebuilt, found.k), []
    if show in ("both", "original"):
        tiles.append((keyword("Original"), original.shown))
    if show in ("both", "rebuilt"):
        tiles.append(
            (
                keyword("From {components}", components=components(found.k)),
                in_blocks(rebuilt, shape, original.shades),
            )
        )
    if show == "difference":
        reach = (original.shades[1] - original.shades[0]) / 2 / _MAGNIFIED
        difference = in_blocks(lambda span: original.pixels[span] - rebuilt(span), shape, (-reach, reach))
        tiles.append((keyword("Difference × {factor}", factor=_MAGNIFIED), difference))
    return tiled(keyword("The compressed picture"), tiles, found.original.pixels.shape, str(found))


PLOT = Plot(
    "compression",
    tr("Compressed picture"),
    tr("The picture as the kept components rebuild it, with the error and the saving."),
    draw,
    (
        Option(
            "show",
            tr("Show"),
            "choice",
            "both",
            tr("To compare details, zoom in on one picture and then switch between them."),
            {
                "both": tr("Side by side"),
                "rebuilt": tr_as("of a picture", "Rebuilt"),
                "original": tr("Original"),
                "difference": tr("Difference"),
            },
            common=True,
        ),
    ),
    needs=Need(lambda result: is_one_picture(result.table), NO_PICTURE),
    section=keyword("Components"),
)
