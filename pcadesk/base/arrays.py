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


def differing(one: Floats, other: Floats) -> Mask:
    """Two NaNs count as equal."""
    return (one != other) & ~(np.isnan(one) & np.isnan(other))


def positions_by_label(labels: Ints) -> list[Ints]:
    """For each label from 0, where it occurs."""
    counts = np.bincount(labels)
    narrow = labels.astype(np.min_scalar_type(len(counts)))  # which numpy sorts by radix
    return np.split(np.argsort(narrow, kind="stable"), counts.cumsum()[:-1])


NO_IDS: Ints = frozen(np.empty(0, np.int64))
