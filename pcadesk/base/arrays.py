"""The array types that pcadesk passes around."""

from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.integer[Any]]
Mask = NDArray[np.bool_]

_Array = TypeVar("_Array", bound=np.ndarray)


def frozen(array: _Array) -> _Array:
    """A read-only view, so that a shared value cannot be changed and the caller's array stays writable."""
    view = array.view()
    view.flags.writeable = False
    return view


def same(old: Any, new: Any) -> bool:
    """Whether two settings are equal, be they arrays or plain values."""
    return np.array_equal(old, new) if isinstance(old, np.ndarray) else old == new


NO_IDS: Ints = frozen(np.empty(0, np.int64))
