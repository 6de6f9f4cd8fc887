"""Pictures stacked into a table: a row for each, and a column for each pixel's shade of grey."""

import warnings
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import numpy as np

from pcadesk.base.arrays import Floats
from pcadesk.base.errors import PcadeskError
from pcadesk.base.progress import Progress
from pcadesk.base.words import counted
from pcadesk.data.table import Table
from pcadesk.formats.folder.members import Member
from pcadesk.formats.folder.samples import naming, sample_table
from pcadesk.formats.limits import check_size
from pcadesk.notices import Notice

SUFFIXES = (".png", ".jpg", ".jpeg", ".tif", ".tiff", ".bmp", ".gif", ".webp", ".pgm", ".ppm", ".pbm")

# Only these of Pillow's decoders are allowed. The one for PostScript would run a program.
_DECODERS = ("PNG", "JPEG", "TIFF", "BMP", "GIF", "WEBP", "PPM")
_MOST_PIXELS = 100_000  # larger pictures are shrunk, since each pixel becomes a column
_ORIENTATION = 0x0112  # the Exif tag, which from 5 up means that the camera was on its side


def stacked_pictures(members: Sequence[Member], notices: list[Notice], progress: Progress) -> Table:
    """At the size that most of them have."""
    sizes: list[tuple[int, int]] = []
    for member in members:
        progress(0.1 * len(sizes) / len(members))
        sizes.append(_size(member))
    width, height = size = _shrunk(*Counter(sizes).most_common(1)[0][0])
    check_size(len(members), width * height)
    values, coloured = np.empty((len(members), width * height)), 0
    for row, member in enumerate(members):
        progress(0.1 + 0.9 * row / len(members))
        values[row], has_colour = _shades(member, size)
        coloured += has_colour
    resized = [member for member, own in zip(members, sizes, strict=True) if own != size]
    notices = [*naming("pictures_resized", resized, width=width, height=height), *notices]
    notices += [Notice("pictures_greyed", {"count": coloured})] if coloured else []
    names = [f"pixel {row + 1}x{column + 1}" for row in range(height) for column in range(width)]
    summary = f"{counted(len(members), 'picture')}, one a row · {width} × {height} pixels"
    return sample_table(members, values, names, summary, notices)


def _shrunk(width: int, height: int) -> tuple[int, int]:
    factor = min(1, (_MOST_PIXELS / (width * height)) ** 0.5)
    return max(1, int(width * factor)), max(1, int(height * factor))


@contextmanager
def _opened(member: Member) -> Iterator[Any]:
    from PIL import Image

    with member.on_disk() as path, warnings.catch_warnings(action="ignore"):
        try:
            with Image.open(path, formats=_DECODERS) as picture:
                check_size(picture.height, picture.width)
                yield picture
        except (PcadeskError, MemoryError):
            raise
        except Exception as error:  # each decoder has errors of its own
            raise PcadeskError(f"The picture “{member.name}” is damaged, or is too large to read.") from error


def _size(member: Member) -> tuple[int, int]:
    with _opened(member) as picture:
        is_on_its_side = picture.format != "TIFF" and picture.getexif().get(_ORIENTATION, 1) in (5, 6, 7, 8)
        return picture.size[::-1] if is_on_its_side else picture.size


def _shades(member: Member, size: tuple[int, int]) -> tuple[Floats, bool]:
    """Row by row from the top, and whether the picture had colours. What is transparent is white."""
    from PIL import Image, ImageOps

    with _opened(member) as stored:
        picture, has_colour = ImageOps.exif_transpose(stored), False
        if picture.mode[0] not in "IF":  # those have more than 256 shades
            white = Image.new("RGBA", picture.size, "white")
            picture = Image.alpha_composite(white, picture.convert("RGBA"))
            red, green, blue, _ = (band.tobytes() for band in picture.split())
            picture, has_colour = picture.convert("L"), not red == green == blue
        resized = picture.convert("F").resize(size, Image.Resampling.BILINEAR)
        return np.asarray(resized, float).ravel(), has_colour
