"""From the numbers of a picture to what a screen shows."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from pcadesk.base.threads import spans

Shades = tuple[float, float]  # the numbers that stand for black and for white
_LINES = 64  # in a block


def shades_of(values: np.ndarray) -> Shades:
    """From the least to the greatest, since deep pictures seldom use all of their range."""
    known = values[np.isfinite(values)]
    low, high = (float(known.min()), float(known.max())) if known.size else (0.0, 1.0)
    return low, high if high > low else low + 1


def on_screen(picture: np.ndarray, shades: Shades) -> NDArray[np.uint8]:
    """Height × width × 3, of a picture that has one channel or three. A gap is mid-grey."""
    low, high = shades
    scaled = (picture - low) * (255 / (high - low))
    scaled += 0.5
    np.clip(scaled, 0, 255, out=scaled)
    scaled[np.isnan(scaled)] = 128
    pixels = scaled.astype(np.uint8).reshape(*picture.shape[:2], -1)
    return pixels if pixels.shape[2] == 3 else np.repeat(pixels, 3, axis=2)


def in_blocks(
    lines: Callable[[slice], np.ndarray], shape: tuple[int, ...], shades: Shades
) -> NDArray[np.uint8]:
    """The same for a large picture, whose `lines` are worked out a few at a time and stay in the cache."""
    pixels = np.empty((*shape[:2], 3), np.uint8)
    for span in spans(shape[0], _LINES):
        pixels[span] = on_screen(lines(span), shades)
    return pixels
