"""Pictures stacked into a table: a row for each, and a column for each pixel's shade of grey."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import numpy as np

from pcadesk.base.arrays import Floats
from pcadesk.base.progress import Progress
from pcadesk.base.translation import tr_count
from pcadesk.data.guessing.picture_lines import FEWEST_ROWS
from pcadesk.data.pixels import pixel_names
from pcadesk.data.table import Table
from pcadesk.formats.folder.members import Member
from pcadesk.formats.folder.samples import naming, sample_table
from pcadesk.formats.limits import check_size
from pcadesk.formats.picture import SUFFIXES, has_signature, opened, upright_pixels
from pcadesk.notices import Notice

_MOST_PIXELS = 100_000  # larger pictures are shrunk, since each pixel becomes a column
_ORIENTATION = 0x0112  # the Exif tag, which from 5 up means that the camera was on its side


def sorted_out(members: Sequence[Member]) -> tuple[list[Member], list[Member]]:
    """The pictures, and the other files. They are looked into only if one is a picture under another name."""
    middle = members[len(members) // 2]
    looks = len(members) >= FEWEST_ROWS and middle.suffix not in SUFFIXES and _has_signature(middle)
    pictures = {each for each in members if each.suffix in SUFFIXES or (looks and _has_signature(each))}
    return [each for each in members if each in pictures], [each for each in members if each not in pictures]


def _has_signature(member: Member) -> bool:
    with member.on_disk() as path, path.open("rb") as file:
        return has_signature(file.read(16))


def stacked_pictures(members: Sequence[Member], notices: list[Notice], progress: Progress) -> Table:
    """At the size that most of them have."""
    sizes: list[tuple[int, int]] = []
    for member in members:
        progress(0.1 * len(sizes) / len(members))
        sizes.append(_size(member))
    width, height = size = _shrunk(*Counter(sizes).most_common(1)[0][0])
    check_size(len(members), width * height)
    values, coloured = np.empty((len(members), width * height)), 0
    depths: list[str] = []
    for row, member in enumerate(members):
        progress(0.1 + 0.9 * row / len(members))
        values[row], has_colour, depth = _shades(member, size)
        depths.append(depth)
        coloured += has_colour
    resized = [member for member, own in zip(members, sizes, strict=True) if own != size]
    notices = [*naming("pictures_resized", resized, width=width, height=height), *notices]
    notices += [Notice("pictures_greyed", {"count": coloured})] if coloured else []
    if len(set(depths)) > 1:
        notices += naming("pictures_rescaled", [members[row] for row in _to_bytes(values, depths)])
    summary = tr_count(
        "{count:,} picture, one a row · {width} × {height} pixels",
        "{count:,} pictures, one a row · {width} × {height} pixels",
        len(members),
        width=width,
        height=height,
    )
    return sample_table(members, values, pixel_names(height, width), summary, notices)


def _to_bytes(values: Floats, depths: list[str]) -> list[int]:
    """Puts the deeper pictures on the scale of 0 to 255, in place, and gives their rows."""
    fractional = np.array(depths) == "fractions"
    highest = np.nanmax(values[fractional], initial=0)
    whites = {"words": 65535, "fractions": 1 if highest <= 1 else 255 if highest <= 255 else 65535}
    rows = [row for row, depth in enumerate(depths) if depth in whites]
    for row in rows:
        values[row] *= 255 / whites[depths[row]]
    return rows


def _shrunk(width: int, height: int) -> tuple[int, int]:
    factor = min(1, (_MOST_PIXELS / (width * height)) ** 0.5)
    return max(1, int(width * factor)), max(1, int(height * factor))


@contextmanager
def _opened(member: Member) -> Iterator[Any]:
    with member.on_disk() as path, opened(path, str(member.name)) as picture:
        yield picture


def _size(member: Member) -> tuple[int, int]:
    with _opened(member) as picture:
        is_on_its_side = picture.format != "TIFF" and picture.getexif().get(_ORIENTATION, 1) in (5, 6, 7, 8)
        return picture.size[::-1] if is_on_its_side else picture.size


def _shades(member: Member, size: tuple[int, int]) -> tuple[Floats, bool, str]:
    """Row by row from the top, whether the picture had colours, and what its shades were stored as."""
    from PIL import Image

    with _opened(member) as stored:
        pixels = upright_pixels(stored)[0]
    has_colour = pixels.ndim == 3
    picture = (
        Image.fromarray(pixels).convert("L") if has_colour else Image.fromarray(pixels.astype(np.float32))
    )
    resized = picture.convert("F").resize(size, Image.Resampling.BILINEAR)
    depth = "fractions" if pixels.dtype.kind == "f" else "bytes" if pixels.itemsize == 1 else "words"
    return np.asarray(resized, float).ravel(), has_colour, depth
