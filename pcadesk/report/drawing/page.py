"""A sheet of white paper, measured in points from its top left corner, and the files that it makes."""
# Nothing here is shown.

import io
import re
import threading
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any, BinaryIO

import matplotlib
import numpy as np
from matplotlib.artist import Artist
from matplotlib.collections import PathCollection, PolyCollection
from matplotlib.colors import to_rgba
from matplotlib.figure import Figure
from matplotlib.image import BboxImage
from matplotlib.patches import PathPatch
from matplotlib.path import Path
from matplotlib.text import Text
from matplotlib.transforms import Affine2D, Bbox, IdentityTransform, TransformedBbox
from numpy.typing import ArrayLike

from pcadesk.base.progress import Progress
from pcadesk.figure.frame import Box
from pcadesk.figure.marks import Dash, Symbol
from pcadesk.figure.palette import DASHES, SHAPES, symbol_style
from pcadesk.figure.rich_text import Run, is_rich, runs
from pcadesk.report.drawing import fonts
from pcadesk.report.drawing.look import paper_theme

MM = 72 / 25.4  # points

_MIDDLE = 0.35  # from the baseline to the middle of a digit, as a share of the font size
_SETTINGS = {
    "agg.path.chunksize": 500,  # drawing a path holds the GIL
    "svg.fonttype": "none",
    "svg.hashsalt": "pcadesk",
    "text.hinting": "none",
    "image.composite_image": False,
}
_OUTLINES = {name: Path([*shape, shape[0]], closed=True) for name, shape in SHAPES.items()}
_OUTLINES["circle"] = Path.circle(radius=0.5)
_lock = threading.RLock()


@contextmanager
def drawing() -> Iterator[None]:
    """All work with Pages goes inside this. matplotlib's settings are global, and the user's own stay out."""
    with _lock, matplotlib.rc_context():
        matplotlib.rcdefaults()
        matplotlib.rcParams.update(_SETTINGS)  # type: ignore[arg-type]  # the stub wants each key as a literal
        fonts.find_new_fonts()
        yield


class Page:
    """What is drawn later lies on top. Colours are those of a Figure, as on white."""

    def __init__(self, width: float, height: float, dpi: float) -> None:
        self.box, self.dpi = Box(0, 0, width, height), dpi
        self.letters: dict[fonts.Face, set[str]] = defaultdict(set)
        self.figure = Figure((width / 72, height / 72), dpi, facecolor="white")
        self._points = Affine2D().translate(0, -height).scale(1 / 72, -1 / 72) + self.figure.dpi_scale_trans
        self._clip: Box | None = None

    @contextmanager
    def clipped(self, box: Box) -> Iterator[None]:
        self._clip = box
        yield
        self._clip = None

    def text(
        self,
        x: float,
        y: float,
        text: str,
        size: float,
        colour: str = "ink",
        align: str = "left",
        bold: bool = False,
        angle: float = 0,
    ) -> None:
        """One line, literally, with the middle of its height at (x, y), rotated anticlockwise."""
        fonts.note_lacking(text)
        along = 0.0
        if is_rich(text):
            along, align = (
                -{"left": 0, "center": 0.5, "right": 1}[align] * fonts.width_of(text, 1, bold),
                "left",
            )
        for run in runs(text):
            at = complex(x, y) + size * complex(along, _MIDDLE - run.rise) * np.exp(-1j * np.radians(angle))
            self._run(at.real, at.imag, run, size, colour, align, bold, angle)
            along += fonts.advance(run, bold) if is_rich(text) else 0

    def _run(
        self, x: float, y: float, run: Run, size: float, colour: str, align: str, bold: bool, angle: float
    ) -> None:
        """With its baseline at (x, y)."""
        if not (text := fonts.printable(run.text)):
            return
        for letter in set(text):
            self.letters[fonts.family_of(letter), bold, run.italic].add(letter)
        font = fonts.properties_for(text, size * run.scale, bold, run.italic)
        style: dict[str, Any] = {
            "ha": align,
            "va": "baseline",
            "rotation": angle,
            "rotation_mode": "anchor",
            "parse_math": False,
        }
        self._add(Text(x, y, text, color=_rgba(colour), fontproperties=font, transform=self._points, **style))

    def line(
        self,
        x: ArrayLike,
        y: ArrayLike,
        colour: str,
        width: float,
        dash: Dash = "solid",
        opacity: float = 1.0,
        as_image: bool = False,
    ) -> None:
        """NaN breaks it."""
        style: dict[str, Any] = {
            "linewidth": width,
            "linestyle": (0, DASHES[dash]) if DASHES[dash] else "solid",
            "joinstyle": "round",
            "rasterized": as_image,
        }
        path = Path(np.column_stack([x, y]))
        self._add(
            PathPatch(path, fill=False, edgecolor=_rgba(colour, opacity), transform=self._points, **style)
        )

    def shapes(
        self,
        polygons: Any,
        colours: Sequence[str],
        opacity: float = 1.0,
        seam: float = 0.0,
        as_image: bool = False,
    ) -> None:
        """Filled polygons. A `seam` in their own colour keeps the paper from showing between neighbours."""
        faces = [_rgba(colour, opacity) for colour in colours]
        style: dict[str, Any] = {
            "facecolors": faces,
            "edgecolors": faces if seam else "none",
            "linewidths": seam,
        }
        self._add(PolyCollection(polygons, rasterized=as_image, transform=self._points, **style))

    def symbols(
        self, x: ArrayLike, y: ArrayLike, symbols: Sequence[Symbol], size: ArrayLike, opacity: float = 1.0
    ) -> None:
        """One symbol for each point."""
        sizes = np.broadcast_to(size, len(symbols))
        styles = [symbol_style(symbol, opacity) for symbol in symbols]
        marks = PathCollection(
            [_OUTLINES[symbol.shape] for symbol in symbols],
            sizes=sizes**2,
            offsets=np.column_stack([x, y]),
            offset_transform=self._points,
            facecolors=[_rgba(*style.fill) for style in styles],
            edgecolors=[_rgba(*style.edge) for style in styles],
            linewidths=(np.minimum(sizes / 5, 1) * [style.edge_width for style in styles]).tolist(),
            transform=IdentityTransform(),
        )
        self._add(marks)

    def image(self, rgba: np.ndarray, box: Box) -> None:
        """The first row goes at the box's top, and the first column at its left."""
        image = BboxImage(self._bbox(box), interpolation="nearest", origin="upper")
        image.set_data(rgba)
        self._add(image)

    def svg(self) -> str:
        """The <svg> element, without its fonts."""
        text = io.StringIO()
        self.figure.savefig(text, format="svg", metadata=dict.fromkeys(["Creator", "Date", "Format", "Type"]))
        svg = text.getvalue()
        # Numbered groups would repeat their ids in a page with several figures.
        return re.sub(r'<g id="\w+_\d+"', "<g", svg[svg.index("<svg") :])

    def pixels(self) -> np.ndarray:
        """RGB: height × width × 3."""
        from matplotlib.backends.backend_agg import FigureCanvasAgg

        canvas = FigureCanvasAgg(self.figure)
        canvas.draw()
        return np.ascontiguousarray(np.asarray(canvas.buffer_rgba())[..., :3])

    def _add(self, artist: Artist) -> None:
        artist.set(zorder=1, snap=False)
        if self._clip:
            artist.set_clip_box(self._bbox(self._clip))
        self.figure.add_artist(artist)

    def _bbox(self, box: Box) -> TransformedBbox:
        return TransformedBbox(Bbox.from_extents(box.left, box.top, box.right, box.bottom), self._points)


def font_css(pages: Sequence[Page]) -> str:
    """The fonts that the SVG of these pages needs."""
    return "\n".join(fonts.font_face_css(face, letters) for face, letters in sorted(_letters(pages).items()))


def write_pdf(pages: Sequence[Page], stream: BinaryIO, title: str, progress: Progress) -> None:
    from matplotlib.backends.backend_pdf import PdfPages

    # matplotlib would embed PostScript outlines as if they were TrueType, which some readers refuse.
    kind = 42 if all(map(fonts.is_true_type, _letters(pages))) else 3
    metadata = {"Title": fonts.printable(title), "Creator": "pcadesk", "CreationDate": None}
    with (
        matplotlib.rc_context({"pdf.fonttype": kind, "ps.fonttype": kind}),
        PdfPages(stream, metadata=metadata) as pdf,
    ):
        for number, page in enumerate(pages):
            progress(number / len(pages))
            pdf.savefig(page.figure, dpi=page.dpi)


def _letters(pages: Sequence[Page]) -> dict[fonts.Face, set[str]]:
    letters: dict[fonts.Face, set[str]] = defaultdict(set)
    for page in pages:
        for face, own in page.letters.items():
            letters[face] |= own
    return letters


def _rgba(colour: str, opacity: float = 1.0) -> tuple[float, float, float, float]:
    return to_rgba(paper_theme().colour(colour), opacity)
