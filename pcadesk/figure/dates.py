"""A column of dates or times, which the table keeps as text, as a time axis."""

from typing import Final

import numpy as np

from pcadesk.data.dates import DAY
from pcadesk.figure.marks import Axis, Range

_UNITS: Final = ("Y", "M", "D", "h", "m", "s")


def date_axis(label: str, span: Range) -> Axis:
    """Ticks at whole years, months, days, hours or minutes: the longest unit that gives a few."""
    low, high = (np.datetime64(round(end * DAY), "ms") for end in span)
    for unit in _UNITS:
        first, last = (end.astype(f"datetime64[{unit}]") + np.timedelta64(1, unit) for end in (low, high))
        if (last - first).astype(int) >= 3:
            break
    moments = np.arange(first, last)
    at = (moments.astype("datetime64[ms]").astype(float) / DAY).tolist()
    texts = np.datetime_as_string(moments, "m" if unit == "h" else None).tolist()
    texts = [text.removeprefix("1970-01-01T").replace("T", " ") for text in texts]
    return Axis(label, span, tuple(zip(at, texts, strict=True)))
