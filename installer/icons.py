"""The program's icon as the bitmaps that each system wants."""

from pathlib import Path

from PIL import Image
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

from installer.build import ROOT

SVG = ROOT / "resources" / "icons" / "pcadesk.svg"


def write_icon(path: Path, side: int) -> Path:
    """A .png of this side, or an .ico or .icns with every size up to it."""
    image = QImage(side, side, QImage.Format.Format_RGBA8888)
    image.fill(0)
    with QPainter(image) as painter:
        QSvgRenderer(str(SVG)).render(painter)
    path.parent.mkdir(parents=True, exist_ok=True)
    Image.frombytes("RGBA", (side, side), bytes(image.constBits())).save(path)
    return path
