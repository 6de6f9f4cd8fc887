"""Arrays of pixels as tables: a stack of pictures with a row for each, or one with a row for each line."""

import numpy as np

from pcadesk.base.errors import PcadeskError
from pcadesk.data.pixels import CHANNELS, FEWEST_PIXELS, line_names, pixel_names
from pcadesk.data.table import Table
from pcadesk.formats.limits import check_size


def table_of_lines(pixels: np.ndarray) -> Table:
    """Height × width, or height × width × 3."""
    if pixels.ndim < 2 or pixels.shape[2:] not in ((), (1,), (3,)):
        raise PcadeskError(
            f"A picture is an array of height × width, or of height × width × 3. This one is {_size(pixels)}."
        )
    if min(pixels.shape[:2]) < FEWEST_PIXELS:
        raise PcadeskError(f"A picture must be at least {FEWEST_PIXELS} pixels wide and high.")
    return _table(pixels, line_names(pixels.shape[1], pixels[0, 0].size))


def table_of_pictures(array: np.ndarray) -> Table:
    """Pictures × height × width, with or without an axis of channels after the first or the last.

    Bytes of height × width × 3 are one picture. Other numbers of that shape may be landmarks, or anything.
    """
    if array.ndim == 3 and array.shape[2] == 3 and array.dtype == np.uint8:
        return table_of_lines(array)
    stack = array[..., None] if array.ndim == 3 else array
    if stack.ndim == 4 and stack.shape[3] not in CHANNELS:
        stack = np.moveaxis(stack, 1, 3)
    if stack.ndim != 4 or stack.shape[3] not in CHANNELS or min(stack.shape[1:3]) < FEWEST_PIXELS:
        raise PcadeskError(
            "The array must have two dimensions, rows and columns, or be pictures × height × width, "
            f"with or without three colours. It is {_size(array)}."
        )
    check_size(len(stack), int(np.prod(stack.shape[1:])))
    return _table(stack, pixel_names(*stack.shape[1:]))


def _table(array: np.ndarray, names: list[str]) -> Table:
    if array.dtype.kind not in "biuf":
        raise PcadeskError("The pixels of a picture must be real numbers.")
    check_size(len(array), len(names))
    return Table.of_stores([np.array(array, float, order="C").reshape(len(array), len(names))], names)


def _size(array: np.ndarray) -> str:
    return " × ".join(map(str, array.shape)) or "one number"
