"""Writes a compressed picture as an image, at the size of the original."""

from pathlib import Path

import numpy as np

from pcadesk.base.atomic import replacing
from pcadesk.base.errors import PcadeskError
from pcadesk.base.translation import tr
from pcadesk.formats.writing.files import suffix_of
from pcadesk.results.pictures.compression import Compression
from pcadesk.results.pictures.shades import on_screen

SUFFIXES = {".png": "PNG", ".jpg": "JPEG", ".jpeg": "JPEG", ".tif": "TIFF", ".tiff": "TIFF"}
_DEEP_GREYS = {"PNG": (np.uint16,), "TIFF": (np.uint16, np.float32), "JPEG": ()}
_OPTIONS = {"PNG": {"compress_level": 3}, "JPEG": {"quality": 95, "subsampling": 0}, "TIFF": {}}
_LONGEST_JPEG = 65_500


def write_picture(compressed: Compression, path: str | Path) -> None:
    """As .png, .tif or .jpg. Shades that the format cannot hold are written as the screen shows them."""
    from PIL import Image

    kind, pixels = SUFFIXES[suffix_of(path, SUFFIXES)], compressed.pixels
    if kind == "JPEG" and max(pixels.shape) > _LONGEST_JPEG:
        raise PcadeskError(tr("The picture is too large for a JPEG file. Save it as PNG."))
    if pixels.dtype != np.uint8 and (pixels.ndim == 3 or pixels.dtype not in _DEEP_GREYS[kind]):
        shown = on_screen(pixels.astype(np.float32), compressed.original.shades)
        pixels = shown if pixels.ndim == 3 else shown[..., 0]
    with replacing(path) as temporary:
        Image.fromarray(pixels).save(temporary, kind, **_OPTIONS[kind])
